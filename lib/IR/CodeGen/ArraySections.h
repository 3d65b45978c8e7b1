//===- ArraySections.h - Private copies of array sections -------*- C++ -*-===//

#ifndef FROND_LIB_IR_CODEGEN_ARRAYSECTIONS_H
#define FROND_LIB_IR_CODEGEN_ARRAYSECTIONS_H

#include "CodeGen/Data.h"

namespace frond::ir {

/// The address at which the body is to find the variable, of which \p Copy
/// holds only a section.
Value *placeSection(Lowering &L, const PrivateCopy &Copy);

} // namespace frond::ir

#endif // FROND_LIB_IR_CODEGEN_ARRAYSECTIONS_H
