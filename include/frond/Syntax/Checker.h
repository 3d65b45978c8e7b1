//===- Checker.h - The rules that one directive must keep -------*- C++ -*-===//

#ifndef FROND_SYNTAX_CHECKER_H
#define FROND_SYNTAX_CHECKER_H

#include "frond/Syntax/Tree.h"

namespace frond::syntax {

/// Accept what any version allows, and warn of what the latest deprecates or
/// has removed.
inline constexpr unsigned AnyVersion = 0;

/// Checks a directive and those nested in its clauses against \p Version, and
/// adds what is wrong to \p Diags. The tree may be one that had parse errors.
///
/// Returns the versions that allow all of it, leaving aside faults that no
/// version would forgive.
VersionSet check(const DirectiveTree &Tree, unsigned Version,
                 DiagnosticList &Diags);

/// "OpenMP 5.2" for 52.
std::string describeVersion(const Grammar &G, unsigned Version);

} // namespace frond::syntax

#endif // FROND_SYNTAX_CHECKER_H
