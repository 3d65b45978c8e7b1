//===- Rewriter.h - From placeholders to markers ----------------*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_CONSTRUCTS_REWRITER_H
#define FROND_CLANG_PLUGIN_CONSTRUCTS_REWRITER_H

#include "Declarations/Declarations.h"

namespace frond::cc {

/// Rewrites the body of \p F in one walk, before Clang generates its code.
/// \p MayCancel says whether it may have a `cancel` or a `cancellation point`.
void rewriteFunction(FunctionDecl *F, Builder &Build, DirectiveTable &Table,
                     Declarations &Decls, Options Opts, bool MayCancel);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_CONSTRUCTS_REWRITER_H
