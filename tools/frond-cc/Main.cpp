//===- Main.cpp - frond-cc, which runs Clang with Frond's plugins ---------===//

#include "CommandLine.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/raw_ostream.h"

#include <cstring>
#include <unistd.h>

using namespace llvm;
using namespace frond::driver;

namespace {

constexpr StringLiteral Help = R"(frond-cc compiles C with OpenMP through Frond.
It takes Clang's options, which `clang --help` lists, and these:

  -fopenmp             OpenMP is on (the default)
  -fno-openmp          OpenMP is off
  -fopenmp-simd        without -fopenmp: only SIMD directives, and no runtime
  -fopenmp-version=NN  accept only 31, 40, 45, 50, 51, 52 or 60, and claim it in
                       _OPENMP (default: accept any, and claim 50)
  -fno-openmp-fast-paths
                       lower each construct to libomp's own calls, as -O0 does
  -Rpass=frond, -Rpass-missed=frond
                       say which fast paths are taken, and why others are not
  -fauto-parallel      parallelise affine loop nests, at -O1 and above
  --emit-markers       print the IR that is handed to Frond's lowering
  --dump-strategies    print how each construct is understood and lowered
)";

/// What goes in front of the user's own arguments.
std::vector<std::string> getOwnArguments(const Request &R,
                                         const std::string &Libraries) {
  // One command line serves for compiling and for linking.
  std::vector<std::string> Own = {"--start-no-unused-arguments",
                                  "-D__FROND__=1",
                                  "-D__FROND_VERSION__=\"" FROND_VERSION "\""};
  auto Add = [&](std::initializer_list<std::string> More) {
    append_range(Own, More);
  };
  bool HasThreads = R.hasThreads();
  if (HasThreads || R.Simd)
    Add({"-fplugin=" + Libraries + "/FrondClang.so",
         "-fpass-plugin=" + Libraries + "/FrondPasses.so"});
  if (R.Only)
    Add({"-fplugin-arg-frond-version=" + R.Only->Version.str()});
  if (HasThreads) {
    Add({"-D_OPENMP=" + R.getClaimed().Date.str(), "-pthread", "-isystem",
         Libraries + "/frond-cc/include"});
  } else if (R.Simd) {
    Add({"-fplugin-arg-frond-simd-only"});
  }
  // Only -fplugin loads the passes early enough for their options to be known.
  auto TellPasses = [&](const char *Option) {
    Add({"-fplugin=" + Libraries + "/FrondPasses.so", "-Xclang", "-mllvm",
         "-Xclang", Option});
  };
  if (!R.FastPaths)
    TellPasses("-frond-fast-paths=false");
  if (R.DumpsStrategies)
    TellPasses("-frond-dump");
  if (R.AutoParallel) {
    TellPasses("-frond-auto-parallel");
    Add({"-pthread"});
    if (!HasThreads && !R.Simd)
      Add({"-fpass-plugin=" + Libraries + "/FrondPasses.so"});
  }
  if (R.EmitMarkers) {
    Add({"-S", "-emit-llvm", "-fno-discard-value-names", "-Xclang",
         "-disable-llvm-passes"});
    if (!R.HasOutput)
      Add({"-o", "-"});
  }
  Add({"--end-no-unused-arguments"});
  return Own;
}

int fail(const Twine &Message) {
  errs() << "frond-cc: error: " << Message << '\n';
  return 1;
}

/// The routines and libomp come first, so that no other library that the
/// program names, such as libgomp, supplies an omp_* routine.
std::vector<std::string> getLinkArguments(const std::string &Resources,
                                          const std::string &Routines) {
  return {"--config=" + Resources + "/runtime.cfg",
          "-Wl,--push-state,--whole-archive",
          "-Xlinker",
          Routines,
          "-Wl,--no-whole-archive,--no-as-needed",
          "-lomp",
          "-Wl,--pop-state"};
}

std::vector<StringRef> getCommand(ArrayRef<std::string> Own,
                                  ArrayRef<std::string> Rest) {
  std::vector<StringRef> Command = {FROND_CLANG};
  append_range(Command, Own);
  append_range(Command, Rest);
  return Command;
}

/// Returns Clang's exit status.
int runClang(ArrayRef<StringRef> Command) {
  std::string Problem;
  int Status = sys::ExecuteAndWait(FROND_CLANG, Command, std::nullopt, {}, 0, 0,
                                   &Problem);
  return Status < 0 ? fail(FROND_CLANG " failed: " + Problem) : Status;
}

/// Returns only on failure. Each word of \p Command ends in a null character.
int becomeClang(ArrayRef<StringRef> Command) {
  std::vector<const char *> Words;
  for (StringRef Word : Command)
    Words.push_back(Word.data());
  Words.push_back(nullptr);
  execv(FROND_CLANG, const_cast<char **>(Words.data()));
  return fail(Twine("cannot run " FROND_CLANG ": ") + std::strerror(errno));
}

/// The archive of routines is the host's, so this compiles them anew.
int linkForTarget(const Request &R, const std::string &Resources,
                  std::vector<std::string> Own) {
  SmallString<128> Path;
  if (std::error_code Problem =
          sys::fs::createTemporaryFile("frond-routines", "o", Path))
    return fail("cannot create a temporary file: " + Problem.message());
  FileRemover Remover(Path);
  std::string Object(Path);
  if (int Status = runClang(getCommand(
          {"-c", "-Os", "-w", "-fPIC", "-ffreestanding", "-Qunused-arguments",
           Resources + "/routines/Routines.c", "-o", Object},
          R.TargetOptions)))
    return Status;
  append_range(Own, getLinkArguments(Resources, Object));
  return runClang(getCommand(Own, R.Rest));
}

} // namespace

int main(int Argc, char **Argv) {
  BumpPtrAllocator Memory;
  SmallVector<const char *> Arguments(Argv + 1, Argv + Argc);
  if (Error E = cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                    .expandResponseFiles(Arguments))
    return fail(toString(std::move(E)));
  Expected<Request> R = readCommandLine(Arguments);
  if (!R)
    return fail(toString(R.takeError()));
  if (R->WantsHelp) {
    outs() << Help;
    return 0;
  }
  if (R->WantsVersion) {
    outs() << "frond-cc " FROND_VERSION "\n";
    outs().flush();
  }
  // Only a warning, since a debug build often shares the other flags.
  if (R->AutoParallel && R->CompilesUnoptimized && R->HasWarnings)
    errs() << "frond-cc: warning: '-fauto-parallel' does nothing at -O0\n";

  // The build tree and an installation may name that folder differently.
  std::string Self =
      sys::fs::getMainExecutable(Argv[0], reinterpret_cast<void *>(&fail));
  SmallString<256> Libraries;
  for (const char *Folder : {FROND_BIN_TO_LIB, "../lib"}) {
    Libraries = sys::path::parent_path(Self);
    sys::path::append(Libraries, Folder);
    sys::path::remove_dots(Libraries, /*remove_dot_dot=*/true);
    if (sys::fs::exists(Libraries + "/FrondClang.so"))
      break;
  }

  std::vector<std::string> Own = getOwnArguments(*R, std::string(Libraries));
  if (R->needsRuntime() && R->LinksLibraries) {
    std::string Resources = (Libraries + "/frond-cc").str();
    if (R->MayCrossCompile)
      return linkForTarget(*R, Resources, std::move(Own));
    append_range(
        Own, getLinkArguments(Resources, Resources + "/libFrondRoutines.a"));
  }
  return becomeClang(getCommand(Own, R->Rest));
}
