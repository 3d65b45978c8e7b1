//===- TaskMerger.h - Running recursive tasks as plain calls ----*- C++ -*-===//
//
// A thread may run a task at once, and if enough of its tasks are queued
// already it might as well. Such a merged task is a call that the runtime is
// not told of.
//
// Each function on the recursion has a clone, whose last parameter is the state
// of the merged task that calls it. A clone tells the runtime of its task
// before it does anything that could show the difference, such as calling
// unknown code or queueing a child. Until then `taskwait` has nothing to wait
// for.
//
// Every task is decided on anew, so a lopsided tree is split wherever the other
// threads run out of work.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_TASKMERGER_H
#define FROND_LIB_IR_TASKMERGER_H

#include "Effects.h"
#include "Emitter.h"
#include "Runtime.h"

#include "llvm/ADT/MapVector.h"

namespace frond::ir {

class Lowering;

class TaskMerger {
public:
  TaskMerger(Module &M, Runtime &RTL, const EffectsAnalysis &Effects)
      : M(M), RTL(RTL), Effects(Effects) {}

  /// Calls \p Fn on \p Task, or else has \p Queue pass the task to the runtime.
  /// Queue must hand \p Lane on to emitStart.
  void emitChoice(Lowering &L, Function &Fn, Value *Task, Value *Deferred,
                  function_ref<void(Value *Lane)> Queue);
  /// For the start of such a task's function.
  void emitStart(Emitter &B, function_ref<Value *()> Lane);
  /// Says that \p Fn need not be told apart from the task that calls it.
  void trust(const Value &Fn) { Trusted.insert(&Fn); }

  /// Fills in the clones, once every function is lowered.
  void finish();

private:
  enum Field : uint8_t { Descriptor, Lane, Thread, Budget };

  StructType *getStateType() const;
  Value *load(IRBuilderBase &B, Value *State, Field Which) const;
  Value *emitCurrentState(Emitter &B);
  Function *getPolicy();
  Function *getReveal();
  Function *getClone(Function &Fn);
  void fillClone(Function &Original, Function &Clone);
  void adaptCall(CallBase &Call, Value *State);

  Module &M;
  Runtime &RTL;
  const EffectsAnalysis &Effects;
  /// A call of CurrentState is null in an original, and a clone's parameter.
  Function *CurrentState = nullptr, *Policy = nullptr, *Reveal = nullptr;
  MapVector<Function *, Function *> Clones;
  SmallPtrSet<const Value *, 8> Trusted;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_TASKMERGER_H
