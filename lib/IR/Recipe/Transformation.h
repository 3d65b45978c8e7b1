//===- Transformation.h - A transformation, as typed values -----*- C++ -*-===//

#ifndef FROND_LIB_IR_RECIPE_TRANSFORMATION_H
#define FROND_LIB_IR_RECIPE_TRANSFORMATION_H

#include "Recipe/Clauses.h"

namespace frond::ir {

struct Transformation {
  /// Within Applied, this may be a construct such as `simd`, or `nothing`.
  omp::Directive Kind = omp::OMPD_nothing;
  /// As it is written.
  StringRef Text;
  SmallVector<Operand, 0> Sizes, Permutation, LoopRange;
  /// `omp_fill` has none.
  SmallVector<MaybeOperand, 0> Counts;
  bool IsPartial = false;
  MaybeOperand Factor, Full;
  /// For each loop that it generates, in their order, the directive for that
  /// loop. A bare `nothing` has no entries.
  std::vector<Transformation> Applied;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_RECIPE_TRANSFORMATION_H
