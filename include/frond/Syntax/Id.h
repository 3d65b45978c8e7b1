//===- Id.h - An enumerator of any directive language -----------*- C++ -*-===//

#ifndef FROND_SYNTAX_ID_H
#define FROND_SYNTAX_ID_H

#include "frond/Directive/Declarations.h"

#include <type_traits>

namespace frond::syntax {

/// A directive, clause or word, with its language left out so that one parser
/// serves all languages. Enumerators convert to it, so `Id == omp::OMPC_if`
/// works; it is up to the caller to know which language an Id is from.
template <typename Role> class Id {
public:
  constexpr Id() = default;
  constexpr explicit Id(std::size_t Index)
      : Index(static_cast<std::uint16_t>(Index)) {}

  template <typename Enum, typename = std::enable_if_t<std::is_same_v<
                               decltype(roleOf(std::declval<Enum>())), Role *>>>
  constexpr Id(Enum Value) : Index(static_cast<std::uint16_t>(Value)) {}

  /// The enumerator, for a switch or for the language's own queries.
  template <typename Enum> constexpr Enum as() const {
    return static_cast<Enum>(Index);
  }

  constexpr bool isValid() const { return Index != None; }
  constexpr std::size_t index() const { return Index; }
  constexpr explicit operator std::size_t() const { return Index; }

  friend constexpr bool operator==(Id A, Id B) { return A.Index == B.Index; }
  friend constexpr bool operator!=(Id A, Id B) { return A.Index != B.Index; }

private:
  static constexpr std::uint16_t None = 0xFFFF;
  std::uint16_t Index = None;
};

using DirectiveId = Id<directive::DirectiveRole>;
using ClauseId = Id<directive::ClauseRole>;
/// A keyword, or the name of an operand.
using WordId = Id<directive::WordRole>;

/// The most clauses, and the most words, that a grammar may have.
inline constexpr std::size_t MaxIds = 256;
using ClauseIdSet = directive::EnumSet<ClauseId, MaxIds>;
using WordIdSet = directive::EnumSet<WordId, MaxIds>;

} // namespace frond::syntax

#endif // FROND_SYNTAX_ID_H
