//===- Fuse.cpp - The fuse construct --------------------------------------===//

#include "Transform/Transformer.h"

namespace frond::ir {

/// Appends the nests of \p N, however they are grouped into sequences.
static void flatten(Nest N, std::vector<Nest> &Nests) {
  if (N.Is != Nest::Sequence) {
    Nests.push_back(std::move(N));
    return;
  }
  for (Nest &Inner : N.Inner)
    flatten(std::move(Inner), Nests);
}

static Expected<Nest> merge(Transformer &T, MutableArrayRef<Nest> Nests) {
  TermPool &Terms = T.Terms;
  const Term *Index = Terms.newIndex(), *Longest = nullptr;
  Nest Bodies = Nest::sequence(omp::OMPD_fuse);
  SmallVector<const Term *> Counts;
  for (Nest &N : Nests) {
    Expected<Band> B = T.takeRectangular(N, 1);
    if (!B)
      return B.takeError();
    const Nest &Loop = B->Loops.front();
    B->Inside.substitute(Terms, {{Loop.Index, Index}});
    Bodies.Inner.push_back(std::move(B->Inside));
    Counts.push_back(Loop.Trips);
    Longest = Terms.make(Term::Max, Longest ? Longest : Loop.Trips, Loop.Trips);
  }
  for (auto [Body, Count] : zip_equal(Bodies.Inner, Counts))
    if (Count != Longest &&
        !(Longest->isConstant() && Count->Number == Longest->Number))
      Body.Guards.insert(Body.Guards.begin(), {Index, Count});
  return Nest::loop(Index, Longest, std::move(Bodies));
}

Expected<Targets> fuseLoops(Transformer &T, const Transformation &D, Nest &N) {
  std::vector<Nest> Nests;
  flatten(std::move(N), Nests);
  for (Nest &Each : Nests)
    if (Error Err = T.expectLoop(Each))
      return Err;

  uint64_t First = 1, Count = Nests.size();
  if (!D.LoopRange.empty())
    for (auto [Place, Number] : {std::pair(0, &First), {1, &Count}})
      if (Error Err = T.constant(D.LoopRange[Place]).moveInto(*Number))
        return Err;
  if (First + Count - 1 > Nests.size())
    return fault(ErrorKind::BadTransformation,
                 "'looprange' ends at loop " + Twine(First + Count - 1) +
                     ", but the sequence has " + Twine(Nests.size()));

  MutableArrayRef<Nest> Range = MutableArrayRef(Nests).slice(First - 1, Count);
  if (Error Err = merge(T, Range).moveInto(Range.front()))
    return Err;
  auto Fused = Nests.begin() + (Range.begin() - Nests.data());
  Nests.erase(Fused + 1, Fused + static_cast<ptrdiff_t>(Count));
  N = Nest::sequence(omp::OMPD_fuse);
  N.Inner = std::move(Nests);
  return Targets{&N.Inner[First - 1]};
}

} // namespace frond::ir
