//===- Distribute.cpp - The distribute construct --------------------------===//

#include "Constructs.h"
#include "Constructs/Loop.h"

namespace frond::ir {

Error verifyAmongTeams(Region &R, const Unit &U) {
  // Teams have no barrier, so they can merge only through memory of the
  // `teams`.
  bool IsOrphaned =
      &U == &R.What->Units.front() && !R.around().is(omp::OMPD_teams);
  for (const Private &P : U.Privates)
    if (IsOrphaned && (P.IsConditional || P.Use == Private::Induction ||
                       (P.isReduced() && U.kind() == omp::OMPD_loop)))
      return fault("merging '" + P.Var->Name +
                   "' among teams is not supported outside 'teams'");
  return verifyLoop(R, U);
}

void lowerDistribute(Lowering &L) {
  L.IsCollective = L.IsAmongTeams = true;
  Schedule Shares(L);
  emitLoop(L, &Shares);
}

constexpr omp::Clause DistributeClauses[] = {
    omp::OMPC_allocate,  omp::OMPC_dist_schedule, omp::OMPC_firstprivate,
    omp::OMPC_induction, omp::OMPC_lastprivate,   omp::OMPC_order,
    omp::OMPC_private};
constexpr omp::Clause DistributeConstants[] = {omp::OMPC_collapse};
const ConstructInfo DistributeInfo = {lowerDistribute, verifyAmongTeams,
                                      DistributeClauses, DistributeConstants};

} // namespace frond::ir
