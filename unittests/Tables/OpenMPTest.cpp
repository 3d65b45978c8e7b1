//===- OpenMPTest.cpp - Names, versions and clauses of OpenMP -------------===//

#include "Support/Enumerators.h"
#include "frond/OpenMP/OMP.h"

#include <gmock/gmock.h>

using namespace frond::omp;
using frond::test::enumerators;
using testing::ElementsAre;

namespace {

TEST(OpenMP, NamesRoundTripInEveryVersion) {
  for (unsigned V : getOpenMPVersions()) {
    for (Directive D : enumerators<Directive>())
      EXPECT_EQ(getOpenMPDirectiveKind(getOpenMPDirectiveName(D, V)), D);
    for (Clause C : enumerators<Clause>())
      EXPECT_EQ(getOpenMPClauseKind(getOpenMPClauseName(C, V)), C);
  }
}

TEST(OpenMP, ANameWithOneWrongByteIsUnknown) {
  for (Directive D : enumerators<Directive>()) {
    std::string Name(getOpenMPDirectiveName(D));
    for (char &C : Name) {
      C ^= 0x40;
      EXPECT_EQ(getOpenMPDirectiveKind(Name), OMPD_unknown) << Name;
      C ^= 0x40;
    }
    EXPECT_EQ(getOpenMPDirectiveKind(Name + '\0'), OMPD_unknown);
  }
  EXPECT_EQ(getOpenMPDirectiveKind({}), OMPD_unknown);
  EXPECT_EQ(getOpenMPDirectiveKind(std::string(70000, 'a')), OMPD_unknown);
  EXPECT_EQ(getOpenMPClauseKind("privat"), OMPC_unknown);
}

TEST(OpenMP, SpellingDependsOnTheVersion) {
  EXPECT_EQ(getOpenMPDirectiveName(OMPD_target_data), "target data");
  EXPECT_EQ(getOpenMPDirectiveName(OMPD_target_data, 52), "target data");
  EXPECT_EQ(getOpenMPDirectiveName(OMPD_target_data, 60), "target_data");
  EXPECT_EQ(getOpenMPDirectiveKindAndVersions("target data"),
            std::pair(OMPD_target_data, VersionRange{40}));
  EXPECT_EQ(getOpenMPDirectiveKindAndVersions("target_data"),
            std::pair(OMPD_target_data, VersionRange{60}));
}

TEST(OpenMP, Versions) {
  EXPECT_THAT(getOpenMPVersions(), ElementsAre(31, 40, 45, 50, 51, 52, 60));
  EXPECT_EQ(getDirectiveVersions(OMPD_master), (VersionRange{0, 52}));
  EXPECT_EQ(getDirectiveVersions(OMPD_taskloop), VersionRange{45});
  EXPECT_EQ(getClauseVersions(OMPC_in_reduction), VersionRange{50});
  EXPECT_FALSE(isAllowedClauseForDirective(OMPD_task, OMPC_in_reduction, 45));
  EXPECT_TRUE(isAllowedClauseForDirective(OMPD_task, OMPC_in_reduction, 50));
  EXPECT_TRUE(getAllowedClauses(OMPD_taskloop, 40).empty());
}

std::vector<Clause> list(const ClauseSet &Clauses) {
  return {Clauses.begin(), Clauses.end()};
}

TEST(OpenMP, ListsOfClauses) {
  EXPECT_THAT(list(getAllowedClauses(OMPD_taskwait, 51)),
              ElementsAre(OMPC_depend, OMPC_nowait));
  EXPECT_THAT(
      list(getUniqueClauses(OMPD_for, 31)),
      ElementsAre(OMPC_collapse, OMPC_nowait, OMPC_ordered, OMPC_schedule));
  EXPECT_THAT(list(getExclusiveClauses(OMPD_taskloop, 60)),
              ElementsAre(OMPC_grainsize, OMPC_num_tasks));
  EXPECT_THAT(list(getRequiredClauses(OMPD_target_update, 60)),
              ElementsAre(OMPC_from, OMPC_to));
}

TEST(OpenMP, ACompoundHasTheClausesOfItsLeaves) {
  for (Directive D : enumerators<Directive>()) {
    if (isEndDirective(D) || !getDirectiveVersions(D).contains(60))
      continue;
    Span<Directive> Leaves = getLeafConstructsOrSelf(D);
    ClauseSet Wanted = {};
    for (Directive Leaf : Leaves)
      for (Clause C : getAllowedClauses(Leaf, 60))
        if (C != OMPC_ordered || !Leaves.contains(OMPD_distribute))
          Wanted.insert(C);
    EXPECT_EQ(list(getAllowedClauses(D, 60)), list(Wanted))
        << getOpenMPDirectiveName(D);
  }
  EXPECT_FALSE(isAllowedClauseForDirective(OMPD_parallel_for, OMPC_nowait, 52));
  EXPECT_TRUE(
      isAllowedClauseForDirective(OMPD_target_parallel_for, OMPC_nowait, 52));
}

TEST(OpenMP, AssociationCategoryAndProperties) {
  EXPECT_EQ(getDirectiveAssociation(OMPD_target_teams), Association::Block);
  EXPECT_EQ(getDirectiveAssociation(OMPD_parallel_for), Association::LoopNest);
  EXPECT_EQ(getDirectiveAssociation(OMPD_single_target_update),
            Association::None);
  EXPECT_EQ(getDirectiveCategory(OMPD_scan), Category::Subsidiary);
  EXPECT_EQ(getCategoryName(Category::Meta), "Meta");
  EXPECT_TRUE(hasProperty(OMPD_parallel_for, Property::Worksharing));
  EXPECT_FALSE(hasProperty(OMPD_parallel, Property::Worksharing));
  EXPECT_TRUE(hasProperty(OMPC_private, Property::DataSharing));
}

TEST(OpenMP, ClauseValues) {
  EXPECT_EQ(getScheduleKind("guided"), OMP_SCHEDULE_Guided);
  EXPECT_EQ(getScheduleKind("other"), OMP_SCHEDULE_Default);
  EXPECT_EQ(getOpenMPProcBindKindName(OMP_PROC_BIND_spread), "spread");
}

TEST(OpenMP, MacroListsFollowTheEnumerations) {
  using Named = std::pair<int, std::string_view>;
  const Named Directives[] = {
#define FROND_DIRECTIVE(Enumerator, Name) {static_cast<int>(Enumerator), Name},
#include "frond/OpenMP/OMP.inc"
  };
  const Named Clauses[] = {
#define FROND_CLAUSE(Enumerator, Name) {static_cast<int>(Enumerator), Name},
#include "frond/OpenMP/OMP.inc" // NOLINT(readability-duplicate-include)
  };
  ASSERT_EQ(std::size(Directives), Directive_enumSize);
  ASSERT_EQ(std::size(Clauses), Clause_enumSize);
  for (Directive D : enumerators<Directive>())
    EXPECT_EQ(Directives[static_cast<int>(D)],
              Named(static_cast<int>(D), getOpenMPDirectiveName(D)));
  for (Clause C : enumerators<Clause>())
    EXPECT_EQ(Clauses[static_cast<int>(C)],
              Named(static_cast<int>(C), getOpenMPClauseName(C)));
}

} // namespace
