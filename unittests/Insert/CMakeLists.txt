# The Clang plugin that inserts directives, which scripts/fuzz-insert runs.
add_library(FrondInsert MODULE Facts.cpp Inserter.cpp Loops.cpp Plugin.cpp)
set_target_properties(FrondInsert PROPERTIES
  PREFIX "" UNITY_BUILD ON LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_compile_options(FrondInsert PRIVATE -O0)
frond_use_llvm(FrondInsert PRIVATE)
