//===- ContextTest.cpp - Choosing among variants --------------------------===//

#include "Parsed.h"

#include "frond/OpenMP/OMP.h"
#include "frond/Syntax/Context.h"

namespace frond::test {
namespace {

/// A condition holds if it is `1`, fails if it is `0`, and else is dynamic.
struct Machine : Context {
  bool holds(Item, Item Property) const override {
    return Property.text() == "1" || Property.text() == "host";
  }
  bool isDynamic(Item Trait, Item Property) const override {
    return Trait.keyword() == omp::OMPW_condition && Property.text() != "0" &&
           Property.text() != "1";
  }
  std::uint64_t evaluate(Item Score) const override {
    return std::stoi(std::string(Score.name()));
  }

  /// The index of each choice among \p Selectors, followed by its checks.
  std::string rank(const Strings &Selectors) const {
    std::string Text = "metadirective", Result;
    for (const std::string &Selector : Selectors)
      Text += " when(" + Selector + ": barrier)";
    Parsed P(Text);
    EXPECT_TRUE(P.IsWellFormed) << Text;
    std::vector<Candidate> Candidates;
    for (ParsedClause C : P.root().clauses())
      Candidates.push_back({C, this});
    for (const Choice &C : rankVariants(Candidates)) {
      Result += std::to_string(C.Index);
      for (const Choice::Check &Check : C.Checks)
        Result += Check.Property.text();
      Result += ' ';
    }
    return Result;
  }
};

} // namespace

TEST(Context, TriesDynamicChoicesUpToACertainOne) {
  EXPECT_EQ(
      Machine().rank({"user={condition(a)}", "user={condition(score(5): 1)}",
                      "user={condition(score(9): 0)}",
                      "user={condition(score(7): b)}"}),
      "3b 1 ");
}

TEST(Context, KeepsASubsetForWhenItsSupersetFails) {
  EXPECT_EQ(Machine().rank({"device={kind(host)}",
                            "device={kind(host)}, user={condition(a)}"}),
            "1a 0 ");
}

TEST(Context, GivesAnyKindNoScore) {
  EXPECT_EQ(Machine().rank({"user={condition(a)}", "device={kind(any)}"}),
            "0a 1 ");
}

TEST(Context, MatchesRequirements) {
  Parsed Requires(
      "requires unified_address atomic_default_mem_order( acq_rel )");
  std::vector<ParsedClause> Clauses = {Requires.clause(0), Requires.clause(1)};
  Machine Here;
  Here.Requirements = Clauses;
  for (std::string Trait :
       {"unified_address", "atomic_default_mem_order(acq_rel)"}) {
    EXPECT_EQ(Here.rank({"implementation={" + Trait + "}"}), "0 ");
    EXPECT_EQ(Here.rank({"implementation={requires(" + Trait + ")}"}), "0 ");
  }
  EXPECT_EQ(Here.rank({"implementation={atomic_default_mem_order(seq_cst)}",
                       "implementation={requires(unified_address, self_maps)}",
                       "implementation={vendor(unified_address)}"}),
            "");
}

TEST(Context, AppendsAnOuterSelector) {
  Parsed Outer(
      "begin declare variant match(construct={for}, device={kind(host)})");
  Parsed Inner("begin declare variant match(construct={parallel})");
  Parsed Gpu("begin declare variant match(device={kind(gpu)})");
  Machine Here;
  Candidate Around = {Outer.clause(), &Here};
  std::vector<Candidate> Nested = {{Inner.clause(), &Here, &Around}};
  Here.Constructs = {omp::OMPD_parallel};
  EXPECT_FALSE(selectVariant(Nested));
  EXPECT_TRUE(suitsCompilation(Around));
  EXPECT_FALSE(suitsCompilation({Gpu.clause(), &Here}));
  Here.Constructs.emplace_back(omp::OMPD_for);
  EXPECT_TRUE(selectVariant(Nested));
}

} // namespace frond::test
