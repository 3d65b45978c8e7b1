//===- PrinterTest.cpp - Canonical text, and trees built in code ----------===//

#include "Parsed.h"

#include "frond/OpenMP/OMP.h"
#include "frond/Syntax/Builder.h"

using namespace frond::omp;
using namespace frond::test;
using namespace testing;

static std::string canonical(std::string_view Text,
                             HostLanguage Host = HostLanguage::C) {
  Parsed P(Text, Host);
  expectRoundTrip(P);
  return print(P.root());
}

TEST(Printer, SpacesAndSpellsOneWay) {
  EXPECT_EQ(canonical("#pragma omp  for,private( a,b ),schedule(static,n +1)"),
            "for private(a, b) schedule(static, n +1)");
  EXPECT_EQ(canonical("target_update to(present mapper(m):s . a[ 1 : n ])"),
            "target update to(present, mapper(m): s.a[1:n])");
  EXPECT_EQ(canonical("simd linear(val(a,b):2)"), "simd linear(val(a, b): 2)");
  EXPECT_EQ(
      canonical(
          "metadirective when(device = {kind(a,b)}:) otherwise(for,nowait)"),
      "metadirective when(device={kind(a, b)}:) otherwise(for nowait)");
  EXPECT_EQ(canonical("target update to(a[0: :s])", HostLanguage::Cxx),
            "target update to(a[0: :s])");
}

TEST(Printer, KeepsAClauseOutOfTheName) {
  EXPECT_EQ(canonical("for,simd"), "for, simd");
  EXPECT_EQ(canonical("target,update"), "target, update");
  EXPECT_EQ(canonical("cancel,for"), "cancel for");
}

TEST(Printer, WritesFortran) {
  constexpr HostLanguage Host = HostLanguage::Fortran;
  EXPECT_EQ(canonical("PARALLELDO REDUCTION(.AND.:A(1:N,J))", Host),
            "parallel do reduction(.and.: A(1:N, J))");
  EXPECT_EQ(canonical("ENDDO NOWAIT", Host), "end do nowait");
  EXPECT_EQ(canonical("parallel+do", Host), "parallel do");
  EXPECT_EQ(printName(getOpenMPGrammar(), OMPD_task_loop, Host), "task+loop");
  EXPECT_EQ(printName(getOpenMPGrammar(), OMPD_task_loop, HostLanguage::C),
            "task loop");
}

static std::string build(const DirectiveBuilder &Builder) {
  DirectiveTree Tree;
  DiagnosticList Diags;
  return Builder.build(Tree, Diags) ? print(Tree.root())
                                    : Diags.front().Message;
}

static DirectiveBuilder start(DirectiveId Kind,
                              HostLanguage Host = HostLanguage::C) {
  return {getOpenMPGrammar(), Kind, Host};
}

TEST(Builder, MakesWhatTheParserWould) {
  DirectiveTree Tree;
  DiagnosticList Diags;
  ASSERT_TRUE(start(OMPD_parallel_for_simd)
                  .add(OMPC_reduction, {OMPW_add}, {"sum", "a[0:n]"})
                  .add(OMPC_schedule, {OMPW_dynamic, std::string("f(1, 2)")})
                  .add(OMPC_if, {OMPD_simd}, {"c"})
                  .add(OMPC_aligned, {}, {"p"}, {"64"})
                  .add(OMPC_ordered)
                  .build(Tree, Diags));
  EXPECT_EQ(Tree,
            Parsed("parallel for simd reduction(+:sum,a[0:n]) "
                   "schedule(dynamic,f(1, 2)) if(simd:c) aligned(p:64) ordered")
                .Tree);
  EXPECT_EQ(build(start(OMPD_for).add(OMPC_simd)), "for, simd");
  EXPECT_EQ(build(start(OMPD_critical).add({}, {"lock"})), "critical(lock)");
}

TEST(Builder, SpellsOperatorsForTheHost) {
  EXPECT_EQ(build(start(OMPD_do, HostLanguage::Fortran)
                      .add(OMPC_reduction, {OMPW_bit_xor}, {"x"})),
            "do reduction(ieor: x)");
}

TEST(Builder, TextStaysOneOperand) {
  for (const char *Text : {"a) shared(b", "a, b", "task: a"})
    EXPECT_THAT(build(start(OMPD_task).add(OMPC_private, {Text})),
                HasSubstr("is not a single operand"))
        << Text;
  EXPECT_THAT(build(start(OMPD_task).add(OMPC_if, {"(a"})),
              HasSubstr("never closed"));
}

TEST(Builder, RefusesWhatIsNoDirective) {
  EXPECT_THAT(build(start({})), HasSubstr("expected the name"));
  EXPECT_THAT(build(start(OMPD_task).add(OMPC_private)),
              HasSubstr("needs an argument"));
}
