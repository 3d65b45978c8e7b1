//===- Memory.cpp - The storage of scalars, packs and errno ---------------===//

#include "CodeGen/Generator.h"

#include "llvm/IR/Module.h"

namespace frond::polyhedral {

/// A larger array for a scalar would cost more than it gains.
constexpr int64_t MaxScalarBytes = int64_t(1) << 28;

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
    if (Var.Reduces)
      Accumulators.push_back(
          {Definition, Ty, ScalarMemory[Definition], *Var.Reduces});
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
  for (const Statement &Stmt : S.Statements)
    for (const Instruction *I : Stmt.Body)
      if (Stmt.SetsErrno && setsErrno(*I))
        Root = cast<CallInst>(I);
  if (Root) {
    Value *Failed = Expander.import(createVariable(B.getInt32Ty()));
    B.CreateStore(B.getInt32(0), Failed);
    Accumulators.push_back(
        {Root->getCalledFunction(), B.getInt32Ty(), Failed, {"|"}});
  }
  for (const Accumulator &Var : Accumulators)
    Current.Privates[Var.Key] = Var.Address;

  if (Offsets.empty())
    return;
  OnFailure = createBlock("scop.no.memory");
  {
    IRBuilderBase::InsertPointGuard Guard(B);
    B.SetInsertPoint(OnFailure);
    emitEndNest(B);
    B.CreateBr(Fallback);
  }
  require(B.CreateAnd(B.CreateNot(Overflowed),
                      B.CreateICmpULE(Size, B.getInt64(MaxScalarBytes))));
  emitKeepingErrno([&] {
    HeapBlock = B.CreateCall(F.getParent()->getOrInsertFunction(
                                 "malloc", B.getPtrTy(), B.getInt64Ty()),
                             Size, "scop.scalars");
  });
  require(B.CreateIsNotNull(HeapBlock));
  for (auto [Definition, Offset] : Offsets)
    ScalarMemory[Definition] = B.CreatePtrAdd(HeapBlock, Offset);
}

void Generator::freeScalars() {
  if (HeapBlock)
    emitKeepingErrno([&] { B.CreateFree(HeapBlock); });
}

/// An alloca that only one parallel region uses moves into it.
Value *Generator::getPrivate(const void *Key, Type *Ty) {
  Value *&Variable = Current.Privates[Key];
  return Variable ? Variable : Variable = createVariable(Ty);
}

Value *Generator::getScalarAddress(const Instance &Copy,
                                   Instruction *Definition) {
  const Storage &Place = P.Scalars.at(Definition);
  if (Place.Where == Storage::Private || Current.Privates.contains(Definition))
    return getPrivate(Definition, Definition->getType());
  Value *Index = B.getInt64(0);
  for (auto [Side, Iterator] : zip(Place.Shape, Copy.Iterators)) {
    Value *Least = emitExpression(Side.Least);
    Value *Length = B.CreateAdd(
        B.CreateSub(emitExpression(Side.Greatest), Least), B.getInt64(1));
    Index =
        B.CreateAdd(B.CreateMul(Index, Length), B.CreateSub(Iterator, Least));
  }
  return B.CreateGEP(Definition->getType(), ScalarMemory[Definition], Index);
}

Value *Generator::getPackedAddress(const Instance &Copy, const Pack &Packed) {
  // Keeps the rows from sharing a few sets of the cache.
  constexpr unsigned Padding = 16;
  Type *Ty = Packed.Source->Pointer->getUser()->getType();
  SmallVector<Value *, 3> Indices;
  for (const Pack::Side &Side : reverse(Packed.Sides)) {
    Ty = ArrayType::get(Ty, Side.Length + (Indices.empty() ? Padding : 0));
    Value *Origin =
        B.CreateLoad(B.getInt64Ty(), getPrivate(&Side, B.getInt64Ty()));
    Indices.insert(Indices.begin(),
                   B.CreateNSWSub(Copy.Iterators[Side.Iterator], Origin));
  }
  Indices.insert(Indices.begin(), B.getInt64(0));
  auto *Buffer = cast<AllocaInst>(getPrivate(&Packed, Ty));
  Buffer->setAlignment(Align(64));
  // Only a tile's instances come here, and each side is as long as the tile.
  return B.CreateInBoundsGEP(Ty, Buffer, Indices);
}

void Generator::emitPacking(const Pack &Packed, ArrayRef<Value *> Arguments) {
  Instance Copy(*Packed.Reader, Arguments.drop_back(Packed.Sides.size()));
  for (auto [Side, Origin] :
       zip(Packed.Sides, Arguments.take_back(Packed.Sides.size())))
    B.CreateStore(Origin, getPrivate(&Side, B.getInt64Ty()));
  const auto *Read = cast<LoadInst>(Packed.Source->Pointer->getUser());
  Value *Element = B.CreateAlignedLoad(
      Read->getType(), emitAddress(Copy, *Packed.Source), Read->getAlign());
  B.CreateStore(Element, getPackedAddress(Copy, Packed));
}

/// A vector comparison with zero raises FE_INVALID for a NaN, so this compares
/// the bits: they lie above those of -0, and up to those of minus infinity.
static Value *emitIsNegative(IRBuilder<> &B, Value *Number) {
  Type *Ty = Number->getType();
  if (!Ty->isFloatTy() && !Ty->isDoubleTy())
    return B.CreateFCmpOLT(Number, ConstantFP::getZero(Ty));
  auto GetBits = [&](Value *V) {
    return B.CreateBitCast(V, B.getIntNTy(Ty->getScalarSizeInBits()));
  };
  Value *Bits = GetBits(Number);
  return B.CreateAnd(
      B.CreateICmpUGT(Bits, GetBits(ConstantFP::getNegativeZero(Ty))),
      B.CreateICmpULE(Bits,
                      GetBits(ConstantFP::getInfinity(Ty, /*Negative=*/true))));
}

/// Another thread has another errno, so this only notes that it is to be set.
Value *Generator::emitSquareRoot(Value *Operand) {
  Value *Failed = Current.Privates.at(Root->getCalledFunction());
  Value *IsNegative = B.CreateFreeze(emitIsNegative(B, Operand));
  B.CreateStore(B.CreateOr(B.CreateLoad(B.getInt32Ty(), Failed),
                           B.CreateZExt(IsNegative, B.getInt32Ty())),
                Failed);
  return B.CreateUnaryIntrinsic(Intrinsic::sqrt, Operand);
}

/// The runtime's system calls change errno, which the original nest did not.
void Generator::emitKeepingErrno(function_ref<void()> Calls) {
  Value *Address = emitErrnoAddress(B);
  Value *Saved = B.CreateLoad(B.getInt32Ty(), Address, "scop.errno");
  Calls();
  B.CreateStore(Saved, Address);
}

/// Lets the C library set errno, by one root that fails if any of them has.
void Generator::emitErrno() {
  if (!Root)
    return;
  Value *Failed = B.CreateLoad(B.getInt32Ty(),
                               Current.Privates.at(Root->getCalledFunction()));
  B.CreateCall(Root->getCalledFunction(),
               B.CreateSIToFP(B.CreateNeg(Failed), Root->getType()));
}

} // namespace frond::polyhedral
