//===- Term.h - Arithmetic on the numbers of iterations ---------*- C++ -*-===//
//
// A transformation only renumbers iterations. It is worked out on these terms,
// before any IR changes, so that it can still be refused.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_TRANSFORM_TERM_H
#define FROND_LIB_IR_TRANSFORM_TERM_H

#include "Markers/Signature.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallBitVector.h"

#include <deque>

namespace frond::ir {

/// An unsigned number of 64 bits, unless it is a Variable.
struct Term {
  enum Kind : uint8_t {
    Constant,
    Size,     ///< The marker's argument with this number, and at least 1.
    Index,    ///< The number of the current iteration of a loop.
    Trips,    ///< Of the written loop with this number.
    Variable, ///< Of that loop, in the iteration that the last operand counts.
    Add,
    Subtract,
    Excess, ///< The difference, or 0 if that would be negative.
    Multiply,
    DivideUp,
    Min,
    Max,
  };

  Kind Op;
  uint64_t Number;
  /// For a written loop, the first two are the Variables that its two bounds
  /// follow, or null.
  std::array<const Term *, 3> Operands;
  /// The indices that it depends on, by their numbers.
  SmallBitVector Indices;

  bool isConstant() const { return Op == Constant; }
  bool uses(const Term *Other) const {
    return Indices.anyCommon(Other->Indices);
  }
  /// A constant that a count of iterations never exceeds.
  std::optional<uint64_t> findBound() const;
  /// By how much it grows when \p Counter grows by 1, if that is a constant.
  std::optional<int64_t> findSlope(const Term *Counter) const;
};

/// What stands for each term. It also remembers the terms that were rewritten.
using Substitution = DenseMap<const Term *, const Term *>;

/// Makes terms, folds them and owns them.
class TermPool {
public:
  const Term *make(Term::Kind Op, uint64_t Number,
                   std::array<const Term *, 3> Operands = {});
  const Term *make(Term::Kind Op, const Term *Left, const Term *Right);
  const Term *constant(uint64_t Value) { return make(Term::Constant, Value); }
  const Term *newIndex() { return make(Term::Index, NumIndices++); }
  unsigned numIndices() const { return NumIndices; }

  const Term *substitute(const Term *T, Substitution &Known);
  /// The most that the count \p Trips comes to, whatever \p Counter is. Null if
  /// it is that of a written loop which follows \p Counter.
  const Term *maximize(const Term *Trips, const Term *Counter);

private:
  std::deque<Term> Terms;
  unsigned NumIndices = 0;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_TRANSFORM_TERM_H
