//===- Atomic.h - The statement of an atomic construct ----------*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_CONSTRUCTS_ATOMIC_H
#define FROND_CLANG_PLUGIN_CONSTRUCTS_ATOMIC_H

#include "Constructs/Environment.h"

namespace frond::cc {

/// Lists the location that \p Body accesses, and makes \p Body safe to repeat:
/// what must be evaluated once goes to \p Before. Returns false after an error.
bool bindAtomic(Environment &Env, Stmt *&Body, SmallVectorImpl<Stmt *> &Before);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_CONSTRUCTS_ATOMIC_H
