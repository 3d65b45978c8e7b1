//===- Main.cpp - frond-tblgen --------------------------------------------===//

#include "Files.h"
#include "Phases.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace frond::emitter;

namespace {
enum class Action : uint8_t { Declarations, Definitions, Grammar, Reference };
} // namespace

static cl::opt<Action>
    What(cl::desc("What to generate:"), cl::Required,
         cl::values(clEnumValN(Action::Declarations, "gen-directive-decl",
                               "Enumerations and query declarations (X.h.inc)"),
                    clEnumValN(Action::Definitions, "gen-directive-impl",
                               "Tables and query definitions (X.inc)"),
                    clEnumValN(Action::Grammar, "gen-directive-syntax",
                               "The grammar for Frond::Syntax"),
                    clEnumValN(Action::Reference, "gen-directive-doc",
                               "A reference in Markdown")));
static cl::opt<std::string> InputPath(cl::Positional, cl::init("-"),
                                      cl::desc("<description.td>"));
static cl::list<std::string>
    IncludeDirs("I", cl::Prefix, cl::value_desc("folder"),
                cl::desc("Look here for included files"));
static cl::list<std::string> Macros("D", cl::Prefix, cl::value_desc("name"),
                                    cl::desc("Define a macro"));
static cl::opt<std::string> OutputPath("o", cl::init("-"),
                                       cl::value_desc("file"),
                                       cl::desc("Write to this file"));
static cl::opt<std::string>
    DependencyPath("d", cl::value_desc("file"),
                   cl::desc("Write a rule for Make or Ninja to this file"));
static cl::opt<bool>
    WriteIfChanged("write-if-changed",
                   cl::desc("Leave an output alone that is already right"));

static bool generate(const RecordKeeper &Records, raw_ostream &OS) {
  Language Lang;
  if (!readLanguage(Records, Lang) || !checkRecords(Lang) ||
      !composeDirectives(Lang) || !completeLanguage(Lang) ||
      !checkLanguage(Lang) || (What == Action::Grammar && !checkGrammar(Lang)))
    return false;

  switch (What.getValue()) {
  case Action::Declarations:
    emitDeclarations(Lang, OS);
    break;
  case Action::Definitions:
    emitDefinitions(Lang, OS);
    break;
  case Action::Grammar:
    emitGrammar(Lang, OS);
    break;
  case Action::Reference:
    emitReference(Lang, OS);
    break;
  }
  return true;
}

static Error writeResults(StringRef Text) {
  if (!DependencyPath.empty())
    if (Error Failure =
            writeFile(DependencyPath, describeDependencies(OutputPath)))
      return Failure;
  if (WriteIfChanged && fileHolds(OutputPath, Text))
    return Error::success();
  return writeFile(OutputPath, Text);
}

static bool run() {
  if (!DependencyPath.empty() && OutputPath == "-") {
    PrintError("the option -d needs -o");
    return false;
  }
  RecordKeeper Records;
  std::string Text;
  raw_string_ostream OS(Text);
  if (!parseDescription({InputPath, IncludeDirs, Macros}, Records) ||
      !generate(Records, OS))
    return false;
  if (Error Failure = writeResults(Text)) {
    PrintError("cannot write " + toString(std::move(Failure)));
    return false;
  }
  return true;
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::SetVersionPrinter(
      [](raw_ostream &OS) { OS << "frond-tblgen " FROND_VERSION "\n"; });
  cl::ParseCommandLineOptions(
      Argc, Argv, "Turns a description of a directive language into C++\n");
  return run() ? 0 : 1;
}
