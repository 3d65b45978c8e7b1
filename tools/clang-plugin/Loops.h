//===- Loops.h - Canonical loop nests ---------------------------*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_LOOPS_H
#define FROND_CLANG_PLUGIN_LOOPS_H

#include "Builder.h"

namespace frond::cc {

/// `Coefficient * Outer + Offset`, or just Offset if Outer is null.
struct Bound {
  Expr *Offset = nullptr;
  Expr *Coefficient = nullptr;
  VarDecl *Outer = nullptr;
};

/// A `for` statement in the terms of a marker's `loop` entry.
struct Loop {
  /// Where the statement is held.
  Stmt **Slot = nullptr;
  VarDecl *Var = nullptr;
  bool DeclaresVar = false;
  BinaryOperatorKind Test = BO_LT;
  bool IsSignedTest = false;
  Bound First, Limit;
  Expr *Step = nullptr;

  ForStmt *statement() const { return cast<ForStmt>(*Slot); }
};

/// Reads the loops that \p D applies to, outermost first. Returns none after
/// reporting why they are not canonical.
SmallVector<Loop> readLoopNest(Builder &Build, const Directive &D, Stmt *&Body);

/// \p Distance as a signed integer that is wide enough for any loop, and
/// negated if \p Op subtracts it.
Expr *signedDistance(Builder &Build, BinaryOperatorKind Op, Expr *Distance);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_LOOPS_H
