//===- Taskgroup.cpp - The taskgroup and taskgraph constructs -------------===//

#include "Constructs.h"
#include "Data.h"
#include "TaskReductions.h"

namespace frond::ir {

/// The runtime makes the copies. On the host its memory is as good as that of
/// any predefined allocator.
static Error verifyTaskgroup(Region &R, const Unit &U) {
  constexpr int64_t LastPredefined = 8;
  for (const LeafClause *C : U.all(omp::OMPC_allocate))
    for (Item Modifier : C->Source.items(syntax::Place::Modifier)) {
      if (Modifier.kind() == syntax::NodeKind::DirectiveName)
        continue;
      bool IsAlign = Modifier.keyword() == omp::OMPW_align;
      Item Amount =
          Modifier.children().empty() ? Modifier : Modifier.children().front();
      if (R.constant(Amount.text()).value_or(INT64_MAX) >
          (IsAlign ? int64_t{TaskReductionAlignment} : LastPredefined))
        return fault("'allocate' on 'taskgroup' is supported only with a "
                     "predefined allocator, and an alignment of up to " +
                     Twine(TaskReductionAlignment));
    }
  return Error::success();
}

static void lowerTaskgroup(Lowering &L) {
  SmallVector<TaskReduction> Reductions;
  for (auto [Plan, From] : zip_equal(L.U.Privates, findOrigins(L)))
    Reductions.push_back({Plan, From.Values, From.Start});
  emitInTaskgroup(L, [&] { L.emitBody(); }, Reductions);
}

constexpr omp::Clause TaskgroupClauses[] = {omp::OMPC_allocate,
                                            omp::OMPC_task_reduction};
const ConstructInfo TaskgroupInfo = {
    lowerTaskgroup, verifyTaskgroup, TaskgroupClauses, {}};

// A taskgraph need not be recorded, and then its block runs every time.
constexpr omp::Clause TaskgraphClauses[] = {
    omp::OMPC_graph_id, omp::OMPC_graph_reset, omp::OMPC_if, omp::OMPC_nogroup,
    omp::OMPC_priority};
const ConstructInfo TaskgraphInfo = {
    lowerTaskgroup, nullptr, TaskgraphClauses, {}};

} // namespace frond::ir
