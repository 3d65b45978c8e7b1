//===- Interop.cpp - The interop construct, on the host -------------------===//
//
// The host has no foreign runtime, so no object can be initialised, and each
// is omp_interop_none. What remains is the task that its dependences order.
//
//===----------------------------------------------------------------------===//

#include "Constructs.h"
#include "Constructs/Task.h"
#include "Dependences.h"

namespace frond::ir {

static bool setsObject(const LeafClause *C) {
  return C->Kind == omp::OMPC_init || C->Kind == omp::OMPC_destroy;
}

static Error verifyInterop(Region &R, const Unit &U) {
  for (const LeafClause *C : make_filter_range(U.Clauses, setsObject)) {
    if (isAllMemory(C->Arguments.front()))
      return fault("'omp_all_memory' is not an interoperability object");
    if (Error Err = verifyLocator(R, C->Arguments.front()))
      return Err;
  }
  return verifyDependences(R, U);
}

static void lowerInterop(Lowering &L) {
  if (L.U.find(omp::OMPC_depend))
    emitEmptyTask(L, L.condition(omp::OMPC_nowait, /*Absent=*/false));
  for (const LeafClause *C : make_filter_range(L.U.Clauses, setsObject))
    L.B.CreateStore(Constant::getNullValue(L.B.getPtrTy()),
                    locate(L, C->Arguments.front()));
}

constexpr omp::Clause InteropClauses[] = {omp::OMPC_depend, omp::OMPC_destroy,
                                          omp::OMPC_device, omp::OMPC_init,
                                          omp::OMPC_nowait, omp::OMPC_use};
const ConstructInfo InteropInfo = {
    lowerInterop, verifyInterop, InteropClauses, {}};

} // namespace frond::ir
