//===- Schedules.cpp - Sharing a loop's chunks through counters -----------===//
//
// A counter never passes the last claim of a run. So a thread that is already
// in the next run cannot be mistaken for one that is still in this.
//
//===----------------------------------------------------------------------===//

#include "Host/Library/EvenShares.h"
#include "Host/Library/Imports.h"

namespace frond::library {

static Word countCounters(const Loop &L) {
  return min(L.NumThreads, NumLoopCounters);
}

/// How much of this run has been claimed from the current counter. One that no
/// earlier run has used to its end lags behind the base.
static Word countClaimed(const Loop &L) { return L.Seen - min(L.Seen, L.Base); }

/// A claim that fails has read the counter anew.
static bool claimUpTo(Loop &L, Counter &From, Word End) {
  if (!From.replace(L.Seen, L.Base + End))
    return false;
  L.Seen = L.Base + End;
  return true;
}

static void takeChunk(Loop &L, Word Begin, Word Size) {
  L.Begin = Begin;
  L.End = L.ChunkSize == 1 && Size == 1 ? Begin + 1
                                        : Begin + min(Size, L.Total - Begin);
}

[[gnu::always_inline]] void frondBeginLoop(Loop *L, Counter *Counters,
                                           Word *NextBase, Word Total,
                                           Word ChunkSize, Word Thread,
                                           Word NumThreads) {
  constexpr Word BlocksPerCounter = 32;
  L->Counters = Counters;
  L->Base = *NextBase;
  L->Total = Total;
  L->ChunkSize = ChunkSize;
  L->NumChunks = Total / ChunkSize + (Total % ChunkSize != 0);
  L->Thread = Thread;
  L->NumThreads = NumThreads;
  L->Current = Thread % countCounters(*L);
  L->NumDrained = 0;
  L->Seen = L->Base;
  Word Wanted = L->NumChunks / (countCounters(*L) * BlocksPerCounter);
  L->BlockSize = Word{1} << 63 >> __builtin_clzll(Wanted | 1);
  *NextBase += Total;
}

// One counter would cross between the cores for every chunk. So blocks of
// chunks are dealt to several counters in turn. A thread drains its own, which
// keeps the whole roughly in order, and then helps with the others. It holds
// one chunk at a time, so heavy neighbours are shared too.
[[gnu::always_inline]] bool frondNextDynamic(Loop *L) {
  Word NumCounters = countCounters(*L);
  while (true) {
    Word Claimed = countClaimed(*L), InBlock = Claimed & (L->BlockSize - 1);
    Word Chunk =
        (Claimed - InBlock) * NumCounters + L->Current * L->BlockSize + InBlock;
    if (max(Chunk, Claimed) < L->NumChunks) {
      if (!claimUpTo(*L, L->Counters[L->Current], Claimed + 1))
        continue;
      takeChunk(*L, Chunk * L->ChunkSize, L->ChunkSize);
      return true;
    }
    if (++L->NumDrained >= NumCounters)
      return false;
    // Neighbours go round in opposite directions, so as not to stay together.
    L->Current =
        (L->Current + (L->Thread % 2 ? NumCounters - 1 : 1)) % NumCounters;
    L->Seen = L->Counters[L->Current].load();
  }
}

[[gnu::always_inline]] bool frondNextMonotonic(Loop *L) {
  for (Word Chunk = 0; (Chunk = countClaimed(*L)) < L->NumChunks;)
    if (claimUpTo(*L, *L->Counters, Chunk + 1)) {
      takeChunk(*L, Chunk * L->ChunkSize, L->ChunkSize);
      return true;
    }
  return false;
}

[[gnu::always_inline]] bool frondNextGuided(Loop *L) {
  for (Word Begin = 0; (Begin = countClaimed(*L)) < L->Total;) {
    Word Share = (L->Total - Begin) / (2 * L->NumThreads);
    takeChunk(*L, Begin, max(Share, L->ChunkSize));
    if (claimUpTo(*L, *L->Counters, L->End))
      return true;
  }
  return false;
}

/// What run-sched-var says. \p ChunkSize is 0 for an even share.
static ScheduleType readRuntimeSchedule(Word &ChunkSize) {
  constexpr unsigned IsStatic = 1, IsGuided = 3, IsAuto = 4,
                     MonotonicBit = 1U << 31;
  unsigned Kind = 0;
  int Given = 0;
  omp_get_schedule(&Kind, &Given);
  Kind &= ~MonotonicBit;
  ChunkSize = max(Given, Kind == IsStatic ? 0 : 1);
  if (Kind == IsStatic)
    return ChunkSize == 0 ? Static : StaticChunked;
  return Kind == IsGuided || Kind == IsAuto ? Guided : Dynamic;
}

// For `schedule(runtime)`, libomp takes the modifier from run-sched-var alone.
void frondDispatchMonotonic(void *Ident, int Gtid, Word Total) {
  Word ChunkSize = 0;
  int Type = readRuntimeSchedule(ChunkSize);
  __kmpc_dispatch_init_8u(Ident, Gtid, Type | MonotonicSchedule, 0, Total - 1,
                          1, min(max<Word>(ChunkSize, 1), Total));
}

static void beginDispatch(Loop &L, int Type, Word ChunkSize) {
  if (Type == (FromEnvironment | MonotonicSchedule))
    return frondDispatchMonotonic(L.Ident, L.Gtid, L.Total);
  if (Type == Dynamic || Type == Guided)
    Type |= NonmonotonicSchedule;
  __kmpc_dispatch_init_8u(L.Ident, L.Gtid, Type, 0, L.Total - 1, 1, ChunkSize);
}

[[gnu::noinline]] void frondBeginOffered(Loop *L, void *Ident, int Gtid,
                                         int Type, Word Total, Word ChunkSize) {
  L->Ident = Ident;
  L->Gtid = Gtid;
  L->Total = Total;
  L->Type = 0;
  Offer *Own = findOffer(Gtid);
  if (!Own) {
    // libomp's bounds are inclusive, so it cannot be given an empty loop.
    if (Total != 0)
      beginDispatch(*L, Type, ChunkSize);
    return;
  }
  if ((Type & ~MonotonicSchedule) == FromEnvironment)
    Type = readRuntimeSchedule(ChunkSize) | (Type & MonotonicSchedule);
  L->Type =
      Type == (Dynamic | MonotonicSchedule) ? Type : Type & ~MonotonicSchedule;
  frondBeginLoop(L, Own->Shared->Counters, &Own->NextBase, Total,
                 max<Word>(ChunkSize, 1), __kmpc_bound_thread_num(Ident),
                 __kmpc_bound_num_threads(Ident));
}

static bool nextStatic(Loop &L) {
  Word Round = L.NumDrained++;
  if (L.Type == Static) {
    EvenShares Shares(L.Total, L.NumThreads);
    L.Begin = Shares.findStart(L.Thread);
    L.End = Shares.findStart(L.Thread + 1);
    return Round == 0;
  }
  Word Chunk = Round * L.NumThreads + L.Thread;
  takeChunk(L, Chunk * L.ChunkSize, L.ChunkSize);
  return Chunk < L.NumChunks;
}

[[gnu::noinline]] static bool nextOfAnyType(Loop &L) {
  if (L.Type == (Dynamic | MonotonicSchedule))
    return frondNextMonotonic(&L);
  if (L.Type == Guided)
    return frondNextGuided(&L);
  if (L.Type != 0)
    return nextStatic(L);
  int IsLast = 0;
  Word Step = 0;
  if (L.Total == 0 || !__kmpc_dispatch_next_8u(L.Ident, L.Gtid, &IsLast,
                                               &L.Begin, &L.End, &Step))
    return false;
  ++L.End;
  return true;
}

bool frondNextOffered(Loop *L) {
  return L->Type == Dynamic ? frondNextDynamic(L) : nextOfAnyType(*L);
}

} // namespace frond::library
