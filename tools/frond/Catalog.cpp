//===- Catalog.cpp - One version of a language, as plain data -------------===//

#include "Catalog.h"

#include "frond/Languages.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace frond::tool {

template <typename Range, typename T>
static std::vector<const T *> entriesOf(const Range &Enumerators,
                                        const std::vector<T> &Entries) {
  std::vector<const T *> Found;
  for (auto E : Enumerators)
    Found.push_back(&Entries[static_cast<size_t>(E)]);
  return Found;
}

template <typename Directive>
static void describe(Directive D, const Catalog &All, DirectiveEntry &E) {
  E.Kind = isLeafConstruct(D)        ? "leaf"
           : isCompositeConstruct(D) ? "composite"
                                     : "combined";
  E.Association = getAssociationName(getDirectiveAssociation(D));
  E.Category = getCategoryName(getDirectiveCategory(D));
  auto Languages = getDirectiveLanguages(D);
  using SourceLanguage = decltype(Languages);
  for (SourceLanguage L : {SourceLanguage::C, SourceLanguage::Fortran})
    if ((Languages & L) == L)
      E.Languages.emplace_back(getSourceLanguageName(L));
  E.Leaves = entriesOf(getLeafConstructsOrSelf(D), All.Directives);
  E.Parts = entriesOf(getLeafOrCompositeConstructs(D), All.Directives);
  E.Allowed = entriesOf(getAllowedClauses(D, All.Version), All.Clauses);
  E.Unique = entriesOf(getUniqueClauses(D, All.Version), All.Clauses);
  E.Exclusive = entriesOf(getExclusiveClauses(D, All.Version), All.Clauses);
  E.Required = entriesOf(getRequiredClauses(D, All.Version), All.Clauses);
}

template <typename T, typename Enum>
static auto makeFinder(std::vector<T> &Entries,
                       Enum (*Kind)(std::string_view)) {
  Entries[static_cast<size_t>(Kind(""))].Versions.clear();
  return [&Entries, Kind](StringRef Name) {
    const T &E = Entries[static_cast<size_t>(Kind(Name))];
    return E.Versions.empty() ? nullptr : &E;
  };
}

template <typename Tables> void Catalog::fill(unsigned Wanted) {
  using Directive = typename Tables::Directive;
  using Clause = typename Tables::Clause;
  Language = Tables::Name;
  Version = Wanted;
  LatestVersion = Tables::Versions().back();
  auto MakeEntry = [](StringRef Name, directive::VersionRange Range) {
    Entry E{Name, {}};
    copy_if(Tables::Versions(), std::back_inserter(E.Versions),
            [&](unsigned V) { return Range.contains(V); });
    return E;
  };

  for (int I = 0; I <= static_cast<int>(Clause::Last_); ++I) {
    auto C = static_cast<Clause>(I);
    Clauses.push_back(
        MakeEntry(Tables::ClauseName(C, Version), getClauseVersions(C)));
  }
  Directives.resize(static_cast<size_t>(Directive::Last_) + 1);
  for (auto [I, E] : enumerate(Directives)) {
    auto D = static_cast<Directive>(I);
    static_cast<Entry &>(E) =
        MakeEntry(Tables::DirectiveName(D, Version), getDirectiveVersions(D));
    describe(D, *this, E);
  }
  FindDirective = makeFinder(Directives, Tables::DirectiveKind);
  FindClause = makeFinder(Clauses, Tables::ClauseKind);
}

Catalog::Catalog(const LanguageOptions &Options, unsigned Version) {
  if (Options.wantsOpenACC())
    fill<OpenACCTables>(Version != 0 ? Version : Options.getOpenACCVersion());
  else
    fill<OpenMPTables>(Version != 0 ? Version : Options.getOpenMPVersion());
}

std::string Catalog::title() const {
  return Language.str() + " " + formatVersion(Version);
}

std::string Catalog::describeVersions(const Entry &E) const {
  std::string First = formatVersion(E.Versions.front());
  if (E.Versions.back() == LatestVersion)
    return First + " and later";
  return First + " to " + formatVersion(E.Versions.back());
}

ExitStatus Catalog::reportUnknown(StringRef Name, bool MayBeClause) const {
  std::vector<std::string_view> Known;
  auto Add = [&](const auto &Entries) {
    for (const Entry &E : Entries)
      if (E.isIn(Version))
        Known.push_back(E.Name);
  };
  Add(Directives);
  if (MayBeClause)
    Add(Clauses);
  return fail(ExitStatus::Findings, "unknown " + Language + " directive '" +
                                        Name + "'" + suggest(Name, Known));
}

ExitStatus Catalog::reportAbsent(const Entry &E) const {
  return fail(ExitStatus::Findings, "'" + E.Name + "' is not in " + title() +
                                        "; it is in " + describeVersions(E));
}

void Catalog::writeTitle(json::OStream &Out) const {
  Out.attribute("language", Language);
  Out.attribute("version", Version);
}

void Catalog::write(json::OStream &Out, const Entry &E) {
  Out.attribute("name", E.Name);
  Out.attribute("versions", E.Versions);
}

void Catalog::write(json::OStream &Out, const DirectiveEntry &D) {
  write(Out, static_cast<const Entry &>(D));
  Out.attribute("kind", D.Kind);
  Out.attribute("leaves", namesOf(D.Leaves));
  Out.attribute("languages", D.Languages);
  Out.attribute("association", D.Association);
  Out.attribute("category", D.Category);
}

std::string joinName(ArrayRef<std::string> Arguments) {
  SmallVector<StringRef> Words;
  for (StringRef Argument : Arguments)
    SplitString(Argument, Words);
  return StringRef(join(Words, " ")).lower();
}

} // namespace frond::tool
