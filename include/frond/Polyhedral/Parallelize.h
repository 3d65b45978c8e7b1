//===- Parallelize.h - Parallelising affine loop nests ----------*- C++ -*-===//

#ifndef FROND_POLYHEDRAL_PARALLELIZE_H
#define FROND_POLYHEDRAL_PARALLELIZE_H

#include "llvm/IR/PassManager.h"

namespace frond::polyhedral {

struct Options {
  /// The memory accesses that a nest must make for its new code to run.
  uint64_t MinWork = 1 << 17;
  /// The isl operations that one nest may take.
  uint64_t Quota = 1'500'000;
  /// Takes only whole nests and is silent about the rest, which a later
  /// run will see after inlining.
  bool IsFirstOfTwo = false;
};

/// Gives each affine loop nest a parallel version, behind a run-time check. See
/// docs/parallelize.md.
class ParallelizePass : public llvm::PassInfoMixin<ParallelizePass> {
public:
  /// The new code keeps its scalars in memory. Unless a simplification pipeline
  /// follows, pass one as \p Cleanup: it runs on what is changed or new.
  explicit ParallelizePass(
      Options Opts = {},
      llvm::FunctionPassManager Cleanup = llvm::FunctionPassManager())
      : Opts(Opts), Cleanup(std::move(Cleanup)) {}

  static llvm::StringRef name() { return "frond-parallelize"; }
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &Analyses);

private:
  Options Opts;
  llvm::FunctionPassManager Cleanup;
};

} // namespace frond::polyhedral

#endif // FROND_POLYHEDRAL_PARALLELIZE_H
