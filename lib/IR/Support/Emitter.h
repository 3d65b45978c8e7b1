//===- Emitter.h - An IRBuilder with structured control flow ----*- C++ -*-===//
//
// The insertion point is always the end of a block that has no terminator yet,
// before and after each call and each callback.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_SUPPORT_EMITTER_H
#define FROND_LIB_IR_SUPPORT_EMITTER_H

#include "Support/Errors.h"

#include "llvm/IR/IRBuilder.h"

namespace frond::ir {

using Code = function_ref<void()>;

class Emitter : public IRBuilder<> {
public:
  using IRBuilder::IRBuilder;

  Function *function() const { return GetInsertBlock()->getParent(); }
  const DataLayout &layout() const { return GetInsertBlock()->getDataLayout(); }

  BasicBlock *createBlock(const Twine &Name) {
    return BasicBlock::Create(Context, Name, function());
  }
  /// Branches to \p Block and goes on there.
  void fallInto(BasicBlock *Block) {
    CreateBr(Block);
    SetInsertPoint(Block);
  }

  /// Stack space in the entry block of \p Fn, or of the current function.
  AllocaInst *createTemporary(Type *T, const Twine &Name,
                              Function *Fn = nullptr);
  /// A temporary that is given \p Initial here.
  AllocaInst *createCell(Value *Initial, const Twine &Name);
  LoadInst *load(Value *Cell) {
    return CreateLoad(cast<AllocaInst>(Cell)->getAllocatedType(), Cell);
  }
  /// An atomic store that orders nothing else.
  StoreInst *storeRelaxed(Value *V, Value *Address);
  /// A temporary array that is given \p Elements here.
  AllocaInst *createArray(Type *T, ArrayRef<Value *> Elements,
                          const Twine &Name);
  Value *createStruct(StructType *T, ArrayRef<Value *> Fields);
  Value *elementAt(Type *T, Value *Array, unsigned Index) {
    return Index == 0 ? Array : CreateConstInBoundsGEP1_32(T, Array, Index);
  }

  /// \p Then is emitted even if the condition is the constant false.
  void emitIf(Value *Condition, StringRef Name, Code Then, Code Else = nullptr);
  void emitWhile(function_ref<Value *()> Condition, StringRef Name, Code Body);
  /// Counts from 0 up to \p Count. Returns the back edge, if there is one.
  BranchInst *emitCounted(Value *Count, StringRef Name,
                          function_ref<void(Value *Index)> Body);

  Value *createUMin(Value *A, Value *B);
  Value *createUMax(Value *A, Value *B);
  /// Unsigned, and rounded up.
  Value *createCeilDiv(Value *A, Value *B);
  /// \p V, which is an integer or a pointer, as a value that the optimiser can
  /// tell nothing about.
  Value *createOpaque(Value *V);
  /// A statement that may read and write any memory, and emits no instruction.
  void createOpaqueAccess();
  /// Converts between any two of integer, floating point and pointer.
  Value *convert(Value *V, Type *To, bool IsSigned);
};

inline bool isZero(const Value *V) {
  return isa<ConstantInt>(V) && cast<ConstantInt>(V)->isZero();
}
inline bool isOne(const Value *V) {
  return isa<ConstantInt>(V) && cast<ConstantInt>(V)->isOne();
}

/// Adds a hint to the loop whose back edge is \p Latch.
void addLoopHint(Instruction *Latch, StringRef Name, Metadata *Value = nullptr);

} // namespace frond::ir

#endif // FROND_LIB_IR_SUPPORT_EMITTER_H
