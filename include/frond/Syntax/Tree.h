//===- Tree.h - A parsed directive ------------------------------*- C++ -*-===//
//
// A DirectiveTree owns the text and one flat array of nodes, each followed by
// its descendants. ParsedDirective, ParsedClause and Item are views of a node,
// valid until the tree is changed or moved.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_SYNTAX_TREE_H
#define FROND_SYNTAX_TREE_H

#include "frond/Syntax/Diagnostic.h"
#include "frond/Syntax/Grammar.h"

#include <iterator>
#include <optional>

namespace frond::syntax {

enum class HostLanguage : std::uint8_t { C, Cxx, Fortran, FixedFormFortran };

constexpr bool isFortran(HostLanguage Host) {
  return Host >= HostLanguage::Fortran;
}
constexpr HostFamily familyOf(HostLanguage Host) {
  return isFortran(Host) ? InFortran : InC;
}

enum class NodeKind : std::uint8_t {
  Directive,  ///< Holds an Argument, then Clauses and Extensions.
  Argument,   ///< The directive's own parentheses; holds items.
  Clause,     ///< Holds items.
  Extension,  ///< A vendor's clause, kept as text.
  Keyword,    ///< Holds what is in its parentheses.
  Expression, ///< Balanced host-language text. In a Section, may be empty.
  Identifier, ///< Also an operator that the user defined.
  Variable,   ///< Holds a Member, Element or Section for each step into it.
  Member,     ///< `.name`, `->name` or `%name`.
  Element,    ///< A subscript.
  Section,    ///< Holds its start, length (Fortran: end), and maybe stride.
  TypeName,
  Declaration, ///< Has a name, and holds a TypeName.
  DirectiveName,
  Iterator,    ///< Has a name; holds maybe a TypeName, then a Section.
  SelectorSet, ///< Has a name, and holds Traits.
  Trait,       ///< Has a name; holds maybe a Score, then Expressions.
  Score,
};

/// Where an item stands in its clause.
enum class Place : std::uint8_t { Argument, Modifier, PostModifier };

class DirectiveTree;

namespace detail {

class Parser;

// Nodes and pieces are padded to a power of two, which makes indexing cheap.
struct alignas(8) Node {
  enum Flag : std::uint8_t {
    IsEnd = 1,           ///< Directive: written after "end".
    IsBroken = 2,        ///< Directive or Clause: it did not parse.
    WrapsList = 4,       ///< Modifier: `val(a, b)`.
    HasNoColon = 8,      ///< Modifier: `(source)`.
    EndsInColon = 16,    ///< Argument: `devnum: 1 : ...`.
    SharesBrackets = 32, ///< Subscript: not the first in `a(i, j)`.
    HasLabel = 64,       ///< Argument: its label is written out.
    IsNamed = 128,       ///< Clause: it has a directive-name modifier.
  };

  NodeKind Kind;
  Place Where;
  std::uint8_t Flags;
  std::uint16_t Id; ///< A directive, clause, keyword or label.
  WordId Role;
  std::uint32_t Size; ///< Itself and its descendants.
  Range Text;
  Range Name;
};

/// A piece of syntax that not every version has.
struct Requirement {
  const Feature *When;
  VersionSet Versions;
  Range Where;
  const char *What; ///< Null if the text itself says it best.
};

/// The text between two separators that are outside all brackets.
struct alignas(8) Piece {
  Range Text;
  char Terminator;
};

/// A clause with more nodes than this has a Landmark for each word in it.
inline constexpr std::uint32_t LongClause = 32;
struct Landmark {
  std::uint32_t Clause, FirstItem;
  WordId Word;
};

class View {
public:
  View(const DirectiveTree &Tree, const Node &N) : Tree(&Tree), N(&N) {}

  const DirectiveTree &tree() const { return *Tree; }
  const Node &node() const { return *N; }

  Range range() const { return N->Text; }
  Range nameRange() const { return N->Name; }
  /// All of it, as written.
  std::string_view text() const;
  /// Its name as written; for a variable, the part before any subscript.
  std::string_view name() const;

protected:
  const DirectiveTree *Tree;
  const Node *N;
};

} // namespace detail

/// Some of the children of a node, as views of type \p T.
template <typename T> class Children {
public:
  class Iterator {
  public:
    using iterator_category = std::input_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = T;

    Iterator(const DirectiveTree &Tree, const detail::Node *At)
        : Tree(&Tree), At(At) {}
    T operator*() const { return T(*Tree, *At); }
    Iterator &operator++() {
      At += At->Size;
      return *this;
    }
    bool operator==(Iterator Other) const { return At == Other.At; }
    bool operator!=(Iterator Other) const { return At != Other.At; }

  private:
    const DirectiveTree *Tree;
    const detail::Node *At;
  };

  explicit Children(const detail::View &Parent)
      : Tree(&Parent.tree()), First(&Parent.node() + 1),
        Last(&Parent.node() + Parent.node().Size) {}

  /// The first run of children that \p Wanted accepts.
  template <typename Predicate>
  Children(const detail::View &Parent, Predicate Wanted)
      : Tree(&Parent.tree()), First(&Parent.node() + 1) {
    const detail::Node *End = &Parent.node() + Parent.node().Size;
    while (First != End && !Wanted(*First))
      First += First->Size;
    for (Last = First; Last != End && Wanted(*Last);)
      Last += Last->Size;
  }

  Iterator begin() const { return {*Tree, First}; }
  Iterator end() const { return {*Tree, Last}; }
  bool empty() const { return First == Last; }
  std::size_t size() const { return std::distance(begin(), end()); }
  T front() const { return *begin(); }
  T operator[](std::size_t I) const {
    return *std::next(begin(), static_cast<std::ptrdiff_t>(I));
  }

private:
  const DirectiveTree *Tree;
  const detail::Node *First;
  const detail::Node *Last;
};

class ParsedDirective;

/// An argument or a modifier, or a part of one.
class Item : public detail::View {
public:
  using View::View;

  NodeKind kind() const { return N->Kind; }
  Place place() const { return N->Where; }
  /// The operand of the clause that it fills, such as OMPW_chunk_size.
  WordId role() const { return N->Role; }
  /// Which keyword, selector set or trait it is, or the label in front of it.
  WordId keyword() const {
    bool IsDirective =
        kind() == NodeKind::Directive || kind() == NodeKind::DirectiveName;
    return IsDirective ? WordId() : WordId(N->Id);
  }
  /// What a DirectiveName names.
  DirectiveId directiveName() const { return DirectiveId(N->Id); }
  /// An item whose kind is Directive.
  ParsedDirective asDirective() const;

  Children<Item> children() const { return Children<Item>(*this); }
};

/// A clause, or a directive's own argument.
class ParsedClause : public detail::View {
public:
  using View::View;

  /// Not valid for a directive's own argument.
  ClauseId kind() const { return ClauseId(N->Id); }

  /// The modifiers in front, the arguments, and the modifiers behind.
  Children<Item> items() const { return Children<Item>(*this); }
  Children<Item> items(Place Where) const {
    return {*this, [Where](const detail::Node &C) { return C.Where == Where; }};
  }
  Children<Item> arguments() const { return items(Place::Argument); }

  /// The first item that is this keyword or fills this operand. A long list
  /// does not slow it, so it may be asked for each item.
  std::optional<Item> find(WordId Word) const {
    if (N->Size > detail::LongClause)
      return findLandmark(Word);
    for (Item I : items())
      if (I.role() == Word || I.keyword() == Word)
        return I;
    return std::nullopt;
  }
  bool has(WordId Word) const { return find(Word).has_value(); }

  /// The modifier that says which part of the directive the clause is for.
  std::optional<Item> nameModifier() const {
    for (Item I : items()) {
      if (I.place() != Place::Modifier)
        break;
      if (I.kind() == NodeKind::DirectiveName)
        return I;
    }
    return std::nullopt;
  }

private:
  std::optional<Item> findLandmark(WordId Word) const;
};

class ParsedDirective : public detail::View {
public:
  using View::View;

  /// Not valid if the name was not understood. For an end directive, this is
  /// the directive that it ends.
  DirectiveId kind() const { return DirectiveId(N->Id); }
  bool isEnd() const { return (N->Flags & detail::Node::IsEnd) != 0; }

  std::optional<ParsedClause> argument() const {
    if (N->Size > 1 && N[1].Kind == NodeKind::Argument)
      return ParsedClause(*Tree, N[1]);
    return std::nullopt;
  }
  Children<ParsedClause> clauses() const { return only(NodeKind::Clause); }
  Children<ParsedClause> extensions() const {
    return only(NodeKind::Extension);
  }

  /// The first clause of this kind.
  std::optional<ParsedClause> find(ClauseId Kind) const {
    for (ParsedClause C : clauses())
      if (C.kind() == Kind)
        return C;
    return std::nullopt;
  }
  bool has(ClauseId Kind) const { return find(Kind).has_value(); }

private:
  Children<ParsedClause> only(NodeKind Kind) const {
    return {*this, [Kind](const detail::Node &C) { return C.Kind == Kind; }};
  }
};

/// Filled by parse(). A tree that is used again keeps its memory.
class DirectiveTree {
public:
  /// These need a tree that has been filled.
  ParsedDirective root() const { return {*this, Nodes.front()}; }
  const Grammar &grammar() const { return *Syntax; }

  HostLanguage host() const { return Host; }
  std::string_view text() const { return Text; }
  std::string_view text(Range R) const {
    return {Text.data() + R.Begin, R.size()};
  }

  /// Whether two names or expressions are the same to the host language.
  bool isSameText(std::string_view A, std::string_view B) const;

  /// Whether the trees say the same, however they were spaced and spelled.
  bool operator==(const DirectiveTree &Other) const;
  bool operator!=(const DirectiveTree &Other) const {
    return !(*this == Other);
  }

  /// For the checker: what limits its versions, and every word in it.
  Span<detail::Requirement> requirements() const { return Requirements; }
  const WordIdSet &words() const { return Words; }
  /// Where these are false, the checker need not look.
  bool hasNestedDirectives() const { return HasNestedDirectives; }
  bool mayRepeatVariables() const { return MayRepeatVariables; }

private:
  friend class detail::Parser;
  friend class ParsedClause;

  void addLandmarks();

  const Grammar *Syntax = nullptr;
  HostLanguage Host = HostLanguage::C;
  std::string Text;
  std::vector<detail::Node> Nodes;
  std::vector<detail::Requirement> Requirements;
  std::vector<detail::Landmark> Landmarks; ///< In order of clause.
  WordIdSet Words = {};
  bool HasNestedDirectives = false, MayRepeatVariables = false;
  std::vector<detail::Piece> Pieces; ///< The parser's scratch space.
};

inline std::string_view detail::View::text() const {
  return Tree->text(N->Text);
}
inline std::string_view detail::View::name() const {
  return Tree->text(N->Name);
}
inline ParsedDirective Item::asDirective() const { return {*Tree, *N}; }

} // namespace frond::syntax

#endif // FROND_SYNTAX_TREE_H
