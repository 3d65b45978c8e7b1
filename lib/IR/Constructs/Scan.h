//===- Scan.h - Loops with an inscan reduction ------------------*- C++ -*-===//
//
// The loop is cut into chunks whose buffers fit the cache, and the threads take
// them in order, as each is free. A chunk is run twice:
//
//   Init:    total = identity
//   phase 0: for each i: Dispatch -> input code -> buffer[i] = running total
//   carry:   prefix = original; original = original + total
//   phase 1: for each i: Dispatch -> item = prefix + buffer[i] -> scan code
//   Finish
//
// Only the short carry step waits for the chunk before. For a number, phase 0
// only fills the buffer, and the running totals are then made a vector at a
// time. No iteration depends on another, so both phases can be vectorised too.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_CONSTRUCTS_SCAN_H
#define FROND_LIB_IR_CONSTRUCTS_SCAN_H

#include "CodeGen/Data.h"

namespace frond::ir {

class ScanInfo {
public:
  ScanInfo(Lowering &L, const DataEnvironment &Data);

  /// Emits the whole scan. \p Iterate must call emitIteration for each.
  void emitChunks(Value *Total, ChunkCode Iterate, ChunkCode AfterChunk);
  void emitIteration();
  /// Ends one part of the body at the directive \p Point, and starts the next.
  void emitPoint(Lowering &Point);

private:
  struct Variable {
    const PrivateCopy &Copy;
    /// A value for each iteration of a chunk.
    Elements Buffered;
    Storage Buffer, Total, Prefix;
    /// For a type with hooks, an identity to assign from.
    std::optional<Storage> Identity;
    bool IsVectorized;
  };

  void emitInit();
  void emitFinish();
  void emitCarryStep(const ResultTargets &Targets);
  void restart(const Variable &V, Value *Address);
  void accumulateBuffer(const Variable &V, Value *Length);
  Value *slotOf(const Variable &V, int Offset = 0);

  Lowering &L;
  Emitter &B;
  bool IsTeamWide;
  bool IsInclusive = false, HasInitPhase = false;
  SmallVector<const PrivateCopy *, 2> Copies;
  SmallVector<Variable, 2> Variables;

  /// The most iterations in a chunk, and the first of the current one.
  Value *Span = nullptr, *ChunkBegin = nullptr;
  /// The iteration's place in the buffers, and which phase it is in.
  Value *InductionVariable = nullptr, *IsInputPhase = nullptr;

  /// Before and after the whole loop.
  BasicBlock *Init = nullptr, *Finish = nullptr;
  /// Picks a part of the body by the phase and the kind of scan.
  BasicBlock *Dispatch = nullptr;
  /// The parts: before the `scan`, after it, and after any `init_complete`.
  BasicBlock *BeforeScan = nullptr, *AfterScan = nullptr, *AfterInit = nullptr;
  /// Where each part ends.
  BasicBlock *LoopExit = nullptr;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_CONSTRUCTS_SCAN_H
