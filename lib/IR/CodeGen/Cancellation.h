//===- Cancellation.h - Leaving a cancelled construct -----------*- C++ -*-===//
//
// Frond does not know a front end's cleanups, so it never branches past them.
// It notes that the thread is leaving, and the front end's own code takes the
// exit.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_CODEGEN_CANCELLATION_H
#define FROND_LIB_IR_CODEGEN_CANCELLATION_H

#include "CodeGen/Lowering.h"

namespace frond::ir {

/// What a thread is in the middle of leaving, kept in Frame::Leaving.
enum class Exit : uint8_t {
  None,
  Construct, ///< A cancelled loop, `sections` or task.
  Team,      ///< A cancelled `parallel`.
};

/// Gives the current frame the cell for that.
void makeCancellable(Lowering &L);
void setExit(Lowering &L, Exit Kind);
void leaveIf(Lowering &L, Value *IsCancelled, Exit Kind);
Value *isExit(Lowering &L, Exit Kind);
/// Whether cancellation is taking the thread out of the current construct.
Value *isLeaving(Lowering &L);
/// \p GoesOn, and that the construct of \p L itself has not been cancelled.
Value *unlessLeaving(Lowering &L, Value *GoesOn);

} // namespace frond::ir

#endif // FROND_LIB_IR_CODEGEN_CANCELLATION_H
