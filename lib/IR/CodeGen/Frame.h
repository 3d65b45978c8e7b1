//===- Frame.h - A function that regions are lowered into -------*- C++ -*-===//

#ifndef FROND_LIB_IR_CODEGEN_FRAME_H
#define FROND_LIB_IR_CODEGEN_FRAME_H

#include "Regions/Region.h"

namespace frond::ir {

/// The original function, or an outlined one.
struct Frame {
  enum Kind : uint8_t {
    Original,
    Team,   ///< Each thread of a team runs it.
    League, ///< Each team's initial thread runs it.
    Task,
    Target,   ///< The initial task of a target region.
    Callback, ///< The back end's own code, which any thread may run later.
  };

  /// How the values that an outlined function uses from outside reach it.
  struct CaptureLayout {
    /// In the parent, the memory that they are stored in. If that is an alloca
    /// it is given their size, and so are these uses.
    Value *Memory = nullptr;
    SmallVector<Use *, 2> SizeUses;
    /// The parameter that points to them or, if IsIndirect, to their address.
    unsigned Parameter = 0;
    bool IsIndirect = false;
    /// The parameters after it carry one small value each, and are the last
    /// arguments of these calls.
    unsigned NumWords = 0;
    SmallVector<CallInst *, 2> Calls;
  };

  Frame(Function *Fn, Kind Runs, Frame *Parent, unsigned Number)
      : Fn(Fn), Runs(Runs), Parent(Parent), Number(Number) {}

  /// Whether each run of the function has its own \p Variable.
  bool owns(AllocaInst &Variable) const {
    return Variable.getFunction() == Fn ||
           (Owner && Owner->Locals.contains(&Variable));
  }

  Function *Fn;
  Kind Runs;
  Frame *Parent;
  /// Counts the frames of one original function.
  unsigned Number;
  /// A cell that holds an Exit, if anything here can be cancelled.
  Value *Leaving = nullptr;

  // The rest is for an outlined function only.
  /// The region whose body it holds. Null for a Callback.
  const Region *Owner = nullptr;
  /// Whether the parent waits until it has run, and so have all its tasks.
  bool IsJoined = false;
  /// In the parent, the point by which the captures must have been stored.
  Instruction *BeforeFork = nullptr;
  CaptureLayout Captures;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_CODEGEN_FRAME_H
