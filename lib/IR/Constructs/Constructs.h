//===- Constructs.h - A function for each leaf that is lowered --*- C++ -*-===//

#ifndef FROND_LIB_IR_CONSTRUCTS_CONSTRUCTS_H
#define FROND_LIB_IR_CONSTRUCTS_CONSTRUCTS_H

#include "CodeGen/Lowering.h"

namespace frond::ir {

#define FROND_CONSTRUCT(Leaf, Function) ConstructEmitter Function;
#include "Recipe/Constructs.def"

/// Calls the one for the unit of \p L.
ConstructEmitter lowerConstruct;

} // namespace frond::ir

#endif // FROND_LIB_IR_CONSTRUCTS_CONSTRUCTS_H
