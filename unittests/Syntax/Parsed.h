//===- Parsed.h - A directive under test ------------------------*- C++ -*-===//

#ifndef FROND_UNITTESTS_SYNTAX_PARSED_H
#define FROND_UNITTESTS_SYNTAX_PARSED_H

#include "frond/Syntax/Checker.h"
#include "frond/Syntax/Parser.h"
#include "frond/Syntax/Printer.h"
#include "frond/Syntax/Splitter.h"

#include <gmock/gmock.h>

namespace frond::test {

using namespace syntax;
using Strings = std::vector<std::string>;

struct Parsed {
  explicit Parsed(std::string_view Text, HostLanguage Host = HostLanguage::C,
                  const Grammar &G = getOpenMPGrammar())
      : IsWellFormed(parse(G, Host, Text, Tree, Diags)) {}

  ParsedDirective root() const { return Tree.root(); }
  ParsedClause clause(std::size_t I = 0) const { return root().clauses()[I]; }

  /// The parser's diagnostics, then the checker's.
  DiagnosticList check(unsigned Version = AnyVersion) const {
    DiagnosticList All = Diags;
    syntax::check(Tree, Version, All);
    return All;
  }

  /// "leaf: clause clause ..." for each leaf, with '+' before an implied one.
  Strings split(const SplitOptions &Options = {}) const {
    SplitDirective Result;
    EXPECT_TRUE(Result.split(root(), Options)) << Tree.text();
    Strings Lines;
    for (DirectiveId Leaf : Result.leaves()) {
      std::string Line = std::string(Tree.grammar()[Leaf].Name) + ":";
      for (const LeafClause &C : Result.clauses(Lines.size()))
        Line += (C.isImplied() ? " +" : " ") + print(C);
      Lines.push_back(Line);
    }
    return Lines;
  }

  DirectiveTree Tree;
  DiagnosticList Diags;
  bool IsWellFormed;
};

inline Strings messages(const DiagnosticList &Diags) {
  Strings Texts;
  for (const Diagnostic &D : Diags)
    Texts.push_back(D.Message);
  return Texts;
}

/// Expects canonical text to give the same tree, and to be its own canonical
/// text.
inline void expectRoundTrip(const Parsed &P) {
  std::string Text = print(P.root());
  Parsed Again(Text, P.Tree.host(), P.Tree.grammar());
  EXPECT_TRUE(Again.IsWellFormed && Again.Tree == P.Tree)
      << P.Tree.text() << "\nprints as\n"
      << Text;
  EXPECT_EQ(print(Again.root()), Text);
}

} // namespace frond::test

#endif // FROND_UNITTESTS_SYNTAX_PARSED_H
