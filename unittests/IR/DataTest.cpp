//===- DataTest.cpp - Private copies and reductions -----------------------===//

#include "Harness.h"

TEST(Data, PrivateCopiesLeaveTheOriginal) {
  expectOutput(forEach({"parallel", "parallel\n#single", "parallel\n#scope",
                        "parallel\norphan\n#scope"},
                       R"(
    i32 n = 5; i32 p = 1; i32 f = 2; i64 a[3]; obj o = 3; obj q[2];
    a[2] = 4; q[1] = 6;
    #@ private(p, o) firstprivate(f, a, q)
    {
      check(o == 0 && f == 2 && a[2] == 4 && q[1] == 6);
      p = thread(); o = 9; f = 9; a[2] = 9; q[1] = 9;
      yield();
      check(p == thread());
    }
    check(p == 1 && f == 2 && a[2] == 4 && o == 3 && q[1] == 6);)"),
               "");
}

TEST(Data, Default) {
  expectOutput(forEach({"default(firstprivate) shared(s)",
                        "default(none) firstprivate(f, a) shared(s)",
                        "default(shared) firstprivate(f) private(a)",
                        "default(private) firstprivate(f) shared(s)",
                        "default(firstprivate: scalar) shared(s)"},
                       R"(
    i32 f = 2; i32 s; i32 a[2];
    #parallel masked @
    { s = f; f = 3; a[1] = 4; }
    print(f * 100 + s * 10 + a[1]);)"),
               "220 220 220 220 224");
}

TEST(Data, FirstAndLastPrivate) {
  expectSerial(forEach({"", "schedule(dynamic)", "schedule(static, 3)"}, R"(
    for (i32 n = 0; n < 30; n += 7) {
      obj o = 5; i32 both = 8; f64 a[n + 1]; i32 i = -1;
      #parallel for @ firstprivate(both, a) lastprivate(o, both, a, i)
      for (i = 0; i < n; i += 1) {
        o = i;
        if (i == n - 1) { both += 1; a[n] += 1.5; }
      }
      if (n) print(i);
      print(o); print(both); print(a);
    })"));
}

TEST(Data, ConditionalLastPrivate) {
  expectSerial(forEach({"parallel for", "parallel for schedule(dynamic)",
                        "parallel for simd schedule(static, 2)", "simd",
                        "parallel\norphan\n#for nowait"},
                       R"(
    for (i32 n = 0; n < 60; n += 11) {
      i32 often = -1; f64 once = -1; i32 never = -1;
      #@ lastprivate(conditional: often, once, never)
      for (i32 i = 0; i < n; i += 1) {
        if (i % 7 == 3) often = i;
        if (i == 0) once = 2.5;
        if (i < 0) never = i;
      }
      print(often); print(once); print(never);
    })"));
}

TEST(Data, LinearAndInduction) {
  expectSerial(forEach({"parallel for", "parallel for schedule(dynamic)",
                        "simd", "parallel\norphan\n#for"},
                       R"(
    for (i32 n = 0; n < 30; n += 9) {
      i64 a[64]; i32 j = 3; u8 k = 200; i64 *p = a; i64 g = 3; f64 r = 0.5;
      #@ linear(j) linear(k: step(-7)) linear(p: 2) induction(step(3), *: g) induction(step(2), +: r)
      for (i32 i = n; i > 0; i += -1) {
        p[0] = j * 1000 + k; p[1] = g + r * 2;
        j += 1; k -= 7; p = p + 2; g *= 3; r += 2;
      }
      print(a); print(j); print(k); print(g); print(r); check(p == a + 2 * n);
    })"));
}

TEST(Data, CopyIn) {
  expectOutput(R"(
    tls i32 t = 5; tls f64 a[3]; a[2] = 1.5;
    #parallel copyin(t, a)
    {
      check(t == 5 && a[2] == 1.5);
      t = thread() + 10;
      #barrier
      check(t == thread() + 10);
    }
    print(t);
    #parallel num_threads(2, 2)
    {
      value outer = thread();
      t = outer;
      #parallel copyin(t)
      {
        check(t == outer);
        t = thread();
        #barrier
        check(t == thread());
      }
    })",
               "10");
}

TEST(Data, Allocate) {
  expectSerial(forEach({"s, f", "1: s, f", "allocator(handle), align(256): f"},
                       R"(
    i32 s; i32 f[2]; value handle = 1; f[1] = 3;
    #parallel for reduction(+: s) firstprivate(f) allocate(@)
    for (i32 i = 0; i < 9; i += 1) s += f[1];
    print(s);)"));
  expectOutput(R"(
    i8 a[3];
    #parallel private(a) allocate(align(4096): a)
    check((0 | a) % 4096 == 0);)",
               "");
}

TEST(Data, LargeArraysStayOffTheStack) {
  expectSerial(R"(
    i64 s[1200000]; i64 f[1200000]; f[1199999] = 3;
    #parallel for reduction(+: s) firstprivate(f) if(1) num_threads(2)
    for (i32 i = 0; i < 12; i += 1) s[i * 109090] += f[1199999];
    print(s);)");
}

TEST(Reduction, EachOperatorOnEachType) {
  for (std::string Type : {"i8", "u8", "i16", "u32", "i32", "i64", "u64",
                           "i128", "bool", "f32", "f64", "f80", "f128"}) {
    std::string Source = R"(
      @ add = 1; @ sub = 1; @ mul = 1; @ all = 1; @ any; @ lo = 1; @ hi = -100;
      @ and = -1; @ or; @ xor = 1;
      #parallel for reduction(+: add) reduction(-: sub) reduction(*: mul) reduction(&&: all) reduction(||: any) reduction(min: lo) reduction(max: hi) CLAUSES
      for (i32 i = 1; i < 6; i += 1) {
        @ v = -i * 3;
        add += v; sub -= v * (v < 0); mul *= v; all = all && v; any = any || i == 4;
        if (v < lo) lo = v;
        if (v > hi) hi = v;
        BITWISE
      }
      print(add); print(sub); print(mul); print(all); print(any); print(lo);
      print(hi); print(and); print(or); print(xor);)";
    bool HasBits = Type[0] != 'f';
    Source = substitute(
        Source, "CLAUSES",
        HasBits ? "reduction(&: and) reduction(|: or) reduction(^: xor)" : "");
    Source = substitute(Source, "BITWISE",
                        HasBits ? "and = and & v; or = or | v; xor ^= v;" : "");
    expectSerial(substitute(Source, "@", Type));
  }
}

TEST(Reduction, Complex) {
  expectSerial(forEach({"c32", "c64"}, R"(
    @ s; @ p; p[0] = 1;
    #parallel for reduction(+: s) reduction(*: p)
    for (i32 i = 1; i < 8; i += 1) {
      s[0] += i; s[1] -= 2;
      f64 re = p[0] * i - p[1];
      p[1] = p[0] + p[1] * i; p[0] = re;
    }
    print(s); print(p);)"));
}

TEST(Reduction, ArraysAndSections) {
  expectSerial(forEach({"a", "a[2:5]", "a[first:length]", "a[:7]", "a[2:]"}, R"(
    i32 n = 9; f64 a[n]; value first = n - 7; value length = 5; a[3] = 1;
    #parallel for reduction(+: @)
    for (i32 i = 0; i < 40; i += 1) a[2 + i % 5] += i;
    print(a);)") +
               R"(
    i32 a[9]; i32 *p = a + 1; value none = 0;
    #parallel for reduction(max: p[3:2]) reduction(+: a[8])
    for (i32 i = 0; i < 40; i += 1) {
      if (i > p[3 + i % 2]) p[3 + i % 2] = i;
      a[8] += i;
    }
    #parallel reduction(+: p[0:none])
    {}
    print(a);)");
}

TEST(Reduction, WithHooks) {
  expectSerial(forEach({"parallel for", "parallel for simd schedule(dynamic)",
                        "simd", "parallel\norphan\n#for"},
                       R"(
    sum s = 4; sum a[3];
    #@ reduction(plus: s) reduction(+: a[1:2])
    for (i32 i = 0; i < 30; i += 1) { s += i; a[1 + i % 2] += i; }
    print(s); print(a);)"));
}

TEST(Reduction, OneAfterAnotherWithoutBarriers) {
  expectSerial(forEach({"", "orphan"}, R"(
    f64 s; f64 t;
    #parallel
    for (i32 k = 0; k < 20; k += 1) @ {
      #for reduction(+: s) nowait
      for (i32 i = 0; i < k; i += 1) s += i;
      #for reduction(+: t) schedule(dynamic) nowait
      for (i32 i = 0; i < 9; i += 1) t += k;
    }
    print(s); print(t);)"),
               3);
}

TEST(Reduction, PrivateOriginalsAllGetTheResult) {
  expectOutput(forEach({"#for reduction(+: s, a)",
                        "orphan\n#for reduction(original(private), +: s, a)"},
                       R"(
    #parallel
    {
      i32 s = 5; f64 a[2];
      @
      for (i32 i = 0; i < 10; i += 1) { s += i; a[1] += 1; }
      check(s == 50 && a[1] == 10);
    })"),
               "", 5);
}

TEST(Reduction, OrphanedOutsideAnyTeam) {
  expectSerial(R"(
    f64 s = 1;
    #for reduction(+: s) schedule(dynamic)
    for (i32 i = 0; i < 10; i += 1) s += i;
    #barrier
    #single
    print(s);)");
}

TEST(Reduction, FloatingPointRepeatsBitForBit) {
  std::string Source = forEach(
      {"parallel for", "parallel\norphan\n#for schedule(static, 3)"}, R"(
    f32 s; f64 a[2];
    #@ reduction(+: s, a)
    for (i32 i = 1; i < 500; i += 1) { s += 1.0 / i; a[i % 2] += 0.1 * i / 7; }
    print(s); print(a);)");
  for (int Threads : {2, 3, 7})
    EXPECT_EQ(collectOutputs(Source, Threads, 100).size(), 1U) << Threads;
}
