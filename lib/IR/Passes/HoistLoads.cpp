//===- HoistLoads.cpp - Taking loads of fields out of loops ---------------===//
//
// The loads may decide where the stores go and how often the loop runs. So they
// are hoisted first, in a copy of the loop, and the stores' ranges are worked
// out from that. If no range touches a loaded address, then by induction no
// iteration of the original would have seen another value.
//
// The copy is sure to be free of undefined behaviour only until a store does
// overwrite a field. So what ScalarEvolution says of its addresses holds up to
// that store, but its trip count is only a guess, which is checked too. The
// checks may see values that the program never uses, and must neither trap nor
// let one poison value spoil the other checks.
//
//   check:  hoisted loads; no overlap ? copy : original
//
//===----------------------------------------------------------------------===//

#include "frond/IR/Optimize.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace frond::ir {
namespace {

class LoadHoister {
public:
  LoadHoister(Function &Fn, FunctionAnalysisManager &Analyses)
      : Layout(Fn.getDataLayout()), AA(Analyses.getResult<AAManager>(Fn)),
        Loops(Analyses.getResult<LoopAnalysis>(Fn)),
        Dominators(Analyses.getResult<DominatorTreeAnalysis>(Fn)),
        SE(Analyses.getResult<ScalarEvolutionAnalysis>(Fn)),
        Assumptions(Analyses.getResult<AssumptionAnalysis>(Fn)) {}

  bool run(Loop &Original);

private:
  bool findStores(Loop &L);
  bool hasInvariantOperands(Loop &L, Instruction &I) const;
  bool canHoist(Loop &L, Instruction &I);
  void findInvariants(Loop &L);
  bool hasGuardedDivision(Loop &L) const;
  Loop *copyLoop(Loop &Original, ValueToValueMapTy &Map);
  Value *hoist(Loop &Copy, ValueToValueMapTy &Map);
  Value *emitHazard(Loop &Copy, ValueToValueMapTy &Map);

  const DataLayout &Layout;
  AAResults &AA;
  LoopInfo &Loops;
  DominatorTree &Dominators;
  ScalarEvolution &SE;
  AssumptionCache &Assumptions;

  /// These are of the original loop. Invariants are in the order of their uses.
  SmallVector<StoreInst *> Stores;
  SmallSetVector<Instruction *, 8> Invariants;
  /// For each store, the hoisted loads that it may overwrite.
  SmallMapVector<StoreInst *, SmallVector<LoadInst *>, 4> Threats;
  /// Invariants whose early value may be one that the loop never sees.
  SmallPtrSet<const Value *, 8> Unconfirmed;
  /// Some facts about aliases hold only within an iteration.
  bool HasOwnScopes = false;
  BranchInst *Choice = nullptr;
};

/// Computes, in front of a loop, what its iterations will do.
class Forecaster {
public:
  /// The bytes from Low on that a store may write in any iteration. They may
  /// wrap around. If IsUnknown holds, there are too many to count.
  struct Range {
    Value *Low, *Length, *IsUnknown;
  };

  Forecaster(Loop &L, ScalarEvolution &SE, Instruction &Before)
      : L(L), SE(SE), Assuming(SE, L), Expander(SE, "forecast"), B(&Before),
        Word(B.getIntPtrTy(Before.getDataLayout())) {}

  /// Guesses the number of the last iteration, and returns whether the loop
  /// would go on after it. Null if there is no guess. This comes first.
  Value *emitRunsLonger();
  std::optional<Range> emitRange(StoreInst &Store);
  /// Returns whether an assumption behind the other answers fails.
  Value *finish();

private:
  Value *expand(const SCEV *S);
  const SCEVAddRecExpr *findWalk(Value *V);
  Value *emitLastValue(Value *V);

  Loop &L;
  ScalarEvolution &SE;
  PredicatedScalarEvolution Assuming;
  SCEVExpander Expander;
  IRBuilder<> B;
  IntegerType *Word;
  Value *LastIteration = nullptr;
  SmallDenseMap<Value *, Value *> LastValues;
};

} // namespace

Value *Forecaster::expand(const SCEV *S) {
  return B.CreateFreeze(Expander.expandCodeFor(S, nullptr, B.GetInsertPoint()));
}

/// \p V as a first value and a fixed step, or null.
const SCEVAddRecExpr *Forecaster::findWalk(Value *V) {
  if (!SE.isSCEVable(V->getType()))
    return nullptr;
  const SCEVAddRecExpr *Walk = Assuming.getAsAddRec(V);
  return Walk && Walk->isAffine() && Walk->getLoop() == &L ? Walk : nullptr;
}

/// Repeats the loop's own instructions, with arithmetic that wraps.
Value *Forecaster::emitLastValue(Value *V) {
  if (L.isLoopInvariant(V))
    return V;
  if (Value *Known = LastValues.lookup(V))
    return Known;
  auto *I = cast<Instruction>(V);
  if (isa<PHINode>(I)) {
    const SCEVAddRecExpr *Walk = findWalk(I);
    if (!Walk)
      return nullptr;
    Value *First = expand(Walk->getStart());
    Value *Step = expand(Walk->getStepRecurrence(SE));
    Value *Distance =
        B.CreateMul(Step, B.CreateZExtOrTrunc(LastIteration, Step->getType()));
    return LastValues[V] = I->getType()->isPointerTy()
                               ? B.CreatePtrAdd(First, Distance)
                               : B.CreateAdd(First, Distance);
  }
  if (I->mayReadOrWriteMemory() ||
      !isSafeToSpeculativelyExecuteWithVariableReplaced(I))
    return nullptr;
  SmallVector<Value *, 4> Operands;
  for (Value *Operand : I->operands())
    if (!Operands.emplace_back(emitLastValue(Operand)))
      return nullptr;
  Instruction *Last = B.Insert(I->clone());
  for (auto [Index, Operand] : enumerate(Operands))
    Last->setOperand(Index, Operand);
  Last->dropUBImplyingAttrsAndMetadata();
  Last->dropPoisonGeneratingAnnotations();
  return LastValues[V] = Last;
}

Value *Forecaster::emitRunsLonger() {
  const SCEV *Repeats = Assuming.getBackedgeTakenCount();
  auto *Latch = dyn_cast<BranchInst>(L.getLoopLatch()->getTerminator());
  if (!Latch || isa<SCEVCouldNotCompute>(Repeats) ||
      SE.getTypeSizeInBits(Repeats->getType()) > Word->getBitWidth())
    return nullptr;
  LastIteration = B.CreateZExt(expand(Repeats), Word);
  Value *Condition = emitLastValue(Latch->getCondition());
  if (!Condition)
    return nullptr;
  return B.CreateFreeze(
      L.contains(Latch->getSuccessor(0)) ? Condition : B.CreateNot(Condition));
}

static uint64_t getStoreSize(const Instruction &Access) {
  return Access.getDataLayout().getTypeStoreSize(getLoadStoreType(&Access));
}

std::optional<Forecaster::Range> Forecaster::emitRange(StoreInst &Store) {
  assert(LastIteration && "emitRunsLonger comes first");
  Value *Size = ConstantInt::get(Word, getStoreSize(Store));
  const SCEV *Address = Assuming.getSCEV(Store.getPointerOperand());
  if (SE.isLoopInvariant(Address, &L))
    return Range{B.CreatePtrToInt(expand(Address), Word), Size, B.getFalse()};
  const SCEVAddRecExpr *Walk = findWalk(Store.getPointerOperand());
  if (!Walk)
    return std::nullopt;
  Value *First = B.CreatePtrToInt(expand(Walk->getStart()), Word);
  Value *Step = B.CreateSExt(expand(Walk->getStepRecurrence(SE)), Word);
  Value *Product = B.CreateBinaryIntrinsic(Intrinsic::smul_with_overflow,
                                           LastIteration, Step);
  Value *Span = B.CreateExtractValue(Product, 0), *Falls = B.CreateIsNeg(Span);
  return Range{
      B.CreateSelect(Falls, B.CreateAdd(First, Span), First),
      B.CreateAdd(B.CreateSelect(Falls, B.CreateNeg(Span), Span), Size),
      B.CreateOr(B.CreateExtractValue(Product, 1),
                 B.CreateIsNeg(LastIteration))};
}

Value *Forecaster::finish() {
  Value *Fails = B.getFalse();
  for (const SCEVPredicate *Assumption :
       cast<SCEVUnionPredicate>(Assuming.getPredicate()).getPredicates())
    Fails = B.CreateOr(B.CreateFreeze(Expander.expandCodeForPredicate(
                           Assumption, &*B.GetInsertPoint())),
                       Fails);
  for (Instruction *I : Expander.getAllInsertedInstructions()) {
    I->dropPoisonGeneratingAnnotations();
    // The loop may never come to a division by zero, but this code would.
    if (I->getOpcode() == Instruction::UDiv &&
        !isSafeToSpeculativelyExecute(I)) {
      IRBuilder<> Before(I);
      I->setOperand(
          1, Before.CreateBinaryIntrinsic(Intrinsic::umax,
                                          Before.CreateFreeze(I->getOperand(1)),
                                          ConstantInt::get(I->getType(), 1)));
    }
  }
  return Fails;
}

/// Whether the addresses and sizes of such accesses can be compared as numbers.
static bool isComparable(const Instruction &Access) {
  return getLoadStoreAddressSpace(&Access) == 0 &&
         !getLoadStoreType(&Access)->isScalableTy();
}

/// Fails if the loop touches memory in any other way than by plain accesses.
bool LoadHoister::findStores(Loop &L) {
  constexpr unsigned MostInstructions = 400, MostStores = 8;
  unsigned Size = 0;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (++Size > MostInstructions || I.isAtomic() || I.isVolatile() ||
          (isa<LoadInst, StoreInst>(I) && !isComparable(I)) ||
          (Call && (Call->isConvergent() || Call->cannotDuplicate())))
        return false;
      if (auto *Store = dyn_cast<StoreInst>(&I))
        Stores.push_back(Store);
      else if (isa<NoAliasScopeDeclInst>(I))
        HasOwnScopes = true;
      else if (I.mayHaveSideEffects() && !isa<AssumeInst>(I))
        return false;
    }
  return !Stores.empty() && Stores.size() <= MostStores;
}

bool LoadHoister::hasInvariantOperands(Loop &L, Instruction &I) const {
  return all_of(I.operands(), [&](Value *V) {
    return L.isLoopInvariant(V) || Invariants.contains(cast<Instruction>(V));
  });
}

bool LoadHoister::canHoist(Loop &L, Instruction &I) {
  if (isa<PHINode>(I) || I.isTerminator() || !hasInvariantOperands(L, I))
    return false;
  auto *Load = dyn_cast<LoadInst>(&I);
  if (!Load)
    return !I.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&I);
  // The address must be one that the first iteration would use.
  if (Unconfirmed.contains(Load->getPointerOperand()))
    return false;
  if (Dominators.dominates(I.getParent(), L.getLoopLatch()))
    return true;
  if (HasOwnScopes || !isSafeToSpeculativelyExecute(&I))
    return false;
  Unconfirmed.insert(Load);
  return true;
}

void LoadHoister::findInvariants(Loop &L) {
  LoopBlocksRPO Order(&L);
  Order.perform(&Loops);
  SmallVector<StoreInst *> Earlier;
  for (BasicBlock *Block : Order)
    for (Instruction &I : *Block) {
      if (auto *Store = dyn_cast<StoreInst>(&I))
        Earlier.push_back(Store);
      if (!canHoist(L, I))
        continue;
      Invariants.insert(&I);
      if (any_of(I.operands(),
                 [&](Value *V) { return Unconfirmed.contains(V); }))
        Unconfirmed.insert(&I);
      auto *Load = dyn_cast<LoadInst>(&I);
      for (StoreInst *Store : Stores) {
        if (!Load || AA.isNoAlias(MemoryLocation::get(Load),
                                  MemoryLocation::getBeforeOrAfter(
                                      Store->getPointerOperand(),
                                      Store->getAAMetadata())))
          continue;
        Threats[Store].push_back(Load);
        if (is_contained(Earlier, Store))
          Unconfirmed.insert(Load);
      }
    }
}

/// The vectoriser would move such a division into its own checks, where it can
/// trap. The original loop is safe from that, since it is not vectorised.
bool LoadHoister::hasGuardedDivision(Loop &L) const {
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      if (is_contained({Instruction::UDiv, Instruction::URem}, I.getOpcode()) &&
          !isSafeToSpeculativelyExecute(&I) && hasInvariantOperands(L, I) &&
          !Dominators.dominates(Block, L.getLoopLatch()))
        return true;
  return false;
}

Loop *LoadHoister::copyLoop(Loop &Original, ValueToValueMapTy &Map) {
  BasicBlock *Check = Original.getLoopPreheader();
  Check = SplitBlock(Check, Check->getTerminator(), &Dominators, &Loops);
  BasicBlock *Before =
      SplitBlock(Check, Check->getTerminator(), &Dominators, &Loops);
  SmallVector<BasicBlock *> Blocks;
  Loop *Copy = cloneLoopWithPreheader(Before, Check, &Original, Map, ".hoisted",
                                      &Loops, &Dominators, Blocks);
  remapInstructionsInBlocks(Blocks, Map);
  Check->getTerminator()->eraseFromParent();
  // Behind a constant condition, ScalarEvolution would prove anything.
  IRBuilder<> B(Check);
  Choice = B.CreateCondBr(B.CreateFreeze(PoisonValue::get(B.getInt1Ty())),
                          Before, Copy->getLoopPreheader());

  BasicBlock *Exit = Original.getExitBlock();
  for (PHINode &Phi : Exit->phis()) {
    Value *Result = Phi.getIncomingValue(0), *Twin = Map.lookup(Result);
    Phi.addIncoming(Twin ? Twin : Result, Copy->getLoopLatch());
    SE.forgetValue(&Phi);
  }
  Dominators.changeImmediateDominator(Exit, Check);
  return Copy;
}

/// Returns whether some hoisted value is not the one that the loop starts with.
Value *LoadHoister::hoist(Loop &Copy, ValueToValueMapTy &Map) {
  IRBuilder<> B(Choice);
  Value *Differs = B.getFalse();
  for (Instruction *I : Invariants) {
    auto *Twin = cast<Instruction>(Map[I]);
    Twin->moveBefore(Choice->getIterator());
    Twin->updateLocationAfterHoist();
    Twin->dropUBImplyingAttrsAndMetadata({LLVMContext::MD_tbaa});
  }
  // The optimiser has a field read at the end of one iteration for the next.
  for (PHINode &Phi : make_early_inc_range(Copy.getHeader()->phis())) {
    Value *First = Phi.getIncomingValueForBlock(Copy.getLoopPreheader());
    auto *Later =
        dyn_cast<LoadInst>(Phi.getIncomingValueForBlock(Copy.getLoopLatch()));
    if (!Later || Copy.contains(Later) || !Phi.getType()->isIntOrPtrTy())
      continue;
    Differs = B.CreateOr(B.CreateFreeze(B.CreateICmpNE(First, Later)), Differs);
    Phi.replaceAllUsesWith(Later);
    Phi.eraseFromParent();
  }
  return Differs;
}

/// Returns whether a store might overwrite a hoisted field. Null if that cannot
/// be told in advance.
Value *LoadHoister::emitHazard(Loop &Copy, ValueToValueMapTy &Map) {
  Forecaster Forecast(Copy, SE, *Choice);
  IRBuilder<> B(Choice);
  Value *Hazard = Forecast.emitRunsLonger();
  for (auto &[Store, Loads] : Threats) {
    std::optional<Forecaster::Range> Written =
        Hazard ? Forecast.emitRange(*cast<StoreInst>(Map[Store]))
               : std::nullopt;
    if (!Written) {
      Hazard = nullptr;
      break;
    }
    Hazard = B.CreateOr(Hazard, Written->IsUnknown);
    Type *Word = Written->Low->getType();
    for (LoadInst *Load : Loads) {
      // Counted from the range's start, the field's last byte is then near.
      Value *Field = B.CreatePtrToInt(
          cast<LoadInst>(Map[Load])->getPointerOperand(), Word);
      Value *Rest = ConstantInt::get(Word, getStoreSize(*Load) - 1);
      Value *Overlaps =
          B.CreateICmpULT(B.CreateSub(B.CreateAdd(Field, Rest), Written->Low),
                          B.CreateAdd(Written->Length, Rest));
      Hazard = B.CreateOr(Hazard, B.CreateFreeze(Overlaps));
    }
  }
  Value *IsUnfounded = Forecast.finish();
  return Hazard ? B.CreateOr(Hazard, IsUnfounded) : nullptr;
}

bool LoadHoister::run(Loop &Original) {
  if (!Original.getLoopLatch() ||
      Original.getExitingBlock() != Original.getLoopLatch() ||
      !findStores(Original))
    return false;
  findInvariants(Original);
  if (Threats.empty() || hasGuardedDivision(Original))
    return false;
  simplifyLoop(&Original, &Dominators, &Loops, &SE, &Assumptions, nullptr,
               false);
  if (!Original.isLoopSimplifyForm() || !Original.getExitBlock())
    return true;
  formLCSSA(Original, Dominators, &Loops, &SE);

  ValueToValueMapTy Map;
  Loop *Copy = copyLoop(Original, Map);
  Value *Differs = hoist(*Copy, Map);
  Value *Hazard = emitHazard(*Copy, Map);
  // On failure the copy is left unreachable, for the optimiser to remove.
  IRBuilder<> B(Choice);
  auto *Unknown = cast<Instruction>(Choice->getCondition());
  Choice->setCondition(Hazard ? B.CreateOr(Hazard, Differs) : B.getTrue());
  Unknown->eraseFromParent();
  if (Hazard) // It seldom runs, so vector code for it would be wasted.
    addStringMetadataToLoop(&Original, "llvm.loop.isvectorized", 1);
  return true;
}

PreservedAnalyses HoistLoadsPass::run(Function &Fn,
                                      FunctionAnalysisManager &Analyses) {
  if (!Fn.hasFnAttribute(LoweredAttribute) || Fn.hasOptSize())
    return PreservedAnalyses::all();
  bool Changed = false;
  for (Loop *L : Analyses.getResult<LoopAnalysis>(Fn).getLoopsInPreorder())
    if (L->isInnermost())
      Changed |= LoadHoister(Fn, Analyses).run(*L);
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

} // namespace frond::ir
