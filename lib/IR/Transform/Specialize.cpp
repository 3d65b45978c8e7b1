//===- Specialize.cpp - Loops of their own for the common cases -----------===//
//
// The optimiser unrolls and vectorises best what has a constant count and no
// test in it. Each step here doubles only innermost code, so no body is copied
// more than twice for each leaf.
//
//===----------------------------------------------------------------------===//

#include "Transform/Plan.h"

namespace frond::ir {

/// Gives the iterations that all fused loops have a loop without guards.
static bool separateCommonPart(TermPool &Terms, Nest &Loop) {
  Nest &Inside = Loop.Inner.front();
  if (Inside.Is != Nest::Sequence || Inside.count(Nest::Loop) != 0)
    return false;
  Nest Common = Loop;
  for (Nest &Body : Common.Inner.front().Inner)
    erase_if(Body.Guards, [&](const Guard &G) {
      if (G.Value != Loop.Index || G.Limit->uses(Loop.Index))
        return false;
      Common.Trips = Terms.make(Term::Min, Common.Trips, G.Limit);
      return true;
    });
  if (Common.Trips == Loop.Trips)
    return false;

  Nest Both = Nest::sequence(omp::OMPD_fuse);
  Both.Guards = std::exchange(Loop.Guards, {});
  Common.Guards.clear();
  Inside.substitute(
      Terms, {{Loop.Index, Terms.make(Term::Add, Loop.Index, Common.Trips)}});
  Loop.Trips = Terms.make(Term::Excess, Loop.Trips, Common.Trips);
  Both.Inner = {std::move(Common), std::move(Loop)};
  Loop = std::move(Both);
  return true;
}

/// Gives complete tiles a nest with constant counts, if \p Loop is the first of
/// the innermost loops that have a constant bound.
static bool separateCompleteTiles(TermPool &Terms, Nest &Loop) {
  auto MayBeShort = [](const Nest &N) {
    return !N.Trips->isConstant() && N.Trips->findBound().value_or(0) != 0;
  };
  if (!MayBeShort(Loop))
    return false;
  Nest Complete = Loop, Partial = Loop, *Inside = &Complete;
  Complete.Guards.clear();
  Partial.Guards.clear();
  SmallVector<const Term *> Indices;
  for (; Inside->Is == Nest::Loop; Inside = &Inside->Inner.front()) {
    const Term *Trips = Inside->Trips;
    if (MayBeShort(*Inside)) {
      if (any_of(Indices, [&](const Term *I) { return Trips->uses(I); }))
        return false;
      Inside->Trips = Terms.constant(*Trips->findBound());
      Complete.Guards.push_back(
          {Terms.constant(Inside->Trips->Number - 1), Trips});
    }
    Indices.push_back(Inside->Index);
  }
  if (Inside->count(Nest::Loop) != 0)
    return false;

  Partial.forEachNest([](Nest &N) { N.Unroll = Nest::Rolled; });
  Complete.Otherwise.push_back(std::move(Partial));
  Loop.Is = Nest::Sequence;
  Loop.Inner = {std::move(Complete)};
  return true;
}

void specialize(TermPool &Terms, Nest &N) {
  if (N.Is == Nest::Loop &&
      (separateCommonPart(Terms, N) || separateCompleteTiles(Terms, N)))
    return;
  for (Nest &Inner : N.Inner)
    specialize(Terms, Inner);
}

} // namespace frond::ir
