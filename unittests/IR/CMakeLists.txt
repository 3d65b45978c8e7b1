set(with_llvm BuilderTest.cpp Harness.cpp IdTest.cpp MarkerTest.cpp Mutants.cpp SeedTest.cpp
  Toy.cpp ToyExpressions.cpp)
set(without_llvm CancelTest.cpp ConstructTest.cpp DataTest.cpp ErrorTest.cpp
  LoopTest.cpp PropertyTest.cpp ScanTest.cpp
  TaskTest.cpp TransformTest.cpp)
frond_add_unittest(IRTests TIMEOUT 300 SOURCES ${with_llvm} ${without_llvm}
  LIBRARIES ExampleProgram MarkerSketch)
# The programs that the tests compile call the harness.
set_target_properties(IRTests PROPERTIES ENABLE_EXPORTS ON
  UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${with_llvm} PROPERTIES UNITY_GROUP with_llvm)
set_source_files_properties(${without_llvm} PROPERTIES UNITY_GROUP without_llvm)

add_test(NAME IRTests-uncancelled COMMAND IRTests --gtest_brief=1 --gtest_filter=Cancel*)
# There may be far fewer cores than threads.
set_tests_properties(IRTests PROPERTIES
  ENVIRONMENT "KMP_BLOCKTIME=0;OMP_CANCELLATION=true")
set_tests_properties(IRTests-uncancelled PROPERTIES TIMEOUT 300
  ENVIRONMENT "KMP_BLOCKTIME=0;OMP_CANCELLATION=false")

add_library(MarkerSketch STATIC Sketch.cpp)
target_compile_options(MarkerSketch PRIVATE -O0)
target_link_libraries(MarkerSketch PUBLIC Frond::IR LLVM)
frond_add_fuzzer(frond-fuzz-markers Fuzzer.cpp MarkerSketch)
