//===- Hints.cpp - The assume and error directives ------------------------===//

#include "Constructs.h"
#include "Lowering.h"

namespace frond::ir {

static void lowerAssume(Lowering &L) {
  if (L.U.find(omp::OMPC_holds))
    L.B.CreateAssumption(L.condition(omp::OMPC_holds, /*Absent=*/true));
  L.emitBody();
}

static Error verifyErrorDirective(Region &, const Unit &U) {
  const LeafClause *When = U.find(omp::OMPC_at);
  return When && When->has(omp::OMPW_execution)
             ? Error::success()
             : fault("an 'error' at compilation is the front end's to report");
}

static void lowerErrorDirective(Lowering &L) {
  L.call(RT::ReportError, {L.severity(), L.message()});
}

// An assumption only permits; the program means the same without it.
constexpr omp::Clause AssumeClauses[] = {omp::OMPC_absent,
                                         omp::OMPC_contains,
                                         omp::OMPC_holds,
                                         omp::OMPC_no_openmp,
                                         omp::OMPC_no_openmp_constructs,
                                         omp::OMPC_no_openmp_routines,
                                         omp::OMPC_no_parallelism};
const ConstructInfo AssumeInfo = {lowerAssume, nullptr, AssumeClauses, {}};

constexpr omp::Clause ErrorClauses[] = {omp::OMPC_at, omp::OMPC_message,
                                        omp::OMPC_severity};
const ConstructInfo ErrorDirectiveInfo = {
    lowerErrorDirective, verifyErrorDirective, ErrorClauses, {}};

} // namespace frond::ir
