//===- SafetyTest.cpp - Any argument is safe, and nothing allocates -------===//

#include "frond/OpenMP/OMP.h"

#include <gtest/gtest.h>

#include <climits>
#include <cstdlib>

using namespace frond::omp;

static size_t NumAllocations = 0;

// Out of line, or GCC takes free for the wrong partner of new.
[[gnu::noinline]] void *operator new(size_t Size) {
  ++NumAllocations;
  return std::malloc(Size != 0 ? Size : 1);
}
[[gnu::noinline]] void operator delete(void *P) noexcept { std::free(P); }
[[gnu::noinline]] void operator delete(void *P, size_t) noexcept {
  std::free(P);
}

namespace {

TEST(Safety, ANumberThatIsNoEnumeratorIsUnknown) {
  for (int N : {-1, int{Directive_enumSize}, INT16_MAX, INT16_MIN}) {
    auto D = static_cast<Directive>(N);
    auto C = static_cast<Clause>(N);
    EXPECT_EQ(getOpenMPDirectiveName(D, 60), "unknown");
    EXPECT_EQ(getOpenMPClauseName(C, 60), "unknown");
    EXPECT_TRUE(getLeafConstructs(D).empty());
    EXPECT_EQ(getLeafOrCompositeConstructs(D).size(), 1U);
    EXPECT_EQ(getCompoundConstruct({D}), OMPD_unknown);
    EXPECT_EQ(getCompoundConstruct({OMPD_parallel, D, OMPD_for}), OMPD_unknown);
    EXPECT_FALSE(isCompositeConstruct(D) || isCombinedConstruct(D));
    EXPECT_FALSE(isAllowedClauseForDirective(D, OMPC_if, 60));
    EXPECT_FALSE(isAllowedClauseForDirective(OMPD_parallel, C, 60));
    EXPECT_FALSE(hasProperty(OMPD_for, static_cast<Property>(200)));
    EXPECT_EQ(getOpenMPScheduleKindName(static_cast<ScheduleKind>(N)), "");
  }
}

TEST(Safety, AVersionNeedNotExist) {
  for (unsigned V : {61U, 256U, unsigned{INT_MAX}, UINT_MAX}) {
    EXPECT_EQ(getOpenMPDirectiveName(OMPD_target_data, V), "target_data");
    EXPECT_TRUE(isAllowedClauseForDirective(OMPD_task, OMPC_threadset, V));
    EXPECT_FALSE(getDirectiveVersions(OMPD_master).contains(V));
  }
  EXPECT_TRUE(isAllowedClauseForDirective(OMPD_task, OMPC_priority, 47));
  EXPECT_FALSE(isAllowedClauseForDirective(OMPD_task, OMPC_priority, 0));
}

TEST(Safety, QueriesDoNotAllocate) {
  size_t Before = NumAllocations, NumRoundTrips = 0, NumClauses = 0;
  for (size_t I = 0; I != Directive_enumSize; ++I) {
    Directive D = getOpenMPDirectiveKind(
        getOpenMPDirectiveName(static_cast<Directive>(I), 60));
    NumRoundTrips += getCompoundConstruct(getLeafOrCompositeConstructs(D)) == D;
    for (Clause C : getAllowedClauses(D, 60))
      NumClauses += getOpenMPClauseKind(getOpenMPClauseName(C)) == C;
  }
  EXPECT_EQ(NumAllocations, Before);
  EXPECT_GT(Before, 0U) << "operator new was not replaced";
  EXPECT_GT(NumRoundTrips, 826U);
  EXPECT_GT(NumClauses, 826U);
}

} // namespace
