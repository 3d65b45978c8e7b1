//===- Context.h - Choosing among variants ----------------------*- C++ -*-===//

#ifndef FROND_SYNTAX_CONTEXT_H
#define FROND_SYNTAX_CONTEXT_H

#include "frond/Syntax/Tree.h"

namespace frond::syntax {

/// What a front end knows about a place in the program.
class Context {
public:
  virtual ~Context() = default;

  /// Whether \p Trait, such as `arch` or `condition`, has \p Property. A trait
  /// that takes no property is passed as both.
  virtual bool holds(Item Trait, Item Property) const = 0;
  /// The value of the expression at Score.nameRange().
  virtual std::uint64_t evaluate(Item Score) const = 0;

  /// Whether only the running program can tell if it holds.
  virtual bool isDynamic(Item /*Trait*/, Item /*Property*/) const {
    return false;
  }

  /// The leaves of the enclosing constructs, outermost first.
  std::vector<DirectiveId> Constructs;
  /// The clauses of the `requires` directives so far. A requirement that is not
  /// among them is left to holds().
  Span<ParsedClause> Requirements;
};

/// A `when` or `match` clause, and the context that can answer for its text.
struct Candidate {
  ParsedClause Selector;
  const Context *Where;
  /// That of a `begin declare_variant` around it, which applies as well.
  const Candidate *Outer = nullptr;
};

/// A candidate that is chosen if all its checks pass when the program runs.
struct Choice {
  struct Check {
    const Context *Where;
    Item Trait, Property;
  };

  std::size_t Index;
  std::vector<Check> Checks;
};

/// The candidates to try in turn, best first. Only the last can be without
/// checks. Of two with the same score, a `when` that names a directive is
/// better than one that does not, and otherwise the earlier one.
std::vector<Choice> rankVariants(Span<Candidate> Candidates);

/// The index of the best compatible candidate, in a context with nothing
/// dynamic.
std::optional<std::size_t> selectVariant(Span<Candidate> Candidates);

/// Whether the `device` and `implementation` traits of \p C hold. If they do
/// not, the code of a `begin declare_variant` is left out.
bool suitsCompilation(const Candidate &C);

} // namespace frond::syntax

#endif // FROND_SYNTAX_CONTEXT_H
