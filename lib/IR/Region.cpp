//===- Region.cpp - The markers of a function, as a tree ------------------===//

#include "Region.h"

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

std::string describe(const Value &V) {
  return V.hasName() ? ("'%" + V.getName() + "'").str() : "an unnamed value";
}

std::optional<int64_t> Region::constant(StringRef Text) const {
  const ValueSpec *Named = What->Operands.findValue(Text);
  if (!Named)
    return parseLiteral(Text);
  const auto *Number = dyn_cast<ConstantInt>(operand(Named->Argument));
  if (!Number)
    return std::nullopt;
  return Named->IsUnsigned || Number->getBitWidth() == 1
             ? static_cast<int64_t>(Number->getLimitedValue(INT64_MAX))
             : Number->getValue().trySExtValue();
}

int64_t Region::constant(const Unit &U, omp::Clause Kind, int64_t Bare) const {
  const LeafClause *C = U.find(Kind);
  if (!C)
    return 0;
  return C->Arguments.empty() ? Bare : *constant(C->Arguments.front().text());
}

// Since 5.2 the clause may leave out its count, so the body must tell.
bool Region::isDoacross(const Unit &U) const {
  auto IsStandAlone = [](const Region *Child) {
    return Child->is(omp::OMPD_ordered) && !Child->What->hasBody();
  };
  return U.find(omp::OMPC_ordered) &&
         (constant(U, omp::OMPC_ordered, /*Bare=*/0) != 0 ||
          any_of(Children, IsStandAlone));
}

} // namespace frond::ir
