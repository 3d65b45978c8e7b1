//===- Atomic.h - The statement of an atomic construct ----------*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_ATOMIC_H
#define FROND_CLANG_PLUGIN_ATOMIC_H

#include "Environment.h"

namespace frond::cc {

/// Lists the location that \p Body accesses, and makes \p Body safe to repeat:
/// what must be evaluated once goes to \p Before. Returns false after an error.
bool bindAtomic(Environment &Env, Stmt *&Body, SmallVectorImpl<Stmt *> &Before);

/// Lists the storage of \p Location as the marker's variable, and returns what
/// the body must access in its place.
Expr *bindAtomicLocation(Environment &Env, Expr *Location);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_ATOMIC_H
