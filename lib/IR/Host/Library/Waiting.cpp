//===- Waiting.cpp - How one thread waits for another ---------------------===//
//
// libomp turns OMP_WAIT_POLICY into its block time: how long a thread stays
// awake before it sleeps. These waits keep to the same time.
//
//===----------------------------------------------------------------------===//

#include "Host/Library/Imports.h"

namespace frond::library {

static constexpr Word NumSpins = 128;

Word countProcessors() {
  static Atomic<Word> Known;
  if (Known.load() == 0)
    Known.store(omp_get_num_procs());
  return Known.load();
}

// With more threads than processors, the other thread may need this processor.
Backoff::Backoff(Word NumThreads)
    : Tries(NumThreads > countProcessors() ? NumSpins : 0) {}

void Backoff::pause() {
  // Even a passive wait yields for as long as a sleep and a wake-up would take.
  constexpr double LeastAwake = 200e-6, LongestSleep = 1e-3;
  constexpr Word NumUntimedYields = 16;
  if (++Tries <= NumSpins)
    return frondPause();
  if (Tries > NumSpins + NumUntimedYields) {
    double Now = omp_get_wtime();
    if (Start == 0)
      Start = Now;
    // Nobody wakes a sleeper, so it sleeps for only a part of its wait so far.
    if (double Waited = Now - Start;
        Waited > max(kmp_get_blocktime() * 1e-3, LeastAwake)) {
      usleep(static_cast<unsigned>(min(Waited / 8, LongestSleep) * 1e6));
      return;
    }
  }
  sched_yield();
}

[[gnu::noinline]] static Word awaitSlowly(const Atomic<Word> *Count,
                                          Word Wanted, Word NumThreads) {
  for (Backoff Wait(NumThreads);; Wait.pause())
    if (Word Seen = Count->load<Acquire>(); Seen >= Wanted)
      return Seen;
}

// The optimiser lets a caller keep values in registers across a function whose
// only synchronisation is an atomic instruction. An opaque statement stops it.
static void orderCallers() { __asm__ volatile("" ::: "memory"); }

Word frondAwait(const Atomic<Word> *Count, Word Wanted, Word NumThreads) {
  Word Seen = Count->load<Acquire>();
  return Seen >= Wanted ? Seen : awaitSlowly(Count, Wanted, NumThreads);
}

void frondPost(Atomic<Word> *Count, Word Value) {
  orderCallers();
  Count->store<Release>(Value);
}

/// The first thread to ask decides for all, since their block times may differ.
static Word chooseMethod(Barrier &Shared, Word NumThreads) {
  // Only libomp can put a passive thread to sleep until it is woken. With more
  // threads than processors its block time is 0 whatever the policy.
  Word Chosen = Barrier::Undecided;
  Word Own = kmp_get_blocktime() != 0 || NumThreads > countProcessors()
                 ? Barrier::Counting
                 : Barrier::ByRuntime;
  return Shared.Chosen.replace(Chosen, Own) ? Own : Chosen;
}

[[gnu::noinline]] void frondBarrier(Barrier *Shared, Word NumThreads,
                                    void *Ident, int Gtid) {
  // More threads than this are quicker through libomp's tree.
  constexpr Word MostThreads = 8;
  if (NumThreads == 1)
    return;
  if (NumThreads > MostThreads)
    return __kmpc_barrier(Ident, Gtid);
  Word Before = Shared->Arrivals.add<AcquireRelease>(1);
  Word Method = Shared->Chosen.load();
  if (Method == Barrier::Undecided)
    Method = chooseMethod(*Shared, NumThreads);
  if (Method == Barrier::ByRuntime)
    return __kmpc_barrier(Ident, Gtid);
  frondAwait(&Shared->Arrivals, Before - Before % NumThreads + NumThreads,
             NumThreads);
}

} // namespace frond::library
