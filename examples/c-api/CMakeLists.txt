cmake_minimum_required(VERSION 3.21)
project(FrondCExamples C)

if(NOT TARGET Frond::C)
  find_package(Frond 0.1 REQUIRED COMPONENTS C)
  find_package(LLVM 22.1 CONFIG REQUIRED HINTS /usr/lib/llvm-22)
endif()

add_executable(example-split split.c)
target_link_libraries(example-split PRIVATE Frond::C)

# Only a program that handles modules needs LLVM's headers and library.
add_executable(example-lower lower.c)
target_include_directories(example-lower SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(example-lower PRIVATE Frond::C LLVM)
