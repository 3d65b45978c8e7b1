//===- Schedule.h - Dealing out a loop's iterations -------------*- C++ -*-===//

#ifndef FROND_LIB_IR_SCHEDULE_H
#define FROND_LIB_IR_SCHEDULE_H

#include "Lowering.h"

namespace frond::ir {

/// Emits the code for iterations Begin up to End.
using ChunkCode = function_ref<void(Value *Begin, Value *End)>;

/// Gives chunks of \p Size iterations, out of \p Total, to the threads in turn.
void emitRoundRobin(Lowering &L, Value *Total, Value *Size, ChunkCode Chunk);

/// The schedule that a worksharing loop's clauses ask for.
class Schedule {
public:
  explicit Schedule(Lowering &L);

  /// Whether the runtime deals out the chunks. If not, each thread works out
  /// its own, and need not know of the others.
  bool isDispatched() const;

  /// \p Chunk is emitted once, and may be given an empty range.
  /// \p MustAscend keeps a thread from going back to an earlier chunk.
  void emit(Value *Total, bool MustAscend, ChunkCode Chunk);
  /// To follow each iteration.
  void endIteration();

private:
  void emitEvenShares(Value *Total, ChunkCode Chunk);
  void emitDispatched(Value *Total, Value *Size, bool MustAscend,
                      ChunkCode Chunk);

  Lowering &L;
  const LeafClause *Clause;
  omp::Word Kind = omp::OMPW_static;
  /// Whether `ordered` regions run in the order of the iterations.
  bool IsOrdered;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_SCHEDULE_H
