//===- Grammar.h - A directive language as the parser sees it ---*- C++ -*-===//
//
// `frond-tblgen --gen-directive-syntax` fills these structures. Each mirrors
// the class of the same name in td/, where its meaning is described.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_SYNTAX_GRAMMAR_H
#define FROND_SYNTAX_GRAMMAR_H

#include "frond/Directive/NameIndex.h"
#include "frond/Syntax/Id.h"

namespace frond::syntax {

/// Bit N stands for Grammar::Versions[N].
using VersionSet = std::uint32_t;

/// A bit for each family of host languages.
enum HostFamily : std::uint8_t { InC = 1, InFortran = 2 };

/// When a piece of syntax is legal.
struct Feature {
  VersionSet Versions = 0;
  bool IsDeprecated = false;
  /// What to write once it is deprecated or gone; may be empty.
  const char *Instead = "";
};

enum class Shape : std::uint8_t {
  None,
  Keyword,
  Expression,
  Identifier,
  Variable,
  Subobject,
  Locator,
  TypeName,
  Declaration,
  DirectiveName,
  Directive,
  Iterator,
  Selector,
};

struct KeywordSyntax {
  std::string_view Text;
  WordId Word;
  Feature When;
  std::uint8_t Hosts;
  Shape Takes;
  bool TakesList;
  bool MayTakeNothing;
};

struct OperandSyntax {
  enum Trait : std::uint16_t {
    Optional = 1,
    Required = 2,
    Repeatable = 4,
    Ultimate = 8,
    Alone = 16,
    Positive = 32,
    NonNegative = 64,
    MayBeRange = 128,
    LabelledByDefault = 256,
    Distinguishing = 512,
    FirstLabelLeads = 1024,
    MayHoldCommas = 2048,
    Constant = 4096,
    // The type of an expression that is evaluated, if it is not an integer.
    Logical = 8192,
    Numeric = 16384,
    String = 32768,
  };

  WordId Name;
  Shape Reads;
  std::uint16_t Traits;
  Feature When;
  VersionSet ListVersions, OtherTextVersions, PartVersions, StrideVersions;
  Span<KeywordSyntax> Keywords;
  Span<KeywordSyntax> Labels;

  constexpr bool is(Trait T) const { return (Traits & T) != 0; }
};

enum class Quirk : std::uint8_t {
  BlanksBetweenModifiers,
  ModifierAroundList,
  ListOfCalls,
  ModifierWithoutColon,
  Semicolons,
};

enum class Notation : std::uint8_t {
  NameModifiers,
  PlusSeparators,
  OptionalBlanks,
  EndClausesUpFront,
};

/// The features that a form or a language has, out of a fixed few.
template <typename Kind> struct FeatureList {
  struct Entry {
    Kind Which;
    Feature When;
  };
  Span<Entry> Entries;

  constexpr const Feature *find(Kind Which) const {
    for (const Entry &E : Entries)
      if (E.Which == Which)
        return &E.When;
    return nullptr;
  }
};

struct FormSyntax {
  Span<OperandSyntax> Arguments;
  Span<OperandSyntax> Modifiers;
  Span<OperandSyntax> PostModifiers;
  FeatureList<Quirk> Quirks;
  Feature When;
  bool IsOptional;
};

enum class Distribution : std::uint8_t {
  AllLeaves,
  InnermostLeaf,
  OutermostLeaf,
  WholeConstruct,
  PrivatizingLeaves,
};

struct ClauseSyntax {
  std::string_view Name;
  Feature When;
  std::uint8_t Hosts;
  const FormSyntax *Form;
  Distribution Spread;
  bool IsEndClause;
  bool IsPrivatizing;
  bool StartsGroup;
  ClauseIdSet Clashes;
  Span<ClauseId> ActsAs;
  Span<ClauseId> ActsAsForLoopVariable;
};

struct Implication {
  ClauseId Clause; ///< Not valid if nothing is implied.
  WordId Modifier;
  bool WholeVariable = false;
  Span<ClauseId> UnlessIn;
};

/// All that ties one clause to one leaf. The leaf need not accept it.
struct ClauseUse {
  ClauseId Clause;
  Feature When;
  VersionSet Unique = 0;
  VersionSet Shields = 0;
  const FormSyntax *Form = nullptr; ///< Null where the clause's own holds.
  Span<DirectiveId> YieldsTo;
  Span<ClauseId> WithheldFor;
  Implication Implies;
  ClauseId PassedOnAs; ///< Not valid if inner leaves get nothing.
  Span<ClauseId> Clashes;
};

struct Test {
  enum Kind : std::uint8_t {
    Anything,
    Mentions,
    Omits,
    Outside,
    NotPowerOfTwo,
    AboveCount,
    Repeated,
    LastModifier,
    HasSection,
    CommonBlock,
    HasTrait,
    EndsIn,
  };

  Kind Asks;
  Span<std::string_view> Texts;
  std::int64_t Low, High;
  Span<DirectiveId> Directives;
};

struct Pattern {
  ClauseId Clause; ///< Not valid for the directive's own argument.
  Span<WordId> Words;
  Span<WordId> MoreWords;
  Test Passes;
  std::uint8_t Spared;
  bool IsLacking;
};

struct Restriction {
  enum Kind : std::uint8_t {
    Forbid,
    Refuse,
    Conflict,
    Needs,
    NotAbove,
    AtMostOne,
    AtLeastOne,
    ComesLast,
    InGroups,
  };

  Kind Rule;
  Feature When;
  std::uint8_t Hosts;
  std::string_view Message; ///< May be empty.
  const Pattern *Subject;
  Span<Pattern> Others;
};

/// What is known of a directive that is not compound.
struct LeafSyntax {
  const FormSyntax *Form;
  /// Uses[0] stands for every clause that the leaf has no tie to.
  Span<ClauseUse> Uses;
  const std::uint8_t *UseOf;
  Span<Restriction> Restrictions;
  /// No restriction is broken unless one of these appears, or
  /// IsAlwaysRestricted.
  ClauseIdSet WatchedClauses;
  WordIdSet WatchedWords;
  bool IsAlwaysRestricted;
  bool IsInCompounds;
  Span<DirectiveId> Constituents;

  constexpr const ClauseUse &use(ClauseId C) const {
    return Uses[UseOf[C.index()]];
  }
};

enum class Association : std::uint8_t {
  None,
  Block,
  Declaration,
  Delimited,
  Explicit,
  LoopNest,
  LoopSeq,
  Separating,
};

struct DirectiveSyntax {
  /// The spelling that most versions accept.
  std::string_view Name;
  Feature When;
  std::uint8_t Hosts;
  Association AppliesTo;
  /// Its leaves, or itself alone.
  Span<DirectiveId> Leaves;
  const LeafSyntax *Leaf; ///< Null for a compound directive.
  /// The directive that ends it, if that has an enumerator.
  DirectiveId End;
};

template <typename IdType> struct SpellingSyntax {
  std::string_view Text;
  IdType Kind;
  VersionSet Versions;
  /// How much of Text the index knows it by.
  std::uint16_t KeySize;

  constexpr std::string_view text() const { return {Text.data(), KeySize}; }
};

/// Spellings, found by their first word. Those that share it are adjacent,
/// longest first.
template <typename IdType> struct SpellingTable {
  Span<SpellingSyntax<IdType>> Rows;
  Span<directive::NameSlot> Slots;

  constexpr const SpellingSyntax<IdType> *find(std::string_view Word) const {
    return directive::findName(Rows.data(), Slots.data(), Slots.size(), Word);
  }
};

struct SelectorSet {
  KeywordSyntax Keyword;
  Span<KeywordSyntax> Traits;
  bool TakesScores;
};

struct Grammar {
  std::string_view Name;     ///< "OpenMP"
  std::string_view Sentinel; ///< "omp"
  Span<unsigned> Versions;
  Span<DirectiveSyntax> Directives;
  Span<ClauseSyntax> Clauses;
  Span<std::string_view> Words;
  SpellingTable<DirectiveId> LeafSpellings;
  SpellingTable<ClauseId> ClauseSpellings;
  Span<SelectorSet> SelectorSets;
  FeatureList<Notation> Notations;
  /// The directive with these leaves, if there is one.
  DirectiveId (*Compose)(Span<DirectiveId> Leaves);

  constexpr const DirectiveSyntax &operator[](DirectiveId D) const {
    return Directives[D.index()];
  }
  constexpr const ClauseSyntax &operator[](ClauseId C) const {
    return Clauses[C.index()];
  }
  constexpr const LeafSyntax &leaf(DirectiveId D) const {
    return *(*this)[D].Leaf;
  }

  constexpr VersionSet allVersions() const {
    return (VersionSet{1} << Versions.size()) - 1;
  }
  /// The bit of the newest version that is not above \p Version, if any.
  constexpr VersionSet versionBit(unsigned Version) const {
    for (std::size_t I = Versions.size(); I-- != 0;)
      if (Versions[I] <= Version)
        return VersionSet{1} << I;
    return 0;
  }
  /// The oldest version in \p Set, or 0.
  constexpr unsigned oldest(VersionSet Set) const {
    for (std::size_t I = 0; I != Versions.size(); ++I)
      if ((Set >> I & 1) != 0)
        return Versions[I];
    return 0;
  }
};

const Grammar &getOpenMPGrammar();
const Grammar &getOpenACCGrammar();

} // namespace frond::syntax

#endif // FROND_SYNTAX_GRAMMAR_H
