//===- Cancel.cpp - The cancel and cancellation point constructs ----------===//
//
// These only set the frame's Exit. The front end's own code takes the way out.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Cancellation.h"
#include "Constructs/Constructs.h"

namespace frond::ir {

static void leaveIf(Lowering &L, Value *IsCancelled) {
  L.B.emitIf(IsCancelled, "cancelled", [&] {
    setExit(L, L.Given.Cancelled == omp::OMPD_parallel ? Exit::Team
                                                       : Exit::Construct);
  });
}

void lowerCancellationPoint(Lowering &L) {
  if (L.R.cancelTarget().IsCancelled)
    L.B.emitIf(L.condition(L.Given.CancelCondition, /*Absent=*/true), "point",
               [&] { leaveIf(L, L.Runtime.emitCancellationPoint(L)); });
}

void lowerCancel(Lowering &L) {
  Emitter &B = L.B;
  auto Request = [&] { leaveIf(L, L.Runtime.emitCancel(L)); };
  B.emitIf(L.condition(L.Given.CancelCondition, /*Absent=*/true), "point", [&] {
    if (!L.Given.If)
      return Request();
    B.emitIf(L.condition(L.Given.If, /*Absent=*/true), "cancel", Request,
             [&] { leaveIf(L, L.Runtime.emitCancellationPoint(L)); });
  });
}

} // namespace frond::ir
