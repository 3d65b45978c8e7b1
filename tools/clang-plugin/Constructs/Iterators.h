//===- Iterators.h - Iterators in a depend clause ---------------*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_CONSTRUCTS_ITERATORS_H
#define FROND_CLANG_PLUGIN_CONSTRUCTS_ITERATORS_H

#include "Constructs/Environment.h"

namespace frond::cc {

/// Puts a `depend` clause that has iterators into the marker. Returns false
/// after an error.
bool bindIterators(Environment &Env, ParsedClause Clause);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_CONSTRUCTS_ITERATORS_H
