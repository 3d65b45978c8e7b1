frond_add_program(frond
  Catalog.cpp
  Command.cpp
  Demangle.cpp
  Explain.cpp
  ExplainClauses.cpp
  List.cpp
  Main.cpp)
target_link_libraries(frond PRIVATE Frond::Syntax)
frond_use_llvm(frond PRIVATE LLVMSupport)
