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
# Every other target waits for it, and most of its time goes into LLVM's headers.
set_target_properties(frond-tblgen PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)
target_link_libraries(frond-tblgen PRIVATE Frond::Core)
# With static libraries it starts several times faster.
frond_use_llvm(frond-tblgen PRIVATE LLVMTableGen LLVMSupport)
target_link_options(frond-tblgen PRIVATE -static-libstdc++ -static-libgcc)
