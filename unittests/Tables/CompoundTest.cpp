//===- CompoundTest.cpp - Splitting and composing OpenMP's names ----------===//
//
// compound-names.tsv is a model-labelled expansion of the specification's
// grammar, made apart from td/OMP/Compounds.td.
//
//===----------------------------------------------------------------------===//

#include "Support/Enumerators.h"
#include "frond/OpenMP/OMP.h"

#include <gmock/gmock.h>

#include <array>
#include <fstream>
#include <random>
#include <sstream>

using namespace frond::omp;
using frond::test::enumerators;
using testing::ElementsAre;
using testing::ElementsAreArray;

namespace {

using Directives = std::vector<Directive>;

std::vector<std::string> split(const std::string &Text, char Separator) {
  std::vector<std::string> Fields;
  std::istringstream In(Text);
  for (std::string Field; std::getline(In, Field, Separator);)
    Fields.push_back(Field);
  return Fields;
}

struct Row {
  std::string Name;
  Directives Leaves;
  VersionRange Versions;
  std::string Languages, Kind;
};

std::vector<Row> readRows() {
  auto Version = [](const std::string &Text) {
    return Text == "-" ? VersionRange::MaxValue
                       : (Text[0] - '0') * 10 + (Text[2] - '0');
  };
  std::ifstream In(FROND_TEST_DIR "/compound-names.tsv");
  std::vector<Row> Rows;
  std::string Line;
  for (std::getline(In, Line); std::getline(In, Line);) {
    std::vector<std::string> F = split(Line, '\t');
    Rows.push_back({F[0], {}, {Version(F[2]), Version(F[3])}, F[4], F[5]});
    for (const std::string &Leaf : split(F[1], ','))
      Rows.back().Leaves.push_back(getOpenMPDirectiveKind(Leaf));
  }
  return Rows;
}

TEST(Compound, EveryRowSplitsAndRecomposes) {
  const std::map<std::string, SourceLanguage> Languages = {
      {"C", SourceLanguage::C},
      {"Fortran", SourceLanguage::Fortran},
      {"C,Fortran", SourceLanguage::C | SourceLanguage::Fortran}};
  std::vector<Row> Rows = readRows();
  ASSERT_EQ(Rows.size(), 826U);
  for (const Row &R : Rows) {
    SCOPED_TRACE(R.Name);
    Directive D = getOpenMPDirectiveKind(R.Name);
    EXPECT_EQ(getOpenMPDirectiveName(D, 60), R.Name);
    EXPECT_THAT(getLeafConstructs(D), ElementsAreArray(R.Leaves));
    EXPECT_EQ(getCompoundConstruct(R.Leaves), D);
    EXPECT_EQ(getCompoundConstruct(getLeafOrCompositeConstructs(D)), D);
    EXPECT_EQ(getDirectiveLanguages(D), Languages.at(R.Languages));
    EXPECT_FALSE(isLeafConstruct(D));
    EXPECT_EQ(isCompositeConstruct(D), R.Kind == "composite");
    EXPECT_EQ(isCombinedConstruct(D), R.Kind == "combined");
    for (unsigned V : getOpenMPVersions())
      EXPECT_EQ(getDirectiveVersions(D).contains(V), R.Versions.contains(V));
  }
}

TEST(Compound, ThereAreNoOthers) {
  Directives All = enumerators<Directive>();
  EXPECT_EQ(std::count_if(All.begin(), All.end(),
                          [](Directive D) {
                            return !isLeafConstruct(D) && !isEndDirective(D);
                          }),
            826);
  EXPECT_EQ(getMaxLeafCount(), 8U);
}

TEST(Compound, PartsMayBeCompound) {
  for (const Row &R : readRows())
    for (size_t Cut = 1; Cut != R.Leaves.size(); ++Cut) {
      Span<Directive> Leaves = R.Leaves;
      Directive Head = getCompoundConstruct(Leaves.takeFront(Cut));
      Directive Tail = getCompoundConstruct(Leaves.dropFront(Cut));
      EXPECT_NE(Tail, OMPD_unknown) << R.Name;
      // "distribute parallel" is no directive.
      EXPECT_EQ(getCompoundConstruct({Head, Tail}),
                Head == OMPD_unknown ? Head : getOpenMPDirectiveKind(R.Name));
    }
}

TEST(Compound, RandomPartsAgreeWithAMap) {
  std::map<Directives, Directive> ByLeaves;
  Directives Pool;
  for (const Row &R : readRows()) {
    ByLeaves[R.Leaves] = getOpenMPDirectiveKind(R.Name);
    Pool.insert(Pool.end(), R.Leaves.begin(), R.Leaves.end());
  }
  for (Directive D : enumerators<Directive>())
    Pool.push_back(D);

  std::mt19937 Random(1);
  int NumFound = 0;
  for (int Round = 0; Round != 50000; ++Round) {
    Directives Parts(2 + Random() % (Round % 8 != 0 ? 3 : 40)), Leaves;
    for (Directive &Part : Parts) {
      Part = Pool[Random() % Pool.size()];
      for (Directive Leaf : getLeafConstructsOrSelf(Part))
        Leaves.push_back(Leaf);
    }
    auto Known = ByLeaves.find(Leaves);
    NumFound += Known != ByLeaves.end();
    ASSERT_EQ(getCompoundConstruct(Parts),
              Known == ByLeaves.end() ? OMPD_unknown : Known->second);
  }
  EXPECT_GT(NumFound, 1000);
}

TEST(Compound, TakesAnyContiguousRange) {
  const Directive Array[] = {OMPD_parallel, OMPD_for_simd};
  EXPECT_EQ(getCompoundConstruct(Array), OMPD_parallel_for_simd);
  EXPECT_EQ(getCompoundConstruct(std::array{OMPD_for, OMPD_simd}),
            OMPD_for_simd);
  EXPECT_EQ(getCompoundConstruct(Directives{OMPD_task}), OMPD_task);
  EXPECT_EQ(getCompoundConstruct({OMPD_for_simd}), OMPD_for_simd);
  EXPECT_EQ(getCompoundConstruct({}), OMPD_unknown);
}

TEST(Compound, NeverGivesAnEndDirective) {
  EXPECT_THAT(getLeafConstructs(OMPD_end_do_simd),
              ElementsAre(OMPD_do, OMPD_simd));
  EXPECT_EQ(getCompoundConstruct({OMPD_do, OMPD_simd}), OMPD_do_simd);
  for (Directive D : enumerators<Directive>())
    EXPECT_FALSE(isEndDirective(getCompoundConstruct({D})));
}

TEST(Compound, KeepsCompositesTogether) {
  EXPECT_THAT(
      getLeafOrCompositeConstructs(OMPD_target_teams_distribute_parallel_for),
      ElementsAre(OMPD_target, OMPD_teams, OMPD_distribute_parallel_for));
  EXPECT_THAT(getLeafOrCompositeConstructs(OMPD_parallel_masked_taskloop_simd),
              ElementsAre(OMPD_parallel, OMPD_masked, OMPD_taskloop_simd));
  EXPECT_THAT(getLeafOrCompositeConstructs(OMPD_for_simd),
              ElementsAre(OMPD_for_simd));
  EXPECT_THAT(getLeafOrCompositeConstructs(OMPD_barrier),
              ElementsAre(OMPD_barrier));
  EXPECT_TRUE(getLeafConstructs(OMPD_barrier).empty());
}

} // namespace
