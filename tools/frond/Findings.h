//===- Findings.h - Diagnostics as text, JSON and SARIF ---------*- C++ -*-===//

#ifndef FROND_TOOLS_FROND_FINDINGS_H
#define FROND_TOOLS_FROND_FINDINGS_H

#include "Inputs.h"

namespace frond::tool {

/// A message, with all that is needed of its file once the text is gone.
struct Remark {
  std::string Message;
  syntax::Position Begin, End;
  /// The line, cut short if it is long, and the marks to put under it.
  std::string Excerpt, Marks;
};

struct Finding : Remark {
  syntax::DiagKind Kind;
  bool IsError;
  std::string Replacement;
  std::vector<Remark> Notes;

  const syntax::DiagInfo &info() const {
    return syntax::getDiagInfos()[static_cast<size_t>(Kind)];
  }
  llvm::StringRef level() const { return IsError ? "error" : "warning"; }
};

std::vector<Finding> locateAll(llvm::StringRef Text,
                               syntax::DiagnosticList Diags);

void printFinding(llvm::StringRef Path, const Finding &F);
void writeJson(llvm::json::OStream &Out, llvm::StringRef Path,
               const Finding &F);

/// Writes a SARIF 2.1.0 log. \p WriteResults calls writeSarifResult(), and
/// reads the files of \p From meanwhile.
void writeSarif(llvm::json::OStream &Out, const Inputs &From,
                llvm::function_ref<void()> WriteResults);
void writeSarifResult(llvm::json::OStream &Out, llvm::StringRef Path,
                      const Finding &F);

} // namespace frond::tool

#endif // FROND_TOOLS_FROND_FINDINGS_H
