# A program for each way to use the libraries, which scripts/bench-scaling times.
add_executable(frond-drive-tables Tables.cpp)
target_link_libraries(frond-drive-tables PRIVATE Frond::Tables)
add_executable(frond-drive-headers Tables.cpp)
target_link_libraries(frond-drive-headers PRIVATE Frond::Headers)
add_executable(frond-drive-cxx Libraries.cpp)
target_link_libraries(frond-drive-cxx PRIVATE Frond::IR LLVM)
add_executable(frond-drive-c c-api.c)
frond_use_llvm(frond-drive-c PRIVATE Frond::C LLVM)

# Only that every row runs.
add_test(NAME bench-scaling
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.py --build ${PROJECT_BINARY_DIR} --smoke)
set_tests_properties(bench-scaling PROPERTIES TIMEOUT 300)
