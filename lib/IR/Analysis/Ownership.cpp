//===- Ownership.cpp - Whose an object is ---------------------------------===//

#include "Analysis/Ownership.h"
#include "Regions/Copies.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"

namespace frond::ir {

/// The unit in whose function the body of \p S runs.
static const Strategy *findBodyHome(const Strategy *S) {
  return !S || isOutlined(S->U->kind()) ? S : S->Home;
}

/// Of \p Outer and the units around it, the innermost whose body has \p I.
const Strategy *Ownership::findAround(const Strategy *Outer,
                                      const Instruction &I) {
  if (RegionOf.empty())
    for (const Region &R : Tree.Regions) {
      for (const BasicBlock *Block : R.Blocks)
        RegionOf.try_emplace(Block, &R);
      for (const Region::LateCopy &Late : R.LateCopies)
        for (const BasicBlock *Block : Late.Source->Blocks)
          RegionOf[Block] = &R;
    }
  const Region *R = RegionOf.lookup(I.getParent());
  auto *Local = dyn_cast<AllocaInst>(const_cast<Instruction *>(&I));
  // An alloca that only one outlined region uses moves in with it.
  while (Outer && Outer->R != R && !Outer->R->Locals.contains(Local))
    Outer = Outer->Outer;
  return Outer;
}

Ownership::Object Ownership::find(const Strategy *Outer, const Region &R,
                                  unsigned Var) {
  for (; Outer && Outer->R == &R; Outer = Outer->Outer)
    if (std::optional<unsigned> Number = Outer->U->PrivateOf[Var];
        Number && !Outer->Privates[*Number].StaysShared)
      return {false, findBodyHome(Outer), true, &Outer->U->Privates[*Number]};

  const Value *Base =
      getUnderlyingObject(R.operand(R.What->Operands.Vars[Var].Address));
  const auto *I = dyn_cast<Instruction>(Base);
  if (const auto *Parameter = dyn_cast<Argument>(Base))
    return {false, nullptr,
            Parameter->hasByValAttr() || Parameter->hasStructRetAttr()};
  if (!I)
    return {true};
  Outer = findAround(Outer, *I);
  if (classifyMarker(*I) != MarkerKind::Var)
    return {false, findBodyHome(Outer), isa<AllocaInst>(I) || isNoAliasCall(I)};
  assert(Outer && "an address comes from a region around its use");
  return find(Outer, *Outer->R, *readNumber(*cast<CallInst>(I)));
}

bool Ownership::isShared(const Strategy &S, const VarSpec &Var) {
  Object Found = find(S.Outer, *S.R, Var.Index);
  if (Found.IsGlobal)
    return true;
  const Strategy *Home = S.Home;
  for (; Home && Home != Found.Home; Home = Home->Home)
    if (Home->U->kind() == omp::OMPD_parallel ||
        Home->U->kind() == omp::OMPD_teams)
      return true;
  return false;
}

bool Ownership::isPrivate(const Strategy &S, const Private &P) {
  if (P.IsOriginalPrivate)
    return *P.IsOriginalPrivate;
  Object Found = find(S.Outer, *S.R, P.Var->Index);
  // A pointer that is private may still point to what is shared.
  return Found.IsMade && Found.Home == S.Home &&
         (!P.Var->IsIndirect || (Found.Copy && Found.Copy->Section));
}

} // namespace frond::ir
