//===- MarkerWriter.h - From a Construct to a marker's operands -*- C++ -*-===//

#ifndef FROND_LIB_IR_BUILDER_MARKERWRITER_H
#define FROND_LIB_IR_BUILDER_MARKERWRITER_H

#include "Markers/Signature.h"

#include "frond/IR/Construct.h"
#include "frond/IR/SignatureWriter.h"
#include "llvm/IR/IRBuilder.h"

namespace frond::ir {

/// Describes LLVM's types and values to a signature, and checks them.
class MarkerWriter {
public:
  explicit MarkerWriter(IRBuilderBase &IRB) : IRB(IRB) {}

  /// \p IsSectioned says that a clause names a part of the variable.
  void addVar(StringRef Name, const Variable &Var, bool IsSectioned);
  /// Adds all of \p C but its variables.
  void addRest(const Construct &C);

  SignatureWriter<Value *> Entries;
  /// The first thing that could not be written.
  std::string Fault;

private:
  void check(StringRef Name, ArrayRef<Value *> Needed);
  std::string describe(Type *T, Variable::Reading ReadAs) const;
  void addLoop(const Construct::Loop &Loop);

  IRBuilderBase &IRB;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_BUILDER_MARKERWRITER_H
