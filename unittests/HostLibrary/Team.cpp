//===- Team.cpp - A team of plain threads, in place of libomp's -----------===//

#include "Team.h"

#include <atomic>
#include <chrono>
#include <pthread.h>
#include <thread>
#include <vector>

using frond::library::Word;

namespace {
struct Team {
  Word Size = 0;
  WaitPolicy Policy = WaitPolicy::Active;
  pthread_barrier_t Barrier = {};
  std::atomic<Word> NumBarriers = 0;
} Current;
thread_local Word OwnNumber;
} // namespace

void runTeam(Word NumThreads, const std::function<void(Word)> &Work,
             WaitPolicy Policy) {
  Current.Size = NumThreads;
  Current.Policy = Policy;
  Current.NumBarriers = 0;
  pthread_barrier_init(&Current.Barrier, nullptr, NumThreads);
  std::vector<std::thread> Threads;
  Threads.reserve(NumThreads);
  for (Word Number = 0; Number != NumThreads; ++Number)
    Threads.emplace_back([&Work, Number] { Work(OwnNumber = Number); });
  for (std::thread &Thread : Threads)
    Thread.join();
  pthread_barrier_destroy(&Current.Barrier);
}

Word countRuntimeBarriers() { return Current.NumBarriers; }

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier,
// misc-use-internal-linkage)
extern "C" {
int __kmpc_bound_thread_num(void *) { return static_cast<int>(OwnNumber); }
int __kmpc_bound_num_threads(void *) { return static_cast<int>(Current.Size); }
void __kmpc_barrier(void *, int) {
  Current.NumBarriers.fetch_add(1, std::memory_order_relaxed);
  pthread_barrier_wait(&Current.Barrier);
}
int kmp_get_blocktime() {
  return Current.Policy == WaitPolicy::Active ? 200 : 0;
}
int omp_get_num_procs() { return 8; }
double omp_get_wtime() {
  return std::chrono::duration<double>(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}
int omp_get_level() { return 1; }
int omp_get_cancellation() { return 0; }
int omp_in_final() { return 0; }
void frondPause() {}
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier,
// misc-use-internal-linkage)
