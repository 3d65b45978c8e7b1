//===- PropertyTest.cpp - What holds for every generated directive --------===//

#include "Generator.h"
#include "Parsed.h"

#include "frond/OpenACC/ACC.h"
#include "frond/OpenMP/OMP.h"

#include <set>

using namespace frond;
using namespace frond::test;
using namespace testing;

namespace {

class Generated : public TestWithParam<std::tuple<bool, HostLanguage>> {
protected:
  /// The answer of the tables, which know nothing of the grammar.
  bool isAllowed(DirectiveId D, ClauseId C, unsigned Version) const {
    return IsOpenACC
               ? isAllowedClauseForDirective(D.as<acc::Directive>(),
                                             C.as<acc::Clause>(), Version)
               : isAllowedClauseForDirective(D.as<omp::Directive>(),
                                             C.as<omp::Clause>(), Version);
  }

  /// Each compound directive a few times, and each leaf many.
  template <typename Function> void forEachDirective(Function Visit) {
    for (DirectiveId D : Source.directives())
      for (int I = G[D].Leaves.size() > 2 ? 4 : 40; I != 0 && !HasFailure();
           --I)
        Visit(D, Source.directive(D, 6));
  }

  const bool IsOpenACC = std::get<bool>(GetParam());
  const HostLanguage Host = std::get<HostLanguage>(GetParam());
  const Grammar &G = IsOpenACC ? getOpenACCGrammar() : getOpenMPGrammar();
  Generator Source{G, Host};
};

} // namespace

INSTANTIATE_TEST_SUITE_P(, Generated,
                         Combine(Bool(),
                                 Values(HostLanguage::C, HostLanguage::Cxx,
                                        HostLanguage::Fortran,
                                        HostLanguage::FixedFormFortran)));

TEST_P(Generated, PrintedTextParsesToTheSameTreeAndLosesNoVersion) {
  forEachDirective([&](DirectiveId D, const std::string &Text) {
    Parsed P(Text, Host, G);
    ASSERT_THAT(messages(P.Diags), IsEmpty()) << Text;
    EXPECT_EQ(P.root().kind(), D) << Text;
    expectRoundTrip(P);
    DiagnosticList Ignored;
    Parsed Again(print(P.root()), Host, G);
    EXPECT_EQ(check(P.Tree, AnyVersion, Ignored) &
                  ~check(Again.Tree, AnyVersion, Ignored),
              0U)
        << Text;
  });
}

TEST_P(Generated, TheVersionsThatCheckReturnsAreThoseThatPass) {
  forEachDirective([&](DirectiveId, const std::string &Text) {
    Parsed P(Text, Host, G);
    DiagnosticList Diags;
    VersionSet Valid = check(P.Tree, AnyVersion, Diags);
    if (hasErrors(Diags))
      Valid = 0;
    for (unsigned Version : G.Versions)
      EXPECT_EQ(hasErrors(P.check(Version)),
                (Valid & G.versionBit(Version)) == 0)
          << Version << ": " << Text;
  });
}

TEST_P(Generated, SplittingLosesNothingAndGivesALeafOnlyWhatItTakes) {
  SplitDirective Result;
  forEachDirective([&](DirectiveId D, const std::string &Text) {
    Parsed P(Text, Host, G);
    unsigned Version = Source.pick(G.Versions);
    if ((G[D].When.Versions & G.versionBit(Version)) == 0)
      Version = G.oldest(G[D].When.Versions);
    SCOPED_TRACE(std::to_string(Version) + ": " + Text);
    bool IsWhole = Result.split(P.root(), {Version, {"a"}});
    EXPECT_TRUE(IsWhole || hasErrors(P.check(Version)));
    ASSERT_EQ(Result.leaves(), G[D].Leaves);

    std::set<const void *> Received;
    std::set<std::string_view> Mapped;
    for (std::size_t I = 0; I != Result.leaves().size(); ++I)
      for (const LeafClause &C : Result.clauses(I)) {
        EXPECT_TRUE(isAllowed(Result.leaves()[I], C.Kind, Version)) << print(C);
        EXPECT_EQ(C.isImplied(), C.Kind != C.Source.kind());
        for (Item Argument : C.Arguments)
          if (G[C.Kind].Name == "map")
            Mapped.insert(Argument.name());
        if (C.isImplied())
          continue;
        Received.insert(&C.Source.node());
        for (Item Argument : C.Arguments)
          Received.insert(&Argument.node());
      }
    // 19.2 maps a variable of "firstprivate" that must come back from "target".
    auto IsMappedInstead = [&](ParsedClause C, Item I) {
      return !IsOpenACC && C.kind() == omp::OMPC_firstprivate &&
             Mapped.count(I.name()) != 0;
    };
    bool HasAll = true;
    for (ParsedClause C : P.root().clauses()) {
      HasAll &= !C.arguments().empty() || Received.count(&C.node()) != 0;
      for (Item I : C.arguments())
        HasAll &= Received.count(&I.node()) != 0 || IsMappedInstead(C, I);
    }
    EXPECT_TRUE(HasAll || !IsWhole);
  });
}

TEST_P(Generated, TheCheckerAllowsTheClausesThatTheTablesDo) {
  // The answer is the same for the other host of the family.
  if (Host == HostLanguage::Cxx || Host == HostLanguage::FixedFormFortran)
    return;
  DirectiveTree Tree;
  for (DirectiveId D : Source.directives())
    for (const SpellingSyntax<ClauseId> &Row : G.ClauseSpellings.Rows) {
      // Without its parentheses, a clause needs no version but its own.
      std::string Text = printName(G, D, Host) + ", " + std::string(Row.Text);
      DiagnosticList Diags;
      parse(G, Host, Text, Tree, Diags);
      frond::syntax::Range Name = Tree.root().clauses().front().nameRange();
      auto Refuses = [&](const Diagnostic &Diag) {
        return Diag.Where.Begin == Name.Begin &&
               Diag.Message.find(" directive") == std::string::npos &&
               (Diag.Kind == DiagKind::ClauseNotAllowed ||
                Diag.Kind == DiagKind::NeedsNewerVersion ||
                Diag.Kind == DiagKind::Removed);
      };
      for (unsigned Version : G.Versions) {
        if ((G[D].When.Versions & G.versionBit(Version)) == 0)
          continue;
        check(Tree, Version, Diags = {});
        ASSERT_EQ(std::none_of(Diags.begin(), Diags.end(), Refuses),
                  isAllowed(D, Row.Kind, Version))
            << Version << ": " << Text;
      }
    }
}

TEST_P(Generated, DamagedTextLeavesATreeThatIsSafeToUse) {
  const char *const Noise[] = {"",  "",  "(",  ")", "[",    "]",   "{", "}",
                               ",", ":", "::", ";", "'",    "\"",  "?", "<",
                               "=", " ", "+",  "/", "end ", "\xFF"};
  SplitDirective Result;
  forEachDirective([&](DirectiveId, std::string Text) {
    for (std::size_t Edits = 1 + Source.below(3); Edits != 0; --Edits)
      Text.replace(Source.below(Text.size() + 1), Source.below(3),
                   Source.pick(Noise));
    SCOPED_TRACE(Text);
    Parsed P(Text, Host, G);
    EXPECT_EQ(P.IsWellFormed, !hasErrors(P.Diags));
    for (const Diagnostic &D : P.check())
      EXPECT_TRUE(D.Where.Begin <= D.Where.End && D.Where.End <= Text.size());
    Result.split(P.root());
    for (std::size_t I = 0; I != Result.leaves().size(); ++I)
      for (const LeafClause &C : Result.clauses(I))
        EXPECT_THAT(print(C), StartsWith(std::string(G[C.Kind].Name)));
    if (P.IsWellFormed)
      expectRoundTrip(P);
    else
      EXPECT_LE(print(P.root()).size(), 2 * Text.size());
  });
}
