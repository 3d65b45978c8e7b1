//===- Jumps.h - Jumps into and out of constructs ---------------*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_JUMPS_JUMPS_H
#define FROND_CLANG_PLUGIN_JUMPS_JUMPS_H

#include "Basic/Builder.h"

namespace frond::cc {

/// The directive of each statement that is the body of a region.
using RegionBodies = DenseMap<const Stmt *, const Directive *>;

/// Reports each jump in a translated function that crosses a region's border.
void checkJumps(Builder &Build, Stmt *Function, const RegionBodies &Bodies);

/// Reports each jump from the body of \p Loop, which a directive covers, to a
/// label on that loop. Only the innermost loop may be continued by name.
bool checkJumpsToLoop(Builder &Build, ForStmt *Loop, bool IsInnermost);

/// The body of \p Loop. If it has a `continue`, or if \p Always, it is put in
/// a loop that runs once.
Stmt *catchContinues(Builder &Build, ForStmt *Loop, bool Always);

/// A variable to declare in front of a region's \p Body that has labels. It
/// keeps the cleanups that a `goto` passes inside the region.
VarDecl *makeCleanupScope(Builder &Build, Stmt *Body);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_JUMPS_JUMPS_H
