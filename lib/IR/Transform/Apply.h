//===- Apply.h - The apply clause -------------------------------*- C++ -*-===//

#ifndef FROND_LIB_IR_TRANSFORM_APPLY_H
#define FROND_LIB_IR_TRANSFORM_APPLY_H

#include "Region.h"

namespace frond::ir {

/// For each loop that a transformation generates, in their order, the directive
/// that it applies to that loop. A bare `nothing` counts as none.
using Applied = SmallVector<std::optional<syntax::ParsedDirective>, 4>;

/// Without \p Evaluate the indices must be literals.
Expected<Applied> readApplied(syntax::ParsedDirective D,
                              Evaluator Evaluate = nullptr);

/// Gives \p What a part for each generated nest, if it applies a construct that
/// is no transformation.
Error addParts(Recipe &What, StringRef SignatureText);

bool hasParts(const RegionTree &Tree);
/// Gives each part a marker and a body of its own, and then discovers and
/// verifies the function anew. It cannot fail if checkParts has not.
Error separateParts(RegionTree &Tree, RecipeCache &Recipes);
/// Tries that on a copy of the function.
Error checkParts(const RegionTree &Tree, RecipeCache &Recipes);

} // namespace frond::ir

#endif // FROND_LIB_IR_TRANSFORM_APPLY_H
