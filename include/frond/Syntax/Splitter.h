//===- Splitter.h - A compound directive's clauses, by leaf -----*- C++ -*-===//

#ifndef FROND_SYNTAX_SPLITTER_H
#define FROND_SYNTAX_SPLITTER_H

#include "frond/Syntax/Tree.h"

namespace frond::syntax {

/// Why a leaf has a clause.
enum class Reason : std::uint8_t {
  OnlyLeaf,       ///< No other leaf accepts it.
  EveryLeaf,      ///< It goes to each leaf that accepts it,
  EveryLeafBut,   ///< or to each but those that leave it to an inner one.
  InnermostLeaf,  ///< This is the innermost leaf that accepts it,
  OutermostLeaf,  ///< or the outermost.
  WholeConstruct, ///< It describes all the leaves, and is kept with this one.
  Named,          ///< Its directive-name modifier sends it here,
  Constituent, ///< or names a constituent of this leaf, for which alone it is.
  Privatized,  ///< This leaf makes the private copies that it is about.
  Implied,     ///< It was not written, but follows from Source.
};

struct LeafClause {
  ClauseId Kind;
  Reason Why;
  /// Whether each item stands for its whole variable: `a` for `a[0:n]`.
  bool WholeVariable;
  /// A modifier that an implied clause has, and one of Source's that this leaf
  /// does not take. Either may be not valid.
  WordId AddedModifier, DroppedModifier;
  /// The clause that was written.
  ParsedClause Source;
  /// Those of its arguments that this leaf receives.
  Span<Item> Arguments;
  /// Whether Source's modifiers hold for it. They do for one that was written,
  /// and for the `reduction` that `in_reduction` implies on `taskloop simd`.
  bool KeepsModifiers = true;

  bool isImplied() const { return Why == Reason::Implied; }

  /// As ParsedClause::find.
  std::optional<Item> find(WordId Word) const {
    std::optional<Item> Found =
        KeepsModifiers ? Source.find(Word) : std::nullopt;
    if (Found && DroppedModifier.isValid() &&
        Found->keyword() == DroppedModifier)
      return std::nullopt;
    return Found;
  }
  bool has(WordId Word) const {
    return Word == AddedModifier || find(Word).has_value();
  }
};

struct SplitOptions {
  /// 0 for the latest version that allows each clause.
  unsigned Version = 0;
  /// The variables of the directive's loops, which `linear` treats apart.
  Span<std::string_view> LoopVariables;
};

/// The result of a split. One that is used again keeps its memory.
class SplitDirective {
public:
  SplitDirective() = default;
  SplitDirective(SplitDirective &&) = default;
  SplitDirective &operator=(SplitDirective &&) = default;

  /// Distributes the clauses of \p D, whose tree must outlive the result.
  /// Returns false if a clause reaches no leaf, which check() explains.
  bool split(const ParsedDirective &D, const SplitOptions &Options = {});

  /// From the outermost in. A directive that is not compound is its own leaf.
  Span<DirectiveId> leaves() const { return Leaves; }

  /// The clauses of one leaf, in the order that they were written.
  Span<LeafClause> clauses(std::size_t Leaf) const {
    return {Clauses.data() + Starts[Leaf], Starts[Leaf + 1] - Starts[Leaf]};
  }

private:
  friend class Splitter;

  struct Route {
    ParsedClause Clause;
    ClauseId Kind;
    std::uint32_t Within, Receivers;
    std::uint32_t
        Affected; ///< The receivers, and those it may imply a clause on.
    VersionSet Version;
    Reason Why;
    std::uint32_t FirstItem, NumItems;
  };
  /// A variable that a clause names.
  struct Mention {
    std::string_view Name;
    ClauseId Kind;
    std::uint32_t Within, Leaves;
  };

  Span<DirectiveId> Leaves;
  std::uint32_t Starts[17] = {};
  std::vector<LeafClause> Clauses;
  std::vector<Item> Items;
  std::vector<Route> Routes;
  std::vector<Mention> Mentions;
};

} // namespace frond::syntax

#endif // FROND_SYNTAX_SPLITTER_H
