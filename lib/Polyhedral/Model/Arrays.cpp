//===- Arrays.cpp - Arrays, their shapes and their accesses ---------------===//

#include "Model/Affine.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

#include <numeric>

namespace frond::polyhedral {
namespace {

/// Finds the dimensions of one array from the offsets of its accesses. Any
/// shape is correct, since the subscripts are checked to stay in their rows.
class ArrayBuilder {
public:
  ArrayBuilder(Scop &S, Affinator &Affine, Array &A);

  bool run();
  /// For a table with a narrow index, as a byte is.
  void boundByTypes();

private:
  bool translateOffsets();
  void findStrides(bool WithConstantRows);
  bool addSubscripts();
  bool addSubscripts(const Statement &Stmt, Access &Acc);
  bool fitInRow(isl::pw_aff &Inner, isl::pw_aff &Outer, const isl::pw_aff &Span,
                const isl::pw_aff &Length, const isl::set &Domain);

  Scop &S;
  Affinator &Affine;
  ScalarEvolution &SE;
  Array &A;
  std::vector<std::pair<Statement *, Access *>> Accesses;
  /// In bytes, innermost first.
  std::vector<Term> Strides;
};

} // namespace

/// Divides \p T by the factors of \p Stride, if it has them all.
static std::optional<Term> removeFactors(Term T, const Term &Stride) {
  for (const SCEV *Factor : Stride.Factors) {
    auto *Found = find(T.Factors, Factor);
    if (Found == T.Factors.end())
      return std::nullopt;
    T.Factors.erase(Found);
  }
  return T;
}

/// Whether a large factor or divisor meets other variables in \p Subscript.
/// isl's numbers then grow until one of its operations takes seconds.
static bool isHard(const isl::pw_aff &Subscript) {
  constexpr int MaxFactor = 8;
  bool IsHard = false;
  Subscript.foreach_piece([&](const isl::set &, const isl::aff &Piece) {
    int Variables = 0;
    bool IsLarge = false;
    auto AddFactors = [&](const isl::aff &Sum, isl_dim_type Kind) {
      for (int I = 0; I < isl_aff_dim(Sum.get(), Kind); ++I) {
        isl::val Factor =
            isl::manage(isl_aff_get_coefficient_val(Sum.get(), Kind, I));
        Variables += Factor.is_zero().is_false();
        IsLarge |= std::abs(Factor.get_num_si()) > MaxFactor ||
                   isl_val_get_den_si(Factor.get()) > MaxFactor;
      }
    };
    AddFactors(Piece, isl_dim_in);
    AddFactors(Piece, isl_dim_div);
    // A quotient stands for its dividend.
    for (int I = 0; I < isl_aff_dim(Piece.get(), isl_dim_div);
         ++I, --Variables) {
      isl::aff Quotient = isl::manage(isl_aff_get_div(Piece.get(), I));
      AddFactors(Quotient, isl_dim_in);
      AddFactors(Quotient, isl_dim_div);
    }
    IsHard |= IsLarge && Variables > 1;
    return isl::stat::ok();
  });
  return IsHard;
}

ArrayBuilder::ArrayBuilder(Scop &S, Affinator &Affine, Array &A)
    : S(S), Affine(Affine), SE(S.Analyses.SE), A(A) {
  for (Statement &Stmt : S.Statements)
    for (Access &Acc : Stmt.Accesses)
      if (Acc.Target == &A)
        Accesses.emplace_back(&Stmt, &Acc);
}

bool ArrayBuilder::translateOffsets() {
  for (auto [Stmt, Acc] : Accesses) {
    Affine.moveTo(Stmt->Scope, Stmt->Domain);
    auto *I = cast<Instruction>(Acc->Pointer->getUser());
    const SCEV *Offset = SE.removePointerBase(
        SE.getSCEVAtScope(Acc->Pointer->get(), Stmt->Scope));
    const SCEV *Size =
        isa<MemIntrinsic>(I)
            ? SE.getSCEVAtScope(cast<MemIntrinsic>(I)->getLength(), Stmt->Scope)
            : SE.getStoreSizeOfExpr(Offset->getType(), getLoadStoreType(I));
    std::optional<Polynomial> Start =
        Affine.translate(Offset, Affinator::Modular);
    std::optional<Polynomial> Bytes =
        Affine.translate(Size, Affinator::Unsigned);
    if (!Start || !Bytes)
      return false;
    Acc->Offset = std::move(*Start);
    Acc->Size = std::move(*Bytes);
  }
  return true;
}

void ArrayBuilder::findStrides(bool WithConstantRows) {
  // A smaller multiple of a stride is more likely a step than a row.
  constexpr int64_t MinRowLength = 8;
  int64_t Element = 0;
  std::vector<Term> Candidates;
  for (auto [Stmt, Acc] : Accesses) {
    for (const Term &T : concat<Term>(Acc->Offset, Acc->Size))
      Element = std::gcd(Element, T.Coefficient);
    for (const Term &T : Acc->Offset)
      if (T.hasVariable())
        Candidates.emplace_back(std::abs(T.Coefficient)).Factors = T.Factors;
  }
  Strides = {Term(std::max<int64_t>(Element, 1))};
  stable_sort(Candidates, [](const Term &Left, const Term &Right) {
    return std::pair(Left.Factors.size(), Left.Coefficient) <
           std::pair(Right.Factors.size(), Right.Coefficient);
  });
  for (const Term &Stride : Candidates) {
    const Term &Below = Strides.back();
    std::optional<Term> Length = removeFactors(Stride, Below);
    if (!Length || Stride.Coefficient % Below.Coefficient != 0)
      continue;
    if (!Length->Factors.empty() ||
        (WithConstantRows &&
         Stride.Coefficient / Below.Coefficient >= MinRowLength))
      Strides.push_back(Stride);
  }
}

/// An offset does not say how many whole rows are in its constant part, so
/// this takes the first number that can keep \p Inner within a row.
bool ArrayBuilder::fitInRow(isl::pw_aff &Inner, isl::pw_aff &Outer,
                            const isl::pw_aff &Span, const isl::pw_aff &Length,
                            const isl::set &Domain) {
  isl::set Plausible =
      Domain.intersect(Length.ge_set(Affine.getConstant(8))).params();
  for (int Rows : {0, 1, -1, 2, -2, 3, -3, 4, -4}) {
    isl::pw_aff Moved = Inner.sub(Length.scale(isl::val(S.Isl.get(), Rows)));
    isl::set Outside = Affine.getParametersReaching(
        Moved.lt_set(Affine.getConstant(0))
            .unite(Moved.add(Span).gt_set(Length)));
    if (!Plausible.is_subset(Outside).is_false())
      continue;
    Affine.exclude(Outside);
    Inner = Moved;
    Outer = Outer.add(Affine.getConstant(Rows));
    return true;
  }
  return false;
}

bool ArrayBuilder::addSubscripts(const Statement &Stmt, Access &Acc) {
  Affine.moveTo(Stmt.Scope, Stmt.Domain);
  std::vector<Polynomial> Parts(Strides.size());
  for (Term T : Acc.Offset)
    for (size_t Dim = Strides.size(); Dim-- != 0;) {
      std::optional<Term> Part = removeFactors(T, Strides[Dim]);
      if (!Part)
        continue;
      // To the nearest, so that A[i][i - 1] has the subscripts it was given.
      int64_t Stride = Strides[Dim].Coefficient;
      Part->Coefficient = divideFloorSigned(T.Coefficient + Stride / 2, Stride);
      T.Coefficient -= Part->Coefficient * Stride;
      if (Part->Coefficient != 0)
        Parts[Dim].push_back(*Part);
    }
  std::vector<isl::pw_aff> Subscripts;
  for (const Polynomial &Part : Parts)
    if (Subscripts.emplace_back(Affine.getAffine(Part)).is_null())
      return false;
  Polynomial Elements = Acc.Size;
  for (Term &T : Elements)
    T.Coefficient /= Strides[0].Coefficient;
  isl::pw_aff Span = Affine.getAffine(Elements), One = Affine.getConstant(1);
  if (Span.is_null())
    return false;

  for (size_t Dim = 0; Dim + 1 != Strides.size(); ++Dim) {
    Term Ratio = *removeFactors(Strides[Dim + 1], Strides[Dim]);
    Ratio.Coefficient /= Strides[Dim].Coefficient;
    isl::pw_aff Length = Affine.getAffine({Ratio});
    if (Length.is_null() || !fitInRow(Subscripts[Dim], Subscripts[Dim + 1],
                                      Dim ? One : Span, Length, Stmt.Domain))
      return false;
  }

  isl::map Begin = isl::map::from_pw_aff(Subscripts[0]);
  isl::map End = isl::map::from_pw_aff(Subscripts[0].add(Span));
  isl::space Line = Begin.space().range();
  Acc.Elements = Begin.apply_range(isl::map::lex_le(Line))
                     .intersect(End.apply_range(isl::map::lex_gt(Line)));
  Acc.Steps.assign(S.Depth, Step::None);
  Acc.Unknown.clear();
  for (auto [Dim, Subscript] : enumerate(Subscripts)) {
    if (isHard(Subscript))
      Acc.Unknown.push_back(Subscripts.size() - 1 - Dim);
    if (Dim != 0)
      Acc.Elements =
          isl::map::from_pw_aff(Subscript).flat_range_product(Acc.Elements);
    for (auto [Kind, Moves] : zip(Acc.Steps, getCoefficients(Subscript)))
      if (Moves != 0)
        Kind = Dim == 0 && std::abs(Moves) <= 4 ? Step::Near : Step::Far;
  }
  Acc.Elements =
      Acc.Elements.intersect_domain(Stmt.Domain)
          .set_tuple_id(isl::dim::out, isl::id::alloc(S.Isl.get(), "array", &A))
          .coalesce();
  return true;
}

bool ArrayBuilder::addSubscripts() {
  isl::set Invalid = S.Invalid, Rows;
  for (auto [Stmt, Acc] : Accesses) {
    if (!addSubscripts(*Stmt, *Acc)) {
      S.Invalid = Invalid;
      return false;
    }
    isl::set Used =
        Acc->Elements.range().project_out(isl::dim::set, 1, Strides.size() - 1);
    Used = Used.reset_tuple_id().remove_divs();
    Rows = Rows.is_null() ? Used : Rows.unite(Used).coalesce();
    for (unsigned Dim : Acc->Unknown)
      Acc->Elements =
          isl::manage(isl_map_remove_divs(isl_map_eliminate(
                          Acc->Elements.release(), isl_dim_out, Dim, 1)))
              .intersect_domain(Stmt->Domain);
  }
  A.Extent = {Strides.back().Coefficient, Strides.back().Factors, Rows};
  return true;
}

bool ArrayBuilder::run() {
  for (bool KeepsSums : {true, false}) {
    Affine.KeepsSums = KeepsSums;
    if (!translateOffsets())
      return false;
    for (bool WithConstantRows : {true, false}) {
      findStrides(WithConstantRows);
      if (addSubscripts())
        return true;
    }
  }
  return false;
}

void ArrayBuilder::boundByTypes() {
  constexpr unsigned MaxBits = 21;
  ConstantRange Bytes = ConstantRange::getEmpty(64);
  for (auto [Stmt, Acc] : Accesses) {
    auto *Load = dyn_cast<LoadInst>(Acc->Pointer->getUser());
    if (!Load)
      return;
    uint64_t Size = Load->getDataLayout().getTypeStoreSize(Load->getType());
    Bytes = Bytes.unionWith(
        SE.getSignedRange(SE.removePointerBase(SE.getSCEV(Acc->Pointer->get())))
            .add({APInt(64, 0), APInt(64, Size)}));
  }
  if (Bytes.getMinSignedBits() > MaxBits)
    return;
  A.Extent = {
      1,
      {},
      isl::set::universe(isl::space(S.Isl.get(), 0, 1))
          .lower_bound_si(isl::dim::set, 0,
                          static_cast<int>(Bytes.getSignedMin().getSExtValue()))
          .upper_bound_val(isl::dim::set, 0,
                           Bytes.getSignedMax().getSExtValue())};
}

static Error addAccess(Scop &S, Statement &Stmt, Use &Pointer, bool IsWrite) {
  ScalarEvolution &SE = S.Analyses.SE;
  const auto *Base = dyn_cast<SCEVUnknown>(
      SE.getPointerBase(SE.getSCEVAtScope(Pointer.get(), Stmt.Scope)));
  if (!Base || !S.Nest.isLoopInvariant(Base->getValue()))
    return decline("the base address of an access changes within it");
  if (Pointer->getType()->getPointerAddressSpace() != 0)
    return decline("it accesses another address space");
  auto Known = find_if(
      S.Arrays, [&](const Array &A) { return A.Base == Base->getValue(); });
  Array &A = Known == S.Arrays.end() ? S.Arrays.emplace_back() : *Known;
  A.Base = Base->getValue();
  A.IsWritten |= IsWrite;

  Access &Acc = Stmt.Accesses.emplace_back();
  Acc.Pointer = &Pointer;
  Acc.Target = &A;
  Acc.IsWrite = IsWrite;
  Acc.IsConditional = !S.Analyses.PDT.dominates(
      cast<Instruction>(Pointer.getUser())->getParent(),
      Stmt.Body.front()->getParent());
  return Error::success();
}

static Error addAccesses(Scop &S, Statement &Stmt) {
  for (Instruction *I : Stmt.Body) {
    Stmt.SetsErrno |= setsErrno(*I);
    if (isa<MemTransferInst>(I) || (isa<LoadInst>(I) && !I->use_empty()))
      if (Error Err = addAccess(
              S, Stmt, I->getOperandUse(isa<LoadInst>(I) ? 0 : 1), false))
        return Err;
    if (isa<StoreInst, MemIntrinsic>(I))
      if (Error Err = addAccess(
              S, Stmt, I->getOperandUse(isa<StoreInst>(I) ? 1 : 0), true))
        return Err;
  }
  return Error::success();
}

/// An access to errno would depend on each square root.
static Error checkErrno(const Scop &S) {
  if (none_of(S.Statements, std::mem_fn(&Statement::SetsErrno)))
    return Error::success();
  for (const Statement &Stmt : S.Statements)
    for (const Access &Acc : Stmt.Accesses)
      if (mayAccessErrno(*cast<Instruction>(Acc.Pointer->getUser())))
        return decline("the call to 'sqrt' sets errno, which may be in " +
                       describe(S, *Acc.Target));
  return Error::success();
}

Error buildArrays(Scop &S, Affinator &Affine) {
  constexpr unsigned MaxArrays = 24;
  for (Statement &Stmt : S.Statements)
    if (Stmt.Domain.is_empty().is_false())
      if (Error Err = addAccesses(S, Stmt))
        return Err;
  if (Error Err = checkErrno(S))
    return Err;
  if (S.Arrays.size() > MaxArrays)
    return decline("it has too many arrays");

  for (Array &A : S.Arrays) {
    ArrayBuilder Builder(S, Affine, A);
    A.IsAffine = Builder.run();
    if (!A.IsAffine && A.IsWritten)
      return decline("a subscript of " + describe(S, A) + " is not affine");
    if (!A.IsAffine)
      Builder.boundByTypes();
  }
  for (auto [Index, A] : enumerate(S.Arrays))
    for (const Array &B : drop_begin(S.Arrays, Index + 1)) {
      // The bases are invariant, and the question has no size and no metadata.
      // So the answer holds across iterations.
      if ((!A.IsWritten && !B.IsWritten) ||
          S.Analyses.AA.isNoAlias(MemoryLocation::getBeforeOrAfter(A.Base),
                                  MemoryLocation::getBeforeOrAfter(B.Base)))
        continue;
      if (A.Extent.Values.is_null() || B.Extent.Values.is_null())
        return decline(describe(S, A) + " may overlap " + describe(S, B) +
                       ", and a subscript is not affine");
      S.MayOverlap.emplace_back(&A, &B);
    }
  return Error::success();
}

static std::optional<std::string> getName(const Value *V) {
  if (V->hasName())
    return ("'" + V->getName() + "'").str();
  if (const auto *Parameter = dyn_cast<Argument>(V))
    return "argument " + std::to_string(Parameter->getArgNo() + 1);
  return std::nullopt;
}

std::string describe(const Scop &S, const Array &A) {
  for (const Invariant &Load : S.Invariants)
    if (Load.StandIn == A.Base)
      if (std::optional<std::string> Name =
              getName(getUnderlyingObject(Load.Original->getOperand(0))))
        return "an array of " + *Name;
  return getName(A.Base).value_or("an array");
}

} // namespace frond::polyhedral
