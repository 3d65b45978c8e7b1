//===- Variants.h - metadirective, declare_variant and dispatch -*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_VARIANTS_H
#define FROND_CLANG_PLUGIN_VARIANTS_H

#include "Builder.h"

namespace frond::cc {

/// The constructs around a place, outermost first.
using Nest = ArrayRef<syntax::ParsedDirective>;

/// The variant that stands for the metadirective \p D, or null for nothing.
Directive *selectDirective(Builder &Build, Directive &D, Nest Constructs);

/// The call that a `dispatch` with this body applies to, or null.
CallExpr *findDispatchedCall(Stmt *Body);

class FunctionVariants {
public:
  explicit FunctionVariants(Builder &Build) : Build(Build) {}

  /// Notes a `declare_variant`, which is about the next declaration.
  void announce(const Directive &D) { Waiting.push_back(&D); }
  /// Takes the next declaration, or null if there is none.
  void attachTo(Decl *Next);
  bool empty() const { return Declared.empty(); }

  /// Points \p Call at the variant for its context. \p Dispatch is the
  /// innermost of \p Constructs if that applies to this call, or else null.
  void redirect(CallExpr *Call, Nest Constructs, const Directive *Dispatch);

private:
  Expr *select(FunctionDecl *Base, Nest Constructs);

  Builder &Build;
  SmallVector<const Directive *> Waiting;
  DenseMap<FunctionDecl *, SmallVector<const Directive *, 2>> Declared;
};

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_VARIANTS_H
