//===- Task.h - What the constructs with tasks share ------------*- C++ -*-===//

#ifndef FROND_LIB_IR_CONSTRUCTS_TASK_H
#define FROND_LIB_IR_CONSTRUCTS_TASK_H

#include "CodeGen/Data.h"

namespace frond::ir {

/// Goes around \p Body, unless the unit has `nogroup`.
void emitInTaskgroup(Lowering &L, Code Body,
                     ArrayRef<TaskReduction> Reductions = {});

/// Waits for the unit's dependences. With `nowait`, an empty task does.
void emitEmptyTask(Lowering &L);

} // namespace frond::ir

#endif // FROND_LIB_IR_CONSTRUCTS_TASK_H
