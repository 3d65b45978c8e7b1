//===- Queries.h - The logic behind every generated query -------*- C++ -*-===//
//
// A generated .inc file fills a struct with rows of these types and forwards
// each query here. Not for direct use.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_DIRECTIVE_QUERIES_H
#define FROND_DIRECTIVE_QUERIES_H

#include "frond/Directive/Declarations.h"
#include "frond/Directive/NameIndex.h"

namespace frond::directive::detail {

template <typename Enum> struct SpellingRow {
  const char *Text;
  std::uint16_t Size;
  Enum Kind;
  VersionRange Versions;

  constexpr std::string_view text() const { return {Text, Size}; }
};

/// The rows that spell one enumerator, in order of preference.
struct SpellingSlice {
  std::uint16_t First;
  std::uint8_t Count;
  std::uint8_t Oldest; ///< Counted from First.
};

/// Unused places in Leaves hold -1.
template <typename Directive, std::size_t MaxLeaves> struct LeafRow {
  Directive Id;
  std::uint16_t NumLeaves;
  Directive Leaves[MaxLeaves];
};

/// A directive's leaves packed from the top bit down, so that keys sort as
/// rows do. A directive that is in no compound has a Width above 64.
struct PackedLeaves {
  std::uint64_t Key;
  std::uint8_t Width;
};

enum class Form : std::uint8_t { Leaf, Composite, Combined };

/// The lists that a directive keeps of its clauses.
enum ClauseList : std::uint8_t { Allowed, Unique, Exclusive, Required };

/// What many directives have alike. Sharing it makes the tables compile faster.
template <typename Association, typename Category, typename SourceLanguage>
struct TraitRow {
  bool IsEnd;
  Association AssociatedWith;
  Category Class;
  SourceLanguage Languages;
  VersionRange Versions;
  std::uint64_t Properties;
};

struct DirectiveRow {
  SpellingSlice Spellings;
  Form Structure;
  std::uint8_t NumUnits;
  std::uint16_t FirstUnit;
  std::uint16_t Traits;
  std::uint16_t Histories[4]; ///< One for each ClauseList.
};

struct ClauseRow {
  SpellingSlice Spellings;
  VersionRange Versions;
  std::uint64_t Properties;
};

template <typename T, std::size_t N>
constexpr std::size_t sizeOf(const T (&)[N]) {
  return N;
}

template <typename Enum, std::size_t N>
constexpr Enum findValue(const SpellingRow<Enum> (&Rows)[N],
                         std::string_view Name, Enum Default) {
  for (const SpellingRow<Enum> &Row : Rows)
    if (Row.text() == Name)
      return Row.Kind;
  return Default;
}

template <typename Enum, std::size_t N>
constexpr std::string_view nameValue(const SpellingRow<Enum> (&Rows)[N],
                                     Enum Value) {
  for (const SpellingRow<Enum> &Row : Rows)
    if (Row.Kind == Value)
      return Row.text();
  return {};
}

template <typename Tables> struct Queries {
  using Directive = typename Tables::DirectiveType;
  using Clause = typename Tables::ClauseType;

  // A value that is no enumerator is treated as the default one.
  static constexpr std::size_t index(Directive D) {
    auto I = static_cast<std::uint16_t>(D);
    return I < sizeOf(Tables::Directives)
               ? I
               : static_cast<std::size_t>(Tables::DefaultDirective);
  }
  static constexpr std::size_t index(Clause C) {
    auto I = static_cast<std::uint16_t>(C);
    return I < sizeOf(Tables::Clauses)
               ? I
               : static_cast<std::size_t>(Tables::DefaultClause);
  }
  static constexpr const DirectiveRow &row(Directive D) {
    return Tables::Directives[index(D)];
  }
  static constexpr const ClauseRow &row(Clause C) {
    return Tables::Clauses[index(C)];
  }

  static constexpr const auto &traits(Directive D) {
    return Tables::Traits[row(D).Traits];
  }
  static constexpr const ClauseRow &traits(Clause C) { return row(C); }

  template <typename Enum, typename Property>
  static constexpr bool hasProperty(Enum E, Property P) {
    auto Bit = static_cast<unsigned>(P);
    return Bit < 64 && (traits(E).Properties >> Bit & 1) != 0;
  }

  //===-- Names -----------------------------------------------------------===//

  static constexpr std::pair<Directive, VersionRange>
  findDirective(std::string_view Name) {
    return find(Tables::DirectiveSpellings, Tables::DirectiveSlots, Name,
                Tables::DefaultDirective);
  }
  static constexpr std::pair<Clause, VersionRange>
  findClause(std::string_view Name) {
    return find(Tables::ClauseSpellings, Tables::ClauseSlots, Name,
                Tables::DefaultClause);
  }
  static constexpr std::string_view name(Directive D, unsigned Version) {
    return spell(Tables::DirectiveSpellings, row(D).Spellings, Version);
  }
  static constexpr std::string_view name(Clause C, unsigned Version) {
    return spell(Tables::ClauseSpellings, row(C).Spellings, Version);
  }

  //===-- Clauses ---------------------------------------------------------===//

  /// An era is a run of versions in which no directive's clauses change.
  static constexpr const auto &clauses(Directive D, ClauseList List,
                                       unsigned Version) {
    constexpr std::size_t Last = sizeOf(Tables::EraOf) - 1;
    std::size_t Era = Tables::EraOf[Version < Last ? Version : Last];
    return Tables::ClauseSets[Tables::Histories[row(D).Histories[List]][Era]];
  }

  //===-- Compound directives ---------------------------------------------===//

  static constexpr const auto &leafRow(Directive D) {
    return *(Tables::LeafTable + Tables::LeafRowOf[index(D)]);
  }

  static constexpr Span<Directive> leaves(Directive D) {
    if (static_cast<std::uint16_t>(D) >= sizeOf(Tables::Directives))
      return {};
    const auto &Row = leafRow(D);
    return {Row.Leaves, Row.NumLeaves};
  }

  static constexpr Span<Directive> leavesOrSelf(Directive D) {
    Span<Directive> Leaves = leaves(D);
    return Leaves.empty() ? Span<Directive>(&leafRow(D).Id, 1) : Leaves;
  }

  static constexpr Span<Directive> units(Directive D) {
    return {Tables::Units + row(D).FirstUnit, row(D).NumUnits};
  }

  static constexpr Directive compose(Span<Directive> Parts) {
    if (Parts.empty())
      return Tables::DefaultDirective;
    if (Parts.size() == 1 && row(Parts[0]).Structure == Form::Leaf)
      return traits(Parts[0]).IsEnd ? Tables::DefaultDirective
                                    : static_cast<Directive>(index(Parts[0]));
    std::uint64_t Key = 0;
    std::size_t Width = 0;
    auto Append = [&](std::size_t I) {
      std::uint64_t Mask = -static_cast<std::uint64_t>(I < Parts.size());
      const PackedLeaves &Packed = Tables::Packed[index(Parts[I & Mask])];
      Key |= (Packed.Key & Mask) >> (Width % 64);
      Width += Packed.Width & Mask;
    };
    // Short lists are padded with nothing, because a loop whose length varies
    // from call to call costs more than all the rest.
    constexpr std::size_t Padded = 4;
    for (std::size_t I = 0; I != Padded; ++I)
      Append(I);
    for (std::size_t I = Padded; I < Parts.size(); ++I)
      Append(I);

    // A guess spares most searches their chain of dependent loads.
    std::size_t Row =
        Tables::RowGuesses[hashWord(Key) % sizeOf(Tables::RowGuesses)];
    if (Tables::RowKeys[Row] != Key)
      Row = search<sizeOf(Tables::RowKeys)>(0, Key);
    return Tables::RowKeys[Row] == Key && Width < 64 && Key != 0
               ? Tables::LeafTable[Tables::FirstKeyedRow + Row].Id
               : Tables::DefaultDirective;
  }

private:
  /// A binary search, unrolled and without branches: the last of the \p Count
  /// keys from \p First that is not above \p Key, or else the first.
  template <std::size_t Count>
  static constexpr std::size_t search(std::size_t First, std::uint64_t Key) {
    if constexpr (Count == 1) {
      return First;
    } else {
      constexpr std::size_t Half = Count / 2;
      First += Half * (Tables::RowKeys[First + Half] <= Key);
      return search<Count - Half>(First, Key);
    }
  }

  template <typename Enum, std::size_t NumSlots>
  static constexpr std::pair<Enum, VersionRange>
  find(const SpellingRow<Enum> *Rows, const NameSlot (&Slots)[NumSlots],
       std::string_view Name, Enum Default) {
    if (const auto *Row = findName(Rows, Slots, NumSlots, Name))
      return {Row->Kind, Row->Versions};
    return {Default, VersionRange()};
  }

  template <typename Enum>
  static constexpr std::string_view
  spell(const SpellingRow<Enum> *Rows, SpellingSlice Slice, unsigned Version) {
    Rows += Slice.First;
    if (Slice.Count != 1)
      for (std::size_t I = 0; I != Slice.Count; ++I)
        if (Rows[I].Versions.contains(Version))
          return Rows[I].text();
    return Rows[Slice.Oldest].text();
  }
};

} // namespace frond::directive::detail

#endif // FROND_DIRECTIVE_QUERIES_H
