//===- Kinds.h - The marker functions ---------------------------*- C++ -*-===//

#ifndef FROND_LIB_IR_MARKERS_KINDS_H
#define FROND_LIB_IR_MARKERS_KINDS_H

#include "Support/Errors.h"

#include "llvm/IR/Instructions.h"

namespace frond::ir {

/// The version, two strings and a location come before a marker's operands.
inline constexpr unsigned NumFixedArguments = 6;

enum class MarkerKind : uint8_t {
  Region,
  Point,
  End,
  Var,
  Cancelled,
  Body,
  Wants,
  Give,
  None
};

FunctionType *getMarkerType(MarkerKind Kind, LLVMContext &Context);
StringRef getMarkerName(MarkerKind Kind);
MarkerKind classifyMarker(const Instruction &I);
/// Whether \p Marker keeps the rule that follows.
bool isBranchedOn(const CallInst &Marker);
inline constexpr StringLiteral BranchRule =
    " must be followed at once by a branch on its result, which has no other "
    "use";
/// Whether \p Address, which may be null, is a thread-local global itself.
bool isThreadLocal(const Value *Address);
/// The thread-local global that \p Address is, or is this thread's copy of.
GlobalValue *findThreadLocal(Value *Address);

} // namespace frond::ir

#endif // FROND_LIB_IR_MARKERS_KINDS_H
