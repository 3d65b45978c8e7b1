//===- Errors.h - Making and placing errors ---------------------*- C++ -*-===//

#ifndef FROND_LIB_IR_SUPPORT_ERRORS_H
#define FROND_LIB_IR_SUPPORT_ERRORS_H

#include "frond/IR/Lower.h"
#include "llvm/ADT/Twine.h"

namespace frond::ir {

// This library is written in LLVM's vocabulary throughout.
using namespace llvm;

/// An error that has yet to be given its location.
inline Error fault(ErrorKind Kind, const Twine &Message) {
  return make_error<LoweringError>(SourceLocation(), "", Message, Kind);
}

/// Gives errors what they lack of a location. One that has a line keeps it.
Error placeFault(Error Faults, SourceLocation Where, StringRef Function);

} // namespace frond::ir

#endif // FROND_LIB_IR_SUPPORT_ERRORS_H
