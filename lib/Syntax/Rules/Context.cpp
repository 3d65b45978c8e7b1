//===- Context.cpp - Matching and scoring selectors (OpenMP 6.0, 9.3) -----===//

#include "frond/Syntax/Context.h"

#include "Support/Chars.h"

#include "frond/OpenMP/OMP.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace frond::syntax {
namespace {

/// Scores double with each enclosing construct, so they outgrow any integer.
using Score = long double;

class Selection {
public:
  explicit Selection(const Candidate &C);

  bool isStrictSubsetOf(const Selection &Other) const {
    return Demands.size() < Other.Demands.size() &&
           std::includes(Other.Demands.begin(), Other.Demands.end(),
                         Demands.begin(), Demands.end());
  }

  bool IsCompatible = true;
  Score Total = 1;
  std::vector<Choice::Check> Checks;

private:
  void matchConstructs(Span<Item> Traits);
  void matchTrait(const Context &Where, Item Set, Item Trait);

  /// The constructs that count: none outside the innermost `target` does.
  Span<DirectiveId> Constructs;
  /// Each set, trait and property that the selector asks for.
  std::set<std::array<std::string_view, 3>> Demands;
};

} // namespace

/// A trait that takes no property is its own.
static std::vector<Item> listProperties(Item Trait) {
  std::vector<Item> Properties;
  for (Item Child : Trait.children())
    if (Child.kind() != NodeKind::Score)
      Properties.push_back(Child);
  return Properties.empty() ? std::vector{Trait} : Properties;
}

static std::string withoutBlanks(std::string_view Text) {
  std::string Result;
  std::remove_copy_if(Text.begin(), Text.end(), std::back_inserter(Result),
                      isBlank);
  return Result;
}

/// 5.0 wrote a requirement as a trait, and 5.1 put it inside `requires`.
static bool isRequired(const Context &Where, Item Trait, Item Property) {
  std::string Wanted = withoutBlanks(Property.text());
  if (Trait.keyword() == omp::OMPW_atomic_default_mem_order)
    Wanted = std::string(Trait.name()) + "(" + Wanted + ")";
  else if (Trait.keyword() != omp::OMPW_requires && !Trait.children().empty())
    return false;
  return std::any_of(Where.Requirements.begin(), Where.Requirements.end(),
                     [&](ParsedClause C) {
                       return C.tree().isSameText(withoutBlanks(C.text()),
                                                  Wanted);
                     });
}

static bool holds(const Context &Where, Item Trait, Item Property) {
  return isRequired(Where, Trait, Property) || Where.holds(Trait, Property);
}

Selection::Selection(const Candidate &C) : Constructs(C.Where->Constructs) {
  Span<DirectiveId> All = Constructs;
  for (std::size_t I = 0; I != All.size(); ++I)
    if (All[I] == omp::OMPD_target)
      Constructs = All.dropFront(I);
  std::vector<Item> Wanted;
  for (const Candidate *Each = &C; Each; Each = Each->Outer)
    for (Item Set : Each->Selector.items()) {
      if (Set.kind() != NodeKind::SelectorSet)
        continue;
      for (Item Trait : Set.children())
        if (Set.keyword() != omp::OMPW_construct)
          matchTrait(*Each->Where, Set, Trait);
        else if (Demands.insert({Set.name(), Trait.name(), {}}).second)
          Wanted.push_back(Trait);
    }
  matchConstructs(Wanted);
}

/// Matching from the inside out finds the subsequence that scores best.
void Selection::matchConstructs(Span<Item> Traits) {
  std::size_t Position = Constructs.size();
  for (std::size_t I = Traits.size(); I-- != 0;) {
    Item Trait = Traits[I];
    const DirectiveTree &Tree = Trait.tree();
    while (Position != 0 &&
           !Tree.isSameText(Tree.grammar()[Constructs[Position - 1]].Name,
                            Trait.name()))
      --Position;
    // Only a function that is declared for SIMD has such properties.
    if (Position == 0 || !Trait.children().empty()) {
      IsCompatible = false;
      return;
    }
    Total += std::ldexp(Score(1), static_cast<int>(--Position));
  }
}

void Selection::matchTrait(const Context &Where, Item Set, Item Trait) {
  std::vector<Item> Properties = listProperties(Trait);
  if (Trait.keyword() == omp::OMPW_kind && Properties.front().text() == "any")
    return;
  for (Item Property : Properties) {
    Demands.insert({Set.name(), Trait.name(), Property.text()});
    if (Where.isDynamic(Trait, Property))
      Checks.push_back({&Where, Trait, Property});
    else
      IsCompatible &= holds(Where, Trait, Property);
  }

  // An outer selector may repeat a trait, which still counts once.
  if (!Demands.insert({Set.name(), Trait.name(), {}}).second)
    return;
  int Weight = static_cast<int>(Constructs.size());
  for (omp::Word Device : {omp::OMPW_kind, omp::OMPW_arch, omp::OMPW_isa}) {
    if (Trait.keyword() == Device)
      Total += std::ldexp(Score(1), Weight);
    ++Weight;
  }
  for (Item Child : Trait.children())
    if (Child.kind() == NodeKind::Score)
      Total += Where.evaluate(Child);
}

std::vector<Choice> rankVariants(Span<Candidate> Candidates) {
  std::vector<Selection> All(Candidates.begin(), Candidates.end());
  std::vector<Choice> Ranked;
  for (std::size_t I = 0; I != All.size(); ++I) {
    if (!All[I].IsCompatible)
      continue;
    Ranked.push_back({I, All[I].Checks});
    if (std::any_of(All.begin(), All.end(), [&](const Selection &Other) {
          return Other.IsCompatible && All[I].isStrictSubsetOf(Other);
        }))
      All[I].Total = 0;
  }
  auto Merit = [&](const Choice &C) {
    return std::pair(All[C.Index].Total,
                     !Candidates[C.Index].Selector.arguments().empty());
  };
  std::stable_sort(
      Ranked.begin(), Ranked.end(),
      [&](const Choice &A, const Choice &B) { return Merit(A) > Merit(B); });
  auto Certain = std::find_if(Ranked.begin(), Ranked.end(),
                              [](const Choice &C) { return C.Checks.empty(); });
  if (Certain != Ranked.end())
    Ranked.erase(Certain + 1, Ranked.end());
  return Ranked;
}

std::optional<std::size_t> selectVariant(Span<Candidate> Candidates) {
  std::vector<Choice> Ranked = rankVariants(Candidates);
  return Ranked.empty() ? std::nullopt : std::optional(Ranked.front().Index);
}

bool suitsCompilation(const Candidate &C) {
  for (Item Set : C.Selector.items())
    if (Set.keyword() == omp::OMPW_device ||
        Set.keyword() == omp::OMPW_implementation)
      for (Item Trait : Set.children())
        for (Item Property : listProperties(Trait))
          if (!holds(*C.Where, Trait, Property))
            return false;
  return true;
}

} // namespace frond::syntax
