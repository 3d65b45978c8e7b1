//===- Cancel.cpp - The cancel and cancellation point constructs ----------===//
//
// These only set the frame's Exit. The front end's own code takes the way out.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Cancellation.h"
#include "Constructs/Constructs.h"

namespace frond::ir {

static void emitCancel(Lowering &L, Value *Requests) {
  L.B.emitIf(
      L.condition(L.Given.CancelCondition, /*Absent=*/true), "point", [&] {
        leaveIf(L, L.Runtime.emitCancel(L, Requests),
                L.Given.Cancelled == omp::OMPD_parallel ? Exit::Team
                                                        : Exit::Construct);
      });
}

void lowerCancel(Lowering &L) {
  emitCancel(L, L.condition(L.Given.If, /*Absent=*/true));
}

void lowerCancellationPoint(Lowering &L) {
  if (L.R.cancelTarget().IsCancelled)
    emitCancel(L, L.B.getFalse());
}

} // namespace frond::ir
