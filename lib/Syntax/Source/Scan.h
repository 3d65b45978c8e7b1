//===- Scan.h - One pass over a file, for one language ----------*- C++ -*-===//
//
// A compiler may be told to heed OpenMP or OpenACC alone, so the constructs of
// one need not nest in those of the other, and each has its own pass:
//
//   ScanC, ScanFortran     find directives, '#' lines and the code between
//   Preprocessor           follows macros and conditionals
//   Directive              parses and checks one directive
//   CStatements,           turn code and directives into ...
//   FortranStatements
//   Structure, Placement   the stack of what is open, and the rules about it
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_SYNTAX_SOURCE_SCAN_H
#define FROND_LIB_SYNTAX_SOURCE_SCAN_H

#include "Support/Chars.h"
#include "Support/Reporter.h"

#include "frond/Syntax/Source.h"

#include <map>
#include <set>

namespace frond::syntax::source {

using Offset = std::uint32_t;

inline bool startsWith(std::string_view Text, std::string_view Prefix) {
  return Text.substr(0, Prefix.size()) == Prefix;
}
inline bool contains(std::string_view Text, std::string_view Part) {
  return Text.find(Part) != std::string_view::npos;
}
inline Offset skipByteOrderMark(std::string_view Text) {
  return startsWith(Text, "\xEF\xBB\xBF") ? 3 : 0;
}

/// The first place from \p At on whose character is in none of \p Classes.
inline Offset skipAll(std::string_view Text, Offset At, unsigned Classes) {
  while (At < Text.size() && isIn(Text[At], Classes))
    ++At;
  return At;
}
inline Offset skipBlanks(std::string_view Text, Offset At) {
  return skipAll(Text, At, BlankChar);
}

/// Reads the name or number that follows any blanks. It may be empty.
inline std::string_view takeWord(std::string_view Text, Offset &At) {
  Offset Begin = skipBlanks(Text, At);
  At = skipAll(Text, Begin, LetterChar | DigitChar);
  return Text.substr(Begin, At - Begin);
}

/// Text that was put together from pieces of the file.
struct MappedText {
  std::string Text;
  SourceMap Map;

  void append(std::string_view Piece, Offset InFile) {
    Map.add(Text.size(), InFile);
    Text += Piece;
  }
  /// Adds the part \p R of \p Other.
  void append(std::string_view OtherText, const SourceMap &OtherMap, Range R) {
    for (Offset At = R.Begin; At != R.End; ++At)
      append(OtherText.substr(At, 1), OtherMap.locate({At, At}).Begin);
  }
  void clear() {
    Text.clear();
    Map.clear();
  }
};

/// What is known of the conditionals around a place.
struct Branch {
  /// Two places with one Id are compiled together or not at all.
  unsigned Id = 0;
  bool IsDead = false;
  /// It is compiled only when the directives are ignored.
  bool IsWithoutLanguage = false;
  bool IsOptional = false;
  bool IsChosenByVersion = false;
};

class Scan {
public:
  Scan(std::string_view File, const SourceOptions &Options, const Grammar &G,
       const DirectiveVisitor &Visit, DiagnosticList &Diags);

  /// Whether the file defines \p Name, or it looks like a macro from elsewhere.
  bool mayBeMacro(std::string_view Name) const;
  bool isDefined(std::string_view Name) const {
    return Macros.find(Name) != Macros.end();
  }

  /// The version that the code here is held to. A build may well choose a
  /// branch by what its compiler supports.
  unsigned version() const { return Here.IsOptional ? AnyVersion : Wanted; }

  /// Ranges are in the file. The result is valid until the next report.
  Diagnostic &report(Severity Level, DiagKind Kind, Range Where,
                     Phrase Message);
  Diagnostic &error(DiagKind Kind, Range Where, Phrase Message) {
    return report(Severity::Error, Kind, Where, Message);
  }
  /// Adds a diagnostic about the text that \p Map is for.
  void add(Diagnostic Diag, const SourceMap &Map);
  /// Reports that \p What is past \p Limit, and ends the pass.
  void refuse(Offset At, std::string_view What, unsigned Limit);

  const std::string_view File;
  const SourceOptions &Options;
  const Grammar &G;
  /// The version of the options.
  const unsigned Wanted;
  const DirectiveVisitor &Visit;
  DiagnosticList &Diags;

  Branch Here;
  /// Each macro so far, and whether it only ever stands for a number.
  std::map<std::string, bool, std::less<>> Macros;
  /// The names that have been reported as macros from elsewhere.
  std::set<std::string> Assumed;
  bool IsPreprocessed;
  bool IncludesOwnHeader = false;
  bool IsStopped = false;
};

bool isPlainlyFreeForm(std::string_view Text);

void scanC(Scan &S);
void scanFortran(Scan &S);

} // namespace frond::syntax::source

#endif // FROND_LIB_SYNTAX_SOURCE_SCAN_H
