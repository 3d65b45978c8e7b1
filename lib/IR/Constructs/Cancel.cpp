//===- Cancel.cpp - The cancel and cancellation point constructs ----------===//
//
// These only set the frame's Exit. The front end's own code takes the way out.
//
//===----------------------------------------------------------------------===//

#include "Constructs.h"
#include "Team.h"

namespace frond::ir {
namespace {

struct Cancellable {
  omp::Clause Clause;
  omp::Directive Leaf;
  omp::CancellationConstructType Number;
};

constexpr Cancellable Cancellables[] = {
    {omp::OMPC_parallel, omp::OMPD_parallel,
     omp::OMP_CANCELLATION_CONSTRUCT_Parallel},
    {omp::OMPC_for, omp::OMPD_for, omp::OMP_CANCELLATION_CONSTRUCT_Loop},
    {omp::OMPC_do, omp::OMPD_do, omp::OMP_CANCELLATION_CONSTRUCT_Loop},
    {omp::OMPC_sections, omp::OMPD_sections,
     omp::OMP_CANCELLATION_CONSTRUCT_Sections},
    {omp::OMPC_taskgroup, omp::OMPD_task,
     omp::OMP_CANCELLATION_CONSTRUCT_Taskgroup}};

} // namespace

static const Cancellable &findCancellable(const Unit &U) {
  return *find_if(Cancellables,
                  [&](const Cancellable &C) { return U.find(C.Clause); });
}

static Error verifyCancel(Region &R, const Unit &U) {
  const Cancellable &Kind = findCancellable(U);
  Region &Target = R.cancelTarget();
  if (Kind.Clause == omp::OMPC_taskgroup) {
    // The request may come from any other task of the group.
    Target.IsCancelled =
        Target.is(omp::OMPD_task) || Target.is(omp::OMPD_taskloop);
    return Target.IsCancelled
               ? Error::success()
               : fault(R.What->name() + " must be directly in a task");
  }
  if (!Target.is(Kind.Leaf) || Target.innermost().Leaves.size() != 1)
    return fault(R.What->name() + " must be directly in the '" +
                 StringRef(omp::getOpenMPDirectiveName(Kind.Leaf)) +
                 "' that it names");
  if (U.kind() != omp::OMPD_cancel)
    return Error::success();
  const Unit &Cancelled = Target.innermost();
  if (Cancelled.find(omp::OMPC_nowait) || Cancelled.find(omp::OMPC_ordered))
    return fault("a construct with 'nowait' or 'ordered' cannot be cancelled");
  Target.IsCancelled = true;
  return Error::success();
}

static void lowerCancel(Lowering &L) {
  Emitter &B = L.B;
  Frame &F = *L.F;
  if (!L.R.cancelTarget().IsCancelled)
    return;
  const Cancellable &Kind = findCancellable(L.U);
  bool IsTeam = Kind.Leaf == omp::OMPD_parallel;
  Value *Number = B.getInt32(static_cast<int>(Kind.Number));
  auto Leave = [&] { setExit(L, IsTeam ? Exit::Team : Exit::Construct); };

  // The runtime's own cancellation point aborts if another kind is pending.
  auto Check = [&] {
    Value *IsCancelled = nullptr;
    if (IsTeam) {
      Value *At = B.loadRelaxed(B.getInt64Ty(), F.CancelledAt);
      IsCancelled = B.CreateICmpNE(At, B.getInt64(UINT64_MAX));
    } else {
      IsCancelled = B.CreateIsNotNull(L.call(RT::CancelStatus, Number));
    }
    B.emitIf(IsCancelled, "cancelled", Leave);
  };
  auto Request = [&] {
    Value *IsEnabled =
        IsTeam ? L.call(RT::CancellationIsOn) : L.call(RT::Cancel, Number);
    B.emitIf(B.CreateIsNotNull(IsEnabled), "cancelled", [&] {
      if (IsTeam)
        B.storeRelaxed(B.load(F.BarriersPassed), F.CancelledAt);
      Leave();
    });
  };

  B.emitIf(L.condition(Kind.Clause, /*Absent=*/true), "point", [&] {
    if (L.U.kind() != omp::OMPD_cancel)
      Check();
    else if (!L.U.find(omp::OMPC_if))
      Request();
    else
      B.emitIf(L.condition(omp::OMPC_if, /*Absent=*/true), "cancel", Request,
               Check);
  });
}

constexpr omp::Clause CancelClauses[] = {
    omp::OMPC_do,       omp::OMPC_for,      omp::OMPC_if,
    omp::OMPC_parallel, omp::OMPC_sections, omp::OMPC_taskgroup};
const ConstructInfo CancelInfo = {lowerCancel, verifyCancel, CancelClauses, {}};

} // namespace frond::ir
