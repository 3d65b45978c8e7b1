//===- Interface.cpp - The functions of a generated library ---------------===//

#include "Interface.h"

#include "Text.h"

using namespace llvm;

namespace frond::emitter {

using QueryList = std::vector<Query>;

static void addNameQueries(const Language &Lang, const std::string &Type,
                           const std::string &Variable, QueryList &Queries) {
  std::string Get = ("get" + Lang.Name + Type).str();
  std::string Find = "detail::Queries::find" + Type + "(Name)";
  std::string Parameter = Type + " " + Variable;
  Queries.insert(
      Queries.end(),
      {{"What has exactly this spelling, or else the default.", Type,
        Get + "Kind", "std::string_view Name", Find + ".first"},
       {"The same, with the versions that have this spelling.",
        "std::pair<" + Type + ", VersionRange>", Get + "KindAndVersions",
        "std::string_view Name", Find},
       {"Its preferred spelling in a version, or else its oldest.",
        "std::string_view", Get + "Name", Parameter + ", unsigned Version = 0",
        "detail::Queries::name(" + Variable + ", Version)"},
       {"The versions that have it.", "VersionRange", "get" + Type + "Versions",
        Parameter, "detail::Queries::traits(" + Variable + ").Versions"},
       {"Whether the description gives it this property.", "bool",
        "hasProperty", Parameter + ", Property P",
        "detail::Queries::hasProperty(" + Variable + ", P)"}});
}

static void addDirectiveQueries(QueryList &Queries) {
  auto Field = [&](const char *Comment, const char *Result, const char *Name,
                   const std::string &Access) {
    Queries.push_back(
        {Comment, Result, Name, "Directive D", "detail::Queries::" + Access});
  };
  const std::string FormIs =
      "row(D).Structure == ::frond::directive::detail::Form::";
  Field("What it applies to.", "Association", "getDirectiveAssociation",
        "traits(D).AssociatedWith");
  Field("What kind of directive it is.", "Category", "getDirectiveCategory",
        "traits(D).Class");
  Field("The host languages that have it.", "SourceLanguage",
        "getDirectiveLanguages", "traits(D).Languages");
  Field("Whether it ends another directive.", "bool", "isEndDirective",
        "traits(D).IsEnd");
  Field("Whether it has no leaves.", "bool", "isLeafConstruct",
        FormIs + "Leaf");
  Field("Whether its first and last leaves apply to the same loop.", "bool",
        "isCompositeConstruct", FormIs + "Composite");
  Field("Whether it is compound but not composite.", "bool",
        "isCombinedConstruct", FormIs + "Combined");

  Queries.insert(
      Queries.end(),
      {{"Its leaves from the outermost in; none if it is a leaf.",
        "Span<Directive>", "getLeafConstructs", "Directive D",
        "detail::Queries::leaves(D)"},
       {"Its leaves, or itself alone.", "Span<Directive>",
        "getLeafConstructsOrSelf", "Directive D",
        "detail::Queries::leavesOrSelf(D)"},
       {"The same, with the leaves of a composite construct kept together.",
        "Span<Directive>", "getLeafOrCompositeConstructs", "Directive D",
        "detail::Queries::units(D)"},
       {"The directive made of these leaves or compounds, or else the default.",
        "Directive", "getCompoundConstruct", "Span<Directive> Parts",
        "detail::Queries::compose(Parts)"}});
}

static void addClauseQueries(QueryList &Queries) {
  auto Clauses = [](const std::string &List) {
    return "detail::Queries::clauses(D, ::frond::directive::detail::" + List +
           ", Version)";
  };
  Queries.push_back({"Whether the clause may be on the directive in a version.",
                     "bool", "isAllowedClauseForDirective",
                     "Directive D, Clause C, unsigned Version",
                     Clauses("Allowed") + ".contains(C)"});
  const std::pair<std::string, const char *> Lists[] = {
      {"Allowed", "All the clauses that it takes in a version."},
      {"Unique", "Those of which a leaf takes at most one."},
      {"Exclusive", "Those that exclude each other on a leaf."},
      {"Required", "Those of which a leaf needs at least one."}};
  for (const auto &[List, Comment] : Lists)
    Queries.push_back({Comment, "const ClauseSet &", "get" + List + "Clauses",
                       "Directive D, unsigned Version", Clauses(List)});
}

static Query nameQuery(const std::string &Name, StringRef Enum) {
  return {
      "Its spelling; empty if it is no enumerator.", "std::string_view", Name,
      (Enum + " Value").str(),
      formatv(
          "::frond::directive::detail::nameValue(detail::Tables::{0}Values, "
          "Value)",
          Enum)};
}

static void addValueQueries(const Language &Lang, const ValueEnum &Enum,
                            QueryList &Queries) {
  const ValueEnum::Value &Default =
      *find_if(Enum.Values, [](const auto &V) { return V.IsDefault; });
  Queries.push_back(
      {"The value with this spelling, or else the default.", Enum.Name.str(),
       ("get" + Enum.Name).str(), "std::string_view Name",
       formatv(
           "::frond::directive::detail::findValue(detail::Tables::{0}Values, "
           "Name, {0}::{1})",
           Enum.Name, Default.Enumerator)});
  Queries.push_back(
      nameQuery(("get" + Lang.Name + Enum.Name + "Name").str(), Enum.Name));
}

std::vector<Query> listQueries(const Language &Lang) {
  QueryList Queries = {{"The released versions, oldest first.",
                        "Span<unsigned>",
                        ("get" + Lang.Name + "Versions").str(), "",
                        formatv("Span<unsigned>(detail::Tables::Versions, {0})",
                                Lang.Versions.size())}};
  addNameQueries(Lang, "Directive", "D", Queries);
  addNameQueries(Lang, "Clause", "C", Queries);
  addDirectiveQueries(Queries);
  for (std::string Enum :
       {"Association", "Category", "Property", "SourceLanguage"})
    Queries.push_back(nameQuery("get" + Enum + "Name", Enum));
  addClauseQueries(Queries);
  for (const ValueEnum &Enum : Lang.ValueEnums)
    addValueQueries(Lang, Enum, Queries);
  return Queries;
}

} // namespace frond::emitter
