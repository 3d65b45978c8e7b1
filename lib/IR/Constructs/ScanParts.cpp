//===- ScanParts.cpp - A loop's body, divided at its scan points ----------===//

#include "Constructs/ScanParts.h"

#include "llvm/IR/CFG.h"

namespace frond::ir {

ScanParts::ScanParts(Region &Loop) : Loop(Loop) {
  SmallPtrSet<const Instruction *, 2> Points;
  for (const Region *Child : Loop.Children)
    if (Child->is(omp::OMPD_scan))
      Points.insert(Child->Marker);

  SmallVector<std::pair<BasicBlock *, unsigned>> Worklist = {{Loop.Entry, 0}};
  while (!Worklist.empty()) {
    auto [Block, Part] = Worklist.pop_back_val();
    if (auto *Known = PartOf.find(&Block->front()); Known != PartOf.end()) {
      CanSkipAPoint |=
          Known->second != Part && !isa<UnreachableInst>(Block->back());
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

bool ScanParts::isRepeatable(const Value *V, unsigned Depth) const {
  auto *I = dyn_cast<Instruction>(const_cast<Value *>(V));
  if (!I || !PartOf.contains(I) || classifyMarker(*I) == MarkerKind::Var)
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
    return fault("every iteration must pass each 'scan' exactly once");
  if (InitPoint &&
      PartOf.lookup(InitPoint->Marker) > PartOf.lookup(Point.Marker))
    return fault("'scan init_complete' must come before the other 'scan'");
  for (auto [I, Part] : PartOf)
    for (const Use &U : I->operands())
      if (crosses(U) && !isRepeatable(U))
        return fault(describe(*U) +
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

void ScanParts::separate() {
  // A front end may keep the loop's variable in a slot of its own.
  SmallVector<StoreInst *> Setup;
  for (Instruction &I : *Loop.Entry)
    if (auto *Store = dyn_cast<StoreInst>(&I);
        Store && isa<AllocaInst>(Store->getPointerOperand()) &&
        !PartOf.contains(cast<Instruction>(Store->getPointerOperand())) &&
        !isa<Constant>(Store->getValueOperand()) &&
        isRepeatable(Store->getValueOperand()))
      Setup.push_back(Store);
  for (Region *Child : Loop.Children)
    if (Child->is(omp::OMPD_scan))
      for (StoreInst *Store : reverse(Setup))
        repeat(Store, &Child->Exit->front());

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
