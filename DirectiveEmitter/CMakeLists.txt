frond_add_program(frond-tblgen
  Check.cpp
  Complete.cpp
  Compose.cpp
  EmitDeclarations.cpp
  EmitDefinitions.cpp
  EmitGrammar.cpp
  EmitReference.cpp
  Files.cpp
  Interface.cpp
  Main.cpp
  Model.cpp
  Reader.cpp
  Tables.cpp
  Text.cpp)
target_link_libraries(frond-tblgen PRIVATE Frond::Core)
# The static libraries start several times faster than libLLVM.
frond_use_llvm(frond-tblgen PRIVATE LLVMTableGen LLVMSupport)
