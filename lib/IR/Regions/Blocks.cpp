//===- Blocks.cpp - Questions about a body's control flow -----------------===//

#include "Regions/Blocks.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/CFG.h"

namespace frond::ir {

SmallVector<BasicBlock *, 2> listDeadEnd(BasicBlock &First) {
  auto IsPlain = [](const Instruction &I) {
    return !isa<PHINode>(I) && classifyMarker(I) == MarkerKind::None;
  };
  SmallSetVector<BasicBlock *, 2> Blocks;
  for (BasicBlock *Block = &First;
       Block && all_of(*Block, IsPlain) && Blocks.insert(Block);
       Block = Block->getSingleSuccessor())
    if (isa<UnreachableInst>(Block->getTerminator()))
      return Blocks.takeVector();
  return {};
}

bool hasCycle(ArrayRef<BasicBlock *> Blocks) {
  // Take away blocks that nothing leads to, until none is left or none is free.
  SmallDenseMap<const BasicBlock *, unsigned, 16> Incoming;
  for (const BasicBlock *Block : Blocks)
    Incoming[Block] = 0;
  for (const BasicBlock *Block : Blocks)
    for (const BasicBlock *Next : successors(Block))
      if (auto Found = Incoming.find(Next); Found != Incoming.end())
        ++Found->second;
  SmallVector<const BasicBlock *> Free(make_filter_range(
      Blocks, [&](const BasicBlock *Block) { return Incoming[Block] == 0; }));
  for (size_t I = 0; I != Free.size(); ++I)
    for (const BasicBlock *Next : successors(Free[I]))
      if (auto Found = Incoming.find(Next);
          Found != Incoming.end() && --Found->second == 0)
        Free.push_back(Next);
  return Free.size() != Blocks.size();
}

bool alwaysMeets(const Region &R, ArrayRef<const BasicBlock *> Starts,
                 function_ref<bool(const Region &)> IsWanted) {
  SmallPtrSet<const BasicBlock *, 8> Unseen(from_range, R.Blocks);
  for (const Region *Child : R.Children)
    if (IsWanted(*Child))
      Unseen.erase(Child->Marker->getParent());
  SmallVector<const BasicBlock *> Worklist(Starts);
  while (!Worklist.empty()) {
    const BasicBlock *Block = Worklist.pop_back_val();
    if (!Unseen.erase(Block))
      continue;
    if (isa<ReturnInst, ResumeInst>(Block->getTerminator()) ||
        any_of(R.Ends, [&](auto *End) { return End->getParent() == Block; }))
      return false;
    append_range(Worklist, successors(Block));
  }
  return true;
}

void addBlocksBefore(const Region &Point, BlockSet &Found) {
  const Region &Loop = *Point.Parent;
  SmallPtrSet<BasicBlock *, 16> Body(from_range, Loop.Blocks);
  SmallVector<BasicBlock *> Work = {Point.Marker->getParent()};
  while (!Work.empty())
    for (BasicBlock *Before : predecessors(Work.pop_back_val()))
      if (Body.contains(Before) && Found.insert(Before))
        Work.push_back(Before);
}

} // namespace frond::ir
