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
