//===- Cancellation.cpp - The calls for cancellation ----------------------===//

#include "CodeGen/Cancellation.h"
#include "Host/Host.h"
#include "Host/Library/Library.h"

namespace frond::ir {

static library::CancelKind getKind(omp::Directive Cancelled) {
  switch (Cancelled) {
  case omp::OMPD_parallel:
    return library::CancelTeam;
  case omp::OMPD_sections:
    return library::CancelSections;
  case omp::OMPD_taskgroup:
    return library::CancelTaskgroup;
  default:
    return library::CancelLoop;
  }
}

Value *Host::emitCancel(Lowering &L, Value *Requests) {
  Emitter &B = L.B;
  Value *Own = stateOf(*L.F).Member;
  return callLibrary(L, "frondCancel",
                     {Own ? Own : Constant::getNullValue(B.getPtrTy()),
                      B.getInt32(getKind(L.Given.Cancelled)),
                      B.CreateZExt(Requests, B.getInt32Ty()), getIdent(L),
                      getGlobalThreadNum(L)});
}

Value *Host::emitIsTeamWhole(Lowering &L) {
  if (!L.S.findTeam())
    return callLibrary(L, "frondIsTeamWhole",
                       {getIdent(L), getGlobalThreadNum(L)});
  emitBarrier(L, BarrierKind::Internal, /*IsCancellationPoint=*/true);
  return L.B.CreateNot(isLeaving(L));
}

// A barrier clears libomp's flag, unless the team is a single thread.
void Host::endCancelledWork(Lowering &L) {
  L.B.emitIf(L.B.CreateICmpEQ(getNumThreads(L), L.B.getInt64(1)), "uncancel",
             [&] { call(L, RT::CancelBarrier); });
}

void Host::emitCancellableTeam(Lowering &L, Value *Offer, Code Body) {
  Emitter &B = L.B;
  FrameState &Team = stateOf(*L.F);
  Value *Shared = reserveInTeam(L, sizeof(library::CancellableTeam));
  Team.Member = createRecord<library::TeamMember>(B, "omp.member");
  B.CreateMemSet(Team.Member, B.getInt8(0), sizeof(library::TeamMember),
                 Align::Of<library::TeamMember>());
  static_assert(offsetof(library::TeamMember, Shared) == 0);
  B.CreateStore(Shared, Team.Member);
  B.CreateStore(Team.Member, B.elementAt(B.getInt8Ty(), Offer,
                                         offsetof(library::Offer, Member)));
  makeCancellable(L);
  Body();
  callLibrary(L, "frondLeaveCancellableTeam",
              {Shared, Team.Reductions, getIdent(L), getGlobalThreadNum(L)});
}

} // namespace frond::ir
