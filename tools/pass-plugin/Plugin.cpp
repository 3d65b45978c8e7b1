//===- Plugin.cpp - Frond's passes, for opt and clang ---------------------===//

#include "frond/IR/Lower.h"
#include "frond/IR/Optimize.h"
#include "frond/Polyhedral/Parallelize.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using frond::ir::ForgetSimdPass;
using frond::ir::HoistLoadsPass;
using frond::ir::ProveSimdPass;
using frond::ir::SpreadThreadsPass;
using frond::polyhedral::Options;
using frond::polyhedral::ParallelizePass;

static cl::opt<bool> FastPaths("frond-fast-paths", cl::init(true),
                               cl::desc("Let frond-lower take its fast paths"));
static cl::opt<bool> Dump(
    "frond-dump",
    cl::desc("Have frond-lower print its regions, recipes and strategies"));
static cl::opt<bool>
    AutoParallel("frond-auto-parallel",
                 cl::desc("Run frond-parallelize in the default pipelines"));
static cl::opt<uint64_t>
    MinWork("frond-min-work", cl::init(Options().MinWork),
            cl::desc("The memory accesses that a nest must make to fork"));
static cl::opt<uint64_t>
    Quota("frond-isl-quota", cl::init(Options().Quota),
          cl::desc("The isl operations that a nest may take; 0 is no limit"));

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
  explicit LowerPass(bool AllowsFastPaths = true)
      : AllowsFastPaths(AllowsFastPaths) {}

  static StringRef name() { return "frond-lower"; }
  /// Unoptimised code needs it just as much.
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    frond::ir::LoweringOptions How;
    How.FastPaths = AllowsFastPaths && FastPaths;
    How.Dump = Dump ? &errs() : nullptr;
    handleAllErrors(frond::ir::lowerMarkers(M, How),
                    [&](const frond::ir::LoweringError &E) { report(M, E); });
    return PreservedAnalyses::none();
  }

  bool AllowsFastPaths;
};

} // namespace

/// Loops are plainest before the inliner and its simplifications, but some only
/// become affine after them. So the pass runs at both points.
static void registerParallelizer(PassBuilder &Builder) {
  auto Add = [&Builder](bool IsFirstOfTwo) {
    return [=, &Builder](ModulePassManager &Passes, OptimizationLevel Level,
                         ThinOrFullLTOPhase Phase) {
      if (AutoParallel && Level != OptimizationLevel::O0)
        Passes.addPass(ParallelizePass(
            {MinWork, Quota, IsFirstOfTwo},
            IsFirstOfTwo
                ? FunctionPassManager()
                : Builder.buildFunctionSimplificationPipeline(Level, Phase)));
    };
  };
  Builder.registerPipelineEarlySimplificationEPCallback(Add(true));
  Builder.registerOptimizerEarlyEPCallback(Add(false));
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == ParallelizePass::name())
          Passes.addPass(ParallelizePass({MinWork, Quota}));
        return Name == ParallelizePass::name();
      });
}

/// Lets a pipeline name \p Pass.
template <typename Pass, typename Manager = ModulePassManager>
static void registerName(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, Manager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == Pass::name())
          Passes.addPass(Pass());
        return Name == Pass::name();
      });
}

static void registerOptimizations(PassBuilder &Builder) {
  Builder.registerVectorizerStartEPCallback(
      [](FunctionPassManager &Passes, OptimizationLevel Level) {
        if (Level.getSpeedupLevel() > 1)
          Passes.addPass(HoistLoadsPass());
        if (Level != OptimizationLevel::O0)
          Passes.addPass(ProveSimdPass());
      });
  Builder.registerVectorizerEndEPCallback(
      [](FunctionPassManager &Passes, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0)
          Passes.addPass(ForgetSimdPass());
      });
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase) {
        Passes.addPass(SpreadThreadsPass());
      });
  registerName<HoistLoadsPass, FunctionPassManager>(Builder);
  registerName<ProveSimdPass, FunctionPassManager>(Builder);
  registerName<ForgetSimdPass, FunctionPassManager>(Builder);
  registerName<SpreadThreadsPass>(Builder);
}

static void registerPasses(PassBuilder &Builder) {
  registerParallelizer(Builder);
  registerOptimizations(Builder);
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel Level) {
        Passes.addPass(LowerPass(Level != OptimizationLevel::O0));
      });
  registerName<LowerPass>(Builder);
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Frond", FROND_VERSION, registerPasses};
}
