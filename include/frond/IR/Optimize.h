//===- Optimize.h - Passes that make lowered code faster --------*- C++ -*-===//

#ifndef FROND_IR_OPTIMIZE_H
#define FROND_IR_OPTIMIZE_H

#include "llvm/IR/PassManager.h"

namespace frond::ir {

/// Lowering puts this on the functions that hold the code of constructs.
inline constexpr llvm::StringLiteral LoweredAttribute = "frond-lowered";

/// In such functions, a loop that reloads `p->data` or a shared variable only
/// because a store might overwrite it gets a version that loads it once. That
/// version runs if a check finds no overlap. The place for this pass is the
/// start of the vectoriser's pipeline.
struct HoistLoadsPass : llvm::PassInfoMixin<HoistLoadsPass> {
  static llvm::StringRef name() { return "frond-hoist-loads"; }
  static llvm::PreservedAnalyses run(llvm::Function &Fn,
                                     llvm::FunctionAnalysisManager &Analyses);
};

/// Tells the vectoriser to ignore the dependences of a simd loop, wherever it
/// is sure to preserve the lexically forward ones. The place for this pass is
/// right before the vectoriser, and ForgetSimdPass must follow that.
struct ProveSimdPass : llvm::PassInfoMixin<ProveSimdPass> {
  static llvm::StringRef name() { return "frond-prove-simd"; }
  static llvm::PreservedAnalyses run(llvm::Function &Fn,
                                     llvm::FunctionAnalysisManager &Analyses);
};

/// Takes that back, since later passes may change the order of the accesses.
struct ForgetSimdPass : llvm::PassInfoMixin<ForgetSimdPass> {
  static llvm::StringRef name() { return "frond-forget-simd"; }
  static llvm::PreservedAnalyses run(llvm::Function &Fn,
                                     llvm::FunctionAnalysisManager &Analyses);
};

/// On Linux, has a new worker move off the primary thread's core, once. The
/// place for this pass is the end of the optimiser.
struct SpreadThreadsPass : llvm::PassInfoMixin<SpreadThreadsPass> {
  static llvm::StringRef name() { return "frond-spread-threads"; }
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &Analyses);
};

} // namespace frond::ir

#endif // FROND_IR_OPTIMIZE_H
