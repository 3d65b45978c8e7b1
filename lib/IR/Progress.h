//===- Progress.h - Doacross without the runtime ----------------*- C++ -*-===//
//
// A chunk's iterations run in order, so one number tells how far it has come.
// The chunks keep those numbers in a ring of counters, and each waits for the
// one that had its counter before.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_PROGRESS_H
#define FROND_LIB_IR_PROGRESS_H

#include "Counters.h"

namespace frond::ir {

class Progress {
public:
  /// For the loops of \p L, which are cut into chunks of \p Size, or if that is
  /// null into one for each thread.
  Progress(Lowering &L, Value *Size);

  void emitChunk(Value *Begin, Value *End, Code Body);
  /// Each takes an iteration as its number in every loop. One that does not
  /// exist is not waited for.
  void post(ArrayRef<Value *> Indices);
  void await(ArrayRef<Value *> Indices);
  void close();

private:
  Value *linearize(ArrayRef<Value *> Indices);
  Value *findChunk(Value *Row);
  Value *findStart(Value *Chunk);
  Value *counterOf(Value *Chunk);

  Lowering &L;
  Emitter &B;
  Counters Ring;
  /// Chunks are made of rows, the iterations of the collapsed loops.
  Value *Size, *RowLength;
  Value *FirstRow = nullptr, *Own = nullptr;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_PROGRESS_H
