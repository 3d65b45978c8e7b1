add_library(SourceExercise STATIC Exercise.cpp)
target_link_libraries(SourceExercise PUBLIC Frond::Syntax)

add_executable(frond-round-trip RoundTrip.cpp)
target_link_libraries(frond-round-trip PRIVATE SourceExercise)

# The entry point is always compiled, so that it cannot fall behind.
add_library(SourceFuzzer OBJECT Fuzzer.cpp)
target_link_libraries(SourceFuzzer PUBLIC SourceExercise)

option(FROND_FUZZ "Build frond-fuzzer, with Clang's ASan and UBSan" OFF)
if(FROND_FUZZ)
  foreach(target FrondTables FrondSyntax SourceExercise SourceFuzzer)
    target_compile_options(${target} PRIVATE -g -O1 -D_GLIBCXX_ASSERTIONS
      -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  endforeach()
  add_executable(frond-fuzzer)
  target_link_libraries(frond-fuzzer PRIVATE SourceFuzzer)
  target_link_options(frond-fuzzer PRIVATE -fsanitize=fuzzer,address,undefined)
endif()

frond_add_unittest(SourceTests SOURCES CasesTest.cpp SourceTest.cpp
                   LIBRARIES SourceExercise)
