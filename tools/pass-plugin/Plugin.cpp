//===- Plugin.cpp - Frond's passes, for opt and clang ---------------------===//

#include "frond/IR/Lower.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {

struct LowerPass : PassInfoMixin<LowerPass> {
  static StringRef name() { return "frond-lower"; }
  /// Unoptimised code needs it just as much.
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    handleAllErrors(frond::ir::lowerMarkers(M),
                    [&](const ErrorInfoBase &Fault) {
                      M.getContext().emitError(Fault.message());
                    });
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
