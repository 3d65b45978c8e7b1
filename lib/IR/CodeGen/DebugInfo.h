//===- DebugInfo.h - Keeping regions visible to a debugger ------*- C++ -*-===//

#ifndef FROND_LIB_IR_CODEGEN_DEBUGINFO_H
#define FROND_LIB_IR_CODEGEN_DEBUGINFO_H

namespace llvm {
class DILocation;
class Function;
class LoadInst;
class Value;
} // namespace llvm

namespace frond::ir {

class Lowering;

/// Puts the body of \p L in a scope where each variable's name means what the
/// body uses: its private copy, or the shared original in an outlined function.
void describeVariables(Lowering &L);

/// Shows \p Passed for the shared variable that \p Load was to read.
void describeByValue(llvm::LoadInst &Load, llvm::Value *Passed);

/// Moves all the scopes of the outlined \p Fn, which was cut out at \p Origin,
/// under a subprogram of its own.
void giveOwnSubprogram(llvm::Function &Fn, const llvm::DILocation &Origin);

} // namespace frond::ir

#endif // FROND_LIB_IR_CODEGEN_DEBUGINFO_H
