//===- Affine.cpp - From SCEVs to affine functions ------------------------===//

#include "Model/Affine.h"

#include "frond/Polyhedral/ScopExpander.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/PatternMatch.h"

#include <map>
#include <numeric>

namespace frond::polyhedral {

/// Keeps sums and products of coefficients far from overflow.
constexpr int64_t MaxCoefficient = int64_t(1) << 40;
constexpr long MaxDividendFactor = 32;
constexpr unsigned MaxTerms = 32, MaxExpressionSize = 200;

static bool addTo(Polynomial &Sum, const Term &New) {
  auto Like = find_if(Sum, [&](const Term &T) {
    return T.Iterator == New.Iterator && T.Opaque == New.Opaque &&
           std::is_permutation(T.Factors.begin(), T.Factors.end(),
                               New.Factors.begin(), New.Factors.end());
  });
  if (Like == Sum.end())
    Like = Sum.insert(Like, New);
  else if (AddOverflow(Like->Coefficient, New.Coefficient, Like->Coefficient))
    return false;
  if (Like->Coefficient > MaxCoefficient || Like->Coefficient < -MaxCoefficient)
    return false;
  if (Like->Coefficient == 0)
    Sum.erase(Like);
  return Sum.size() <= MaxTerms;
}

static bool addTo(Polynomial &Sum, const std::optional<Polynomial> &New) {
  return New && all_of(*New, [&](const Term &T) { return addTo(Sum, T); });
}

Affinator::Affinator(Scop &S)
    : S(S), SE(S.Analyses.SE), Int64(Type::getInt64Ty(SE.getContext())),
      Universe(isl::set::universe(isl::space(S.Isl.get(), 0, S.Depth))),
      Domain(Universe) {
  S.Context = Universe.params();
  S.Invalid = isl::set::empty(S.Context.space());
}

isl::pw_aff Affinator::getConstant(int64_t Value) const {
  return isl::pw_aff(Universe, isl::val(S.Isl.get(), Value));
}

isl::pw_aff Affinator::getIterator(unsigned Level) const {
  return isl::pw_aff::var_on_domain(isl::local_space(Universe.space()),
                                    isl::dim::set, Level);
}

bool Affinator::isInvariant(const SCEV *E) const {
  return ScopExpander::canExpand(SE, S.Nest, E, S.Nest.getParentLoop());
}

Polynomial Affinator::getParameter(const SCEV *E) {
  Term Result(1);
  E = SE.getNoopOrSignExtend(E, Int64);
  Result.Factors = {E};
  if (FactorValues.contains(E))
    return {Result};
  isl::id Id = isl::id::alloc(S.Isl.get(), "p" + utostr(S.Parameters.size()),
                              const_cast<SCEV *>(E));
  S.Parameters.insert(E);
  isl::pw_aff Value = isl::pw_aff::param_on_domain(Universe, Id);
  FactorValues[E] = Value;
  S.Context =
      S.Context.intersect(Value.ge_set(getConstant(INT32_MIN))
                              .intersect(Value.le_set(getConstant(INT32_MAX)))
                              .params());
  return {Result};
}

isl::set Affinator::getParametersReaching(const isl::set &Points) const {
  return Domain.intersect(Points).params().remove_divs();
}

void Affinator::exclude(const isl::set &Parameters) {
  if (!Parameters.intersect(S.Context).is_empty().is_true())
    S.Invalid = S.Invalid.unite(Parameters).coalesce();
}

isl::pw_aff Affinator::getAffine(const Polynomial &P) {
  isl::pw_aff Sum = getConstant(0);
  for (Term T : P) {
    if (T.Factors.size() > 1 && !T.hasVariable())
      T.Factors = getParameter(SE.getMulExpr(T.Factors)).front().Factors;
    if (T.Factors.size() + T.hasVariable() > 1)
      return {};
    isl::pw_aff Value = T.Iterator >= 0     ? getIterator(T.Iterator)
                        : T.Opaque          ? T.OpaqueValue
                        : T.Factors.empty() ? getConstant(1)
                                            : FactorValues.at(T.Factors[0]);
    Sum = Sum.add(Value.scale(isl::val(S.Isl.get(), T.Coefficient)));
  }
  return Sum;
}

isl::pw_aff Affinator::getAffine(const SCEV *E, Reading How) {
  std::optional<Polynomial> P = translate(E, How);
  return P ? getAffine(*P) : isl::pw_aff();
}

void Affinator::assumeInRange(const Polynomial &P, unsigned Bits, Reading How) {
  int64_t Least = How == Signed ? minIntN(Bits) : 0;
  int64_t Greatest = maxIntN(How == Signed || Bits == 64 ? Bits : Bits + 1);
  if (isl::pw_aff Value = getAffine(P); !Value.is_null()) {
    exclude(getParametersReaching(Value.lt_set(getConstant(Least))));
    exclude(getParametersReaching(Value.gt_set(getConstant(Greatest))));
    return;
  }

  MapVector<Product, Polynomial, std::map<Product, unsigned>> Groups;
  for (Term T : P) {
    Product Factors = std::exchange(T.Factors, {});
    Groups[Factors].push_back(T);
  }
  RangeAssumption Range{{}, Least, Greatest};
  for (auto &[Factors, Group] : Groups)
    Range.Sum.push_back({1, Factors, getImage(getAffine(Group), Domain)});
  if (Domain.is_empty().is_false())
    S.Ranges.push_back(std::move(Range));
}

/// Makes one factor of an invariant sum, so that it can be a row's length.
void Affinator::collapse(Polynomial &P) {
  int64_t Common = 0;
  for (const Term &T : P) {
    if (T.Iterator >= 0 || T.Factors.size() + T.hasVariable() > 1 ||
        (T.Opaque && !isInvariant(T.Opaque)) ||
        (!T.Factors.empty() && !S.Parameters.contains(T.Factors[0])) ||
        !isInt<24>(T.Coefficient))
      return;
    Common = std::gcd(Common, T.Coefficient);
  }
  if (P.empty() || (P.size() == 1 ? !P[0].Opaque : !KeepsSums))
    return;
  const SCEV *Sum = SE.getZero(Int64);
  for (Term &T : P) {
    T.Coefficient /= Common;
    Product Operands = T.Factors;
    Operands.push_back(SE.getConstant(Int64, T.Coefficient, /*isSigned=*/true));
    if (T.Opaque)
      Operands.push_back(T.Opaque);
    Sum = SE.getAddExpr(Sum, SE.getMulExpr(Operands));
  }
  isl::pw_aff Value = getAffine(P);
  FactorValues.try_emplace(Sum, Value);
  P = {Term(Common)};
  P[0].Factors = {Sum};
}

std::optional<Polynomial> Affinator::multiply(Polynomial Left,
                                              Polynomial Right) {
  // A product of invariant sums may be the size of a plane.
  auto IsNumber = [](const Polynomial &P) {
    return all_of(
        P, [](const Term &T) { return !T.hasVariable() && T.Factors.empty(); });
  };
  if (!IsNumber(Left) && !IsNumber(Right)) {
    collapse(Left);
    collapse(Right);
  }
  Polynomial Result;
  for (const Term &L : Left)
    for (const Term &R : Right) {
      Term T = L.hasVariable() ? L : R;
      append_range(T.Factors, (L.hasVariable() ? R : L).Factors);
      if ((L.hasVariable() && R.hasVariable()) ||
          MulOverflow(L.Coefficient, R.Coefficient, T.Coefficient) ||
          !addTo(Result, T))
        return std::nullopt;
    }
  return Result;
}

std::optional<Polynomial> Affinator::translateArithmetic(const SCEVNAryExpr *E,
                                                         Reading How) {
  SmallVector<Polynomial, 2> Operands;
  for (const SCEV *Operand : E->operands()) {
    std::optional<Polynomial> P = translate(Operand, How);
    if (!P)
      return std::nullopt;
    Operands.push_back(std::move(*P));
  }
  std::optional<Polynomial> Result = Operands[0];
  if (const auto *Rec = dyn_cast<SCEVAddRecExpr>(E)) {
    const Loop *L = Rec->getLoop();
    bool IsInside = S.Nest.contains(L);
    if (!Rec->isAffine() || (IsInside && !L->contains(Scope)))
      return std::nullopt;
    Polynomial Count;
    if (IsInside) {
      Count = *multiply(S.Starts.at(L), {Term(-1)});
      Count.emplace_back(1).Iterator =
          L->getLoopDepth() - S.Nest.getLoopDepth();
    } else {
      Count = getParameter(SE.getAddRecExpr(SE.getZero(Int64), SE.getOne(Int64),
                                            L, SCEV::FlagAnyWrap));
    }
    return addTo(*Result, multiply(Count, Operands[1])) ? Result : std::nullopt;
  }
  for (const Polynomial &P : drop_begin(Operands))
    if (isa<SCEVMulExpr>(E) ? !(Result = multiply(*Result, P))
                            : !addTo(*Result, P))
      return std::nullopt;
  return Result;
}

/// The remainder by a parameter, where that wraps an index round a boundary.
isl::pw_aff Affinator::translatePeriodic(const SCEV *Index,
                                         const SCEV *Period) {
  constexpr int MaxTurns = 3, MinPeriod = 8;
  if (!isInvariant(Period))
    return {};
  isl::pw_aff Value = getAffine(Index, Signed),
              Length = getAffine(Period, Signed);
  if (Value.is_null() || Length.is_null())
    return {};
  isl::pw_aff Result;
  for (int Turn = 0; Turn != MaxTurns; ++Turn, Value = Value.sub(Length)) {
    isl::pw_aff Piece = Value.intersect_domain(
        Value.ge_set(getConstant(0)).intersect(Value.lt_set(Length)));
    Result = Turn ? Result.union_add(Piece) : Piece;
  }
  isl::set Outside = getParametersReaching(Result.domain().complement());
  if (!Outside.intersect(Length.ge_set(getConstant(MinPeriod)).params())
           .is_empty()
           .is_true())
    return {};
  exclude(Outside);
  return Result;
}

/// The piecewise and quasi-affine functions.
isl::pw_aff Affinator::translateOpaque(const SCEV *E) {
  // Large factors under a division make each of isl's operations slow.
  auto GetDividend = [&](const SCEV *Dividend, Reading How) {
    isl::pw_aff Value = getAffine(Dividend, How);
    return all_of(getCoefficients(Value),
                  [](long Factor) {
                    return std::abs(Factor) <= MaxDividendFactor;
                  })
               ? Value
               : isl::pw_aff();
  };
  auto GetDivisor = [&](const SCEV *Divisor) {
    const auto *C = dyn_cast<SCEVConstant>(Divisor);
    return C && C->getAPInt().sgt(1) && C->getAPInt().isIntN(24)
               ? getConstant(C->getAPInt().getSExtValue())
               : isl::pw_aff();
  };
  if (const auto *Extreme = dyn_cast<SCEVMinMaxExpr>(E)) {
    Reading How = isa<SCEVSMaxExpr, SCEVSMinExpr>(E) ? Signed : Unsigned;
    isl::pw_aff Result = getAffine(Extreme->getOperand(0), How);
    for (const SCEV *Operand : drop_begin(Extreme->operands()))
      Result = isa<SCEVSMaxExpr, SCEVUMaxExpr>(E)
                   ? Result.max(getAffine(Operand, How))
                   : Result.min(getAffine(Operand, How));
    return Result;
  }
  // SCEV writes x % 2 and x & 3 as the extension of a few bits.
  if (const auto *Extension = dyn_cast<SCEVZeroExtendExpr>(E))
    return GetDividend(Extension->getOperand(), Modular)
        .mod(isl::val(S.Isl.get(), 1L << SE.getTypeSizeInBits(
                                       Extension->getOperand()->getType())));

  const SCEV *Dividend = nullptr;
  isl::pw_aff Divisor;
  const auto *Leaf = dyn_cast<SCEVUnknown>(E);
  auto *I = Leaf ? dyn_cast<BinaryOperator>(Leaf->getValue()) : nullptr;
  if (const auto *Quotient = dyn_cast<SCEVUDivExpr>(E)) {
    Dividend = Quotient->getLHS();
    Divisor = GetDivisor(Quotient->getRHS());
  } else if (I && !isInvariant(E) &&
             is_contained({Instruction::SDiv, Instruction::SRem},
                          I->getOpcode())) {
    Dividend = SE.getSCEV(I->getOperand(0));
    const SCEV *Right = SE.getSCEV(I->getOperand(1));
    if (I->getOpcode() == Instruction::SRem && !isa<SCEVConstant>(Right))
      return translatePeriodic(Dividend, Right);
    Divisor = GetDivisor(Right);
  }
  if (Divisor.is_null())
    return {};
  isl::pw_aff Value = GetDividend(Dividend, I ? Signed : Unsigned);
  if (Value.is_null())
    return {};
  if (!I)
    return Value.div(Divisor).floor();
  return I->getOpcode() == Instruction::SDiv ? Value.tdiv_q(Divisor)
                                             : Value.tdiv_r(Divisor);
}

static bool isUnsignedExtreme(const SCEV *E) {
  return isa<SCEVUMaxExpr, SCEVUMinExpr>(E);
}

/// The result is the signed value, except that of a truncation or an unsigned
/// extreme, which is congruent to it.
std::optional<Polynomial> Affinator::translateLeaf(const SCEV *E) {
  if (const auto *Cast = dyn_cast<SCEVIntegralCastExpr>(E)) {
    const SCEV *Operand = Cast->getOperand();
    if (isa<SCEVSignExtendExpr>(E))
      return translate(Operand, Signed);
    if (isa<SCEVTruncateExpr>(E))
      return translate(Operand, Modular);
    if (SE.getTypeSizeInBits(Operand->getType()) > 16)
      return translate(Operand, Unsigned);
    if (isInvariant(E))
      return getParameter(E);
  }
  Term Result(1);
  Result.OpaqueValue = translateOpaque(E).coalesce();
  if (Result.OpaqueValue.is_null())
    return isInvariant(E) ? std::optional(getParameter(E)) : std::nullopt;
  Result.Opaque = isUnsignedExtreme(E) ? SE.getNoopOrZeroExtend(E, Int64)
                                       : SE.getNoopOrSignExtend(E, Int64);
  return Polynomial{Result};
}

std::optional<Polynomial> Affinator::translate(const SCEV *E, Reading How) {
  if (isa<SCEVCouldNotCompute>(E) || !E->getType()->isIntegerTy() ||
      E->getExpressionSize() > MaxExpressionSize || S.Isl.hasFailed() ||
      !ScopExpander::canExpand(SE, S.Nest, E, Scope))
    return std::nullopt;
  unsigned Bits = E->getType()->getIntegerBitWidth();
  if (Bits > 64)
    return std::nullopt;
  if (const auto *C = dyn_cast<SCEVConstant>(E)) {
    Polynomial Result;
    int64_t Value = How == Unsigned ? C->getAPInt().getLimitedValue(INT64_MAX)
                                    : C->getAPInt().getSExtValue();
    return addTo(Result, Term(Value)) ? std::optional(Result) : std::nullopt;
  }

  std::optional<Polynomial> Result;
  bool IsSignedValue = false;
  if (isa<SCEVAddExpr, SCEVMulExpr, SCEVAddRecExpr>(E)) {
    const auto *Arithmetic = cast<SCEVNAryExpr>(E);
    // The flag holds wherever the nest computes E, and Domain lies within that.
    IsSignedValue = How == Signed && Arithmetic->hasNoSignedWrap();
    Result = translateArithmetic(Arithmetic, IsSignedValue ? Signed : Modular);
  } else {
    IsSignedValue = !isa<SCEVTruncateExpr>(E) && !isUnsignedExtreme(E);
    Result = translateLeaf(E);
  }
  if (!Result)
    return isInvariant(E) && How != Unsigned ? std::optional(getParameter(E))
                                             : std::nullopt;
  if (How == Unsigned || (How == Signed && !IsSignedValue))
    assumeInRange(*Result, Bits, How);
  return Result;
}

isl::set Affinator::getComparison(const ICmpInst &Compare) {
  if (!Compare.getOperand(0)->getType()->isIntegerTy())
    return {};
  isl::pw_aff Left =
      getAffine(SE.getSCEVAtScope(Compare.getOperand(0), Scope), Signed);
  isl::pw_aff Right =
      getAffine(SE.getSCEVAtScope(Compare.getOperand(1), Scope), Signed);
  if (Left.is_null() || Right.is_null())
    return {};
  CmpInst::Predicate Test = Compare.getPredicate();
  if (Compare.isEquality())
    return Test == CmpInst::ICMP_EQ ? Left.eq_set(Right) : Left.ne_set(Right);
  if (ICmpInst::isGT(Test) || ICmpInst::isGE(Test))
    std::swap(Left, Right);
  isl::set Less = CmpInst::isStrictPredicate(Test) ? Left.lt_set(Right)
                                                   : Left.le_set(Right);
  if (Compare.isSigned() || Compare.hasSameSign())
    return Less;
  // As an unsigned number, a negative one is above all the others.
  isl::set LeftLow = Left.ge_set(getConstant(0));
  isl::set RightHigh = Right.lt_set(getConstant(0));
  return Less.intersect(LeftLow.unite(RightHigh))
      .unite(LeftLow.intersect(RightHigh));
}

isl::set Affinator::getCondition(Value *Condition, unsigned Level) {
  using namespace PatternMatch;
  constexpr unsigned MaxLevel = 4, MaxDivisions = 2;
  if (Level > MaxLevel)
    return {};
  Value *Left = nullptr, *Right = nullptr;
  isl::set Result;
  if (match(Condition, m_LogicalAnd(m_Value(Left), m_Value(Right))))
    Result =
        getCondition(Left, Level + 1).intersect(getCondition(Right, Level + 1));
  else if (match(Condition, m_LogicalOr(m_Value(Left), m_Value(Right))))
    Result =
        getCondition(Left, Level + 1).unite(getCondition(Right, Level + 1));
  else if (const auto *Compare = dyn_cast<ICmpInst>(Condition))
    Result = getComparison(*Compare);
  // Each division is one more unknown in all of isl's integer programs.
  if (any_of(elements(Result.get_basic_set_list()),
             [](const isl::basic_set &Piece) {
               return count(Piece.dim(isl::dim::div)) > MaxDivisions;
             }))
    Result = {};
  if (const SCEV *E = SE.getSCEV(Condition); Result.is_null() && isInvariant(E))
    return getAffine(E, Signed).ne_set(getConstant(0));
  return Result;
}

} // namespace frond::polyhedral
