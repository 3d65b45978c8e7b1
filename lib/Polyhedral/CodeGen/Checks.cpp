//===- Checks.cpp - What must hold for the new loops to run ---------------===//

#include "CodeGen/Generator.h"

#include "llvm/IR/Module.h"

namespace frond::polyhedral {

void Generator::require(Value *Condition) {
  BasicBlock *Next = createBlock("scop.check");
  B.CreateCondBr(Condition, Next, OnFailure);
  B.SetInsertPoint(Next);
}

Value *Generator::emitChecked(Intrinsic::ID Operation, Value *Left,
                              Value *Right) {
  Value *Both = B.CreateBinaryIntrinsic(Operation, Left, Right);
  Overflowed = B.CreateOr(B.CreateExtractValue(Both, 1), Overflowed);
  return B.CreateExtractValue(Both, 0);
}

/// The least and the greatest product, or else the product that follows that.
std::pair<Value *, Value *> Generator::emitRange(const ScaledSet &Set,
                                                 bool IsInclusive) {
  Value *Scale = B.getInt64(Set.Scale);
  for (const SCEV *Factor : Set.Factors)
    Scale = emitChecked(Intrinsic::smul_with_overflow, Scale,
                        Expander.expand(Factor));
  const Interval &Values = P.Bounds.at(&Set);
  Value *From = emitChecked(Intrinsic::smul_with_overflow, Scale,
                            emitExpression(Values.Least));
  Value *To = emitChecked(
      Intrinsic::smul_with_overflow, Scale,
      B.CreateAdd(emitExpression(Values.Greatest), B.getInt64(!IsInclusive)));
  return {B.CreateBinaryIntrinsic(Intrinsic::smin, From, To),
          B.CreateBinaryIntrinsic(Intrinsic::smax, From, To)};
}

/// Only an estimate, which saturates.
Value *Generator::emitCount(ArrayRef<Count> Counts) {
  auto Limit = [&](Value *V) {
    return B.CreateBinaryIntrinsic(
        Intrinsic::smin,
        B.CreateBinaryIntrinsic(Intrinsic::smax, V, B.getInt64(0)),
        B.getInt64(int64_t(1) << 38));
  };
  Value *Sum = B.getInt64(0);
  for (const Count &Part : Counts) {
    Value *Points = Limit(B.getInt64(Part.Weight));
    for (const Interval &Side : Part.Shape) {
      Value *Length = B.CreateAdd(B.CreateSub(emitExpression(Side.Greatest),
                                              emitExpression(Side.Least)),
                                  B.getInt64(1));
      Points = Limit(B.CreateMul(
          Points, B.CreateBinaryIntrinsic(Intrinsic::smin, Limit(Length),
                                          B.getInt64(1 << 24))));
    }
    Sum = B.CreateAdd(Sum, Points);
  }
  return Sum;
}

void Generator::requireNoOverlap() {
  using Span = std::pair<Value *, Value *>;
  DenseMap<const Array *, Span> Spans;
  for (const Array &A : S.Arrays) {
    if (!P.Bounds.contains(&A.Extent))
      continue;
    auto [Begin, End] = emitRange(A.Extent, /*IsInclusive=*/false);
    Value *Base = B.CreatePtrToInt(Expander.import(A.Base), B.getInt64Ty());
    Spans[&A] = {emitChecked(Intrinsic::sadd_with_overflow, Base, Begin),
                 emitChecked(Intrinsic::sadd_with_overflow, Base, End)};
  }
  Value *Holds = B.CreateNot(Overflowed);
  auto Separate = [&](Span Left, Span Right) {
    Holds = B.CreateAnd(Holds,
                        B.CreateOr(B.CreateICmpSLE(Left.second, Right.first),
                                   B.CreateICmpSLE(Right.second, Left.first)));
  };
  for (auto [First, Second] : S.MayOverlap)
    Separate(Spans[First], Spans[Second]);
  for (const Invariant &Load : S.Invariants) {
    if (!isa<LoadInst>(Load.Original))
      continue;
    Value *Begin =
        B.CreatePtrToInt(Expander.expand(Load.Expression), B.getInt64Ty());
    Value *End =
        B.CreateAdd(Begin, B.getInt64(F.getDataLayout().getTypeStoreSize(
                               Load.Original->getType())));
    for (const Array &A : S.Arrays)
      if (A.IsWritten)
        Separate({Begin, End}, Spans[&A]);
  }
  require(Holds);
}

/// Implies that the nest runs the load. It tries the first iteration, and the
/// first that a triangular nest has.
Value *Generator::emitIsReached(const Invariant &Load) {
  Value *InEither = B.getFalse();
  for (bool IsTriangular : {false, true}) {
    ScopExpander::Iterations Counts;
    for (auto [Height, Around] : enumerate(Load.Loops))
      Counts[Around.first] = B.getInt64(IsTriangular ? Height : 0);
    auto Expand = [&](const SCEV *E) {
      return B.CreateFreeze(Expander.expand(E, Entry->getTerminator(), Counts));
    };
    Value *Holds = B.getTrue();
    for (const SCEV *Guard : Load.Guards)
      Holds = B.CreateAnd(Expand(Guard), Holds);
    for (auto [L, Repeats] :
         drop_begin(Load.Loops, IsTriangular ? 1 : Load.Loops.size())) {
      Value *Last = Repeats ? Expand(Repeats) : B.getInt64(0);
      Holds = B.CreateAnd(
          B.CreateICmpULE(Counts[L], B.CreateZExtOrTrunc(Last, B.getInt64Ty())),
          Holds);
    }
    InEither = B.CreateOr(Holds, InEither);
  }
  return InEither;
}

/// Returns whether the stand-ins have their values. A load that the nest may
/// not reach could trap, and reads a spare variable instead.
Value *Generator::emitInvariants() {
  Value *AreLoaded = B.getTrue();
  for (const Invariant &Hoisted : S.Invariants) {
    if (!Hoisted.Loops.empty())
      AreLoaded = B.CreateAnd(emitIsReached(Hoisted), AreLoaded);
    Value *V = Expander.expand(Hoisted.Expression);
    if (Type *Ty = Hoisted.Original->getType(); isa<LoadInst>(Hoisted.Original))
      V = B.CreateAlignedLoad(
          Ty, B.CreateSelect(AreLoaded, V, createVariable(Ty)), Align(1));
    Hoisted.StandIn->setOperand(0, V);
    Hoisted.StandIn->moveBefore(B.GetInsertPoint());
  }
  return AreLoaded;
}

void Generator::emitChecks(uint64_t MinWork) {
  // The plan's OverflowCheck has bounded isl's expressions for parameters of 32
  // bits. So none may be emitted before this.
  Value *Holds = B.getTrue();
  for (const SCEV *Parameter : S.Parameters) {
    Value *V = Expander.expand(Parameter);
    Value *Narrow =
        B.CreateSExt(B.CreateTrunc(V, B.getInt32Ty()), V->getType());
    Holds = B.CreateAnd(B.CreateICmpEQ(V, Narrow), Holds);
  }
  require(Holds);

  if (MinWork != 0) {
    Value *Work = emitCount(P.Accesses);
    Value *Affordable = B.CreateUDiv(Work, B.getInt64(getWorkPerFork(MinWork)));
    require(B.CreateAnd(B.CreateICmpUGE(Work, B.getInt64(MinWork)),
                        B.CreateICmpUGE(Affordable, emitCount(P.Forks))));
  }

  Overflowed = B.getFalse();
  Holds = B.CreateNot(emitCondition(P.IsInvalid));
  for (const RangeAssumption &Range : S.Ranges) {
    Value *Least = B.getInt64(0), *Greatest = Least;
    for (const ScaledSet &Part : Range.Sum) {
      auto [Low, High] = emitRange(Part, /*IsInclusive=*/true);
      Least = emitChecked(Intrinsic::sadd_with_overflow, Least, Low);
      Greatest = emitChecked(Intrinsic::sadd_with_overflow, Greatest, High);
    }
    Holds = B.CreateAnd({B.CreateICmpSGE(Least, B.getInt64(Range.Least)),
                         B.CreateICmpSLE(Greatest, B.getInt64(Range.Greatest)),
                         Holds});
  }
  require(Holds);
  requireNoOverlap();

  // This comes last, since it may start the runtime.
  require(emitBeginNest(B));
}

} // namespace frond::polyhedral
