# Tables made from LLVM's descriptions must answer as libLLVM does, whichever
# schema those descriptions include.
set(descriptions ${LLVM_MAIN_INCLUDE_DIR}/llvm/Frontend)
set(LLVMSchema_includes ${LLVM_MAIN_INCLUDE_DIR})
foreach(schema LLVMSchema FrondSchema)
  foreach(description OpenMP/OMP OpenACC/ACC)
    cmake_path(GET description FILENAME name)
    frond_tablegen(${schema}${name} ${descriptions}/${description}.td
      DIRECTORY ${schema} INCLUDE_DIRS ${${schema}_includes})
  endforeach()
  frond_add_unittest(${schema}Tests SOURCES SameAnswersTest.cpp
    LIBRARIES ${schema}OMP ${schema}ACC)
  target_include_directories(${schema}Tests PRIVATE ${FROND_GENERATED_DIR}/${schema})
  frond_use_llvm(${schema}Tests PRIVATE LLVM)
endforeach()

# Our own descriptions may differ from LLVM's only as the .txt files explain.
frond_add_unittest(DifferencesTests SOURCES DifferencesTest.cpp LIBRARIES Frond::Tables)
frond_use_llvm(DifferencesTests PRIVATE LLVM)

# Optimised, because the benchmarks time it too.
add_library(LLVMDecomposition STATIC Decomposition.cpp)
target_include_directories(LLVMDecomposition INTERFACE ${PROJECT_SOURCE_DIR}/unittests)
target_link_libraries(LLVMDecomposition PUBLIC Frond::Syntax)
frond_use_llvm(LLVMDecomposition PRIVATE LLVMFrontendOpenMP LLVMSupport)
frond_add_unittest(SplitTests SOURCES SplitTest.cpp LIBRARIES LLVMDecomposition)
