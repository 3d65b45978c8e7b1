//===- Generator.h - Random directives, from a grammar's tables -*- C++ -*-===//

#ifndef FROND_UNITTESTS_SYNTAX_GENERATOR_H
#define FROND_UNITTESTS_SYNTAX_GENERATOR_H

#include "frond/Syntax/Tree.h"

#include <gtest/gtest.h>

#include <random>

namespace frond::test {

/// Writes text that parses. It need not keep the rules between clauses.
class Generator {
public:
  Generator(const syntax::Grammar &G, syntax::HostLanguage Host)
      : G(G), Host(Host) {}

  /// Those of the host language, end directives left out.
  std::vector<syntax::DirectiveId> directives() const;
  /// With up to \p MaxClauses clauses that some leaf takes.
  std::string directive(syntax::DirectiveId D, unsigned MaxClauses);

  std::size_t below(std::size_t Limit) { return Random() % Limit; }
  template <typename List> auto pick(const List &Choices) {
    return *(std::begin(Choices) + below(std::size(Choices)));
  }

private:
  std::string clause(syntax::DirectiveId D, syntax::ClauseId C);
  std::string form(const syntax::FormSyntax &Form, std::string Name);
  std::vector<std::string> modifiers(Span<syntax::OperandSyntax> Operands);
  std::string operand(const syntax::OperandSyntax &Operand);
  std::string keyword(const syntax::KeywordSyntax &Keyword);
  std::string shape(syntax::Shape Reads);
  std::string selector();
  std::string pick(std::initializer_list<const char *> C,
                   std::initializer_list<const char *> Fortran) {
    return pick(isFortran(Host) ? Fortran : C);
  }

  const syntax::Grammar &G;
  syntax::HostLanguage Host;
  /// --gtest_random_seed=N gives other directives.
  std::mt19937 Random = std::mt19937(GTEST_FLAG_GET(random_seed));
  unsigned Depth = 0, NumNames = 0;
};

} // namespace frond::test

#endif // FROND_UNITTESTS_SYNTAX_GENERATOR_H
