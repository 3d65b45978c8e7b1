//===- SourceTest.cpp - Positions, kinds of file, and extreme input -------===//

#include "frond/Syntax/Source.h"
#include "frond/Syntax/Nesting.h"
#include "frond/Syntax/Parser.h"

#include "gmock/gmock.h"

#include <deque>

using namespace frond::syntax;
using testing::ElementsAre;
using testing::IsEmpty;

namespace {

std::string repeat(std::string_view Text, std::size_t Times) {
  std::string Result;
  while (Times-- != 0)
    Result += Text;
  return Result;
}

/// "line:column id" for each diagnostic.
std::vector<std::string> run(const char *Name, std::string_view Text) {
  LineTable Lines(Text);
  std::vector<std::string> Result;
  for (const Diagnostic &D : checkSource(Text, *getOptionsForFileName(Name))) {
    Position At = Lines.locate(D.Where.Begin);
    Result.push_back(std::to_string(At.Line) + ':' + std::to_string(At.Column) +
                     ' ' + std::string(D.id()));
  }
  return Result;
}

TEST(Source, AColumnIsACharacterInAnyEncoding) {
  for (const char *Letter :
       {"e", "\t", "\xC3\xA9", "\xE9", "\xB0", "\xE2\x82\xAC"})
    for (std::size_t Count : {1, 3000})
      EXPECT_THAT(
          run("a.c", "\n/*" + repeat(Letter, Count) + "*/ #pragma omp tusk\n"),
          ElementsAre("2:" + std::to_string(Count + 18) +
                      " unknown-directive"));
  EXPECT_THAT(
      run("a.f90", std::string("!$omp barrier ! \0\xFF'\n!$omp tusk", 30)),
      ElementsAre("2:7 unknown-directive"));
}

TEST(Source, TabsAreBlanks) {
  EXPECT_THAT(run("a.f", "c$omp\tdo\n\tdo i = 1,\n\t1 9\n10\tend do\n"
                         "c$omp\tend\tdo\nc$omp\tend\tdo\n\tend\n"),
              ElementsAre("6:7 unmatched-end"));
  EXPECT_THAT(run("a.c", "\t#\tpragma\tomp\ttask\tif\n;"),
              ElementsAre("1:20 missing-argument"));
}

TEST(Source, NestingPastTheLimitIsRefused) {
  const std::string Pragma = "#pragma omp flush\n";
  EXPECT_THAT(run("a.c", repeat("{", MaxStatementDepth) + '\n' + Pragma),
              IsEmpty());
  EXPECT_THAT(run("a.c", Pragma + repeat("{", 1000000)),
              ElementsAre("2:513 too-complex"));
  EXPECT_THAT(run("a.c", Pragma + repeat("#if A\n", 100000)),
              ElementsAre("258:1 too-complex"));
  EXPECT_THAT(run("a.c", repeat("#pragma omp task\n", 100000)),
              ElementsAre("513:13 too-complex"));
  EXPECT_THAT(run("a.c", repeat("#pragma omp begin declare target\n", 9999)),
              ElementsAre("513:13 too-complex"));
  EXPECT_THAT(run("a.cpp", "[[omp::" + repeat("sequence(", 99999) +
                               repeat(")", 99999) + "]];"),
              ElementsAre("1:152 too-complex"));
  EXPECT_THAT(run("a.f90", "!$omp flush\n" + repeat("do\n", 100000)),
              ElementsAre("514:1 too-complex"));
}

// In quadratic time, any of these would outlast the suite's timeout.
TEST(Source, LongInputIsReadToItsEnd) {
  constexpr std::size_t Times = 500000;
  auto LastOf = [](const char *Name, const std::string &Text) {
    std::vector<std::string> All = run(Name, Text);
    return All.empty() ? "" : All.back().substr(All.back().find(':'));
  };
  for (const char *Piece : {"x + ",
                            "(",
                            "a ",
                            "M(x) ",
                            "if (a) b; else ",
                            "case 1: ",
                            "\\\n",
                            "/**/",
                            "'",
                            "R\"",
                            "_Pragma ",
                            "_Pragma(",
                            "[[a]] ",
                            "[ ",
                            "1'",
                            "// \\\n",
                            " ",
                            "#if A\n#endif\n",
                            "_Pragma(\"omp flush\") ",
                            "omp ",
                            "\\ "})
    EXPECT_EQ(LastOf("a.cpp", repeat(Piece, Times) + "\n\n#pragma omp tusk\n"),
              ":13 unknown-directive")
        << Piece;
  for (const char *Piece : {"x ", "\\", "_Pragma ", "_Pragma(\"", "/", "a\\\n"})
    EXPECT_EQ(LastOf("a.c", "#define M " + repeat(Piece, Times) +
                                " x\n#pragma omp tusk\n"),
              ":13 unknown-directive")
        << Piece;
  for (const char *Name : {"a.f90", "a.f"})
    for (const char *Piece :
         {"x = 1; ", "(", "     & + a &\n", "#define A\n", "!\n", "'",
          "!$omp flush\n", "1 continue\n", "     &a\n#define A\n"})
      EXPECT_EQ(LastOf(Name, repeat(Piece, Times) + "\n      x\n!$omp tusk\n"),
                ":7 unknown-directive")
          << Name << ' ' << Piece;
  EXPECT_THAT(run("a.f90", "!$omp flush(a &\n" + repeat("!$omp ,a &\n", Times) +
                               "!$omp ) x\n"),
              ElementsAre("500002:9 unknown-clause"));
  EXPECT_EQ(run("a.c", repeat("_Pragma(\"omp task if\"); ", Times / 5)).size(),
            Times / 5);
}

TEST(Source, TheNameTellsTheLanguage) {
  auto HostOf = [](const char *Name) {
    return getOptionsForFileName(Name).value().Host;
  };
  EXPECT_EQ(HostOf("a.c"), HostLanguage::C);
  EXPECT_EQ(HostOf("a.C"), HostLanguage::Cxx);
  EXPECT_EQ(HostOf("x.y/a.b.F90"), HostLanguage::Fortran);
  EXPECT_EQ(HostOf("A.FOR"), HostLanguage::FixedFormFortran);
  EXPECT_TRUE(getOptionsForFileName("a.F90")->IsPreprocessed);
  EXPECT_FALSE(getOptionsForFileName("a.f90")->IsPreprocessed);
  EXPECT_TRUE(getOptionsForFileName("a.hpp")->IsHeader);
  for (const char *Name : {"a.txt", "c", "a.", "a.c/b", ""})
    EXPECT_FALSE(getOptionsForFileName(Name)) << Name;
}

TEST(Source, TheTextHintsAtTheLanguage) {
  EXPECT_EQ(guessHostLanguage(""), HostLanguage::Cxx);
  EXPECT_EQ(guessHostLanguage("/*\n!$omp do\n*/\n # pragma omp for\n"),
            HostLanguage::Cxx);
  EXPECT_EQ(guessHostLanguage("!$OMP DO\n"), HostLanguage::Fortran);
  EXPECT_EQ(guessHostLanguage("!$acc data &\n!$acc& copy(a)\n"),
            HostLanguage::Fortran);
  EXPECT_EQ(guessHostLanguage("c  = 1\n!$omp flush\nend\n"),
            HostLanguage::Fortran);
  EXPECT_EQ(guessHostLanguage("c$omp do\n"), HostLanguage::FixedFormFortran);
  EXPECT_EQ(guessHostLanguage("!$omp do\n!$omp+ nowait\n"),
            HostLanguage::FixedFormFortran);
}

/// The message for the last of \p Texts inside the others.
std::string nest(const std::vector<std::string> &Texts,
                 bool IsComplete = true) {
  std::deque<DirectiveTree> Trees;
  std::vector<ParsedDirective> Stack;
  for (const std::string &Text : Texts) {
    DiagnosticList Diags;
    bool IsOpenACC = Text.rfind("#pragma acc", 0) == 0;
    EXPECT_TRUE(parse(IsOpenACC ? getOpenACCGrammar() : getOpenMPGrammar(),
                      HostLanguage::C, Text, Trees.emplace_back(), Diags));
    Stack.push_back(Trees.back().root());
  }
  auto Fault = checkNesting({{Stack.data(), Stack.size() - 1}, IsComplete},
                            Stack.back());
  return Fault ? Fault->Diag.Message : "";
}

TEST(Nesting, NeedsNothingButParsedDirectives) {
  EXPECT_EQ(nest({"parallel single task", "barrier"}),
            "'barrier' may not be closely nested inside 'task'");
  EXPECT_EQ(nest({"single task parallel", "barrier"}), "");
  EXPECT_EQ(nest({"for", "#pragma acc kernels", "cancel for"}), "");
  EXPECT_EQ(nest({"cancel for"}),
            "'cancel for' must be closely nested inside 'for'");
  EXPECT_EQ(nest({"cancel for"}, /*IsComplete=*/false), "");
}

TEST(Nesting, AllowsOnlyTransformationsAroundASubsidiaryDirective) {
  const char *NotDirect =
      "'section' must stand directly in the block of its construct";
  EXPECT_EQ(nest({"sections", "section"}), "");
  EXPECT_EQ(nest({"sections", "section", "section"}), NotDirect);
  EXPECT_EQ(nest({"sections", "reverse", "section"}), NotDirect);
  EXPECT_EQ(nest({"sections", "section", "parallel sections", "section"}), "");
  EXPECT_EQ(nest({"taskloop", "reverse", "task_iteration"}), "");
  EXPECT_EQ(nest({"taskloop", "assume no_openmp", "task_iteration"}),
            "'task_iteration' must come first in the loop body");
  EXPECT_EQ(nest({"simd reduction(inscan, +: x)", "assume no_openmp",
                  "scan inclusive(x)"}),
            "'scan' must stand directly in the block that is the loop's body");
}

TEST(Nesting, CountsLoopsWithTheCallersConstants) {
  DirectiveTree Tree;
  DiagnosticList Diags;
  ASSERT_TRUE(parse(getOpenMPGrammar(), HostLanguage::C, "for collapse(N)",
                    Tree, Diags));
  auto Three = [](Item) { return 3; };
  EXPECT_EQ(getLoopDemand(Tree.root()).Depth, 1U);
  EXPECT_EQ(getLoopDemand(Tree.root(), 50, Three).Depth, 3U);
  EXPECT_EQ(getLoopDemand(Tree.root(), 50, Three).PerfectDepth, 1U);
  EXPECT_EQ(getLoopDemand(Tree.root(), 45, Three).PerfectDepth, 3U);
}

} // namespace
