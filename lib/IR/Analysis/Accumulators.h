//===- Accumulators.h - How a body uses its private copies ------*- C++ -*-===//

#ifndef FROND_LIB_IR_ANALYSIS_ACCUMULATORS_H
#define FROND_LIB_IR_ANALYSIS_ACCUMULATORS_H

#include "Regions/Region.h"

namespace frond::ir {

/// Whether \p V is only operated on, and then stored to \p Address.
bool onlyFlowsBack(const Value *V, const Value *Address);

/// Whether \p U only puts an address into a stack slot that nothing reads, as
/// an unoptimised front end does for the debugger.
bool isStoredUnread(const Use &U);

/// Whether the loop \p R could tell from its copy \p P which iterations ran
/// before on the same thread. Its variables must not yet be bound.
bool carriesState(const Region &R, const Private &P);

/// Lets the vectoriser split \p Accumulator, the copy for the floating-point
/// reduction \p P of a simd loop, into a partial result for each lane.
void allowReordering(Value *Accumulator, const Private &P);

/// Makes each sum into \p Accumulator wait only for an addition, which is
/// quicker than a fused multiply-add.
void unfuseAdditions(Value *Accumulator);

} // namespace frond::ir

#endif // FROND_LIB_IR_ANALYSIS_ACCUMULATORS_H
