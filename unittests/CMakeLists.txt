find_package(GTest REQUIRED)

# frond_add_unittest(<name> SOURCES <file>... LIBRARIES <target>...
#                    [TIMEOUT <seconds>])
#
# Builds build/unittests/<name> and runs it as one CTest test. The sources may
# include "Support/...", and FROND_TEST_DIR is the suite's own folder.
function(frond_add_unittest name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "TIMEOUT" "SOURCES;LIBRARIES")
  if(NOT ARG_TIMEOUT)
    set(ARG_TIMEOUT 120)
  endif()
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    math(EXPR ARG_TIMEOUT "${ARG_TIMEOUT} * 10")
  endif()
  add_executable(${name} ${ARG_SOURCES})
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unittests)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/unittests)
  target_compile_definitions(${name} PRIVATE
    FROND_TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  # Optimising the expansions of test macros costs more than it saves.
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} GTest::gmock_main)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT ${ARG_TIMEOUT})
endfunction()

option(FROND_FUZZ "Link the fuzzers with Clang's libFuzzer; see scripts/fuzz" OFF)
if(FROND_FUZZ)
  foreach(library FrondSyntax FrondIR)
    target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endif()

# frond_add_fuzzer(<name> <source> <library>...)
#
# The entry point is always compiled, so that it cannot fall behind.
function(frond_add_fuzzer name source)
  if(FROND_FUZZ)
    add_executable(${name} ${source})
    target_compile_options(${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer -static-libsan)
  else()
    add_library(${name} OBJECT ${source})
    target_compile_options(${name} PRIVATE -O0)
  endif()
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

add_subdirectory(AgainstLLVM)
add_subdirectory(CAPI)
add_subdirectory(HostLibrary)
add_subdirectory(IR)
add_subdirectory(Source)
add_subdirectory(Polyhedral)
add_subdirectory(Insert)
add_subdirectory(Programs)
add_subdirectory(Syntax)
add_subdirectory(Tables)
