//===- PeerBuilder.h - A parallel region from OpenMPIRBuilder ---*- C++ -*-===//

#ifndef FROND_BENCHMARKS_PEERBUILDER_H
#define FROND_BENCHMARKS_PEERBUILDER_H

#include "llvm/Frontend/OpenMP/OMPIRBuilder.h"

namespace peer {

using namespace llvm;
using Point = IRBuilderBase::InsertPoint;

/// Emits a region in which all is shared. \p Body is given the place for its
/// allocas, and emits at the end of an open block, as the caller does.
inline void emitParallel(OpenMPIRBuilder &OMP, IRBuilder<> &IRB, Point Allocas,
                         function_ref<void(Point)> Body) {
  auto Generate = [&](Point InnerAllocas, Point Code) {
    IRB.restoreIP(Code);
    BasicBlock *After = splitBB(IRB, /*CreateBranch=*/false, "after");
    Body(InnerAllocas);
    IRB.CreateBr(After);
    return Error::success();
  };
  auto Share = [](Point, Point Code, Value &, Value &Inner,
                  Value *&Replacement) {
    Replacement = &Inner;
    return Code;
  };
  IRB.restoreIP(cantFail(OMP.createParallel(
      IRB, Allocas, Generate, Share, [](Point) { return Error::success(); },
      nullptr, nullptr, omp::OMP_PROC_BIND_default, /*IsCancellable=*/false)));
}

} // namespace peer

#endif // FROND_BENCHMARKS_PEERBUILDER_H
