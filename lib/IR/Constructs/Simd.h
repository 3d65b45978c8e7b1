//===- Simd.h - What simd adds to a loop ------------------------*- C++ -*-===//

#ifndef FROND_LIB_IR_CONSTRUCTS_SIMD_H
#define FROND_LIB_IR_CONSTRUCTS_SIMD_H

#include "CodeGen/Data.h"

namespace frond::ir {

/// Goes in front of the loop.
void emitSimdAssumptions(Lowering &L);
/// Follows the loop whose back edge is \p Latch.
void addSimdHints(Lowering &L, const DataEnvironment &Data, BranchInst &Latch);

} // namespace frond::ir

#endif // FROND_LIB_IR_CONSTRUCTS_SIMD_H
