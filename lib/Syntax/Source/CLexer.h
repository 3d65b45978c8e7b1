//===- CLexer.h - Comments, literals and splices of C and C++ ---*- C++ -*-===//

#ifndef FROND_LIB_SYNTAX_SOURCE_CLEXER_H
#define FROND_LIB_SYNTAX_SOURCE_CLEXER_H

#include "Source/Scan.h"

namespace frond::syntax::source {

/// Each function takes the place where something starts, and returns the place
/// after it.
class CLexer {
public:
  explicit CLexer(Scan &S) : S(S), File(S.File), Size(S.File.size()) {}

protected:
  char peek(Offset At) const { return At < Size ? File[At] : '\0'; }

  /// Skips backslashes that end a line.
  Offset skipSplices(Offset At) const;
  /// Returns \p At if no comment starts there. A line's end is not skipped.
  Offset skipComment(Offset At);
  /// Blanks, line ends, splices and comments.
  Offset skipSpace(Offset At);
  /// A name or a number, with the raw string that a name may be the prefix of.
  Offset skipWord(Offset At);
  /// An unclosed literal ends with its line.
  Offset skipLiteral(Offset At) const;

  /// Copies one token, or a blank for a comment, without splices.
  Offset copyToken(Offset At, MappedText &To);
  /// Copies the rest of the logical line.
  Offset copyLine(Offset At, MappedText &To);

  Scan &S;
  const std::string_view File;
  const Offset Size;

private:
  Offset skipRawString(Offset Quote);
};

} // namespace frond::syntax::source

#endif // FROND_LIB_SYNTAX_SOURCE_CLEXER_H
