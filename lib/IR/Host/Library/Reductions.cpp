//===- Reductions.cpp - Combining results in order, without waiting -------===//
//
// Floating-point results repeat only if they are combined in a fixed order. A
// thread that waited for its turn would run no tasks, and would ignore
// `nowait`. So each leaves its results and goes on, and the one that completes
// the set combines them.
//
// That thread has yet to arrive at the next construct, which therefore cannot
// be complete. So the constructs of a team are combined one after another too.
//
// A thread that is far ahead of another combines its results at once, or they
// would pile up without bound.
//
//===----------------------------------------------------------------------===//

#include "Host/Library/Imports.h"

namespace frond::library {

namespace {

/// Stands in front of a thread's results.
struct ResultsHeader {
  CombineFunction *Combine;
};

class SpinLock {
public:
  SpinLock(Atomic<Word> &IsLocked, Word NumThreads)
      : IsLocked(IsLocked), NumThreads(NumThreads) {
    lock();
  }
  ~SpinLock() { unlock(); }
  SpinLock(const SpinLock &) = delete;
  SpinLock &operator=(const SpinLock &) = delete;

  void lock() {
    Backoff Wait(NumThreads);
    for (Word Seen = 0; !IsLocked.replace<Acquire>(Seen, 1); Seen = 0)
      while (IsLocked.load() != 0)
        Wait.pause();
  }
  void unlock() { IsLocked.store<Release>(0); }

private:
  Atomic<Word> &IsLocked;
  Word NumThreads;
};

} // namespace

/// One run of one construct. Its arrays follow it in memory.
struct PendingReduction {
  PendingReduction *Next;
  Word Key, NumThreads, NumArrived, NumCombined;
  bool IsBeingCombined;

  /// For each thread, null until it arrives, and `this` if it has not waited to
  /// be combined.
  void **results() { return reinterpret_cast<void **>(this + 1); }
  Word *scratch() { return reinterpret_cast<Word *>(results() + NumThreads); }
};

[[gnu::noinline]] void *frondNewResults(CombineFunction *Combine, Word Bytes) {
  auto *Header = static_cast<ResultsHeader *>(
      checked(malloc(sizeof(ResultsHeader) + Bytes)));
  Header->Combine = Combine;
  return Header + 1;
}

static void combine(void *Results, Word *Scratch) {
  ResultsHeader *Header = static_cast<ResultsHeader *>(Results) - 1;
  Header->Combine(Results, Scratch);
  free(Header);
}

/// All threads meet a team's constructs in the same order, so this thread is at
/// the oldest one that lacks it.
static PendingReduction &findPending(ReductionQueue &Queue, Word Key,
                                     Word Thread, Word NumThreads,
                                     Word NumScratch) {
  auto IsOfTeam = [&](const PendingReduction *Each) {
    return Each->Key == Key && Each->NumThreads == NumThreads;
  };
  PendingReduction *Hint = Queue.Hints[Thread % ReductionQueue::NumHints];
  PendingReduction **Link = Hint && IsOfTeam(Hint) && Hint->results()[Thread]
                                ? &Hint->Next
                                : &Queue.First;
  for (; *Link; Link = &(*Link)->Next)
    if (IsOfTeam(*Link) && !(*Link)->results()[Thread])
      return **Link;
  ++Queue.Length;
  *Link = static_cast<PendingReduction *>(checked(calloc(
      1, sizeof(PendingReduction) + (NumThreads + NumScratch) * sizeof(Word))));
  (*Link)->Key = Key;
  (*Link)->NumThreads = NumThreads;
  return **Link;
}

static void remove(ReductionQueue &Queue, PendingReduction &Done) {
  PendingReduction **Link = &Queue.First;
  while (*Link != &Done)
    Link = &(*Link)->Next;
  *Link = Done.Next;
  --Queue.Length;
  for (PendingReduction *&Hint : Queue.Hints)
    if (Hint == &Done)
      Hint = nullptr;
  free(&Done);
}

[[gnu::noinline]] static void arrive(ReductionQueue &Queue, Word Key,
                                     void *Results, Word Thread,
                                     Word NumThreads, Word NumScratch,
                                     bool IsFinal) {
  if (NumThreads == 1 && NumScratch == 0)
    return combine(Results, nullptr);
  constexpr Word MostAhead = 16;
  SpinLock Lock(Queue.IsLocked, NumThreads);
  PendingReduction &Own =
      findPending(Queue, Key, Thread, NumThreads, NumScratch);
  Queue.Hints[Thread % ReductionQueue::NumHints] = &Own;
  auto Combine = [&](void *Next) {
    Lock.unlock();
    {
      SpinLock Alone(Queue.IsCombining, NumThreads);
      combine(Next, Own.scratch());
    }
    Lock.lock();
  };
  if (Queue.Length > MostAhead && NumScratch == 0) {
    Combine(Results);
    Results = &Own;
  }
  Own.results()[Thread] = Results;
  if ((++Own.NumArrived != NumThreads && !IsFinal) || Own.IsBeingCombined)
    return;
  Own.IsBeingCombined = true;
  for (; Own.NumCombined != NumThreads && Own.results()[Own.NumCombined];
       ++Own.NumCombined)
    if (void *Next = Own.results()[Own.NumCombined]; Next != &Own)
      Combine(Next);
  Own.IsBeingCombined = false;
  if (Own.NumCombined == NumThreads)
    remove(Queue, Own);
}

void frondReduce(ReductionQueue *Queue, void *Results, Word Thread,
                 Word NumThreads, Word NumScratch, bool IsFinal) {
  arrive(*Queue, /*Key=*/0, Results, Thread, NumThreads, NumScratch, IsFinal);
}

/// The lock that Clang's reductions take.
extern "C" {
int FrondReductionLock[8] __asm__(".gomp_critical_user_.reduction.var");
}

void frondReduceOrphaned(Word Key, void *Results, Word NumScratch, void *Ident,
                         int Gtid) {
  static ReductionQueue OfAllTeams;
  Offer *Own = findOffer(Gtid);
  // A thread that has cancelled its team never arrives. Frond's teams then
  // offer a queue and flush it, but another compiler's do not.
  if (!Own && NumScratch == 0 && omp_get_cancellation()) {
    __kmpc_critical(Ident, Gtid, FrondReductionLock);
    combine(Results, nullptr);
    __kmpc_end_critical(Ident, Gtid, FrondReductionLock);
    return;
  }
  arrive(Own ? Own->Shared->Reductions : OfAllTeams, Own ? 0 : Key, Results,
         __kmpc_bound_thread_num(Ident), __kmpc_bound_num_threads(Ident),
         NumScratch, /*IsFinal=*/false);
}

void flushReductions(ReductionQueue &Queue) {
  while (PendingReduction *Left = Queue.First) {
    for (Word Thread = Left->NumCombined; Thread != Left->NumThreads; ++Thread)
      if (void *Results = Left->results()[Thread]; Results && Results != Left)
        combine(Results, Left->scratch());
    remove(Queue, *Left);
  }
}

[[gnu::noinline]] static char *spill(ReductionSlots &Slots, Word Bytes) {
  char *Seen = Slots.Spilled.load<Acquire>();
  if (Seen)
    return Seen;
  auto *Own = static_cast<char *>(checked(malloc(Bytes)));
  if (Slots.Spilled.replace<AcquireRelease>(Seen, Own))
    return Own;
  free(Own);
  return Seen;
}

char *frondFindSlots(ReductionSlots *Slots, Word Bytes) {
  return Bytes <= ReductionSlots::InlineBytes ? Slots->Inline
                                              : spill(*Slots, Bytes);
}

bool frondFillSlot(ReductionSlots *Slots, Word NumThreads) {
  return Slots->NumFilled.add<AcquireRelease>(1) + 1 == NumThreads;
}

void frondClearSlots(ReductionSlots *Slots) {
  Slots->NumFilled.store(0);
  if (char *Spilled = Slots->Spilled.load()) {
    Slots->Spilled.store(nullptr);
    free(Spilled);
  }
}

} // namespace frond::library
