//===- Loops.cpp - The loops that a directive may take --------------------===//

#include "Facts.h"

namespace frond::insert {

/// Only small values are taken, so that no type's arithmetic wraps on the way.
static std::optional<int> getSmallConstant(ASTContext &Ctx, const Expr *E) {
  constexpr int Largest = 100;
  std::optional<llvm::APSInt> Value = E->getIntegerConstantExpr(Ctx);
  if (!Value || *Value > Largest || *Value < -Largest)
    return std::nullopt;
  return Value->getExtValue();
}

/// What \p Increment adds to \p Index.
static std::optional<int> readStep(ASTContext &Ctx, const Expr *Increment,
                                   const VarDecl *Index) {
  Increment = Increment->IgnoreParens();
  if (const auto *Unary = dyn_cast<UnaryOperator>(Increment);
      Unary && Unary->isIncrementDecrementOp() &&
      getVariable(Unary->getSubExpr()) == Index)
    return Unary->isIncrementOp() ? 1 : -1;
  const auto *Assign = dyn_cast<CompoundAssignOperator>(Increment);
  if (!Assign || getVariable(Assign->getLHS()) != Index)
    return std::nullopt;
  std::optional<int> Distance = getSmallConstant(Ctx, Assign->getRHS());
  if (Distance && Assign->getOpcode() == BO_SubAssign)
    return -*Distance;
  return Assign->getOpcode() == BO_AddAssign ? Distance : std::nullopt;
}

/// Whether the loop runs at least once, and its index never wraps.
static bool runsAndEnds(ASTContext &Ctx, const VarDecl *Index, int Value,
                        const BinaryOperator *Test, int Step) {
  std::optional<int> Limit = getSmallConstant(Ctx, Test->getRHS());
  BinaryOperatorKind Op = Test->getOpcode();
  if (!Limit || (Op == BO_LT || Op == BO_LE ? Step <= 0 : Step >= 0))
    return false;
  auto Holds = [&] {
    return (Value == *Limit && (Op == BO_LE || Op == BO_GE)) ||
           (Step > 0 ? Value < *Limit : Value > *Limit);
  };
  if (!Holds())
    return false;
  while (Holds())
    Value += Step;
  unsigned Bits = std::min(Ctx.getIntWidth(Index->getType()), 16U);
  if (Index->getType()->isSignedIntegerType() &&
      Test->getLHS()->getType()->isSignedIntegerType())
    return llvm::isIntN(Bits, Value);
  return Value >= 0 && llvm::isIntN(Bits, Value);
}

std::optional<CountedLoop> readLoop(const Program &Whole, const ForStmt *For) {
  if (!For->getInit() || !For->getCond() || !For->getInc())
    return std::nullopt;
  CountedLoop Loop = {nullptr, isa<DeclStmt>(For->getInit())};
  const Expr *First = nullptr;
  if (const auto *Group = dyn_cast<DeclStmt>(For->getInit())) {
    if (Group->isSingleDecl())
      Loop.Index = dyn_cast<VarDecl>(Group->getSingleDecl());
    First = Loop.Index ? Loop.Index->getInit() : nullptr;
  } else if (const auto *Assign = dyn_cast<BinaryOperator>(For->getInit());
             Assign && Assign->getOpcode() == BO_Assign) {
    Loop.Index = getVariable(Assign->getLHS());
    First = Assign->getRHS();
  }
  const auto *Test = dyn_cast<BinaryOperator>(For->getCond()->IgnoreParens());
  if (!Loop.Index || !First || !Test || !Test->isRelationalOp() ||
      getVariable(Test->getLHS()) != Loop.Index ||
      !Loop.Index->getType()->isIntegerType() ||
      Loop.Index->getType()->isBooleanType())
    return std::nullopt;

  Facts Body;
  Body.add(For->getBody());
  auto IsFixed = [&](const VarDecl *Var) {
    return Var && Whole.canCopy(Var, Body) && !Body.Written.contains(Var);
  };
  std::optional<int> Start = getSmallConstant(Whole.Ctx, First);
  std::optional<int> Step = readStep(Whole.Ctx, For->getInc(), Loop.Index);
  if (!Whole.isStructured(Body) || !IsFixed(Loop.Index) || !Start || !Step)
    return std::nullopt;
  // With no iteration, `lastprivate` would not set an index that outlives it.
  const VarDecl *Limit = getVariable(Test->getRHS());
  bool CountsToVariable =
      Loop.DeclaresIndex && Test->getOpcode() == BO_LT && Step == 1 &&
      IsFixed(Limit) &&
      Whole.Ctx.hasSameUnqualifiedType(Limit->getType(), Loop.Index->getType());
  if (CountsToVariable ||
      runsAndEnds(Whole.Ctx, Loop.Index, *Start, Test, *Step))
    return Loop;
  return std::nullopt;
}

} // namespace frond::insert
