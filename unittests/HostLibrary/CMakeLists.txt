# Team.cpp stands in for those of libomp's functions that the tests reach.
find_library(OMP_LIBRARY omp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
frond_add_unittest(HostLibraryTests SOURCES LibraryTest.cpp Team.cpp
  LIBRARIES FrondHostLibrary ${OMP_LIBRARY})
