//===- Target.h - What a module is compiled for -----------------*- C++ -*-===//

#ifndef FROND_LIB_IR_SUPPORT_TARGET_H
#define FROND_LIB_IR_SUPPORT_TARGET_H

#include "Support/Errors.h"

#include "llvm/IR/Module.h"

namespace frond::ir {

/// The module's triple, or the host's if it has none.
const Triple &findTarget(const Module &M);

/// Gives a module that has no data layout that of its target. Sizes and offsets
/// would otherwise be worked out for no machine.
void ensureDataLayout(Module &M);

/// A private constant that may be merged with an equal one.
GlobalVariable *createConstant(Module &M, Constant *Initializer,
                               Align Alignment);

} // namespace frond::ir

#endif // FROND_LIB_IR_SUPPORT_TARGET_H
