//===- Main.cpp - frond-cc, which runs Clang with Frond's plugins ---------===//

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/raw_ostream.h"

#include <cstring>
#include <unistd.h>

using namespace llvm;

namespace {

constexpr StringLiteral Help = R"(frond-cc compiles C with OpenMP through Frond.
It takes Clang's options, which `clang --help` lists, and these:

  -fopenmp             OpenMP is on (the default)
  -fno-openmp          OpenMP is off
  -fopenmp-simd        without -fopenmp: only SIMD directives, and no runtime
  -fopenmp-version=NN  accept only 31, 40, 45, 50, 51, 52 or 60 (default: any)
  -fauto-parallel      parallelise affine loop nests, at -O1 and above
  --emit-markers       print the IR that is handed to Frond's lowering
)";

struct Release {
  StringLiteral Version;
  StringLiteral Date; ///< The value of _OPENMP.
};
constexpr Release Releases[] = {
    {"31", "201107"}, {"40", "201307"}, {"45", "201511"}, {"50", "201811"},
    {"51", "202011"}, {"52", "202111"}, {"60", "202411"}};

/// A command line, divided between Frond and Clang.
struct Request {
  std::optional<bool> OpenMP;
  bool Simd = false;
  const Release *Only = nullptr;
  bool AutoParallel = false;
  bool EmitMarkers = false;
  bool HasOutput = false;
  bool LinksLibraries = true;
  bool WantsHelp = false, WantsVersion = false;
  SmallVector<const char *> Rest;
};

Expected<Request> readArguments(ArrayRef<const char *> Arguments) {
  Request R;
  while (!Arguments.empty()) {
    StringRef Argument = Arguments.consume_front();
    StringRef Value = Argument;
    bool HasValue = !Arguments.empty() &&
                    is_contained({"-o", "-MF", "-MT", "-MQ", "-Xlinker",
                                  "-Xclang", "-Xpreprocessor"},
                                 Argument);
    if (HasValue && Argument.starts_with("-X") &&
        StringRef(Arguments.front()).starts_with("-fopenmp"))
      continue; // Build systems try this way to turn Clang's OpenMP on.
    R.HasOutput |= Argument.starts_with("-o");
    if (HasValue) {
      R.Rest.append({Argument.data(), Arguments.consume_front()});
    } else if (Argument == "-fopenmp" || Argument == "-fno-openmp" ||
               Argument == "-fopenmp=libomp" ||
               Argument == "-fopenmp=libiomp5") {
      R.OpenMP = Argument != "-fno-openmp";
    } else if (Argument == "-fopenmp-simd" || Argument == "-fno-openmp-simd") {
      R.Simd = Argument == "-fopenmp-simd";
    } else if (Value.consume_front("-fopenmp-version=")) {
      R.Only = find_if(Releases,
                       [&](Release Each) { return Each.Version == Value; });
      if (R.Only == std::end(Releases))
        return createStringError("unknown OpenMP version '" + Value +
                                 "'; see 'frond-cc --help'");
    } else if (Argument.starts_with("-fopenmp")) {
      return createStringError("'" + Argument + "' is not supported");
    } else if (Argument == "-fauto-parallel" ||
               Argument == "-fno-auto-parallel") {
      R.AutoParallel = Argument == "-fauto-parallel";
    } else if (Argument == "--emit-markers") {
      R.EmitMarkers = true;
    } else {
      R.WantsHelp |= Argument == "--help";
      R.WantsVersion |= Argument == "--version";
      R.LinksLibraries &=
          !is_contained({"-nostdlib", "-nodefaultlibs", "-r"}, Argument);
      R.Rest.push_back(Argument.data());
    }
  }
  return R;
}

/// What goes in front of the user's own arguments.
std::vector<std::string> getOwnArguments(const Request &R,
                                         const std::string &Libraries) {
  // One command line serves for compiling and for linking.
  std::vector<std::string> Own = {"--start-no-unused-arguments"};
  auto Add = [&](std::initializer_list<std::string> More) {
    append_range(Own, More);
  };
  bool HasThreads = R.OpenMP.value_or(!R.Simd);
  if (HasThreads || R.Simd)
    Add({"-fplugin=" + Libraries + "/FrondClang.so",
         "-fpass-plugin=" + Libraries + "/FrondPasses.so"});
  if (R.Only)
    Add({"-fplugin-arg-frond-version=" + R.Only->Version.str()});
  if (HasThreads) {
    const Release &Claimed = R.Only ? *R.Only : *std::rbegin(Releases);
    Add({"-D_OPENMP=" + Claimed.Date.str(), "-pthread", "-isystem",
         Libraries + "/frond-cc/include"});
  } else if (R.Simd) {
    Add({"-fplugin-arg-frond-simd-only"});
  }
  if ((HasThreads || R.AutoParallel) && R.LinksLibraries)
    Add({"--config=" + Libraries + "/frond-cc/runtime.cfg"});
  if (R.AutoParallel) {
    // Only -fplugin loads it early enough for its options to be known.
    Add({"-fplugin=" + Libraries + "/FrondPasses.so", "-Xclang", "-mllvm",
         "-Xclang", "-frond-auto-parallel"});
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

} // namespace

int main(int Argc, char **Argv) {
  BumpPtrAllocator Memory;
  SmallVector<const char *> Arguments(Argv + 1, Argv + Argc);
  if (Error E = cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                    .expandResponseFiles(Arguments))
    return fail(toString(std::move(E)));
  Expected<Request> R = readArguments(Arguments);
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
  SmallVector<const char *> Command = {FROND_CLANG};
  for (const std::string &Argument : Own)
    Command.push_back(Argument.c_str());
  Command.append(R->Rest);
  Command.push_back(nullptr);
  execv(Command.front(), const_cast<char **>(Command.data()));
  return fail(Twine("cannot run " FROND_CLANG ": ") + std::strerror(errno));
}
