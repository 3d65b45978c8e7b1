//===- Blocks.h - Questions about a body's control flow ---------*- C++ -*-===//

#ifndef FROND_LIB_IR_REGIONS_BLOCKS_H
#define FROND_LIB_IR_REGIONS_BLOCKS_H

#include "Regions/Region.h"

namespace frond::ir {

using BlockSet = SmallSetVector<BasicBlock *, 16>;

/// The blocks from \p First on, if they lead straight to an `unreachable` and
/// have no phi or marker, or else none. Regions may share such blocks.
SmallVector<BasicBlock *, 2> listDeadEnd(BasicBlock &First);

/// Whether control can go round in \p Blocks.
bool hasCycle(ArrayRef<BasicBlock *> Blocks);

/// Whether control cannot get from \p Starts out of the prepared region \p R,
/// except past a directive in it that \p IsWanted.
bool alwaysMeets(const Region &R, ArrayRef<const BasicBlock *> Starts,
                 function_ref<bool(const Region &)> IsWanted);

/// Adds the blocks of its parent's body from which control can reach \p
/// Point's.
void addBlocksBefore(const Region &Point, BlockSet &Found);

} // namespace frond::ir

#endif // FROND_LIB_IR_REGIONS_BLOCKS_H
