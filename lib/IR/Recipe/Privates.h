//===- Privates.h - The variables that a unit makes private -----*- C++ -*-===//

#ifndef FROND_LIB_IR_RECIPE_PRIVATES_H
#define FROND_LIB_IR_RECIPE_PRIVATES_H

#include "Recipe/Clauses.h"

#include "frond/Syntax/Id.h"

namespace frond::ir {

/// The part of an array that is reduced, in elements. Without a length it goes
/// on to the array's end.
struct ArraySection {
  Operand First;
  MaybeOperand Length;
};

/// An `allocate` clause. Without an allocator it means the default one.
struct Allocation {
  MaybeOperand Allocator, Alignment;
};

/// A variable that one unit gives private copies.
struct Private {
  enum Role : uint8_t {
    Plain,
    LoopVariable,
    Linear,
    Induction,
    Reduction,
    Scan,
    TaskReduction, ///< The runtime keeps the copies, one for each thread.
  };

  const VarSpec *Var = nullptr;
  Role Use = Plain;
  bool CopiesIn = false, CopiesOut = false, IsConditional = false;
  /// No clause names it, so it stays shared if the whole team shares it.
  bool IsImplicit = false;
  std::optional<ArraySection> Section;
  std::optional<Allocation> Allocate;

  /// Of a reduction or an induction. It is not valid for one that the program
  /// declares, which has only its name.
  syntax::WordId Operator;
  StringRef OperatorName;
  /// Of a linear or induction variable.
  Operand Step = Operand::literal(1);
  /// The tasks that the construct generates take part in its reduction: it has
  /// the `task` modifier, or is a `taskloop`'s own.
  bool IsOpenToTasks = false;
  /// What an `original` modifier says.
  std::optional<bool> IsOriginalPrivate;

  bool isReduced() const { return Use == Reduction || Use == Scan; }
  bool advances() const { return Use == Linear || Use == Induction; }
  /// Whether its first value comes from the original.
  bool startsFromOriginal() const { return CopiesIn || advances(); }
};

bool isBuiltInReduction(syntax::WordId Operator, const ElementType &Element);

/// The built-in operator that does the same to partial results of this type.
omp::Word normalizeOperator(syntax::WordId Operator,
                            const ElementType &Element);

} // namespace frond::ir

#endif // FROND_LIB_IR_RECIPE_PRIVATES_H
