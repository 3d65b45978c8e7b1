frond_add_unittest(CAPITests
  SOURCES ArgumentsTest.cpp IRTest.cpp SyntaxTest.cpp TablesTest.cpp ThreadsTest.cpp
  LIBRARIES Frond::C Frond::Tables)
frond_use_llvm(CAPITests PRIVATE LLVM)
set_target_properties(CAPITests PROPERTIES UNITY_BUILD ON)
