//===- Checks.cpp - What must hold for the new loops to run ---------------===//

#include "CodeGen/Generator.h"

#include "llvm/IR/Module.h"

namespace frond::polyhedral {

/// A fork inside a loop may cost this part of the least work of a nest.
constexpr double WorkPerFork = 1.0 / 8;
/// A larger array for a scalar would cost more than it gains.
constexpr int64_t MaxScalarBytes = int64_t(1) << 28;

void Generator::require(Value *Condition) {
  BasicBlock *Next = createBlock("scop.check");
  B.CreateCondBr(Condition, Next, Fallback);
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
    Value *Points = B.getInt64(Part.Weight);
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
  DenseMap<const Array *, std::pair<Value *, Value *>> Spans;
  for (const Array &A : S.Arrays) {
    if (!P.Bounds.contains(&A.Extent))
      continue;
    auto [Begin, End] = emitRange(A.Extent, /*IsInclusive=*/false);
    Value *Base = B.CreatePtrToInt(Expander.import(A.Base), B.getInt64Ty());
    Spans[&A] = {emitChecked(Intrinsic::sadd_with_overflow, Base, Begin),
                 emitChecked(Intrinsic::sadd_with_overflow, Base, End)};
  }
  Value *Holds = B.CreateNot(Overflowed);
  for (auto [First, Second] : S.MayOverlap)
    Holds = B.CreateAnd(
        Holds,
        B.CreateOr(B.CreateICmpSLE(Spans[First].second, Spans[Second].first),
                   B.CreateICmpSLE(Spans[Second].second, Spans[First].first)));
  require(Holds);
}

void Generator::emitChecks(uint64_t MinWork) {
  // No expression of isl's overflows once the parameters have 32 bits.
  Value *Holds = B.getTrue();
  for (const SCEV *Parameter : S.Parameters) {
    Value *V = Expander.expand(Parameter);
    Value *Narrow =
        B.CreateSExt(B.CreateTrunc(V, B.getInt32Ty()), V->getType());
    Holds = B.CreateAnd(B.CreateICmpEQ(V, Narrow), Holds);
  }
  require(Holds);

  if (MinWork != 0) {
    auto PerFork = static_cast<uint64_t>(MinWork * WorkPerFork) + 1;
    Value *Work = emitCount(P.Accesses);
    Value *Affordable = B.CreateUDiv(Work, B.getInt64(PerFork));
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

  // A caller may be in an OpenMP region already.
  require(B.CreateIsNull(B.CreateCall(
      F.getParent()->getOrInsertFunction("omp_get_level", B.getInt32Ty()))));
}

/// The scalars on the heap share one block.
void Generator::allocateScalars() {
  constexpr int64_t Alignment = 16;
  Value *Size = B.getInt64(0);
  MapVector<const Instruction *, Value *> Offsets;
  Overflowed = B.getFalse();
  for (const auto &[Definition, Var] : S.Scalars) {
    const Storage &Place = P.Scalars.at(Definition);
    Type *Ty = Definition->getType();
    if (Place.Where == Storage::Shared)
      ScalarMemory[Definition] = Expander.import(createVariable(Ty));
    if (Place.Where != Storage::Heap)
      continue;
    Value *Bytes = B.getInt64(F.getDataLayout().getTypeAllocSize(Ty));
    for (const Interval &Side : Place.Shape) {
      Value *Last = B.CreateSub(emitExpression(Side.Greatest),
                                emitExpression(Side.Least));
      Last = B.CreateBinaryIntrinsic(Intrinsic::smax, Last, B.getInt64(0));
      Bytes = emitChecked(Intrinsic::smul_with_overflow, Bytes,
                          B.CreateAdd(Last, B.getInt64(1)));
    }
    Offsets[Definition] = Size;
    Size = emitChecked(Intrinsic::sadd_with_overflow, Size, Bytes);
    Size =
        B.CreateAnd(B.CreateAdd(Size, B.getInt64(Alignment - 1)), -Alignment);
  }
  if (Offsets.empty())
    return;
  require(B.CreateAnd(B.CreateNot(Overflowed),
                      B.CreateICmpULE(Size, B.getInt64(MaxScalarBytes))));
  HeapBlock = B.CreateCall(F.getParent()->getOrInsertFunction(
                               "malloc", B.getPtrTy(), B.getInt64Ty()),
                           Size, "scop.scalars");
  require(B.CreateIsNotNull(HeapBlock));
  for (auto [Definition, Offset] : Offsets)
    ScalarMemory[Definition] = B.CreatePtrAdd(HeapBlock, Offset);
}

} // namespace frond::polyhedral
