//===- Invariants.cpp - Bounds and bases that a nest loads ----------------===//

#include "Model/Invariants.h"

#include "frond/Polyhedral/ScopExpander.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/IntrinsicInst.h"

namespace frond::polyhedral {

/// What the addresses and the control of loops are computed from.
static SetVector<const Value *> findIndexValues(const Scop &S) {
  SetVector<const Value *> Found;
  for (const BasicBlock *Block : S.Nest.blocks()) {
    const Loop *L = S.Analyses.LI.getLoopFor(Block);
    if (!L->isInnermost() || L->isLoopExiting(Block))
      Found.insert(Block->getTerminator());
    for (const Instruction &I : *Block)
      if (const Value *Pointer = getLoadStorePointerOperand(&I))
        Found.insert(Pointer);
      else if (isa<MemIntrinsic>(I))
        Found.insert(&I);
  }
  for (size_t Next = 0; Next != Found.size(); ++Next)
    if (!S.Nest.isLoopInvariant(Found[Next]))
      Found.insert_range(cast<Instruction>(Found[Next])->operand_values());
  return Found;
}

Hoister::Hoister(Scop &S) : S(S), SE(S.Analyses.SE) {
  for (BasicBlock *Block : S.Nest.blocks())
    for (Instruction &I : *Block)
      if (isa<StoreInst, MemIntrinsic>(I) || setsErrno(I))
        Stores.push_back(&I);
  SetVector<const Value *> Wanted = findIndexValues(S);
  LoopBlocksRPO Order(&S.Nest);
  Order.perform(&S.Analyses.LI);
  for (BasicBlock *Block : Order)
    for (Instruction &I : *Block)
      if (auto *Load = dyn_cast<LoadInst>(&I))
        visitLoad(*Load, Wanted.contains(Load));
      else if (I.isIntDivRem() && I.getType()->isIntegerTy() &&
               Wanted.contains(&I))
        visitDivision(I);
}

Hoister::~Hoister() {
  for (auto [U, Original] : reverse(Replaced))
    U->set(Original);
  // Code generation gives each stand-in its operand.
  for (const Invariant &Hoisted : S.Invariants)
    if (isa<PoisonValue>(Hoisted.StandIn->getOperand(0)))
      Hoisted.StandIn->eraseFromParent();
}

bool Hoister::mayChange(const Instruction &Load,
                        const Instruction &Store) const {
  if (setsErrno(Store))
    return mayAccessErrno(Load);
  // A scope that is declared in the nest holds for one iteration only.
  MemoryLocation Location = MemoryLocation::get(&Load);
  Location.AATags.Scope = Location.AATags.NoAlias = nullptr;
  return isModSet(S.Analyses.AA.getModRefInfo(&Store, Location));
}

/// Finds the branches between the nest's header and the load.
bool Hoister::findGuards(Invariant &Hoisted) const {
  BasicBlock *Block = Hoisted.Original->getParent();
  const Loop *Scope = S.Analyses.LI.getLoopFor(Block);
  while (Block != S.Nest.getHeader()) {
    BasicBlock *Above = S.Analyses.DT.getNode(Block)->getIDom()->getBlock();
    if (!S.Analyses.PDT.dominates(Block, Above)) {
      auto *Branch = dyn_cast<BranchInst>(Above->getTerminator());
      if (!Branch || !Branch->isConditional() ||
          !is_contained(successors(Above), Block))
        return false;
      const SCEV *Holds = SE.getSCEV(Branch->getCondition());
      if (!ScopExpander::canExpand(SE, S.Nest, Holds, Scope))
        return false;
      Hoisted.Guards.push_back(
          Branch->getSuccessor(0) == Block ? Holds : SE.getNotSCEV(Holds));
    }
    Block = Above;
  }
  for (const Loop *L = Scope; S.Nest.contains(L); L = L->getParentLoop()) {
    const SCEV *Repeats = SE.getBackedgeTakenCount(L);
    bool IsKnown = ScopExpander::canExpand(SE, S.Nest, Repeats, L);
    Hoisted.Loops.emplace_back(L, IsKnown ? Repeats : nullptr);
  }
  return true;
}

/// The guards and the address rest on earlier loads. So the nest must read the
/// load's object before any store that could change those.
bool Hoister::isReadBeforeAnyChange(const Invariant &Hoisted) const {
  return all_of(Stores, [&](const Instruction *Store) {
    auto IsChanged = [&](const Invariant &Earlier) {
      return isa<LoadInst>(Earlier.Original) &&
             mayChange(*Earlier.Original, *Store);
    };
    auto ReadsObjectFirst = [&](const Invariant &Other) {
      return isa<LoadInst>(Other.Original) &&
             isa<SCEVConstant>(
                 SE.getMinusSCEV(Other.Expression, Hoisted.Expression)) &&
             S.Analyses.DT.dominates(Other.Original, Store);
    };
    return none_of(S.Invariants, IsChanged) || ReadsObjectFirst(Hoisted) ||
           any_of(S.Invariants, ReadsObjectFirst);
  });
}

void Hoister::replace(Instruction &I, Instruction &StandIn) {
  SE.forgetValue(&I);
  SE.forgetTopmostLoop(&S.Nest);
  for (Use &U : make_early_inc_range(I.uses()))
    if (S.Nest.contains(cast<Instruction>(U.getUser()))) {
      Replaced.emplace_back(&U, &I);
      U.set(&StandIn);
    }
}

void Hoister::add(Invariant Hoisted) {
  constexpr unsigned MaxInvariants = 32;
  if (S.Invariants.size() == MaxInvariants)
    return;
  Hoisted.StandIn = new FreezeInst(
      PoisonValue::get(Hoisted.Original->getType()), "",
      S.Nest.getLoopPredecessor()->getTerminator()->getIterator());
  replace(*Hoisted.Original, *Hoisted.StandIn);
  S.Invariants.push_back(std::move(Hoisted));
}

/// ScalarEvolution takes a signed division for a new value in each iteration.
void Hoister::visitDivision(Instruction &Division) {
  const SCEV *Result = SE.getSCEV(&Division);
  if (!isa<SCEVUnknown>(Result) ||
      !ScopExpander::canExpand(SE, S.Nest, Result, S.Nest.getParentLoop()))
    return;
  for (const Invariant &Earlier : S.Invariants)
    if (Earlier.Original->isIdenticalTo(&Division))
      return replace(Division, *Earlier.StandIn);
  add({&Division, Result, nullptr, {}, {}});
}

void Hoister::visitLoad(LoadInst &Load, bool IsWanted) {
  Type *Ty = Load.getType();
  if (!Ty->isIntOrPtrTy() || SE.getTypeSizeInBits(Ty) > 64 ||
      Load.getPointerAddressSpace() != 0)
    return;
  Value *Pointer = Load.getPointerOperand();
  const SCEV *Address = SE.getSCEV(Pointer);
  if (!ScopExpander::canExpand(SE, S.Nest, Address, S.Nest.getParentLoop()))
    return;
  for (const Invariant &Earlier : S.Invariants)
    if (Earlier.Expression == Address && Earlier.Original->getType() == Ty)
      return replace(Load, *Earlier.StandIn);

  // The run-time check would never hold for an element of a written array.
  auto IsLikelyChange = [&](Instruction *Store) {
    Value *Target = getLoadStorePointerOperand(Store);
    return (setsErrno(*Store) ||
            (Target && SE.getPointerBase(SE.getSCEV(Target)) ==
                           SE.getPointerBase(Address))) &&
           mayChange(Load, *Store);
  };
  if (!IsWanted || any_of(Stores, IsLikelyChange))
    return;
  Invariant Hoisted{&Load, Address, nullptr, {}, {}};
  if (isDereferenceableAndAlignedPointer(Pointer, Ty, Load.getAlign(),
                                         Load.getDataLayout()) ||
      (findGuards(Hoisted) && isReadBeforeAnyChange(Hoisted)))
    add(std::move(Hoisted));
}

} // namespace frond::polyhedral
