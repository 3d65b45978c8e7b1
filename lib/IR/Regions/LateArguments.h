//===- LateArguments.h - Expressions for inner leaves -----------*- C++ -*-===//
//
// OpenMP evaluates an expression right in front of the leaf that it is for, and
// so inside the outer leaves. Where that can make a difference, the front end
// puts its code in the body, behind __frond_wants.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_REGIONS_LATEARGUMENTS_H
#define FROND_LIB_IR_REGIONS_LATEARGUMENTS_H

#include "Regions/Region.h"

namespace frond::ir {

/// Makes the arguments that the body gives unknown, until they are emitted.
Error findLateArguments(Region &R);
Error verifyLateArguments(const Region &R);
/// Copies their code for each unit that needs it.
void prepareLateArguments(RegionTree &Tree, Region &R);

} // namespace frond::ir

#endif // FROND_LIB_IR_REGIONS_LATEARGUMENTS_H
