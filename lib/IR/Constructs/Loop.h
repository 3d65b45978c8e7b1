//===- Loop.h - What the loop constructs share ------------------*- C++ -*-===//

#ifndef FROND_LIB_IR_CONSTRUCTS_LOOP_H
#define FROND_LIB_IR_CONSTRUCTS_LOOP_H

#include "CodeGen/Data.h"

namespace frond::ir {

/// Runs the unit's loops, or the range of them that \p L has been left: the
/// part that \p Schedule gives this thread, or else all.
void emitLoop(Lowering &L, LoopSchedule *Schedule, ArrayRef<Origin> Origins);

} // namespace frond::ir

#endif // FROND_LIB_IR_CONSTRUCTS_LOOP_H
