//===- Taskgroup.cpp - The taskgroup construct ----------------------------===//

#include "Constructs.h"
#include "Data.h"
#include "TaskReductions.h"

namespace frond::ir {

static void lowerTaskgroup(Lowering &L) {
  SmallVector<TaskReduction> Reductions;
  for (auto [Plan, From] : zip_equal(L.U.Privates, findOrigins(L)))
    Reductions.push_back({Plan, From.Values, From.Start});
  beginTaskgroup(L, Reductions);
  L.emitBody();
  L.call(RT::EndTaskgroup);
}

constexpr omp::Clause TaskgroupClauses[] = {omp::OMPC_task_reduction};
const ConstructInfo TaskgroupInfo = {
    lowerTaskgroup, nullptr, TaskgroupClauses, {}};

} // namespace frond::ir
