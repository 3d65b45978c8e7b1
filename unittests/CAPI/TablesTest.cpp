//===- TablesTest.cpp - The C queries answer as the C++ ones do -----------===//

#include "Client.h"

#include "Support/Enumerators.h"
#include "frond/Languages.h"

using frond::test::enumerators;

template <typename Tables> struct CTables : testing::Test {
  using Directive = typename Tables::Directive;
  using Clause = typename Tables::Clause;

  FrondDirective find(Directive D) const {
    std::string_view Name = Tables::DirectiveName(D, 0);
    return FrondFindDirective(L, Name.data(), Name.size());
  }
  FrondClause find(Clause C) const {
    std::string_view Name = Tables::ClauseName(C, 0);
    return FrondFindClause(L, Name.data(), Name.size());
  }
  template <typename Range> std::vector<int> findAll(const Range &All) const {
    std::vector<int> Found;
    for (auto Each : All)
      Found.push_back(find(Each));
    return Found;
  }

  FrondLanguageRef L =
      Tables::Name == "OpenMP" ? FrondGetOpenMP() : FrondGetOpenACC();
};
using BothTables = testing::Types<frond::OpenMPTables, frond::OpenACCTables>;
TYPED_TEST_SUITE(CTables, BothTables, );

/// Asks for the size, and then for the elements.
template <typename Element = int, typename Query, typename... Arguments>
static std::vector<Element> list(Query Ask, Arguments... Given) {
  std::vector<Element> All(Ask(Given..., nullptr, 0));
  EXPECT_EQ(Ask(Given..., All.data(), All.size()), All.size());
  return All;
}

TYPED_TEST(CTables, NumbersHaveNoGaps) {
  FrondLanguageRef L = this->L;
  EXPECT_EQ(FrondGetLanguageName(L), TypeParam::Name);
  EXPECT_THAT(list<unsigned>(FrondGetVersions, L),
              testing::ElementsAreArray(TypeParam::Versions()));
  EXPECT_EQ(this->find(TypeParam::NoDirective), FROND_NONE);
  EXPECT_EQ(this->find(TypeParam::NoClause), FROND_NONE);
  EXPECT_EQ(FrondGetNumDirectives(L), int(TypeParam::Directive::Last_));
  EXPECT_EQ(FrondGetNumClauses(L), int(TypeParam::Clause::Last_));
  for (FrondDirective D = 0; D != FrondGetNumDirectives(L); ++D) {
    std::string_view Name = FrondGetDirectiveName(L, D, 0);
    EXPECT_EQ(FrondFindDirective(L, Name.data(), Name.size()), D) << Name;
  }
  for (FrondClause C = 0; C != FrondGetNumClauses(L); ++C) {
    std::string_view Name = FrondGetClauseName(L, C, 0);
    EXPECT_EQ(FrondFindClause(L, Name.data(), Name.size()), C) << Name;
  }
}

TYPED_TEST(CTables, Directives) {
  FrondLanguageRef L = this->L;
  for (auto Kind : enumerators<typename TypeParam::Directive>()) {
    if (Kind == TypeParam::NoDirective)
      continue;
    FrondDirective D = this->find(Kind);
    EXPECT_EQ(FrondIsEndDirective(L, D), isEndDirective(Kind));
    EXPECT_EQ(FrondIsLeafConstruct(L, D), isLeafConstruct(Kind));
    EXPECT_EQ(FrondIsCompositeConstruct(L, D), isCompositeConstruct(Kind));
    EXPECT_EQ(FrondIsCombinedConstruct(L, D), isCombinedConstruct(Kind));
    EXPECT_EQ(FrondGetDirectiveAssociation(L, D),
              getAssociationName(getDirectiveAssociation(Kind)));
    EXPECT_EQ(FrondGetDirectiveCategory(L, D),
              getCategoryName(getDirectiveCategory(Kind)));
    EXPECT_EQ(list(FrondGetLeafConstructs, L, D),
              this->findAll(getLeafConstructs(Kind)));
    std::vector<int> Parts = list(FrondGetLeafOrCompositeConstructs, L, D);
    EXPECT_EQ(Parts, this->findAll(getLeafOrCompositeConstructs(Kind)));
    if (!isEndDirective(Kind)) {
      EXPECT_EQ(FrondGetCompoundConstruct(L, Parts.data(), Parts.size()), D);
    }
    for (auto P : enumerators<typename TypeParam::Property>())
      EXPECT_EQ(FrondDirectiveHasProperty(L, D, getPropertyName(P).data()),
                hasProperty(Kind, P));
  }
}

TYPED_TEST(CTables, ClausesInEachVersion) {
  FrondLanguageRef L = this->L;
  for (unsigned V : TypeParam::Versions())
    for (auto Kind : enumerators<typename TypeParam::Directive>()) {
      if (Kind == TypeParam::NoDirective)
        continue;
      FrondDirective D = this->find(Kind);
      auto Clauses = [&](FrondClauseList Which) {
        return list(FrondGetClauses, L, D, Which, V);
      };
      EXPECT_EQ(FrondGetDirectiveName(L, D, V),
                TypeParam::DirectiveName(Kind, V));
      EXPECT_EQ(FrondIsDirectiveInVersion(L, D, V),
                getDirectiveVersions(Kind).contains(V));
      std::vector<int> Allowed;
      for (FrondClause C = 0; C != FrondGetNumClauses(L); ++C)
        if (FrondIsAllowedClause(L, D, C, V))
          Allowed.push_back(C);
      EXPECT_EQ(Allowed, this->findAll(getAllowedClauses(Kind, V)));
      EXPECT_EQ(Clauses(FrondAllowedClauses), Allowed);
      EXPECT_EQ(Clauses(FrondUniqueClauses),
                this->findAll(getUniqueClauses(Kind, V)));
      EXPECT_EQ(Clauses(FrondExclusiveClauses),
                this->findAll(getExclusiveClauses(Kind, V)));
      EXPECT_EQ(Clauses(FrondRequiredClauses),
                this->findAll(getRequiredClauses(Kind, V)));
    }
}

TEST(CTables, KnownAnswers) {
  FrondLanguageRef L = FrondGetOpenMP();
  FrondDirective Do = FrondFindDirective(L, "do simd", 2);
  EXPECT_TRUE(FrondIsDirectiveInHost(L, Do, FrondHostFixedFormFortran));
  EXPECT_FALSE(FrondIsDirectiveInHost(L, Do, FrondHostCxx));
  EXPECT_TRUE(FrondDirectiveHasProperty(L, Do, "Worksharing"));
  EXPECT_FALSE(FrondDirectiveHasProperty(L, Do, "Work"));

  // Version 0 is the latest.
  FrondDirective Update = FrondFindDirective(L, "target update", 13);
  EXPECT_STREQ(FrondGetDirectiveName(L, Update, 52), "target update");
  EXPECT_STREQ(FrondGetDirectiveName(L, Update, 0), "target_update");
  EXPECT_FALSE(
      FrondIsDirectiveInVersion(L, FrondFindDirective(L, "master", 6), 0));
  FrondClause Filter = FrondFindClause(L, "filter", 6);
  EXPECT_TRUE(FrondIsClauseInVersion(L, Filter, 0));
  EXPECT_FALSE(FrondIsClauseInVersion(L, Filter, 50));
  EXPECT_FALSE(FrondClauseHasProperty(L, Filter, "DataSharing"));
  EXPECT_TRUE(FrondClauseHasProperty(L, FrondFindClause(L, "shared", 6),
                                     "DataSharing"));

  std::string Kernel = "__omp_offloading_10_2f__Z1fi_l7";
  EXPECT_EQ(take(FrondPrettifyFunctionName(Kernel.data(), Kernel.size())),
            "omp target in f(int) @ 7 (" + Kernel + ")");
}

TEST(CTables, AListStopsAtItsCapacity) {
  FrondLanguageRef L = FrondGetOpenMP();
  FrondDirective Out[] = {-7, -7, -7};
  FrondDirective D = FrondFindDirective(L, "parallel for simd", 17);
  EXPECT_EQ(FrondGetLeafConstructs(L, D, Out, 2), 3U);
  EXPECT_THAT(Out, testing::ElementsAre(FrondFindDirective(L, "parallel", 8),
                                        FrondFindDirective(L, "for", 3), -7));
}
