//===- Inputs.h - The source files that a subcommand is given ---*- C++ -*-===//

#ifndef FROND_TOOLS_FROND_INPUTS_H
#define FROND_TOOLS_FROND_INPUTS_H

#include "Command.h"

#include "frond/Syntax/Source.h"

namespace frond::tool {

struct SourceFile {
  llvm::StringRef Path; ///< Lives as long as the Inputs do.
  llvm::StringRef Text;
  syntax::SourceOptions Options;
};

class Inputs {
public:
  /// Adds the paths, and the options for reading them, to \p Owner.
  explicit Inputs(Command &Owner);

  /// What is left to do for a file, without its text. May be empty.
  using Conclusion = std::function<void()>;

  /// Calls \p Examine for each file, on several threads at once. The
  /// conclusions are run one at a time, in the order of the files.
  void forEachFile(llvm::function_ref<Conclusion(SourceFile &)> Examine);

  struct Failure {
    std::string Path, Reason;
  };
  /// The paths that could not be read. They have been reported.
  llvm::ArrayRef<Failure> failures() const { return Failures; }
  size_t numFilesRead() const { return NumRead; }
  /// Writes both of these as attributes.
  void writeSummary(llvm::json::OStream &Out) const;

private:
  /// Refuses a column that would leave no room for code.
  struct ColumnParser : llvm::cl::parser<unsigned> {
    using parser::parser;
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
    bool parse(llvm::cl::Option &O, llvm::StringRef Name, llvm::StringRef Text,
               unsigned &Column) {
      return parser::parse(O, Name, Text, Column) ||
             (Column < 7 && O.error("the last column must be 7 or more"));
    }
  };

  void addFolder(llvm::StringRef Folder);
  void addFailure(llvm::StringRef Path, llvm::StringRef Reason);
  Conclusion read(llvm::StringRef Path,
                  llvm::function_ref<Conclusion(SourceFile &)> Examine);

  llvm::cl::list<std::string> Paths;
  llvm::cl::opt<syntax::HostLanguage> Language;
  llvm::cl::opt<unsigned, false, ColumnParser> FixedLineLength;
  llvm::cl::opt<unsigned> Jobs;

  std::vector<std::string> Files;
  std::vector<Failure> Failures;
  size_t NumRead = 0;
};

/// "1 file", "2 files".
std::string countOf(size_t Count, llvm::StringRef Noun);

/// \p Text with nothing in it that a terminal would act on or garble.
std::string toPrintable(llvm::StringRef Text);

} // namespace frond::tool

#endif // FROND_TOOLS_FROND_INPUTS_H
