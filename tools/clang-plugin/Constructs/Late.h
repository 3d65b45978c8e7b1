//===- Late.h - Which expressions wait for their leaf -----------*- C++ -*-===//
//
// OpenMP evaluates an expression for an inner leaf of a compound construct
// inside the outer leaves (6.0, 19.2 and 19.3). Most have the same value in
// front of them, where they are evaluated once and not by every thread.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_CLANG_PLUGIN_CONSTRUCTS_LATE_H
#define FROND_CLANG_PLUGIN_CONSTRUCTS_LATE_H

#include "Basic/Builder.h"

namespace frond::cc {

/// Whether \p E, which may be null, must wait if it is for the loops of \p D.
bool isLateInLoop(ASTContext &Ctx, const Directive &D, const Expr *E);

/// The operands of \p D that must wait, or none after an error. It is all of a
/// clause's or none, since one argument of the marker may be made of several.
std::optional<SmallVector<Expr *>> findLateOperands(ASTContext &Ctx,
                                                    const Directive &D);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_CONSTRUCTS_LATE_H
