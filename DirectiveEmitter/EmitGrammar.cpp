//===- EmitGrammar.cpp - The tables that drive Frond::Syntax --------------===//
//
// The structures are in frond/Syntax/Grammar.h.
//
//===----------------------------------------------------------------------===//

#include "Phases.h"
#include "Tables.h"
#include "Text.h"

#include "frond/Syntax/Grammar.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TableGen/CodeGenHelpers.h"

using namespace llvm;

namespace frond::emitter {
namespace {

/// Each method returns the initializer of its argument, after emitting the
/// arrays that the initializer points into.
class GrammarEmitter {
public:
  GrammarEmitter(const Language &Lang, raw_ostream &OS)
      : Lang(Lang), Codes(Lang), OS(OS) {}

  void emit();

private:
  std::string array(StringRef Type, const Twine &Name,
                    ArrayRef<std::string> Rows);
  std::string versions(VersionRange Range) const;
  std::string feature(const Feature &F) const;
  std::string features(StringRef Kind, ArrayRef<NamedFeature> List);
  std::string word(StringRef Word) const;
  std::string words(ArrayRef<StringRef> Words);
  std::string clauses(ArrayRef<const Clause *> Clauses);
  std::string directives(ArrayRef<const Directive *> Directives);
  std::string keyword(const Keyword &K) const;
  std::string keywords(StringRef Name, ArrayRef<Keyword> Keywords);
  std::string operands(ArrayRef<Operand> Operands);
  std::string form(const Entity &Owner, const Form *F);
  std::string clause(const Clause &C);
  std::string use(const Directive &D, const Clause &C);
  std::string patterns(ArrayRef<Pattern> Patterns);
  std::string leaf(const Directive &D);
  std::string directive(const Directive &D);
  template <typename T>
  std::string spellings(StringRef Kind, const std::vector<const T *> &Entities);

  const Language &Lang;
  LeafCodes Codes;
  raw_ostream &OS;
  StringMap<std::string> ArrayByContent;
  StringMap<unsigned> NameCounts;
};

} // namespace

static std::string braces(ArrayRef<std::string> Fields) {
  return "{" + join(Fields, ", ") + "}";
}
static std::string flag(bool Value) { return Value ? "true" : "false"; }
static std::string id(const Clause *C) {
  return C ? "Clause::" + C->Enumerator : "{}";
}
static std::string id(const Directive *D) {
  return D ? "Directive::" + D->Enumerator : "{}";
}

static std::string hosts(ArrayRef<StringRef> Languages) {
  bool C = is_contained(Languages, "C");
  if (!is_contained(Languages, "Fortran"))
    return C ? "InC" : "0";
  return C ? "InC | InFortran" : "InFortran";
}

/// Emits an array unless an equal one exists, and returns its name.
std::string GrammarEmitter::array(StringRef Type, const Twine &Name,
                                  ArrayRef<std::string> Rows) {
  if (Rows.empty())
    return "{}";
  std::string &Known = ArrayByContent[Type.str() + braces(Rows)];
  if (Known.empty()) {
    Known = Name.str();
    Known += "_" + utostr(NameCounts[Known]++);
    OS << "constexpr " << Type << ' ' << Known << "[] = {";
    emitFilled(Rows, OS);
    OS << "};\n";
  }
  return Known;
}

std::string GrammarEmitter::versions(VersionRange Range) const {
  std::string Bits = "0b";
  for (int64_t Version : reverse(Lang.Versions))
    Bits += Range.contains(Version) ? '1' : '0';
  return Bits;
}

std::string GrammarEmitter::feature(const Feature &F) const {
  return braces({versions(F.Versions), flag(F.IsDeprecated), quote(F.Instead)});
}

std::string GrammarEmitter::features(StringRef Kind,
                                     ArrayRef<NamedFeature> List) {
  auto Row = [&](const NamedFeature &F) {
    return braces({(Kind + "::" + F.Name).str(), feature(F.When)});
  };
  return braces(array(("FeatureList<" + Kind + ">::Entry").str(), Kind + "s",
                      describeEach(List, Row)));
}

std::string GrammarEmitter::word(StringRef Word) const {
  return Word.empty() ? "{}" : ("Word::" + Lang.WordPrefix + Word).str();
}

std::string GrammarEmitter::words(ArrayRef<StringRef> Words) {
  return array("WordId", "Words",
               describeEach(Words, [&](StringRef W) { return word(W); }));
}

std::string GrammarEmitter::clauses(ArrayRef<const Clause *> Clauses) {
  return array("ClauseId", "Clauses",
               describeEach(Clauses, [](auto *C) { return id(C); }));
}

std::string GrammarEmitter::directives(ArrayRef<const Directive *> Directives) {
  return array("DirectiveId", "Directives",
               describeEach(Directives, [](auto *D) { return id(D); }));
}

std::string GrammarEmitter::keyword(const Keyword &K) const {
  return braces({quote(K.Text), word(K.Word), feature(K.When),
                 hosts(K.Languages),
                 ("Shape::" + (K.Takes.empty() ? "None" : K.Takes)).str(),
                 flag(K.TakesList), flag(K.MayTakeNothing)});
}

std::string GrammarEmitter::keywords(StringRef Name,
                                     ArrayRef<Keyword> Keywords) {
  return array("KeywordSyntax", "Keywords_" + Name,
               describeEach(Keywords, [&](auto &K) { return keyword(K); }));
}

std::string GrammarEmitter::operands(ArrayRef<Operand> Operands) {
  auto Row = [&](const Operand &O) {
    std::string Traits = "0";
    for (StringRef Trait : O.Traits)
      Traits += (" | OperandSyntax::" + Trait).str();
    std::string Keywords = keywords(O.Name, O.Keywords);
    return braces({word(O.Name), ("Shape::" + O.Shape).str(), Traits,
                   feature(O.When), versions({O.ListSince}),
                   versions({O.OtherTextSince}), versions({O.PartsSince}),
                   versions({O.StridesSince}), Keywords,
                   keywords(O.Name, O.Labels)});
  };
  return array("OperandSyntax", "Operands", describeEach(Operands, Row));
}

std::string GrammarEmitter::form(const Entity &Owner, const Form *F) {
  if (!F)
    return "nullptr";
  return array("FormSyntax", "Form_" + Owner.Enumerator,
               braces({operands(F->Arguments), operands(F->Modifiers),
                       operands(F->PostModifiers), features("Quirk", F->Quirks),
                       feature(F->When), flag(F->IsOptional)}));
}

std::string GrammarEmitter::clause(const Clause &C) {
  BitVector Clashes(syntax::MaxIds);
  for (const Clause *Other : C.Clashes)
    Clashes.set(Other->Index);
  return braces({quote(C.name()), feature(C.When), hosts(C.Languages),
                 form(C, C.Syntax), ("Distribution::" + C.Distribution).str(),
                 flag(C.IsEndClause), flag(C.IsPrivatizing),
                 flag(C.StartsGroup), initializer(Clashes), clauses(C.ActsAs),
                 clauses(C.ActsAsForLoopVariable)});
}

std::string GrammarEmitter::use(const Directive &D, const Clause &C) {
  std::string Accepted = "0", Once = "0", Shields = "0";
  auto Add = [&](std::string &Set, VersionRange Range) {
    std::string Bits = versions(Range);
    Set = Set == "0" || Set == Bits ? Bits : Set + " | " + Bits;
  };
  ClauseUse Last;
  for (const ClauseUse &Use : D.Clauses) {
    if (Use.What != &C)
      continue;
    Add(Accepted, Use.When.Versions);
    if (Use.List == Unique)
      Add(Once, Use.When.Versions);
    Last = Use;
  }

  LeafRule Yields, Withheld, Implies, Passed, Clashes;
  for (const LeafRule &Rule : D.Rules) {
    if (Rule.What != &C)
      continue;
    if (Rule.Rule == LeafRule::Shield)
      Add(Shields, Rule.Versions);
    else if (Rule.Rule == LeafRule::Yield)
      append_range(Yields.To, Rule.To);
    else if (Rule.Rule == LeafRule::Withhold)
      append_range(Withheld.UnlessIn, Rule.UnlessIn);
    else if (Rule.Rule == LeafRule::ClashOn)
      append_range(Clashes.UnlessIn, Rule.UnlessIn);
    else
      (Rule.Rule == LeafRule::Imply ? Implies : Passed) = Rule;
  }
  return braces(
      {id(&C),
       braces(
           {Accepted, flag(Last.When.IsDeprecated), quote(Last.When.Instead)}),
       Once, Shields, form(D, Last.Syntax), directives(Yields.To),
       clauses(Withheld.UnlessIn),
       braces({id(Implies.Implied), word(Implies.Modifier),
               flag(Implies.WholeVariable), clauses(Implies.UnlessIn)}),
       id(Passed.Implied), clauses(Clashes.UnlessIn)});
}

std::string GrammarEmitter::patterns(ArrayRef<Pattern> Patterns) {
  auto Row = [&](const Pattern &P) {
    const Test &T = P.Passes;
    std::string Passes = braces(
        {("Test::" + T.Kind).str(),
         array("std::string_view", "Texts", describeEach(T.Texts, quote)),
         itostr(T.Low), itostr(T.High), directives(T.Directives)});
    return braces({id(P.What), words(P.Words), words(P.MoreWords), Passes,
                   itostr(P.Spared), flag(P.IsLacking)});
  };
  return array("Pattern", "Patterns", describeEach(Patterns, Row));
}

/// The directive's restrictions, with its two clause groups among them.
static std::vector<Restriction> listRestrictions(const Directive &D) {
  std::vector<Restriction> Rules = D.Restrictions;
  for (auto [List, Kind] :
       {std::pair(Exclusive, "AtMostOne"), std::pair(Required, "AtLeastOne")}) {
    Restriction Group;
    Group.Kind = Kind;
    for (const ClauseUse &Use : D.Clauses)
      if (Use.List == List)
        Group.Others.emplace_back().What = Use.What;
    if (!Group.Others.empty())
      Rules.push_back(Group);
  }
  return Rules;
}

std::string GrammarEmitter::leaf(const Directive &D) {
  MapVector<const Clause *, unsigned> Tied;
  for (const ClauseUse &Use : D.Clauses)
    Tied.try_emplace(Use.What, Tied.size() + 1);
  for (const LeafRule &Rule : D.Rules)
    Tied.try_emplace(Rule.What, Tied.size() + 1);
  std::vector<std::string> Uses = {"ClauseUse()"};
  std::vector<unsigned> UseOf(Lang.Clauses.size());
  for (auto [C, Number] : Tied) {
    Uses.push_back(use(D, *C));
    UseOf[C->Index] = Number;
  }

  std::vector<std::string> Rules;
  BitVector WatchedClauses(syntax::MaxIds), WatchedWords(syntax::MaxIds);
  bool Always = false;
  auto Watch = [&](const Pattern &P) {
    ArrayRef<StringRef> Needed =
        P.MoreWords.empty() && !P.IsLacking ? P.Words : P.MoreWords;
    for (StringRef Word : Needed)
      WatchedWords.set(indexOf(Lang.Words, Word));
    if (Needed.empty() && P.What)
      WatchedClauses.set(P.What->Index);
    Always |= Needed.empty() && !P.What;
  };
  for (const Restriction &Rule : listRestrictions(D)) {
    if (Rule.Kind == "NotAbove") // Limits are the rarer.
      for_each(Rule.Others, Watch);
    else if (Rule.Subject)
      Watch(*Rule.Subject);
    else if (Rule.Kind == "AtMostOne") // Two cannot both be the first.
      for_each(drop_begin(Rule.Others, !Rule.Others.empty()), Watch);
    Always |= Rule.Kind == "AtLeastOne";
    for (const Clause *C : Lang.Clauses)
      if (C->StartsGroup && Rule.Kind == "InGroups")
        WatchedClauses.set(C->Index);
    Rules.push_back(
        braces({("Restriction::" + Rule.Kind).str(), feature(Rule.When),
                hosts(Rule.Languages), quote(Rule.Message),
                Rule.Subject ? patterns(*Rule.Subject) : "nullptr",
                patterns(Rule.Others)}));
  }

  const std::string &Name = D.Enumerator;
  return array(
      "LeafSyntax", "Leaf_" + Name,
      braces({form(D, D.Syntax), array("ClauseUse", "Uses_" + Name, Uses),
              array("std::uint8_t", "UseOf_" + Name, describeNumbers(UseOf)),
              array("Restriction", "Restrictions_" + Name, Rules),
              initializer(WatchedClauses), initializer(WatchedWords),
              flag(Always), flag(Codes.CodeOf[D.Index] != 0),
              directives(D.Constituents)}));
}

std::string GrammarEmitter::directive(const Directive &D) {
  const Directive *End = nullptr;
  for (const Directive *Other : Lang.Directives)
    if (Other->Ends == &D)
      End = Other;
  const Directive *Self = &D;
  return braces({quote(D.name()), feature(D.When), hosts(D.Languages),
                 ("syntax::Association::" + D.Association).str(),
                 directives(D.isCompound() ? ArrayRef(D.Leaves) : Self),
                 D.isCompound() ? "nullptr" : leaf(D), id(End)});
}

template <typename T>
std::string GrammarEmitter::spellings(StringRef Kind,
                                      const std::vector<const T *> &Entities) {
  struct Entry {
    StringRef Key;
    const Spelling *Whole;
    const T *Owner;
  };
  std::vector<Entry> Entries;
  for (const T *E : Entities)
    for (const Spelling &S : E->Spellings)
      Entries.push_back({StringRef(S.Text).split(' ').first, &S, E});
  stable_sort(Entries, [](const Entry &A, const Entry &B) {
    return std::pair(A.Key, B.Whole->Text.size()) <
           std::pair(B.Key, A.Whole->Text.size());
  });

  std::vector<StringRef> Keys;
  std::vector<std::string> Rows;
  for (const Entry &E : Entries) {
    Keys.push_back(E.Key);
    Rows.push_back(braces({quote(E.Whole->Text), id(E.Owner),
                           versions(E.Whole->Versions), utostr(E.Key.size())}));
  }
  return braces({array(("SpellingSyntax<" + Kind + "Id>").str(),
                       Kind + "Spellings", Rows),
                 array("directive::NameSlot", Kind + "Slots",
                       describeNumbers(indexNames(Keys)))});
}

void GrammarEmitter::emit() {
  OS << formatv(R"(using namespace ::frond::syntax;
namespace directive = ::frond::directive;
namespace syntax = ::frond::syntax;

inline DirectiveId compose(Span<DirectiveId> Leaves) {{
  Directive Parts[getMaxLeafCount() + 1] = {{};
  if (Leaves.size() > getMaxLeafCount())
    return {{};
  for (std::size_t I = 0; I != Leaves.size(); ++I)
    Parts[I] = Leaves[I].as<Directive>();
  Directive D = getCompoundConstruct(Span<Directive>(Parts, Leaves.size()));
  return D == {0} ? DirectiveId() : D;
}

)",
                id(&findDefault(Lang.Directives)));

  // The parser reads compound names and "end" itself.
  std::vector<const Directive *> Leaves;
  copy_if(Lang.Directives, std::back_inserter(Leaves), [](const Directive *D) {
    return !D->isCompound() && !D->isEnd() && !D->IsDefault;
  });
  std::vector<const Clause *> Clauses;
  copy_if(Lang.Clauses, std::back_inserter(Clauses),
          [](const Clause *C) { return !C->IsDefault; });
  std::vector<unsigned> Versions(Lang.Versions.begin(), Lang.Versions.end());
  auto Set = [&](const SelectorSet &S) {
    return braces({keyword(S.Name), keywords(S.Name.Word, S.Traits),
                   flag(S.TakesScores)});
  };

  std::vector<std::string> Fields = {
      quote(Lang.Name),
      quote(Lang.Namespace),
      array("unsigned", "Versions", describeNumbers(Versions)),
      array("DirectiveSyntax", "AllDirectives",
            describeEach(Lang.Directives,
                         [&](auto *D) { return directive(*D); })),
      array("ClauseSyntax", "AllClauses",
            describeEach(Lang.Clauses, [&](auto *C) { return clause(*C); })),
      array("std::string_view", "AllWords", describeEach(Lang.Words, quote)),
      spellings("Directive", Leaves),
      spellings("Clause", Clauses),
      array("SelectorSet", "SelectorSets",
            describeEach(Lang.SelectorSets, Set)),
      features("Notation", Lang.Notations),
      "compose"};
  OS << "\nconstexpr Grammar Root = {";
  emitFilled(Fields, OS);
  OS << "};\n";
}

void emitGrammar(const Language &Lang, raw_ostream &OS) {
  emitBanner(Lang, "the grammar, as grammar::Root", OS);
  OS << "#include \"frond/Syntax/Grammar.h\"\n\n";
  NamespaceEmitter InNamespace(OS, Lang.qualifiedNamespace() + "::grammar");
  GrammarEmitter(Lang, OS).emit();
}

} // namespace frond::emitter
