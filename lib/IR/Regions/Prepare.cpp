//===- Prepare.cpp - Giving verified regions one regular shape ------------===//
//
// Afterwards each block belongs to one region, each directive's marker ends its
// block, and a body uses what __frond_var gives it directly.
//
//===----------------------------------------------------------------------===//

#include "Regions/Blocks.h"
#include "Regions/Copies.h"
#include "Regions/Steps.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace frond::ir {

void cutOffEnds(RegionTree &Tree) {
  for (Region &R : Tree.Regions)
    for (CallInst *End : R.Ends) {
      BasicBlock *Block = End->getParent();
      for (BasicBlock *Next : successors(Block))
        Next->removePredecessor(Block, /*KeepOneInputPHIs=*/true);
      Block->getTerminator()->eraseFromParent();
      new UnreachableInst(Block->getContext(), Block);
    }

  SmallVector<BasicBlock *> Unreachable;
  for (BasicBlock &Block : *Tree.Fn)
    if (!Tree.Owner.contains(&Block))
      Unreachable.push_back(&Block);
  DeleteDeadBlocks(Unreachable, nullptr, /*KeepOneInputPHIs=*/true);
}

static void separateDeadEnds(RegionTree &Tree) {
  DenseMap<std::pair<Region *, BasicBlock *>, BasicBlock *> Copies;
  for (auto [From, Source, Target] : Tree.SharedDeadEnds) {
    BasicBlock *&Copy = Copies[{From, Target}];
    if (!Copy) {
      ValueToValueMapTy Map;
      SmallVector<BasicBlock *, 2> Blocks = listDeadEnd(*Target);
      copyBlocks(Blocks, Map);
      Copy = cast<BasicBlock>(Map[Target]);
      for (BasicBlock *Block : Blocks)
        From->Blocks.push_back(cast<BasicBlock>(Map[Block]));
    }
    Source->getTerminator()->replaceSuccessorWith(Target, Copy);
    for (Region *Child : From->Children)
      if (Child->Exit == Target && Child->Marker->getParent() == Source)
        Child->Exit = Copy;
  }
}

/// An unoptimised front end keeps a variable's address in a stack slot.
static void forwardAddress(CallInst &Address) {
  for (User *U : make_early_inc_range(Address.users())) {
    auto *Store = dyn_cast<StoreInst>(U);
    auto *Slot =
        Store ? dyn_cast<AllocaInst>(Store->getPointerOperand()) : nullptr;
    auto OnlyReads = [&](User *Other) {
      return Other == Store ||
             cast<Instruction>(Other)->isLifetimeStartOrEnd() ||
             (isa<LoadInst>(Other) && Other->getType() == Address.getType());
    };
    if (!Slot || !all_of(Slot->users(), OnlyReads))
      continue;
    // The new uses go to the front of the list, so the loop does not see them.
    for (User *Reader : make_early_inc_range(Slot->users()))
      if (auto *Load = dyn_cast<LoadInst>(Reader)) {
        Load->replaceAllUsesWith(&Address);
        Load->eraseFromParent();
      }
  }
}

static void splitAtPoints(Region &R) {
  // From the last, so that no instruction is moved twice.
  for (Region *Child : reverse(R.Children))
    if (!Child->Entry) {
      Child->Exit = Child->Marker->getParent()->splitBasicBlock(
          Child->Marker->getNextNode(), "omp.after");
      R.Blocks.push_back(Child->Exit);
    }
}

/// Assignment tracking ties a variable to one alloca in one function.
static void stopTrackingAssignments(Function &Fn) {
  if (!Fn.getSubprogram() || !isAssignmentTrackingEnabled(*Fn.getParent()))
    return;
  for (Instruction &I : Fn.getEntryBlock()) {
    if (!isa<AllocaInst>(I))
      continue;
    // Where its life starts tells which region a variable is declared in.
    Instruction *Place = I.getNextNode();
    for (User *U : I.users())
      if (auto *Call = dyn_cast<IntrinsicInst>(U);
          Call && Call->getIntrinsicID() == Intrinsic::lifetime_start)
        Place = Call;
    for (DbgVariableRecord *Record : at::getDVRAssignmentMarkers(&I))
      Place->getParent()->insertDbgRecordBefore(
          DbgVariableRecord::createDVRDeclare(&I, Record->getVariable(),
                                              Record->getExpression(),
                                              Record->getDebugLoc()),
          Place->getIterator());
  }
  at::deleteAll(&Fn);
}

void prepareRegions(RegionTree &Tree) {
  cutOffEnds(Tree);
  stopTrackingAssignments(*Tree.Fn);
  separateDeadEnds(Tree);
  for (Region &R : Tree.Regions) {
    for (CallInst *Address : R.Vars)
      forwardAddress(*Address);
    splitAtPoints(R);
  }
  makeCopies(Tree, Tree.root());
}

} // namespace frond::ir
