//===- Report.cpp - frond report ------------------------------------------===//

#include "Inputs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

#include <map>
#include <set>

using namespace llvm;
using namespace frond::syntax;

namespace frond::tool {
namespace {

/// A line that rules out every version below some one.
struct Need {
  StringRef Path;
  uint32_t Line;
  std::string Reason;
};

using Counts = std::map<std::string_view, size_t>;

/// How one file, or all of them, use one directive language.
struct Usage {
  Counts Directives, Clauses;
  VersionSet Allowing = ~VersionSet{0};
  unsigned Lowest = 0;
  /// Those that make it Lowest.
  std::vector<Need> Needs;

  /// Returns whether a line that needs \p Version belongs in Needs.
  bool raise(unsigned Version) {
    if (Version > Lowest)
      Needs.clear();
    Lowest = std::max(Lowest, Version);
    return Version == Lowest;
  }

  size_t size() const {
    return sum_of(make_second_range(Directives), size_t{0});
  }

  void add(const Usage &Other) {
    for (auto [Name, Count] : Other.Directives)
      Directives[Name] += Count;
    for (auto [Name, Count] : Other.Clauses)
      Clauses[Name] += Count;
    Allowing &= Other.Allowing;
    if (raise(Other.Lowest))
      append_range(Needs, Other.Needs);
  }
};

struct Usages {
  Usage OpenMP, OpenACC;
  size_t NumErrors = 0;
};

enum class Format : uint8_t { Text, Json };

} // namespace

static ExitStatus report();
static Command Report("report",
                      "Count the directives in source files, and find the "
                      "lowest version that they need",
                      report);
static Inputs Sources(Report);
static cl::opt<Format>
    Output("format", cl::desc("How to print the report:"),
           cl::values(clEnumValN(Format::Text, "text", "Text (default)"),
                      clEnumValN(Format::Json, "json", "JSON")),
           cl::sub(Report), cl::cat(getOptionCategory()));

static void addDirective(Usage &Use, const FoundDirective &Found,
                         StringRef Path, LineTable &Lines) {
  const Grammar &G = Found.Tree.grammar();
  ParsedDirective D = Found.Tree.root();
  if (!D.isEnd())
    ++Use.Directives[G[D.kind()].Name];
  for (ParsedClause C : D.clauses())
    ++Use.Clauses[G[C.kind()].Name];
  // Code that asks for the version adapts to it.
  if (Found.IsChosenByVersion || Found.Versions == 0)
    return;

  Use.Allowing &= Found.Versions;
  unsigned Version = G.oldest(Found.Versions);
  if (!Use.raise(Version) || Version == G.Versions.front())
    return;
  DiagnosticList Diags;
  check(Found.Tree, Version - 1, Diags);
  auto Cause = find_if(Diags, [](const Diagnostic &D) {
    return D.Kind == DiagKind::NeedsNewerVersion;
  });
  if (Cause == Diags.end())
    Cause = Diags.begin();
  if (Cause != Diags.end())
    Use.Needs.push_back(
        {Path, Lines.locate(Found.Map.locate(Cause->Where).Begin).Line,
         Cause->Message});
}

/// How constructs are put together can need a later version than any of them
/// does, as teams outside target does. \p Known are the faults of every
/// version.
static void addStructure(Usage &Use, SourceFile &File,
                         const DiagnosticList &Known, LineTable &Lines) {
  std::set<uint32_t> Places;
  for (const Diagnostic &D : Known)
    Places.insert(D.Where.Begin);
  const Grammar &G = getOpenMPGrammar();
  for (size_t I = 0; I + 1 != G.Versions.size(); ++I) {
    if (G.Versions[I] != Use.Lowest)
      continue;
    File.Options.OpenMPVersion = Use.Lowest;
    for (Diagnostic &D : checkSource(File.Text, File.Options))
      if (D.Level == Severity::Error && Places.count(D.Where.Begin) == 0 &&
          Use.raise(G.Versions[I + 1])) {
        Use.Allowing &= ~(VersionSet{1} << I);
        Use.Needs.push_back({File.Path, Lines.locate(D.Where.Begin).Line,
                             std::move(D.Message)});
      }
  }
}

static Usages examine(SourceFile &File) {
  Usages Use;
  LineTable Lines(File.Text);
  DiagnosticList Known =
      checkSource(File.Text, File.Options, [&](const FoundDirective &Found) {
        bool IsOpenMP = &Found.Tree.grammar() == &getOpenMPGrammar();
        addDirective(IsOpenMP ? Use.OpenMP : Use.OpenACC, Found, File.Path,
                     Lines);
      });
  addStructure(Use.OpenMP, File, Known, Lines);
  Use.NumErrors = count_if(
      Known, [](const Diagnostic &D) { return D.Level == Severity::Error; });
  return Use;
}

/// The most frequent first.
static auto byCount(const Counts &Of) {
  std::vector<std::pair<std::string_view, size_t>> Rows(Of.begin(), Of.end());
  stable_sort(Rows, [](auto A, auto B) { return A.second > B.second; });
  return Rows;
}

static std::vector<std::string> listAllowing(const Grammar &G,
                                             const Usage &Use) {
  std::vector<std::string> Names;
  for (unsigned Version : G.Versions)
    if (Version >= Use.Lowest && (Use.Allowing & G.versionBit(Version)) != 0)
      Names.push_back(formatVersion(Version));
  return Names;
}

static unsigned lowestOf(const Grammar &G, const Usage &Use) {
  return std::max(Use.Lowest, G.Versions.front());
}

static void print(const Grammar &G, const Usage &Use) {
  if (Use.Directives.empty())
    return;
  for (const Counts *Of : {&Use.Directives, &Use.Clauses}) {
    if (!Of->empty())
      outs() << '\n'
             << G.Name << (Of == &Use.Clauses ? " clauses" : " directives")
             << ":\n";
    for (auto [Name, Count] : byCount(*Of))
      outs() << format_decimal(Count, 7) << "  " << Name << '\n';
  }
  std::vector<std::string> Allowing = listAllowing(G, Use);
  outs() << "\nLowest version: " << describeVersion(G, lowestOf(G, Use))
         << '\n';
  for (const Need &N : Use.Needs)
    outs() << "  " << toPrintable(N.Path) << ':' << N.Line << ": "
           << toPrintable(N.Reason) << '\n';
  outs() << "Versions that allow all of it: "
         << (Allowing.empty() ? "none" : join(Allowing, ", ")) << '\n';
}

static void write(json::OStream &Out, const Grammar &G, const Usage &Use) {
  Out.attributeBegin(StringRef(G.Name).lower());
  Out.object([&] {
    for (const Counts *Of : {&Use.Directives, &Use.Clauses})
      Out.attributeObject(Of == &Use.Clauses ? "clauses" : "directives", [&] {
        for (auto [Name, Count] : byCount(*Of))
          Out.attribute(Name, Count);
      });
    if (Use.Directives.empty())
      return;
    Out.attribute("lowestVersion", formatVersion(lowestOf(G, Use)));
    Out.attributeArray("neededBy", [&] {
      for (const Need &N : Use.Needs)
        Out.object([&] {
          Out.attribute("file", toJsonText(N.Path));
          Out.attribute("line", N.Line);
          Out.attribute("reason", toJsonText(N.Reason));
        });
    });
    Out.attribute("allowedBy", listAllowing(G, Use));
  });
  Out.attributeEnd();
}

static ExitStatus report() {
  Usages All;
  Sources.forEachFile([&](SourceFile &File) -> Inputs::Conclusion {
    return [&All, Own = examine(File)] {
      All.OpenMP.add(Own.OpenMP);
      All.OpenACC.add(Own.OpenACC);
      All.NumErrors += Own.NumErrors;
    };
  });

  if (wantsJson() || Output == Format::Json) {
    printJson([&](json::OStream &Out) {
      Out.object([&] {
        write(Out, getOpenMPGrammar(), All.OpenMP);
        write(Out, getOpenACCGrammar(), All.OpenACC);
        Out.attribute("errors", All.NumErrors);
        Sources.writeSummary(Out);
      });
    });
  } else {
    outs() << countOf(All.OpenMP.size() + All.OpenACC.size(), "directive")
           << " in " << countOf(Sources.numFilesRead(), "file") << '\n';
    if (All.NumErrors != 0)
      outs() << "The counts may be short: 'frond check' finds "
             << countOf(All.NumErrors, "error") << '\n';
    print(getOpenMPGrammar(), All.OpenMP);
    print(getOpenACCGrammar(), All.OpenACC);
  }
  return Sources.failures().empty() ? ExitStatus::Success
                                    : ExitStatus::WrongCall;
}

} // namespace frond::tool
