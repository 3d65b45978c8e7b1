//===- LoopNest.cpp - A nest of loops as one range of numbers -------------===//

#include "LoopNest.h"

#include "Team.h"

namespace frond::ir {

static int64_t countCollapsed(const Region &R, const Unit &U) {
  return U.find(omp::OMPC_collapse) ? R.constant(U, omp::OMPC_collapse) : 1;
}

/// An unsigned step may stand for a negative one, so it tells nothing.
static bool stepsAway(const LoopSpec &Loop, const Region &R) {
  auto *Step = dyn_cast<ConstantInt>(R.operand(Loop.Step));
  bool IsUp = Loop.Test == LoopSpec::Less || Loop.Test == LoopSpec::LessEqual;
  return Step && Loop.IsSigned && Loop.Test != LoopSpec::NotEqual &&
         Step->isNegative() == IsUp;
}

Error LoopNest::verify(const Region &R, const Unit &U) {
  const Signature &Operands = R.What->Operands;
  int64_t Collapsed = countCollapsed(R, U);
  int64_t Ordered = R.constant(U, omp::OMPC_ordered, /*Bare=*/0);
  if (Collapsed < 1 || Ordered < 0 || (Ordered != 0 && Ordered < Collapsed))
    return fault("'collapse' must be positive, and no greater than 'ordered'");
  if (int64_t Needed = std::max(Collapsed, Ordered);
      Needed != static_cast<int64_t>(Operands.Loops.size()))
    return fault(R.What->name() + " applies to " + Twine(Needed) +
                 " loops here, but is given " + Twine(Operands.Loops.size()));

  for (const LoopSpec &Loop : Operands.Loops) {
    const VarSpec &Var = Operands.Vars[Loop.Var];
    if (Var.Element.isInteger() &&
        R.operand(Loop.First.Argument)->getType() !=
            R.operand(Loop.Limit.Argument)->getType())
      return fault("the two bounds of the loop over '" + Var.Name +
                   "' differ in type");
    if (isZero(R.operand(Loop.Step)))
      return fault("the loop over '" + Var.Name + "' has a step of 0");
    if (stepsAway(Loop, R))
      return fault("the loop over '" + Var.Name +
                   "' steps away from its bound");
    if (Ordered != 0 && !Loop.isRectangular())
      return fault("the loops of 'ordered' must be rectangular");
  }
  return Error::success();
}

LoopNest::LoopNest(Lowering &L)
    : L(L), B(L.B), Specs(L.R.What->Operands.Loops),
      NumCollapsed(countCollapsed(L.R, L.R.innermost())),
      IsRectangular(all_of(Specs, [](auto &S) { return S.isRectangular(); })),
      Levels(Specs.size()) {
  for (unsigned Depth = 0; Depth != Specs.size(); ++Depth)
    if (Specs[Depth].isRectangular())
      computeLevel(Depth);

  if (IsRectangular) {
    Size = Levels[0].Trips;
    for (unsigned Depth = 1; Depth != NumCollapsed; ++Depth)
      Size = B.CreateMul(Size, Levels[Depth].Trips);
  } else {
    Value *Total = B.createCell(B.getInt64(0), "omp.total");
    countFrom(0, Total);
    Size = B.load(Total);
  }

  for (unsigned Depth = 1; Depth != NumCollapsed; ++Depth)
    Cursor.push_back(B.createCell(B.getInt64(0), "omp.cursor"));
  if (NumCollapsed > 1)
    RowStartCell = B.createCell(B.getInt64(0), "omp.row");
}

Value *LoopNest::emitBound(unsigned Depth, const LoopSpec::Bound &Bound) {
  Value *Offset = L.R.operand(Bound.Argument);
  if (!Bound.OuterLoop)
    return Offset;
  Value *Outer = Levels[*Bound.OuterLoop].Current;
  if (Outer->getType()->isPointerTy())
    return B.CreatePtrAdd(Outer, Offset);
  Type *T = Offset->getType();
  Value *Coefficient =
      B.convert(L.R.operand(Bound.Coefficient), T, Specs[Depth].IsSigned);
  Outer =
      B.convert(Outer, T, typeOf(*Bound.OuterLoop).Kind == ElementType::Signed);
  return B.CreateAdd(B.CreateMul(Coefficient, Outer), Offset);
}

void LoopNest::computeLevel(unsigned Depth) {
  const LoopSpec &Spec = Specs[Depth];
  const ElementType &Element = typeOf(Depth);
  Level &Loop = Levels[Depth];
  Value *From = Loop.First = emitBound(Depth, Spec.First);
  Value *To = emitBound(Depth, Spec.Limit);
  // A test for equality may wrap around, which it does in the variable's type.
  Type *T = !Element.isInteger()              ? B.getInt64Ty()
            : Spec.Test == LoopSpec::NotEqual ? Element.get(B.getContext())
                                              : From->getType();
  From = B.convert(From, T, Spec.IsSigned);
  To = B.convert(To, T, Spec.IsSigned);
  Value *Step = Loop.Step =
      B.convert(L.R.operand(Spec.Step), T, /*IsSigned=*/true);
  Value *One = ConstantInt::get(T, 1);

  // Whatever the bounds' sign, their distance fits the type without one.
  auto Divide = [&](Value *Distance, Value *Stride) {
    if (!isOne(Stride))
      Distance = B.CreateUDiv(Distance, B.createUMax(Stride, One));
    return B.CreateZExtOrTrunc(Distance, B.getInt64Ty());
  };
  if (Spec.Test == LoopSpec::NotEqual) {
    Value *IsDown = B.CreateIsNeg(Step), *Distance = B.CreateSub(To, From);
    Distance = B.CreateSelect(IsDown, B.CreateNeg(Distance), Distance);
    Loop.Trips =
        Divide(Distance, B.CreateSelect(IsDown, B.CreateNeg(Step), Step));
    return;
  }
  if (Spec.Test == LoopSpec::Greater || Spec.Test == LoopSpec::GreaterEqual) {
    std::swap(From, To);
    Step = B.CreateNeg(Step);
  }
  bool IsStrict = Spec.Test == LoopSpec::Less || Spec.Test == LoopSpec::Greater;
  auto Test = IsStrict ? CmpInst::ICMP_ULT : CmpInst::ICMP_ULE;
  Value *Runs = B.CreateICmp(
      Spec.IsSigned ? ICmpInst::getSignedPredicate(Test) : Test, From, To);
  Value *Distance = isZero(From) ? To : B.CreateSub(To, From);
  Value *Trips =
      IsStrict && isOne(Step)
          ? Divide(Distance, Step)
          : B.CreateAdd(
                Divide(IsStrict ? B.CreateSub(Distance, One) : Distance, Step),
                B.getInt64(1));
  Loop.Trips = B.CreateSelect(Runs, Trips, B.getInt64(0));
}

void LoopNest::enterLevel(unsigned Depth) {
  if (!Specs[Depth].isRectangular())
    computeLevel(Depth);
}

Value *LoopNest::valueAt(unsigned Depth, Value *Index) {
  const Level &Loop = Levels[Depth];
  if (!typeOf(Depth).isInteger())
    return B.CreatePtrAdd(Loop.First, B.CreateMul(Index, Loop.Step));
  Type *T = typeOf(Depth).get(B.getContext());
  Value *Offset = B.CreateZExtOrTrunc(Index, T);
  if (!isOne(Loop.Step))
    Offset = B.CreateMul(Offset, B.CreateSExtOrTrunc(Loop.Step, T));
  Value *First = B.convert(Loop.First, T, Specs[Depth].IsSigned);
  return isZero(First) ? Offset : B.CreateAdd(First, Offset);
}

void LoopNest::setVariable(unsigned Depth, Value *Index, Value *Current) {
  Levels[Depth].Index = Index;
  Levels[Depth].Current = Current;
  B.CreateStore(Current, L.Addresses[Specs[Depth].Var]);
}

void LoopNest::countFrom(unsigned Depth, Value *Total) {
  enterLevel(Depth);
  if (Depth + 1 == NumCollapsed) {
    B.CreateStore(B.CreateAdd(B.load(Total), Levels[Depth].Trips), Total);
    return;
  }
  B.emitCounted(Levels[Depth].Trips, "count", [&](Value *Index) {
    Levels[Depth].Current = valueAt(Depth, Index);
    countFrom(Depth + 1, Total);
  });
}

/// Puts the cursor on the row of \p Begin, or on an earlier one.
void LoopNest::seek(Value *Begin) {
  if (!IsRectangular) {
    // Ranges mostly ascend, so the search goes on from where the last one
    // ended.
    B.emitIf(B.CreateICmpULT(Begin, B.load(RowStartCell)), "rewind", [&] {
      for (Value *Cell : Cursor)
        B.CreateStore(B.getInt64(0), Cell);
      B.CreateStore(B.getInt64(0), RowStartCell);
    });
    return;
  }
  Value *Width = Levels[NumCollapsed - 1].Trips,
        *Row = B.CreateUDiv(Begin, Width);
  B.CreateStore(B.CreateMul(Row, Width), RowStartCell);
  for (unsigned Depth = NumCollapsed - 2; Depth != 0; --Depth) {
    B.CreateStore(B.CreateURem(Row, Levels[Depth].Trips), Cursor[Depth]);
    Row = B.CreateUDiv(Row, Levels[Depth].Trips);
  }
  B.CreateStore(Row, Cursor[0]);
}

void LoopNest::emitRange(Value *Begin, Value *End, Code Body) {
  auto Iteration = [&] { emitUncollapsed(NumCollapsed, Body); };
  if (NumCollapsed == 1)
    return emitRow(Begin, End, nullptr, Iteration);
  B.emitIf(B.CreateICmpULT(Begin, End), "range", [&] {
    seek(Begin);
    emitRows(Begin, End, Iteration);
  });
}

//   test[d]:  cursor[d] < trips[d] ? (set the variable; test[d+1]) : next[d-1]
//   row:      run its part of the range; past the end ? done : next[last]
//   next[d]:  ++cursor[d]; cursor[d+1] = 0; test[d]
void LoopNest::emitRows(Value *Begin, Value *End, Code Body) {
  BasicBlock *Done = B.createBlock("omp.rows.end"), *Next = Done;
  for (unsigned Depth = 0; Depth != Cursor.size(); ++Depth) {
    enterLevel(Depth);
    BasicBlock *Test = B.createBlock("omp.rows.test");
    BasicBlock *Inside = B.createBlock("omp.rows");
    B.fallInto(Test);
    Value *Index = B.load(Cursor[Depth]);
    B.CreateCondBr(B.CreateICmpULT(Index, Levels[Depth].Trips), Inside, Next);

    B.SetInsertPoint(Next = B.createBlock("omp.rows.next"));
    B.CreateStore(B.CreateNUWAdd(Index, B.getInt64(1)), Cursor[Depth]);
    if (Depth + 1 != Cursor.size())
      B.CreateStore(B.getInt64(0), Cursor[Depth + 1]);
    B.CreateBr(Test);

    B.SetInsertPoint(Inside);
    setVariable(Depth, Index, valueAt(Depth, Index));
  }

  enterLevel(NumCollapsed - 1);
  Value *Width = Levels[NumCollapsed - 1].Trips,
        *RowStart = B.load(RowStartCell);
  Value *From = B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Begin, RowStart);
  Value *Left = B.CreateSub(End, RowStart);
  emitRow(From, B.createUMin(Left, Width), RowStart, Body);

  BasicBlock *Advance = B.createBlock("omp.rows.advance");
  B.CreateCondBr(unlessLeaving(L, B.CreateICmpUGT(Left, Width)), Advance, Done);
  B.SetInsertPoint(Advance);
  B.CreateStore(B.CreateAdd(RowStart, Width), RowStartCell);
  B.CreateBr(Next);
  B.SetInsertPoint(Done);
}

/// The way in which the variable is known to move without wrapping, if any.
LoopNest::Trend LoopNest::findTrend(unsigned Depth) const {
  const LoopSpec &Spec = Specs[Depth];
  const ElementType &Element = typeOf(Depth);
  auto *Step = dyn_cast<ConstantInt>(Levels[Depth].Step);
  bool IsUp = Spec.Test == LoopSpec::Less || Spec.Test == LoopSpec::LessEqual;
  if (!Step || !Element.isInteger() || Spec.Test == LoopSpec::NotEqual ||
      Step->isNegative() == IsUp ||
      !Step->getValue().isSignedIntN(Element.Size))
    return Trend::Unknown;
  if (Element.Kind == ElementType::Unsigned)
    return IsUp ? Trend::UnsignedUp : Trend::Unknown;
  return !Spec.IsSigned ? Trend::Unknown
         : IsUp         ? Trend::SignedUp
                        : Trend::SignedDown;
}

// A start such as `x + 1` would be merged with the step `i + 1`, and the loop
// would lose its promise not to wrap. Clamping it changes no value.
Value *LoopNest::emitStart(unsigned Depth, Value *Index) {
  Value *Start = valueAt(Depth, Index);
  Trend Way = findTrend(Depth);
  if (Way == Trend::Unknown || typeOf(Depth).Size >= 64 ||
      isZero(Levels[Depth].First))
    return Start;
  return B.CreateBinaryIntrinsic(Way == Trend::SignedUp     ? Intrinsic::smax
                                 : Way == Trend::SignedDown ? Intrinsic::smin
                                                            : Intrinsic::umax,
                                 Start, valueAt(Depth, B.getInt64(0)));
}

Value *LoopNest::emitStep(unsigned Depth, Value *Current) {
  if (!typeOf(Depth).isInteger())
    return B.CreatePtrAdd(Current, Levels[Depth].Step);
  Trend Way = findTrend(Depth);
  return B.CreateAdd(
      Current, B.CreateSExtOrTrunc(Levels[Depth].Step, Current->getType()), "",
      /*HasNUW=*/Way == Trend::UnsignedUp,
      /*HasNSW=*/Way == Trend::SignedUp || Way == Trend::SignedDown);
}

// The variable steps along beside the count, rather than being derived from it,
// so that the optimiser knows that it does not wrap.
void LoopNest::emitRow(Value *Begin, Value *End, Value *RowStart, Code Body) {
  unsigned Depth = NumCollapsed - 1;
  Value *First = emitStart(Depth, Begin);
  BasicBlock *Before = B.GetInsertBlock(), *Head = B.createBlock("omp.loop");
  BasicBlock *Done = BasicBlock::Create(B.getContext(), "omp.loop.end");
  B.CreateCondBr(B.CreateICmpULT(Begin, End), Head, Done);

  B.SetInsertPoint(Head);
  PHINode *Index = B.CreatePHI(B.getInt64Ty(), 2);
  PHINode *Current = B.CreatePHI(First->getType(), 2);
  Index->addIncoming(Begin, Before);
  Current->addIncoming(First, Before);
  setVariable(Depth, Index, Current);
  L.Iteration = RowStart ? B.CreateAdd(RowStart, Index) : Index;
  Body();

  Value *NextIndex = B.CreateNUWAdd(Index, B.getInt64(1));
  Index->addIncoming(NextIndex, B.GetInsertBlock());
  Current->addIncoming(emitStep(Depth, Current), B.GetInsertBlock());
  Latch = B.CreateCondBr(unlessLeaving(L, B.CreateICmpULT(NextIndex, End)),
                         Head, Done);
  Done->insertInto(B.function());
  B.SetInsertPoint(Done);
}

void LoopNest::emitUncollapsed(unsigned Depth, Code Body) {
  if (Depth == Levels.size())
    return Body();
  B.emitCounted(Levels[Depth].Trips, "inner", [&](Value *Index) {
    setVariable(Depth, Index, valueAt(Depth, Index));
    emitUncollapsed(Depth + 1, Body);
  });
}

void LoopNest::storeFinalValues() {
  for (unsigned Depth = 0; Depth != Levels.size(); ++Depth) {
    enterLevel(Depth);
    Value *Trips = Levels[Depth].Trips;
    B.CreateStore(valueAt(Depth, Trips), L.Addresses[Specs[Depth].Var]);
    // The loops inside last ran in this one's last iteration.
    if (!IsRectangular)
      Levels[Depth].Current = valueAt(Depth, B.CreateSub(Trips, B.getInt64(1)));
  }
}

} // namespace frond::ir
