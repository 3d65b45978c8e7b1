//===- Simd.cpp - The simd construct --------------------------------------===//
//
// The loop runs in order, and the vectoriser is told what the directive has
// promised. It is not forced, so a loop that stays scalar draws no warning.
//
//===----------------------------------------------------------------------===//

#include "Constructs/Simd.h"
#include "Analysis/Accumulators.h"
#include "Passes/SimdLoops.h"
#include "VectorABI/VectorVariants.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

namespace frond::ir {

// The `aligned` clause declares this of the program (OpenMP 6.0, 7.12).
void emitSimdAssumptions(Lowering &L) {
  Emitter &B = L.B;
  constexpr int64_t DefaultAlignment = 16;
  for (auto [Var, Given] : L.Given.Aligned) {
    int64_t Alignment = Given ? L.R.constant(Given) : DefaultAlignment;
    if (!isPowerOf2_64(Alignment) || Alignment > INT32_MAX)
      continue; // True of no address that the optimiser can reason about.
                // A private pointer has no value yet; the original's is meant.

    Value *Address = L.Outer && &L.Outer->R == &L.R
                         ? L.Outer->Addresses[Var->Index]
                         : L.operand(Var->Address);
    B.CreateAlignmentAssumption(
        B.layout(),
        Var->holdsPointer() ? B.CreateLoad(B.getPtrTy(), Address) : Address,
        Alignment);
  }
}

/// Whether \p I is a load or a store that is neither atomic nor volatile.
static bool isPlainAccess(const Instruction &I) {
  return isa<LoadInst, StoreInst>(I) && !I.isAtomic() && !I.isVolatile();
}

/// The front end's blocks in the loop of \p Latch, each after those that lead
/// to it within an iteration.
static SmallVector<BasicBlock *> orderBody(const Region &R, BranchInst &Latch) {
  SmallPtrSet<BasicBlock *, 16> Body(from_range, R.Blocks);
  SmallPtrSet<BasicBlock *, 16> Visited = {Latch.getSuccessor(1)};
  SmallVector<BasicBlock *> Order;
  for (BasicBlock *Block : post_order_ext(Latch.getSuccessor(0), Visited))
    if (Body.contains(Block))
      Order.push_back(Block);
  std::reverse(Order.begin(), Order.end());
  return Order;
}

/// The body's accesses, except those to memory that stands for a copy in each
/// lane but is reused by every iteration. None if it cannot tell them apart.
static SmallVector<Instruction *>
findSharedAccesses(Lowering &L, const DataEnvironment &Data,
                   BranchInst &Latch) {
  SmallPtrSet<const Value *, 8> Shared, Reused;
  for (const VarSpec &Var : L.R.What->Operands.Vars)
    Shared.insert(L.Addresses[Var.Index]);
  for (const PrivateCopy &Copy : Data.copies()) {
    Reused.insert(getUnderlyingObject(Copy.address(), /*MaxLookup=*/0));
    if (Copy.Plan.Var->IsIndirect)
      return {};
  }
  auto IsReused = [&](const Value *V) {
    if (!V->getType()->isPointerTy())
      return false;
    V = getUnderlyingObject(V, /*MaxLookup=*/0);
    return Reused.contains(V) || (isa<AllocaInst>(V) && !Shared.contains(V));
  };

  SmallVector<Instruction *> Found;
  for (BasicBlock *Block : orderBody(L.R, Latch))
    for (Instruction &I : *Block) {
      const Value *Accessed = getLoadStorePointerOperand(&I);
      if (isPlainAccess(I) && !IsReused(Accessed))
        Found.push_back(&I);
      // A reused address that is kept somewhere may come back as any pointer.
      bool MayKeep = isa<StoreInst, PHINode, SelectInst, PtrToIntInst,
                         InsertValueInst, InsertElementInst>(I) ||
                     (isa<CallBase>(I) && !isa<IntrinsicInst>(I));
      for (const Use &U : I.operands())
        if (MayKeep && (!Accessed || U.getOperandNo() == 0) && IsReused(U) &&
            !isStoredUnread(U))
          return {};
    }
  return Found;
}

/// Returns whether it marked a store.
static bool markNontemporal(Lowering &L, const VarSpec &Var) {
  MDNode *Flag =
      MDNode::get(L.B.getContext(), ConstantAsMetadata::get(L.B.getInt32(1)));
  bool HasStore = false;
  for (BasicBlock *Block : L.R.Blocks)
    for (Instruction &I : *Block) {
      if (!isPlainAccess(I))
        continue;
      const Value *Base = getUnderlyingObject(getLoadStorePointerOperand(&I));
      if (Var.holdsPointer())
        Base = isa<LoadInst>(Base) ? getLoadStorePointerOperand(Base) : nullptr;
      if (Base != L.Addresses[Var.Index])
        continue;
      I.setMetadata(LLVMContext::MD_nontemporal, Flag);
      HasStore |= isa<StoreInst>(I);
    }
  return HasStore;
}

/// On x86 a release does not order nontemporal stores. So a fence follows the
/// loop, and a body with a directive, which might release, gets none of them.
static void applyNontemporal(Lowering &L) {
  if (!L.R.Children.empty())
    return;
  bool HasStore = false;
  for (const VarSpec *Var : L.Given.Nontemporal)
    HasStore |= markNontemporal(L, *Var);
  if (HasStore)
    L.B.CreateFence(AtomicOrdering::SequentiallyConsistent);
}

void addSimdHints(Lowering &L, const DataEnvironment &Data, BranchInst &Latch) {
  Emitter &B = L.B;
  applyNontemporal(L);

  // Unless the condition is known to hold, the loop must act as a serial one.
  Value *IsAllowed = L.condition(L.Given.SimdIf, /*Absent=*/true);
  int64_t Safe = L.R.constant(L.Given.Safelen);
  int64_t Width = L.R.constant(L.Given.Simdlen);
  if (isZero(IsAllowed))
    Width = 1;
  else if (!isOne(IsAllowed))
    return;
  if (Width > 0 && isPowerOf2_64(Width))
    addLoopHint(&Latch, "llvm.loop.vectorize.width",
                ConstantAsMetadata::get(B.getInt32(Width)));
  if (Width == 1 || L.Loop.Scan)
    return;

  for (const PrivateCopy &Copy : Data.copies())
    if (Copy.Plan.Use == Private::Reduction &&
        Copy.From.Values.type()->isFloatingPointTy())
      allowReordering(Copy.address(), Copy.Plan);
  // LLVM cannot be told of a safe distance, so it must find that for itself.
  if (Safe != 0)
    return;
  for (BasicBlock *Block : L.R.Blocks)
    for (Instruction &I : *Block)
      if (auto *Call = dyn_cast<CallInst>(&I))
        offerVectorVariants(*Call);
  SmallVector<Instruction *> Accesses;
  if (L.R.Children.empty())
    Accesses = findSharedAccesses(L, Data, Latch);
  markSimdLoop(Latch, Accesses, L.Given.IsConcurrent);
}

} // namespace frond::ir
