//===- Elements.h - Making, copying and combining values --------*- C++ -*-===//

#ifndef FROND_LIB_IR_CODEGEN_ELEMENTS_H
#define FROND_LIB_IR_CODEGEN_ELEMENTS_H

#include "Recipe/Privates.h"
#include "Support/Emitter.h"

#include "llvm/IR/Instructions.h"

namespace frond::ir {

class Lowering;

/// A number of a variable's elements, wherever they lie. Each operation uses
/// the variable's hook if it has one.
class Elements {
public:
  /// All of \p Var, or \p Count elements of its type.
  Elements(Lowering &L, const VarSpec &Var, Value *Count = nullptr);

  Type *type() const { return Element; }
  Value *count() const { return Count; }
  Align alignment() const { return Alignment; }
  Value *size() const;
  /// The address \p Index elements on from \p Start.
  Value *advance(Value *Start, Value *Index) const;

  void initialize(Value *New) const;
  void copy(Value *New, Value *From) const;
  void assign(Value *To, Value *From) const;
  void destroy(Value *Old) const;

  void makeIdentity(syntax::WordId Operator, Value *New, Value *Original) const;
  void combine(syntax::WordId Operator, Value *Out, Value *In) const;
  /// The same, but atomically if it can be: other teams may be at \p Out too.
  void combineShared(syntax::WordId Operator, Value *Out, Value *In) const;
  /// For a single element: calls the hook that takes it some steps on.
  void induce(Value *Object, Value *Step, Value *Steps) const {
    callHook(InduceHook, {Object, Step, Steps});
  }

  /// Whether this is one number, and vectors of such can be combined.
  bool canVectorize(syntax::WordId Operator) const;
  Value *getIdentity(syntax::WordId Operator) const;
  /// For a built-in operator, on single values or such vectors.
  Value *apply(syntax::WordId Operator, Value *X, Value *Y) const;

private:
  /// The instruction that does what combine() does, if there is one.
  std::optional<AtomicRMWInst::BinOp> findAtomic(syntax::WordId Operator) const;
  bool callHook(Hook Which, ArrayRef<Value *> Starts) const;
  void forEach(ArrayRef<Value *> Starts,
               function_ref<void(ArrayRef<Value *>)> Body) const;
  /// What can be said of any one element's address.
  Align elementAlignment() const;

  Lowering &L;
  const VarSpec &Var;
  Type *Element;
  Value *Count;
  Align Alignment;
};

/// Room for a thread's own elements: on the stack while that is small, and
/// otherwise on the heap, or where an `allocate` clause says.
class Storage {
public:
  /// A worker's stack is a few megabytes, and constructs nest.
  static constexpr uint64_t MostOnStack = 32 << 10;

  Storage(Lowering &L, const Elements &Of, const Twine &Name,
          const std::optional<Allocation> &Allocate = std::nullopt,
          uint64_t StackLimit = MostOnStack);
  /// On the heap, at \p Offset from an address that has \p Alignment.
  Storage(Lowering &L, const Elements &Of,
          const std::optional<Allocation> &Allocate, Align Alignment,
          Value *Offset);
  /// Room that someone else provides.
  explicit Storage(Value *Address) : Address(Address) {}

  Value *address() const { return Address; }
  bool isOnHeap() const { return OnHeap; }
  void release(Lowering &L) const;

private:
  void allocate(Lowering &L, Value *Size, Align Least,
                const std::optional<Allocation> &Allocate);

  Value *Address = nullptr;
  Value *Allocator = nullptr; ///< Null without an `allocate` clause.
  Value *OnHeap = nullptr;    ///< What was allocated.
};

} // namespace frond::ir

#endif // FROND_LIB_IR_CODEGEN_ELEMENTS_H
