//===- ByValue.h - Passing shared variables by value ------------*- C++ -*-===//

#ifndef FROND_LIB_IR_CODEGEN_BYVALUE_H
#define FROND_LIB_IR_CODEGEN_BYVALUE_H

#include "CodeGen/Lowering.h"

namespace frond::ir {

/// Has the forking thread read shared variables where that is safe. To be run
/// before any function is finished.
void passByValue(FunctionState &State);

} // namespace frond::ir

#endif // FROND_LIB_IR_CODEGEN_BYVALUE_H
