//===- Constructs.cpp - The leaves that are lowered -----------------------===//

#include "Constructs.h"

namespace frond::ir {

const ConstructInfo *findConstruct(omp::Directive Leaf) {
  using namespace omp;
  static constexpr std::pair<Directive, const ConstructInfo *> Table[] = {
      {OMPD_assume, &AssumeInfo},
      {OMPD_atomic, &AtomicInfo},
      {OMPD_barrier, &BarrierInfo},
      {OMPD_cancel, &CancelInfo},
      {OMPD_cancellation_point, &CancelInfo},
      {OMPD_critical, &CriticalInfo},
      {OMPD_depobj, &DepobjInfo},
      {OMPD_dispatch, &DispatchInfo},
      {OMPD_distribute, &DistributeInfo},
      {OMPD_do, &SharedLoopInfo},
      {OMPD_error, &ErrorDirectiveInfo},
      {OMPD_flush, &FlushInfo},
      {OMPD_for, &SharedLoopInfo},
      {OMPD_interop, &InteropInfo},
      {OMPD_loop, &GenericLoopInfo},
      {OMPD_masked, &MaskedInfo},
      {OMPD_master, &MaskedInfo},
      {OMPD_ordered, &OrderedInfo},
      {OMPD_parallel, &ParallelInfo},
      {OMPD_scan, &ScanPointInfo},
      {OMPD_scope, &ScopeInfo},
      {OMPD_section, &SectionInfo},
      {OMPD_sections, &SectionsInfo},
      {OMPD_simd, &SimdInfo},
      {OMPD_single, &SingleInfo},
      {OMPD_target, &TargetRegionInfo},
      {OMPD_target_data, &TargetDataInfo},
      {OMPD_target_enter_data, &DataMotionInfo},
      {OMPD_target_exit_data, &DataMotionInfo},
      {OMPD_target_update, &DataMotionInfo},
      {OMPD_task, &TaskInfo},
      {OMPD_task_iteration, &TaskIterationInfo},
      {OMPD_taskgraph, &TaskgraphInfo},
      {OMPD_taskgroup, &TaskgroupInfo},
      {OMPD_taskloop, &TaskloopInfo},
      {OMPD_taskwait, &TaskwaitInfo},
      {OMPD_taskyield, &TaskyieldInfo},
      {OMPD_teams, &TeamsInfo}};
  for (auto [Kind, Info] : Table)
    if (Kind == Leaf)
      return Info;
  return isTransformation(Leaf) ? &TransformationInfo : nullptr;
}

} // namespace frond::ir
