//===- CanonicalLoop.cpp - One loop and its iteration numbers -------------===//

#include "Regions/CanonicalLoop.h"

namespace frond::ir {

static bool countsUp(LoopSpec::Comparison Test) {
  return Test == LoopSpec::Less || Test == LoopSpec::LessEqual;
}

/// An unsigned step may stand for a negative one, so it tells nothing.
static bool stepsAway(const LoopSpec &Loop, const Region &R) {
  auto *Step = dyn_cast<ConstantInt>(R.operand(Loop.Step));
  return Step && Loop.IsSigned && Loop.Test != LoopSpec::NotEqual &&
         Step->isNegative() == countsUp(Loop.Test);
}

Error CanonicalLoop::verify(const Region &R, const LoopSpec &Spec) {
  const VarSpec &Var = R.What->Operands.Vars[Spec.Var];
  if (Var.Element.isInteger() && R.operand(Spec.First.Argument)->getType() !=
                                     R.operand(Spec.Limit.Argument)->getType())
    return fault(ErrorKind::BadLoop, "the two bounds of the loop over '" +
                                         Var.Name + "' differ in type");
  if (isZero(R.operand(Spec.Step)))
    return fault(ErrorKind::BadLoop,
                 "the loop over '" + Var.Name + "' has a step of 0");
  if (stepsAway(Spec, R))
    return fault(ErrorKind::BadLoop,
                 "the loop over '" + Var.Name + "' steps away from its bound");
  return Error::success();
}

std::optional<uint64_t> CanonicalLoop::findConstantTrips(const Region &R,
                                                         const LoopSpec &Spec) {
  for (unsigned Argument :
       {Spec.First.Argument, Spec.Limit.Argument, Spec.Step})
    if (!Spec.isRectangular() || !isa<ConstantInt>(R.operand(Argument)))
      return std::nullopt;
  // Every step of the count folds, so this needs no insertion point.
  Emitter Folder(R.Marker->getContext());
  CanonicalLoop Loop(Folder, R.What->Operands, Spec,
                     [&](unsigned Argument) { return R.operand(Argument); });
  return cast<ConstantInt>(Loop.Trips)->getZExtValue();
}

CanonicalLoop::CanonicalLoop(Emitter &B, Value *Trips)
    : First(B.getInt64(0)), Step(B.getInt64(1)), Trips(Trips), B(&B) {}

CanonicalLoop::CanonicalLoop(Emitter &B, const Signature &Operands,
                             const LoopSpec &Spec,
                             function_ref<Value *(unsigned)> GetArgument,
                             Value *OuterOfFirst, Value *OuterOfLimit)
    : Step(GetArgument(Spec.Step)), B(&B),
      Element(Operands.Vars[Spec.Var].Element), Test(Spec.Test),
      IsSigned(Spec.IsSigned) {

  auto EmitBound = [&](const LoopSpec::Bound &Bound, Value *Outer) -> Value * {
    Value *Offset = GetArgument(Bound.Argument);
    if (!Bound.OuterLoop)
      return Offset;
    if (Outer->getType()->isPointerTy())
      return B.CreatePtrAdd(Outer, Offset);
    Type *T = Offset->getType();
    const VarSpec &Var = Operands.Vars[Operands.Loops[*Bound.OuterLoop].Var];
    Value *Coefficient = B.convert(GetArgument(Bound.Coefficient), T, IsSigned);
    Outer = B.convert(Outer, T, Var.Element.Kind == ElementType::Signed);
    return B.CreateAdd(B.CreateMul(Coefficient, Outer), Offset);
  };
  First = EmitBound(Spec.First, OuterOfFirst);
  emitTrips(EmitBound(Spec.Limit, OuterOfLimit));
}

void CanonicalLoop::emitTrips(Value *Limit) {
  // A test for equality may wrap around, which it does in the variable's type.
  Type *T = !Element.isInteger()         ? B->getInt64Ty()
            : Test == LoopSpec::NotEqual ? Element.get(B->getContext())
                                         : First->getType();
  Value *From = B->convert(First, T, IsSigned);
  Value *To = B->convert(Limit, T, IsSigned);
  Value *By = Step = B->convert(Step, T, /*IsSigned=*/true);
  Value *One = ConstantInt::get(T, 1);

  // Whatever the bounds' sign, their distance fits the type without one.
  auto Divide = [&](Value *Distance, Value *Stride) {
    if (!isa<ConstantInt>(Stride))
      Distance = B->CreateUDiv(Distance, B->createUMax(Stride, One));
    else if (!isOne(Stride) && !isZero(Stride))
      Distance = B->CreateUDiv(Distance, Stride);
    return B->CreateZExtOrTrunc(Distance, B->getInt64Ty());
  };
  if (Test == LoopSpec::NotEqual) {
    Value *IsDown = B->CreateIsNeg(By), *Distance = B->CreateSub(To, From);
    Distance = B->CreateSelect(IsDown, B->CreateNeg(Distance), Distance);
    Trips = Divide(Distance, B->CreateSelect(IsDown, B->CreateNeg(By), By));
    return;
  }
  if (!countsUp(Test)) {
    std::swap(From, To);
    By = B->CreateNeg(By);
  }
  bool IsStrict = Test == LoopSpec::Less || Test == LoopSpec::Greater;
  auto Order = IsStrict ? CmpInst::ICMP_ULT : CmpInst::ICMP_ULE;
  Value *Runs = B->CreateICmp(
      IsSigned ? ICmpInst::getSignedPredicate(Order) : Order, From, To);
  Value *Distance = isZero(From) ? To : B->CreateSub(To, From);
  Value *Count =
      IsStrict && isOne(By)
          ? Divide(Distance, By)
          : B->CreateAdd(
                Divide(IsStrict ? B->CreateSub(Distance, One) : Distance, By),
                B->getInt64(1));
  Trips = B->CreateSelect(Runs, Count, B->getInt64(0));
}

Value *CanonicalLoop::valueAt(Value *Index) const {
  if (!Element.isInteger())
    return B->CreatePtrAdd(First, B->CreateMul(Index, Step));
  Type *T = Element.get(B->getContext());
  Value *Offset = B->CreateZExtOrTrunc(Index, T);
  if (!isOne(Step))
    Offset = B->CreateMul(Offset, B->CreateSExtOrTrunc(Step, T));
  Value *Start = B->convert(First, T, IsSigned);
  return isZero(Start) ? Offset : B->CreateAdd(Start, Offset);
}

/// The way in which the loop's variable is known to move without wrapping, if
/// any, and if \p Stride of its steps can be taken as one.
CanonicalLoop::Trend CanonicalLoop::findTrend(int64_t Stride) const {
  auto *Known = dyn_cast<ConstantInt>(Step);
  bool IsUp = countsUp(Test);
  if (!Known || !Element.isInteger() || Test == LoopSpec::NotEqual ||
      Known->isNegative() == IsUp ||
      !(Known->getValue().sext(Known->getBitWidth() + 64) *
        APInt(Known->getBitWidth() + 64, Stride, /*isSigned=*/true))
           .isSignedIntN(Element.Size))
    return Trend::Unknown;
  if (Element.Kind == ElementType::Unsigned)
    return IsUp && Stride > 0 ? Trend::UnsignedUp : Trend::Unknown;
  return !IsSigned ? Trend::Unknown
         : IsUp    ? Trend::SignedUp
                   : Trend::SignedDown;
}

// A start such as `x + 1` would be merged with the step `i + 1`, and the loop
// would lose its promise not to wrap. Clamping it changes no value.
Value *CanonicalLoop::emitStart(Value *Index, int64_t Stride) const {
  Value *Start = valueAt(Index);
  Trend Way = findTrend(Stride);
  if (Way == Trend::Unknown || Element.Size >= 64 ||
      (isZero(First) && Stride == 1))
    return Start;
  return B->CreateBinaryIntrinsic(Way == Trend::SignedUp     ? Intrinsic::smax
                                  : Way == Trend::SignedDown ? Intrinsic::smin
                                                             : Intrinsic::umax,
                                  Start, valueAt(B->getInt64(0)));
}

Value *CanonicalLoop::emitStep(Value *Current, int64_t Stride) const {
  Type *T = Element.isInteger() ? Current->getType() : Step->getType();
  Value *By = B->CreateSExtOrTrunc(Step, T);
  if (Stride != 1)
    By = B->CreateMul(By, B->CreateSExtOrTrunc(B->getInt64(Stride), T));
  if (!Element.isInteger())
    return B->CreatePtrAdd(Current, By);
  Trend Way = findTrend(Stride);
  return B->CreateAdd(Current, By, "", /*HasNUW=*/Way == Trend::UnsignedUp,
                      /*HasNSW=*/Way == Trend::SignedUp ||
                          Way == Trend::SignedDown);
}

} // namespace frond::ir
