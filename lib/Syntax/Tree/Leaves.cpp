//===- Leaves.cpp - Which leaves of a directive a clause is for -----------===//

#include "Tree/Leaves.h"

#include <algorithm>

namespace frond::syntax {

DirectiveId namedConstituent(ParsedClause C, Span<DirectiveId> Leaves) {
  const Grammar &G = C.tree().grammar();
  if (std::optional<Item> Name = C.nameModifier())
    if (DirectiveId Named = Name->directiveName(); !Leaves.contains(Named))
      for (DirectiveId Leaf : Leaves)
        if (G.leaf(Leaf).Constituents.contains(Named))
          return Named;
  return {};
}

bool needsPlus(const Grammar &G, DirectiveId D) {
  const Feature *Plus = G.Notations.find(Notation::PlusSeparators);
  if (!Plus || (G[D].When.Versions & ~Plus->Versions) != 0)
    return false;
  Span<DirectiveId> Leaves = G[D].Leaves;
  for (std::size_t I = 1; I < Leaves.size(); ++I)
    if (G.LeafSpellings.find(
            std::string(G[Leaves[I - 1]].Name).append(G[Leaves[I]].Name)))
      return true;
  return false;
}

bool needsComma(const Grammar &G, DirectiveId D, ClauseId First) {
  DirectiveId Last = G[D].Leaves.back();
  const auto *Leaf = G.LeafSpellings.find(G[First].Name);
  if (Leaf && G.leaf(Leaf->Kind).IsInCompounds && G.leaf(Last).IsInCompounds)
    return true;
  std::string Longer =
      std::string(G[Last].Name).append(" ").append(G[First].Name);
  return std::any_of(G.LeafSpellings.Rows.begin(), G.LeafSpellings.Rows.end(),
                     [&](const auto &Row) {
                       return Row.Text.substr(0, Longer.size()) == Longer;
                     });
}

} // namespace frond::syntax
