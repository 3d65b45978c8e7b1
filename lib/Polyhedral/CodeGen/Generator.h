//===- Generator.h - From a plan to IR --------------------------*- C++ -*-===//

#ifndef FROND_LIB_POLYHEDRAL_CODEGEN_GENERATOR_H
#define FROND_LIB_POLYHEDRAL_CODEGEN_GENERATOR_H

// entry -> checks -+-> the new loops -----+-> merge of live-out values
//                  +-> the original nest -+

#include "Plan/Plan.h"
#include "Runtime/Runtime.h"

#include "frond/IR/Builder.h"
#include "frond/Polyhedral/ScopExpander.h"

#include "llvm/ADT/StringMap.h"

namespace frond::polyhedral {

/// On the loops and functions that were generated, and on the fallbacks.
inline constexpr StringLiteral DoneAttribute = "frond.parallelize.done";

class Generator {
public:
  /// Parallel loops are left as markers, for \p OMP to lower.
  Generator(Scop &S, const Plan &P, IRBuilder<> &B, ir::Builder &OMP);

  /// Keeps the dominator tree up to date, and no other analysis.
  void run(uint64_t MinWork);

private:
  using ValueMap = DenseMap<Value *, Value *>;
  using Code = function_ref<void(Value *)>;

  /// One copy of a statement.
  struct Instance {
    Instance(const Statement &Stmt, ArrayRef<Value *> Iterators)
        : Stmt(Stmt), Iterators(Iterators) {}

    const Statement &Stmt;
    SmallVector<Value *, 4> Iterators;
    ScopExpander::Iterations Counts;
    ValueMap Values;
  };
  /// The expander needs a dominator tree, so it runs when all blocks exist.
  struct Deferred {
    Instruction *Placeholder;
    const SCEV *Expression;
    ScopExpander::Iterations Counts;
  };
  /// `for (i = First; i <= Last; i += Stride)`
  struct Bounds {
    Value *First, *Last, *Stride;
  };
  /// What differs between the parent and each parallel loop's subfunction.
  struct Frame {
    bool IsParallel = false;
    /// By a scalar's key, or by a pack or a side of one, for its origin.
    DenseMap<const void *, Value *> Privates;
  };

  // Generator.cpp
  BasicBlock *createBlock(const Twine &Name);
  Value *createVariable(Type *Ty);
  void mergeLiveOuts(BasicBlock *Merge, const ValueMap &NewValues);

  // Checks.cpp
  void emitChecks(uint64_t MinWork);
  void require(Value *Condition);
  Value *emitChecked(Intrinsic::ID Operation, Value *Left, Value *Right);
  std::pair<Value *, Value *> emitRange(const ScaledSet &Set, bool IsInclusive);
  Value *emitCount(ArrayRef<Count> Counts);
  void requireNoOverlap();
  Value *emitIsReached(const Invariant &Load);
  Value *emitInvariants();

  // Memory.cpp
  void allocateScalars();
  Value *getPrivate(const void *Key, Type *Ty);
  Value *getScalarAddress(const Instance &Copy, Instruction *Definition);
  Value *getPackedAddress(const Instance &Copy, const Pack &Packed);
  void emitPacking(const Pack &Packed, ArrayRef<Value *> Arguments);
  Value *emitSquareRoot(Value *Operand);
  void emitKeepingErrno(function_ref<void()> Calls);
  void freeScalars();
  void emitErrno();

  // Loops.cpp
  Value *emitExpression(const isl::ast_expr &E);
  Value *emitCondition(const isl::ast_expr &E);
  void emitNode(const isl::ast_node &Node);
  void emitIf(const isl::ast_node_if &If);
  void emitFor(const isl::ast_node_for &For);
  Bounds emitBounds(const isl::ast_node_for &For);
  const LoopMark *findMark(const isl::ast_node_for &For) const;
  void emitRegisterTile(const isl::ast_node_for &For, const LoopMark &Mark,
                        BasicBlock *After);
  void createForSequential(const Bounds &Range, bool IsVector, Code Body);
  void createParallel(function_ref<void()> Body);
  void createForParallel(const Bounds &Range, unsigned Chunk, Code Body);

  // Instances.cpp
  ValueMap emitStatement(const Statement &Stmt, ArrayRef<Value *> Iterators);
  void emitBody(Instance &Copy);
  Value *getValue(Instance &Copy, Value *V);
  Value *defer(const Instance &Copy, const SCEV *E);
  Value *emitPolynomial(const Instance &Copy, const Polynomial &Sum);
  Value *emitAddress(Instance &Copy, const Access &Acc);
  void annotate(Instruction &I, const void *Object);

  Scop &S;
  const Plan &P;
  IRBuilder<> &B;
  ir::Builder &OMP;
  Function &F;
  BasicBlock *Entry, *Fallback;
  /// Where a check goes if it fails, on the way to the original nest.
  BasicBlock *OnFailure = Fallback;
  ScopExpander Expander;
  std::vector<Deferred> Pending;

  /// Whether a product or a sum of the check has overflowed so far.
  Value *Overflowed = nullptr;
  /// The shared variable or the heap block of each scalar that has one.
  MapVector<const Instruction *, Value *> ScalarMemory;
  Value *HeapBlock = nullptr;
  /// The shared variables that each thread accumulates a part of.
  struct Accumulator {
    const void *Key;
    Type *Ty;
    Value *Address;
    Reduction Kind;
  };
  std::vector<Accumulator> Accumulators;
  /// One square root that sets errno. Its callee is the key of the accumulator
  /// that says whether any has failed.
  const CallInst *Root = nullptr;
  /// For each array, and for each scalar by its definition.
  MapVector<const void *, MDNode *> AliasScopes;

  StringMap<Value *> IteratorValues;
  SmallVector<const LoopMark *, 2> OpenMarks;
  MDNode *AccessGroup = nullptr;
  Frame Current;
};

} // namespace frond::polyhedral

#endif // FROND_LIB_POLYHEDRAL_CODEGEN_GENERATOR_H
