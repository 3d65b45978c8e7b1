//===- Command.h - What frond's subcommands share ---------------*- C++ -*-===//
//
// A subcommand is one file that defines a static Command and its options.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_TOOLS_FROND_COMMAND_H
#define FROND_TOOLS_FROND_COMMAND_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/JSON.h"

namespace frond::tool {

enum class ExitStatus : uint8_t {
  Success = 0,
  Findings = 1,  ///< The input is at fault: an unknown name, a bad directive.
  WrongCall = 2, ///< The command line is, or a file cannot be read or written.
};

struct Command : llvm::cl::SubCommand {
  Command(llvm::StringRef Name, llvm::StringRef Description,
          ExitStatus (*Run)())
      : SubCommand(Name, Description), Run(Run) {}

  ExitStatus (*Run)();
};

/// --help shows only the options that are in this category.
llvm::cl::OptionCategory &getOptionCategory();

/// Prints "frond: error: <Message>" and returns \p Status.
ExitStatus fail(ExitStatus Status, const llvm::Twine &Message);

/// "; did you mean '...'?", or nothing if no candidate is near.
std::string suggest(llvm::StringRef Typo,
                    llvm::ArrayRef<std::string_view> Candidates);

/// Whether --json, which every subcommand takes, was given.
bool wantsJson();

/// Prints the one value that \p Write writes.
void printJson(llvm::function_ref<void(llvm::json::OStream &)> Write);

/// \p Text as a JSON string, whatever its bytes.
llvm::json::Value toJsonText(llvm::StringRef Text);

/// The directive languages and their options, for a subcommand that needs them.
class LanguageOptions {
public:
  /// Whether a subcommand works with one language at a time, or with both.
  enum Scope : uint8_t { One, Both };
  explicit LanguageOptions(Command &Owner, Scope Languages = One);

  /// Whether --openacc or --openacc-version was given.
  bool wantsOpenACC() const {
    return (OpenACC && *OpenACC) || OpenACCVersion != 0;
  }
  bool hasOpenMPVersion() const { return OpenMPVersion != 0; }
  bool hasOpenACCVersion() const { return OpenACCVersion != 0; }

  /// For a subcommand that takes one language: reports options for both.
  bool checkOneLanguage() const;

  /// A released version: the one that was given, or else the latest.
  unsigned getOpenMPVersion() const;
  unsigned getOpenACCVersion() const;

private:
  /// Reads "52" or "5.2", and refuses what was never released.
  struct VersionParser : llvm::cl::parser<unsigned> {
    using parser::parser;
    static bool parse(llvm::cl::Option &O, llvm::StringRef Name,
                      llvm::StringRef Text, unsigned &Version);
  };

  std::optional<llvm::cl::opt<bool>> OpenACC;
  llvm::cl::opt<unsigned, false, VersionParser> OpenMPVersion, OpenACCVersion;
};

/// 52 as "5.2".
std::string formatVersion(unsigned Version);

} // namespace frond::tool

#endif // FROND_TOOLS_FROND_COMMAND_H
