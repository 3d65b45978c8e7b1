//===- Context.cpp - Matching and scoring selectors (OpenMP 6.0, 9.3) -----===//

#include "frond/Syntax/Context.h"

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

private:
  void matchConstructs(Item Set);
  void matchTrait(Item Set, Item Trait);

  const Context &Where;
  /// The constructs that count: none outside the innermost `target` does.
  Span<DirectiveId> Constructs;
  /// Each set, trait and property that the selector asks for.
  std::set<std::array<std::string_view, 3>> Demands;
};

} // namespace

Selection::Selection(const Candidate &C)
    : Where(*C.Where), Constructs(Where.Constructs) {
  for (std::size_t I = 0; I != Where.Constructs.size(); ++I)
    if (Where.Constructs[I] == omp::OMPD_target)
      Constructs = Span<DirectiveId>(Where.Constructs).dropFront(I);
  for (Item Set : C.Selector.items()) {
    if (Set.kind() != NodeKind::SelectorSet)
      continue;
    if (Set.keyword() == omp::OMPW_construct)
      matchConstructs(Set);
    else
      for (Item Trait : Set.children())
        matchTrait(Set, Trait);
  }
}

/// Matching from the inside out finds the subsequence that scores best.
void Selection::matchConstructs(Item Set) {
  std::size_t Position = Constructs.size();
  for (std::size_t I = Set.children().size(); I-- != 0;) {
    Item Trait = Set.children()[I];
    const DirectiveTree &Tree = Set.tree();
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
    Demands.insert({Set.name(), Trait.name(), {}});
  }
}

void Selection::matchTrait(Item Set, Item Trait) {
  int Weight = static_cast<int>(Constructs.size());
  for (omp::Word Device : {omp::OMPW_kind, omp::OMPW_arch, omp::OMPW_isa}) {
    if (Trait.keyword() == Device)
      Total += std::ldexp(Score(1), Weight);
    ++Weight;
  }
  Demands.insert({Set.name(), Trait.name(), {}});
  if (Trait.children().empty())
    IsCompatible &= Where.holds(Trait, Trait);
  for (Item Property : Trait.children()) {
    if (Property.kind() == NodeKind::Score) {
      Total += Where.evaluate(Property);
      continue;
    }
    IsCompatible &= Where.holds(Trait, Property);
    Demands.insert({Set.name(), Trait.name(), Property.text()});
  }
}

std::optional<std::size_t> selectVariant(Span<Candidate> Candidates) {
  std::vector<Selection> All(Candidates.begin(), Candidates.end());
  std::optional<std::size_t> Best;
  for (std::size_t I = 0; I != All.size(); ++I) {
    auto Extends = [&](const Selection &Other) {
      return Other.IsCompatible && All[I].isStrictSubsetOf(Other);
    };
    if (All[I].IsCompatible && std::none_of(All.begin(), All.end(), Extends) &&
        (!Best || All[I].Total > All[*Best].Total))
      Best = I;
  }
  return Best;
}

} // namespace frond::syntax
