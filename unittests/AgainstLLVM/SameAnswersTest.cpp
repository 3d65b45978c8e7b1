//===- SameAnswersTest.cpp - Tables from LLVM's descriptions --------------===//

#include "ACC.h.inc"
#include "OMP.h.inc"

#include "ACC.inc"
#include "OMP.inc"

#include "Languages.h"

#include <gtest/gtest.h>

#include <random>

namespace {

constexpr unsigned LastVersion = 101; // Beyond all that the descriptions name.

template <typename Language> struct SameAnswers : testing::Test {};

template <typename Range> auto ends(Range Versions) {
  return std::pair<int, int>(Versions.Min, Versions.Max);
}

/// Pairs each of our enumerators with LLVM's of the same name.
template <typename Language, typename OurList, typename TheirList>
auto pairUp(const OurList &OurValues, const TheirList &TheirValues) {
  std::vector<
      std::pair<typename OurList::value_type, typename TheirList::value_type>>
      Pairs;
  for (auto Our : OurValues)
    for (auto Their : TheirValues)
      if (Language::Ours::name(Our) == Language::Theirs::name(Their))
        Pairs.emplace_back(Our, Their);
  EXPECT_EQ(Pairs.size(), OurValues.size());
  EXPECT_EQ(Pairs.size(), TheirValues.size());
  return Pairs;
}

template <typename Language> auto directivePairs() {
  return pairUp<Language>(Language::Ours::directives(),
                          Language::Theirs::directives());
}
template <typename Language> auto clausePairs() {
  return pairUp<Language>(Language::Ours::clauses(),
                          Language::Theirs::clauses());
}

using Languages = testing::Types<OpenMP, OpenACC>;
TYPED_TEST_SUITE(SameAnswers, Languages, );

TYPED_TEST(SameAnswers, Names) {
  using Ours = typename TypeParam::Ours;
  using Theirs = typename TypeParam::Theirs;
  std::set<std::string> Texts = {
      "",      "nonsense", "PARALLEL",         "parallel ",
      "pcopy", "dtype",    "present_or_create"};
  auto CompareNames = [&](const auto &Pairs) {
    for (auto [Our, Their] : Pairs)
      for (unsigned Version = 0; Version <= LastVersion; ++Version) {
        // Between two spellings' versions LLVM has no name, and we the oldest.
        std::string Name = Theirs::name(Their, Version);
        EXPECT_EQ(Ours::name(Our, Version),
                  Name.empty() ? Theirs::name(Their) : Name)
            << Version;
        Texts.insert(Name);
      }
  };
  CompareNames(directivePairs<TypeParam>());
  CompareNames(clausePairs<TypeParam>());

  auto CompareFinds = [](const auto &Our, const auto &Their) {
    EXPECT_EQ(Ours::name(Our.first), Theirs::name(Their.first));
    EXPECT_EQ(ends(Our.second), ends(Their.second));
  };
  for (const std::string &Text : Texts) {
    SCOPED_TRACE(Text);
    CompareFinds(Ours::findDirective(Text), Theirs::findDirective(Text));
    CompareFinds(Ours::findClause(Text), Theirs::findClause(Text));
  }
}

TYPED_TEST(SameAnswers, AllowedClauses) {
  auto Clauses = clausePairs<TypeParam>();
  for (auto [OurD, TheirD] : directivePairs<TypeParam>())
    for (auto [OurC, TheirC] : Clauses)
      for (unsigned Version = 0; Version <= LastVersion; ++Version)
        ASSERT_EQ(isAllowedClauseForDirective(OurD, OurC, Version),
                  isAllowedClauseForDirective(TheirD, TheirC, Version))
            << TypeParam::Ours::name(OurC) << " on "
            << TypeParam::Ours::name(OurD) << " in " << Version;
}

TYPED_TEST(SameAnswers, AssociationCategoryAndLanguages) {
  for (auto [Our, Their] : directivePairs<TypeParam>()) {
    SCOPED_TRACE(TypeParam::Ours::name(Our));
    EXPECT_EQ(getAssociationName(getDirectiveAssociation(Our)),
              nameOfTheirs(getDirectiveAssociation(Their)));
    EXPECT_EQ(static_cast<int>(getDirectiveCategory(Our)),
              static_cast<int>(getDirectiveCategory(Their)));
    EXPECT_EQ(static_cast<int>(getDirectiveLanguages(Our)),
              static_cast<int>(getDirectiveLanguages(Their)));
  }
}

template <typename Side, typename Range>
std::vector<std::string> names(const Range &Directives) {
  std::vector<std::string> Names;
  for (auto D : Directives)
    Names.push_back(Side::name(D));
  return Names;
}

// LLVM has the queries below only for OpenMP.
using Ours = OpenMP::Ours;
using Theirs = OpenMP::Theirs;

TEST(SameOpenMPAnswers, Decomposition) {
  EXPECT_EQ(frond::omp::getMaxLeafCount(), llvm::omp::getMaxLeafCount());
  for (auto [Our, Their] : directivePairs<OpenMP>()) {
    SCOPED_TRACE(Ours::name(Our));
    llvm::SmallVector<llvm::omp::Directive> Buffer;
    EXPECT_EQ(names<Ours>(getLeafConstructs(Our)),
              names<Theirs>(getLeafConstructs(Their)));
    EXPECT_EQ(names<Ours>(getLeafConstructsOrSelf(Our)),
              names<Theirs>(getLeafConstructsOrSelf(Their)));
    EXPECT_EQ(names<Ours>(getLeafOrCompositeConstructs(Our)),
              names<Theirs>(getLeafOrCompositeConstructs(Their, Buffer)));
    EXPECT_EQ(isLeafConstruct(Our), isLeafConstruct(Their));
    EXPECT_EQ(isCompositeConstruct(Our), isCompositeConstruct(Their));
    EXPECT_EQ(isCombinedConstruct(Our), isCombinedConstruct(Their));
  }
}

TEST(SameOpenMPAnswers, Composition) {
  auto Pairs = directivePairs<OpenMP>();
  auto Compare = [](const decltype(Pairs) &Parts) {
    std::vector<frond::omp::Directive> Our;
    std::vector<llvm::omp::Directive> Their;
    for (auto Part : Parts) {
      Our.push_back(Part.first);
      Their.push_back(Part.second);
    }
    EXPECT_EQ(Ours::name(getCompoundConstruct(Our)),
              Theirs::name(getCompoundConstruct(Their)))
        << testing::PrintToString(names<Ours>(Our));
  };
  Compare({});
  for (auto First : Pairs) {
    if (!isEndDirective(First.first)) // LLVM gives a lone one back.
      Compare({First});
    for (auto Second : Pairs)
      Compare({First, Second});
  }

  std::map<frond::omp::Directive, llvm::omp::Directive> TheirOf(Pairs.begin(),
                                                                Pairs.end());
  std::mt19937 Random(1);
  for (auto Whole : Pairs) {
    decltype(Pairs) Leaves;
    for (auto Leaf : getLeafConstructs(Whole.first))
      Leaves.emplace_back(Leaf, TheirOf[Leaf]);
    for (int Round = 0; Round != 20; ++Round) {
      Compare(Leaves);
      std::shuffle(Leaves.begin(), Leaves.end(), Random);
    }
  }
}

#define COMPARE_VALUES(Space, Language, Enum, First, Last)                     \
  for (int Number = (First); Number <= (Last); ++Number) {                     \
    std::string Name(                                                          \
        get##Language##Enum##Name(static_cast<llvm::Space::Enum>(Number)));    \
    EXPECT_EQ(                                                                 \
        get##Language##Enum##Name(static_cast<frond::Space::Enum>(Number)),    \
        Name);                                                                 \
    for (const std::string &Text : {Name, Name + "x"})                         \
      EXPECT_EQ(static_cast<int>(frond::Space::get##Enum(Text)),               \
                static_cast<int>(llvm::Space::get##Enum(Text)))                \
          << Text;                                                             \
  }

TEST(SameValues, EveryEnumeration) {
  COMPARE_VALUES(omp, OpenMP, BindKind, 1, 3)
  COMPARE_VALUES(omp, OpenMP, CancellationConstructType, 1, 5)
  COMPARE_VALUES(omp, OpenMP, GrainsizeType, 1, 2)
  COMPARE_VALUES(omp, OpenMP, MemoryOrderKind, 1, 6)
  COMPARE_VALUES(omp, OpenMP, NumTasksType, 1, 2)
  COMPARE_VALUES(omp, OpenMP, NumThreadsType, 1, 2)
  COMPARE_VALUES(omp, OpenMP, OrderKind, 1, 2)
  COMPARE_VALUES(omp, OpenMP, ProcBindKind, 2, 7)
  COMPARE_VALUES(omp, OpenMP, ScheduleKind, 2, 7)
  COMPARE_VALUES(acc, OpenACC, DefaultValue, 0, 1)
}

} // namespace
