//===- Inductions.h - Linear and induction variables ------------*- C++ -*-===//

#ifndef FROND_LIB_IR_CODEGEN_INDUCTIONS_H
#define FROND_LIB_IR_CODEGEN_INDUCTIONS_H

#include "CodeGen/Data.h"

namespace frond::ir {

/// The value that \p Copy starts from, which is at \p Initial.
Value *loadStart(Lowering &L, const PrivateCopy &Copy, Value *Initial);

/// Its value after \p Steps iterations.
Value *emitAdvanced(Lowering &L, const PrivateCopy &Copy, Value *Steps);

} // namespace frond::ir

#endif // FROND_LIB_IR_CODEGEN_INDUCTIONS_H
