//===- Diagnostic.h - A fault and its place ---------------------*- C++ -*-===//

#ifndef FROND_SYNTAX_DIAGNOSTIC_H
#define FROND_SYNTAX_DIAGNOSTIC_H

#include "frond/Directive/Span.h"

#include <cstdint>
#include <string>
#include <vector>

namespace frond::syntax {

/// The bytes from Begin up to End of the text that was parsed.
struct Range {
  std::uint32_t Begin = 0;
  std::uint32_t End = 0;

  constexpr std::uint32_t size() const { return End - Begin; }
  constexpr bool empty() const { return Begin == End; }
};

enum class DiagKind : std::uint8_t {
#define FROND_DIAGNOSTIC(Enumerator, Id, Meaning) Enumerator,
#include "frond/Syntax/Diagnostics.def"
};

struct DiagInfo {
  std::string_view Id; ///< Stays the same from release to release.
  std::string_view Meaning;
};

/// Indexed by DiagKind.
Span<DiagInfo> getDiagInfos();

enum class Severity : std::uint8_t { Warning, Error };

struct Diagnostic {
  struct Note {
    Range Where;
    std::string Message;
  };

  DiagKind Kind;
  Severity Level;
  Range Where;
  std::string Message;
  /// Text that would mend the fault in place of Where, if that is plain.
  std::string Replacement;
  std::vector<Note> Notes;

  std::string_view id() const {
    return getDiagInfos()[static_cast<std::size_t>(Kind)].Id;
  }
};

using DiagnosticList = std::vector<Diagnostic>;

bool hasErrors(const DiagnosticList &Diags);

} // namespace frond::syntax

#endif // FROND_SYNTAX_DIAGNOSTIC_H
