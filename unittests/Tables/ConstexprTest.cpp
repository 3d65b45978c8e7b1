//===- ConstexprTest.cpp - The queries at compile time --------------------===//

#include "frond/OpenACC/ACC.h"
#include "frond/OpenMP/OMP.h"

using namespace frond::omp;

static_assert(getOpenMPDirectiveKind("parallel for") == OMPD_parallel_for);
static_assert(getOpenMPDirectiveKind("nonsense") == OMPD_unknown);
static_assert(getOpenMPDirectiveName(OMPD_target_data, 60) == "target_data");
static_assert(getOpenMPClauseKind("if") == OMPC_if);
static_assert(getOpenMPClauseName(OMPC_nowait) == "nowait");
static_assert(getScheduleKind("static") == OMP_SCHEDULE_Static);
static_assert(getOpenMPVersions().back() == 60);

static_assert(getLeafConstructs(OMPD_for_simd)[1] == OMPD_simd);
static_assert(getLeafConstructsOrSelf(OMPD_task).front() == OMPD_task);
static_assert(getLeafOrCompositeConstructs(OMPD_parallel_for_simd).back() ==
              OMPD_for_simd);
static_assert(getCompoundConstruct({OMPD_parallel, OMPD_for_simd}) ==
              OMPD_parallel_for_simd);
static_assert(getCompoundConstruct({OMPD_simd, OMPD_for}) == OMPD_unknown);
static_assert(isCompositeConstruct(OMPD_distribute_parallel_for));

static_assert(isAllowedClauseForDirective(OMPD_for, OMPC_schedule, 45));
static_assert(getAllowedClauses(OMPD_taskwait, 51).size() == 2);
static_assert(*getRequiredClauses(OMPD_tile, 60).begin() == OMPC_sizes);
static_assert(!getDirectiveVersions(OMPD_master).contains(60));
static_assert(getDirectiveLanguages(OMPD_do) == SourceLanguage::Fortran);

// Constant evaluation refuses a read out of bounds.
static_assert(getLeafConstructs(static_cast<Directive>(-7)).empty());
static_assert(!isAllowedClauseForDirective(static_cast<Directive>(9999),
                                           static_cast<Clause>(9999), ~0U));

namespace frond::acc {
static_assert(getCompoundConstruct({ACCD_kernels, ACCD_loop}) ==
              ACCD_kernels_loop);
} // namespace frond::acc
