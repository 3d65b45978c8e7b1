//===- Parser.h - From directive text to a tree -----------------*- C++ -*-===//

#ifndef FROND_SYNTAX_PARSER_H
#define FROND_SYNTAX_PARSER_H

#include "frond/Syntax/Tree.h"

namespace frond::syntax {

/// Input past these limits is refused.
inline constexpr std::size_t MaxDirectiveSize = std::size_t{16} << 20;
inline constexpr unsigned MaxBracketDepth = 256;
inline constexpr unsigned MaxDirectiveDepth = 16;
/// The parser and the checker each give up on a directive after this many.
inline constexpr unsigned MaxDiagnostics = 50;

/// Parses one directive, such as "parallel for private(x)", in the syntax of
/// any version. \p Text has no comments or line continuations; it may start
/// with "#pragma omp" or "!$omp".
///
/// Returns false after adding an error to \p Diags. \p Tree then still holds
/// all that could be understood.
bool parse(const Grammar &G, HostLanguage Host, std::string_view Text,
           DirectiveTree &Tree, DiagnosticList &Diags);

} // namespace frond::syntax

#endif // FROND_SYNTAX_PARSER_H
