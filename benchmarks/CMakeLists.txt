find_package(benchmark REQUIRED)

# Both builders' scans, compiled ahead of time so that nothing needs a JIT.
add_executable(frond-emit-scans EmitScans.cpp)
target_link_libraries(frond-emit-scans PRIVATE Frond::IR LLVM)
add_custom_command(
  OUTPUT scans.o
  COMMAND frond-emit-scans scans.ll
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang -O3 -fPIC -c scans.ll -o scans.o
  DEPENDS frond-emit-scans
  VERBATIM)
find_library(FROND_LIBOMP omp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)

# One source file for each area. Benchmarks are named Area/Case/frond and
# Area/Case/peer, which is how scripts/bench pairs them.
add_executable(frond-bench
  IRGen.cpp
  Scan.cpp
  Syntax.cpp
  Tables.cpp
  scans.o)
target_link_libraries(frond-bench PRIVATE
  Frond::IR ${FROND_LIBOMP} LLVMDecomposition benchmark::benchmark_main)
frond_use_llvm(frond-bench PRIVATE LLVMFrontendOpenMP LLVMLinker LLVMSupport)

# Only that they run: nothing is timed in a test.
add_test(NAME frond-bench COMMAND frond-bench --benchmark_min_time=0)
set_tests_properties(frond-bench PROPERTIES TIMEOUT 300)

add_subdirectory(Scaling)
