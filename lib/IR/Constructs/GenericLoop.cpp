//===- GenericLoop.cpp - The loop construct -------------------------------===//

#include "Constructs.h"
#include "Constructs/Loop.h"

namespace frond::ir {

/// What the `bind` clause says, or else the construct directly around it.
static omp::BindKind findBinding(const Region &R) {
  if (const LeafClause *Bind = R.innermost().find(omp::OMPC_bind))
    return omp::getBindKind(StringRef(Bind->Arguments.front().text()).lower());
  ArrayRef<Unit> Units = R.What->Units;
  const Unit *Around = Units.size() > 1      ? &Units[Units.size() - 2]
                       : R.around().isRoot() ? nullptr
                                             : &R.around().innermost();
  if (Around && Around->kind() == omp::OMPD_teams)
    return omp::OMP_BIND_teams;
  return Around && Around->kind() == omp::OMPD_parallel ? omp::OMP_BIND_parallel
                                                        : omp::OMP_BIND_thread;
}

static Error verifyGenericLoop(Region &R, const Unit &U) {
  return findBinding(R) == omp::OMP_BIND_teams ? verifyAmongTeams(R, U)
                                               : verifyLoop(R, U);
}

static void lowerGenericLoop(Lowering &L) {
  switch (findBinding(L.R)) {
  case omp::OMP_BIND_teams:
    return lowerDistribute(L);
  case omp::OMP_BIND_parallel:
    return lowerSharedLoop(L);
  case omp::OMP_BIND_thread:
    return emitLoop(L, nullptr);
  }
}

constexpr omp::Clause GenericLoopClauses[] = {
    omp::OMPC_bind, omp::OMPC_lastprivate, omp::OMPC_order, omp::OMPC_private,
    omp::OMPC_reduction};
constexpr omp::Clause GenericLoopConstants[] = {omp::OMPC_collapse};
const ConstructInfo GenericLoopInfo = {lowerGenericLoop, verifyGenericLoop,
                                       GenericLoopClauses,
                                       GenericLoopConstants};

} // namespace frond::ir
