frond_add_unittest(PolyhedralTests SOURCES ScopExpanderTest.cpp
  LIBRARIES Frond::Polyhedral LLVM)

# The generator of random nests, which scripts/fuzz-loops runs.
add_executable(frond-generate-nests GenerateNests.cpp)
target_compile_options(frond-generate-nests PRIVATE -O0)
