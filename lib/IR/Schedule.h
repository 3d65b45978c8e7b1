//===- Schedule.h - Dealing out a loop's iterations -------------*- C++ -*-===//

#ifndef FROND_LIB_IR_SCHEDULE_H
#define FROND_LIB_IR_SCHEDULE_H

#include "Progress.h"

namespace frond::ir {

/// Gives chunks of \p Size iterations, out of \p Total, to the threads in turn.
/// The size is from 1 to the total.
void emitRoundRobin(Lowering &L, Value *Total, Value *Size, ChunkCode Chunk);

/// Tasks that share a loop's chunks among them, and which of them this is.
struct Crew {
  Value *Counters, *Size, *Member;
  /// The chunks: how many, the usual length, and how to run one by its number.
  Value *NumChunks, *ChunkSize;
  function_ref<void(Value *Number, ChunkCode Chunk)> Run;
};

/// The schedule that a worksharing loop's clauses ask for.
class Schedule {
public:
  explicit Schedule(Lowering &L);
  Schedule(Lowering &L, const Crew &Tasks)
      : L(L), B(L.B), Tasks(&Tasks), Kind(omp::OMPW_dynamic) {}

  /// Whether the runtime deals out the chunks, and so needs the whole team.
  bool isDispatched() const { return IsDispatched; }

  /// \p Chunk is emitted once, and may be given an empty range.
  /// \p MustAscend keeps a thread from going back to an earlier chunk.
  void emit(Value *Total, bool MustAscend, ChunkCode Chunk);
  /// To follow each iteration.
  void endIteration();

  /// Whether the loop itself keeps its `ordered` regions in order. If so, these
  /// bracket each of them.
  bool keepsOrder() const { return Turn.has_value(); }
  void beginOrdered();
  void endOrdered();
  /// The same for `doacross`.
  bool tracksProgress() const { return TracksProgress; }
  Progress &progress() { return *Doacross; }

private:
  Value *emitChunkSize(Value *Total);
  void emitChunks(Value *Total, Value *Size, bool MustAscend, ChunkCode Chunk);
  void emitEvenShares(Value *Total, ChunkCode Chunk);
  void emitDynamic(Value *Total, Value *Size, bool MustAscend, ChunkCode Chunk);
  void emitOrphaned(Value *Total, Value *Size, ChunkCode Chunk);
  void emitGuided(Value *Total, Value *Size, ChunkCode Chunk);
  /// If \p Unless holds, the runtime is not asked and the loop is one chunk.
  void emitDispatched(Value *Total, Value *Size, bool MustAscend,
                      ChunkCode Chunk, Value *Unless = nullptr);
  void passTurn();

  Lowering &L;
  Emitter &B;
  const Crew *Tasks = nullptr;
  const LeafClause *Clause = nullptr;
  omp::Word Kind = omp::OMPW_static;
  /// Whether `ordered` regions run in the order of the iterations.
  bool IsOrdered = false;
  bool IsDispatched = false, TracksProgress = false;
  std::optional<Progress> Doacross;

  /// The first iteration of the chunk whose `ordered` regions may run; the
  /// current chunk; and a cell for whether it has yet to pass the turn on.
  std::optional<Counters> Turn;
  Value *ChunkBegin = nullptr, *ChunkEnd = nullptr, *OwesTurn = nullptr;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_SCHEDULE_H
