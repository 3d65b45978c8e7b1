//===- Worksharing.cpp - What surrounds a worksharing construct -----------===//

#include "Constructs/Worksharing.h"
#include "CodeGen/Cancellation.h"

#include "llvm/Support/SaveAndRestore.h"

namespace frond::ir {

static void emitCancellableWork(Lowering &L, Code Work) {
  SaveAndRestore Outer(L.F->Leaving);
  if (!L.F->Leaving)
    makeCancellable(L);
  Work();
  L.B.emitIf(isExit(L, Exit::Construct), "resume", [&] {
    setExit(L, Exit::None);
    L.Runtime.endCancelledWork(L);
  });
}

void emitWorksharing(Lowering &L, BarrierKind Kind, Code Work) {
  Emitter &B = L.B;
  const Strategy &S = L.S;
  B.emitIf(S.StartsWithBarrier ? L.Runtime.emitIsTeamWhole(L) : B.getTrue(),
           "work", [&] {
             if (S.isCancelled())
               emitCancellableWork(L, Work);
             else
               Work();
           });

  Value *Waits =
      S.End == EndBarrier::UnlessNowait
          ? B.CreateNot(L.condition(L.Given.Nowait, /*Absent=*/false))
          : B.getInt1(S.End == EndBarrier::Always);
  if (!isZero(Waits))
    B.emitIf(Waits, "wait", [&] {
      L.Runtime.emitBarrier(L, S.IsEndInternal ? BarrierKind::Internal : Kind,
                            /*IsCancellationPoint=*/true);
    });
}

} // namespace frond::ir
