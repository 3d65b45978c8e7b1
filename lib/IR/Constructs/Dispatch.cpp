//===- Dispatch.cpp - The dispatch construct ------------------------------===//
//
// The front end chooses the function and its arguments. On the host, every
// pointer is a device pointer.
//
//===----------------------------------------------------------------------===//

#include "Constructs.h"
#include "Data.h"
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
  awaitDependences(L);
  Value *Before = nullptr;
  if (const LeafClause *Device = L.U.find(omp::OMPC_device)) {
    Before = L.call(RT::DefaultDevice);
    L.call(RT::SetDefaultDevice,
           L.value(Device->Arguments.front().text(), L.B.getInt32Ty()));
  }
  DataEnvironment Data(L);
  L.emitBody();
  Data.finish();
  if (Before)
    L.call(RT::SetDefaultDevice, Before);
}

constexpr omp::Clause DispatchClauses[] = {
    omp::OMPC_depend,     omp::OMPC_device,        omp::OMPC_has_device_addr,
    omp::OMPC_interop,    omp::OMPC_is_device_ptr, omp::OMPC_nocontext,
    omp::OMPC_novariants, omp::OMPC_nowait};
const ConstructInfo DispatchInfo = {
    lowerDispatch, verifyDispatch, DispatchClauses, {}};

} // namespace frond::ir
