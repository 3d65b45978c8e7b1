//===- Check.cpp - What a description must not do -------------------------===//

#include "Phases.h"
#include "Tables.h"

#include "frond/Syntax/Id.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TableGen/Error.h"

#include <map>
#include <set>

using namespace llvm;

namespace frond::emitter {
namespace {

/// Reports every fault that it finds, and remembers whether there was one.
class Checker {
public:
  explicit Checker(const Language &Lang) : Lang(Lang) {}

  bool checkRecords();
  bool checkLanguage();
  bool checkGrammar();

private:
  void error(Location Loc, const Twine &Message) {
    // A rule is checked once for each directive that it covers.
    if (Reported.emplace(Loc.back().getPointer(), Message.str()).second)
      PrintError(Loc, Message);
    Passed = false;
  }
  void collide(Location Loc, Location Other, const Twine &Message);
  void limit(Location Loc, size_t Count, size_t Max, const Twine &What) {
    if (Count > Max)
      error(Loc, "the table is too big: " + Twine(Count) + " " + What +
                     ", where the limit is " + Twine(Max));
  }

  void checkName(Location Loc, StringRef Name, const Twine &What);
  void checkVersions(Location Loc, VersionRange Versions, const Twine &What);
  void checkForm(Location Loc, const Form *F);
  void checkEntity(const Entity &E, StringRef What);
  void checkDirective(const Directive &D);
  void checkLeaves(Location Loc, ArrayRef<const Directive *> Leaves);
  void checkValueEnum(const ValueEnum &Enum);
  void checkPattern(const Directive &D, Location Loc, const Pattern &P);
  template <typename T>
  void checkDefault(const std::vector<T *> &Entities, StringRef What);
  template <typename T>
  void checkDistinct(const std::vector<T *> &Entities, StringRef What);
  void declare(StringMap<Location> &Scope, Location Loc, StringRef Name);

  const Language &Lang;
  StringMap<Location> NamespaceScope;
  std::set<std::pair<const char *, std::string>> Reported;
  bool Passed = true;
};

} // namespace

static bool isWord(StringRef Text) {
  return !Text.empty() && !isDigit(Text[0]) &&
         all_of(Text, [](char C) { return isAlnum(C) || C == '_'; });
}

static bool isReservedInCxx(StringRef Word) {
  constexpr StringLiteral Reserved =
      "alignas alignof and and_eq asm auto bitand bitor bool break case catch "
      "char char8_t char16_t char32_t class co_await co_return co_yield compl "
      "concept const const_cast consteval constexpr constinit continue "
      "decltype default delete do double dynamic_cast else enum explicit "
      "export extern false float for friend goto if inline int long mutable "
      "namespace new noexcept not not_eq nullptr operator or or_eq private "
      "protected public register reinterpret_cast requires return short signed "
      "sizeof static static_assert static_cast struct switch template this "
      "thread_local throw true try typedef typeid typename union unsigned "
      "using virtual void volatile wchar_t while xor xor_eq";
  return !Word.empty() && isLower(Word[0]) &&
         is_contained(split(Reserved, ' '), Word);
}

/// The includes that lead to \p Loc, and then \p Loc: these sort as read.
static std::vector<const char *> pathTo(SMLoc Loc) {
  std::vector<const char *> Path;
  for (; Loc.isValid();
       Loc = SrcMgr.getParentIncludeLoc(SrcMgr.FindBufferContainingLoc(Loc)))
    Path.insert(Path.begin(), Loc.getPointer());
  return Path;
}

/// Reports at whichever of two records comes later.
void Checker::collide(Location Loc, Location Other, const Twine &Message) {
  if (pathTo(Loc.back()) < pathTo(Other.back()))
    std::swap(Loc, Other);
  size_t NumBefore = Reported.size();
  error(Loc, Message);
  if (Reported.size() != NumBefore)
    PrintNote(Other, "the other is here");
}

void Checker::checkName(Location Loc, StringRef Name, const Twine &What) {
  if (!isWord(Name))
    error(Loc, What + " '" + Name + "' is not a C++ identifier");
  else if (isReservedInCxx(Name))
    error(Loc, What + " '" + Name + "' is a C++ keyword");
  else if (Name == "First_" || Name == "Last_")
    error(Loc, What + " '" + Name + "' is taken by the generated code");
}

void Checker::checkVersions(Location Loc, VersionRange Versions,
                            const Twine &What) {
  if (Versions.Min < 0 || Versions.Max < 0)
    error(Loc, What + " has a version that is negative or too big");
  else if (Versions.empty())
    error(Loc, What + " has an empty version range, " + Twine(Versions.Min) +
                   " to " + Twine(Versions.Max));
  else
    limit(Loc, Versions.isOpen() ? Versions.Min : Versions.Max, MaxVersion,
          "as a version");
}

void Checker::checkForm(Location Loc, const Form *F) {
  if (!F)
    return;
  checkVersions(Loc, F->When.Versions, "the form");
  if (F->Arguments.empty())
    error(Loc, "a form needs at least one argument");
  for (const Operand *O : F->operands()) {
    checkVersions(Loc, O->When.Versions, "operand '" + O->Name + "'");
    checkName(Loc, (Lang.WordPrefix + O->Name).str(), "the word");
    for (const Keyword &K : concat<const Keyword>(O->Keywords, O->Labels)) {
      checkVersions(Loc, K.When.Versions, "keyword '" + K.Text + "'");
      checkName(Loc, (Lang.WordPrefix + K.Word).str(), "the word");
    }
  }
}

void Checker::checkEntity(const Entity &E, StringRef What) {
  if (E.Spellings.empty())
    error(E.Loc, "the " + What + " has no spelling");
  limit(E.Loc, E.Spellings.size(), UINT8_MAX, "spellings");
  checkVersions(E.Loc, E.When.Versions, "the " + What);
  for (const Spelling &S : E.Spellings) {
    if (!all_of(split(S.Text, ' '), isWord) || S.Text.empty() ||
        S.Text.back() == ' ')
      error(E.Loc, "spelling '" + S.Text +
                       "' is not made of words with one blank between them");
    limit(E.Loc, S.Text.size(), UINT8_MAX, "characters in a spelling");
    checkVersions(E.Loc, S.Versions, "spelling '" + S.Text + "'");
    if (!S.Versions.empty() && !E.When.Versions.empty())
      checkVersions(E.Loc, S.Versions & E.When.Versions,
                    "within its " + What + ", spelling '" + S.Text + "'");
  }
  checkForm(E.Loc, E.Syntax);
}

void Checker::checkLeaves(Location Loc, ArrayRef<const Directive *> Leaves) {
  for (const Directive *Leaf : Leaves)
    if (Leaf->isCompound())
      error(Loc, "leaf '" + Leaf->name() + "' is itself compound");
    else if (Leaf->isEnd() || Leaf->IsDefault)
      error(Loc, "'" + Leaf->name() + "' cannot be a leaf");
}

void Checker::checkDirective(const Directive &D) {
  if (is_contained(D.Leaves, &D))
    error(D.Loc, "'" + D.name() + "' is its own leaf");
  else
    checkLeaves(D.Loc, D.Leaves);
  checkLeaves(D.Loc, D.Constituents);
  if (D.Leaves.size() == 1)
    error(D.Loc, "'" + D.name() + "' has one leaf; a compound needs two");
  if (D.Ends && D.Ends->isEnd())
    error(D.Loc, "'" + D.name() + "' ends an end directive");
  if (D.Association.empty())
    error(D.Loc, "'" + D.name() + "' has no association");
  if (D.Category.empty() && !D.isCompound() && !D.Ends)
    error(D.Loc, "'" + D.name() + "' has no category");
  for (const ClauseUse &Use : D.Clauses) {
    checkVersions(D.Loc, Use.When.Versions,
                  "clause '" + Use.What->name() + "' on '" + D.name() + "'");
    checkForm(D.Loc, Use.Syntax);
  }
  for (const LeafRule &Rule : D.Rules)
    checkVersions(D.Loc, Rule.Versions, "a rule for '" + D.name() + "'");
  for (const Restriction &Rule : D.Restrictions) {
    checkVersions(Rule.Loc, Rule.When.Versions, "the restriction");
    if (Rule.Subject)
      checkPattern(D, Rule.Loc, *Rule.Subject);
    for (const Pattern &P : Rule.Others)
      checkPattern(D, Rule.Loc, P);
  }
}

void Checker::checkPattern(const Directive &D, Location Loc, const Pattern &P) {
  if (!isUInt<8>(P.Spared))
    error(Loc, "a pattern can count from 0 to 255 arguments");
  const Form *F = P.What ? P.What->Syntax : D.Syntax;
  for (const ClauseUse &Use : D.Clauses)
    if (Use.What == P.What && Use.Syntax)
      F = Use.Syntax;
  for (StringRef Word : concat<const StringRef>(P.Words, P.MoreWords)) {
    auto Names = [&](const Operand *O) {
      return O->Name == Word ||
             any_of(concat<const Keyword>(O->Keywords, O->Labels),
                    [&](const Keyword &K) { return K.Word == Word; });
    };
    if (!F || none_of(F->operands(), Names))
      error(Loc, "'" + Word + "' is no keyword or operand of '" +
                     (P.What ? P.What->name() : D.name()) + "'");
  }
}

void Checker::checkValueEnum(const ValueEnum &Enum) {
  checkName(Enum.Loc, Enum.Name, "enumClauseValue");
  if (count_if(Enum.Values, [](const auto &V) { return V.IsDefault; }) != 1)
    error(Enum.Loc,
          "exactly one value of " + Enum.Name + " must be the default");
  StringMap<Location> Texts;
  for (const ValueEnum::Value &V : Enum.Values) {
    checkName(Enum.Loc, V.Enumerator, "the value");
    limit(Enum.Loc, V.Text.size(), UINT8_MAX, "characters in a value");
    if (!isInt<32>(V.Number))
      error(Enum.Loc, "value '" + V.Text + "' does not fit an int");
    if (!Texts.try_emplace(V.Text, Enum.Loc).second)
      error(Enum.Loc, "two values are spelled '" + V.Text + "'");
  }
}

template <typename T>
void Checker::checkDefault(const std::vector<T *> &Entities, StringRef What) {
  const T *First = nullptr;
  for (const T *E : Entities) {
    if (E->IsDefault && First)
      collide(E->Loc, First->Loc, "two " + What + "s set 'isDefault'");
    else if (E->IsDefault)
      First = E;
  }
  if (!First)
    error(Lang.Loc,
          "no " + What +
              " sets 'isDefault', to be the answer for an unknown name");
}

bool Checker::checkRecords() {
  checkName(Lang.Loc, Lang.Name, "the language's name");
  std::string Namespace = Lang.qualifiedNamespace();
  for (StringRef Part : split(Namespace, "::"))
    checkName(Lang.Loc, Part, "the namespace");
  for (StringRef Name :
       concat<const StringRef>(Lang.Associations, Lang.Categories,
                               Lang.SourceLanguages, Lang.Properties))
    checkName(Lang.Loc, Name, "the enumerator");
  if (!is_sorted(Lang.Versions, std::less_equal<>()) ||
      any_of(Lang.Versions, [](int64_t V) { return V < 1 || V > MaxVersion; }))
    error(Lang.Loc,
          "'versions' must ascend, from 1 to at most " + Twine(MaxVersion));
  limit(Lang.Loc, Lang.Properties.size(), 64, "properties");
  limit(Lang.Loc, Lang.SourceLanguages.size(), 32, "source languages");
  limit(Lang.Loc, Lang.Associations.size(), UINT8_MAX, "associations");
  limit(Lang.Loc, Lang.Categories.size(), UINT8_MAX, "categories");
  limit(Lang.Loc, Lang.Clauses.size(), MaxEnumerators, "clauses");

  for (const Clause *C : Lang.Clauses)
    checkEntity(*C, "clause");
  for (const Directive *D : Lang.Directives)
    checkEntity(*D, "directive");
  if (!Passed) // The messages below need names.
    return false;

  for (const Directive *D : Lang.Directives)
    checkDirective(*D);
  for (const ValueEnum &Enum : Lang.ValueEnums)
    checkValueEnum(Enum);
  for (const Composition &Rule : Lang.Compositions) {
    checkVersions(Rule.Loc, Rule.Versions, "the composition");
    checkLeaves(Rule.Loc, Rule.Heads);
    checkLeaves(Rule.Loc, Rule.Next);
  }
  checkDefault(Lang.Directives, "directive");
  checkDefault(Lang.Clauses, "clause");
  return Passed;
}

void Checker::declare(StringMap<Location> &Scope, Location Loc,
                      StringRef Name) {
  auto [Known, IsNew] = Scope.try_emplace(Name, Loc);
  if (!IsNew)
    collide(Loc, Known->second, "two records give the C++ name " + Name);
}

template <typename T>
void Checker::checkDistinct(const std::vector<T *> &Entities, StringRef What) {
  StringMap<const T *> BySpelling;
  StringMap<Location> EnumScope;
  size_t NumSpellings = 0;
  for (const T *E : Entities) {
    bool IsDistinct = true;
    for (const Spelling &S : E->Spellings) {
      ++NumSpellings;
      auto [Known, IsNew] = BySpelling.try_emplace(S.Text, E);
      if (!IsNew && Known->second != E) {
        collide(E->Loc, Known->second->Loc,
                "two " + What + "s are spelled '" + S.Text + "'");
        IsDistinct = false;
      }
    }
    checkName(E->Loc, E->Enumerator, "the enumerator");
    if (IsDistinct)
      declare(Lang.ExportsEnumerators ? NamespaceScope : EnumScope, E->Loc,
              E->Enumerator);
  }
  limit(Lang.Loc, NumSpellings, MaxRows, "spellings of " + What + "s");
}

bool Checker::checkLanguage() {
  for (StringRef Name :
       {"Association", "Category", "Clause", "ClauseSet", "Directive",
        "Property", "SourceLanguage", "Span", "VersionRange", "Word", "detail"})
    declare(NamespaceScope, Lang.Loc, Name);
  for (const ValueEnum &Enum : Lang.ValueEnums) {
    declare(NamespaceScope, Enum.Loc, Enum.Name);
    if (Lang.ExportsEnumerators)
      for (const ValueEnum::Value &V : Enum.Values)
        declare(NamespaceScope, Enum.Loc, V.Enumerator);
  }
  checkDistinct(Lang.Directives, "directive");
  checkDistinct(Lang.Clauses, "clause");

  std::map<std::vector<const Directive *>, const Directive *> ByLeaves;
  const Directive *Longest = Lang.Directives.front();
  for (const Directive *D : Lang.Directives) {
    if (D->Leaves.size() > Longest->Leaves.size())
      Longest = D;
    if (!D->isCompound() || D->isEnd())
      continue;
    auto [Known, IsNew] = ByLeaves.try_emplace(D->Leaves, D);
    if (!IsNew)
      collide(D->Loc, Known->second->Loc,
              "'" + D->name() + "' and '" + Known->second->name() +
                  "' have the same leaves");
  }
  if (!Passed)
    return false;

  limit(Longest->Loc, Longest->Leaves.size(), 63 / LeafCodes(Lang).Width,
        "leaves in '" + Longest->name() + "'");
  if (!Passed)
    return false;
  limit(Lang.Loc, UnitTable(Lang).Pool.size(), MaxRows, "parts of compounds");
  ClauseTable Clauses(Lang);
  limit(Lang.Loc, Clauses.EraStarts.size(), UINT8_MAX, "version boundaries");
  limit(Lang.Loc, std::max(Clauses.Sets.size(), Clauses.Histories.size()),
        MaxRows, "different lists of clauses");
  return Passed;
}

bool Checker::checkGrammar() {
  if (Lang.Versions.empty())
    error(Lang.Loc, "a grammar needs the language's 'versions'");
  limit(Lang.Loc, Lang.Versions.size(), 31, "versions");
  limit(Lang.Loc, Lang.Clauses.size(), syntax::MaxIds - 1, "clauses");
  limit(Lang.Loc, Lang.Words.size(), syntax::MaxIds, "words");
  for (const Directive *D : Lang.Directives) {
    limit(D->Loc, D->Leaves.size(), 16, "leaves");
    for (const LeafRule &Rule : D->Rules)
      if (!Rule.Modifier.empty() && !is_contained(Lang.Words, Rule.Modifier))
        error(D->Loc,
              "a rule implies the unknown word '" + Rule.Modifier + "'");
  }
  for (const Clause *C : Lang.Clauses)
    for (const Spelling &S : C->Spellings)
      if (StringRef(S.Text).contains(' '))
        error(C->Loc, "the parser needs a clause's name to be one word");
  return Passed;
}

bool checkRecords(const Language &Lang) { return Checker(Lang).checkRecords(); }
bool checkLanguage(const Language &Lang) {
  return Checker(Lang).checkLanguage();
}
bool checkGrammar(const Language &Lang) { return Checker(Lang).checkGrammar(); }

} // namespace frond::emitter
