//===- SplitterTest.cpp - Which leaf gets which clause --------------------===//

#include "Parsed.h"

#include "frond/OpenMP/OMP.h"

using namespace frond::omp;
using namespace frond::test;
using namespace testing;

static void expectSplit(std::string_view Text, const Strings &Leaves,
                        const SplitOptions &Options = {}) {
  Parsed P(Text);
  EXPECT_FALSE(hasErrors(P.check(Options.Version))) << Text;
  EXPECT_EQ(P.split(Options), Leaves) << Text;
}

TEST(Splitter, FollowsEachClausesDistribution) {
  expectSplit("target parallel for simd if(c) private(p) nowait collapse(2) "
              "num_threads(4)",
              {"target: if(c) nowait", "parallel: if(c) num_threads(4)",
               "for:", "simd: if(c) private(p) collapse(2)"});
  expectSplit("task untied", {"task: untied"});
}

TEST(Splitter, HoldsToTheVersion) {
  expectSplit("target teams if(c) thread_limit(2)",
              {"target: if(c)", "teams: thread_limit(2)"}, {50, {}});
  expectSplit("target teams if(c) thread_limit(2)",
              {"target: if(c) thread_limit(2)", "teams: if(c) thread_limit(2)"},
              {52, {}});
  expectSplit("parallel master taskloop if(c)",
              {"parallel: if(c)", "master:", "taskloop: if(c)"});

  Parsed P("parallel for nowait ordered");
  SplitDirective Result;
  EXPECT_FALSE(Result.split(P.root(), {52, {}}));
  ASSERT_THAT(Result.clauses(1), SizeIs(1));
  EXPECT_EQ(Result.clauses(1).front().Kind, OMPC_ordered);
}

TEST(Splitter, AppliesTheNameModifierFirst) {
  expectSplit(
      "target parallel for private(target parallel: x) firstprivate(for: y) "
      "collapse(for: 2)",
      {"target:", "parallel: private(x)", "for: firstprivate(y) collapse(2)"});
  expectSplit("target simd firstprivate(a) lastprivate(simd: a)",
              {"target: firstprivate(a)", "simd: lastprivate(a)"});
  expectSplit("parallel target_data map(x) if(target_exit_data: c)",
              {"parallel:", "target data: map(x) if(target exit data: c)"});
}

TEST(Splitter, FirstAndLastPrivate) {
  expectSplit(
      "target teams distribute parallel for firstprivate(a, b) map(b[0:n])",
      {"target: firstprivate(a) map(b[0:n])", "teams: +shared(a, b)",
       "distribute: firstprivate(a, b)", "parallel: +shared(a, b)",
       "for: firstprivate(a, b)"});
  expectSplit("target parallel for firstprivate(a) lastprivate(a, b)",
              {"target: +map(tofrom: a, b)", "parallel: +shared(a) +shared(b)",
               "for: firstprivate(a) lastprivate(a, b)"});
  expectSplit("parallel target firstprivate(a) map(a[:n])",
              {"parallel: firstprivate(a)", "target: map(a[:n])"});
  expectSplit("target simd firstprivate(a, p) lastprivate(a) map(p[:n])",
              {"target: firstprivate(p) +map(tofrom: a) map(p[:n])",
               "simd: lastprivate(a)"});
  expectSplit(
      "taskloop simd lastprivate(conditional: a)",
      {"taskloop: lastprivate(a)", "simd: lastprivate(conditional: a)"});
}

TEST(Splitter, Reductions) {
  expectSplit("target teams loop reduction(+: a[0:n], s) map(s)",
              {"target: +map(tofrom: a[0:n]) map(s)", "teams: +shared(a, s)",
               "loop: reduction(+: a[0:n], s)"});
  expectSplit("teams distribute parallel for reduction(task, *: s)",
              {"teams: reduction(*: s)", "distribute:", "parallel: +shared(s)",
               "for: reduction(task, *: s)"});
  expectSplit(
      "for simd reduction(inscan, +: s)",
      {"for: reduction(inscan, +: s)", "simd: reduction(inscan, +: s)"});
  expectSplit("taskloop simd in_reduction(max: s)",
              {"taskloop: in_reduction(max: s)", "simd: +reduction(max: s)"});
}

TEST(Splitter, LinearStandsForFirstAndLastPrivate) {
  expectSplit("parallel for simd linear(i, x: 2)",
              {"parallel: +shared(x) +shared(i)",
               "for: +firstprivate(x) +lastprivate(i, x)",
               "simd: linear(i, x: 2)"},
              {0, {"i"}});
  expectSplit("target simd linear(x)",
              {"target: +map(tofrom: x)", "simd: linear(x)"});
}

TEST(Splitter, AllocateFollowsThePrivateCopies) {
  expectSplit(
      "target parallel for allocate(m: a, b) private(a) firstprivate(b)",
      {"target: allocate(m: b) firstprivate(b)", "parallel: +shared(b)",
       "for: allocate(m: a, b) private(a) firstprivate(b)"});
}

TEST(Splitter, FortranNamesIgnoreCase) {
  EXPECT_THAT(
      Parsed("TARGET TEAMS REDUCTION(+:S) MAP(s)", HostLanguage::Fortran)
          .split(),
      ElementsAre("target: map(s)", "teams: reduction(+: S)"));
  expectSplit("target teams reduction(+:S) map(s)",
              {"target: +map(tofrom: S) map(s)", "teams: reduction(+: S)"});
}

TEST(Splitter, OpenACC) {
  EXPECT_THAT(
      Parsed("parallel loop private(p) reduction(+: a, b) copyin(b) gang "
             "device_type(host) async seq",
             HostLanguage::C, getOpenACCGrammar())
          .split(),
      ElementsAre(
          "parallel: +copy(a) copyin(b) device_type(host) async",
          "loop: private(p) reduction(+: a, b) gang device_type(host) seq"));
}

TEST(Splitter, SaysWhy) {
  auto Why = [](std::string_view Clause) {
    Parsed P("target teams distribute parallel for " + std::string(Clause));
    SplitDirective Result;
    Result.split(P.root());
    for (std::size_t Leaf = 0;; ++Leaf)
      if (!Result.clauses(Leaf).empty())
        return Result.clauses(Leaf).front().Why;
  };
  EXPECT_EQ(Why("map(x)"), Reason::OnlyLeaf);
  EXPECT_EQ(Why("if(c)"), Reason::EveryLeaf);
  EXPECT_EQ(Why("firstprivate(x)"), Reason::EveryLeafBut);
  EXPECT_EQ(Why("private(x)"), Reason::InnermostLeaf);
  EXPECT_EQ(Why("nowait"), Reason::OutermostLeaf);
  EXPECT_EQ(Why("collapse(2)"), Reason::WholeConstruct);
  EXPECT_EQ(Why("if(teams: c)"), Reason::Named);
  EXPECT_EQ(Why("allocate(x) private(x)"), Reason::Privatized);
  EXPECT_EQ(Why("lastprivate(x)"), Reason::Implied);
}

TEST(Splitter, LeafClausesAnswerForTheirOwnModifiers) {
  Parsed P("target teams distribute parallel for reduction(task, +: s)");
  SplitDirective Result;
  ASSERT_TRUE(Result.split(P.root()));
  const LeafClause &Map = Result.clauses(0).front();
  EXPECT_TRUE(Map.has(OMPW_tofrom));
  EXPECT_FALSE(Map.has(OMPW_add));
  EXPECT_EQ(Map.Source.kind(), OMPC_reduction);
  EXPECT_TRUE(Result.clauses(1).front().has(OMPW_add));
  EXPECT_FALSE(Result.clauses(1).front().has(OMPW_task));
  EXPECT_FALSE(Result.clauses(1).front().has(OMPW_reduction_modifier));
  EXPECT_TRUE(Result.clauses(4).front().has(OMPW_task));
}
