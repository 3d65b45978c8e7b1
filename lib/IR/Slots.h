//===- Slots.h - Reducing small values with no wait -------------*- C++ -*-===//
//
// Each thread leaves its results in a slot, and one thread combines the slots
// in order: the forking one after the join, or else the last to arrive.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_SLOTS_H
#define FROND_LIB_IR_SLOTS_H

#include "Data.h"

namespace frond::ir {

/// Whether the unit's threads can merge \p Copies into their originals so.
bool fitsSlots(const Lowering &L, ArrayRef<const PrivateCopy *> Copies);
void combineInSlots(Lowering &L, ArrayRef<const PrivateCopy *> Copies);

} // namespace frond::ir

#endif // FROND_LIB_IR_SLOTS_H
