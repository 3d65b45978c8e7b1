//===- Source.h - Checking the directives of a whole file -------*- C++ -*-===//
//
// The file is not preprocessed. Where a macro or a conditional leaves a fault
// in doubt, no error is given. docs/checking.md has the details.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_SYNTAX_SOURCE_H
#define FROND_SYNTAX_SOURCE_H

#include "frond/Syntax/Checker.h"

#include <functional>

namespace frond::syntax {

/// A file past one of these limits gets an error, and is read no further.
inline constexpr std::size_t MaxSourceSize = std::size_t{1} << 31;
inline constexpr unsigned MaxStatementDepth = 512;
inline constexpr unsigned MaxConditionalDepth = 256;

struct SourceOptions {
  HostLanguage Host = HostLanguage::C;
  /// It is made to be included, perhaps in the middle of a construct.
  bool IsHeader = false;
  /// Fortran that goes through the preprocessor even if it has no '#' line.
  bool IsPreprocessed = false;
  /// Fixed form is only presumed, and gives way if the text is plainly free
  /// form.
  bool MayBeFreeForm = false;
  /// The last column of fixed form. With 0 it is 72, but a directive that makes
  /// sense only with what lies beyond gets a mere warning.
  unsigned FixedLineLength = 0;
  unsigned OpenMPVersion = AnyVersion;
  unsigned OpenACCVersion = AnyVersion;
};

/// What compilers take a file of this name for, if it is source at all.
std::optional<SourceOptions> getOptionsForFileName(std::string_view Name);

/// For text without a telling name, by the look of its directives.
HostLanguage guessHostLanguage(std::string_view Text);

/// For a file that is to be checked whatever its name: by that if it tells, and
/// otherwise by the text.
SourceOptions chooseOptions(std::string_view Name, std::string_view Text);

/// \p Text, or if all its lines end in a lone CR, a copy in \p Storage that has
/// LF in their places.
std::string_view withLineFeeds(std::string_view Text, std::string &Storage);

/// Leads from a directive's text, which has no comments or continuations, back
/// to the file.
class SourceMap {
public:
  /// The text from \p InText on was copied from \p InFile on.
  void add(std::uint32_t InText, std::uint32_t InFile);
  void clear() { Runs.clear(); }
  Range locate(Range InText) const;

private:
  struct Run {
    std::uint32_t InText, InFile;
  };
  std::vector<Run> Runs;
};

/// A directive whose name is known. Valid during the visit only.
struct FoundDirective {
  const DirectiveTree &Tree;
  const SourceMap &Map;
  /// The versions that allow it, as check() gives them.
  VersionSet Versions;
  /// All of it was understood, and it has no error of its own.
  bool IsAccepted;
  /// It is under a conditional that compares _OPENMP or _OPENACC.
  bool IsChosenByVersion;
};

using DirectiveVisitor = std::function<void(const FoundDirective &)>;

/// Checks each directive in \p Text, and how they stand to each other and to
/// the code. Returns the diagnostics in order of place, with ranges in \p Text.
/// \p Visit sees the OpenMP directives in order, and then those of OpenACC.
DiagnosticList checkSource(std::string_view Text, const SourceOptions &Options,
                           const DirectiveVisitor &Visit = nullptr);

/// Both count from 1. A column is one character: a tab, a UTF-8 sequence, or a
/// byte that is in no such sequence. A byte-order mark takes none.
struct Position {
  std::uint32_t Line = 1;
  std::uint32_t Column = 1;
};

/// Finds positions in constant time, however long the lines are.
class LineTable {
public:
  /// \p Text must outlive the table.
  explicit LineTable(std::string_view Text);
  Position locate(std::uint32_t Offset);

private:
  struct Mark {
    std::uint32_t Offset;
    Position At;
  };
  Mark advance(Mark From, std::uint32_t To) const;

  std::string_view Text;
  std::vector<Mark> Marks; ///< Evenly spaced, as far as has been asked.
};

} // namespace frond::syntax

#endif // FROND_SYNTAX_SOURCE_H
