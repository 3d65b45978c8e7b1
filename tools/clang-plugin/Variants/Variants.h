//===- Variants.h - metadirective, declare_variant and dispatch -*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_VARIANTS_VARIANTS_H
#define FROND_CLANG_PLUGIN_VARIANTS_VARIANTS_H

#include "Variants/Selectors.h"

namespace frond::cc {

/// The `construct` trait set: the enclosing constructs, outermost first.
using ConstructSet = ArrayRef<syntax::ParsedDirective>;

inline constexpr llvm::StringLiteral ParameterInSelector =
    "a parameter of the base function in a selector is not supported";

/// The call that a `dispatch` with this body applies to, or null.
CallExpr *findDispatchedCall(Stmt *Body);

class VariantTable {
public:
  /// What a metadirective stands for if the condition holds.
  struct Alternative {
    Expr *Condition;   ///< Null for the last.
    Directive *Chosen; ///< Null for nothing.
  };

  explicit VariantTable(Builder &Build) : Build(Build) {}

  void addRequirements(const Directive &Requires);
  SmallVector<Alternative, 1> selectDirectives(Directive &Meta,
                                               ConstructSet Constructs);

  /// Applies a `declare_variant` to the declaration after it, which may be
  /// null.
  void declare(const Directive &D, Decl *Next);
  /// Whether the code after a `begin declare_variant` is to be left out.
  bool isElided(const Directive &Begin);
  /// The name under which \p Base is defined after \p Begin.
  IdentifierInfo *nameVariant(IdentifierInfo *Base, const Directive &Begin);
  /// Makes \p F a variant if it has such a name.
  void addDefinition(FunctionDecl *F);
  bool empty() const { return Declared.empty(); }

  /// Points \p Call at the variant for its context. \p Dispatch is the
  /// innermost of \p Constructs if that applies to this call, or else null.
  void redirect(CallExpr *Call, ConstructSet Constructs,
                const Directive *Dispatch);

private:
  struct Variant {
    const Directive *D;
    FunctionDecl *Function;
  };

  HostContext makeContext(const Directive &D, ConstructSet Constructs) const;
  void add(FunctionDecl *Base, const Directive &D, FunctionDecl *Function);
  Expr *callCheck(const syntax::Choice::Check &Check);
  Expr *select(FunctionDecl *Base, ConstructSet Constructs);

  Builder &Build;
  std::deque<Directive> RequiresDirectives;
  std::vector<ParsedClause> Requirements;
  DenseMap<FunctionDecl *, SmallVector<Variant, 2>> Declared;
  DenseMap<const IdentifierInfo *,
           std::pair<IdentifierInfo *, const Directive *>>
      Renamed;
  /// The function that evaluates each dynamic property, for any caller.
  DenseMap<const Expr *, FunctionDecl *> Checks;
};

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_VARIANTS_VARIANTS_H
