//===- Task.h - What all constructs that make a task share ------*- C++ -*-===//

#ifndef FROND_LIB_IR_CONSTRUCTS_TASK_H
#define FROND_LIB_IR_CONSTRUCTS_TASK_H

#include "Data.h"
#include "Dependences.h"

namespace frond::ir {

Error verifyTask(Region &R, const Unit &U);

/// A task on its way to the runtime. Its memory holds the runtime's kmp_task_t,
/// and then the snapshots of its firstprivate variables.
class NewTask {
public:
  /// Allocates the task, and takes the snapshots. If \p MayMerge, it starts out
  /// on the stack where it can, and the runtime gets it only if it is queued.
  explicit NewTask(Lowering &L, bool MayMerge = false);

  Function &function() const { return *Inner->Fn; }
  /// Says that the parent does nothing until the task has ended.
  void setJoined() { Inner->IsJoined = true; }

  /// Emits the task's function. \p Body is given the privates' origins.
  void define(function_ref<void(ArrayRef<Origin>)> Body);
  /// Queues the task once its dependences are met, or if it is not \p Deferred
  /// waits for them and runs it.
  void start(Value *Deferred) { start(Deferred, Dependences(L)); }
  void start(Value *Deferred, const Dependences &On);

private:
  /// The words of the header.
  enum Field : uint8_t {
    Shareds,
    Routine,
    Part,
    Destructor,
    Priority, ///< Or the lane of a task that could have been merged.

  };

  /// A field of the task at \p Start.
  Value *field(Value *Start, Field Which) const;
  Value *layOutSnapshots();
  Value *allocate();
  void queueOrMerge(Value *Deferred);
  void takeSnapshots();
  void emitDestructor();

  Lowering &L;
  Emitter &B;
  Frame *Inner = nullptr;
  Value *Task = nullptr, *Size = nullptr;
  std::vector<Origin> Origins;
  /// For each origin, the offset of its snapshot in the task, if that has one.
  SmallVector<Value *, 4> Offsets;
  bool HasDestructor = false, IsOnStack = false;
};

/// A task with no code, which stands in the graph for its dependences.
void emitEmptyTask(Lowering &L, Value *Deferred);

} // namespace frond::ir

#endif // FROND_LIB_IR_CONSTRUCTS_TASK_H
