//===- Taskwait.cpp - The taskwait and taskyield constructs ---------------===//

#include "Constructs.h"
#include "Constructs/Task.h"
#include "Dependences.h"

namespace frond::ir {

static void lowerTaskwait(Lowering &L) {
  if (L.U.find(omp::OMPC_depend))
    emitEmptyTask(L, L.condition(omp::OMPC_nowait, /*Absent=*/false));
  else
    L.call(RT::Taskwait);
}

static void lowerTaskyield(Lowering &L) {
  L.call(RT::Taskyield, L.B.getInt32(0));
}

constexpr omp::Clause TaskwaitClauses[] = {omp::OMPC_depend, omp::OMPC_nowait,
                                           omp::OMPC_replayable};
const ConstructInfo TaskwaitInfo = {
    lowerTaskwait, verifyDependences, TaskwaitClauses, {}};
const ConstructInfo TaskyieldInfo = {lowerTaskyield, nullptr, {}, {}};

} // namespace frond::ir
