//===- SyntaxTest.cpp - Parsing, checking and splitting from C ------------===//

#include "Client.h"

#include <random>

using testing::ElementsAre;

static std::string textOf(FrondNodeRef Node) {
  size_t Length = 0;
  const char *Text = FrondGetNodeText(Node, &Length);
  return {Text, Length};
}

TEST(CSyntax, WalksATree) {
  Parsed P("#pragma omp for schedule(dynamic,n+1) reduction(+:a[0:n]) nowait");
  ASSERT_EQ(P.Status, FrondSuccess);
  EXPECT_EQ(take(FrondPrintNode(P.root())),
            "for schedule(dynamic, n+1) reduction(+: a[0:n]) nowait");
  EXPECT_EQ(FrondGetNodeDirective(P.root()),
            FrondFindDirective(P.Language, "for", 3));
  EXPECT_EQ(FrondGetNextSibling(P.root()), nullptr);

  FrondNodeRef Schedule = FrondGetFirstChild(P.root());
  EXPECT_EQ(FrondGetNodeClause(Schedule),
            FrondFindClause(P.Language, "schedule", 8));
  EXPECT_EQ(take(FrondPrintNode(Schedule)), "schedule(dynamic, n+1)");
  FrondNodeRef Kind = FrondGetFirstChild(Schedule);
  FrondNodeRef Chunk = FrondGetNextSibling(Kind);
  EXPECT_STREQ(FrondGetNodeKeyword(Kind), "dynamic");
  EXPECT_STREQ(FrondGetNodeRole(Chunk), "chunk_size");
  EXPECT_EQ(FrondGetNodeKind(Chunk), FrondExpressionNode);
  EXPECT_EQ(textOf(Chunk), "n+1");
  EXPECT_EQ(FrondGetNodeRange(Chunk).Begin, 33U);
  EXPECT_EQ(FrondGetNextSibling(Chunk), nullptr);

  FrondNodeRef Plus = FrondGetFirstChild(FrondGetNextSibling(Schedule));
  FrondNodeRef Array = FrondGetNextSibling(Plus);
  EXPECT_EQ(FrondGetNodePlace(Plus), FrondPlaceModifier);
  EXPECT_STREQ(FrondGetNodeKeyword(Plus), "add");
  EXPECT_EQ(FrondGetNodeKind(Array), FrondVariableNode);
  size_t Length = 0;
  EXPECT_EQ(*FrondGetNodeName(Array, &Length), 'a');
  EXPECT_EQ(Length, 1U);
  EXPECT_EQ(FrondGetNodeKind(FrondGetFirstChild(Array)), FrondSectionNode);
}

TEST(CSyntax, OtherLanguages) {
  Parsed End("!$OMP END DO NOWAIT", FrondHostFortran);
  EXPECT_TRUE(FrondIsEndNode(End.root()));
  EXPECT_EQ(FrondGetNodeDirective(End.root()),
            FrondFindDirective(End.Language, "do", 2));
  Parsed Loop("parallel loop gang copy(a)", FrondHostC, FrondGetOpenACC());
  EXPECT_EQ(Leaves(Loop).text(), "[parallel copy(a)][loop gang]");
}

TEST(CSyntax, AFaultyDirectiveStillHasATree) {
  Parsed P("for reducton(+: s) nowait");
  EXPECT_EQ(P.Status, FrondFaultyInput);
  EXPECT_EQ(FrondGetDiagnosticSeverity(P.Diags[0]), FrondError);
  EXPECT_STREQ(FrondGetDiagnosticReplacement(P.Diags[0]), "reduction");
  EXPECT_EQ(FrondGetDiagnosticRange(P.Diags[0]).Begin, 4U);
  EXPECT_EQ(FrondGetDiagnosticRange(P.Diags[0]).End, 12U);
  EXPECT_EQ(FrondCheckDirective(P.Tree.get(), 0, nullptr, P.Diags.get()),
            FrondFaultyInput);
  EXPECT_THAT(P.Diags.places(), ElementsAre(":0:0 unknown-clause"));
}

TEST(CSyntax, Checks) {
  Parsed P("parallel master");
  uint32_t Versions = 0;
  EXPECT_EQ(FrondCheckDirective(P.Tree.get(), 0, &Versions, P.Diags.get()),
            FrondSuccess);
  EXPECT_EQ(Versions, 0b0111000U); // 5.0 to 5.2
  FrondDiagnosticRef Warning = P.Diags[0];
  for (int I = 0; I != 100; ++I)
    EXPECT_EQ(FrondCheckDirective(P.Tree.get(), 45, nullptr, P.Diags.get()),
              FrondFaultyInput);
  EXPECT_EQ(FrondGetDiagnosticSeverity(Warning), FrondWarning);
  EXPECT_STREQ(FrondGetDiagnosticId(P.Diags[100]), "needs-newer-version");
  FrondClearDiagnostics(P.Diags.get());
  EXPECT_EQ(FrondGetNumDiagnostics(P.Diags.get()), 0U);
}

TEST(CSyntax, Splits) {
  Parsed P("target teams loop reduction(+: a[0:n], s) bind(teams)");
  Leaves L(P);
  EXPECT_EQ(L.text(), "[target map(tofrom: a[0:n], s)][teams shared(a, s)]"
                      "[loop reduction(+: a[0:n], s) bind(teams)]");
  FrondLeafClauseRef Map = L.clause(0, 0), Shared = L.clause(1, 0);
  EXPECT_EQ(FrondGetLeafClauseKind(Map), FrondFindClause(P.Language, "map", 3));
  EXPECT_TRUE(FrondIsLeafClauseImplied(Map));
  EXPECT_FALSE(FrondIsLeafClauseImplied(L.clause(2, 0)));
  EXPECT_TRUE(FrondLeafClauseHas(Map, "tofrom"));
  EXPECT_FALSE(FrondLeafClauseHas(Map, "add"));
  EXPECT_TRUE(FrondLeafClauseHas(L.clause(2, 0), "add"));
  EXPECT_TRUE(FrondIsLeafClauseForWholeVariables(Shared));
  EXPECT_EQ(FrondGetLeafClauseSource(Shared), FrondGetFirstChild(P.root()));
  EXPECT_EQ(FrondGetNumLeafClauseArguments(Shared), 2U);
  EXPECT_EQ(textOf(FrondGetLeafClauseArgument(Shared, 1)), "s");

  Parsed Linear("distribute simd linear(i)");
  EXPECT_NE(Leaves(Linear).text(), Leaves(Linear, {"i"}).text());
  Parsed Stray("parallel schedule(static)");
  EXPECT_EQ(Leaves(Stray).Status, FrondFaultyInput);
  EXPECT_EQ(Leaves(Stray).Split, nullptr);
}

TEST(CSyntax, SplitsADirectiveInAClause) {
  Parsed P("metadirective otherwise(parallel for private(x))");
  FrondNodeRef Inner = FrondGetFirstChild(FrondGetFirstChild(P.root()));
  FrondSplitRef Split = nullptr;
  ASSERT_EQ(FrondSplitDirective(Inner, 52, nullptr, 0, &Split), FrondSuccess);
  EXPECT_EQ(
      textOf(FrondGetLeafClauseArgument(FrondGetLeafClause(Split, 1, 0), 0)),
      "x");
  FrondDisposeSplit(Split);
}

static std::vector<std::string>
checkFile(const char *Name, std::string_view Text, unsigned Version = 0) {
  Diagnostics Diags;
  FrondStatus Status =
      FrondCheckSource(Name, Text.data(), Text.size(), Version, 0, Diags.get());
  EXPECT_EQ(Status, Diags[0] ? FrondFaultyInput : FrondSuccess);
  return Diags.places();
}

TEST(CSyntax, ChecksAFile) {
  for (std::string End : {"\n", "\r\n", "\r"})
    EXPECT_THAT(checkFile("a.c", "int x;" + End + "#pragma omp barier" + End),
                ElementsAre("a.c:2:13 unknown-directive"));
  EXPECT_THAT(checkFile(nullptr, "!$omp barier"),
              ElementsAre(":1:7 unknown-directive"));
  EXPECT_THAT(checkFile("a.c", "!$omp barier"), ElementsAre());
  EXPECT_THAT(checkFile("a.f90", "!$omp taskwait nowait depend(in: x)", 50),
              ElementsAre("a.f90:1:16 needs-newer-version"));

  std::string Text =
      "void f() {\n#pragma omp single\n{\n#pragma omp barrier\n}}";
  Diagnostics Diags;
  FrondCheckSource("a.c", Text.data(), Text.size(), 0, 0, Diags.get());
  ASSERT_EQ(FrondGetNumNotes(Diags[0]), 1U);
  EXPECT_EQ(FrondGetDiagnosticLine(FrondGetNote(Diags[0], 0)), 2U);
  EXPECT_EQ(FrondGetDiagnosticSeverity(FrondGetNote(Diags[0], 0)), FrondNote);
}

/// Returns how many nodes there are.
static unsigned askEverything(FrondNodeRef Node, const std::string &Source) {
  FrondRange Where = FrondGetNodeRange(Node);
  EXPECT_EQ(textOf(Node), Source.substr(Where.Begin, Where.End - Where.Begin));
  EXPECT_NE(take(FrondPrintNode(Node)), "(null)");
  EXPECT_LT(FrondGetNodeClause(Node), FrondGetNumClauses(FrondGetOpenMP()));
  for (const char *Word : {FrondGetNodeRole(Node), FrondGetNodeKeyword(Node)})
    EXPECT_STRNE(Word, "");
  unsigned Count = 1;
  for (FrondNodeRef C = FrondGetFirstChild(Node); C; C = FrondGetNextSibling(C))
    Count += askEverything(C, Source);
  return Count;
}

TEST(CSyntax, AnyNodeOfDamagedTextAnswers) {
  std::vector<std::string> Lines;
  std::istringstream Cases(readFile("unittests/Syntax/Cases/syntax.txt"));
  for (std::string Line; std::getline(Cases, Line);)
    if (size_t End = Line.find(" =>"); End != std::string::npos) {
      Line.erase(std::remove(Line.data(), &Line[End], '`') - Line.data());
      Lines.push_back(Line);
    }
  std::mt19937 Random(1);
  unsigned Nodes = 0;
  for (int I = 0; I != 5000; ++I) {
    std::string Text = Lines[Random() % Lines.size()] + " ompx_a(b)";
    Text[Random() % Text.size()] = "(),: \0x"[Random() % 7];
    Parsed P(Text, Random() % 4);
    FrondCheckDirective(P.Tree.get(), 0, nullptr, nullptr);
    Leaves(P).text();
    Nodes += askEverything(P.root(), Text);
  }
  EXPECT_GT(Nodes, 10000U);
}
