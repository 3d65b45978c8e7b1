//===- Orphans.h - Counters for a loop in a called function -----*- C++ -*-===//
//
// Such a loop cannot see the stack of the thread that forked. So a team that
// calls one in the same module leaves word of its counters with each thread.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_ORPHANS_H
#define FROND_LIB_IR_ORPHANS_H

#include "Counters.h"

namespace frond::ir {

/// Emits \p Body, the work of the team of \p L, with such word left if needed.
void emitWithCountersOnOffer(Lowering &L, Code Body);

struct OfferedCounters {
  /// Whether the innermost team has any. All its threads get the same answer.
  Value *Exist;
  /// If so, Counters::MostLanes of them, and the cell for this thread's base.
  Value *Memory, *BaseCell;
};

OfferedCounters findOfferedCounters(Lowering &L);

} // namespace frond::ir

#endif // FROND_LIB_IR_ORPHANS_H
