//===- HoistLoads.cpp - Taking loads of fields out of loops ---------------===//
//
// The loads may decide where the stores go and how often the loop runs. So they
// are hoisted first, in a copy of the loop, and the stores' ranges are worked
// out from that. If no range touches a loaded address, then by induction no
// iteration of the original would have seen another value.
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
#include "llvm/IR/Module.h"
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
  bool canHoist(Loop &L, Instruction &I);
  LoadInst *findNeighbour(LoadInst &Load) const;
  void findInvariants(Loop &L);
  Loop *copyLoop(Loop &Original, ValueToValueMapTy &Map);
  Value *hoist(Loop &Copy, ValueToValueMapTy &Map);
  Value *emitOverlap(Loop &Copy, ValueToValueMapTy &Map);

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
  /// For a load that may never run, one from nearby that does.
  SmallDenseMap<Instruction *, LoadInst *> Neighbours;
  /// Some facts about aliases hold only within an iteration.
  bool HasOwnScopes = false;
  BranchInst *Choice = nullptr;
};

} // namespace

/// Fails if the loop touches memory in any other way than by plain accesses.
bool LoadHoister::findStores(Loop &L) {
  constexpr unsigned MostInstructions = 400, MostStores = 8;
  unsigned Size = 0;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (++Size > MostInstructions || I.isAtomic() || I.isVolatile() ||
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

bool LoadHoister::canHoist(Loop &L, Instruction &I) {
  auto IsInvariant = [&](Value *V) {
    return L.isLoopInvariant(V) || Invariants.contains(cast<Instruction>(V));
  };
  if (isa<PHINode>(I) || I.isTerminator() || !all_of(I.operands(), IsInvariant))
    return false;
  auto *Load = dyn_cast<LoadInst>(&I);
  if (!Load)
    return !I.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&I);
  // The address must be one that the first iteration would use.
  if (Unconfirmed.contains(Load->getPointerOperand()) ||
      Load->getType()->isScalableTy())
    return false;
  if (Dominators.dominates(I.getParent(), L.getLoopLatch()))
    return true;
  if (HasOwnScopes)
    return false;
  if (isSafeToSpeculativelyExecute(&I))
    return true;
  LoadInst *Neighbour = findNeighbour(*Load);
  if (Neighbour) {
    Neighbours[Load] = Neighbour;
    Unconfirmed.insert(Load);
  }
  return Neighbour;
}

/// Another field of the same object that is certain to be read. Where only
/// pages are protected, that shows its page to be readable.
LoadInst *LoadHoister::findNeighbour(LoadInst &Load) const {
  if (!Load.getModule()->getTargetTriple().isX86() ||
      mustSuppressSpeculation(Load))
    return nullptr;
  Value *Object = Load.getPointerOperand()->stripInBoundsConstantOffsets();
  for (Instruction *I : Invariants)
    if (auto *Other = dyn_cast<LoadInst>(I);
        Other && !Neighbours.contains(Other) &&
        Other->getPointerOperand()->stripInBoundsConstantOffsets() == Object)
      return Other;
  return nullptr;
}

/// Has \p Load read from the start of the page of \p Readable instead, if it
/// lies on another. Returns whether it does.
static Value *keepToPage(LoadInst &Load, Value *Readable) {
  constexpr int64_t PageBytes = 4096;
  IRBuilder<> B(&Load);
  const DataLayout &Layout = Load.getDataLayout();
  Type *Word = B.getIntPtrTy(Layout);
  Value *Page =
      B.CreateIntrinsic(Intrinsic::ptrmask, {Readable->getType(), Word},
                        {Readable, ConstantInt::getSigned(Word, -PageBytes)});
  Value *Address = B.CreateFreeze(Load.getPointerOperand());
  Value *Offset = B.CreateSub(B.CreatePtrToInt(Address, Word),
                              B.CreatePtrToInt(Page, Word));
  Value *IsOff = B.CreateICmpUGT(
      Offset, ConstantInt::get(
                  Word, PageBytes - Layout.getTypeStoreSize(Load.getType())));
  Load.setOperand(LoadInst::getPointerOperandIndex(),
                  B.CreateSelect(IsOff, Page, Address));
  Load.setVolatile(true); // It may lie outside any object.
  Load.dropUnknownNonDebugMetadata();
  return IsOff;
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
  Choice = BranchInst::Create(Before, Copy->getLoopPreheader(),
                              ConstantInt::getTrue(Check->getContext()), Check);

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
    if (LoadInst *Neighbour = Neighbours.lookup(I))
      Differs = B.CreateOr(
          keepToPage(*cast<LoadInst>(Twin),
                     cast<LoadInst>(Map[Neighbour])->getPointerOperand()),
          Differs);
  }
  // The optimiser has a field read at the end of one iteration for the next.
  for (PHINode &Phi : make_early_inc_range(Copy.getHeader()->phis())) {
    Value *First = Phi.getIncomingValueForBlock(Copy.getLoopPreheader());
    auto *Later =
        dyn_cast<LoadInst>(Phi.getIncomingValueForBlock(Copy.getLoopLatch()));
    if (!Later || Copy.contains(Later) || !Phi.getType()->isIntOrPtrTy())
      continue;
    Differs = B.CreateOr(B.CreateICmpNE(First, Later), Differs);
    Phi.replaceAllUsesWith(Later);
    Phi.eraseFromParent();
  }
  return Differs;
}

/// Null if some store has no range that can be told in advance.
Value *LoadHoister::emitOverlap(Loop &Copy, ValueToValueMapTy &Map) {
  PredicatedScalarEvolution Assuming(SE, Copy);
  const SCEV *Repeats = Assuming.getBackedgeTakenCount();
  SCEVExpander Expander(SE, "overlap");
  if (isa<SCEVCouldNotCompute>(Repeats))
    return nullptr;
  // A divisor from before the check has been divided by already, unless it is
  // the loop that divides.
  bool Divides = any_of(Copy.blocks(), [](const BasicBlock *Block) {
    return any_of(*Block, [](const Instruction &I) {
      return is_contained({Instruction::UDiv, Instruction::URem},
                          I.getOpcode()) &&
             !isSafeToSpeculativelyExecute(&I);
    });
  });
  auto MayTrap = [&](const SCEV *S) {
    const auto *Division = dyn_cast<SCEVUDivExpr>(S);
    return Division && !SE.isKnownNonZero(Division->getRHS()) &&
           (Divides ||
            !SE.properlyDominates(Division->getRHS(), Choice->getParent()));
  };
  SmallVector<std::pair<const SCEV *, const SCEV *>> Ends;
  for (auto &[Store, Loads] : Threats) {
    Value *Address = cast<StoreInst>(Map[Store])->getPointerOperand();
    const SCEV *First = Assuming.getSCEV(Address), *Last = First;
    if (!SE.isLoopInvariant(First, &Copy)) {
      const SCEVAddRecExpr *Walk = Assuming.getAsAddRec(Address);
      if (!Walk || !Walk->isAffine() || Walk->getLoop() != &Copy)
        return nullptr;
      Assuming.setNoOverflow(Address, SCEVWrapPredicate::IncrementNUSW);
      First = Walk->getStart();
      Last = Walk->evaluateAtIteration(Repeats, SE);
    }
    if (SCEVExprContains(First, MayTrap) || SCEVExprContains(Last, MayTrap))
      return nullptr;
    Ends.emplace_back(First, Last);
  }

  IRBuilder<> B(Choice);
  Type *Word = B.getIntPtrTy(Layout);
  auto After = [&](Value *Start, Instruction *Access) {
    return B.CreateAdd(
        Start, ConstantInt::get(
                   Word, Layout.getTypeStoreSize(getLoadStoreType(Access))));
  };
  auto Expand = [&](const SCEV *Address) {
    return B.CreatePtrToInt(Expander.expandCodeFor(Address, nullptr, Choice),
                            Word);
  };
  Value *Overlaps =
      Expander.expandCodeForPredicate(&Assuming.getPredicate(), Choice);
  for (auto [Threat, Range] : zip_equal(Threats, Ends)) {
    Value *First = Expand(Range.first), *Last = Expand(Range.second);
    Value *Low = B.CreateBinaryIntrinsic(Intrinsic::umin, First, Last);
    Value *High = After(B.CreateBinaryIntrinsic(Intrinsic::umax, First, Last),
                        Threat.first);
    for (LoadInst *Load : Threat.second) {
      Value *Field = B.CreatePtrToInt(
          cast<LoadInst>(Map[Load])->getPointerOperand(), Word);
      Value *StartsBelow = B.CreateICmpULT(Field, High);
      Overlaps = B.CreateOr(
          Overlaps,
          B.CreateAnd(StartsBelow, B.CreateICmpULT(Low, After(Field, Load))));
    }
  }
  return Overlaps;
}

bool LoadHoister::run(Loop &Original) {
  if (!Original.getLoopLatch() ||
      Original.getExitingBlock() != Original.getLoopLatch() ||
      !findStores(Original))
    return false;
  findInvariants(Original);
  if (Threats.empty())
    return false;
  simplifyLoop(&Original, &Dominators, &Loops, &SE, &Assumptions, nullptr,
               false);
  if (!Original.isLoopSimplifyForm() || !Original.getExitBlock())
    return true;
  formLCSSA(Original, Dominators, &Loops, &SE);

  ValueToValueMapTy Map;
  Loop *Copy = copyLoop(Original, Map);
  Value *Differs = hoist(*Copy, Map);
  // On failure the copy is left unreachable, for the optimiser to remove.
  Value *Overlaps = emitOverlap(*Copy, Map);
  if (!Overlaps) {
    for (auto [Load, Neighbour] : Neighbours)
      cast<LoadInst>(Map[Load])->setVolatile(false);
    return true;
  }
  IRBuilder<> B(Choice);
  Choice->setCondition(B.CreateFreeze(B.CreateLogicalOr(Differs, Overlaps)));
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
