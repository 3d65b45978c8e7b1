//===- LoopNest.h - A nest of loops as one range of numbers -----*- C++ -*-===//
//
// The iterations of the collapsed loops are numbered from 0, in 64 bits. A
// schedule deals out ranges of those numbers, and a range is run as real nested
// loops, with one division for each range and none for each iteration.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_CODEGEN_LOOPNEST_H
#define FROND_LIB_IR_CODEGEN_LOOPNEST_H

#include "CodeGen/GeneratedLoops.h"

namespace frond::ir {

class LoopNest {
public:
  /// Emits the count of iterations. The loops' variables are already private.
  explicit LoopNest(Lowering &L);

  Value *size() const { return Size; }

  /// Runs iterations \p Begin up to \p End, or until cancellation. \p Body sees
  /// the number in L.Loop.Iteration and the variables set.
  void emitRange(Value *Begin, Value *End, Code Body);
  /// Gives the variables the values that a serial nest would leave.
  void storeFinalValues();
  /// The back edge of the innermost collapsed loop, once a range is emitted.
  BranchInst *latch() const { return Latch; }

  /// One loop, as it stands in the current iteration of those around it.
  struct Level : CanonicalLoop {
    /// The current iteration: its number in this loop, and the variable's
    /// value.
    Value *Index = nullptr, *Current = nullptr;
  };
  /// All loops, those that only `ordered` covers too.
  ArrayRef<Level> levels() const { return Levels; }
  /// The current iteration, as its number in each of those.
  SmallVector<Value *> getIndices() const;
  unsigned numCollapsed() const { return NumCollapsed; }

private:
  bool isRectangular(unsigned Depth) const;
  void computeLevel(unsigned Depth);
  /// Does so again if the loop depends on one around it.
  void enterLevel(unsigned Depth);
  Value *valueAt(unsigned Depth, Value *Index) {
    return Levels[Depth].valueAt(Index);
  }
  /// Makes this the iteration that the loops inside it are counted for.
  void moveTo(unsigned Depth, Value *Index, Value *Current);
  void setVariable(unsigned Depth, Value *Index, Value *Current);

  void countFrom(unsigned Depth, Value *Total);
  void seek(Value *Begin);
  void emitRows(Value *Begin, Value *End, Code Body);
  void emitRow(Value *Begin, Value *End, Value *RowStart, Code Body);
  void emitUncollapsed(unsigned Depth, Code Body);

  Lowering &L;
  Emitter &B;
  ArrayRef<LoopSpec> Specs;
  /// If there are transformations, the levels are the outermost of these.
  std::optional<GeneratedLoops> Generated;
  unsigned NumCollapsed;
  bool IsRectangular = true;
  SmallVector<Level, 4> Levels;
  Value *Size = nullptr;
  BranchInst *Latch = nullptr;
  /// Cells for where the outer loops stand, and for the number of the first
  /// iteration of the row, which is one run of the innermost collapsed loop.
  SmallVector<Value *, 4> Cursor;
  Value *RowStartCell = nullptr;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_CODEGEN_LOOPNEST_H
