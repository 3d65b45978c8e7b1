//===- ConstructTest.cpp - The constructs that take no loop ---------------===//

#include "Harness.h"

TEST(Construct, TheSizeOfATeam) {
  expectOutput(forEach({"num_threads(3)", "num_threads(n) proc_bind(close)",
                        "num_threads(2, 4) safesync(1)", "if(0) num_threads(5)",
                        "if(parallel: no) num_threads(5)",
                        "if(n) num_threads(strict: 2) severity(warning)"},
                       R"(
    i32 count; value n = thread() + 4; value no = thread();
    #parallel @ reduction(+: count)
    count += 1;
    print(count);)"),
               "3 4 2 1 1 2");
}

TEST(Construct, NestedTeams) {
  expectOutput(R"(
    i32 total;
    #parallel num_threads(2, 3) reduction(+: total)
    {
      value outer = thread() + 1; i32 own;
      #parallel reduction(+: own)
      own += outer;
      total += own;
    }
    print(total);)",
               "9");
}

TEST(Construct, SectionsRunOnceEach) {
  expectSerial(forEach({"", "nowait"}, R"(
    i32 a[4]; i32 s = 1; i32 last; i32 maybe; i32 first = 7;
    #parallel
    #sections reduction(+: s) lastprivate(last) lastprivate(conditional: maybe) firstprivate(first) @
    {
      #section
      { a[0] += first; s += 1; last = 1; maybe = 1; }
      #section
      { a[1] += 1; s += 2; maybe = 2; }
      #section
      { a[2] += 1; last = 3; }
    }
    #parallel sections
    {}
    #parallel sections
    #section
    a[3] += 1;
    print(a); print(s); print(last); print(maybe);)"));
}

TEST(Construct, SingleAndMasked) {
  expectOutput(R"(
    i32 a[6]; value one = 1;
    #parallel
    {
      for (i32 k = 0; k < 10; k += 1) {
        #single
        a[0] += 1;
        check(a[0] > k);
        #barrier
      }
      #single nowait
      a[1] += 1;
      #masked
      a[2] += thread() + 1;
      #master
      a[3] += thread() + 1;
      #masked filter(one)
      a[4] += thread();
      #masked filter(-1)
      a[5] += 1;
      #barrier
      check(a[4] == (threads() > 1));
    }
    #parallel masked
    a[2] += 1;
    print(a[0]); print(a[1]); print(a[2]); print(a[3]); print(a[5]);)",
               "10 1 2 1 0");
}

TEST(Construct, CopyPrivate) {
  expectOutput(forEach({"", "orphan"}, R"(
    #parallel
    for (i32 k = 0; k < 10; k += 1) {
      i32 n; f64 a[3]; obj o[2];
      @
      #single copyprivate(n, a, o)
      { n = k; a[2] = 2.5; o[1] = k + 1; }
      check(n == k && a[2] == 2.5 && o[1] == k + 1);
    })"),
               "", 5);
}

TEST(Construct, Scope) {
  expectOutput(R"(
    i32 s = 1; i32 first = 2; obj own = 5; value no = 0;
    #parallel
    {
      #scope reduction(+: s) firstprivate(first) private(own) nowait(no)
      { own = first; first = 0; s += own; }
      check(s == 1 + 2 * threads() && own == 5 && first == 2);
    })",
               "", 5);
}

TEST(Construct, CriticalExcludes) {
  expectSerial(forEach({"", "(name)", "(hinted) hint(2)"}, R"(
    i32 s;
    #parallel for
    for (i32 i = 0; i < 40; i += 1)
      #critical @
      { i32 old = s; yield(); s = old + i; }
    print(s);)") +
               R"(
    #critical (outer)
    #critical (inner)
    print(1);)");
}

TEST(Construct, FlushHandsDataOn) {
  expectOutput(forEach({"", "(data)", "acq_rel", "seq_cst"}, R"(
    i32 x; i32 data;
    #parallel
    {
      i32 seen;
      #masked
      {
        data = 42;
        #flush @
        #atomic write
        x = 1;
      }
      while (seen == 0) {
        yield();
        #atomic read
        seen = x;
      }
      #flush acquire
      check(data == 42);
    })"),
               "");
}

TEST(Atomic, UpdatesEachType) {
  for (const char *Update : {"x += i % 3", "x = 5 - x"})
    expectSerial(substitute(forEach({"i8", "u16", "i32", "u64", "i128", "f32",
                                     "f64", "f80", "f128"},
                                    R"(
      @ x = 1;
      #parallel for
      for (i32 i = 0; i < 3001; i += 1)
        #atomic
        UPDATE;
      print(x);)"),
                            "UPDATE", Update));
}

TEST(Atomic, EachOperatorAndOrder) {
  expectSerial(
      forEach({"update\n x -= i", "seq_cst\n x ^= i * i",
               "relaxed\n x = x | (1 << i % 29)",
               "release\n x = (255 - i % 8) & x", "acq_rel\n x *= 3",
               "acquire hint(0)\n x = i + x", "memscope(all)\n x = x * 3 + 1",
               "compare\n if (x < i) x = i",
               "compare weak fail(acquire)\n if (x > -i) x = -i",
               "compare seq_cst\n if (x == 255) x = 0", "write seq_cst\n x = 9",
               "write acq_rel\n x = 9"},
              R"(
    i32 x = 255;
    #parallel for
    for (i32 i = 0; i < 2000; i += 1)
      #atomic @;
    print(x);)") +
      R"(
    { c32 x;
      #parallel for
      for (i32 i = 0; i < 2000; i += 1)
        #atomic
        { x[0] += 1; x[1] += 2; }
      print(x); }
    { i32 a[300]; i32 *x = a;
      #parallel for
      for (i32 i = 0; i < 299; i += 1)
        #atomic
        x = x + 1;
      check(x == a + 299); })");
}

TEST(Atomic, CapturesSeeEachValueOnce) {
  expectSerial(forEach({"capture\n { v = x; x += 1; }",
                        "capture seq_cst\n { x += 1; v = x; }",
                        "update capture\n { v = x; x = (x + 1) * 1 % 4000; }",
                        "compare capture\n { v = x; if (x < 900) x = x + 1; }"},
                       R"(
    i32 x; i64 squares;
    #parallel for reduction(+: squares)
    for (i32 i = 0; i < 1000; i += 1) {
      i32 v;
      #atomic @
      squares += v * v;
    }
    print(x); print(squares);)") +
               R"(
    i32 x; i64 s;
    #parallel for reduction(+: s)
    for (i32 i = 0; i < 1000; i += 1) {
      i32 v;
      #atomic capture
      { v = x; x = i; }
      s += v;
    }
    print(s + x);)");
}
