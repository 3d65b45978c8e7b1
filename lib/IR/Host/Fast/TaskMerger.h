//===- TaskMerger.h - Running recursive tasks as plain calls ----*- C++ -*-===//
//
// A merged task is a call that libomp is not told of. Each function on the
// recursion has a clone, whose last parameter is the merged task that calls it.
// A clone tells libomp of its task before it does anything that could show the
// difference, such as calling unknown code or queueing a child. Until then
// `taskwait` has nothing to wait for.
//
// Every task is decided on anew, in Library/Tasks.cpp, so a lopsided tree is
// split wherever the other threads run out of work.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_HOST_FAST_TASKMERGER_H
#define FROND_LIB_IR_HOST_FAST_TASKMERGER_H

#include "Analysis/Effects.h"
#include "Host/Runtime.h"
#include "Support/Emitter.h"

namespace frond::ir {

class TaskMerger {
public:
  TaskMerger(Runtime &RTL, const EffectsAnalysis &Effects)
      : M(RTL.M), RTL(RTL), Effects(Effects) {}

  /// The library::MergedTask that the code is part of. It is null in an
  /// original function, and the last parameter in a clone.
  Value *emitCurrentTask(Emitter &B);
  Function *getClone(Function &Fn);
  /// Says that \p Fn need not be told apart from the task that calls it.
  void trust(const Value &Fn) { Trusted.insert(&Fn); }

  /// Fills in the clones, once every function is lowered.
  void finish();

private:
  void fillClone(Function &Original, Function &Clone);
  void adaptCall(CallBase &Call, Value *Task);

  Module &M;
  Runtime &RTL;
  const EffectsAnalysis &Effects;
  /// Stands for emitCurrentTask until finish().
  Function *CurrentTask = nullptr;
  MapVector<Function *, Function *> Clones;
  SmallPtrSet<const Value *, 8> Trusted;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_HOST_FAST_TASKMERGER_H
