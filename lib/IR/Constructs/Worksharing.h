//===- Worksharing.h - What surrounds a worksharing construct ---*- C++ -*-===//

#ifndef FROND_LIB_IR_CONSTRUCTS_WORKSHARING_H
#define FROND_LIB_IR_CONSTRUCTS_WORKSHARING_H

#include "CodeGen/Lowering.h"

namespace frond::ir {

/// Emits \p Work, the way out of it if it is cancelled, and its barriers.
void emitWorksharing(Lowering &L, BarrierKind Kind, Code Work);

} // namespace frond::ir

#endif // FROND_LIB_IR_CONSTRUCTS_WORKSHARING_H
