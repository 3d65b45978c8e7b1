//===- Emitter.cpp - An IRBuilder with structured control flow ------------===//

#include "Support/Emitter.h"

#include "llvm/IR/InlineAsm.h"

namespace frond::ir {

AllocaInst *Emitter::createTemporary(Type *T, const Twine &Name, Function *Fn) {
  BasicBlock &Entry = (Fn ? Fn : function())->getEntryBlock();
  auto *Alloca =
      new AllocaInst(T, 0, nullptr, layout().getPrefTypeAlign(T), Name);
  Alloca->insertInto(&Entry, Entry.begin());
  return Alloca;
}

AllocaInst *Emitter::createCell(Value *Initial, const Twine &Name) {
  AllocaInst *Cell = createTemporary(Initial->getType(), Name);
  CreateStore(Initial, Cell);
  return Cell;
}

StoreInst *Emitter::storeRelaxed(Value *V, Value *Address) {
  StoreInst *Store = CreateAlignedStore(
      V, Address, Align(layout().getTypeStoreSize(V->getType())));
  Store->setAtomic(AtomicOrdering::Monotonic);
  return Store;
}

AllocaInst *Emitter::createArray(Type *T, ArrayRef<Value *> Elements,
                                 const Twine &Name) {
  AllocaInst *Array = createTemporary(ArrayType::get(T, Elements.size()), Name);
  for (auto [I, Element] : enumerate(Elements))
    CreateStore(Element, elementAt(T, Array, I));
  return Array;
}

Value *Emitter::createStruct(StructType *T, ArrayRef<Value *> Fields) {
  Value *Whole = PoisonValue::get(T);
  for (auto [I, Field] : enumerate(Fields))
    Whole = CreateInsertValue(Whole, Field, I);
  return Whole;
}

void Emitter::emitIf(Value *Condition, StringRef Name, Code Then, Code Else) {
  if (isOne(Condition) && !Else)
    return Then();
  BasicBlock *Taken = createBlock("omp." + Name);
  BasicBlock *Other = Else ? createBlock("") : nullptr;
  BasicBlock *Join = BasicBlock::Create(Context, "omp." + Name + ".end");
  CreateCondBr(Condition, Taken, Else ? Other : Join);
  SetInsertPoint(Taken);
  Then();
  if (Else) {
    CreateBr(Join);
    SetInsertPoint(Other);
    Else();
  }
  Join->insertInto(function());
  fallInto(Join);
}

void Emitter::emitWhile(function_ref<Value *()> Condition, StringRef Name,
                        Code Body) {
  BasicBlock *Head = createBlock("omp." + Name + ".test");
  fallInto(Head);
  Value *GoesOn = Condition();
  BasicBlock *Inside = createBlock("omp." + Name);
  BasicBlock *Done = BasicBlock::Create(Context, "omp." + Name + ".end");
  CreateCondBr(GoesOn, Inside, Done);
  SetInsertPoint(Inside);
  Body();
  CreateBr(Head);
  Done->insertInto(function());
  SetInsertPoint(Done);
}

BranchInst *Emitter::emitCounted(Value *Count, StringRef Name,
                                 function_ref<void(Value *)> Body) {
  if (isOne(Count)) {
    Body(getInt64(0));
    return nullptr;
  }
  BasicBlock *Before = GetInsertBlock(), *Head = createBlock("omp." + Name);
  BasicBlock *Done = BasicBlock::Create(Context, "omp." + Name + ".end");
  CreateCondBr(CreateIsNotNull(Count), Head, Done);
  SetInsertPoint(Head);
  PHINode *Index = CreatePHI(getInt64Ty(), 2);
  Index->addIncoming(getInt64(0), Before);
  Body(Index);
  Value *Next = CreateNUWAdd(Index, getInt64(1));
  Index->addIncoming(Next, GetInsertBlock());
  BranchInst *Latch = CreateCondBr(CreateICmpULT(Next, Count), Head, Done);
  Done->insertInto(function());
  SetInsertPoint(Done);
  return Latch;
}

Value *Emitter::createUMin(Value *A, Value *B) {
  return isa<ConstantInt>(A) && isa<ConstantInt>(B)
             ? CreateSelect(CreateICmpULT(A, B), A, B)
             : CreateBinaryIntrinsic(Intrinsic::umin, A, B);
}

Value *Emitter::createUMax(Value *A, Value *B) {
  return isa<ConstantInt>(A) && isa<ConstantInt>(B)
             ? CreateSelect(CreateICmpUGT(A, B), A, B)
             : CreateBinaryIntrinsic(Intrinsic::umax, A, B);
}

Value *Emitter::createCeilDiv(Value *A, Value *B) {
  if (isOne(B))
    return A;
  Value *Quotient = CreateUDiv(A, B);
  Value *HasRest = CreateIsNotNull(CreateURem(A, B));
  return CreateAdd(Quotient, CreateZExt(HasRest, A->getType()));
}

Value *Emitter::createOpaque(Value *V) {
  auto *T = FunctionType::get(V->getType(), V->getType(), false);
  CallInst *Call =
      CreateCall(InlineAsm::get(T, "", "=r,0", /*hasSideEffects=*/false), V);
  Call->setDoesNotAccessMemory();
  Call->setDoesNotThrow();
  return Call;
}

void Emitter::createOpaqueAccess() {
  CreateCall(InlineAsm::get(FunctionType::get(getVoidTy(), false), "",
                            "~{memory}", /*hasSideEffects=*/true))
      ->setDoesNotThrow();
}

Value *Emitter::convert(Value *V, Type *To, bool IsSigned) {
  Type *From = V->getType();
  if (From == To)
    return V;
  if (From->isPointerTy())
    return convert(CreatePtrToInt(V, getInt64Ty()), To, false);
  IsSigned &= !From->isIntegerTy(1);
  if (To->isPointerTy())
    return CreateIntToPtr(convert(V, getInt64Ty(), IsSigned), To);
  return CreateCast(CastInst::getCastOpcode(V, IsSigned, To, IsSigned), V, To);
}

void addLoopHint(Instruction *Latch, StringRef Name, Metadata *Value) {
  LLVMContext &Context = Latch->getContext();
  SmallVector<Metadata *, 4> Hints = {
      nullptr}; // A loop's node starts with itself.
  if (MDNode *Old = Latch->getMetadata(LLVMContext::MD_loop))
    append_range(Hints, drop_begin(Old->operands()));
  SmallVector<Metadata *, 2> Hint = {MDString::get(Context, Name)};
  if (Value)
    Hint.push_back(Value);
  Hints.push_back(MDNode::get(Context, Hint));
  MDNode *Loop = MDNode::getDistinct(Context, Hints);
  Loop->replaceOperandWith(0, Loop);
  Latch->setMetadata(LLVMContext::MD_loop, Loop);
}

} // namespace frond::ir
