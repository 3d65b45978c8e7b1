//===- ScanParts.cpp - A loop's body, divided at its scan points ----------===//

#include "Regions/ScanParts.h"
#include "Regions/Copies.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace frond::ir {

ScanParts::ScanParts(Region &Loop) : Loop(Loop) {
  SmallPtrSet<const Instruction *, 2> Points;
  for (const Region *Child : Loop.Children)
    if (Child->is(omp::OMPD_scan))
      Points.insert(Child->Marker);

  BlockSet Body = findBodyBlocks(Loop);
  SmallVector<std::pair<BasicBlock *, unsigned>> Worklist = {{Loop.Entry, 0}};
  while (!Worklist.empty()) {
    auto [Block, Part] = Worklist.pop_back_val();
    if (auto *Known = PartOf.find(&Block->front()); Known != PartOf.end()) {
      CanSkipAPoint |= Known->second != Part && listDeadEnd(*Block).empty();
      continue;
    }
    bool Ends = false;
    for (Instruction &I : *Block) {
      PartOf[&I] = Part;
      Part += Points.contains(&I);
      Ends |= classifyMarker(I) == MarkerKind::End;
      CanSkipAPoint |= Part != Points.size() && is_contained(Loop.Ends, &I);
    }
    if (!Ends)
      for (BasicBlock *Next : successors(Block))
        if (Body.contains(Next))
          Worklist.emplace_back(Next, Part);
  }
}

bool ScanParts::crosses(const Use &U) const {
  auto *Def = dyn_cast<Instruction>(U);
  // What __frond_var gives is replaced by an address from outside the loop.
  return Def && PartOf.contains(Def) &&
         classifyMarker(*Def) != MarkerKind::Var &&
         PartOf.lookup(Def) != PartOf.lookup(cast<Instruction>(U.getUser()));
}

static bool isStackSave(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getIntrinsicID() == Intrinsic::stacksave;
}

bool ScanParts::isRepeatable(const Value *V, unsigned Depth) const {
  auto *I = dyn_cast<Instruction>(const_cast<Value *>(V));
  if (!I || !PartOf.contains(I) || classifyMarker(*I) == MarkerKind::Var)
    return true;
  if (isStackSave(*I)) // See restoreStackInEachPart.
    return true;
  if (auto *Load = dyn_cast<LoadInst>(I)) {
    auto *Request = dyn_cast<CallInst>(Load->getPointerOperand());
    if (!Request || !is_contained(Loop.Vars, Request))
      return false;
    const Signature &Operands = Loop.What->Operands;
    uint64_t Index =
        cast<ConstantInt>(Request->getArgOperand(0))->getZExtValue();
    return Operands.findLoop(Operands.Vars[Index]).has_value();
  }
  constexpr unsigned MaxDepth = 8;
  return Depth != MaxDepth &&
         isa<BinaryOperator, UnaryOperator, CastInst, CmpInst,
             GetElementPtrInst, SelectInst>(I) &&
         all_of(I->operands(),
                [&](const Use &U) { return isRepeatable(U, Depth + 1); });
}

Error ScanParts::verify(const Region *InitPoint, const Region &Point) const {
  if (CanSkipAPoint)
    return fault(ErrorKind::BadScan,
                 "every iteration must pass each 'scan' exactly once");
  if (InitPoint &&
      PartOf.lookup(InitPoint->Marker) > PartOf.lookup(Point.Marker))
    return fault(ErrorKind::BadScan,
                 "'scan init_complete' must come before the other 'scan'");
  for (auto [I, Part] : PartOf)
    for (const Use &U : I->operands())
      if (crosses(U) && !isRepeatable(U))
        return fault(ErrorKind::BadScan,
                     describe(*U) +
                         " is computed before 'scan' and used after it");
  return Error::success();
}

Value *ScanParts::repeat(Value *V, Instruction *Before) const {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !PartOf.contains(I) || classifyMarker(*I) == MarkerKind::Var)
    return V;
  Instruction *Copy = I->clone();
  for (Use &U : Copy->operands())
    U.set(repeat(U, Before));
  Copy->insertBefore(Before->getIterator());
  return Copy;
}

/// Whether every path from the start of the body to \p Later passes \p I. The
/// function is in pieces by now, and so has no dominator tree.
bool ScanParts::dominates(const Instruction &I,
                          const Instruction &Later) const {
  if (I.getParent() == Later.getParent())
    return I.comesBefore(&Later);
  SmallSetVector<const BasicBlock *, 16> Reached;
  Reached.insert(Later.getParent());
  for (size_t Next = 0; Next != Reached.size(); ++Next) {
    if (Reached[Next] == Loop.Entry)
      return false;
    for (const BasicBlock *Before : predecessors(Reached[Next]))
      if (Before != I.getParent())
        Reached.insert(Before);
  }
  return true;
}

/// Whether \p I gives a stack slot the value that it keeps for the rest of the
/// iteration, as a front end does with its own copy of the loop's variable.
bool ScanParts::setsUpSlot(Instruction &I) const {
  auto *Store = dyn_cast<StoreInst>(&I);
  auto *Slot =
      Store ? dyn_cast<AllocaInst>(Store->getPointerOperand()) : nullptr;
  if (!Slot || PartOf.contains(Slot) ||
      isa<Constant>(Store->getValueOperand()) ||
      !isRepeatable(Store->getValueOperand()))
    return false;
  return none_of(Slot->users(), [&](User *U) {
    auto *Other = dyn_cast<StoreInst>(U);
    return Other && Other != Store && Other->getPointerOperand() == Slot &&
           PartOf.contains(Other) &&
           PartOf.lookup(Other) == PartOf.lookup(Store) &&
           !dominates(*Other, *Store);
  });
}

/// The scope of a variable-length array may begin in one part and end in
/// another, so each part gives back the stack that it took.
void ScanParts::restoreStackInEachPart() {
  SmallVector<Instruction *> Ends(Loop.Ends.begin(), Loop.Ends.end());
  SmallDenseMap<unsigned, BasicBlock *> Starts = {{0, Loop.Entry}};
  bool HasOpenScope = false;
  for (Region *Child : Loop.Children) {
    if (!Child->is(omp::OMPD_scan))
      continue;
    Ends.push_back(Child->Marker);
    Starts[PartOf.lookup(Child->Marker) + 1] = Child->Exit;
    for (auto [I, Part] : PartOf)
      HasOpenScope |= isStackSave(*I) && dominates(*I, *Child->Marker);
  }
  if (!HasOpenScope)
    return;
  for (Instruction *End : Ends) {
    IRBuilder<> B(&*Starts.at(PartOf.lookup(End))->getFirstInsertionPt());
    Value *Saved = B.CreateStackSave();
    B.SetInsertPoint(End);
    B.CreateStackRestore(Saved);
  }
}

void ScanParts::separate() {
  restoreStackInEachPart();
  SmallVector<Instruction *> Setup;
  for (auto [I, Part] : PartOf)
    if (setsUpSlot(*I))
      Setup.push_back(I);
  for (Region *Child : Loop.Children) {
    if (!Child->is(omp::OMPD_scan))
      continue;
    Instruction *Start = &Child->Exit->front();
    for (Instruction *Store : Setup)
      if (dominates(*Store, *Child->Marker))
        repeat(Store, Start);
  }

  SmallVector<Instruction *> Lifetimes;
  for (auto [I, Part] : PartOf) {
    if (I->isLifetimeStartOrEnd())
      Lifetimes.push_back(I);
    for (Use &U : I->operands())
      if (auto *Phi = dyn_cast<PHINode>(I); crosses(U))
        U.set(repeat(U, Phi ? Phi->getIncomingBlock(U)->getTerminator() : I));
  }
  // A life that starts in one part would not have started in the other.
  for (Instruction *I : Lifetimes)
    I->eraseFromParent();
}

} // namespace frond::ir
