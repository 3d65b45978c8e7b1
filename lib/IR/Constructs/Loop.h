//===- Loop.h - What the loop constructs share ------------------*- C++ -*-===//

#ifndef FROND_LIB_IR_CONSTRUCTS_LOOP_H
#define FROND_LIB_IR_CONSTRUCTS_LOOP_H

#include "Data.h"
#include "LoopNest.h"
#include "Schedule.h"

namespace frond::ir {

Error verifyLoop(Region &R, const Unit &U);
Error verifyAmongTeams(Region &R, const Unit &U);

/// Runs the unit's loops, or the range of them that \p L has been left: the
/// part that \p Shares gives this thread, or else all.
void emitLoop(Lowering &L, Schedule *Shares, ArrayRef<Origin> Origins);
inline void emitLoop(Lowering &L, Schedule *Shares) {
  emitLoop(L, Shares, findOrigins(L));
}

/// A loop that a team's threads share, or a league's teams.
void lowerSharedLoop(Lowering &L);
void lowerDistribute(Lowering &L);

// Simd.cpp: before the loop, and after its iterations have been emitted.
void emitSimdAssumptions(Lowering &L);
void addSimdHints(Lowering &L, const DataEnvironment &Data, BranchInst &Latch);

// Ordered.cpp: around a doacross loop, and after each of its iterations.
void beginDoacross(Lowering &L);
void postDoacross(Lowering &L);

} // namespace frond::ir

#endif // FROND_LIB_IR_CONSTRUCTS_LOOP_H
