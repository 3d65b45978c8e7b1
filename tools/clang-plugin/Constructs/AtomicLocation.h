//===- AtomicLocation.h - The location of an atomic construct ---*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_CONSTRUCTS_ATOMICLOCATION_H
#define FROND_CLANG_PLUGIN_CONSTRUCTS_ATOMICLOCATION_H

#include "Constructs/Environment.h"

namespace frond::cc {

/// Lists the storage of \p Location as the marker's variable, and returns what
/// the body must access in its place.
Expr *bindAtomicLocation(Environment &Env, Expr *Location);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_CONSTRUCTS_ATOMICLOCATION_H
