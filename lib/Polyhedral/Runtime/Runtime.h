//===- Runtime.h - The support that parallelised nests call -----*- C++ -*-===//

#ifndef FROND_LIB_POLYHEDRAL_RUNTIME_RUNTIME_H
#define FROND_LIB_POLYHEDRAL_RUNTIME_RUNTIME_H

#include "llvm/IR/IRBuilder.h"

namespace frond::polyhedral {

/// Whether the files in this folder serve the target of \p M.
bool hasRuntimeFor(const llvm::Module &M);
/// Defines in \p M the functions that the calls below have declared.
void linkRuntime(llvm::Module &M);

/// Returns whether the new loops may run. If so, emitEndNest must follow them.
llvm::Value *emitBeginNest(llvm::IRBuilder<> &B);
void emitEndNest(llvm::IRBuilder<> &B);

/// The thread's floating-point environment, as an i64. If two threads began
/// with the same one, the bitwise or of theirs has the flags of both.
llvm::Value *emitGetFPEnvironment(llvm::IRBuilder<> &B);
void emitSetFPEnvironment(llvm::IRBuilder<> &B, llvm::Value *Environment);

llvm::Value *emitErrnoAddress(llvm::IRBuilder<> &B);

} // namespace frond::polyhedral

#endif // FROND_LIB_POLYHEDRAL_RUNTIME_RUNTIME_H
