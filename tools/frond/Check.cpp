//===- Check.cpp - frond check --------------------------------------------===//

#include "Findings.h"

using namespace llvm;

namespace frond::tool {
namespace {

enum class Format : uint8_t { Text, Json, Sarif };

struct Totals {
  size_t Errors = 0, Warnings = 0;
};

} // namespace

static ExitStatus check();
static Command Check("check", "Check the directives in source files", check);
static Inputs Sources(Check);
static LanguageOptions Versions(Check, LanguageOptions::Both);
static cl::opt<Format> Output(
    "format", cl::desc("How to print what is found:"),
    cl::values(clEnumValN(Format::Text, "text", "As compilers do (default)"),
               clEnumValN(Format::Json, "json", "JSON"),
               clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0")),
    cl::sub(Check), cl::cat(getOptionCategory()));
static cl::opt<bool> NoWarnings("no-warnings", cl::desc("Print errors only"),
                                cl::sub(Check), cl::cat(getOptionCategory()));

static void checkAll(Totals &Count,
                     function_ref<void(StringRef, const Finding &)> Print) {
  Sources.forEachFile([&](SourceFile &File) -> Inputs::Conclusion {
    if (Versions.hasOpenMPVersion())
      File.Options.OpenMPVersion = Versions.getOpenMPVersion();
    if (Versions.hasOpenACCVersion())
      File.Options.OpenACCVersion = Versions.getOpenACCVersion();
    syntax::DiagnosticList Diags = syntax::checkSource(File.Text, File.Options);
    if (NoWarnings)
      erase_if(Diags, [](const syntax::Diagnostic &D) {
        return D.Level != syntax::Severity::Error;
      });
    if (Diags.empty())
      return nullptr;
    return [&, Path = File.Path,
            Findings = locateAll(File.Text, std::move(Diags))] {
      for (const Finding &F : Findings) {
        ++(F.IsError ? Count.Errors : Count.Warnings);
        Print(Path, F);
      }
    };
  });
}

static void checkToJson(json::OStream &Out, Totals &Count) {
  Out.object([&] {
    Out.attributeArray("diagnostics", [&] {
      checkAll(Count, [&](StringRef Path, const Finding &F) {
        writeJson(Out, Path, F);
      });
    });
    Out.attribute("errors", Count.Errors);
    Out.attribute("warnings", Count.Warnings);
    Sources.writeSummary(Out);
  });
}

static ExitStatus check() {
  if (wantsJson() && Output.getNumOccurrences() != 0 && Output != Format::Json)
    return fail(ExitStatus::WrongCall, "--json and --format disagree");
  Totals Count;
  if (wantsJson() || Output == Format::Json) {
    printJson([&](json::OStream &Out) { checkToJson(Out, Count); });
  } else if (Output == Format::Sarif) {
    printJson([&](json::OStream &Out) {
      writeSarif(Out, Sources, [&] {
        checkAll(Count, [&](StringRef Path, const Finding &F) {
          writeSarifResult(Out, Path, F);
        });
      });
    });
  } else {
    checkAll(Count, printFinding);
    outs().flush();
    if (Count.Errors + Count.Warnings != 0)
      errs() << countOf(Count.Errors, "error") << " and "
             << countOf(Count.Warnings, "warning") << " in "
             << countOf(Sources.numFilesRead(), "file") << '\n';
  }
  if (!Sources.failures().empty())
    return ExitStatus::WrongCall;
  return Count.Errors == 0 ? ExitStatus::Success : ExitStatus::Findings;
}

} // namespace frond::tool
