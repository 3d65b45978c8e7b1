//===- Errors.cpp - Making and placing errors -----------------------------===//

#include "Support/Errors.h"

#include "llvm/Support/raw_ostream.h"

namespace frond::ir {

char LoweringError::ID;

void LoweringError::log(raw_ostream &OS) const {
  if (!File.empty())
    OS << File << ':' << Line << ':' << Column << ": ";
  else if (!Function.empty())
    OS << "in function '" << Function << "': ";
  OS << Message;
}

std::error_code LoweringError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

StringRef getErrorId(ErrorKind Kind) {
  constexpr StringLiteral Ids[] = {
#define FROND_ERROR(Enumerator, Id, Meaning) Id,
#include "frond/IR/Errors.def"
  };
  return Ids[static_cast<size_t>(Kind)];
}

Error placeFault(Error Faults, SourceLocation Where, StringRef Function) {
  return handleErrors(std::move(Faults), [&](const LoweringError &E) {
    SourceLocation Own = {Where.File, E.Line, E.Column};
    return make_error<LoweringError>(E.Line != 0 ? Own : Where, Function,
                                     E.Message, E.Kind);
  });
}

} // namespace frond::ir
