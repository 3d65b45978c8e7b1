//===- LibraryTest.cpp - The concurrent algorithms, on plain threads ------===//
//
// The data that the tests check is not atomic, so under ThreadSanitizer each
// also shows that the algorithm orders its accesses.
//
//===----------------------------------------------------------------------===//

#include "Team.h"

#include <gmock/gmock.h>

#include <numeric>
#include <vector>

using namespace frond::library;
using testing::Each;

namespace {

class Threads : public testing::TestWithParam<Word> {
protected:
  Word NumThreads = GetParam();
};

/// A thread's result is its number, and is appended to a list.
struct Result {
  std::vector<Word> *List;
  Word Number;
};

} // namespace

INSTANTIATE_TEST_SUITE_P(Team, Threads, testing::Values(2, 3, 8, 9, 64),
                         testing::PrintToStringParamName());

static std::vector<Word> countUpTo(Word End) {
  std::vector<Word> Numbers(End);
  std::iota(Numbers.begin(), Numbers.end(), 0);
  return Numbers;
}

TEST_P(Threads, SeeEachOthersWritesAfterABarrier) {
  for (WaitPolicy Policy : {WaitPolicy::Active, WaitPolicy::Passive}) {
    Barrier Shared = {};
    std::vector<Word> Cells(NumThreads);
    auto Work = [&](Word Own) {
      for (Word Round = 1; Round != 20; ++Round) {
        Cells[Own] = Round;
        frondBarrier(&Shared, NumThreads, nullptr, 0);
        EXPECT_EQ(Cells[(Own + Round) % NumThreads], Round);
        frondBarrier(&Shared, NumThreads, nullptr, 0);
      }
    };
    runTeam(NumThreads, Work, Policy);
    EXPECT_EQ(countRuntimeBarriers() != 0,
              Policy == WaitPolicy::Passive || NumThreads > 8);
  }
}

TEST_P(Threads, TakeTurns) {
  for (WaitPolicy Policy : {WaitPolicy::Active, WaitPolicy::Passive}) {
    Counter Turn = {};
    std::vector<Word> Order;
    auto Work = [&](Word Own) {
      for (Word Ticket = Own; Ticket < 200; Ticket += NumThreads) {
        frondAwait(&Turn, Ticket, NumThreads);
        Order.push_back(Ticket);
        frondPost(&Turn, Ticket + 1);
      }
    };
    runTeam(NumThreads, Work, Policy);
    EXPECT_EQ(Order, countUpTo(200));
  }
}

// No barrier is between the runs, and they share their counters.
TEST_P(Threads, RunEachIterationOnce) {
  constexpr Word Totals[] = {1000, 0, 1, 63, 5000, 7};
  for (auto *Next : {frondNextDynamic, frondNextMonotonic, frondNextGuided})
    for (Word ChunkSize : {1, 3, 100}) {
      Counter Counters[NumLoopCounters] = {};
      std::vector<int> Runs(
          std::accumulate(std::begin(Totals), std::end(Totals), Word{0}));
      runTeam(NumThreads, [&](Word Own) {
        Word Base = 0, First = 0;
        for (Word Total : Totals) {
          Loop L;
          frondBeginLoop(&L, Counters, &Base, Total, ChunkSize, Own,
                         NumThreads);
          for (Word Before = 0; Next(&L); Before = L.End) {
            EXPECT_TRUE(Next == frondNextDynamic || L.Begin >= Before);
            for (Word I = L.Begin; I != L.End; ++I)
              ++Runs[First + I];
          }
          First += Total;
        }
      });
      EXPECT_THAT(Runs, Each(1));
    }
}

TEST_P(Threads, ShareOfferedCounters) {
  constexpr Word Total = 500;
  OfferedMemory Shared = {};
  std::vector<int> Runs(4 * Total);
  runTeam(NumThreads, [&](Word Own) {
    int Gtid = static_cast<int>(Own * 100);
    Offer Link;
    frondBeginOffer(&Link, &Shared, Gtid);
    Word First = 0;
    for (int Type :
         {+Dynamic, +Guided, Dynamic | MonotonicSchedule, +Dynamic}) {
      Loop L;
      frondBeginOffered(&L, nullptr, Gtid, Type, Total, 2);
      while (frondNextOffered(&L))
        for (Word I = L.Begin; I != L.End; ++I)
          ++Runs[First + I];
      First += Total;
    }
    frondEndOffer(&Link, Gtid);
  });
  EXPECT_THAT(Runs, Each(1));
}

TEST_P(Threads, FollowAWavefront) {
  constexpr Word NumRows = 150, RowLength = 5;
  for (Word ChunkSize : {1, 2}) {
    Counter Counters[NumDoacrossCounters] = {};
    std::vector<Word> Cells(NumRows * RowLength);
    runTeam(NumThreads, [&](Word Own) {
      Word Base = 0;
      Doacross D;
      frondBeginDoacross(&D, Counters, &Base, NumRows, RowLength, ChunkSize,
                         NumThreads);
      for (Word Row = Own * ChunkSize; Row < NumRows;
           Row += NumThreads * ChunkSize) {
        frondBeginDoacrossChunk(&D, Row);
        for (Word I = Row * RowLength; I != (Row + ChunkSize) * RowLength;
             ++I) {
          if (I >= RowLength)
            frondDoacrossSink(&D, I / RowLength - 1, I - RowLength);
          Cells[I] = I < RowLength ? I : Cells[I - RowLength] + RowLength;
          frondDoacrossSource(&D, I);
        }
        frondEndDoacrossChunk(&D, Row + ChunkSize);
      }
    });
    EXPECT_EQ(Cells, countUpTo(Cells.size()));
  }
}

static void *leaveResult(std::vector<Word> &List, Word Number) {
  auto Append = [](void *Results, Word *) {
    auto *Own = static_cast<Result *>(Results);
    Own->List->push_back(Own->Number);
  };
  return new (frondNewResults(Append, sizeof(Result))) Result{&List, Number};
}

TEST_P(Threads, CombineInOrder) {
  constexpr Word NumRounds = 10;
  ReductionQueue Queue = {};
  std::vector<Word> InTeam, Orphaned;
  runTeam(NumThreads, [&](Word Own) {
    for (Word Round = 0; Round != NumRounds; ++Round) {
      Word Number = Round * NumThreads + Own;
      frondReduce(&Queue, leaveResult(InTeam, Number), Own, NumThreads,
                  /*NumScratch=*/0, /*IsFinal=*/false);
      frondReduceOrphaned(/*Key=*/1, leaveResult(Orphaned, Number),
                          /*NumScratch=*/0, nullptr, static_cast<int>(Own));
    }
  });
  EXPECT_EQ(InTeam, countUpTo(NumRounds * NumThreads));
  EXPECT_EQ(Orphaned, InTeam);
  EXPECT_EQ(Queue.First, nullptr);
}

// Each thread arrives only when the one after it has left.
TEST_P(Threads, NeverWaitToCombine) {
  for (bool IsFinal : {false, true}) {
    ReductionQueue Queue = {};
    Counter NumLeft = {};
    std::vector<Word> List;
    runTeam(NumThreads, [&](Word Own) {
      frondAwait(&NumLeft, NumThreads - 1 - Own, NumThreads);
      frondReduce(&Queue, leaveResult(List, Own), Own, NumThreads,
                  /*NumScratch=*/0, IsFinal);
      frondPost(&NumLeft, NumThreads - Own);
    });
    EXPECT_EQ(List, countUpTo(NumThreads));
  }
}

// The last thread starts only when the others have ended.
TEST_P(Threads, KeepFewResultsForOneThatLags) {
  constexpr Word NumRounds = 100;
  ReductionQueue Queue = {};
  Counter NumEnded = {};
  std::vector<Word> List;
  runTeam(NumThreads, [&](Word Own) {
    if (Own == NumThreads - 1) {
      frondAwait(&NumEnded, Own, NumThreads);
      EXPECT_GE(List.size(), Own * (NumRounds - 16));
    }
    for (Word Round = 0; Round != NumRounds; ++Round)
      frondReduce(&Queue, leaveResult(List, Round * NumThreads + Own), Own,
                  NumThreads, /*NumScratch=*/0, /*IsFinal=*/false);
    NumEnded.add<Release>(1);
  });
  std::sort(List.begin(), List.end());
  EXPECT_EQ(List, countUpTo(NumRounds * NumThreads));
  EXPECT_EQ(Queue.First, nullptr);
}

TEST_P(Threads, CombineEarlyAtTheirEnd) {
  ReductionQueue Queue = {};
  std::vector<Word> List;
  runTeam(NumThreads, [&](Word Own) {
    frondReduce(&Queue, leaveResult(List, Own), Own, NumThreads,
                /*NumScratch=*/0, /*IsFinal=*/true);
  });
  EXPECT_EQ(List, countUpTo(NumThreads));
}

TEST_P(Threads, FillSlots) {
  constexpr Word NumRounds = 10;
  ReductionSlots Slots = {};
  Barrier Shared = {};
  std::vector<Word> List;
  runTeam(NumThreads, [&](Word Own) {
    for (Word Round = 0; Round != NumRounds; ++Round) {
      auto *First = reinterpret_cast<Word *>(
          frondFindSlots(&Slots, NumThreads * sizeof(Word)));
      First[Own] = Round * NumThreads + Own;
      if (frondFillSlot(&Slots, NumThreads)) {
        List.insert(List.end(), First, First + NumThreads);
        frondClearSlots(&Slots);
      }
      frondBarrier(&Shared, NumThreads, nullptr, 0);
    }
  });
  EXPECT_EQ(List, countUpTo(NumRounds * NumThreads));
}

// Each thread's queued tasks are started by its neighbour.
TEST_P(Threads, KeepCountOfQueuedTasks) {
  std::vector<std::vector<Backlog *>> Queued(NumThreads);
  Barrier Shared = {};
  runTeam(NumThreads, [&](Word Own) {
    int Gtid = static_cast<int>(Own);
    for (int Task = 0; Task != 1000; ++Task)
      if (MergedTask Child; !frondMergeTask(
              &Child, nullptr, Gtid, /*IsDeferred=*/true, /*IsFinal=*/false))
        Queued[Own].push_back(Child.Queued);
    frondBarrier(&Shared, NumThreads, nullptr, 0);
    for (Backlog *Of : Queued[(Own + 1) % NumThreads])
      frondStartQueuedTask(Of, Gtid);
  });
  for (const std::vector<Backlog *> &OfThread : Queued) {
    ASSERT_FALSE(OfThread.empty());
    EXPECT_EQ(OfThread.front()->Length.load(), 0U);
  }
}
