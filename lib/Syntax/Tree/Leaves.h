//===- Leaves.h - Which leaves of a directive a clause is for ---*- C++ -*-===//
//
// Shared by the checker and the splitter, so that they cannot disagree.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_SYNTAX_TREE_LEAVES_H
#define FROND_LIB_SYNTAX_TREE_LEAVES_H

#include "frond/Syntax/Tree.h"

namespace frond::syntax {

/// Bit N stands for a directive's Nth leaf, counted from the outermost.
using LeafMask = std::uint32_t;
inline constexpr LeafMask AllLeavesMask = ~LeafMask{0};
inline constexpr std::size_t MaxLeaves = 16;

constexpr bool hasBit(std::uint32_t Mask, std::size_t N) {
  return (Mask >> N & 1) != 0;
}
constexpr std::uint32_t lowestBit(std::uint32_t Mask) { return Mask & -Mask; }
constexpr std::uint32_t highestBit(std::uint32_t Mask) {
  return Mask == 0 ? 0 : std::uint32_t{1} << (31 - __builtin_clz(Mask));
}

/// The run of \p Leaves that makes up \p Part, or else the leaf that has it as
/// a constituent, if there is one.
inline LeafMask findPart(const Grammar &G, Span<DirectiveId> Leaves,
                         DirectiveId Part) {
  Span<DirectiveId> Wanted = G[Part].Leaves;
  for (std::size_t I = 0; I + Wanted.size() <= Leaves.size(); ++I)
    if (Leaves.dropFront(I).takeFront(Wanted.size()) == Wanted)
      return ((LeafMask{1} << Wanted.size()) - 1) << I;
  for (std::size_t I = 0; I != Leaves.size(); ++I)
    if (G.leaf(Leaves[I]).Constituents.contains(Part))
      return LeafMask{1} << I;
  return 0;
}

/// What the clause's directive-name modifier names, if that is less than a
/// leaf.
DirectiveId namedConstituent(ParsedClause C, Span<DirectiveId> Leaves);

/// The leaves that the clause's directive-name modifier leaves open to it.
inline LeafMask namedLeaves(const Grammar &G, Span<DirectiveId> Leaves,
                            ParsedClause C) {
  if ((C.node().Flags & detail::Node::IsNamed) == 0)
    return AllLeavesMask;
  LeafMask Named = findPart(G, Leaves, C.nameModifier()->directiveName());
  bool IsForAll = G[C.kind()].Spread == Distribution::WholeConstruct;
  return Named != 0 && IsForAll ? AllLeavesMask : Named;
}

/// Calls \p Visit with each leaf of \p Within, and the versions in which the
/// directive accepts \p Kind on that leaf's account.
template <typename Function>
void forEachAcceptance(const Grammar &G, Span<DirectiveId> Leaves,
                       LeafMask Within, ClauseId Kind, Function Visit) {
  VersionSet Shielded = 0;
  for (std::size_t I = 0; I != Leaves.size(); ++I) {
    const ClauseUse &Use = G.leaf(Leaves[I]).use(Kind);
    Visit(I, hasBit(Within, I) ? Use.When.Versions & ~Shielded : 0);
    Shielded |= Use.Shields;
  }
}

inline VersionSet acceptedVersions(const Grammar &G, Span<DirectiveId> Leaves,
                                   LeafMask Within, ClauseId Kind) {
  VersionSet Versions = 0;
  forEachAcceptance(G, Leaves, Within, Kind,
                    [&](std::size_t, VersionSet V) { Versions |= V; });
  return Versions;
}

inline LeafMask acceptingLeaves(const Grammar &G, Span<DirectiveId> Leaves,
                                LeafMask Within, ClauseId Kind,
                                VersionSet Version) {
  LeafMask Mask = 0;
  forEachAcceptance(G, Leaves, Within, Kind, [&](std::size_t I, VersionSet V) {
    Mask |= static_cast<LeafMask>((V & Version) != 0) << I;
  });
  return Mask;
}

/// Which of the \p Accepting leaves receive the clause, before single items are
/// considered.
inline LeafMask receivingLeaves(const Grammar &G, Span<DirectiveId> Leaves,
                                LeafMask Within, ClauseId Kind,
                                LeafMask Accepting) {
  switch (G[Kind].Spread) {
  case Distribution::InnermostLeaf:
  case Distribution::WholeConstruct:
    return highestBit(Accepting);
  case Distribution::OutermostLeaf:
    return lowestBit(Accepting);
  default:
    break;
  }
  LeafMask Mask = Accepting;
  for (LeafMask Outer = Mask & ~highestBit(Mask); Outer != 0;
       Outer &= Outer - 1) {
    std::size_t I = __builtin_ctz(Outer);
    Span<DirectiveId> YieldsTo = G.leaf(Leaves[I]).use(Kind).YieldsTo;
    for (std::size_t J = I + 1; J != Leaves.size() && !YieldsTo.empty(); ++J)
      if (hasBit(Within, J) && YieldsTo.contains(Leaves[J]))
        Mask &= ~lowestBit(Outer);
  }
  return Mask;
}

/// Whether Fortran must join the name with '+', because two of its leaves run
/// together spell a third.
bool needsPlus(const Grammar &G, DirectiveId D);

/// Whether \p First would be read as more of the name, as "simd" after "for".
bool needsComma(const Grammar &G, DirectiveId D, ClauseId First);

} // namespace frond::syntax

#endif // FROND_LIB_SYNTAX_TREE_LEAVES_H
