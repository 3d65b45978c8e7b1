//===- MarkerWriter.h - From a Construct to a marker's operands -*- C++ -*-===//

#ifndef FROND_LIB_IR_BUILDER_MARKERWRITER_H
#define FROND_LIB_IR_BUILDER_MARKERWRITER_H

#include "Signature.h"

#include "frond/IR/Construct.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/IRBuilder.h"

namespace frond::ir {

/// Writes a signature and collects the arguments that it asks for.
class MarkerWriter {
public:
  explicit MarkerWriter(IRBuilderBase &IRB) : IRB(IRB), OS(Text) {}

  /// \p IsSectioned says that a clause names a part of the variable.
  void addVar(StringRef Name, const Variable &Var, bool IsSectioned);
  /// Adds all of \p C but its variables.
  void addRest(const Construct &C);

  SmallString<128> Text;
  SmallVector<Value *, 16> Arguments;
  /// The first thing that could not be written.
  std::string Fault;

private:
  void begin(StringRef Kind, StringRef Name);
  void addArgument(Value *V);
  void addElementType(Type *T, Variable::Reading ReadAs);
  void addLoop(const Construct::Loop &Loop);

  IRBuilderBase &IRB;
  raw_svector_ostream OS;
  StringRef Entry;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_BUILDER_MARKERWRITER_H
