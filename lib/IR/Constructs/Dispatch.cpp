//===- Dispatch.cpp - The dispatch construct ------------------------------===//
//
// The front end chooses the function. On the host, every pointer is a device
// pointer and there is no other device to make the default.
//
//===----------------------------------------------------------------------===//

#include "Constructs.h"
#include "Constructs/Task.h"
#include "Dependences.h"

namespace frond::ir {

static Error verifyDispatch(Region &R, const Unit &U) {
  for (omp::Clause Kind : {omp::OMPC_nocontext, omp::OMPC_novariants})
    if (const LeafClause *C = U.find(Kind);
        C && C->Arguments.front().text() != "0")
      return fault("'" + StringRef(omp::getOpenMPClauseName(Kind)) +
                   "' is the front end's to apply");
  return verifyDependences(R, U);
}

static void lowerDispatch(Lowering &L) {
  if (L.U.find(omp::OMPC_depend))
    emitEmptyTask(L, /*Deferred=*/L.B.getFalse());
  DataEnvironment Data(L);
  L.emitBody();
  Data.finish();
}

constexpr omp::Clause DispatchClauses[] = {
    omp::OMPC_depend,        omp::OMPC_device,    omp::OMPC_has_device_addr,
    omp::OMPC_is_device_ptr, omp::OMPC_nocontext, omp::OMPC_novariants,
    omp::OMPC_nowait};
const ConstructInfo DispatchInfo = {
    lowerDispatch, verifyDispatch, DispatchClauses, {}};

} // namespace frond::ir
