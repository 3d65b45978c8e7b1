//===- DifferencesTest.cpp - Our descriptions beside LLVM's ---------------===//
//
// Each difference is put into words, and must match a pattern in
// OpenMP.txt or OpenACC.txt. Each pattern must match a difference.
//
//===----------------------------------------------------------------------===//

#include "frond/OpenACC/ACC.h"
#include "frond/OpenMP/OMP.h"

#include "Languages.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

#include <gtest/gtest.h>

#include <fstream>

namespace {

template <typename Language> class Comparison {
  using Ours = typename Language::Ours;
  using Theirs = typename Language::Theirs;

public:
  explicit Comparison(frond::Span<unsigned> Versions) : Versions(Versions) {
    auto Directives = match("directive", Ours::directives(),
                            Theirs::directives(), Ours::findDirective);
    auto Clauses =
        match("clause", Ours::clauses(), Theirs::clauses(), Ours::findClause);
    TheirDirective = {Directives.begin(), Directives.end()};
    for (auto [Our, Their] : Directives) {
      compareFields(Our, Their);
      for (auto [OurC, TheirC] : Clauses)
        compareClause(Our, OurC, TheirC);
    }
  }

  std::vector<std::string> Differences;

private:
  using OurDirective = decltype(Ours::findDirective("").first);

  template <typename Enum> static bool isNewCompound(Enum E) {
    if constexpr (std::is_same_v<Enum, OurDirective>)
      return !isLeafConstruct(E) && getDirectiveVersions(E).Min == 60;
    return false;
  }

  template <typename Our, typename Their, typename Finder>
  auto match(const std::string &What, const std::vector<Our> &OurValues,
             const std::vector<Their> &TheirValues, Finder Find) {
    std::map<Our, Their> Pairs;
    for (Their Value : TheirValues) {
      std::string Name = Theirs::name(Value);
      Our Found = Find(Name).first;
      if (Ours::name(Found) != Name) {
        Differences.push_back("only LLVM has " + What + " " + Name);
        continue;
      }
      Pairs[Found] = Value;
      if (Ours::name(Found, Versions.back()) !=
          Theirs::name(Value, Versions.back()))
        Differences.push_back("the latest spelling differs for " + Name);
    }
    for (Our Value : OurValues)
      if (!Pairs.count(Value))
        Differences.push_back("only Frond has " +
                              (isNewCompound(Value) ? "6.0 compound" : What) +
                              " " + Ours::name(Value));
    return Pairs;
  }

  template <typename Their> void compareFields(OurDirective Our, Their D) {
    auto Compare = [&](const std::string &Field, const auto &A, const auto &B) {
      if (A != B)
        Differences.push_back(Field + " of " + Ours::name(Our));
    };
    std::string OurAssociation(
        getAssociationName(getDirectiveAssociation(Our)));
    Compare(OurAssociation + " is our association", OurAssociation,
            nameOfTheirs(getDirectiveAssociation(D)));
    Compare("category", static_cast<int>(getDirectiveCategory(Our)),
            static_cast<int>(getDirectiveCategory(D)));
    Compare("languages", static_cast<int>(getDirectiveLanguages(Our)),
            static_cast<int>(getDirectiveLanguages(D)));
    if constexpr (std::is_same_v<Language, OpenMP>) {
      std::vector<Their> Leaves;
      for (OurDirective Leaf : getLeafConstructs(Our))
        Leaves.push_back(TheirDirective.at(Leaf));
      Compare("leaves", llvm::ArrayRef(Leaves), getLeafConstructs(D));
      Compare("kind", isCompositeConstruct(Our), isCompositeConstruct(D));
    }
  }

  template <typename OurClause, typename TheirClause>
  void compareClause(OurDirective D, OurClause Our, TheirClause Their) {
    std::vector<std::string> OnlyIn[2];
    for (unsigned Version : Versions) {
      // LLVM gives versions neither to directives nor to clauses.
      if (!getDirectiveVersions(D).contains(Version) ||
          (!getClauseVersions(Our).contains(Version) &&
           isAllowedClauseForDirective(TheirDirective.at(D), Their, 1)))
        continue;
      auto TheyAllow = [&](OurDirective On) {
        return isAllowedClauseForDirective(TheirDirective.at(On), Their,
                                           Version);
      };
      bool WeAllow = isAllowedClauseForDirective(D, Our, Version);
      if (WeAllow == TheyAllow(D))
        continue;
      // LLVM's list for a compound is written apart from those of its leaves,
      // which are compared in their turn.
      auto Leaves = getLeafConstructs(D);
      auto Allows = [&](OurDirective On) {
        return isAllowedClauseForDirective(On, Our, Version);
      };
      if (Leaves.empty() || WeAllow != llvm::any_of(Leaves, Allows))
        OnlyIn[WeAllow].push_back(llvm::utostr(Version));
    }
    for (bool WeAllow : {false, true})
      if (!OnlyIn[WeAllow].empty())
        Differences.push_back(std::string(WeAllow ? "Frond" : "LLVM") +
                              " allows " + Ours::name(Our) + " on " +
                              Ours::name(D) + " in " + OnlyIn[WeAllow].front() +
                              "-" + OnlyIn[WeAllow].back());
  }

  frond::Span<unsigned> Versions;
  std::map<OurDirective, decltype(Theirs::findDirective("").first)>
      TheirDirective;
};

void expectExplained(const std::vector<std::string> &Differences,
                     const std::string &File) {
  std::ifstream Explanations(FROND_TEST_DIR "/" + File);
  ASSERT_TRUE(Explanations);
  std::set<std::string> Unexplained(Differences.begin(), Differences.end());
  for (std::string Line; std::getline(Explanations, Line);) {
    if (Line.empty() || Line[0] == '#')
      continue;
    auto Pattern = llvm::cantFail(
        llvm::GlobPattern::create(Line, /*MaxSubPatterns=*/1000));
    size_t Before = Unexplained.size();
    for (const std::string &Difference : Differences)
      if (Pattern.match(Difference))
        Unexplained.erase(Difference);
    EXPECT_LT(Unexplained.size(), Before) << "explains nothing: " << Line;
  }
  EXPECT_EQ(Unexplained.size(), 0U) << llvm::join(Unexplained, "\n");
}

TEST(Differences, OpenMP) {
  expectExplained(
      Comparison<OpenMP>(frond::omp::getOpenMPVersions()).Differences,
      "OpenMP.txt");
}

// LLVM's description has almost no versions, so only the latest is compared.
TEST(Differences, OpenACC) {
  unsigned Latest = frond::acc::getOpenACCVersions().back();
  expectExplained(Comparison<OpenACC>({&Latest, 1}).Differences, "OpenACC.txt");
}

} // namespace
