//===- CancelTest.cpp - Cancellation and the finalization stack -----------===//
//
// These run with OMP_CANCELLATION true, and again with it false. The harness
// watches every object, so each path out must destroy just what it has built.
//
//===----------------------------------------------------------------------===//

#include "Harness.h"

/// With two optimisation levels and four team sizes, that is 1,000 runs.
constexpr unsigned ManyTimes = 125;

/// Fails unless the runtime's state is as good as new.
static const std::string Afterwards = R"(
  i32 total;
  #parallel
  {
    #for schedule(dynamic) reduction(+: total)
    for (i32 i = 0; i < 20; i += 1) {
      #cancel for if(0)
      total += 1;
    }
    #cancel parallel if(0)
    #barrier
    check(total == 20);
  }
  check(total == 20);)";

TEST(Cancel, WhileOthersWaitAtABarrier) {
  expectOutput(R"(
    obj copied; sum count; i32 finished;
    for (i32 round = 0; round < 2; round += 1)
    #parallel firstprivate(copied) reduction(plus: count) reduction(+: finished)
    {
      obj a;
      count += 1;
      for (i32 k = 0; k < 2; k += 1) {
        obj b[2];
        value mine = k == round && thread() % 3 == (threads() - 1) % 3;
        #cancel parallel if(mine)
        obj c;
        #barrier
        check(k < round || cancellation() == 0);
        obj d;
      }
      finished += 1;
    }
    check(count > 1 && finished == count * (1 - cancellation()));)" +
                   Afterwards,
               "", ManyTimes);
}

TEST(Cancel, AtEachImplicitBarrier) {
  const std::string Loop = "\nfor (i32 i = 0; i < 9; i += 1)";
  for (const std::string &Construct : std::vector<std::string>{
           "for" + Loop, "for schedule(dynamic) private(o)" + Loop,
           "for schedule(guided) reduction(plus: s) nowait" + Loop,
           "for firstprivate(o) lastprivate(o)" + Loop, "for ordered" + Loop,
           "for ordered(1)" + Loop, "single private(o)",
           "single copyprivate(a)", "scope reduction(plus: s)",
           "sections private(o)\n#section"})
    expectOutput(substitute(R"(
      obj o; sum s;
      for (i32 when = 0; when < 2; when += 1)
      #parallel
      {
        obj a;
        value before = when == 0 && thread() == threads() - 1;
        value after = when == 1 && thread() == 0;
        #cancel parallel if(before)
        {
          obj b;
          #@
          { obj c; }
          obj d;
        }
        #cancel parallel if(after)
        #barrier
        check(cancellation() == 0);
      })",
                            "@", Construct) +
                     Afterwards,
                 "", 8);
}

TEST(Cancel, AroundAScan) {
  expectOutput(R"(
    for (i32 when = 0; when < 2; when += 1) {
      sum s;
      #parallel
      for (i32 k = 0; k < 2; k += 1) {
        value now = k == when && thread() == threads() - 1;
        #cancel parallel if(now)
        #for reduction(inscan, plus: s) nowait
        for (i32 i = 0; i < 9; i += 1) {
          s += 1;
          #scan inclusive(s)
          check(s == k * 9 + i + 1);
        }
      }
      check(s == 18 || (cancellation() && s == 9 * when));
    })",
               "", 2);
}

TEST(Cancel, ThroughNestedConstructs) {
  expectOutput(R"(
    obj o;
    #parallel
    {
      obj a;
      value first = thread() == 0;
      #cancel parallel if(first)
      #scope private(o)
      {
        obj b;
        #scope firstprivate(o) nowait
        {
          obj c;
          #barrier
          check(cancellation() == 0);
        }
        check(cancellation() == 0);
      }
      check(cancellation() == 0);
    })",
               "", 25);
}

TEST(Cancel, IsSeenAtACancellationPoint) {
  expectOutput(R"(
    #parallel
    {
      obj a;
      value first = thread() == 0;
      #cancel parallel if(first)
      while (cancellation()) {
        obj b;
        yield();
        #cancellation point parallel
      }
    }
    #parallel for
    for (i32 i = 0; i < 7; i += 1) {
      obj a;
      value first = i == 0;
      #cancel for if(first)
      while (cancellation()) {
        obj b;
        yield();
        #cancellation point for
      }
    })" + Afterwards,
               "", 10);
}

TEST(Cancel, Loops) {
  for (const char *Schedule : {"static", "static, 2", "dynamic", "guided"})
    expectOutput(substitute(R"(
      obj o; sum s; i32 late; i32 after;
      #parallel
      {
        obj a;
        for (i32 k = 0; k < 9; k += 1)
          #for schedule(@) collapse(2) firstprivate(o) reduction(plus: s) reduction(+: late)
          for (i32 i = 0; i < 6; i += 1) for (i32 j = 0; j < 6; j += 1) {
            obj b;
            value stop = i == k % 6 && j == 2;
            #cancel for if(stop)
            obj c;
            late += stop;
          }
        #for schedule(dynamic) reduction(+: after)
        for (i32 i = 0; i < 30; i += 1) {
          #cancellation point for
          after += 1;
        }
      }
      check(late == 9 * (1 - cancellation()) && after == 30);)",
                            "@", Schedule) +
                     Afterwards,
                 "", 8);
}

TEST(Cancel, SectionsAndOrphans) {
  expectOutput(
      forEach({"#parallel", "#parallel\norphan", "#parallel if(0)", ""},
              R"(
    obj o;
    @
    {
      #sections private(o)
      {
        #section
        {
          obj a;
          #cancel sections
          check(cancellation() == 0);
        }
        #section
        {
          obj b;
          #cancellation point sections
        }
      }
      #for schedule(dynamic)
      for (i32 i = 0; i < 9; i += 1) {
        obj c;
        #cancel for
        check(cancellation() == 0);
      }
    })") + Afterwards,
      "", 10);
}

TEST(Cancel, ALoopAndItsTeamAtOnce) {
  expectOutput(R"(
    #parallel
    {
      obj a;
      value last = thread() == threads() - 1;
      if (last) {
        yield();
        #cancel parallel
        check(cancellation() == 0);
      }
      #for
      for (i32 i = 0; i < 9; i += 1) {
        obj b;
        #cancel for
        check(cancellation() == 0);
      }
      check(cancellation() == 0);
    })" + Afterwards,
               "", 25);
}

TEST(Cancel, AnInnerTeamLeavesTheOuterAlone) {
  expectOutput(R"(
    i32 finished;
    #parallel num_threads(2, 2) reduction(+: finished)
    {
      obj a;
      #cancel parallel if(0)
      #parallel
      {
        obj b;
        #cancel parallel
        check(cancellation() == 0);
      }
      #barrier
      finished += 1;
    }
    print(finished);)",
               "2", 10);
}
