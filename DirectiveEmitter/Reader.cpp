//===- Reader.cpp - From records to the model -----------------------------===//
//
// The only file that knows the schema's field names.
//
//===----------------------------------------------------------------------===//

#include "Phases.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;

namespace frond::emitter {
namespace {

/// A record's fields. A description may include LLVM's own schema, where the
/// fields that ours adds do not exist; those read as empty.
class Fields {
public:
  Fields(const Record *R) : R(R) {}

  bool has(StringRef Name) const {
    const RecordVal *Field = R->getValue(Name);
    return Field && !isa<UnsetInit>(Field->getValue());
  }
  bool flag(StringRef Name) const {
    return has(Name) && R->getValueAsBit(Name);
  }
  StringRef text(StringRef Name, StringRef Otherwise = "") const {
    return has(Name) ? R->getValueAsString(Name) : Otherwise;
  }
  std::vector<StringRef> texts(StringRef Name) const {
    return has(Name) ? R->getValueAsListOfStrings(Name)
                     : std::vector<StringRef>();
  }
  int64_t number(StringRef Name, int64_t Otherwise = 0) const {
    return has(Name) ? R->getValueAsInt(Name) : Otherwise;
  }
  const Record *record(StringRef Name) const {
    return has(Name) ? R->getValueAsDef(Name) : nullptr;
  }
  std::vector<const Record *> records(StringRef Name) const {
    return has(Name) ? R->getValueAsListOfDefs(Name)
                     : std::vector<const Record *>();
  }

  /// The `name` of the record in a field.
  StringRef nameOf(StringRef Name) const {
    return has(Name) ? Fields(record(Name)).text("name") : "";
  }
  std::vector<StringRef> namesOf(StringRef Name) const {
    std::vector<StringRef> Names;
    for (Fields Element : records(Name))
      Names.push_back(Element.text("name"));
    return Names;
  }

  /// A number that is out of range reads as one that checkRecords refuses.
  int version(StringRef Name, int Otherwise) const {
    int64_t Number = number(Name, Otherwise);
    return isUInt<31>(Number) ? static_cast<int>(Number) : -1;
  }
  Feature feature() const {
    return {{version("minVersion", 0),
             version("maxVersion", VersionRange::MaxValue)},
            flag("isDeprecated"),
            text("instead")};
  }

private:
  const Record *R;
};

class Reader {
public:
  Reader(const RecordKeeper &Records, Language &Lang)
      : Records(Records), Lang(Lang) {}

  void read(const Record *Root);

private:
  ArrayRef<const Record *> all(StringRef Class) const {
    return Records.getAllDerivedDefinitionsIfDefined(Class);
  }
  std::vector<StringRef> allNames(StringRef Class) const;
  std::vector<const Clause *> clauses(Fields From, StringRef Name) const;
  std::vector<const Directive *> directives(Fields From, StringRef Name) const;

  const Form *readForm(const Record *R);
  void readEntity(const Record *R, Entity &E);
  void readClause(const Record *R, Clause &C);
  void readDirective(const Record *R, Directive &D);
  void readValueEnum(const Record *R);
  Composition readComposition(const Record *R) const;
  void readLeafRules(StringRef Class, LeafRule::Kind Kind);
  Pattern readPattern(Fields From) const;
  void readRestriction(const Record *R);
  void readClauseRules();

  const RecordKeeper &Records;
  Language &Lang;
  DenseMap<const Record *, Clause *> ClauseOf;
  DenseMap<const Record *, Directive *> DirectiveOf;
  DenseMap<const Record *, const Form *> FormOf;
};

} // namespace

static Keyword readKeyword(Fields From) {
  return {
      From.text("name"),          From.text("word"),    From.feature(),
      From.namesOf("languages"),  From.nameOf("takes"), From.flag("takesList"),
      From.flag("mayTakeNothing")};
}

static std::vector<Keyword> readKeywords(Fields From, StringRef Name) {
  std::vector<Keyword> Keywords;
  for (Fields Value : From.records(Name))
    if (Value.flag("isUserValue"))
      Keywords.push_back(readKeyword(Value));
  return Keywords;
}

static std::vector<Operand> readOperands(Fields From, StringRef Name) {
  std::vector<Operand> Operands;
  for (Fields O : From.records(Name))
    Operands.push_back(
        {O.text("name"), O.nameOf("shape"), O.feature(), O.namesOf("traits"),
         readKeywords(O, "keywords"), readKeywords(O, "labels"),
         O.version("listSince", VersionRange::MaxValue),
         O.version("otherTextSince", 0), O.version("partsSince", 0),
         O.version("stridesSince", VersionRange::MaxValue)});
  return Operands;
}

static std::vector<NamedFeature> readFeatures(ArrayRef<const Record *> List) {
  std::vector<NamedFeature> Features;
  for (Fields From : List)
    Features.push_back({From.text("name"), From.feature()});
  return Features;
}

std::vector<StringRef> Reader::allNames(StringRef Class) const {
  std::vector<StringRef> Names;
  for (Fields From : all(Class))
    Names.push_back(From.text("name"));
  sort(Names);
  Names.erase(unique(Names), Names.end());
  return Names;
}

std::vector<const Clause *> Reader::clauses(Fields From, StringRef Name) const {
  std::vector<const Clause *> Result;
  for (const Record *R : From.records(Name))
    Result.push_back(ClauseOf.lookup(R));
  return Result;
}

std::vector<const Directive *> Reader::directives(Fields From,
                                                  StringRef Name) const {
  std::vector<const Directive *> Result;
  for (const Record *R : From.records(Name))
    Result.push_back(DirectiveOf.lookup(R));
  return Result;
}

const Form *Reader::readForm(const Record *R) {
  if (!R)
    return nullptr;
  const Form *&Known = FormOf[R];
  if (!Known) {
    Fields From(R);
    Known = &(Lang.addForm() = {From.feature(), readOperands(From, "arguments"),
                                readOperands(From, "modifiers"),
                                readOperands(From, "postModifiers"),
                                readFeatures(From.records("quirks")),
                                From.flag("isOptional")});
  }
  return Known;
}

void Reader::readEntity(const Record *R, Entity &E) {
  Fields From(R);
  E.Loc = R->getLoc();
  for (Fields S : From.records("spellings"))
    E.Spellings.push_back({S.text("spelling").str(), S.feature().Versions});
  E.When = From.feature();
  E.Properties = From.namesOf("properties");
  E.Languages = From.namesOf("languages");
  E.Syntax = readForm(From.record("form"));
  E.IsDefault = From.flag("isDefault");
}

void Reader::readClause(const Record *R, Clause &C) {
  Fields From(R);
  readEntity(R, C);
  C.Distribution = From.nameOf("distribution");
  C.IsImplicit = From.flag("isImplicit");
  C.IsUnique = From.flag("isUnique");
  C.IsEndClause = From.flag("isEndClause");
  C.IsPrivatizing = From.flag("isPrivatizing");
  C.StartsGroup = From.flag("startsGroup");
  readValueEnum(R);
}

void Reader::readDirective(const Record *R, Directive &D) {
  Fields From(R);
  readEntity(R, D);
  const std::pair<StringRef, ClauseList> Lists[] = {
      {"allowedClauses", Allowed},
      {"allowedOnceClauses", Unique},
      {"allowedExclusiveClauses", Exclusive},
      {"requiredClauses", Required}};
  for (auto [Name, List] : Lists)
    for (Fields Use : From.records(Name))
      D.Clauses.push_back({ClauseOf.lookup(Use.record("clause")), List,
                           Use.feature(), readForm(Use.record("form"))});
  D.Leaves = directives(From, "leafConstructs");
  D.Constituents = directives(From, "constituents");
  D.Ends = DirectiveOf.lookup(From.record("ends"));
  D.Association = From.nameOf("association");
  D.Category = From.nameOf("category");
}

void Reader::readValueEnum(const Record *R) {
  Fields From(R);
  ValueEnum Enum{R->getLoc(), From.text("enumClauseValue"), {}};
  for (const Record *Value : From.records("allowedClauseValues"))
    Enum.Values.push_back({Value->getName(), Fields(Value).text("name"),
                           Value->getValueAsInt("value"),
                           Fields(Value).flag("isDefault")});
  if (!Enum.Name.empty() || !Enum.Values.empty())
    Lang.ValueEnums.push_back(std::move(Enum));
}

Composition Reader::readComposition(const Record *R) const {
  Fields From(R);
  return {R->getLoc(),
          From.feature().Versions,
          directives(From, "heads"),
          directives(From, "next"),
          directives(From, "thenOneOf"),
          From.flag("mayEnd")};
}

void Reader::readLeafRules(StringRef Class, LeafRule::Kind Kind) {
  for (Fields From : all(Class))
    for (const Record *Leaf : From.records("directives"))
      DirectiveOf[Leaf]->Rules.push_back(
          {Kind, ClauseOf.lookup(From.record("clause")),
           From.feature().Versions, directives(From, "to"),
           clauses(From, "unlessIn"), ClauseOf.lookup(From.record("implied")),
           From.text("modifier"), From.flag("wholeVariable")});
}

Pattern Reader::readPattern(Fields From) const {
  Fields T = From.record("test");
  return {ClauseOf.lookup(From.record("clause")),
          From.texts("words"),
          From.texts("moreWords"),
          {T.text("kind"), T.texts("texts"), T.number("low"), T.number("high"),
           directives(T, "directives")},
          From.number("spared"),
          From.flag("isLacking")};
}

void Reader::readRestriction(const Record *R) {
  Fields From(R);
  Restriction Rule{
      R->getLoc(), From.text("kind"),         From.feature(),      {},
      {},          From.namesOf("languages"), From.text("message")};
  for (const Record *Subject : From.records("subject"))
    Rule.Subject = readPattern(Subject);
  for (const Record *Other : From.records("others"))
    Rule.Others.push_back(readPattern(Other));
  for (const Record *Leaf : From.records("directives"))
    DirectiveOf[Leaf]->Restrictions.push_back(Rule);

  if (!From.records("directives").empty() || !Rule.Subject)
    return;
  auto IsSubject = [&](const ClauseUse &Use) {
    return Use.What == Rule.Subject->What && !Use.Syntax;
  };
  for (Directive *D : Lang.Directives)
    if (any_of(D->Clauses, IsSubject))
      D->Restrictions.push_back(Rule);
}

void Reader::readClauseRules() {
  for (Fields From : all("Clash"))
    for (const Record *A : From.records("first"))
      for (const Record *B : From.records("second")) {
        ClauseOf[A]->Clashes.push_back(ClauseOf[B]);
        ClauseOf[B]->Clashes.push_back(ClauseOf[A]);
      }
  for (Fields From : all("ActsAs")) {
    Clause &C = *ClauseOf[From.record("clause")];
    C.ActsAs = clauses(From, "outside");
    C.ActsAsForLoopVariable = clauses(From, "outsideForLoopVariable");
  }
}

void Reader::read(const Record *Root) {
  Fields From(Root);
  Lang.Loc = Root->getLoc();
  Lang.Name = From.text("name");
  Lang.OuterNamespace = From.text("outerNamespace", "frond");
  Lang.Namespace = From.text("cppNamespace");
  Lang.DirectivePrefix = From.text("directivePrefix");
  Lang.ClausePrefix = From.text("clausePrefix");
  Lang.WordPrefix = From.text("wordPrefix");
  Lang.ExportsEnumerators = From.flag("makeEnumAvailableInNamespace");
  if (From.has("versions"))
    Lang.Versions = Root->getValueAsListOfInts("versions");
  Lang.HandWrittenQueries = From.texts("handWrittenQueries");

  Lang.Associations = allNames("Association");
  erase(Lang.Associations, "FromLeaves");
  Lang.Categories = allNames("Category");
  Lang.SourceLanguages = allNames("SourceLanguage");
  Lang.Properties = allNames("Property");
  Lang.Notations = readFeatures(all("Notation"));

  // Records refer to each other in any order, so make them all first.
  for (const Record *R : all("Clause"))
    ClauseOf[R] = &Lang.addClause();
  for (const Record *R : all("Directive"))
    DirectiveOf[R] = &Lang.addDirective();
  for (const Record *R : all("Clause"))
    readClause(R, *ClauseOf[R]);
  for (const Record *R : all("Directive"))
    readDirective(R, *DirectiveOf[R]);

  for (const Record *R : all("ValueEnum"))
    readValueEnum(R);
  for (const Record *R : all("Composition"))
    Lang.Compositions.push_back(readComposition(R));
  for (const Record *R : all("NeverAfter"))
    Lang.NeverAfters.push_back(readComposition(R));
  for (Fields Set : all("SelectorSet"))
    Lang.SelectorSets.push_back({readKeyword(Set.record("keyword")),
                                 readKeywords(Set, "traits"),
                                 Set.flag("takesScores")});
  readLeafRules("Shield", LeafRule::Shield);
  readLeafRules("Yield", LeafRule::Yield);
  readLeafRules("Withhold", LeafRule::Withhold);
  readLeafRules("Imply", LeafRule::Imply);
  readLeafRules("PassOn", LeafRule::PassOn);
  readLeafRules("ClashOn", LeafRule::ClashOn);
  for (const Record *R : all("Restriction"))
    readRestriction(R);
  readClauseRules();
}

/// Reports a field that names a record but was left as `?`.
static bool checkReferences(const RecordKeeper &Records) {
  const std::pair<StringRef, StringRef> References[] = {
      {"VersionedClause", "clause"}, {"LeafRule", "clause"},
      {"Imply", "implied"},          {"PassOn", "implied"},
      {"Pattern", "test"},           {"ActsAs", "clause"},
      {"SelectorSet", "keyword"}};
  bool Complete = true;
  for (auto [Class, Field] : References)
    for (const Record *R : Records.getAllDerivedDefinitionsIfDefined(Class))
      if (!Fields(R).has(Field)) {
        PrintError(R, "'" + Field + "' is not set");
        Complete = false;
      }
  return Complete;
}

bool readLanguage(const RecordKeeper &Records, Language &Lang) {
  std::vector<const Record *> Roots =
      Records.getAllDerivedDefinitionsIfDefined("DirectiveLanguage");
  sort(Roots, LessRecordByID());
  if (Roots.empty()) {
    const char *Start =
        SrcMgr.getMemoryBuffer(SrcMgr.getMainFileID())->getBufferStart();
    PrintError(Start, "the description defines no DirectiveLanguage");
    return false;
  }
  if (Roots.size() > 1) {
    PrintError(Roots[1], "a description defines only one DirectiveLanguage");
    PrintNote(Roots[0]->getLoc(), "the other is here");
    return false;
  }
  if (!checkReferences(Records))
    return false;
  Reader(Records, Lang).read(Roots.front());
  return true;
}

} // namespace frond::emitter
