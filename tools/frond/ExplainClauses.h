//===- ExplainClauses.h - frond explain, given clauses ----------*- C++ -*-===//

#ifndef FROND_TOOLS_FROND_EXPLAINCLAUSES_H
#define FROND_TOOLS_FROND_EXPLAINCLAUSES_H

#include "Command.h"

namespace frond::tool {

/// Shows what each leaf of the directive \p Text receives, or what is wrong
/// with it. Does nothing if the text is no more than an unknown name.
std::optional<ExitStatus> explainClauses(llvm::StringRef Text,
                                         const LanguageOptions &Options);

} // namespace frond::tool

#endif // FROND_TOOLS_FROND_EXPLAINCLAUSES_H
