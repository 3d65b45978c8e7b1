//===- Cancellation.cpp - Cancelling teams, loops and tasks ---------------===//
//
// libomp's cancellation barrier reads its flag after it has released the team,
// so a fast thread that cancels next can split the team's view and hang it.
// Instead, each thread counts its barriers, and `cancel parallel` records the
// count. After barrier N all threads agree on whether that is at most N.
//
//===----------------------------------------------------------------------===//

#include "Host/Library/Imports.h"

namespace frond::library {

// libomp's own cancellation point aborts if another kind is pending.
static bool isPending(int Kind) {
  return kmp_get_cancellation_status(Kind) != 0;
}

/// libomp keeps one request for a team, and aborts at one of a second kind.
static void requestOfTeam(int Kind, void *Ident, int Gtid) {
  __kmpc_atomic_start();
  if (!isPending(CancelTeam) && !isPending(CancelLoop) &&
      !isPending(CancelSections))
    __kmpc_cancel(Ident, Gtid, Kind);
  __kmpc_atomic_end();
}

// A cancelled `parallel` cancels its tasks too (6.0, 18.2). It also stands in
// for the request of an orphaned loop, which libomp then has no room for.
static bool isCancelled(const TeamMember *Own, int Kind) {
  if (Kind == CancelTeam)
    return Own->Shared->CancelledAt.load() != 0;
  return isPending(Kind) || (!Own && isPending(CancelTeam));
}

[[gnu::noinline]] bool frondCancel(TeamMember *Own, int Kind, int Requests,
                                   void *Ident, int Gtid) {
  if (!Requests)
    return isCancelled(Own, Kind);
  if (Kind == CancelTaskgroup)
    return __kmpc_cancel(Ident, Gtid, Kind) != 0;
  if (!omp_get_cancellation())
    return false;
  if (Kind == CancelTeam)
    Own->Shared->CancelledAt.store(Own->NumBarriers + 1);
  // Of a cancelled team, libomp is told for the sake of the tasks. Nested teams
  // of one share its flag, and have no task that could be running.
  if (Kind != CancelTeam || __kmpc_bound_num_threads(Ident) > 1)
    requestOfTeam(Kind, Ident, Gtid);
  return true;
}

[[gnu::noinline]] bool frondCancellableBarrier(TeamMember *Own, void *Ident,
                                               int Gtid) {
  if (!Own->IsReleased) {
    __kmpc_barrier(Ident, Gtid);
    ++Own->NumBarriers;
    Word CancelledAt = Own->Shared->CancelledAt.load();
    Own->IsReleased = CancelledAt != 0 && CancelledAt <= Own->NumBarriers;
  }
  return Own->IsReleased;
}

[[gnu::noinline]] bool frondIsTeamWhole(void *Ident, int Gtid) {
  Offer *Own = omp_get_cancellation() ? findOffer(Gtid) : nullptr;
  return !Own || !Own->Member ||
         !frondCancellableBarrier(Own->Member, Ident, Gtid);
}

// The others may meet barriers in called functions before they notice, so a
// thread that has left goes on attending until all have. The primary thread
// decides that while everyone is held.
[[gnu::noinline]] void frondLeaveCancellableTeam(CancellableTeam *Shared,
                                                 ReductionQueue *Reductions,
                                                 void *Ident, int Gtid) {
  if (!omp_get_cancellation())
    return;
  Word NumThreads = __kmpc_bound_num_threads(Ident);
  Shared->NumLeft.add(1);
  do {
    if (__kmpc_barrier_master(Ident, Gtid)) {
      Shared->IsOver = Shared->NumLeft.load() == NumThreads;
      if (Shared->IsOver)
        flushReductions(*Reductions);
      __kmpc_end_barrier_master(Ident, Gtid);
    }
  } while (!Shared->IsOver);
  // Not every fork clears libomp's flag, which would discard the team's tasks.
  if (Shared->CancelledAt.load() != 0 && NumThreads > 1)
    __kmpc_cancel_barrier(Ident, Gtid);
}

} // namespace frond::library
