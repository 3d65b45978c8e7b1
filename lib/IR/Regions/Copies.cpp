//===- Copies.cpp - Running a region's code in several places -------------===//

#include "Regions/Copies.h"
#include "Regions/LateArguments.h"
#include "Transform/Plan.h"

#include "llvm/IR/CFG.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace frond::ir {

std::optional<uint64_t> readNumber(const CallInst &Marker) {
  const auto *Number = dyn_cast<ConstantInt>(Marker.getArgOperand(0));
  return Number ? std::optional(Number->getZExtValue()) : std::nullopt;
}

/// Where control goes after \p Question.
static BasicBlock *answer(const CallInst &Question, Choice C) {
  bool IsYes =
      classifyMarker(Question) == C.Kind && readNumber(Question) == C.Number;
  return Question.getParent()->getTerminator()->getSuccessor(IsYes ? 0 : 1);
}

BlockSet findLiveBlocks(const Region &R, Choice C) {
  // The one way on from a block, which is none after an end.
  DenseMap<const BasicBlock *, BasicBlock *> Decided;
  for (const CallInst *Question : R.Choices)
    Decided[Question->getParent()] = answer(*Question, C);
  for (const CallInst *End : R.Ends)
    Decided[End->getParent()] = nullptr;

  BlockSet Live;
  Live.insert(R.Entry);
  for (size_t I = 0; I != Live.size(); ++I)
    if (auto Found = Decided.find(Live[I]); Found == Decided.end())
      Live.insert_range(successors(Live[I]));
    else if (Found->second)
      Live.insert(Found->second);
  return Live;
}

BlockSet findBodyBlocks(const Region &R) {
  BlockSet Blocks = findLiveBlocks(R, {MarkerKind::Body, 0});
  for (unsigned Body = 1; Body < R.What->Operands.NumBodies; ++Body)
    Blocks.insert_range(findLiveBlocks(R, {MarkerKind::Body, Body}));
  return Blocks;
}

bool canCopyBody(const Region &R) {
  return none_of(R.Blocks, std::mem_fn(&BasicBlock::hasAddressTaken)) &&
         all_of(R.Children, [](Region *Child) { return canCopyBody(*Child); });
}

Error checkCopies(const Region &R, uint64_t Total) {
  if (Total > MaxBodyCopies)
    return faultInCopies();
  if (!canCopyBody(R))
    return fault(ErrorKind::Unsupported,
                 "taking the address of a label is not supported here, since " +
                     R.What->name() + " must copy its body");
  return Error::success();
}

/// How often the most copied of the bodies of \p R is there.
static uint64_t countCopies(const Region &R) {
  if (R.isRoot())
    return 1;
  uint64_t Most = 1;
  if (R.Plan)
    for (unsigned Number : R.Plan->Copies)
      Most = std::max<uint64_t>(Most, count(R.Plan->Copies, Number));
  return Most * countCopies(*R.Parent);
}

Error verifyChoices(const Region &R) {
  SmallBitVector IsAskedFor(R.What->Operands.NumBodies);
  for (const CallInst *Question : R.Choices) {
    if (classifyMarker(*Question) != MarkerKind::Body)
      continue;
    std::optional<uint64_t> Number = readNumber(*Question);
    if (!Number || *Number >= IsAskedFor.size())
      return fault(ErrorKind::BadMarker,
                   "the argument of " + BodyMarker +
                       " is not the number of a loop nest of " +
                       R.What->name());
    IsAskedFor.set(*Number);
  }
  if (IsAskedFor.size() > 1 && !IsAskedFor.all())
    return fault(ErrorKind::BadMarker,
                 "loop nest " + Twine(IsAskedFor.find_first_unset()) + " of " +
                     R.What->name() + " has no body");
  if (Error Err = verifyLateArguments(R))
    return Err;
  bool HasSeveral = R.Plan && R.Plan->Copies.size() > 1;
  return HasSeveral ? checkCopies(R, countCopies(R)) : Error::success();
}

void copyBlocks(ArrayRef<BasicBlock *> Blocks, ValueToValueMapTy &Map) {
  SmallVector<BasicBlock *> Copies;
  for (BasicBlock *Block : Blocks) {
    Copies.push_back(CloneBasicBlock(Block, Map, "", Block->getParent()));
    Map[Block] = Copies.back();
  }
  remapInstructionsInBlocks(Copies, Map);
}

/// Keeps the elements that have copies, and puts those in their places.
template <typename List>
static void remapList(List &Values, const ValueToValueMapTy &Map) {
  for (auto *&V : Values)
    V = cast_or_null<std::remove_reference_t<decltype(*V)>>(Map.lookup(V));
  erase(Values, nullptr);
}

static Region &copyRegion(RegionTree &Tree, const Region &From,
                          const ValueToValueMapTy &Map) {
  Region &To = Tree.Regions.emplace_back(From);
  To.Entry = cast_or_null<BasicBlock>(Map.lookup(From.Entry));
  remapList(To.Blocks, Map);
  for (auto *Calls :
       {&To.Ends, &To.Vars, &To.CancelChecks, &To.Choices, &To.Gives})
    remapList(*Calls, Map);
  To.Children.clear();
  for (const Region *Child : From.Children)
    if (Value *Marker = Map.lookup(Child->Marker)) {
      Region *Copy = &copyRegion(Tree, *Child, Map);
      Copy->Marker = cast<CallInst>(Marker);
      Copy->Exit = cast<BasicBlock>(Map.lookup(Child->Exit));
      To.Children.push_back(Copy);
    }
  return To;
}

Region &copyBody(RegionTree &Tree, const Region &R, Choice C) {
  BlockSet Live = findLiveBlocks(R, C);
  ValueToValueMapTy Map;
  copyBlocks(Live.getArrayRef(), Map);
  Region &Copy = copyRegion(Tree, R, Map);
  for (CallInst *Question : std::exchange(Copy.Choices, {})) {
    BasicBlock *Block = Question->getParent(), *Next = answer(*Question, C);
    Block->getTerminator()->eraseFromParent();
    BranchInst::Create(Next, Block)->setDebugLoc(Question->getDebugLoc());
    Question->eraseFromParent();
  }
  for (BasicBlock *Original : Live) {
    auto *Block = cast<BasicBlock>(Map[Original]);
    // Such a block has no other copy, and the original is about to go.
    if (BlockAddress *Address = BlockAddress::lookup(Original))
      Address->replaceAllUsesWith(BlockAddress::get(Block));
    for (PHINode &Phi : Block->phis())
      Phi.removeIncomingValueIf(
          [&](unsigned I) {
            BasicBlock *From = Phi.getIncomingBlock(I);
            return From != R.Marker->getParent() &&
                   !is_contained(predecessors(Block), From);
          },
          /*DeletePHIIfEmpty=*/false);
  }
  return Copy;
}

/// Points the blocks and regions that were copied into \p R at their owners.
static void adoptContents(RegionTree &Tree, Region &R) {
  R.forEachRegion([&](Region &Inner) {
    for (BasicBlock *Block : Inner.Blocks)
      Tree.Owner[Block] = &Inner;
    for (Region *Child : Inner.Children) {
      Child->Parent = &Inner;
      Child->Home = isOutlined(Child->What->kind()) ? Child : Inner.Home;
    }
  });
}

/// Makes \p R hold the code of \p Copies, in place of its own.
static void replaceBody(RegionTree &Tree, Region &R,
                        ArrayRef<Region *> Copies) {
  SmallVector<BasicBlock *> Old;
  SmallVector<Region *> Emptied(Copies);
  R.forEachRegion([&](Region &Inner) {
    append_range(Old, Inner.Blocks);
    Emptied.push_back(&Inner);
  });
  erase(Emptied, &R);
  R.Entry = Copies.front()->Entry;
  R.Marker->getParent()->getTerminator()->setSuccessor(0, R.Entry);
  for (BasicBlock *Block : Old)
    Tree.Owner.erase(Block);
  DeleteDeadBlocks(Old, nullptr, /*KeepOneInputPHIs=*/true);

  auto Gather = [&](auto Member) {
    (R.*Member).clear();
    for (Region *Copy : Copies)
      append_range(R.*Member, Copy->*Member);
  };
  Gather(&Region::Blocks);
  Gather(&Region::Children);
  for (auto Member : {&Region::Ends, &Region::Vars, &Region::CancelChecks,
                      &Region::Choices, &Region::Gives})
    Gather(Member);
  for (Region *Copy : Copies)
    R.Bodies.push_back({Copy->Entry, Copy->Ends});
  for (Region *Unused : Emptied)
    *Unused = Region();
  adoptContents(Tree, R);
}

void makeCopies(RegionTree &Tree, Region &R) {
  if (!R.Choices.empty() || (R.Plan && R.Plan->Copies.size() > 1)) {
    prepareLateArguments(Tree, R);
    SmallVector<Region *> Copies;
    for (unsigned Number :
         R.Plan ? R.Plan->Copies : SmallVector<unsigned, 2>{0})
      Copies.push_back(&copyBody(Tree, R, {MarkerKind::Body, Number}));
    replaceBody(Tree, R, Copies);
  } else if (R.Plan) {
    R.Bodies.push_back({R.Entry, R.Ends});
  }
  for (const Region::LateCopy &Late : R.LateCopies) {
    adoptContents(Tree, *Late.Source);
    for (Region *Child : Late.Source->Children)
      makeCopies(Tree, *Child);
  }
  for (Region *Child : R.Children)
    makeCopies(Tree, *Child);
}

} // namespace frond::ir
