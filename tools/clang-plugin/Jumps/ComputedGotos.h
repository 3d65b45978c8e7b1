//===- ComputedGotos.h - Computed gotos in constructs -----------*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_JUMPS_COMPUTEDGOTOS_H
#define FROND_CLANG_PLUGIN_JUMPS_COMPUTEDGOTOS_H

#include "Jumps/Jumps.h"

namespace frond::cc {

/// Keeps each computed `goto` of a checked function among the labels of its own
/// region.
void separateComputedGotos(Builder &Build, Stmt *Function,
                           const RegionBodies &Bodies);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_JUMPS_COMPUTEDGOTOS_H
