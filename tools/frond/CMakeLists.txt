frond_add_program(frond
  Command.cpp
  Demangle.cpp
  Main.cpp)
target_link_libraries(frond PRIVATE Frond::Tables)
frond_use_llvm(frond PRIVATE LLVMSupport)
