frond_add_unittest(PolyhedralTests SOURCES CaptureTest.cpp ScopExpanderTest.cpp
  LIBRARIES Frond::Polyhedral ExampleProgram)
target_link_options(PolyhedralTests PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(PolyhedralTests PROPERTIES UNITY_BUILD ON)
set_tests_properties(PolyhedralTests PROPERTIES ENVIRONMENT "KMP_BLOCKTIME=0;OMP_NUM_THREADS=3")

# The generator of random nests, which scripts/fuzz-loops runs.
add_executable(frond-generate-nests GenerateNests.cpp)
target_compile_options(frond-generate-nests PRIVATE -O0)
