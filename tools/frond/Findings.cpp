//===- Findings.cpp - Diagnostics as text, JSON and SARIF -----------------===//

#include "Findings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace frond::tool {

static size_t widthOf(StringRef Printable) {
  int Width = sys::unicode::columnWidthUTF8(Printable);
  return Width < 0 ? Printable.size() : Width;
}

static Remark locate(StringRef Text, syntax::LineTable &Lines,
                     syntax::Range Where, std::string Message) {
  // How much of a long line is shown on either side.
  constexpr size_t Reach = 120;
  StringRef Before = Text.take_front(Where.Begin).take_back(Reach);
  StringRef After = Text.substr(Where.Begin, Reach);
  size_t Start = Before.rfind('\n') + 1, Stop = After.find('\n');
  bool IsCutBefore = Start == 0 && Where.Begin > Reach;
  bool IsCutAfter =
      Stop == StringRef::npos && Where.Begin + Reach < Text.size();
  Before = Before.substr(Start);
  Before.consume_front("\xEF\xBB\xBF");
  After = After.take_front(Stop).rtrim('\r');

  std::string Left = (IsCutBefore ? "..." : "") + toPrintable(Before);
  size_t Marked = widthOf(toPrintable(After.take_front(Where.size())));
  return {std::move(Message), Lines.locate(Where.Begin),
          Lines.locate(Where.End),
          Left + toPrintable(After) + (IsCutAfter ? "..." : ""),
          std::string(widthOf(Left), ' ') + '^' +
              std::string(std::max<size_t>(Marked, 1) - 1, '~')};
}

std::vector<Finding> locateAll(StringRef Text, syntax::DiagnosticList Diags) {
  syntax::LineTable Lines(Text);
  std::vector<Finding> Findings;
  for (syntax::Diagnostic &D : Diags) {
    Findings.push_back({locate(Text, Lines, D.Where, std::move(D.Message)),
                        D.Kind,
                        D.Level == syntax::Severity::Error,
                        std::move(D.Replacement),
                        {}});
    for (syntax::Diagnostic::Note &Note : D.Notes)
      Findings.back().Notes.push_back(
          locate(Text, Lines, Note.Where, std::move(Note.Message)));
  }
  return Findings;
}

//===-- Text --------------------------------------------------------------===//

static void printRemark(StringRef Path, const Remark &R, HighlightColor Color,
                        StringRef Level, const Twine &Suffix) {
  auto Bold = [] { return WithColor(outs(), raw_ostream::SAVEDCOLOR, true); };
  Bold() << toPrintable(Path) << ':' << R.Begin.Line << ':' << R.Begin.Column
         << ": ";
  WithColor(outs(), Color) << Level << ": ";
  Bold() << toPrintable(R.Message) << Suffix;
  outs() << '\n' << R.Excerpt << '\n';
  WithColor(outs(), raw_ostream::GREEN, /*Bold=*/true) << R.Marks;
  outs() << '\n';
}

void printFinding(StringRef Path, const Finding &F) {
  printRemark(Path, F,
              F.IsError ? HighlightColor::Error : HighlightColor::Warning,
              F.level(), " [" + Twine(F.info().Id) + "]");
  for (const Remark &Note : F.Notes)
    printRemark(Path, Note, HighlightColor::Note, "note", "");
}

//===-- JSON --------------------------------------------------------------===//

static void writeRemark(json::OStream &Out, const Remark &R) {
  Out.attribute("line", R.Begin.Line);
  Out.attribute("column", R.Begin.Column);
  Out.attribute("endLine", R.End.Line);
  Out.attribute("endColumn", R.End.Column);
  Out.attribute("message", toJsonText(R.Message));
}

void writeJson(json::OStream &Out, StringRef Path, const Finding &F) {
  Out.object([&] {
    Out.attribute("file", toJsonText(Path));
    Out.attribute("severity", F.level());
    Out.attribute("id", StringRef(F.info().Id));
    writeRemark(Out, F);
    if (!F.Replacement.empty())
      Out.attribute("replacement", toJsonText(F.Replacement));
    Out.attributeArray("notes", [&] {
      for (const Remark &Note : F.Notes)
        Out.object([&] { writeRemark(Out, Note); });
    });
  });
}

//===-- SARIF -------------------------------------------------------------===//

using json::Array;
using json::Object;

static Object toMessage(StringRef Text) {
  return Object{{"text", toJsonText(Text)}};
}

static Object toArtifact(StringRef Path) {
  Path.consume_front("./");
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (char C : Path)
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Uri += C;
    else
      Uri += "%" + toHex(StringRef(&C, 1));
  return Object{{"uri", Uri}};
}

static Object toRegion(const Remark &R) {
  return Object{{"startLine", R.Begin.Line},
                {"startColumn", R.Begin.Column},
                {"endLine", R.End.Line},
                {"endColumn", R.End.Column}};
}

static Object toLocation(StringRef Path, const Remark &R) {
  return Object{
      {"physicalLocation", Object{{"artifactLocation", toArtifact(Path)},
                                  {"region", toRegion(R)}}}};
}

void writeSarifResult(json::OStream &Out, StringRef Path, const Finding &F) {
  Object Result{{"ruleId", StringRef(F.info().Id)},
                {"ruleIndex", static_cast<int>(F.Kind)},
                {"level", F.level()},
                {"message", toMessage(F.Message)},
                {"locations", Array{toLocation(Path, F)}}};
  Array Related;
  for (const Remark &Note : F.Notes) {
    Object Location = toLocation(Path, Note);
    Location["id"] = Related.size();
    Location["message"] = toMessage(Note.Message);
    Related.push_back(std::move(Location));
  }
  if (!Related.empty())
    Result["relatedLocations"] = std::move(Related);
  if (!F.Replacement.empty()) {
    Object Edit{{"deletedRegion", toRegion(F)},
                {"insertedContent", toMessage(F.Replacement)}};
    Object Change{{"artifactLocation", toArtifact(Path)},
                  {"replacements", Array{std::move(Edit)}}};
    Result["fixes"] =
        Array{Object{{"artifactChanges", Array{std::move(Change)}}}};
  }
  Out.value(std::move(Result));
}

static Object describeTool() {
  Array Rules;
  for (const syntax::DiagInfo &Info : syntax::getDiagInfos())
    Rules.push_back(Object{{"id", StringRef(Info.Id)},
                           {"shortDescription", toMessage(Info.Meaning)}});
  return Object{{"driver", Object{{"name", "frond"},
                                  {"version", FROND_VERSION},
                                  {"rules", std::move(Rules)}}}};
}

static Object describeInvocation(const Inputs &From) {
  Array Notices;
  for (const Inputs::Failure &F : From.failures())
    Notices.push_back(Object{
        {"level", "error"},
        {"message", toMessage("cannot read '" + F.Path + "': " + F.Reason)}});
  return Object{{"executionSuccessful", Notices.empty()},
                {"toolExecutionNotifications", std::move(Notices)}};
}

void writeSarif(json::OStream &Out, const Inputs &From,
                function_ref<void()> WriteResults) {
  Out.object([&] {
    Out.attribute("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                             "errata01/os/schemas/sarif-schema-2.1.0.json");
    Out.attribute("version", "2.1.0");
    Out.attributeArray("runs", [&] {
      Out.object([&] {
        Out.attribute("tool", describeTool());
        Out.attribute("columnKind", "unicodeCodePoints");
        Out.attributeArray("results", WriteResults);
        Out.attribute("invocations", Array{describeInvocation(From)});
      });
    });
  });
}

} // namespace frond::tool
