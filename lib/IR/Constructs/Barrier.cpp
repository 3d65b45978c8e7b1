//===- Barrier.cpp - The barrier construct --------------------------------===//

#include "Constructs.h"
#include "Team.h"

namespace frond::ir {

static void lowerBarrier(Lowering &L) {
  emitBarrier(L, Purpose::ExplicitBarrier);
}

const ConstructInfo BarrierInfo = {lowerBarrier, nullptr, {}, {}};

} // namespace frond::ir
