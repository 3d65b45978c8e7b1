//===- Leaves.cpp - Which leaves of a directive a clause is for -----------===//

#include "Leaves.h"

namespace frond::syntax {

static std::optional<Item> findAny(ParsedClause C, Span<WordId> Words) {
  for (Item I : C.items())
    if (Words.contains(I.keyword()) || Words.contains(I.role()))
      return I;
  return std::nullopt;
}

std::optional<detail::View> match(const Pattern &P, ParsedClause C) {
  if (C.kind() != P.Clause ||
      (!P.MoreWords.empty() && !findAny(C, P.MoreWords)))
    return std::nullopt;
  if (P.Words.empty())
    return C;
  return findAny(C, P.Words);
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

} // namespace frond::syntax
