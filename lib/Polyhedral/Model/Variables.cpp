//===- Variables.cpp - Accumulators and reductions ------------------------===//

// SSA form splits an accumulator into a phi for each loop that it passes
// through. The copies between those would pin the loops in their order.

#include "Model/Affine.h"

#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/IR/IntrinsicInst.h"

namespace frond::polyhedral {

using InstructionSet = SetVector<Instruction *>;
using Pair = std::pair<const Instruction *, const Instruction *>;

/// \p First, and all in the nest that is computed from it.
static InstructionSet findDerived(const Scop &S, Instruction *First) {
  InstructionSet Found;
  Found.insert(First);
  for (size_t Next = 0; Next != Found.size(); ++Next)
    for (User *U : Found[Next]->users())
      if (S.Nest.contains(cast<Instruction>(U)))
        Found.insert(cast<Instruction>(U));
  return Found;
}

/// Whether \p From, which is copied to \p Phi, is computed from that in turn.
/// Any other copy would only gain dependences by sharing a variable.
static bool isAccumulation(const Scop &S, PHINode *Phi, Instruction *From) {
  InstructionSet Derived = findDerived(S, Phi), Cycle;
  if (Derived.contains(From))
    Cycle.insert(From);
  for (size_t Next = 0; Next != Cycle.size(); ++Next) {
    if (!isa<PHINode>(Cycle[Next]))
      return true;
    for (Value *Operand : Cycle[Next]->operands())
      if (auto *I = dyn_cast<Instruction>(Operand); Derived.contains(I))
        Cycle.insert(I);
  }
  return false;
}

/// The pairs of scalars of which one is assigned while the other holds a
/// different value that may yet be read.
static DenseSet<Pair> findInterference(const Scop &S) {
  DenseMap<const Statement *, InstructionSet> LiveAfter;
  for (bool Grew = true; std::exchange(Grew, false);)
    for (const Statement &Stmt : reverse(S.Statements))
      for (const Statement *Next : Stmt.Successors) {
        InstructionSet Before = LiveAfter[Next];
        Before.remove_if([&](Instruction *I) { return Next->getAssigned(I); });
        Before.insert_range(Next->ScalarReads);
        Grew |= LiveAfter[&Stmt].set_union(Before);
      }

  DenseSet<Pair> Result;
  for (const Statement &Stmt : S.Statements) {
    InstructionSet Written = Stmt.ScalarWrites;
    Written.insert_range(make_first_range(Stmt.Assigned));
    LiveAfter[&Stmt].insert_range(Written);
    for (Instruction *Target : Written)
      for (Instruction *Other : LiveAfter[&Stmt])
        if (Value *Held = Stmt.getAssigned(Other);
            Stmt.getAssigned(Target) != (Held ? Held : Other))
          Result.insert_range(ArrayRef<Pair>{{Target, Other}, {Other, Target}});
  }
  return Result;
}

void shareVariables(Scop &S) {
  DenseSet<Pair> Interference = findInterference(S);
  EquivalenceClasses<Instruction *> Classes;
  for (Instruction *Definition : make_first_range(S.Scalars))
    Classes.insert(Definition);
  for (const Statement &Stmt : S.Statements)
    for (auto [Phi, V] : Stmt.Assigned) {

      auto *From = dyn_cast<Instruction>(V);
      if (!S.Scalars.contains(From) || !isAccumulation(S, Phi, From))
        continue;
      bool IsFree = true;
      for (Instruction *Left : Classes.members(Phi))
        for (Instruction *Right : Classes.members(From))
          IsFree &= !Interference.contains({Left, Right});
      if (IsFree)
        Classes.unionSets(Phi, From);
    }
  for (Instruction *Definition : make_first_range(S.Scalars))
    S.Variables[Definition] = Classes.getLeaderValue(Definition);
}

/// The operator by which \p Accumulated enters its user, if that may be
/// regrouped.
static std::optional<Reduction> getOperator(const Use &Accumulated) {
  const auto *I = cast<Instruction>(Accumulated.getUser());
  unsigned Position = Accumulated.getOperandNo();
  if (I->getType()->isFloatingPointTy() &&
      !(isa<FPMathOperator>(I) && I->hasAllowReassoc()))
    return std::nullopt;
  auto If = [](bool Holds, StringRef Operator, bool IsUnsigned = false) {
    return Holds ? std::optional(Reduction{Operator, IsUnsigned})
                 : std::nullopt;
  };
  if (const auto *Extreme = dyn_cast<MinMaxIntrinsic>(I))
    return If(true, Extreme->isMin() ? "min" : "max", !Extreme->isSigned());
  if (const auto *Call = dyn_cast<IntrinsicInst>(I))
    switch (Call->getIntrinsicID()) {
    case Intrinsic::fmuladd:
      return If(Position == 2, "+");
    case Intrinsic::minnum:
      return If(I->isFast(), "min");
    case Intrinsic::maxnum:
      return If(I->isFast(), "max");
    default:
      return std::nullopt;
    }
  switch (I->getOpcode()) {
  case Instruction::Add:
  case Instruction::FAdd:
    return If(true, "+");
  case Instruction::Sub:
  case Instruction::FSub:
    return If(Position == 0, "+");
  case Instruction::Mul:
  case Instruction::FMul:
    return If(true, "*");
  case Instruction::And:
    return If(true, "&");
  case Instruction::Or:
    return If(true, "|");
  case Instruction::Xor:
    return If(true, "^");
  default:
    return std::nullopt;
  }
}

/// Each of \p Values must choose among the others, or combine one of them with
/// something else, always by the same operator.
static std::optional<Reduction> getOperator(const InstructionSet &Values) {
  auto IsAccumulated = [&](const Use &U) {
    return Values.contains(dyn_cast<Instruction>(U));
  };
  std::optional<Reduction> Result;
  for (Instruction *I : drop_begin(Values)) {
    size_t Uses = count_if(I->operands(), IsAccumulated);
    if (isa<PHINode, SelectInst>(I)) {
      if (Uses + isa<SelectInst>(I) != I->getNumOperands())
        return std::nullopt;
      continue;
    }
    std::optional<Reduction> Own =
        getOperator(*find_if(I->operands(), IsAccumulated));
    if (Uses != 1 || !Own ||
        (Result && (Own->Operator != Result->Operator ||
                    Own->IsUnsigned != Result->IsUnsigned)))
      return std::nullopt;
    Result = Own;
  }
  return Result;
}

void findReductions(Scop &S) {
  for (PHINode &Phi : S.Nest.getHeader()->phis()) {
    Type *Ty = Phi.getType();
    Instruction *Variable = S.Variables.lookup(&Phi);
    if (!Variable ||
        !(Ty->isIntegerTy() || Ty->isFloatTy() || Ty->isDoubleTy()) ||
        !is_contained({8U, 16U, 32U, 64U}, Ty->getScalarSizeInBits()))
      continue;
    InstructionSet Values = findDerived(S, &Phi);
    auto *Next = dyn_cast<Instruction>(
        Phi.getIncomingValueForBlock(S.Nest.getLoopLatch()));
    if (!Values.contains(Next) || any_of(S.Variables, [&](const auto &Entry) {
          return Values.contains(Entry.first) != (Entry.second == Variable);
        }))
      continue;
    if ((S.Scalars[Variable].Reduces = getOperator(Values)))
      S.Regrouped.insert_range(Values);
  }
}

} // namespace frond::polyhedral
