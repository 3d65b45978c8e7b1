//===- Plugin.cpp - Frond's passes, for opt and clang ---------------------===//

#include "frond/IR/Lower.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {

/// The one kind of error that Clang places in the source as it does its own.
class Fault : public DiagnosticInfoUnsupported {
public:
  Fault(const Function &F, const Twine &Message,
        const DiagnosticLocation &Where, const ErrorInfoBase &Cause)
      : DiagnosticInfoUnsupported(F, Message, Where), Cause(Cause) {}

  void print(DiagnosticPrinter &Printer) const override {
    Printer << Cause.message();
  }

private:
  const ErrorInfoBase &Cause;
};

void report(Module &M, const frond::ir::LoweringError &E) {
  LLVMContext &Context = M.getContext();
  const Function *F = M.getFunction(E.Function);
  if (!F || E.File.empty() || E.Line == 0) {
    Context.emitError(E.message());
    return;
  }
  DIFile *File = DIFile::get(Context, E.File, "");
  auto *Scope = DISubprogram::get(Context, File, "", "", File, 0, nullptr, 0,
                                  nullptr, 0, 0, {}, {}, nullptr);
  DebugLoc Where = DILocation::get(Context, E.Line, E.Column, Scope);
  Context.diagnose(Fault(*F, E.Message, Where, E));
}

struct LowerPass : PassInfoMixin<LowerPass> {
  static StringRef name() { return "frond-lower"; }
  /// Unoptimised code needs it just as much.
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    handleAllErrors(frond::ir::lowerMarkers(M),
                    [&](const frond::ir::LoweringError &E) { report(M, E); });
    return PreservedAnalyses::none();
  }
};

} // namespace

static void registerPasses(PassBuilder &Builder) {
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(LowerPass());
      });
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == LowerPass::name())
          Passes.addPass(LowerPass());
        return Name == LowerPass::name();
      });
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Frond", FROND_VERSION, registerPasses};
}
