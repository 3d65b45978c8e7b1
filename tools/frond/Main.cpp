//===- Main.cpp - frond ---------------------------------------------------===//

#include "Command.h"

using namespace llvm;
using namespace frond::tool;

static constexpr StringLiteral Overview =
    R"(checks, and answers questions about, OpenMP and OpenACC

  frond check src --openmp-version=51
  frond report src
  frond explain "target teams distribute parallel for simd"
  frond list clauses --openmp-version=45
  perf report --stdio | frond demangle

The exit status is 0 for success, 1 if the input is at fault, and 2 for a wrong
call or a file that cannot be read or written.
)";

static ExitStatus run(int Argc, char **Argv) {
  cl::SetVersionPrinter(
      [](raw_ostream &OS) { OS << "frond " FROND_VERSION "\n"; });
  Command *Chosen = nullptr;
  std::vector<std::string_view> Names;
  StringRef First = Argc > 1 ? Argv[1] : "";
  for (cl::SubCommand *Sub : cl::getRegisteredSubcommands()) {
    cl::HideUnrelatedOptions(getOptionCategory(), *Sub);
    if (Sub->getName().empty())
      continue;
    Names.push_back(Sub->getName());
    if (Sub->getName() == First)
      Chosen = static_cast<Command *>(Sub);
  }
  sort(Names);
  if (!Chosen && !First.empty() && !First.starts_with("-"))
    return fail(ExitStatus::WrongCall,
                "unknown subcommand '" + First + "'" + suggest(First, Names));

  if (!cl::ParseCommandLineOptions(Argc, Argv, Overview, &errs()))
    return ExitStatus::WrongCall;
  if (!Chosen)
    return fail(ExitStatus::WrongCall, "no subcommand; try 'frond --help'");
  return Chosen->Run();
}

int main(int Argc, char **Argv) {
  ExitStatus Status = run(Argc, Argv);
  outs().flush();
  if (std::error_code Error = outs().error()) {
    outs().clear_error();
    Status = fail(ExitStatus::WrongCall,
                  "cannot write the output: " + Error.message());
  }
  return static_cast<int>(Status);
}
