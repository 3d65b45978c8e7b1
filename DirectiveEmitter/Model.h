//===- Model.h - A directive language, typed and checked --------*- C++ -*-===//
//
// What the reader makes of the records, and all that an emitter sees. Fields
// mirror td/DirectiveBase.td and the files that it includes.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_DIRECTIVEEMITTER_MODEL_H
#define FROND_DIRECTIVEEMITTER_MODEL_H

#include "frond/Directive/VersionRange.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/SMLoc.h"

#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace frond::emitter {

using directive::VersionRange;
using llvm::ArrayRef;
using llvm::StringRef;

/// Where a record was written, and the places that it was instantiated from.
using Location = ArrayRef<llvm::SMLoc>;

struct Feature {
  VersionRange Versions;
  bool IsDeprecated = false;
  StringRef Instead;
};

struct NamedFeature {
  StringRef Name;
  Feature When;
};

struct Keyword {
  StringRef Text, Word;
  Feature When;
  std::vector<StringRef> Languages;
  StringRef Takes; ///< A shape, or empty.
  bool TakesList = false, MayTakeNothing = false;
};

struct Operand {
  StringRef Name, Shape;
  Feature When;
  std::vector<StringRef> Traits;
  std::vector<Keyword> Keywords, Labels;
  int ListSince = VersionRange::MaxValue;
  int OtherTextSince = 0, PartsSince = 0, StridesSince = VersionRange::MaxValue;
};

struct Form {
  Feature When;
  std::vector<Operand> Arguments, Modifiers, PostModifiers;
  std::vector<NamedFeature> Quirks;
  bool IsOptional = false;

  std::vector<const Operand *> operands() const;
};

struct SelectorSet {
  Keyword Name;
  std::vector<Keyword> Traits;
  bool TakesScores = false;
};

struct Spelling {
  std::string Text;
  VersionRange Versions;
};

/// What directives and clauses have in common.
struct Entity {
  Location Loc;
  std::string Enumerator;
  unsigned Index = 0; ///< The enumerator's value.
  std::vector<Spelling> Spellings;
  Feature When;
  std::vector<StringRef> Properties, Languages;
  const Form *Syntax = nullptr;
  bool IsDefault = false, IsImplicit = false;

  /// The spelling that the earliest version has.
  const Spelling &oldestSpelling() const;
  StringRef name() const { return oldestSpelling().Text; }
};

struct Clause : Entity {
  StringRef Distribution;
  bool IsUnique = false, IsEndClause = false;
  bool IsPrivatizing = false, StartsGroup = false;
  std::vector<const Clause *> Clashes, ActsAs, ActsAsForLoopVariable;
};

/// The lists that a directive keeps of its clauses. Allowed holds them all.
enum ClauseList : uint8_t { Allowed, Unique, Exclusive, Required, NumLists };

struct ClauseUse {
  const Clause *What = nullptr;
  ClauseList List = Allowed;
  Feature When;
  const Form *Syntax = nullptr;

  bool isIn(ClauseList L) const { return L == Allowed || L == List; }
};

struct Directive;

/// A record of the class LeafRule, for one leaf.
struct LeafRule {
  enum Kind : uint8_t { Shield, Yield, Withhold, Imply, PassOn, ClashOn };
  Kind Rule = Shield;
  const Clause *What = nullptr;
  VersionRange Versions;
  std::vector<const Directive *> To;
  std::vector<const Clause *> UnlessIn;
  const Clause *Implied = nullptr;
  StringRef Modifier;
  bool WholeVariable = false;
};

struct Test {
  StringRef Kind = "Anything";
  std::vector<StringRef> Texts;
  int64_t Low = 0, High = 0;
  std::vector<const Directive *> Directives;
};

struct Pattern {
  const Clause *What = nullptr; ///< Null for the directive's own argument.
  std::vector<StringRef> Words, MoreWords;
  Test Passes;
  int64_t Spared = 0;
  bool IsLacking = false;
};

struct Restriction {
  Location Loc;
  StringRef Kind;
  Feature When;
  std::optional<Pattern> Subject;
  std::vector<Pattern> Others;
  std::vector<StringRef> Languages = {"C", "Fortran"};
  StringRef Message;
};

struct Directive : Entity {
  std::vector<ClauseUse> Clauses;
  std::vector<const Directive *> Leaves, Constituents;
  const Directive *Ends = nullptr;
  StringRef Association, Category;
  std::vector<LeafRule> Rules;
  std::vector<Restriction> Restrictions;

  bool isCompound() const { return !Leaves.empty(); }
  bool isEnd() const { return Ends || name().starts_with("end "); }
  bool isLoop() const { return Association == "LoopNest"; }
};

struct Composition {
  Location Loc;
  VersionRange Versions;
  std::vector<const Directive *> Heads, Next, ThenOneOf;
  bool MayEnd = true;
};

struct ValueEnum {
  struct Value {
    StringRef Enumerator, Text;
    int64_t Number = 0;
    bool IsDefault = false;
  };
  Location Loc;
  StringRef Name;
  std::vector<Value> Values;
};

struct Language {
  Location Loc;
  StringRef Name, OuterNamespace, Namespace;
  StringRef DirectivePrefix, ClausePrefix, WordPrefix;
  bool ExportsEnumerators = false;
  std::vector<int64_t> Versions;
  std::vector<StringRef> HandWrittenQueries;

  /// The enumerators of the small enumerations, sorted.
  std::vector<StringRef> Associations, Categories, SourceLanguages;
  std::vector<StringRef> Properties, Words;
  std::vector<ValueEnum> ValueEnums;

  /// In the order of their enumerators, once the language is complete.
  std::vector<Directive *> Directives;
  std::vector<Clause *> Clauses;

  std::vector<Composition> Compositions, NeverAfters;
  std::vector<SelectorSet> SelectorSets;
  std::vector<NamedFeature> Notations;

  Directive &addDirective() {
    return *Directives.emplace_back(&DirectiveStore.emplace_back());
  }
  Clause &addClause() {
    return *Clauses.emplace_back(&ClauseStore.emplace_back());
  }
  Form &addForm() { return Forms.emplace_back(); }

  std::string qualifiedNamespace() const;
  size_t maxLeafCount() const;

  std::deque<Form> Forms;

private:
  std::deque<Directive> DirectiveStore;
  std::deque<Clause> ClauseStore;
};

/// The position of \p Name in a sorted list that holds it.
unsigned indexOf(ArrayRef<StringRef> Sorted, StringRef Name);

template <typename T> const T &findDefault(const std::vector<T *> &Entities) {
  return **llvm::find_if(Entities, [](const T *E) { return E->IsDefault; });
}

} // namespace frond::emitter

#endif // FROND_DIRECTIVEEMITTER_MODEL_H
