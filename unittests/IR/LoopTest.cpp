//===- LoopTest.cpp - Schedules, bounds, nests and ordered loops ----------===//

#include "Harness.h"

TEST(Loop, EverySchedule) {
  expectSerial(forEach(
      {"", "schedule(static)", "schedule(static, 1)", "schedule(static, 8)",
       "schedule(static, 1000)", "schedule(simd: static, c)",
       "schedule(monotonic: static)", "schedule(dynamic)",
       "schedule(dynamic, c)", "schedule(monotonic: dynamic, 5)",
       "schedule(nonmonotonic: dynamic)", "schedule(dynamic, 5000000000)",
       "schedule(guided)", "schedule(nonmonotonic, simd: guided, 4)",
       "schedule(runtime)", "schedule(monotonic: runtime)", "schedule(auto)",
       "order(concurrent)",
       "schedule(dynamic) order(reproducible: concurrent)"},
      R"(
    for (i32 n = 0; n < 200; n += 1) if (n < 4 || n == 199) {
      i32 a[200]; i32 last = -1; value c = n + 2;
      #parallel for @ lastprivate(last)
      for (i32 i = 0; i < n; i += 1) { a[i] += i + 1; last = i; }
      print(a); print(last);
    })"));
}

TEST(Loop, StaticChunksGoRoundTheThreads) {
  expectOutput(R"(
    #parallel for schedule(static, 3)
    for (i32 i = 0; i < 50; i += 1) check(thread() == i / 3 % threads());
    i32 owner[50];
    #parallel
    {
      #for schedule(static) nowait
      for (i32 i = 0; i < 50; i += 1) owner[i] = thread() + 1;
      #for schedule(static)
      for (i32 i = 0; i < 50; i += 1) check(owner[i] == thread() + 1);
    })",
               "");
}

TEST(Loop, MonotonicSchedulesAscend) {
  expectOutput(forEach({"dynamic", "guided", "runtime"}, R"(
    i32 seen = -1;
    #parallel for schedule(monotonic: @) firstprivate(seen)
    for (i32 i = 0; i < 500; i += 1) { check(i > seen); seen = i; })"),
               "", 5);
}

TEST(Loop, BoundsAtTheEndsOfEachType) {
  for (int Bits : {8, 16, 32, 64, 128})
    for (std::string Sign : {"i", "u"}) {
      std::string Source = R"(
        TYPE half = 1;
        for (i32 k = 1; k < BITS; k += 1) half *= 2;
        TYPE min = half * SIGNED; TYPE max = min - 1; TYPE i;)";
      Source += forEach(
          {"i = min; i < min + 9; i += 1", "i = max - 9; i < max; i += 1",
           "i = max - 9; i <= max - 1; i += 3", "i = max; i > max - 9; i += -2",
           "i = min + 9; i >= min + 1; i += -1",
           "i = min + 9; i != min; i += -1", "i = max; i < min; i += 1",
           "i = min; i > max; i += -1", "i = max - 1; i <= max - 1; i += 1"},
          R"(
        i64 count; i64 s;
        #parallel for reduction(+: count, s) schedule(SCHEDULE)
        for (@) { count += 1; s += i * 3; }
        print(count); print(s);)");
      // The distance between these bounds does not fit the signed type.
      if (Bits <= 64)
        Source += forEach({"i = min; i < max - step; i += step",
                           "i = max; i > min + step; i += -step"},
                          R"(
        i64 count; i64 step = 1 << BITS - 3;
        #parallel for reduction(+: count) lastprivate(i) schedule(SCHEDULE)
        for (@) count += 1;
        print(count); print(i);)");
      Source = substitute(Source, "TYPE", Sign + "BITS");
      Source = substitute(Source, "SIGNED", Sign == "i" ? "1" : "0");
      Source =
          substitute(Source, "SCHEDULE", Sign == "i" ? "static" : "dynamic, 2");
      expectSerial(substitute(Source, "BITS", std::to_string(Bits)));
    }
}

TEST(Loop, WrapsAroundUnderATestForEquality) {
  expectSerial(R"(
    i64 s;
    #parallel for reduction(+: s)
    for (u8 i = 250; i != 5; i += 1) s += i;
    print(s);)");
}

TEST(Loop, OverPointers) {
  expectSerial(R"(
    i32 a[40]; i32 *p;
    #parallel for lastprivate(p)
    for (p = a + 1; p < a + 38; p += 3) p[0] += 1;
    check(p == a + 40);
    #parallel for schedule(dynamic)
    for (p = a + 39; p >= a + 2; p += -2) p[0] += 10;
    print(a);)");
}

TEST(Loop, Collapse) {
  const char *const Nests[] = {
      "for (i = 0; i < n; i += 1) for (j = 9; j > 0; j += -2)"
      "for (k = 1; k <= 3; k += 1)",
      "for (i = 0; i < n; i += 1) for (j = 0; j < 1 * i + 1; j += 1)"
      "for (k = 1 * j + 0; k <= 1 * j + 2; k += 1)",
      "for (i = n; i > 0; i += -1) for (j = 2 * i + -2; j < 9; j += 2)"
      "for (k = -1 * i + 9; k >= 1 * i + -2; k += -1)"};
  for (const char *Nest : Nests)
    expectSerial(
        substitute(forEach({"for schedule(static)", "for schedule(static, 2)",
                            "for schedule(dynamic, 3)", "for simd"},
                           R"(
      for (i32 n = 0; n < 9; n += 1) {
        i32 a[4096]; i32 i; i16 j; i64 k;
        #parallel @ collapse(3) lastprivate(i, j, k)
        NEST a[i * 256 + j * 16 + k + 1] += 1;
        print(a);
        if (n) { print(i); print(j); print(k); }
      })"),
                   "NEST", Nest));
}

TEST(Loop, AnEmptyInnerLoopRunsNothing) {
  expectOutput(R"(
    i32 n;
    #parallel for collapse(2) schedule(dynamic)
    for (i32 i = 0; i < 5; i += 1) for (i32 j = 0; j < n; j += 1) print(i);
    #parallel for collapse(2)
    for (i32 i = 0; i < 5; i += 1) for (i32 j = 1 * i + 0; j < 0; j += 1)
      print(i);)",
               "");
}

TEST(Loop, Ordered) {
  expectSerial(forEach({"", "schedule(static, 2)", "schedule(dynamic)",
                        "schedule(guided)", "schedule(runtime)"},
                       R"(
    #parallel for ordered @
    for (i32 i = 30; i > 0; i += -1)
      if (i % 3)
        #ordered
        print(i);)") +
               R"(
    #parallel for ordered collapse(2) schedule(dynamic)
    for (i32 i = 0; i < 4; i += 1) for (i32 j = 0; j < 1 * i + 0; j += 1)
      orphan
        #ordered threads
        print(i * 10 + j);
    #parallel for simd ordered
    for (i32 i = 0; i < 9; i += 1)
      #ordered threads simd
      print(i);
    #simd
    for (i32 i = 0; i < 9; i += 1)
      #ordered simd
      print(i);)");
}

TEST(Loop, Doacross) {
  expectSerial(forEach({"schedule(static, 1)", "schedule(dynamic)", ""}, R"(
    for (i32 n = 0; n < 13; n += 6) {
      i64 a[256]; i64 b[64]; value two = 2;
      #parallel for @ ordered(2)
      for (i32 i = 1; i < n; i += 1) for (i32 j = 12; j > 0; j += -2) {
        #ordered doacross(sink: i - 1, j) doacross(sink: i, j + two)
        a[i * 16 + j] = a[i * 16 + j - 16] * 3 + a[i * 16 + j + 2] + 1;
        #ordered doacross(source:)
      }
      print(a);
      #parallel for @ collapse(2) ordered(2)
      for (i32 i = 0; i < n; i += 1) for (i32 j = 0; j < 3; j += 1) {
        #ordered doacross(sink: omp_cur_iteration - 1)
        b[0] = b[0] * 3 + i + j;
        #ordered doacross(source: omp_cur_iteration)
      }
      #parallel for @ ordered
      for (u8 i = 3; i < 60; i += 1) {
        #ordered depend(sink: i - 3)
        b[i] = b[i - 3] + i;
        if (i % 2)
          #ordered depend(source)
      }
      print(b);
    })"));
}

TEST(Loop, Simd) {
  expectSerial(forEach({"simd", "simd simdlen(4)", "simd if(0)", "simd if(n)",
                        "simd nontemporal(a)", "simd aligned(p: 4)",
                        "simd order(concurrent)", "parallel for simd"},
                       R"(
    i32 a[100]; i32 *p = a; i32 t; i32 i; i32 j = 5; f32 s; value n = thread();
    #@ private(t) linear(j: 2) reduction(+: s)
    for (i = 0; i < 99; i += 1) { t = j; p[i] = t * i; s += t; j += 2; }
    print(a); print(i); print(j); print(s);)") +
               R"(
    i32 a[100];
    #simd safelen(4)
    for (i32 i = 4; i < 100; i += 1) a[i] = a[i - 4] + i;
    print(a);
    #simd
    for (i32 i = 0; i < 100; i += 1) {
      i32 own[4];
      own[a[i] & 3] = i;
      a[i] = own[i & 3];
    }
    print(a);)");
}

TEST(Loop, InFortranSyntax) {
  expectSerial(R"(fortran
    i32 s; i32 m = -1; bool same = 1; i32 a[20];
    #parallel do reduction(+: S) reduction(iand: m) reduction(.eqv.: same)
    for (i32 i = 1; i <= 19; i += 1) {
      s += i; m = m & (255 - i); same = same == (i > 3);
    }
    #parallel
    {
      #do simd schedule(DYNAMIC, 2)
      for (i32 i = 1; i <= 19; i += 1) a[i] = i;
    }
    print(s); print(m); print(same); print(a);)");
}
