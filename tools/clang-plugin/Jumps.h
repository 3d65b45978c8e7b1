//===- Jumps.h - Jumps into and out of constructs ---------------*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_JUMPS_H
#define FROND_CLANG_PLUGIN_JUMPS_H

#include "Builder.h"

namespace frond::cc {

/// The directive of each statement that is the body of a region.
using RegionBodies = DenseMap<const Stmt *, const Directive *>;

/// Reports each jump in a translated function that crosses a region's border.
void checkJumps(Builder &Build, Stmt *Function, const RegionBodies &Bodies);

/// Whether \p Body has a `continue` for the loop that it is the body of.
bool hasContinue(Stmt *Body);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_JUMPS_H
