cmake_minimum_required(VERSION 3.21)
project(Frond VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "OpenMP and OpenACC for compilers and source tools")

option(FROND_BUILD_TESTS "Build the tests, examples and benchmarks"
       ${PROJECT_IS_TOP_LEVEL})
option(FROND_INSTALL "Build all libraries and programs by default, and install them"
       ${PROJECT_IS_TOP_LEVEL})
option(FROND_ASSERTIONS "Check assertions in any type of build" OFF)
option(FROND_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(GNUInstallDirs)
find_package(LLVM 22.1 CONFIG REQUIRED HINTS /usr/lib/llvm-22)

include(cmake/FrondTargets.cmake)
set_property(GLOBAL PROPERTY FROND_TD_DIR ${PROJECT_SOURCE_DIR}/td)
include(cmake/FrondTableGen.cmake)

# Within another project, only what that links is built, and nothing installed.
set(on_demand)
if(NOT FROND_INSTALL AND NOT FROND_BUILD_TESTS)
  set(on_demand EXCLUDE_FROM_ALL)
endif()
foreach(folder DirectiveEmitter lib tools)
  add_subdirectory(${folder} ${on_demand})
endforeach()

if(FROND_INSTALL)
  include(cmake/FrondInstall.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/FrondPackages.cmake)
  endif()
endif()

if(FROND_BUILD_TESTS)
  enable_testing()
  add_subdirectory(examples/c-api)
  add_subdirectory(examples/ir)
  add_subdirectory(unittests)
  add_subdirectory(test)
  add_subdirectory(benchmarks)
endif()
