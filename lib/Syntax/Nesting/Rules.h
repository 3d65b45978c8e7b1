//===- Rules.h - What the nesting rules of all languages share --*- C++ -*-===//

#ifndef FROND_LIB_SYNTAX_NESTING_RULES_H
#define FROND_LIB_SYNTAX_NESTING_RULES_H

#include "Support/Reporter.h"

#include "frond/Syntax/Nesting.h"

namespace frond::syntax::detail {

inline bool isOpenMP(ParsedDirective D) {
  return &D.tree().grammar() == &getOpenMPGrammar();
}

inline Span<DirectiveId> leavesOf(ParsedDirective D) {
  return D.tree().grammar()[D.kind()].Leaves;
}

/// The clause's first argument, if that is a plain number.
std::optional<unsigned> literalOf(ParsedClause C);

/// The argument of the directive's collapse clause, or 1 without the clause.
std::optional<unsigned> collapseOf(ParsedDirective D);

/// The directive's "reduction(inscan, ...)", if it has one.
std::optional<ParsedClause> findInscan(ParsedDirective D);

/// Whether the names of two critical directives, or their lack of one, agree.
bool haveSameName(ParsedDirective A, ParsedDirective B);

/// One leaf of an enclosing construct.
struct OuterLeaf {
  ParsedDirective Of;
  DirectiveId Kind;
};

using Verdict = std::optional<NestingFault>;

class NestingRules {
public:
  NestingRules(const Surroundings &Around, ParsedDirective D, unsigned Version);

protected:
  Verdict fault(DiagKind Kind, Range Where, Phrase Message) const;
  /// With a note at \p Cause, a clause of \p Leaf, or else at its name.
  Verdict fault(DiagKind Kind, Range Where, Phrase Message,
                const OuterLeaf &Leaf,
                std::optional<ParsedClause> Cause = std::nullopt) const;

  std::string nameOf(DirectiveId Kind) const { return quoted(G[Kind].Name); }
  const OuterLeaf *parent() const {
    return Outer.empty() ? nullptr : &Outer.front();
  }
  bool isOrphaned() const { return Outer.empty() && IsComplete; }
  /// Whether the code is held to a version older than \p Other.
  bool isBefore(unsigned Other) const {
    return Version != AnyVersion && Version < Other;
  }

  const Grammar &G;
  const ParsedDirective D;
  /// The outermost leaf of D. The rules for names vouch for the others' place.
  const DirectiveId Inner;
  /// Innermost first, without the constructs that make no region of their own.
  std::vector<OuterLeaf> Outer;
  /// The constructs without a region that lie between the parent and D.
  std::vector<OuterLeaf> Intervening;
  const bool IsComplete;
  const unsigned Version;
};

Verdict checkOpenMPNesting(const Surroundings &Around, ParsedDirective D,
                           unsigned Version);
Verdict checkOpenACCNesting(const Surroundings &Around, ParsedDirective D,
                            unsigned Version);

} // namespace frond::syntax::detail

#endif // FROND_LIB_SYNTAX_NESTING_RULES_H
