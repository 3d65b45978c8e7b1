//===- Lookahead.h - Changing tokens before they are parsed -----*- C++ -*-===//
//
// Clang can neither copy a statement nor define one name twice. So the tokens
// of a statement that a metadirective may need several times are repeated, and
// a function after `begin declare_variant` gets another name.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_CLANG_PLUGIN_LEX_LOOKAHEAD_H
#define FROND_CLANG_PLUGIN_LEX_LOOKAHEAD_H

#include "Variants/Variants.h"

namespace frond::cc {

/// A token that the program does not have, at \p Loc.
Token makeToken(Preprocessor &PP, tok::TokenKind Kind, SourceLocation Loc);
/// Makes \p Tokens the next ones. \p AreSeen if they have been lexed before.
void pushTokens(Preprocessor &PP, ArrayRef<Token> Tokens, bool AreSeen);

class Lookahead {
public:
  Lookahead(Preprocessor &PP, DirectiveTable &Table, VariantTable &Variants)
      : PP(PP), Table(Table), Variants(Variants) {}

  /// Takes each token as it leaves the preprocessor.
  void see(const Token &Tok);
  /// Takes each directive, just before the tokens of its placeholder.
  void see(Directive &D);
  /// Returns true if the directive on \p Line is in code that is left out.
  bool skips(ArrayRef<Token> Line);
  /// Carries out an end directive of `declare_variant` or `metadirective`.
  void close(const Directive &End);
  void checkAllClosed() const;

  bool isAtFileScope() const { return Depth == 0; }

private:
  void repeatStatement(Directive &Meta);
  void renameDefinition();
  void elide();

  Preprocessor &PP;
  DirectiveTable &Table;
  VariantTable &Variants;
  unsigned NumTokens = 0;
  /// How many braces are open, and whether a declaration at file scope is next.
  int Depth = 0;
  bool IsAtStart = true;
  /// The directive that needs work when its placeholder has passed.
  Directive *Pending = nullptr;
  /// The innermost `begin declare_variant`.
  const Directive *Range = nullptr;
  /// How many of those are open in the code that is being left out.
  unsigned NumElided = 0;
  /// The depth inside each `begin metadirective` that is open.
  SmallVector<int> MetaDepths;
};

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_LEX_LOOKAHEAD_H
