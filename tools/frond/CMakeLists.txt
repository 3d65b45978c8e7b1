frond_add_program(frond
  Catalog.cpp
  Check.cpp
  Command.cpp
  Demangle.cpp
  Explain.cpp
  ExplainClauses.cpp
  Findings.cpp
  Inputs.cpp
  List.cpp
  Main.cpp
  Report.cpp)
target_link_libraries(frond PRIVATE Frond::Syntax)
frond_use_llvm(frond PRIVATE LLVMSupport)
