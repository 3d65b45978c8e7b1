//===- Tasks.cpp - When a task runs as a plain call -----------------------===//
//
// OpenMP lets a thread run any new task at once. That is far cheaper than
// queueing it, and costs nothing while the other threads have enough to do.
//
//===----------------------------------------------------------------------===//

#include "Host/Library/Imports.h"

namespace frond::library {

// A chain of tasks that do not wait for each other need not fit the stack, so
// only FullBudget of them nest. There is no limit where libomp would run every
// task at once too.
static constexpr int FullBudget = 64, InSerialTeam = -1, InFinalTask = -2;

// The backlog that counts as enough starts where libomp itself stops queueing.
// It shrinks while a thread ends up running its queued tasks itself, and grows
// when the others empty it.
static constexpr Word LeastEnough = 3, MostEnough = 256;

static Word findEnough(const Backlog &Queued) {
  return MostEnough - Queued.Reduction.load();
}

static bool hasEnough(const Backlog &Queued) {
  return Queued.Length.load() >= findEnough(Queued);
}

/// Threads that happen to share one only take each other's work for their own.
static Backlog &findBacklog(int Gtid) {
  constexpr unsigned NumBacklogs = 128, LevelSpacing = 37;
  static Backlog All[NumBacklogs];
  // What is queued for an outer team is of no use to an inner one.
  return All[static_cast<unsigned>(Gtid + LevelSpacing * omp_get_level()) %
             NumBacklogs];
}

/// Coarse tasks balance best in libomp's hands, so none is merged until they
/// come faster than it can cheaply take them.
static bool comeTooFast(Backlog &Queued) {
  constexpr double SecondsEach = 10e-6, Burst = 64;
  double Now = omp_get_wtime();
  double Due = max(Queued.NextQueuedAt.load(), Now - Burst * SecondsEach);
  if (Due > Now)
    return true;
  Queued.NextQueuedAt.store(Due + SecondsEach);
  return false;
}

namespace {
struct Allowance {
  Backlog *Queued;
  int Budget;
};
} // namespace

/// For the children of a task that libomp knows.
[[gnu::noinline]] static Allowance findAllowance(int Gtid) {
  Backlog &Queued = findBacklog(Gtid);
  // Only libomp discards the tasks of a cancelled group.
  if (omp_get_cancellation())
    return {&Queued, 0};
  if (__kmpc_bound_num_threads(nowhere()) == 1 || omp_in_final())
    return {&Queued, InSerialTeam};
  return {&Queued, hasEnough(Queued) && comeTooFast(Queued) ? FullBudget : 0};
}

[[gnu::always_inline]] bool frondMergeTask(MergedTask *Child,
                                           const MergedTask *Parent, int Gtid,
                                           bool IsDeferred, bool IsFinal) {
  auto [Queued, Budget] =
      Parent ? Allowance{Parent->Queued, Parent->Budget} : findAllowance(Gtid);
  *Child = {nullptr, Gtid, IsFinal ? InFinalTask : Budget - (Budget > 0),
            Queued};
  if (!IsDeferred || Budget < 0 || (Budget > 0 && hasEnough(*Queued)))
    return true;
  Queued->Length.add(1);
  return false;
}

[[gnu::noinline]] void frondStartQueuedTask(Backlog *Queued, int Gtid) {
  bool WasLast = Queued->Length.add(~Word{0}) == 1;
  Word Enough = findEnough(*Queued);
  if (Queued == &findBacklog(Gtid))
    Enough = max(Enough - Enough / 8 - 1, LeastEnough);
  else if (WasLast)
    Enough = min(2 * Enough, MostEnough);
  Queued->Reduction.store(MostEnough - Enough);
}

// libomp's taskwait spins when it finds no task to run. With more threads than
// processors, that keeps the child's thread off its processor for a time slice.
[[gnu::noinline]] static void yieldToChildren(const Atomic<Word> &NumQueued,
                                              int Gtid) {
  // A task that is discarded would never count itself off.
  if (static_cast<Word>(__kmpc_global_num_threads(nowhere())) <=
          countProcessors() ||
      omp_get_cancellation())
    return;
  for (Word Before = NumQueued.load(); Before != 0;) {
    __kmpc_omp_taskyield(nowhere(), Gtid, 0);
    Word Left = NumQueued.load();
    if (Left == Before)
      sched_yield();
    Before = Left;
  }
}

[[gnu::always_inline]] void frondAwaitChildren(const Atomic<Word> *NumQueued,
                                               int Gtid) {
  if (NumQueued->load() != 0)
    yieldToChildren(*NumQueued, Gtid);
}

[[gnu::noinline]] void frondRevealTask(MergedTask *Task) {
  if (!Task->Descriptor)
    Task->Descriptor = beginEmptyTask(
        Task->Gtid, TiedTask | (Task->Budget == InFinalTask ? FinalTask : 0));
}

[[gnu::always_inline]] void frondEndMergedTask(MergedTask *Task) {
  if (Task->Descriptor)
    __kmpc_omp_task_complete_if0(nowhere(), Task->Gtid, Task->Descriptor);
}

// The clock may tick only every microsecond, so a task may be this late.
static constexpr double SlackSeconds = 4e-6;

// The first tasks are all queued. From then on they are run at once, for as
// long as they prove shorter than queueing.
bool frondShouldRunTask(TaskTimer *Timer) {
  constexpr double FirstQueued = 256;
  if (Timer->Due == 0 && ++Timer->NumQueued > FirstQueued) {
    Timer->NumQueued = 0;
    if (!omp_get_cancellation())
      Timer->Due = omp_get_wtime() + SlackSeconds;
  }
  return Timer->Due != 0;
}

// After a long task, so many are queued that the others' idling was a small
// part of the time.
void frondTimeTask(TaskTimer *Timer) {
  constexpr double ShortSeconds = 0.3e-6, QueuedPerSecond = 5e7;
  double Now = omp_get_wtime(), Latest = Now + SlackSeconds;
  if (Now < Timer->Due) {
    Timer->Due = min(Timer->Due + ShortSeconds, Latest);
    return;
  }
  Timer->NumQueued = (Timer->Due - Latest) * QueuedPerSecond;
  Timer->Due = 0;
}

} // namespace frond::library
