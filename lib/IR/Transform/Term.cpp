//===- Term.cpp - Arithmetic on the numbers of iterations -----------------===//

#include "Transform/Term.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace frond::ir {

static uint64_t fold(Term::Kind Op, uint64_t Left, uint64_t Right) {
  switch (Op) {
  case Term::Add:
    return Left + Right;
  case Term::Subtract:
    return Left - Right;
  case Term::Excess:
    return Left - std::min(Left, Right);
  case Term::Multiply:
    return Left * Right;
  case Term::DivideUp:
    return divideCeil(Left, Right);
  case Term::Min:
    return std::min(Left, Right);
  default:
    return std::max(Left, Right);
  }
}

std::optional<uint64_t> Term::findBound() const {
  if (Op == Constant)
    return Number;
  if (Op < Excess || Op == Multiply)
    return std::nullopt;
  std::optional<uint64_t> Left = Operands[0]->findBound();
  if (Op == Excess || (Op == DivideUp && !Operands[1]->isConstant()))
    return Left;
  std::optional<uint64_t> Right = Operands[1]->findBound();
  if (Left && Right)
    return fold(Op, *Left, *Right);
  return Op != Min ? std::nullopt : Left ? Left : Right;
}

std::optional<int64_t> Term::findSlope(const Term *Counter) const {
  if (Op == Index || !uses(Counter))
    return this == Counter;
  if (Op != Add && Op != Subtract && Op != Multiply)
    return std::nullopt;
  std::optional<int64_t> Left = Operands[0]->findSlope(Counter);
  if (!Left)
    return std::nullopt;
  if (Op == Multiply)
    return Operands[1]->isConstant() && Operands[1]->Number <= INT64_MAX
               ? checkedMul<int64_t>(*Left,
                                     static_cast<int64_t>(Operands[1]->Number))
               : std::nullopt;
  std::optional<int64_t> Right = Operands[1]->findSlope(Counter);
  if (!Right)
    return std::nullopt;
  return Op == Add ? checkedAdd(*Left, *Right) : checkedSub(*Left, *Right);
}

const Term *TermPool::make(Term::Kind Op, uint64_t Number,
                           std::array<const Term *, 3> Operands) {
  Term &T = Terms.emplace_back(Term{Op, Number, Operands, {}});
  if (Op == Term::Index) {
    T.Indices.resize(Number + 1);
    T.Indices.set(Number);
  }
  for (const Term *Operand : Operands)
    if (Operand)
      T.Indices |= Operand->Indices;
  return &T;
}

const Term *TermPool::make(Term::Kind Op, const Term *Left, const Term *Right) {
  if (Left->isConstant() && Right->isConstant())
    return constant(fold(Op, Left->Number, Right->Number));
  bool IsExtreme = Op == Term::Min || Op == Term::Max;
  uint64_t Neutral = Op == Term::Multiply || Op == Term::DivideUp;
  if (IsExtreme ? Left == Right
                : Right->isConstant() && Right->Number == Neutral)
    return Left;
  return make(Op, 0, {Left, Right});
}

const Term *TermPool::substitute(const Term *T, Substitution &Known) {
  if (!T || T->Indices.none())
    return T;
  if (const Term *Found = Known.lookup(T))
    return Found;
  std::array<const Term *, 3> Operands = T->Operands;
  for (const Term *&Operand : Operands)
    Operand = substitute(Operand, Known);
  const Term *Result =
      Operands == T->Operands ? T : make(T->Op, T->Number, Operands);
  return Known[T] = Result;
}

// A count grows with each of its operands, but for what is taken off it.
const Term *TermPool::maximize(const Term *Trips, const Term *Counter) {
  if (!Trips->uses(Counter))
    return Trips;
  if (Trips->Op == Term::Trips)
    return nullptr;
  const Term *Left = maximize(Trips->Operands[0], Counter);
  if (Trips->Op == Term::Excess && Trips->Operands[1]->uses(Counter))
    return Left;
  return make(Trips->Op, Left, maximize(Trips->Operands[1], Counter));
}

} // namespace frond::ir
