//===- Files.h - Reading descriptions and writing results -------*- C++ -*-===//
//
// This stands in for llvm::TableGenMain, which refuses a byte-order mark, never
// returns from a file that includes itself, and does not quote paths for Make.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_DIRECTIVEEMITTER_FILES_H
#define FROND_DIRECTIVEEMITTER_FILES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace llvm {
class RecordKeeper;
} // namespace llvm

namespace frond::emitter {

struct Input {
  std::string Path; ///< "-" for standard input.
  std::vector<std::string> IncludeDirs, Macros;
};

/// Parses a description into \p Records, or reports why not. llvm::SrcMgr keeps
/// the text, for later messages.
bool parseDescription(const Input &In, llvm::RecordKeeper &Records);

/// A rule for Make or Ninja: \p Output depends on the files that were parsed.
std::string describeDependencies(llvm::StringRef Output);

/// \p Path may be "-". No file is left behind that is only partly written.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Text);

/// Whether there is a file that holds exactly \p Text.
bool fileHolds(llvm::StringRef Path, llvm::StringRef Text);

} // namespace frond::emitter

#endif // FROND_DIRECTIVEEMITTER_FILES_H
