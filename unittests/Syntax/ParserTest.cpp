//===- ParserTest.cpp - The shape of the tree, recovery and limits --------===//

#include "Parsed.h"

#include "frond/OpenMP/OMP.h"

using namespace frond::omp;
using namespace frond::test;
using namespace testing;

static Strings texts(Children<Item> Items) {
  Strings Texts;
  for (Item I : Items)
    Texts.emplace_back(I.text());
  return Texts;
}

static std::string repeat(std::string_view Text, std::size_t Count) {
  std::string All;
  while (Count-- != 0)
    All += Text;
  return All;
}

TEST(Parser, GivesKindsAndRanges) {
  Parsed P("#pragma omp  parallel  for schedule( monotonic : dynamic, n+1 ) ");
  EXPECT_EQ(P.root().kind(), OMPD_parallel_for);
  EXPECT_EQ(P.root().name(), "parallel  for");
  EXPECT_EQ(P.root().nameRange().Begin, 13U);
  ParsedClause C = P.clause();
  EXPECT_EQ(C.kind(), OMPC_schedule);
  EXPECT_EQ(C.text(), "schedule( monotonic : dynamic, n+1 )");
  EXPECT_THAT(texts(C.items(Place::Modifier)), ElementsAre("monotonic"));
  EXPECT_THAT(texts(C.arguments()), ElementsAre("dynamic", "n+1"));
  EXPECT_EQ(C.find(OMPW_kind)->keyword(), OMPW_dynamic);
  EXPECT_EQ(C.find(OMPW_chunk_size)->kind(), NodeKind::Expression);
  EXPECT_FALSE(C.has(OMPW_simd));
  EXPECT_FALSE(P.root().has(OMPC_nowait));
}

TEST(Parser, TakesVariablesApart) {
  Parsed P("target map(s.p->a[i + 1][:n])");
  Item Variable = P.clause().arguments().front();
  EXPECT_EQ(Variable.name(), "s");
  Children<Item> Steps = Variable.children();
  ASSERT_THAT(texts(Steps), ElementsAre(".p", "->a", "i + 1", ":n"));
  EXPECT_EQ(Steps[1].kind(), NodeKind::Member);
  EXPECT_EQ(Steps[1].name(), "a");
  EXPECT_EQ(Steps[2].kind(), NodeKind::Element);
  EXPECT_EQ(Steps[3].kind(), NodeKind::Section);
  EXPECT_THAT(texts(Steps[3].children()), ElementsAre("", "n"));
}

TEST(Parser, OperatorsHaveOneWordInAllLanguages) {
  Parsed C("parallel reduction(&&: x)");
  Parsed Fortran("parallel reduction(.AND.: x)", HostLanguage::Fortran);
  EXPECT_TRUE(C.clause().has(OMPW_logical_and));
  EXPECT_TRUE(Fortran.clause().has(OMPW_logical_and));
}

TEST(Parser, ReadsIterators) {
  Parsed P("task depend(iterator(long i = 0:n:2), in: a[i])");
  Item Iterator = P.clause().find(OMPW_iterator)->children().front();
  EXPECT_EQ(Iterator.name(), "i");
  EXPECT_EQ(Iterator.children()[0].text(), "long");
  EXPECT_THAT(texts(Iterator.children()[1].children()),
              ElementsAre("0", "n", "2"));
}

TEST(Parser, ReadsSelectorsAndVariants) {
  Parsed P("metadirective when(user={condition(score(3): n > 1)}: teams loop "
           "bind(teams))");
  Item Trait = P.clause().find(OMPW_user)->children().front();
  EXPECT_EQ(Trait.keyword(), OMPW_condition);
  EXPECT_EQ(Trait.children()[0].name(), "3");
  EXPECT_EQ(Trait.children()[1].text(), "n > 1");
  ParsedDirective Variant = P.clause().arguments().front().asDirective();
  EXPECT_EQ(Variant.kind(), OMPD_teams_loop);
  EXPECT_TRUE(Variant.has(OMPC_bind));
}

TEST(Parser, ReadsEndsOwnArgumentsAndNameModifiers) {
  Parsed End("end critical (lock)", HostLanguage::Fortran);
  EXPECT_TRUE(End.root().isEnd());
  EXPECT_EQ(End.root().kind(), OMPD_critical);
  EXPECT_THAT(texts(End.root().argument()->arguments()), ElementsAre("lock"));
  EXPECT_EQ(Parsed("target parallel for if(parallel for: c)")
                .clause()
                .nameModifier()
                ->directiveName(),
            OMPD_parallel_for);
}

TEST(Parser, KeepsExtensionsApart) {
  Parsed P("target ompx_bare(1, 2) nowait");
  EXPECT_TRUE(P.IsWellFormed);
  EXPECT_EQ(P.root().clauses().size(), 1U);
  EXPECT_EQ(P.root().extensions().front().text(), "ompx_bare(1, 2)");
  expectRoundTrip(P);
}

TEST(Parser, GoesOnAfterAFault) {
  Parsed P("parallel privat(a) shared(1) default(all) num_threads(2)");
  EXPECT_FALSE(P.IsWellFormed);
  EXPECT_THAT(P.Diags, SizeIs(3));
  EXPECT_EQ(print(P.root()), "parallel shared default num_threads(2)");
  EXPECT_THAT(P.check(), SizeIs(3));
}

TEST(Parser, ATreeCanBeUsedAgain) {
  Parsed P("masked filter(1)");
  ASSERT_TRUE(parse(getOpenMPGrammar(), HostLanguage::C,
                    P.Tree.text().substr(0, 6), P.Tree, P.Diags));
  EXPECT_EQ(P.Tree, Parsed("masked").Tree);
}

TEST(Parser, EqualityIgnoresSpellingButNotMeaning) {
  auto Tree = [](std::string_view Text) {
    return Parsed(Text, HostLanguage::Fortran).Tree;
  };
  EXPECT_EQ(Tree("TARGET_UPDATE, TO( A(1 : N) )"),
            Tree("target update to(a(1:n))"));
  EXPECT_NE(Tree("target update to(a(1:n))"), Tree("target update to(a(1:m))"));
  EXPECT_NE(Tree("target update to(a)"), Tree("target update from(a)"));
  EXPECT_NE(Parsed("flush(a)").Tree, Parsed("flush(A)").Tree);
}

TEST(Parser, RefusesWhatIsPastItsLimits) {
  auto Brackets = [](unsigned N) {
    return Parsed("task if" + repeat("(", N) + "c" + repeat(")", N));
  };
  auto Directives = [](unsigned N) {
    return Parsed(repeat("reverse apply(", N) + "reverse" + repeat(")", N));
  };
  EXPECT_TRUE(Brackets(MaxBracketDepth).IsWellFormed);
  EXPECT_TRUE(Directives(MaxDirectiveDepth).IsWellFormed);
  for (const Parsed &P :
       {Brackets(MaxBracketDepth + 1), Directives(MaxDirectiveDepth + 1),
        Parsed(std::string(MaxDirectiveSize + 1, ' '))})
    EXPECT_THAT(P.check(),
                ElementsAre(Field(&Diagnostic::Kind, DiagKind::TooComplex)));

  EXPECT_THAT(Parsed("task" + repeat(" oops", 1000)).Diags,
              SizeIs(MaxDiagnostics));
  EXPECT_THAT(Parsed("task" + repeat(" untied", 1000)).check(),
              SizeIs(MaxDiagnostics));
}

// Were any step quadratic, one of these would outlast the suite's timeout.
TEST(Parser, CopesWithMegabytes) {
  auto Long = [](std::string_view Text) {
    return repeat(Text, (1 << 20) / Text.size());
  };
  std::string Names, Numbers;
  for (int I = 1; I != 150000; ++I) {
    Names += "v" + std::to_string(I) + ",";
    Numbers += std::to_string(I) + ",";
  }
  const std::pair<std::string, bool> Inputs[] = {
      {"target teams loop map(" + Names + "a) firstprivate(" + Names +
           "b) allocate(" + Names + "b)",
       true},
      {"target parallel map(" + Long("x,") + "x) firstprivate(" + Long("x,") +
           "y)",
       false},
      {"target" + Long(" map(x)"), true},
      {"target" + Long(" map(to, always: x)"), true},
      {"target map(" + Long("always ") + ": x)", false},
      {"target map(a" + Long("[1].b") + ")", true},
      {"target uses_allocators(" + Long("a;") + "a)", true},
      {"interop init(" + Long("target,") + "target: x)", false},
      {"interchange permutation(" + Numbers + "n)", true},
      {"task depend(iterator(" + Long("i=0:1,") + "j=0:1), in: x)", false},
      {"declare variant(f) match(device={isa(" + Names + "a)})", true},
      {"metadirective" + Long(" when(user={condition(c)}: for nowait)"), true},
      {"ordered" + Long(" doacross(sink: i)"), true},
      {"task if(" + Long("a<") + "b)", true},
      {"task if(" + Long("1'") + "1)", true},
      {"task" + Long(" ompx_a"), true},
      {Long("parallel "), false},
      {Long("x"), false}};
  for (const auto &[Text, IsValid] : Inputs) {
    SCOPED_TRACE(Text.substr(0, 60));
    Parsed P(Text, HostLanguage::Cxx);
    EXPECT_EQ(hasErrors(P.check()), !IsValid);
    SplitDirective Result;
    EXPECT_EQ(Result.split(P.root()), P.root().kind().isValid());
    EXPECT_FALSE(print(P.root()).empty());
  }
  EXPECT_TRUE(Parsed("task " + Long("untied"), HostLanguage::FixedFormFortran)
                  .IsWellFormed);
}

TEST(Parser, LongListsHaveTheWordsOfShortOnes) {
  for (int Length : {1, 30, 31, 32, 33, 500}) {
    std::string List = "v";
    for (int I = 1; I != Length; ++I)
      List += ", v" + std::to_string(I);
    Parsed P("metadirective otherwise(for simd linear(" + List +
             ": val, step(2)) lastprivate(simd, conditional: " + List + "))");
    ASSERT_TRUE(P.IsWellFormed);
    ParsedClause Outer = P.root().clauses().front();
    ParsedDirective Inner = Outer.arguments().front().asDirective();
    for (ParsedClause C : {Outer, Inner.clauses()[0], Inner.clauses()[1]})
      for (std::size_t W = 0; W != Word_enumSize; ++W) {
        const void *First = nullptr;
        for (Item I : C.items())
          if (!First && (I.role() == WordId(W) || I.keyword() == WordId(W)))
            First = &I.node();
        std::optional<Item> Found = C.find(WordId(W));
        EXPECT_EQ(Found ? &Found->node() : nullptr, First);
      }
    EXPECT_EQ(Inner.clauses()[0].find(OMPW_step)->text(), "step(2)");
    EXPECT_EQ(Inner.clauses()[1].nameModifier()->text(), "simd");
  }
}
