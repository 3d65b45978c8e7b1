//===- Constructs.h - The leaves that are lowered ---------------*- C++ -*-===//
//
// Each is described in its own file under Constructs/. A composite construct is
// lowered by its first leaf, which sees the clauses of all its leaves.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_CONSTRUCTS_H
#define FROND_LIB_IR_CONSTRUCTS_H

#include "Recipe.h"

namespace frond::ir {

class Lowering;
struct Region;

struct ConstructInfo {
  /// Emits the construct at the insertion point. If it has a body, this calls
  /// Lowering::emitBody exactly once.
  void (*Lower)(Lowering &L);
  /// Finds all that would make Lower go wrong. May be null.
  Error (*Verify)(Region &R, const Unit &U);
  /// The clauses that it lowers; any other is refused.
  Span<omp::Clause> Clauses;
  /// More of them, whose expressions must be constants.
  Span<omp::Clause> ConstantClauses;
  /// Whether its body runs in a function of its own.
  bool IsOutlined = false;
};

extern const ConstructInfo AssumeInfo, AtomicInfo, BarrierInfo, CancelInfo,
    CriticalInfo, DataMotionInfo, DepobjInfo, DispatchInfo, DistributeInfo,
    ErrorDirectiveInfo, FlushInfo, GenericLoopInfo, InteropInfo, MaskedInfo,
    OrderedInfo, ParallelInfo, ScanPointInfo, ScopeInfo, SectionInfo,
    SectionsInfo, SharedLoopInfo, SimdInfo, SingleInfo, TargetDataInfo,
    TargetRegionInfo, TaskgraphInfo, TaskgroupInfo, TaskInfo, TaskIterationInfo,
    TaskloopInfo, TaskwaitInfo, TaskyieldInfo, TeamsInfo, TransformationInfo;

/// Null if \p Leaf is not lowered.
const ConstructInfo *findConstruct(omp::Directive Leaf);

} // namespace frond::ir

#endif // FROND_LIB_IR_CONSTRUCTS_H
