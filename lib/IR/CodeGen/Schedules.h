//===- Schedules.h - Chunks that need no runtime ----------------*- C++ -*-===//

#ifndef FROND_LIB_IR_CODEGEN_SCHEDULES_H
#define FROND_LIB_IR_CODEGEN_SCHEDULES_H

#include "CodeGen/Lowering.h"

namespace frond::ir {

/// The end of the chunk of \p Size that starts at \p Begin, cut off at \p End.
Value *findChunkEnd(Emitter &B, Value *Begin, Value *Size, Value *End);

/// A range cut into nearly equal parts, of which the first are the longer.
class EvenShares {
public:
  EvenShares(Emitter &B, Value *Total, Value *NumParts)
      : B(B), Share(B.CreateUDiv(Total, NumParts)),
        Rest(B.CreateURem(Total, NumParts)) {}

  /// The first number of a part, and the one after its last.
  std::pair<Value *, Value *> findRange(Value *Part) const;

private:
  Emitter &B;
  Value *Share, *Rest;
};

/// The unit's chunk size, from 1 up to \p Total unless that is 0. Null if it
/// has none, as a static or a run-time schedule may.
Value *emitChunkSize(Lowering &L, Value *Total);

/// Emits chunks of \p Size that start at \p First and every \p Stride after it.
void emitStridedChunks(Lowering &L, Value *Total, Value *First, Value *Size,
                       Value *Stride, ChunkCode Chunk);

/// This thread's or this team's part of a static schedule.
void emitStaticChunks(Lowering &L, Value *Total, Value *Size, ChunkCode Chunk);

/// The schedule of a task that has one chunk.
std::unique_ptr<LoopSchedule> createOneChunk(Value *Begin, Value *End);

} // namespace frond::ir

#endif // FROND_LIB_IR_CODEGEN_SCHEDULES_H
