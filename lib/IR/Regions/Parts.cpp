//===- Parts.cpp - Constructs that a transformation applies ---------------===//
//
// `split ... apply(split: simd, parallel for)` is two constructs, one after the
// other. Each gets a marker and a body, as if the front end had written it.
//
//===----------------------------------------------------------------------===//

#include "Regions/Copies.h"
#include "Regions/Steps.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace frond::ir {

bool hasParts(const RegionTree &Tree) {
  return any_of(drop_begin(Tree.Regions),
                [](const Region &R) { return !R.What->Parts.empty(); });
}

/// An unlisted alloca belongs to one region, so each part needs its own.
static void copyOwnAllocas(ArrayRef<BasicBlock *> Blocks,
                           ValueToValueMapTy &Map) {
  SmallPtrSet<BasicBlock *, 16> Inside(from_range, Blocks);
  for (Instruction &I : Blocks.front()->getParent()->getEntryBlock())
    if (isa<AllocaInst>(I) && !I.use_empty() && all_of(I.users(), [&](User *U) {
          return Inside.contains(cast<Instruction>(U)->getParent());
        })) {
      Instruction *Copy = I.clone();
      Copy->insertBefore(I.getIterator());
      Map[&I] = Copy;
    }
}

static void separate(RegionTree &Tree, Region &R) {
  SmallVector<BasicBlock *> Blocks;
  R.forEachRegion([&](Region &Inner) { append_range(Blocks, Inner.Blocks); });
  BasicBlock *Head = R.Marker->getParent();
  IRBuilder<> B(R.Marker);
  auto CreateBlock = [&] {
    return BasicBlock::Create(B.getContext(), "omp.part", Tree.Fn);
  };
  BasicBlock *Done = CreateBlock();
  BranchInst::Create(R.Exit, Done);
  R.Exit->replacePhiUsesWith(Head, Done);

  Tree.PartOf[R.Marker] = 0;
  Instruction *Branch = Head->getTerminator();
  for (unsigned Part = 1; Part != R.What->Parts.size(); ++Part) {
    B.SetInsertPoint(CreateBlock());
    Branch->setSuccessor(1, B.GetInsertBlock());
    // The front end's own check follows the last part.
    if (!R.Parent->CancelChecks.empty()) {
      BasicBlock *GoesOn = CreateBlock();
      B.CreateCondBr(B.Insert(R.Parent->CancelChecks.front()->clone()), Done,
                     GoesOn);
      B.SetInsertPoint(GoesOn);
    }
    ValueToValueMapTy Map;
    Map[Head] = B.GetInsertBlock();
    if (!R.What->Operands.HasOwnLocals)
      copyOwnAllocas(Blocks, Map);
    copyBlocks(Blocks, Map);
    Instruction *Marker = B.Insert(R.Marker->clone());
    Tree.PartOf[Marker] = Part;
    Branch = B.CreateCondBr(Marker, cast<BasicBlock>(Map[R.Entry]), Done);
  }
  Branch->setSuccessor(1, Done);
}

/// Separates the outermost regions that have parts.
static Error separateWithin(RegionTree &Tree, Region &Outer, uint64_t Copies) {
  for (Region *R : Outer.Children) {
    const Recipe &Whole = R->What->Whole ? *R->What->Whole : *R->What;
    uint64_t Inside = Copies * std::max<size_t>(Whole.Parts.size(), 1);
    if (Error Err = Inside != Copies ? checkCopies(*R, Inside)
                                     : Error(Error::success()))
      return Tree.place(*R, std::move(Err));
    if (!R->What->Parts.empty())
      separate(Tree, *R);
    else if (Error Err = separateWithin(Tree, *R, Inside))
      return Err;
  }
  return Error::success();
}

Error separateParts(RegionTree &Tree, RecipeCache &Recipes) {
  while (hasParts(Tree)) {
    cutOffEnds(Tree);
    if (Error Err = separateWithin(Tree, Tree.root(), 1))
      return Err;
    Tree.forgetRegions();
    if (Error Err = discoverRegions(Tree, Recipes))
      return Err;
  }
  return verifyRegions(Tree);
}

Error checkParts(const RegionTree &Tree, RecipeCache &Recipes) {
  ValueToValueMapTy Map;
  RegionTree Trial(*CloneFunction(Tree.Fn, Map), Tree.HasFastPaths);
  Trial.Name = Tree.Name;
  cantFail(discoverRegions(Trial, Recipes));
  Error Err = separateParts(Trial, Recipes);
  Trial.Fn->eraseFromParent();
  return Err;
}

} // namespace frond::ir
