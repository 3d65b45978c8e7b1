//===- Reporter.h - Wording and collecting diagnostics ----------*- C++ -*-===//
//
// Diagnostic.cpp defines what is declared here.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_SYNTAX_SUPPORT_REPORTER_H
#define FROND_LIB_SYNTAX_SUPPORT_REPORTER_H

#include "frond/Syntax/Parser.h"

namespace frond::syntax {

/// A message in parts, so that a caller's hot path builds no strings.
using Phrase = Span<std::string_view>;

/// \p Text in single quotes, cut short if it is long.
std::string quoted(std::string_view Text);

/// "a", "a or b", "a, b or c".
std::string joinWithOr(const std::vector<std::string> &Choices);

class Reporter {
public:
  explicit Reporter(DiagnosticList &Diags)
      : Diags(Diags), First(Diags.size()) {}

  /// Each returns false, for a caller that fails with it.
  [[gnu::cold]] bool error(DiagKind Kind, Range Where, Phrase Message);
  [[gnu::cold]] bool report(Severity Level, DiagKind Kind, Range Where,
                            Phrase Message);

  /// These add to the last diagnostic.
  [[gnu::cold]] void note(Range Where, Phrase Message);
  [[gnu::cold]] bool suggest(std::string_view Typo,
                             Span<std::string_view> Candidates);

  unsigned numErrors() const { return NumErrors; }
  bool isFull() const { return NumErrors >= MaxDiagnostics; }
  bool hasReported(DiagKind Kind, Range Where) const;

private:
  DiagnosticList &Diags;
  std::size_t First;
  unsigned NumErrors = 0, NumWarnings = 0;
  bool DroppedLast = false;
};

} // namespace frond::syntax

#endif // FROND_LIB_SYNTAX_SUPPORT_REPORTER_H
