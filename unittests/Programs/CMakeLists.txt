# The generator of random programs, which scripts/fuzz-cc and test/CC run.
add_executable(frond-generate
  Aliases.cpp Calls.cpp Choices.cpp Loops.cpp Main.cpp Program.cpp Transforms.cpp)
target_compile_options(frond-generate PRIVATE -O0)
