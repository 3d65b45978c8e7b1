find_package(benchmark REQUIRED)

# One source file for each area. Benchmarks are named Area/Case/frond and
# Area/Case/peer, which is how scripts/bench pairs them.
add_executable(frond-bench
  Syntax.cpp
  Tables.cpp)
target_link_libraries(frond-bench PRIVATE
  Frond::Syntax LLVMDecomposition benchmark::benchmark_main)
frond_use_llvm(frond-bench PRIVATE LLVMFrontendOpenMP LLVMSupport)

# Only that they run: nothing is timed in a test.
add_test(NAME frond-bench COMMAND frond-bench --benchmark_min_time=0)
set_tests_properties(frond-bench PROPERTIES TIMEOUT 300)
