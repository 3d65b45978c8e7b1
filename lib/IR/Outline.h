//===- Outline.h - Giving a body a function of its own ----------*- C++ -*-===//

#ifndef FROND_LIB_IR_OUTLINE_H
#define FROND_LIB_IR_OUTLINE_H

#include "Lowering.h"

namespace frond::ir {

/// Makes an empty function for the body of \p L. One that is forked is
/// `void (ptr GlobalThreadNum, ptr ThreadNum, ptr Captures, ptr Words...)`, and
/// gets its captures' place here. A task's is `i32 (i32 GlobalThreadNum, ptr
/// Task)`. The caller sets the rest of the frame.
Frame &createOutlinedFrame(Lowering &L, Frame::Kind Runs);

/// Has the runtime fork \p Inner's function.
CallInst *callOutlined(Lowering &L, Frame &Inner, RT Fork);
/// Calls it as thread 0.
void callOutlined(Lowering &L, Frame &Inner, Value *GlobalThreadNum);

/// Emits \p Body as the whole of \p Inner's function.
void emitInFrame(Lowering &L, Frame &Inner, Code Body);

/// Has the forking thread read shared variables where that is safe. To be run
/// before any function is finished.
void passByValue(FunctionState &State);

/// Passes in each value that the function uses from outside. Those inside it
/// must be finished already. The cost is linear in the function's size.
void finishOutlining(Frame &F);

} // namespace frond::ir

#endif // FROND_LIB_IR_OUTLINE_H
