# frond_tablegen(<target> <description.td>
#                [DIRECTORY <subfolder>] [INCLUDE_DIRS <folder>...]
#                [SYNTAX] [DOC])
#
# Makes an interface library whose users can include <Name>.h.inc and
# <Name>.inc, generated from <Name>.td, from under DIRECTORY if that is given.
# SYNTAX adds <Name>Syntax.inc and DOC adds <Name>.md. The files are written
# below the folder "include" of the project's build tree.
function(frond_tablegen target description)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "SYNTAX;DOC" "DIRECTORY" "INCLUDE_DIRS")
  if(ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "frond_tablegen: unknown arguments: ${ARG_UNPARSED_ARGUMENTS}")
  endif()
  cmake_path(ABSOLUTE_PATH description NORMALIZE)
  cmake_path(GET description STEM LAST_ONLY name)
  cmake_path(GET description PARENT_PATH description_dir)
  get_property(schema_dir GLOBAL PROPERTY FROND_TD_DIR)

  set(includes)
  foreach(dir IN LISTS description_dir ARG_INCLUDE_DIRS schema_dir)
    cmake_path(ABSOLUTE_PATH dir NORMALIZE)
    list(APPEND includes -I ${dir})
  endforeach()

  set(actions decl impl)
  set(files ${name}.h.inc ${name}.inc)
  if(ARG_SYNTAX)
    list(APPEND actions syntax)
    list(APPEND files ${name}Syntax.inc)
  endif()
  if(ARG_DOC)
    list(APPEND actions doc)
    list(APPEND files ${name}.md)
  endif()

  set(root ${PROJECT_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${root}/${ARG_DIRECTORY})
  set(outputs)
  foreach(action file IN ZIP_LISTS actions files)
    cmake_path(SET output NORMALIZE ${root}/${ARG_DIRECTORY}/${file})
    set(depfile ${CMAKE_CURRENT_BINARY_DIR}/${target}-${action}.d)
    # Only Ninja notices that an output was left alone; Make would run it again.
    set(lazily)
    if(CMAKE_GENERATOR MATCHES "Ninja")
      set(lazily --write-if-changed)
    endif()
    add_custom_command(
      OUTPUT ${output}
      COMMAND Frond::frond-tblgen --gen-directive-${action} ${includes}
              ${description} -o ${output} -d ${depfile} ${lazily}
      DEPENDS Frond::frond-tblgen ${description}
      DEPFILE ${depfile}
      COMMENT "Generating ${file}"
      VERBATIM)
    list(APPEND outputs ${output})
  endforeach()

  add_custom_target(${target}-generate DEPENDS ${outputs})
  add_library(${target} INTERFACE)
  add_dependencies(${target} ${target}-generate)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${root}>)
  target_link_libraries(${target} INTERFACE Frond::Core)
endfunction()
