//===- SimdLoops.h - What the optimiser is told of a simd loop --*- C++ -*-===//
//
// A simd loop has no dependences between its iterations but lexically forward
// ones, and those must be preserved (OpenMP 6.0, 12.4). LLVM has no word for
// that, so the lowering records the lexical order of the loop's accesses, and
// ProveSimdPass works out what follows from it just before the vectoriser.
//
// Accesses are numbered in order. The loop's property lists two access groups
// for each number N: all accesses from N on, and all up to N. When LLVM merges
// two accesses it keeps the groups that both are in, and those tell the lowest
// and the highest number that the result stands for.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_PASSES_SIMDLOOPS_H
#define FROND_LIB_IR_PASSES_SIMDLOOPS_H

#include "llvm/IR/Instructions.h"

namespace frond::ir {

/// Marks the loop of \p Latch as a simd loop without `safelen`. \p Accesses are
/// the loads and stores that its promise covers, in lexical order. With
/// \p IsConcurrent, they have no forward dependences either.
void markSimdLoop(llvm::BranchInst &Latch,
                  llvm::ArrayRef<llvm::Instruction *> Accesses,
                  bool IsConcurrent);

} // namespace frond::ir

#endif // FROND_LIB_IR_PASSES_SIMDLOOPS_H
