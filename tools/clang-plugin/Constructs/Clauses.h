//===- Clauses.h - From clauses to a marker's entries -----------*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_CONSTRUCTS_CLAUSES_H
#define FROND_CLANG_PLUGIN_CONSTRUCTS_CLAUSES_H

#include "Constructs/Environment.h"

namespace frond::cc {

/// Puts the variables and expressions of the directive into its marker. Returns
/// false after an error.
bool bindClauses(Environment &Env, unsigned Version);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_CONSTRUCTS_CLAUSES_H
