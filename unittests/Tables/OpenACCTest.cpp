//===- OpenACCTest.cpp - Names, versions and clauses of OpenACC -----------===//

#include "Support/Enumerators.h"
#include "frond/OpenACC/ACC.h"

#include <gmock/gmock.h>

using namespace frond::acc;
using testing::ElementsAre;

namespace {

TEST(OpenACC, EveryDirectiveRoundTrips) {
  EXPECT_EQ(Directive_enumSize, 21U);
  for (Directive D : frond::test::enumerators<Directive>()) {
    EXPECT_EQ(getOpenACCDirectiveKind(getOpenACCDirectiveName(D)), D);
    EXPECT_EQ(getCompoundConstruct(getLeafConstructsOrSelf(D)), D);
    EXPECT_FALSE(isCompositeConstruct(D));
  }
}

TEST(OpenACC, CombinedConstructs) {
  EXPECT_THAT(getLeafConstructs(ACCD_serial_loop),
              ElementsAre(ACCD_serial, ACCD_loop));
  EXPECT_EQ(getDirectiveVersions(ACCD_serial_loop), VersionRange{26});
  EXPECT_EQ(getCompoundConstruct({ACCD_data, ACCD_loop}), ACCD_unknown);
  EXPECT_TRUE(isAllowedClauseForDirective(ACCD_kernels_loop, ACCC_gang, 34));
  EXPECT_TRUE(isAllowedClauseForDirective(ACCD_kernels_loop, ACCC_copy, 34));
}

TEST(OpenACC, Aliases) {
  EXPECT_EQ(getOpenACCClauseKind("pcopyin"), ACCC_copyin);
  EXPECT_EQ(getOpenACCClauseKind("present_or_create"), ACCC_create);
  EXPECT_EQ(getOpenACCClauseName(getOpenACCClauseKind("dtype"), 34),
            "device_type");
}

TEST(OpenACC, AtomicTakesAConditionSince34) {
  EXPECT_FALSE(isAllowedClauseForDirective(ACCD_atomic, ACCC_if, 33));
  EXPECT_TRUE(isAllowedClauseForDirective(ACCD_atomic, ACCC_if, 34));
}

} // namespace
