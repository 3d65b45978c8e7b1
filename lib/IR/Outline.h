//===- Outline.h - Giving a body a function of its own ----------*- C++ -*-===//

#ifndef FROND_LIB_IR_OUTLINE_H
#define FROND_LIB_IR_OUTLINE_H

#include "Lowering.h"

namespace frond::ir {

/// Makes an empty `void (ptr GlobalThreadNum, ptr ThreadNum, ptr Captures)` for
/// the body of \p L, and the captures' place in the current function. The
/// caller sets the frame's BeforeFork.
Frame &createOutlinedFrame(Lowering &L);

/// Emits \p Body as the whole of \p Inner's function.
void emitInFrame(Lowering &L, Frame &Inner, Code Body);

/// Passes in each value that the function uses from outside. Those inside it
/// must be finished already. The cost is linear in the function's size.
void finishOutlining(Frame &F);

} // namespace frond::ir

#endif // FROND_LIB_IR_OUTLINE_H
