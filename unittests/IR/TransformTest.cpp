//===- TransformTest.cpp - Loop transformations ---------------------------===//

#include "Harness.h"

static std::string withLoops(const std::string &Source) {
  return substitute(substitute(Source, "I ", "for (i32 i = 0; i < 5; i += 1) "),
                    "J ", "for (u8 j = 3; j > 0; j += -1) ");
}

TEST(Transform, Orders) {
  const std::pair<const char *, const char *> Cases[] = {
      {"#reverse\nI print(i);", "4 3 2 1 0"},
      {"#stripe sizes(two)\nI print(i);", "0 2 4 1 3"},
      {"#unroll full\nJ print(j);", "3 2 1"},
      {"#reverse\n#unroll partial(two)\nI print(i);", "4 2 3 0 1"},
      {"#tile sizes(3, 2)\nI J print(10 * i + j);",
       "3 2 13 12 23 22 1 11 21 33 32 43 42 31 41"},
      {"#interchange permutation(two, 1)\nI \n#reverse\nJ print(10 * i + j);",
       "1 11 21 31 41 2 12 22 32 42 3 13 23 33 43"},
      {"#split counts(two, omp_fill) apply(split(2): reverse)\nI print(i);",
       "0 1 4 3 2"},
      {"#reverse\n#fuse\n#split counts(omp_fill, 2)\nI print(i);", "2 1 4 0 3"},
      // Loops that no directive needs are simply run.
      {"#reverse\nJ for (i32 i = 0; i < 2; i += 1) print(10 * i + j);",
       "1 11 2 12 3 13"}};
  for (auto [Source, Expected] : Cases)
    expectOutput("value two = 2;" + withLoops(Source), Expected);
}

TEST(Transform, InFortran) {
  expectOutput(withLoops(R"(fortran
    #SPLIT COUNTS(1, OMP_FILL) APPLY(SPLIT: NOTHING, REVERSE)
    I print(i);)"),
               "0 4 3 2 1");
}

TEST(Transform, UnderLoopConstructs) {
  expectSerial(forEach({"parallel for collapse(3) schedule(dynamic, 2)",
                        "parallel for simd collapse(4)", "simd",
                        "parallel single taskloop collapse(2)"},
                       R"(
    for (i32 n = 1; n < 12; n += 5) {
      i32 a[200]; i32 i; i32 last; value size = n / 2 + 1;
      #@ lastprivate(i, last)
      #tile sizes(size, 4)
      for (i = 0; i < n; i += 1)
        for (i64 j = 12; j >= n; j += -2) { a[i * 13 + j] += 1; last = i + j; }
      print(a); print(i); print(last);
    })"));
}

TEST(Transform, EachPartHasItsOwnObjects) {
  expectSerial(R"(
    sum s; obj o;
    #split counts(3, omp_fill, 2) apply(split: parallel for reduction(+: s) private(o), nothing, simd)
    for (i32 i = 0; i < 20; i += 1) { obj inner; inner = i; s += inner; }
    print(s);)");
}

TEST(Transform, CancellationBetweenParts) {
  expectOutput(withLoops(R"(
    i32 count;
    #parallel
    {
      obj o;
      #cancel parallel
      #split counts(0, omp_fill) apply(split: for, for)
      I count = 1;
    }
    check(count != cancellation());)"),
               "");
}

TEST(Transform, Errors) {
  const std::pair<const char *, const char *> Cases[] = {
      {"#tile sizes(2)\n{}", "1:1: 'tile' needs a loop"},
      {"#tile sizes(2, 2)\nI {}",
       "1:1: 'tile' applies to 2 loops here, but is given 1"},
      {"#for collapse(3)\n#tile sizes(2)\nI {}",
       "1:1: 'for' applies to 3 loops here, but is given 2"},
      {"#for\nI \n#reverse\n{}", "3:1: 'reverse' needs a loop"},
      {"#for\n#tile\nI {}", "2:1: 'tile' needs 'sizes'"},
      {"#simd\n#tile sizes(zero)\nI {}",
       "2:1: a size of 'tile' must be a positive integer"},
      {"#stripe sizes(x)\nI {}",
       "1:1: a size of 'stripe' must be a positive integer"},
      {"#interchange permutation(2, two)\nI J {}",
       "1:1: 'permutation' must list each of 1 to 2 once"},
      {"#reverse apply(reversed(two): reverse)\nI {}",
       "1:1: an index in 'apply' must be a constant from 1 to 1 here"},
      {"#unroll full\nfor (i32 i = 0; i < x; i += 1) {}",
       "1:1: 'unroll full' needs a constant count of iterations"},
      {"#reverse\nfor (i32 i = 0; i < 4; i += 0) {}",
       "1:1: the loop over 'i' has a step of 0"},
      {"#simd\n#reverse apply(for)\nI {}",
       "2:1: 'reverse' applies 'for', so it leaves no loop for the directive "
       "around it"},
      // Only a copy of the function is cut into parts before this is known.
      {"#split counts(1, omp_fill) apply(split: nothing, for)\nI \n#barrier\n",
       "3:1: 'barrier' may not be closely nested inside 'for'"}};
  for (auto [Source, Expected] : Cases)
    EXPECT_EQ(
        findErrors("i32 x; value zero = 0; value two = 2;" + withLoops(Source)),
        "toy:" + std::string(Expected));
}

TEST(Transform, Limits) {
  auto Stack = [](const std::string &Line, int Count) {
    std::string Source;
    while (Count-- != 0)
      Source += Line;
    return withLoops(Source + "I {}");
  };
  EXPECT_EQ(findErrors(Stack("#reverse\n", 600)),
            "toy:1:1: a transformed nest has more than 512 loops and "
            "directives");
  EXPECT_NE(findErrors(Stack("#tile sizes(2) apply(grid: reverse)\n", 400))
                .find("generate more than 1024 loops"),
            std::string::npos);
  EXPECT_NE(findErrors(Stack("#fuse\n#split counts(1, omp_fill)\n", 40))
                .find("more than 256 copies"),
            std::string::npos);
}

TEST(Transform, DamagedIR) {
  Verdicts Seen = lowerMutants(withLoops(R"(
    i32 x;
    #split counts(1, omp_fill) apply(split: parallel for, tile sizes(2))
    I {
      #split counts(omp_fill, 1)
      J {
        #critical
        if (i) x += j;
      }
    })"),
                               /*Seed=*/1, /*Count=*/300);
  EXPECT_GT(Seen.Lowered, 0U);
  EXPECT_GT(Seen.Refused, 0U);
}
