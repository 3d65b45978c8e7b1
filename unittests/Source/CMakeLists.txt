add_library(SourceExercise STATIC Exercise.cpp)
target_link_libraries(SourceExercise PUBLIC Frond::Syntax)

add_executable(frond-round-trip RoundTrip.cpp)
target_link_libraries(frond-round-trip PRIVATE SourceExercise)

frond_add_fuzzer(frond-fuzz-sources Fuzzer.cpp SourceExercise)

frond_add_unittest(SourceTests SOURCES CasesTest.cpp SourceTest.cpp
                   LIBRARIES SourceExercise)
