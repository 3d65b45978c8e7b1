//===- Affine.h - From SCEVs to affine functions ----------------*- C++ -*-===//

#ifndef FROND_LIB_POLYHEDRAL_MODEL_AFFINE_H
#define FROND_LIB_POLYHEDRAL_MODEL_AFFINE_H

#include "Model/Scop.h"

namespace frond::polyhedral {

/// Translates SCEVs to integers that do not wrap, and records in the SCoP what
/// that takes for granted. Sets and functions have a dimension for each level
/// of the nest, and leave those below the current loop free.
class Affinator {
public:
  explicit Affinator(Scop &S);

  /// What follows is evaluated in \p NewScope, at the points of \p NewDomain.
  void moveTo(const Loop *NewScope, const isl::set &NewDomain) {
    Scope = NewScope;
    Domain = NewDomain;
  }

  enum Reading : uint8_t { Modular, Signed, Unsigned };
  /// A Modular result is only congruent to the value of \p E.
  std::optional<Polynomial> translate(const SCEV *E, Reading How);
  /// Null if the value is not affine.
  isl::pw_aff getAffine(const SCEV *E, Reading How);
  isl::pw_aff getAffine(const Polynomial &P);
  /// Where \p Condition holds, or null.
  isl::set getCondition(Value *Condition, unsigned Level = 0);

  isl::set getUniverse() const { return Universe; }
  isl::pw_aff getConstant(int64_t Value) const;
  isl::pw_aff getIterator(unsigned Level) const;
  /// The parameters for which the domain has a point in \p Points.
  isl::set getParametersReaching(const isl::set &Points) const;
  void exclude(const isl::set &Parameters);

  /// Whether i * (n + 1) has the factor n + 1, or is i * n + i.
  bool KeepsSums = true;

private:
  std::optional<Polynomial> translateArithmetic(const SCEVNAryExpr *E,
                                                Reading How);
  std::optional<Polynomial> translateLeaf(const SCEV *E);
  isl::pw_aff translateOpaque(const SCEV *E);
  isl::pw_aff translatePeriodic(const SCEV *Index, const SCEV *Period);
  isl::set getComparison(const ICmpInst &Compare);
  std::optional<Polynomial> multiply(Polynomial Left, Polynomial Right);
  void collapse(Polynomial &P);
  void assumeInRange(const Polynomial &P, unsigned Bits, Reading How);
  Polynomial getParameter(const SCEV *E);
  bool isInvariant(const SCEV *E) const;

  Scop &S;
  ScalarEvolution &SE;
  Type *Int64;
  const Loop *Scope = nullptr;
  isl::set Universe, Domain;
  DenseMap<const SCEV *, isl::pw_aff> FactorValues;
};

// The phases of buildModel, in order.
Error buildStatements(Scop &S, Affinator &Affine);
Error buildArrays(Scop &S, Affinator &Affine);
Error findScalars(Scop &S);

/// Lets the scalars of each accumulator share one of Scop::Variables.
void shareVariables(Scop &S);
void findReductions(Scop &S);

} // namespace frond::polyhedral

#endif // FROND_LIB_POLYHEDRAL_MODEL_AFFINE_H
