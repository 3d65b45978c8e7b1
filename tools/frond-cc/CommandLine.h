//===- CommandLine.h - What frond-cc is asked to do -------------*- C++ -*-===//

#ifndef FROND_TOOLS_FROND_CC_COMMANDLINE_H
#define FROND_TOOLS_FROND_CC_COMMANDLINE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace frond::driver {

struct Release {
  llvm::StringLiteral Version;
  llvm::StringLiteral Date; ///< The value of _OPENMP.
};

/// A command line, divided between Frond and Clang.
struct Request {
  bool hasThreads() const { return OpenMP.value_or(!Simd); }
  bool needsRuntime() const { return hasThreads() || AutoParallel; }
  /// The release that _OPENMP names.
  const Release &getClaimed() const;

  std::optional<bool> OpenMP;
  bool Simd = false;
  const Release *Only = nullptr;
  bool AutoParallel = false;
  bool FastPaths = true;
  bool EmitMarkers = false, DumpsStrategies = false;

  // What Clang's own options ask for.
  bool WantsHelp = false, WantsVersion = false;
  bool HasOutput = false, HasWarnings = true;
  /// Whether it generates code, from a source file or IR, at -O0.
  bool CompilesUnoptimized = false;
  /// Whether it runs the linker, with the default libraries.
  bool LinksLibraries = false;
  /// Whether the code may be for a machine of another kind.
  bool MayCrossCompile = false;
  /// The options that choose the target and its ABI.
  std::vector<std::string> TargetOptions;

  /// All that goes to Clang.
  std::vector<std::string> Rest;
};

/// Fails for an option about OpenMP or offloading that Frond cannot honour.
llvm::Expected<Request> readCommandLine(llvm::ArrayRef<const char *> Arguments);

} // namespace frond::driver

#endif // FROND_TOOLS_FROND_CC_COMMANDLINE_H
