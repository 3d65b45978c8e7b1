//===- Reading.h - The steps from text to a recipe --------------*- C++ -*-===//

#ifndef FROND_LIB_IR_RECIPE_READING_H
#define FROND_LIB_IR_RECIPE_READING_H

#include "Recipe/Recipe.h"

#include "frond/Syntax/Splitter.h"

namespace frond::ir {

using syntax::Item;
using syntax::LeafClause;

/// The clauses of all the leaves of one unit.
using LeafClauses = ArrayRef<const LeafClause *>;

/// The value of an integer literal.
std::optional<int64_t> parseLiteral(StringRef Text);

/// A literal, the name of a value, or that of one of the recipe's allocators.
Operand readOperand(const Recipe &What, StringRef Text);
/// The expression in a modifier such as `step(2)`, if \p C has that.
MaybeOperand readModifier(const Recipe &What, const LeafClause &C,
                          omp::Word Modifier);

// Each is in the file of its subject.

Error readClause(const Recipe &What, omp::Directive Leaf, const LeafClause &C,
                 Unit &U);
/// Whether any of these steps knows the clause; and whether readPrivates or
/// readTransformation does.
bool isRead(omp::Clause Kind);
bool isReadAsDataSharing(omp::Clause Kind);
bool isReadAsTransformation(omp::Clause Kind);
Error readAllocators(Recipe &What);
Error readPrivates(const Recipe &What, LeafClauses All, Unit &U);
Expected<Transformation> readTransformation(const Recipe &What,
                                            syntax::ParsedDirective D);
/// Gives \p What a part for each generated nest, if it applies a construct that
/// is no transformation.
Error addParts(Recipe &What, StringRef SignatureText);

} // namespace frond::ir

#endif // FROND_LIB_IR_RECIPE_READING_H
