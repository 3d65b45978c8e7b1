//===- SplitTest.cpp - The splitter beside LLVM's, at OpenMP 5.2 ----------===//
//
// Both split the same valid directives. Where they differ, one of the
// explanations below must fit, and each of those must be needed.
//
//===----------------------------------------------------------------------===//

#include "Decomposition.h"
#include "Syntax/Parsed.h"

#include "frond/OpenMP/OMP.h"

#include <random>
#include <sstream>

using namespace frond::omp;
using namespace frond::test;

static Assignments assignments(ParsedDirective D) {
  const Grammar &G = D.tree().grammar();
  SplitDirective Result;
  EXPECT_TRUE(Result.split(D, {52, {"i"}}));
  Assignments All;
  for (std::size_t I = 0; I != Result.leaves().size(); ++I)
    for (const LeafClause &C : Result.clauses(I)) {
      std::string Head = std::string(G[Result.leaves()[I]].Name) + ": " +
                         std::string(G[C.Kind].Name);
      if (std::optional<Item> Modifier = C.find(OMPW_reduction_modifier))
        Head += " " + std::string(Modifier->text());
      if (C.Arguments.empty() ||
          C.Arguments.front().kind() != NodeKind::Variable)
        All.insert(Head);
      for (Item Variable : C.Arguments)
        if (Variable.kind() == NodeKind::Variable)
          All.insert(
              Head + " " +
              std::string(C.WholeVariable ? Variable.name() : Variable.text()));
    }
  return All;
}

/// Adds clauses at random, and keeps those that leave the directive valid.
static std::string generate(std::string Text, HostLanguage Host,
                            std::mt19937 &Random) {
  // '@' stands for a variable, and '#' for one or a section of it.
  static const char *const Clauses[] = {"private(@)",
                                        "shared(@)",
                                        "firstprivate(@,@)",
                                        "lastprivate(@,@)",
                                        "linear(@)",
                                        "linear(i)",
                                        "reduction(+:#)",
                                        "reduction(task,+:@)",
                                        "reduction(inscan,+:@)",
                                        "in_reduction(+:@)",
                                        "map(#)",
                                        "allocate(@)",
                                        "if(c)",
                                        "if(parallel:c)",
                                        "if(target:c)",
                                        "if(simd:c)",
                                        "collapse(2)",
                                        "default(none)",
                                        "nowait",
                                        "order(concurrent)",
                                        "thread_limit(2)",
                                        "num_threads(2)",
                                        "num_teams(2)",
                                        "schedule(static)",
                                        "dist_schedule(static)",
                                        "ordered",
                                        "safelen(2)",
                                        "grainsize(2)",
                                        "nogroup",
                                        "device(1)",
                                        "filter(1)",
                                        "bind(thread)"};
  for (int Tries = 0; Tries != 12; ++Tries) {
    std::string Longer = Text + " ";
    for (char C : std::string_view(Clauses[Random() % std::size(Clauses)])) {
      Longer += C == '@' || C == '#' ? "uvwxyz"[Random() % 6] : C;
      if (C == '#' && Random() % 2 == 0)
        Longer += isFortran(Host) ? "(1:n)" : "[0:n]";
    }
    if (!hasErrors(Parsed(Longer, Host).check(52)))
      Text = Longer;
  }
  return Text;
}

namespace {

/// An assignment that only one side makes.
struct Difference {
  Difference(ParsedDirective D, const Assignments &Ours,
             const std::string &Entry)
      : D(D), Ours(Ours), IsOurs(Ours.count(Entry) != 0) {
    std::istringstream(Entry) >> Leaf >> Clause >> Variable;
    Leaf.pop_back();
  }

  bool isNamedIn(ClauseId Kind) const {
    for (ParsedClause C : D.clauses())
      for (Item I : C.arguments())
        if (C.kind() == Kind && I.name() == Variable)
          return true;
    return false;
  }
  bool isPrivateOnLeaf() const {
    for (const char *How :
         {"private", "firstprivate", "lastprivate", "linear", "in_reduction",
          "reduction", "reduction task", "reduction inscan"})
      for (const char *Section : {"", "[0:n]", "(1:n)"})
        if (Ours.count(Leaf + ": " + How + " " + Variable + Section) != 0)
          return true;
    return false;
  }
  const char *explain() const;

  ParsedDirective D;
  const Assignments &Ours;
  bool IsOurs;
  std::string Leaf, Clause, Variable;
};

} // namespace

constexpr std::size_t NumExplanations = 10;

const char *Difference::explain() const {
  if (Clause == "allocate") {
    if (Leaf == "do" ? IsOurs : Leaf == "simd" && !IsOurs)
      return "LLVM's tables have 'allocate' on 'simd' but not on 'do'";
    if (!IsOurs && !isPrivateOnLeaf())
      return "LLVM gives 'allocate' to a leaf that privatizes any variable";
    if (IsOurs && !isPrivateOnLeaf())
      return "Frond keeps 'allocate' when no leaf that takes it privatizes";
  }
  if (!IsOurs && isNamedIn(OMPC_linear) &&
      (Clause == "firstprivate" || Clause == "lastprivate")) {
    if (Ours.count(Leaf + ": linear " + Variable) != 0)
      return "LLVM applies what 'linear' implies to its own leaf too";
    if (Leaf == "target")
      return "LLVM misses that 'linear' makes its items lastprivate";
    if (Leaf == "distribute" && Variable == "i" && Clause == "firstprivate")
      return "LLVM makes the loop's variable firstprivate and lastprivate, "
             "which 'distribute' forbids";
  }
  if (D.kind() == OMPD_parallel_workshare && isNamedIn(OMPC_firstprivate))
    return "LLVM gives 'workshare' a 'firstprivate' that it does not take";
  if (IsOurs && D.kind() == OMPD_target_simd && Clause == "firstprivate" &&
      isNamedIn(OMPC_map))
    return "Frond keeps a mapped pointer firstprivate if no other leaf would";
  if (IsOurs && Leaf == "simd" && Clause == "reduction" &&
      isNamedIn(OMPC_in_reduction))
    return "LLVM lacks the reduction that 'in_reduction' implies on 'simd'";
  return nullptr;
}

/// Why LLVM may refuse a valid directive: a clause is left without a leaf.
static const char *explainRefusal(ParsedDirective D) {
  bool MayBeLeft = D.has(OMPC_allocate) ||
                   (D.kind() == OMPD_target_simd && D.has(OMPC_firstprivate));
  return MayBeLeft
             ? "LLVM refuses an 'allocate' or 'firstprivate' without a leaf"
             : nullptr;
}

TEST(Split, AgreesWithLLVMOrIsExplained) {
  const Grammar &G = getOpenMPGrammar();
  std::mt19937 Random(1);
  std::set<std::string> Explanations;
  int Total = 0, Same = 0;
  for (const DirectiveSyntax &D : G.Directives) {
    if (D.Leaf || (D.When.Versions & G.versionBit(52)) == 0 ||
        D.Name.substr(0, 4) == "end ")
      continue;
    HostLanguage Host =
        (D.Hosts & InC) != 0 ? HostLanguage::C : HostLanguage::Fortran;
    for (int I = 0; I != 200; ++I) {
      Parsed P(generate(std::string(D.Name), Host, Random), Host);
      Assignments Ours = assignments(P.root());
      Assignments Theirs = Decomposition(P.root(), "i").assignments();
      Strings Differences;
      std::set_symmetric_difference(Ours.begin(), Ours.end(), Theirs.begin(),
                                    Theirs.end(),
                                    std::back_inserter(Differences));
      bool IsRefused = Theirs.empty() && !Ours.empty();
      ++Total;
      Same += Differences.empty();
      for (const std::string &Entry : Differences) {
        const char *Why = IsRefused
                              ? explainRefusal(P.root())
                              : Difference(P.root(), Ours, Entry).explain();
        ASSERT_TRUE(Why) << P.Tree.text() << "\nonly "
                         << (Ours.count(Entry) ? "Frond" : "LLVM") << " has "
                         << Entry;
        Explanations.insert(Why);
      }
    }
  }
  EXPECT_THAT(Explanations, testing::SizeIs(NumExplanations));
  RecordProperty("directives", Total);
  RecordProperty("same", Same);
}
