//===- TaskTest.cpp - Tasks, teams and target through the builder ---------===//

#include "Harness.h"

TEST(Task, CopiesWhenItIsCreated) {
  expectSerial(
      forEach({"task", "task if(0)", "task final(1)", "target nowait"}, R"(
    obj o = 1; i64 seen[9];
    #parallel single
    for (i32 i = 0; i < 9; i += 1) {
      o += i;
      #@ firstprivate(o, i)
      seen[i] = o;
    }
    print(seen);)"));
}

TEST(Task, DependsOnTheOriginalOfACopy) {
  expectSerial(forEach({"task", "task if(0)", "target nowait map(order)"}, R"(
    i64 token[2]; i64 order = 1;
    #parallel single
    for (i32 i = 0; i < 9; i += 1) {
      #@ firstprivate(token, i) depend(inout: token[1])
      order = order * 3 + i;
    }
    print(order);)"));
}

TEST(Task, LoopsWithHooks) {
  expectSerial(forEach({"parallel masked taskloop grainsize(4)",
                        "parallel single taskloop simd",
                        "teams distribute parallel for num_teams(2)"},
                       R"(
    obj last; sum s = 4; sum a[3];
    #@ reduction(plus: s) reduction(+: a[1:2]) lastprivate(last)
    for (i32 i = 0; i < 30; i += 1) { s += i; a[1 + i % 2] += i; last = i; }
    print(s); print(a); print(last);)"));
}

TEST(Task, LoopCopiesObjects) {
  expectSerial(forEach({"num_tasks(3)", "if(0)", "nogroup"}, R"(
    obj o = 7; i64 seen[9];
    #parallel masked taskloop firstprivate(o) @
    for (i32 i = 0; i < 9; i += 1) seen[i] = o + i;
    print(seen);)"));
}

TEST(Task, JoinsTheReductionOfItsTeam) {
  expectSerial(forEach({"parallel for", "parallel\n#for"}, R"(
    i64 n = 2; sum s = 4;
    #@ reduction(task, +: n) reduction(task, plus: s)
    for (i32 i = 0; i < 30; i += 1) {
      n += 1;
      #task in_reduction(+: n) in_reduction(plus: s)
      { n += i; s += i; }
    }
    print(n); print(s);)"));
}

TEST(Task, WaitsForEachValueOfAnIterator) {
  expectSerial(forEach({"iterator(k = 0:n), in: a[k]",
                        "iterator(k = 5:-1:-1, j = 0:2), in: a[k:1], a[j]",
                        "iterator(k = 0:n:2, j = 1:n:2), inout: p[k], p[j]"},
                       R"(
    i64 a[6]; i64 *p = a; i64 total; value n = 6;
    #parallel single
    {
      for (i32 i = 0; i < 6; i += 1) {
        value at = i;
        #task depend(out: a[at]) shared(a)
        { yield(); a[i] = i + 1; }
      }
      #task depend(@) shared(a, total)
      total = a[0] + a[1] + a[2] + a[3] + a[4] + a[5];
    }
    print(total);)"),
               5);
}

TEST(Task, TargetMapsAnArrayOfOne) {
  expectSerial("i64 a[1];\n#target\na[0] = 4;\nprint(a);");
}

TEST(Task, LoopOrdersItsIterations) {
  expectSerial(forEach({"grainsize(2)", "simd", "nogroup"}, R"(
    i64 a[20];
    #parallel single taskloop @
    for (i32 i = 1; i < 20; i += 1) {
      value at = i; value before = i - 1;
      #task_iteration depend(in: a[before]) depend(out: a[at])
      yield(); a[i] = a[i - 1] * 2 + 1;
    }
    print(a);)"),
               5);
}

TEST(Task, LoopKeepsTheLatestAssignment) {
  expectSerial(R"(
    i64 last = 9;
    #parallel single taskloop simd lastprivate(conditional: last) grainsize(2)
    for (i32 i = 0; i < 30; i += 1) if (i % 11 == 3) last = i;
    print(last);)",
               5);
}
