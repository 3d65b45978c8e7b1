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

  /// The leaves of the enclosing constructs, outermost first.
  std::vector<DirectiveId> Constructs;
};

/// A `when` or `match` clause, and the context that can answer for its text.
struct Candidate {
  ParsedClause Selector;
  const Context *Where;
};

/// The index of the best candidate that is compatible with its context. Of two
/// with the same score, the earlier is better.
std::optional<std::size_t> selectVariant(Span<Candidate> Candidates);

} // namespace frond::syntax

#endif // FROND_SYNTAX_CONTEXT_H
