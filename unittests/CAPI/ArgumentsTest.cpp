//===- ArgumentsTest.cpp - Null pointers and numbers out of range ---------===//

#include "Client.h"

#include <climits>

/// What \p Function returns when every argument is null or 0.
template <typename Result, typename... Parameters>
static Result withNothing(Result (*Function)(Parameters...)) {
  return Function(Parameters()...);
}

template <typename... Functions> static void expectZero(Functions... All) {
  int Index = 0;
  auto One = [&](auto Function) {
    EXPECT_FALSE(static_cast<bool>(withNothing(Function))) << Index;
    ++Index;
  };
  (One(All), ...);
}

TEST(CArguments, NullHandles) {
  expectZero(FrondGetNumDiagnostics, FrondGetDiagnostic,
             FrondGetDiagnosticSeverity, FrondGetDiagnosticId,
             FrondGetDiagnosticMessage, FrondGetDiagnosticReplacement,
             FrondGetDiagnosticFile, FrondGetDiagnosticLine,
             FrondGetDiagnosticColumn, FrondGetDiagnosticFunction,
             FrondGetNumNotes, FrondGetNote);
  expectZero(FrondGetLanguageName, FrondGetVersions, FrondGetNumDirectives,
             FrondGetDirectiveName, FrondIsDirectiveInVersion,
             FrondIsDirectiveInHost, FrondGetDirectiveAssociation,
             FrondGetDirectiveCategory, FrondDirectiveHasProperty,
             FrondIsEndDirective, FrondIsLeafConstruct,
             FrondIsCompositeConstruct, FrondIsCombinedConstruct,
             FrondGetLeafConstructs, FrondGetLeafOrCompositeConstructs,
             FrondGetNumClauses, FrondGetClauseName, FrondIsClauseInVersion,
             FrondClauseHasProperty, FrondIsAllowedClause, FrondGetClauses);
  expectZero(FrondGetRoot, FrondGetFirstChild, FrondGetNextSibling,
             FrondGetNodeKind, FrondGetNodePlace, FrondGetNodeText,
             FrondGetNodeName, FrondIsEndNode, FrondGetNodeKeyword,
             FrondGetNodeRole, FrondPrintNode);
  expectZero(FrondGetNumLeaves, FrondGetNumLeafClauses, FrondGetLeafClause,
             FrondGetLeafClauseSource, FrondIsLeafClauseImplied,
             FrondIsLeafClauseForWholeVariables, FrondLeafClauseHas,
             FrondGetNumLeafClauseArguments, FrondGetLeafClauseArgument,
             FrondPrintLeafClause);
  EXPECT_THAT(
      (std::vector<int>{
          withNothing(FrondFindDirective), withNothing(FrondFindClause),
          withNothing(FrondGetCompoundConstruct), withNothing(FrondGetLeaf),
          withNothing(FrondGetNodeDirective), withNothing(FrondGetNodeClause),
          withNothing(FrondGetLeafClauseKind)}),
      testing::Each(FROND_NONE));
  EXPECT_THAT((std::vector{withNothing(FrondParseDirective),
                           withNothing(FrondCheckDirective),
                           withNothing(FrondSplitDirective),
                           withNothing(FrondLowerMarkers)}),
              testing::Each(FrondBadArgument));
  EXPECT_EQ(withNothing(FrondGetNodeRange).End, 0U);
  EXPECT_EQ(withNothing(FrondGetDiagnosticRange).End, 0U);
  FrondDisposeString(nullptr);
  FrondClearDiagnostics(nullptr);
  FrondDisposeDiagnostics(nullptr);
  FrondDisposeTree(nullptr);
  FrondDisposeSplit(nullptr);
}

TEST(CArguments, Version) {
  EXPECT_THAT(
      readFile("CMakeLists.txt"),
      testing::HasSubstr(std::string("VERSION ") + FrondGetVersion() + " "));
}

TEST(CArguments, OnlyEmptyTextMayBeNull) {
  FrondLanguageRef L = FrondGetOpenMP();
  EXPECT_EQ(Parsed({}).Status, FrondFaultyInput);
  EXPECT_EQ(withNothing(FrondCheckSource), FrondSuccess);
  EXPECT_EQ(withNothing(FrondCheckMarker), FrondFaultyInput);
  EXPECT_EQ(take(withNothing(FrondPrettifyFunctionName)), "");

  Parsed Valid("barrier");
  FrondTreeRef Tree = Valid.Tree.get();
  EXPECT_EQ(FrondParseDirective(L, FrondHostC, nullptr, 3, &Tree, nullptr),
            FrondBadArgument);
  EXPECT_EQ(Tree, nullptr);
  EXPECT_EQ(FrondCheckSource("a.c", nullptr, 3, 0, 0, nullptr),
            FrondBadArgument);
  EXPECT_EQ(FrondCheckMarker(nullptr, 3, "", 0, nullptr), FrondBadArgument);
  EXPECT_EQ(FrondCheckMarker("", 0, nullptr, 3, nullptr), FrondBadArgument);
  EXPECT_EQ(FrondPrettifyFunctionName(nullptr, 3), nullptr);
  EXPECT_EQ(FrondFindDirective(L, nullptr, 3), FROND_NONE);
  EXPECT_EQ(FrondFindClause(L, nullptr, 3), FROND_NONE);
  EXPECT_EQ(FrondGetCompoundConstruct(L, nullptr, 3), FROND_NONE);
  EXPECT_FALSE(FrondDirectiveHasProperty(L, 0, nullptr));
  EXPECT_EQ(Leaves(Valid, {"i", nullptr}).Status, FrondBadArgument);
}

TEST(CArguments, NumbersOutOfRange) {
  FrondLanguageRef L = FrondGetOpenMP();
  FrondDirective For = FrondFindDirective(L, "for", 3);
  // The enumerators have 16 bits, which a number must not be cut down to.
  for (int Bad :
       {FROND_NONE, INT_MIN, INT_MAX, For + 65536, FrondGetNumDirectives(L)}) {
    EXPECT_EQ(FrondGetDirectiveName(L, Bad, 0), nullptr);
    EXPECT_EQ(FrondGetClauseName(L, Bad, 0), nullptr);
    EXPECT_FALSE(FrondIsLeafConstruct(L, Bad));
    EXPECT_FALSE(FrondIsAllowedClause(L, For, Bad, 0));
    EXPECT_FALSE(FrondIsDirectiveInHost(L, For, Bad));
    EXPECT_EQ(FrondGetClauses(L, For, Bad, 0, nullptr, 0), 0U);
    EXPECT_EQ(FrondGetLeafOrCompositeConstructs(L, Bad, nullptr, 0), 0U);
    FrondDirective Parts[] = {Bad, For};
    EXPECT_EQ(FrondGetCompoundConstruct(L, Parts, 1), FROND_NONE);
    EXPECT_EQ(FrondGetCompoundConstruct(L, Parts, 2), FROND_NONE);
    EXPECT_EQ(Parsed("barrier", Bad).Status, FrondBadArgument);
  }
  std::vector<FrondDirective> Many(1000, For);
  EXPECT_EQ(FrondGetCompoundConstruct(L, Many.data(), Many.size()), FROND_NONE);
  EXPECT_EQ(FrondGetCompoundConstruct(L, Many.data(), 0), FROND_NONE);

  Parsed P("for private(x)");
  FrondSplitRef Split = nullptr;
  EXPECT_EQ(FrondCheckDirective(P.Tree.get(), 47, nullptr, nullptr),
            FrondBadArgument);
  EXPECT_EQ(FrondSplitDirective(P.root(), 47, nullptr, 0, &Split),
            FrondBadArgument);
  EXPECT_EQ(
      FrondSplitDirective(FrondGetFirstChild(P.root()), 0, nullptr, 0, &Split),
      FrondBadArgument);
  EXPECT_EQ(FrondCheckSource("a.c", "", 0, 47, 0, nullptr), FrondBadArgument);
  EXPECT_EQ(FrondCheckSource("a.c", "", 0, 0, 52, nullptr), FrondBadArgument);
  EXPECT_EQ(FrondCheckSource("a.c", "\xFF\xFE#\0", 4, 0, 0, nullptr),
            FrondBadArgument);

  Leaves One(P);
  EXPECT_EQ(FrondGetLeaf(One.Split.get(), 1), FROND_NONE);
  EXPECT_EQ(One.clause(1, 0), nullptr);
  EXPECT_EQ(One.clause(0, SIZE_MAX), nullptr);
  EXPECT_EQ(FrondGetLeafClauseArgument(One.clause(0, 0), 1), nullptr);
  EXPECT_FALSE(FrondLeafClauseHas(One.clause(0, 0), "no such word"));
  EXPECT_EQ(P.Diags[SIZE_MAX], nullptr);
}
