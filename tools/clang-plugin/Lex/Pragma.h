//===- Pragma.h - From `#pragma omp` to a placeholder -----------*- C++ -*-===//
//
// Clang's parser is given C in place of each directive, and so supplies name
// lookup, the extent of the statement and its own diagnostics:
//
//   switch ((void)(x), (void)(n + 1), __frond_directive()) default: statement
//
// A directive without a body gets an empty statement. A declarative one becomes
// a prototype, which may stand at file scope and in a block alike.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_CLANG_PLUGIN_LEX_PRAGMA_H
#define FROND_CLANG_PLUGIN_LEX_PRAGMA_H

#include "Lex/Lookahead.h"

namespace frond::cc {

class OpenMPHandler : public PragmaHandler {
public:
  /// Takes the place of the handler with which Clang ignores OpenMP.
  OpenMPHandler(Sema &S, Builder &Build, DirectiveTable &Table,
                VariantTable &Variants, Options Opts);

  void HandlePragma(Preprocessor &PP, PragmaIntroducer Introducer,
                    Token &Sentinel) override;
  void finish() const { Ahead.checkAllClosed(); }

private:
  bool reduceToSimd(Directive &D) const;
  bool applyDefaultOrder(Directive &D) const;
  bool actOnImmediately(const Directive &D);
  bool isDeclaration(const Directive &D) const;
  bool isSupported(const Directive &D) const;
  void refuseAttribute(const Token &Tok);

  Sema &S;
  Builder &Build;
  DirectiveTable &Table;
  VariantTable &Variants;
  Options Opts;
  Lookahead Ahead;
  std::optional<Token> DefaultOrder;
  /// What refuseAttribute() remembers of the tokens so far.
  tok::TokenKind Previous = tok::unknown;
  bool IsInAttribute = false;
  SourceLocation Namespace;
};

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_LEX_PRAGMA_H
