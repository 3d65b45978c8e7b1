//===- DiagnosticTest.cpp - Every kind of diagnostic, in full -------------===//

#include "Parsed.h"

#include "frond/Syntax/Nearest.h"

#include <set>

using namespace frond::test;
using namespace testing;

/// "error[id] `text`: message {replacement}; `text`: note"
static std::string render(const DirectiveTree &Tree, const Diagnostic &D) {
  auto At = [&](frond::syntax::Range R) {
    return " `" + std::string(Tree.text(R)) + "`: ";
  };
  std::string Text = D.Level == Severity::Error ? "error[" : "warning[";
  Text += std::string(D.id()) + "]" + At(D.Where) + D.Message;
  if (!D.Replacement.empty())
    Text += " {" + D.Replacement + "}";
  for (const Diagnostic::Note &Note : D.Notes)
    Text += ";" + At(Note.Where) + Note.Message;
  return Text;
}

TEST(Diagnostics, EveryKindHasItsRangeNotesAndSuggestion) {
  const struct {
    std::string Text;
    unsigned Version;
    const char *Expected;
  } Cases[] = {
      {"paralel for", 0,
       "error[unknown-directive] `paralel`: unknown directive 'paralel'; did "
       "you mean 'parallel'? {parallel}"},
      {"for parallel", 0,
       "error[bad-compound-name] `for parallel`: 'for parallel' is not a "
       "compound directive"},
      {"for reducton(+:x)", 0,
       "error[unknown-clause] `reducton`: unknown clause 'reducton'; did you "
       "mean 'reduction'? {reduction}"},
      {"target ompx_bare", 0,
       "warning[extension-clause] `ompx_bare`: 'ompx_bare' is an extension, "
       "and is not checked"},
      {"parallel {", 0,
       "error[unexpected-text] `{`: expected a clause, not '{'"},
      {"task if(a[1)", 0, "error[unbalanced] `)`: ')' does not match '['"},
      {"task if", 0,
       "error[missing-argument] `if`: 'if' needs an argument in parentheses"},
      {"task shared(2)", 0,
       "error[bad-argument] `2`: expected a variable, not '2'"},
      {"for schedule(statc)", 0,
       "error[unknown-keyword] `statc`: unknown keyword 'statc'; did you mean "
       "'static'? {static}"},
      {"error at(execution 2)", 0,
       "error[unknown-keyword] `execution 2`: unknown keyword 'execution 2'; "
       "`execution 2`: expected 'compilation' or 'execution'"},
      {"error at(once)", 0,
       "error[unknown-keyword] `once`: unknown keyword 'once'; `once`: "
       "expected 'compilation' or 'execution'"},
      {"target map(to, to: x)", 0,
       "error[bad-modifier] `to`: 'map' already has a modifier like 'to'"},
      {"task if" + std::string(300, '('), 0,
       "error[too-complex] `(`: brackets are nested more than 256 deep"},
      {"masked filter(1)", 50,
       "error[needs-newer-version] `masked`: 'masked' needs OpenMP 5.1"},
      {"simd if(c)", 45,
       "error[needs-newer-version] `if`: 'if' on 'simd' needs OpenMP 5.0"},
      {"master", 0,
       "warning[removed] `master`: 'master' was removed in OpenMP 6.0; use "
       "'masked'"},
      {"master", 60,
       "error[removed] `master`: 'master' was removed in OpenMP 6.0; use "
       "'masked'"},
      {"declare reduction(r: int: f())", 0,
       "warning[deprecated] `f()`: 'f()' is deprecated in OpenMP 6.0; use the "
       "'combiner' clause"},
      {"workshare", 0,
       "error[wrong-language] `workshare`: 'workshare' is only for Fortran"},
      {"end barrier", 0,
       "error[bad-end-directive] `end barrier`: 'barrier' has no end "
       "directive"},
      {"barrier private(x)", 0,
       "error[clause-not-allowed] `private`: 'private' is not allowed on "
       "'barrier'"},
      {"task if(parallel: c)", 0,
       "error[bad-name-modifier] `parallel`: 'parallel' is no part of 'task'"},
      {"task if(a) if(b)", 0,
       "error[repeated-clause] `if(b)`: 'task' takes only one 'if' clause; "
       "`if(a)`: the first is here"},
      {"atomic read write", 0,
       "error[conflicting-clauses] `write`: 'write' cannot be used with "
       "'read'; `read`: the other is here"},
      {"simd simdlen(8) safelen(4)", 0,
       "error[conflicting-clauses] `simdlen(8)`: 'simdlen(8)' must not be "
       "above 'safelen(4)'; `safelen(4)`: the limit is here"},
      {"simd safelen(4) order(concurrent)", 0,
       "warning[conflicting-clauses] `order(concurrent)`: 'order' cannot be "
       "used with 'safelen' since OpenMP 5.2; `safelen(4)`: the other is here"},
      {"tile", 0, "error[missing-clause] `tile`: 'tile' needs 'sizes'"},
      {"for schedule(runtime,4)", 0,
       "error[use-not-allowed] `4`: a 'runtime' or 'auto' schedule takes no "
       "chunk size"},
      {"teams reduction(task, +: x)", 0,
       "error[use-not-allowed] `task`: 'task' in 'reduction' is not allowed on "
       "'teams'"},
      {"target enter data map(x)", 51,
       "error[use-not-allowed] `map(x)`: here 'map' needs a map type before "
       "OpenMP 5.2"},
      {"task private(x) shared(x)", 0,
       "error[repeated-variable] `x`: 'x' cannot be in both 'private' and "
       "'shared'; `x`: it is first named here"},
  };
  std::set<DiagKind> Seen;
  for (const auto &Case : Cases) {
    Parsed P(Case.Text);
    DiagnosticList Diags = P.check(Case.Version);
    ASSERT_THAT(messages(Diags), SizeIs(1)) << Case.Text;
    EXPECT_EQ(render(P.Tree, Diags.front()), Case.Expected);
    Seen.insert(Diags.front().Kind);
  }
  // Later kinds are about whole files.
  EXPECT_EQ(Seen.size(),
            static_cast<std::size_t>(DiagKind::RepeatedVariable) + 1);
}

TEST(Diagnostics, TheCheckerReportsInTheOrderOfTheText) {
  EXPECT_THAT(
      messages(
          Parsed("parallel proc_bind(primary) if(a) if(b) nowait").check(50)),
      ElementsAre(HasSubstr("'primary'"), HasSubstr("'if'"),
                  HasSubstr("'nowait'")));
}

TEST(Diagnostics, LongTextIsCutBetweenCharacters) {
  std::string Name;
  for (int I = 0; I != 100; ++I)
    Name += "\xC3\xA9";
  EXPECT_THAT(messages(Parsed("task " + Name).Diags),
              ElementsAre("unknown clause '" + Name.substr(0, 68) + "...'"));
}

TEST(Nearest, FindsWhatIsAFairGuess) {
  const std::string_view Names[] = {"private", "firstprivate", "if", "to",
                                    "for"};
  EXPECT_EQ(findNearest("privte", Names), "private");
  EXPECT_EQ(findNearest("PRIVATE", Names), "private");
  EXPECT_EQ(findNearest("fro", Names), "for"); // A swap is one edit.
  EXPECT_EQ(findNearest("frstprivat", Names), "firstprivate");
  EXPECT_EQ(findNearest("io", Names), "if"); // The first of two as near.
  EXPECT_EQ(findNearest("shared", Names), "");
  EXPECT_EQ(findNearest("x", Names), "");
  EXPECT_EQ(findNearest("", Names), "");
  EXPECT_EQ(findNearest("private", {}), "");
}
