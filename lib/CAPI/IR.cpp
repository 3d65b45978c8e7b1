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

static FrondStatus reportFaults(llvm::Error Faults, FrondDiagnosticsRef List) {
  if (!Faults)
    return FrondSuccess;
  handleAllErrors(std::move(Faults), [&](ir::LoweringError &From) {
    if (!List)
      return;
    FrondOpaqueDiagnostic &To = List->All.emplace_back();
    To.Id = ir::getErrorId(From.Kind).data();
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
                                             llvm::StringRef(Faults).rtrim(),
                                             ir::ErrorKind::InvalidModule);
}

unsigned FrondGetMarkerVersion() { return ir::MarkerVersion; }

FrondStatus FrondLowerMarkers(LLVMModuleRef Module, FrondDiagnosticsRef Diags) {
  return FrondLowerMarkersWithFlags(Module, 0, Diags);
}

FrondStatus FrondLowerMarkersWithFlags(LLVMModuleRef Module, unsigned Flags,
                                       FrondDiagnosticsRef Diags) {
  if (!Module || (Flags & ~unsigned{FrondLowerNoFastPaths}) != 0)
    return FrondBadArgument;
  // The lowering takes valid IR for granted, which llvm-c does not ensure.
  if (llvm::Error Invalid = verify(*llvm::unwrap(Module)))
    return reportFaults(std::move(Invalid), Diags);
  ir::LoweringOptions Options;
  Options.FastPaths = (Flags & FrondLowerNoFastPaths) == 0;
  return reportFaults(ir::lowerMarkers(*llvm::unwrap(Module), Options), Diags);
}

FrondStatus FrondCheckMarker(const char *Directive, size_t DirectiveLength,
                             const char *Signature, size_t SignatureLength,
                             FrondDiagnosticsRef Diags) {
  if (!isText(Directive, DirectiveLength) ||
      !isText(Signature, SignatureLength))
    return FrondBadArgument;
  return reportFaults(ir::checkMarker({Directive, DirectiveLength},
                                      {Signature, SignatureLength}),
                      Diags);
}
