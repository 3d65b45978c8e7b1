//===- TaskIteration.h - The task_iteration directive -----------*- C++ -*-===//

#ifndef FROND_LIB_IR_CONSTRUCTS_TASKITERATION_H
#define FROND_LIB_IR_CONSTRUCTS_TASKITERATION_H

#include "CodeGen/Dependences.h"

namespace frond::ir {

/// Gives \p Sink the dependences of iterations \p Begin up to \p End of the
/// `taskloop` \p L.
void emitIterationDependences(Lowering &L, Value *Begin, Value *End,
                              DependenceSink Sink);

} // namespace frond::ir

#endif // FROND_LIB_IR_CONSTRUCTS_TASKITERATION_H
