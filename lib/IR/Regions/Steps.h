//===- Steps.h - From a function to its prepared regions --------*- C++ -*-===//

#ifndef FROND_LIB_IR_REGIONS_STEPS_H
#define FROND_LIB_IR_REGIONS_STEPS_H

#include "Regions/Region.h"

namespace frond::ir {

// The steps, in order. Only the first two can fail, and they change no IR.

/// Discover.cpp
Error discoverRegions(RegionTree &Tree, RecipeCache &Recipes);

/// Verify.cpp, with the rules of each construct in CheckConstructs.cpp and the
/// plan for transformed loops in PlanLoops.cpp.
Error verifyRegions(RegionTree &Tree);
Error checkConstruct(Region &R, const Unit &U);
Error planLoops(const RegionTree &Tree, Region &R);

/// Parts.cpp. If a transformation applies other constructs, checkParts takes
/// the place of verifyRegions, and separateParts must follow it.
bool hasParts(const RegionTree &Tree);
Error checkParts(const RegionTree &Tree, RecipeCache &Recipes);
Error separateParts(RegionTree &Tree, RecipeCache &Recipes);

/// Prepare.cpp
void prepareRegions(RegionTree &Tree);
/// The first part of preparing: no edge leaves a body, and no block is dead.
void cutOffEnds(RegionTree &Tree);

} // namespace frond::ir

#endif // FROND_LIB_IR_REGIONS_STEPS_H
