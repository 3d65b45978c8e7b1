//===- Kinds.cpp - The marker functions -----------------------------------===//

#include "Markers/Kinds.h"

#include "llvm/IR/Function.h"

#include "llvm/IR/IntrinsicInst.h"

namespace frond::ir {

StringRef getMarkerName(MarkerKind Kind) {
  constexpr StringLiteral Names[] = {RegionMarker, PointMarker,     EndMarker,
                                     VarMarker,    CancelledMarker, BodyMarker,
                                     WantsMarker,  GiveMarker};
  return Names[static_cast<unsigned>(Kind)];
}

FunctionType *getMarkerType(MarkerKind Kind, LLVMContext &Context) {
  Type *Void = Type::getVoidTy(Context), *Flag = Type::getInt1Ty(Context);
  Type *Int = Type::getInt32Ty(Context), *Ptr = PointerType::getUnqual(Context);
  switch (Kind) {
  case MarkerKind::Region:
  case MarkerKind::Point:
    return FunctionType::get(Kind == MarkerKind::Region ? Flag : Void,
                             {Int, Ptr, Ptr, Ptr, Int, Int}, /*isVarArg=*/true);
  case MarkerKind::Var:
    return FunctionType::get(Ptr, Int, false);
  case MarkerKind::Body:
  case MarkerKind::Wants:
    return FunctionType::get(Flag, Int, false);
  case MarkerKind::Give:
    return FunctionType::get(Void, Int, /*isVarArg=*/true);
  default:
    return FunctionType::get(Kind == MarkerKind::Cancelled ? Flag : Void,
                             false);
  }
}

MarkerKind classifyMarker(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const auto *Callee =
      Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  if (!Callee || !Callee->isDeclaration() || Callee->isIntrinsic())
    return MarkerKind::None;
  StringRef Name = Callee->getName();
  auto Kind = MarkerKind::Region;
  while (Kind != MarkerKind::None && Name != getMarkerName(Kind))
    Kind = static_cast<MarkerKind>(static_cast<unsigned>(Kind) + 1);
  return Kind;
}

bool isBranchedOn(const CallInst &Marker) {
  const auto *Branch = dyn_cast<BranchInst>(Marker.getNextNode());
  return Branch && Branch->isConditional() &&
         Branch->getCondition() == &Marker && Marker.hasOneUse() &&
         Branch->getSuccessor(0) != Branch->getSuccessor(1);
}

bool isThreadLocal(const Value *Address) {
  const auto *Global = dyn_cast_or_null<GlobalValue>(Address);
  return Global && Global->isThreadLocal();
}

GlobalValue *findThreadLocal(Value *Address) {
  if (auto *Call = dyn_cast<IntrinsicInst>(Address);
      Call && Call->getIntrinsicID() == Intrinsic::threadlocal_address)
    Address = Call->getArgOperand(0);
  return isThreadLocal(Address) ? cast<GlobalValue>(Address) : nullptr;
}

} // namespace frond::ir
