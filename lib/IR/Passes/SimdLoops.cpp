//===- SimdLoops.cpp - What the optimiser is told of a simd loop ----------===//
//
// The vectoriser runs each instruction for all lanes before the next one, which
// preserves the forward dependences if the accesses are still in lexical order.
// Its one exception is an interleave group: strided loads move up to the first
// of their group, and strided stores down to the last.
//
//===----------------------------------------------------------------------===//

#include "Passes/SimdLoops.h"
#include "Support/Emitter.h"
#include "VectorABI/VectorVariants.h"

#include "frond/IR/Optimize.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/VFABIDemangler.h"

namespace frond::ir {

static constexpr StringLiteral SimdProperty = "frond.loop.simd";
static constexpr StringLiteral ParallelProperty = "llvm.loop.parallel_accesses";

void markSimdLoop(BranchInst &Latch, ArrayRef<Instruction *> Accesses,
                  bool IsConcurrent) {
  LLVMContext &Context = Latch.getContext();
  auto MakeGroup = [&] { return MDNode::getDistinct(Context, {}); };
  // The loads between two stores share a number. Each access lists a group for
  // every number, so a very long body goes without.
  constexpr size_t MostStores = 128;
  size_t NumStores = count_if(Accesses, IsaPred<StoreInst>);
  SmallVector<Metadata *> Groups;
  if (IsConcurrent && !Accesses.empty()) {
    MDNode *Group = MakeGroup();
    for (Instruction *I : Accesses)
      I->setMetadata(LLVMContext::MD_access_group, Group);
    addLoopHint(&Latch, ParallelProperty, Group);
  } else if (!Accesses.empty() && NumStores <= MostStores) {
    // With the "from" groups in falling order and then the "up to" groups in
    // falling order, the groups of an access lie side by side.
    size_t Count = 2 * NumStores + 1, StoresSoFar = 0;
    std::generate_n(std::back_inserter(Groups), 2 * Count, MakeGroup);
    for (Instruction *I : Accesses) {
      size_t Number =
          isa<StoreInst>(I) ? 2 * StoresSoFar++ + 1 : 2 * StoresSoFar;
      I->setMetadata(LLVMContext::MD_access_group,
                     MDNode::get(Context, ArrayRef(Groups).slice(
                                              Count - 1 - Number, Count + 1)));
    }
  }
  addLoopHint(&Latch, SimdProperty, MDNode::get(Context, Groups));
}

/// The groups that markSimdLoop listed; null if \p L is no simd loop.
static MDNode *findGroups(const Loop &L) {
  MDNode *Property = findOptionMDForLoop(&L, SimdProperty);
  return Property ? cast<MDNode>(Property->getOperand(1)) : nullptr;
}

namespace {

class SimdProver {
public:
  SimdProver(Loop &L, MDNode &Groups, FunctionAnalysisManager &Analyses);

  bool run();

private:
  /// A load, a store, or a call of a function with vector variants.
  struct Access {
    Instruction *I;
    /// The lowest and the highest lexical number that it stands for.
    std::optional<std::pair<size_t, size_t>> Numbers;
  };

  std::optional<std::pair<size_t, size_t>> readNumbers(Instruction &I) const;
  bool reaches(Instruction &From, Instruction &To) const;
  const SCEV *getAddress(Instruction &I) const;
  bool keepApart(Instruction &A, Instruction &B) const;
  bool mayDepend(Instruction &A, Instruction &B);
  bool isInLexicalOrder();
  bool mayBeStrided(Instruction &I) const;
  SmallVector<Instruction *> findHarmfulMoves();
  bool canCheckAtRunTime() const;

  Loop &L;
  MDNode &Groups;
  Function &Fn;
  FunctionAnalysisManager &Analyses;
  ScalarEvolution &SE;
  BatchAAResults AA;
  /// In an order that an iteration could run them in.
  SmallVector<Access> Accesses;
  bool HasCall = false;
  /// Alias scopes that begin in the loop say nothing of other iterations.
  bool HasOwnScopes = false;
};

} // namespace

SimdProver::SimdProver(Loop &L, MDNode &Groups,
                       FunctionAnalysisManager &Analyses)
    : L(L), Groups(Groups), Fn(*L.getHeader()->getParent()), Analyses(Analyses),
      SE(Analyses.getResult<ScalarEvolutionAnalysis>(Fn)),
      AA(Analyses.getResult<AAManager>(Fn)) {
  AA.enableCrossIterationMode();
  LoopBlocksRPO Order(&L);
  Order.perform(&Analyses.getResult<LoopAnalysis>(Fn));
  for (BasicBlock *Block : Order)
    for (Instruction &I : *Block) {
      HasOwnScopes |= isa<NoAliasScopeDeclInst>(I);
      bool IsCall = isOfferedVectorVariants(I) && I.mayReadOrWriteMemory();
      HasCall |= IsCall;
      if (IsCall || isa<LoadInst, StoreInst>(I))
        Accesses.push_back({&I, readNumbers(I)});
    }
}

std::optional<std::pair<size_t, size_t>>
SimdProver::readNumbers(Instruction &I) const {
  MDNode *Own = I.getMetadata(LLVMContext::MD_access_group);
  if (!Own)
    return std::nullopt;
  SmallPtrSet<const Metadata *, 16> In(Own->op_begin(), Own->op_end());
  size_t Count = Groups.getNumOperands() / 2;
  std::optional<size_t> First, Last;
  for (auto [Index, Group] : enumerate(Groups.operands()))
    if (In.contains(Group)) {
      First = First.value_or(Index);
      Last = Index;
    }
  if (!First || *First >= Count || *Last < Count)
    return std::nullopt;
  return std::pair(Count - 1 - *First, 2 * Count - 1 - *Last);
}

/// Whether an iteration can run \p To after \p From. The vectoriser is free to
/// order the arms of a branch as it likes.
bool SimdProver::reaches(Instruction &From, Instruction &To) const {
  if (From.getParent() == To.getParent())
    return From.comesBefore(&To);
  SmallSetVector<BasicBlock *, 8> Reached;
  Reached.insert(From.getParent());
  for (size_t I = 0; I != Reached.size(); ++I)
    for (BasicBlock *Next : successors(Reached[I]))
      if (Next != L.getHeader() && L.contains(Next))
        Reached.insert(Next);
  return Reached.contains(To.getParent());
}

const SCEV *SimdProver::getAddress(Instruction &I) const {
  return SE.getSCEV(getLoadStorePointerOperand(&I));
}

static uint64_t getAccessSize(const Instruction &I) {
  return I.getDataLayout()
      .getTypeStoreSize(getLoadStoreType(&I))
      .getKnownMinValue();
}

/// Whether \p A and \p B step along together, in such a way that neither
/// touches what the other does in another iteration.
bool SimdProver::keepApart(Instruction &A, Instruction &B) const {
  const auto *Walk = dyn_cast<SCEVAddRecExpr>(getAddress(A));
  if (!Walk || Walk->getLoop() != &L ||
      Walk->getType() != getAddress(B)->getType())
    return false;
  const auto *Step = dyn_cast<SCEVConstant>(Walk->getStepRecurrence(SE));
  std::optional<APInt> Distance =
      SE.computeConstantDifference(getAddress(B), Walk);
  if (!Step || !Distance || !Step->getAPInt().isSignedIntN(32) ||
      !Distance->isSignedIntN(32))
    return false;
  // Together they lie within one step.
  int64_t Offset = Distance->getSExtValue();
  int64_t End = std::max<int64_t>(getAccessSize(A), Offset + getAccessSize(B));
  return End - std::min<int64_t>(Offset, 0) <=
         std::abs(Step->getAPInt().getSExtValue());
}

/// Whether there may be a dependence between different iterations.
bool SimdProver::mayDepend(Instruction &A, Instruction &B) {
  if (!A.mayWriteToMemory() && !B.mayWriteToMemory())
    return false;
  if (isa<CallInst>(A) || isa<CallInst>(B))
    return true;
  auto Anywhere = [&](Instruction &I) {
    AAMDNodes Tags = I.getAAMetadata();
    if (HasOwnScopes)
      Tags.Scope = Tags.NoAlias = nullptr;
    return MemoryLocation::getBeforeOrAfter(getLoadStorePointerOperand(&I),
                                            Tags);
  };
  return !AA.isNoAlias(Anywhere(A), Anywhere(B)) && !keepApart(A, B);
}

bool SimdProver::isInLexicalOrder() {
  if (!all_of(Accesses, [](const Access &A) { return A.Numbers.has_value(); }))
    return false;
  for (auto [Index, A] : enumerate(Accesses))
    for (const Access &B : drop_begin(Accesses, Index + 1)) {
      // Copies of one store have no forward dependence on each other.
      bool AreCopies =
          A.Numbers == B.Numbers && A.Numbers->first == A.Numbers->second;
      if (!AreCopies && mayDepend(*A.I, *B.I) &&
          !(A.Numbers->second < B.Numbers->first && reaches(*A.I, *B.I)))
        return false;
    }
  return true;
}

/// The vectoriser may assume that an index does not wrap, or that an unknown
/// factor is 1, and check that before the loop.
bool SimdProver::mayBeStrided(Instruction &I) const {
  if (isa<CallInst>(I))
    return false;
  const SCEVAddRecExpr *Walk = PredicatedScalarEvolution(SE, L).getAsAddRec(
      getLoadStorePointerOperand(&I));
  if (!Walk || Walk->getLoop() != &L)
    return false;
  const auto *Step = dyn_cast<SCEVConstant>(Walk->getStepRecurrence(SE));
  return !Step || Step->getAPInt().abs() != getAccessSize(I);
}

/// The accesses that an interleave group could move past one that they may
/// depend on, or that may depend on them.
SmallVector<Instruction *> SimdProver::findHarmfulMoves() {
  SmallVector<size_t> Strided;
  for (auto [Index, A] : enumerate(Accesses))
    if (mayBeStrided(*A.I))
      Strided.push_back(Index);

  SmallVector<Instruction *> Harmful;
  for (size_t From : Strided) {
    Instruction &Moved = *Accesses[From].I;
    size_t To = From;
    for (size_t Index : Strided)
      if (Instruction &Mate = *Accesses[Index].I;
          Mate.getOpcode() == Moved.getOpcode() &&
          SE.getPointerBase(getAddress(Mate)) ==
              SE.getPointerBase(getAddress(Moved)))
        To = isa<LoadInst>(Moved) ? std::min(To, Index) : std::max(To, Index);
    // Members of one group can overlap too, so the far end counts.
    for (size_t Index : seq_inclusive(std::min(From, To), std::max(From, To)))
      if (Index != From && mayDepend(Moved, *Accesses[Index].I)) {
        Harmful.push_back(&Moved);
        break;
      }
  }
  return Harmful;
}

/// Keeps \p Access out of every interleave group, by an offset of zero that is
/// not folded until after the vectoriser.
static void isolate(Instruction &Access) {
  Use &Address = Access.getOperandUse(Access.getNumOperands() - 1);
  IRBuilder<> B(&*Access.getFunction()->getEntryBlock().getFirstInsertionPt());
  Value *Zero = B.CreateFreeze(Constant::getNullValue(
      Access.getDataLayout().getIndexType(Address->getType())));
  B.SetInsertPoint(&Access);
  Address.set(B.CreatePtrAdd(Address, Zero));
}

bool SimdProver::canCheckAtRunTime() const {
  constexpr unsigned MostChecks = 32;
  const LoopAccessInfo &Info =
      Analyses.getResult<LoopAccessAnalysis>(Fn).getInfo(L);
  return Info.canVectorizeMemory() &&
         Info.getNumRuntimePointerChecks() <= MostChecks;
}

bool SimdProver::run() {
  constexpr size_t MostAccesses = 512; // The proof looks at every pair.
  bool IsProved = !Accesses.empty() && Accesses.size() <= MostAccesses &&
                  isInLexicalOrder();
  // LLVM's own analysis keeps its groups safe, except that it ignores calls.
  if (!IsProved && !HasCall)
    return false;
  SmallVector<Instruction *> Harmful = findHarmfulMoves();
  // Interleave groups behind a check are quicker than no groups.
  if (IsProved && !Harmful.empty() && canCheckAtRunTime())
    return false;
  for (Instruction *I : Harmful)
    isolate(*I);
  if (!Harmful.empty())
    SE.forgetLoop(&L);
  if (IsProved) // All are in the group of the accesses from number 0 on.
    addLoopHint(L.getLoopLatch()->getTerminator(), ParallelProperty,
                Groups.getOperand(Groups.getNumOperands() / 2 - 1));
  return IsProved || !Harmful.empty();
}

/// Turns `c ? s + x : s` into `s + (c ? x : -0.0)`, which has the same value.
/// The vectoriser knows the first as a reduction only under fast math.
static bool makeUnconditional(SelectInst &Choice) {
  for (unsigned Arm : {1, 2}) {
    auto *Step = dyn_cast<BinaryOperator>(Choice.getOperand(Arm));
    Value *Partial = Choice.getOperand(3 - Arm);
    if (!Step || !Step->hasOneUse() ||
        !is_contained({Instruction::FAdd, Instruction::FSub, Instruction::FMul},
                      Step->getOpcode()) ||
        !Step->hasAllowReassoc())
      continue;
    bool IsOnRight = Step->isCommutative() && Step->getOperand(1) == Partial;
    if (!IsOnRight && Step->getOperand(0) != Partial)
      continue;
    Value *Term = Step->getOperand(IsOnRight ? 0 : 1);
    Value *Identity = ConstantExpr::getBinOpIdentity(
        Step->getOpcode(), Step->getType(), /*AllowRHSConstant=*/true);
    IRBuilder<> B(&Choice);
    Term = B.CreateSelect(Choice.getCondition(), Arm == 1 ? Term : Identity,
                          Arm == 1 ? Identity : Term);
    Step->moveBefore(Choice.getIterator());
    Step->dropPoisonGeneratingFlags();
    Step->setOperand(0, Partial);
    Step->setOperand(1, Term);
    Choice.replaceAllUsesWith(Step);
    Choice.eraseFromParent();
    return true;
  }
  return false;
}

static bool makeUpdatesUnconditional(Loop &L) {
  bool Changed = false;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : make_early_inc_range(*Block))
      if (auto *Choice = dyn_cast<SelectInst>(&I))
        Changed |= makeUnconditional(*Choice);
  return Changed;
}

/// The vectoriser ignores what a function with variants does to memory. Only a
/// simd loop allows that, and the call's may have been unrolled into another.
static bool withdrawVariants(Loop &L) {
  bool Changed = false;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      if (isOfferedVectorVariants(I) && I.mayReadOrWriteMemory()) {
        cast<CallInst>(I).removeFnAttr(VFABI::MappingsAttrName);
        Changed = true;
      }
  return Changed;
}

PreservedAnalyses ProveSimdPass::run(Function &Fn,
                                     FunctionAnalysisManager &Analyses) {
  bool Changed = false;
  for (Loop *L : Analyses.getResult<LoopAnalysis>(Fn).getLoopsInPreorder()) {
    if (!L->isInnermost() || !L->getLoopLatch())
      continue;
    if (MDNode *Groups = findGroups(*L)) {
      Changed |= makeUpdatesUnconditional(*L);
      Changed |= SimdProver(*L, *Groups, Analyses).run();
    } else {
      Changed |= withdrawVariants(*L);
    }
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

PreservedAnalyses ForgetSimdPass::run(Function &Fn,
                                      FunctionAnalysisManager &Analyses) {
  bool Changed = false;
  for (Loop *L : Analyses.getResult<LoopAnalysis>(Fn).getLoopsInPreorder()) {
    // With `order(concurrent)` there are no groups, and the claim stays true.
    MDNode *Groups = findGroups(*L);
    if (!Groups || Groups->getNumOperands() == 0)
      continue;
    L->setLoopID(makePostTransformationMetadata(
        Fn.getContext(), L->getLoopID(), {SimdProperty, ParallelProperty}, {}));
    Changed = true;
  }
  if (!Changed)
    return PreservedAnalyses::all();
  PreservedAnalyses Kept;
  Kept.preserveSet<CFGAnalyses>();
  return Kept;
}

} // namespace frond::ir
