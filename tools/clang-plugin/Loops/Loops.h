//===- Loops.h - Canonical loops --------------------------------*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_LOOPS_LOOPS_H
#define FROND_CLANG_PLUGIN_LOOPS_LOOPS_H

#include "Basic/Builder.h"

namespace frond::cc {

/// `Coefficient * Outer + Offset`, or just Offset if Outer is null.
struct Bound {
  Expr *Offset = nullptr;
  Expr *Coefficient = nullptr;
  VarDecl *Outer = nullptr;
};

/// A `for` statement in the terms of a marker's `loop` entry.
struct Loop {
  VarDecl *Var = nullptr;
  bool DeclaresVar = false;
  BinaryOperatorKind Test = BO_LT;
  bool IsSignedTest = false;
  Bound First, Limit;
  Expr *Step = nullptr;

  /// The places of its expressions, of which some hold null.
  std::array<Expr **, 5> expressions() {
    return {&First.Offset, &First.Coefficient, &Limit.Offset,
            &Limit.Coefficient, &Step};
  }
};

/// Reads the heads of loops, each inside those that it has not yet left.
class LoopReader {
public:
  explicit LoopReader(Builder &Build) : Build(Build), Ctx(Build.Ctx) {}

  /// Returns false after reporting why \p For is not canonical.
  bool enter(ForStmt *For);
  void leave() { Loops.pop_back(); }
  const Loop &current() const { return Loops.back(); }

  /// The first mention in \p E of a variable that is in Varying, or null.
  DeclRefExpr *findVarying(Expr *E) const;

  /// The variables of all loops so far, and those declared between the loops.
  llvm::SmallPtrSet<Decl *, 8> Varying;

private:
  bool refuse(const Stmt *At, const Twine &Why) const {
    return Build.error(At->getBeginLoc(),
                       "the loop is not in canonical form: " + Why);
  }
  bool refuseWidth(const Stmt *At) const {
    return Build.error(At->getBeginLoc(), "a loop that counts in more than " +
                                              Twine(MaxIntegerBits) +
                                              " bits is not supported");
  }
  std::string name() const {
    return "'" + Loops.back().Var->getName().str() + "'";
  }
  bool isVariable(Expr *E) const { return getVariable(E) == Loops.back().Var; }
  bool isOuter(const VarDecl *Var) const;

  Expr *readInit(ForStmt *For);
  bool readTest(ForStmt *For, Expr *First);
  bool readStep(ForStmt *For);
  bool readWrappingStart(Expr *First, Expr *Limit, QualType Type);
  Expr *wrapStep(Expr *Step) const;
  bool checkDirection(Expr *Increment, Expr *Step) const;
  bool readBound(Expr *E, QualType Type, Bound &Result);
  bool readAffine(Expr *E, QualType Type, Bound &Result);

  Builder &Build;
  ASTContext &Ctx;
  SmallVector<Loop> Loops;
};

/// \p Distance as a signed integer that is wide enough for any loop, and
/// negated if \p Op subtracts it.
Expr *signedDistance(Builder &Build, BinaryOperatorKind Op, Expr *Distance);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_LOOPS_LOOPS_H
