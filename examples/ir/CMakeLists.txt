cmake_minimum_required(VERSION 3.21)
project(FrondIRExamples C CXX)

if(NOT TARGET Frond::IR)
  find_package(Frond 0.1 REQUIRED)
  find_package(LLVM 22.1 CONFIG REQUIRED HINTS /usr/lib/llvm-22)
endif()
find_library(OMP_LIBRARY omp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)

add_library(ExampleProgram STATIC Program.cpp)
target_include_directories(ExampleProgram PUBLIC .)
target_link_libraries(ExampleProgram PUBLIC Frond::IR LLVM ${OMP_LIBRARY} atomic)
# Only the code that is compiled at run time calls libomp and libatomic.
target_link_options(ExampleProgram PUBLIC LINKER:--no-as-needed)

foreach(name Reduction Scan Cancellation)
  add_executable(Example${name} ${name}.cpp)
  target_link_libraries(Example${name} PRIVATE ExampleProgram)
endforeach()
