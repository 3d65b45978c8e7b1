//===- Simd.cpp - The simd construct --------------------------------------===//
//
// The loop runs in order, and the vectoriser is told what the directive has
// promised. It is not forced, so a loop that stays scalar draws no warning.
//
//===----------------------------------------------------------------------===//

#include "Accumulators.h"
#include "Constructs.h"
#include "Constructs/Loop.h"
#include "VectorVariants.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

namespace frond::ir {

void emitSimdAssumptions(Lowering &L) {
  Emitter &B = L.B;
  constexpr int64_t DefaultAlignment = 16;
  for (const LeafClause *C : L.U.all(omp::OMPC_aligned)) {
    std::optional<Item> Given = C->find(omp::OMPW_alignment);
    int64_t Alignment = Given ? *L.R.constant(Given->text()) : DefaultAlignment;
    if (!isPowerOf2_64(Alignment) || Alignment > INT32_MAX)
      continue; // True of no address that the optimiser can reason about.
    for (Item I : C->Arguments) {
      // A private pointer has no value yet; the original's is meant.
      const VarSpec &Var = L.var(I);
      Value *Address = L.Outer && &L.Outer->R == &L.R
                           ? L.Outer->Addresses[Var.Index]
                           : L.R.operand(Var.Address);
      B.CreateAlignmentAssumption(
          B.layout(),
          Var.holdsPointer() ? B.CreateLoad(B.getPtrTy(), Address) : Address,
          Alignment);
    }
  }
}

/// Marks the body's accesses as independent of other iterations, except those
/// to memory that every iteration reuses. Fails if it cannot tell them apart.
static bool markIndependent(Lowering &L, const DataEnvironment &Data,
                            MDNode *Group) {
  SmallPtrSet<const Value *, 8> Shared, Reused;
  for (const VarSpec &Var : L.R.What->Operands.Vars)
    Shared.insert(L.Addresses[Var.Index]);
  for (const PrivateCopy &Copy : Data.copies()) {
    Reused.insert(getUnderlyingObject(Copy.address(), /*MaxLookup=*/0));
    if (Copy.Plan.Var->IsIndirect)
      return false;
  }
  auto IsReused = [&](const Value *V) {
    if (!V->getType()->isPointerTy())
      return false;
    V = getUnderlyingObject(V, /*MaxLookup=*/0);
    return Reused.contains(V) || (isa<AllocaInst>(V) && !Shared.contains(V));
  };

  SmallVector<Instruction *> Independent;
  for (BasicBlock *Block : L.R.Blocks)
    for (Instruction &I : *Block) {
      const Value *Accessed = getLoadStorePointerOperand(&I);
      if (Accessed && !IsReused(Accessed))
        Independent.push_back(&I);
      // A reused address that is kept somewhere may come back as any pointer.
      bool MayKeep = isa<StoreInst, PHINode, SelectInst, PtrToIntInst>(I) ||
                     (isa<CallBase>(I) && !isa<IntrinsicInst>(I));
      for (const Use &U : I.operands())
        if (MayKeep && (!Accessed || U.getOperandNo() == 0) && IsReused(U))
          return false;
    }
  for (Instruction *I : Independent)
    I->setMetadata(LLVMContext::MD_access_group, Group);
  return true;
}

static void markNontemporal(Lowering &L, const VarSpec &Var) {
  MDNode *Flag =
      MDNode::get(L.B.getContext(), ConstantAsMetadata::get(L.B.getInt32(1)));
  for (BasicBlock *Block : L.R.Blocks)
    for (Instruction &I : *Block) {
      const Value *Base = getLoadStorePointerOperand(&I);
      Base = Base ? getUnderlyingObject(Base) : nullptr;
      if (Var.holdsPointer())
        Base = isa_and_nonnull<LoadInst>(Base)
                   ? getLoadStorePointerOperand(Base)
                   : nullptr;
      if (Base == L.Addresses[Var.Index])
        I.setMetadata(LLVMContext::MD_nontemporal, Flag);
    }
}

void addSimdHints(Lowering &L, const DataEnvironment &Data, BranchInst &Latch) {
  Emitter &B = L.B;
  for (const LeafClause *C : L.U.all(omp::OMPC_nontemporal))
    for (Item I : C->Arguments)
      markNontemporal(L, L.var(I));

  // Unless the condition is known to hold, the loop must act as a serial one.
  Value *IsAllowed = L.condition(omp::OMPC_if, /*Absent=*/true);
  int64_t Safe = L.R.constant(L.U, omp::OMPC_safelen);
  int64_t Width = L.R.constant(L.U, omp::OMPC_simdlen);
  if (isZero(IsAllowed))
    Width = 1;
  else if (!isOne(IsAllowed))
    return;
  if (Width > 0 && isPowerOf2_64(Width))
    addLoopHint(&Latch, "llvm.loop.vectorize.width",
                ConstantAsMetadata::get(B.getInt32(Width)));
  if (Width == 1 || L.Scan)
    return;

  for (const PrivateCopy &Copy : Data.copies())
    if (Copy.Plan.Use == Private::Reduction &&
        Copy.Values.type()->isFloatingPointTy())
      allowReordering(Copy.address(), Copy.Plan);
  if (Safe == 0)
    for (BasicBlock *Block : L.R.Blocks)
      for (Instruction &I : *Block)
        if (auto *Call = dyn_cast<CallInst>(&I))
          offerVectorVariants(*Call);
  MDNode *Group = MDNode::getDistinct(B.getContext(), {});
  if (Safe == 0 && L.R.Children.empty() && markIndependent(L, Data, Group))
    addLoopHint(&Latch, "llvm.loop.parallel_accesses", Group);
}

static void lowerSimd(Lowering &L) { emitLoop(L, nullptr); }

constexpr omp::Clause SimdClauses[] = {
    omp::OMPC_if,      omp::OMPC_induction,   omp::OMPC_lastprivate,
    omp::OMPC_linear,  omp::OMPC_nontemporal, omp::OMPC_order,
    omp::OMPC_private, omp::OMPC_reduction};
constexpr omp::Clause SimdConstants[] = {omp::OMPC_aligned, omp::OMPC_collapse,
                                         omp::OMPC_safelen, omp::OMPC_simdlen};
const ConstructInfo SimdInfo = {lowerSimd, verifyLoop, SimdClauses,
                                SimdConstants};

} // namespace frond::ir
