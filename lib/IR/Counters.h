//===- Counters.h - Sharing out work without the runtime --------*- C++ -*-===//
//
// The forking thread keeps counters for a construct, and clears them once. They
// count on from one run of the construct to the next, and each thread remembers
// where the current run began. So no barrier is needed before or after.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_COUNTERS_H
#define FROND_LIB_IR_COUNTERS_H

#include "Lowering.h"

namespace frond::ir {

inline constexpr unsigned CacheLine = 64;

/// Emits the code for iterations Begin up to End.
using ChunkCode = function_ref<void(Value *Begin, Value *End)>;

/// The end of the chunk of \p Size that starts at \p Begin, cut off at \p End.
Value *findChunkEnd(Emitter &B, Value *Begin, Value *Size, Value *End);

/// A range cut into a part for each thread. The first Total % Threads get one
/// more, as they do from libomp.
class EvenShares {
public:
  EvenShares(Emitter &B, Value *Total, Value *Threads)
      : B(B), Share(B.CreateUDiv(Total, Threads)),
        Rest(B.CreateURem(Total, Threads)) {}

  /// The first number of its part, and the one after the last.
  std::pair<Value *, Value *> findRange(Value *Thread) const;
  Value *findOwner(Value *Number) const;

private:
  Emitter &B;
  Value *Share, *Rest;
};

/// Some counters for all who run the current frame, each on its own cache line.
class Counters {
public:
  /// Memory for \p Number of them, cleared at the insertion point.
  static Value *create(Emitter &B, unsigned Number);

  /// For a construct in a forked frame.
  Counters(Lowering &L, unsigned Number);
  Counters(Emitter &B, Value *Memory, Value *BaseCell)
      : B(B), Memory(Memory), Base(B.CreateLoad(B.getInt64Ty(), BaseCell)),
        BaseCell(BaseCell) {}
  /// For work that is shared out only once.
  Counters(Emitter &B, Value *Memory)
      : B(B), Memory(Memory), Base(B.getInt64(0)) {}

  Value *at(Value *Index) const;
  /// The count that stands for \p Ticket in this run.
  Value *count(Value *Ticket) const { return B.CreateAdd(Base, Ticket); }
  /// Ends the run. No counter has been moved on by more than \p Used.
  void close(Value *Used) const;

  /// Shares out tickets from one counter; see emitClaims.
  void claim(Value *Index, function_ref<Value *(Value *Ticket)> Amount,
             ChunkCode Body) const;

  static constexpr unsigned MostLanes = 8;
  /// Gives each number below \p Total to one of \p Workers, of whom this is
  /// \p Worker. Needs MostLanes counters.
  void share(Value *Total, Value *Worker, Value *Workers,
             function_ref<void(Value *Number)> Body) const;

private:
  Emitter &B;
  Value *Memory = nullptr, *Base = nullptr, *BaseCell = nullptr;
};

/// Takes tickets from \p Counter, where ticket 0 is \p Base, and runs \p Body
/// on each range of them that this thread wins. \p Amount says how many to take
/// from a given ticket on, or 0 if there are no more.
void emitClaims(Emitter &B, Value *Counter, Value *Base,
                function_ref<Value *(Value *Ticket)> Amount, ChunkCode Body);

/// The Amount that takes single tickets, up to \p Total.
inline auto oneBelow(Emitter &B, Value *Total) {
  return [&B, Total](Value *Ticket) {
    return B.CreateZExt(B.CreateICmpULT(Ticket, Total), B.getInt64Ty());
  };
}

/// Gives what \p Counter holds, once it has reached \p Count.
Value *emitAwait(Lowering &L, Value *Counter, Value *Count);
void emitRelease(Emitter &B, Value *Counter, Value *Count);

} // namespace frond::ir

#endif // FROND_LIB_IR_COUNTERS_H
