//===- Cancellation.cpp - Cancelling teams, loops and tasks ---------------===//
//
// libomp's cancellation barrier reads its flag after it has released the team,
// so a fast thread that cancels next can split the team's view and hang it.
// Instead, each thread counts its barriers, and `cancel parallel` records the
// count. After barrier N all threads agree on whether that is at most N.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Cancellation.h"
#include "Host/Host.h"
#include "Host/Library/Library.h"

namespace frond::ir {

static Value *getKind(Emitter &B, omp::Directive Cancelled) {
  return B.getInt32(static_cast<int>(
      Cancelled == omp::OMPD_parallel ? omp::OMP_CANCELLATION_CONSTRUCT_Parallel
      : Cancelled == omp::OMPD_sections
          ? omp::OMP_CANCELLATION_CONSTRUCT_Sections
      : Cancelled == omp::OMPD_taskgroup
          ? omp::OMP_CANCELLATION_CONSTRUCT_Taskgroup
          : omp::OMP_CANCELLATION_CONSTRUCT_Loop));
}

// libomp's own cancellation point aborts if another kind is pending.
static Value *isPending(Host &H, Lowering &L, omp::Directive Cancelled) {
  return L.B.CreateIsNotNull(
      H.call(L, RT::CancelStatus, getKind(L.B, Cancelled)));
}

/// libomp keeps one request for a team, and aborts at one of a second kind.
static void requestOfTeam(Host &H, Lowering &L) {
  Emitter &B = L.B;
  H.emitExclusive(L, [&] {
    Value *IsTaken = L.Given.Cancelled == omp::OMPD_parallel
                         ? isPending(H, L, omp::OMPD_for)
                         : isPending(H, L, omp::OMPD_parallel);
    if (L.Given.Cancelled == omp::OMPD_parallel)
      IsTaken = B.CreateOr(IsTaken, isPending(H, L, omp::OMPD_sections));
    B.emitIf(B.CreateNot(IsTaken), "request",
             [&] { H.call(L, RT::Cancel, getKind(B, L.Given.Cancelled)); });
  });
}

Value *Host::emitCancel(Lowering &L) {
  Emitter &B = L.B;
  if (L.Given.Cancelled == omp::OMPD_taskgroup)
    return B.CreateIsNotNull(
        call(L, RT::Cancel, getKind(B, L.Given.Cancelled)));
  Value *IsOn = B.CreateIsNotNull(call(L, RT::CancellationIsOn));
  B.emitIf(IsOn, "cancel", [&] {
    if (L.Given.Cancelled != omp::OMPD_parallel)
      return requestOfTeam(*this, L);
    const FrameState &Team = stateOf(*L.F);
    B.storeRelaxed(B.CreateAdd(B.load(Team.BarriersPassed), B.getInt64(1)),
                   Team.CancelledAt);
    // libomp is told for the sake of the tasks. Nested teams of one share its
    // flag, and have no task that could be running.
    B.emitIf(B.CreateICmpUGT(getNumThreads(L), B.getInt64(1)), "cancel.tasks",
             [&] { requestOfTeam(*this, L); });
  });
  return IsOn;
}

// A cancelled `parallel` cancels its tasks too (6.0, 18.2). It also stands in
// for the request of an orphaned loop, which libomp then has no room for.
Value *Host::emitCancellationPoint(Lowering &L) {
  Emitter &B = L.B;
  if (L.Given.Cancelled == omp::OMPD_parallel)
    return B.CreateIsNotNull(
        B.loadRelaxed(B.getInt64Ty(), stateOf(*L.F).CancelledAt));
  Value *Own = isPending(*this, L, L.Given.Cancelled);
  if (L.Given.Cancelled != omp::OMPD_taskgroup && L.S.findTeam())
    return Own;
  return B.CreateOr(Own, isPending(*this, L, omp::OMPD_parallel));
}

// A barrier clears libomp's flag, unless the team is a single thread.
void Host::endCancelledWork(Lowering &L) {
  L.B.emitIf(L.B.CreateICmpEQ(getNumThreads(L), L.B.getInt64(1)), "uncancel",
             [&] { call(L, RT::CancelBarrier); });
}

void Host::emitCancellableBarrier(Lowering &L, Code Wait) {
  Emitter &B = L.B;
  const FrameState &Team = stateOf(*L.F);
  B.emitIf(B.CreateNot(isExit(L, Exit::TeamAtBarrier)), "barrier", [&] {
    Wait();
    Value *Passed = B.load(Team.BarriersPassed);
    B.CreateStore(B.CreateAdd(Passed, B.getInt64(1)), Team.BarriersPassed);
    Value *CancelledAt = B.loadRelaxed(B.getInt64Ty(), Team.CancelledAt);
    // If it is 0, this wraps around to the greatest number.
    Value *Earlier = B.CreateSub(CancelledAt, B.getInt64(1));
    B.emitIf(B.CreateICmpULE(Earlier, Passed), "cancelled",
             [&] { setExit(L, Exit::TeamAtBarrier); });
  });
}

void Host::emitCancellableTeam(Lowering &L, Code Body) {
  Emitter &B = L.B;
  FrameState &Team = stateOf(*L.F);
  Value *Shared = reserveInTeam(L, sizeof(library::CancellableTeam));
  Team.CancelledAt = Shared;
  Team.BarriersPassed = B.createCell(B.getInt64(0), "omp.barriers");
  makeCancellable(L);
  Body();
  callLibrary(L, "frondLeaveCancellableTeam",
              {Shared, Team.Reductions, getIdent(L), getGlobalThreadNum(L)});
}

} // namespace frond::ir
