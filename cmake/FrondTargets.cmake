# How the project's own targets are declared.

set(FROND_GENERATED_DIR ${PROJECT_BINARY_DIR}/include)
# The other component is Headers: the tables alone, with nothing compiled.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME Compiled)

add_compile_options(-Wall -Wextra $<$<BOOL:${FROND_WARNINGS_AS_ERRORS}>:-Werror>)
add_compile_options($<$<BOOL:${FROND_ASSERTIONS}>:-UNDEBUG>)
# Clang 22 warns about the insides of libstdc++ 12's stable_sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# Without it, position-independent code calls its own functions through the PLT.
add_compile_options(-fno-semantic-interposition)

# frond_export(<target> <name> [COMPONENT <component>]): installs the target as
# Frond::<name>, and gives it that name in the build tree too.
function(frond_export target name)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "COMPONENT" "")
  if(NOT ARG_COMPONENT)
    set(ARG_COMPONENT ${CMAKE_INSTALL_DEFAULT_COMPONENT_NAME})
  endif()
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "EXECUTABLE")
    add_executable(Frond::${name} ALIAS ${target})
  else()
    add_library(Frond::${name} ALIAS ${target})
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT Frond${ARG_COMPONENT}Targets
          LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
endfunction()

# frond_use_llvm(<target> <PRIVATE|PUBLIC> <library>...)
function(frond_use_llvm target scope)
  target_include_directories(${target} SYSTEM ${scope} ${LLVM_INCLUDE_DIRS})
  target_link_libraries(${target} ${scope} ${ARGN})
endfunction()

# frond_add_program(<target> <source>...)
function(frond_add_program target)
  add_executable(${target} ${ARGN})
  target_compile_definitions(${target} PRIVATE FROND_VERSION="${PROJECT_VERSION}")
  # Libraries that LLVM may need but we do not would slow the start.
  target_link_options(${target} PRIVATE LINKER:--as-needed LINKER:--gc-sections)
  frond_export(${target} ${target})
endfunction()
