//===- TaskReductions.h - Reductions that tasks take part in ----*- C++ -*-===//

#ifndef FROND_LIB_IR_TASKREDUCTIONS_H
#define FROND_LIB_IR_TASKREDUCTIONS_H

#include "Elements.h"
#include "Lowering.h"

namespace frond::ir {

/// A cache line, which is the most that the runtime aligns a copy to.
inline constexpr uint64_t TaskReductionAlignment = 64;

struct TaskReduction {
  const Private &Plan;
  Elements Values;
  /// What the tasks' results are combined into when the group ends.
  Value *Target;
};

/// The runtime calls a reduction's hooks from functions that capture nothing.
Error verifyTaskReductions(Region &R, const Unit &U);

/// Opens a taskgroup in which tasks can join these reductions.
void beginTaskgroup(Lowering &L, ArrayRef<TaskReduction> Reductions);

/// Emits \p Body in such a group, unless the unit has `nogroup`.
void emitInTaskgroup(Lowering &L, Code Body,
                     ArrayRef<TaskReduction> Reductions = {});

/// In a task, the thread's copy for the reduction that \p Address is the target
/// or another copy of.
Value *findTaskReduction(Lowering &L, Value *Address);

} // namespace frond::ir

#endif // FROND_LIB_IR_TASKREDUCTIONS_H
