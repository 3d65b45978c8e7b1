//===- Scope.cpp - The scope construct ------------------------------------===//

#include "Constructs.h"
#include "Data.h"

namespace frond::ir {

static void lowerScope(Lowering &L) {
  emitWorksharing(L, Purpose::ImplicitBarrier,
                  DataEnvironment::needsWholeTeam(L.U), [&] {
                    DataEnvironment Data(L);
                    L.emitBody();
                    Data.finish();
                  });
}

constexpr omp::Clause ScopeClauses[] = {
    omp::OMPC_allocate, omp::OMPC_firstprivate, omp::OMPC_nowait,
    omp::OMPC_private, omp::OMPC_reduction};
const ConstructInfo ScopeInfo = {lowerScope, nullptr, ScopeClauses, {}};

} // namespace frond::ir
