//===- Handles.h - What stands behind the C API's handles -------*- C++ -*-===//

#ifndef FROND_LIB_CAPI_HANDLES_H
#define FROND_LIB_CAPI_HANDLES_H

#include "frond-c/Syntax.h"
#include "frond/Syntax/Tree.h"

#include <deque>
#include <new>

struct FrondOpaqueDiagnostic {
  FrondSeverity Severity = FrondError;
  const char *Id = "";
  std::string Message, Replacement, File, Function;
  FrondRange Range = {0, 0};
  unsigned Line = 0, Column = 0;
  std::vector<FrondOpaqueDiagnostic> Notes;
};

struct FrondOpaqueDiagnostics {
  std::deque<FrondOpaqueDiagnostic> All; ///< Adding one moves no other.
};

struct FrondOpaqueLanguage {
  const frond::syntax::Grammar &(*GetGrammar)();
};

/// One for each node of the tree, in the same order.
struct FrondOpaqueNode {
  frond::syntax::Item View;
  FrondLanguageRef Language;
  bool HasNextSibling;
};

struct FrondOpaqueTree {
  frond::syntax::DirectiveTree Syntax;
  std::vector<FrondOpaqueNode> Nodes;
  bool IsParsed = false;
};

namespace frond::capi {

/// No exception may reach a caller in C.
template <typename Result, typename Action>
Result unlessOutOfMemory(Result Otherwise, Action Act) {
  try {
    return Act();
  } catch (const std::bad_alloc &) {
    return Otherwise;
  }
}

/// Empty text needs no address.
inline bool isText(const char *Text, size_t Length) {
  return Text || Length == 0;
}
inline bool isHost(FrondHost Host) {
  return Host >= FrondHostC && Host <= FrondHostFixedFormFortran;
}
inline bool isVersion(const syntax::Grammar &G, unsigned Version) {
  return Version == 0 || G.Versions.contains(Version);
}

/// What \p Make returns, as a string for FrondDisposeString.
template <typename Maker> char *giveString(Maker Make) {
  return unlessOutOfMemory<char *>(nullptr, [&] {
    std::string Text = Make();
    char *Copy = new char[Text.size() + 1]();
    Text.copy(Copy, Text.size());
    return Copy;
  });
}

FrondDirective toC(FrondLanguageRef L, syntax::DirectiveId D);
FrondClause toC(FrondLanguageRef L, syntax::ClauseId C);

/// Moves \p Found into \p List, unless that is null, and gives their status.
FrondStatus report(syntax::DiagnosticList &&Found, FrondDiagnosticsRef List);

} // namespace frond::capi

#endif // FROND_LIB_CAPI_HANDLES_H
