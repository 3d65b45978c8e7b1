//===- IR.cpp - frond-c/IR.h ----------------------------------------------===//
//
// LLVM ends the process when it runs out of memory, so nothing is caught here.
//
//===----------------------------------------------------------------------===//

#include "frond-c/IR.h"

#include "Handles.h"

#include "frond/IR/Lower.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace frond;
using namespace frond::capi;

static FrondStatus reportFaults(llvm::Error Faults, const char *Id,
                                FrondDiagnosticsRef List) {
  if (!Faults)
    return FrondSuccess;
  handleAllErrors(std::move(Faults), [&](ir::LoweringError &From) {
    if (!List)
      return;
    FrondOpaqueDiagnostic &To = List->All.emplace_back();
    To.Id = Id;
    To.Message = std::move(From.Message);
    To.File = std::move(From.File);
    To.Function = std::move(From.Function);
    To.Line = From.Line;
    To.Column = From.Column;
  });
  return FrondFaultyInput;
}

static llvm::Error verify(const llvm::Module &M) {
  std::string Faults;
  if (llvm::raw_string_ostream OS(Faults); !verifyModule(M, &OS))
    return llvm::Error::success();
  return llvm::make_error<ir::LoweringError>(ir::SourceLocation(), "",
                                             llvm::StringRef(Faults).rtrim());
}

unsigned FrondGetMarkerVersion() { return ir::MarkerVersion; }

FrondStatus FrondLowerMarkers(LLVMModuleRef Module, FrondDiagnosticsRef Diags) {
  if (!Module)
    return FrondBadArgument;
  // The lowering takes valid IR for granted, which llvm-c does not ensure.
  if (llvm::Error Invalid = verify(*llvm::unwrap(Module)))
    return reportFaults(std::move(Invalid), "invalid-module", Diags);
  return reportFaults(ir::lowerMarkers(*llvm::unwrap(Module)), "bad-marker",
                      Diags);
}

FrondStatus FrondCheckMarker(const char *Directive, size_t DirectiveLength,
                             const char *Signature, size_t SignatureLength,
                             FrondDiagnosticsRef Diags) {
  if (!isText(Directive, DirectiveLength) ||
      !isText(Signature, SignatureLength))
    return FrondBadArgument;
  return reportFaults(ir::checkMarker({Directive, DirectiveLength},
                                      {Signature, SignatureLength}),
                      "bad-marker", Diags);
}
