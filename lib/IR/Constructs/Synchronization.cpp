//===- Synchronization.cpp - The barrier, critical and masked constructs --===//

#include "Constructs/Constructs.h"

namespace frond::ir {

void lowerBarrier(Lowering &L) {
  L.Runtime.emitBarrier(L, BarrierKind::Explicit, /*IsCancellationPoint=*/true);
}

void lowerCritical(Lowering &L) {
  L.Runtime.emitCritical(L, [&] { L.emitBody(); });
}

void lowerMasked(Lowering &L) {
  Value *Thread = L.value(L.Given.Filter, L.B.getInt64Ty(), /*Absent=*/0);
  L.Runtime.emitMasked(L, Thread, [&] { L.emitBody(); });
}

} // namespace frond::ir
