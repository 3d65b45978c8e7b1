//===- Outline.h - Giving a body a function of its own ----------*- C++ -*-===//

#ifndef FROND_LIB_IR_CODEGEN_OUTLINE_H
#define FROND_LIB_IR_CODEGEN_OUTLINE_H

#include "CodeGen/Lowering.h"

namespace frond::ir {

/// Has \p Fn compiled as the original function is.
void inheritAttributes(Function &Fn, FunctionState &State);

/// Makes an empty function of type \p T, named after the unit of \p L or after
/// \p Role. The caller says how it is called, and where its captures go.
Frame &createFrame(Lowering &L, Frame::Kind Runs, FunctionType *T,
                   StringRef Role = "");

/// Emits \p Body as the whole of \p Inner's function, which returns any zero.
void emitInFrame(Lowering &L, Frame &Inner, Code Body);

/// Passes in each value that the function uses from outside. Those inside it
/// must be finished already. The cost is linear in the function's size.
void finishOutlining(Frame &F);

} // namespace frond::ir

#endif // FROND_LIB_IR_CODEGEN_OUTLINE_H
