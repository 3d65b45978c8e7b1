frond_add_unittest(IRTests TIMEOUT 600 LIBRARIES ExampleProgram SOURCES
  Harness.cpp Toy.cpp
  BuilderTest.cpp CancelTest.cpp ConstructTest.cpp DataTest.cpp ErrorTest.cpp
  LoopTest.cpp MarkerTest.cpp PropertyTest.cpp ScanTest.cpp)
# The compiled programs call the harness.
set_target_properties(IRTests PROPERTIES ENABLE_EXPORTS ON
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(Harness.cpp Toy.cpp BuilderTest.cpp MarkerTest.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_test(NAME IRTests-uncancelled COMMAND IRTests --gtest_brief=1 --gtest_filter=Cancel*)
# There may be far fewer cores than threads.
set_tests_properties(IRTests PROPERTIES
  ENVIRONMENT "KMP_BLOCKTIME=0;OMP_CANCELLATION=true")
set_tests_properties(IRTests-uncancelled PROPERTIES TIMEOUT 300
  ENVIRONMENT "KMP_BLOCKTIME=0;OMP_CANCELLATION=false")
