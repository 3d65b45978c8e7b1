//===- Loops.h - Loops whose chunks libomp deals out ------------*- C++ -*-===//

#ifndef FROND_LIB_IR_HOST_LOOPS_H
#define FROND_LIB_IR_HOST_LOOPS_H

#include "Host/Host.h"

namespace frond::ir {

class RuntimeSchedule : public LoopSchedule {
public:
  RuntimeSchedule(Host &H, Lowering &L) : H(H), L(L), B(L.B) {}

  void emitChunks(Value *Total, ChunkCode Chunk) override;
  void endIteration() override;
  void emitSource(Lowering &Point, ArrayRef<Value *> Iteration) override;
  void emitSink(Lowering &Point, ArrayRef<Value *> Iteration) override;

protected:
  /// As emitChunkSize.
  virtual Value *chooseChunkSize(Value *Total);
  virtual void dealChunks(Value *Total, Value *Size, ChunkCode Chunk);
  /// Goes around \p Deal, which takes the code for a chunk.
  virtual void emitDoacross(Value *Size, ChunkCode Chunk,
                            function_ref<void(ChunkCode)> Deal);

  Host &H;
  Lowering &L;
  Emitter &B;

private:
  int getScheduleType(bool HasChunkSize) const;
  Purpose getPurpose() const;
  void emitStatic(Value *Total, Value *Size, ChunkCode Chunk);
  void emitDispatched(Value *Total, Value *Size, ChunkCode Chunk);
};

/// Runs \p Chunk on each range that the library's function \p Next claims for
/// the library::Loop at \p State.
void emitClaims(Host &H, Lowering &L, StringRef Next, Value *State,
                ChunkCode Chunk);

/// Starts a run on \p Counters, and returns its library::Loop.
Value *beginCountedLoop(Host &H, Lowering &L, Value *Counters, Value *BaseCell,
                        Value *Total, Value *Size, Value *Own,
                        Value *NumSharers);

} // namespace frond::ir

#endif // FROND_LIB_IR_HOST_LOOPS_H
