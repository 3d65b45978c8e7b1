//===- Main.cpp - frond-tblgen --------------------------------------------===//

#include "Phases.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TableGen/Main.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace frond::emitter;

namespace {
enum class Action : uint8_t { Declarations, Definitions, Grammar, Reference };
} // namespace

static bool generate(Action What, const RecordKeeper &Records,
                     raw_ostream &OS) {
  Language Lang;
  if (!readLanguage(Records, Lang) || !checkRecords(Lang) ||
      !composeDirectives(Lang) || !completeLanguage(Lang) ||
      !checkLanguage(Lang) || (What == Action::Grammar && !checkGrammar(Lang)))
    return false;

  switch (What) {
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

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::opt<Action> What(
      cl::desc("What to generate:"), cl::Required,
      cl::values(clEnumValN(Action::Declarations, "gen-directive-decl",
                            "Enumerations and query declarations (X.h.inc)"),
                 clEnumValN(Action::Definitions, "gen-directive-impl",
                            "Tables and query definitions (X.inc)"),
                 clEnumValN(Action::Grammar, "gen-directive-syntax",
                            "The grammar for Frond::Syntax"),
                 clEnumValN(Action::Reference, "gen-directive-doc",
                            "A reference in Markdown")));
  cl::SetVersionPrinter(
      [](raw_ostream &OS) { OS << "frond-tblgen " FROND_VERSION "\n"; });
  cl::ParseCommandLineOptions(
      Argc, Argv, "Turns a description of a directive language into C++\n");

  auto Failed = [&](raw_ostream &OS, const RecordKeeper &Records) {
    return !generate(What, Records, OS);
  };
  return TableGenMain(Argv[0], TableGenMainFn(Failed));
}
