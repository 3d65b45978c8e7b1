//===- Tasks.h - A task on its way to libomp --------------------*- C++ -*-===//

#ifndef FROND_LIB_IR_HOST_TASKS_H
#define FROND_LIB_IR_HOST_TASKS_H

#include "Host/Host.h"

namespace frond::ir {

/// Its memory holds libomp's kmp_task_t, and then the snapshots of its
/// firstprivate variables. Its function is `i32 (i32 GlobalThreadNum, ptr
/// Task)`.
class NewTask {
public:
  /// Makes the frame, and lays out the memory.
  NewTask(Host &H, Lowering &L, const TaskRequest &Request);

  /// Asks libomp for the memory.
  Value *allocate();
  /// Has the frame's captures stored at \p Captures, and takes the snapshots.
  void fill(Value *Task, Value *Captures);
  /// Emits the task's function.
  void define(Code Body);

  Value *field(Value *Task, record::TaskField Which) const {
    return B.CreateStructGEP(Header, Task, Which);
  }
  uint64_t headerBytes() const { return B.layout().getTypeAllocSize(Header); }

  Frame &Inner;
  /// Of its memory, without the captures.
  Value *Size = nullptr;
  Align Alignment;

private:
  void layOutSnapshots();
  void emitDestructor(Value *Task);

  Host &H;
  Lowering &L;
  Emitter &B;
  MutableArrayRef<Origin> Origins;
  StructType *Header;
  /// For each origin, the offset of its snapshot in the task, if that has one.
  SmallVector<Value *, 4> Offsets;
  bool HasDestructor = false;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_HOST_TASKS_H
