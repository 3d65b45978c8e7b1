//===- Split.cpp - The split construct ------------------------------------===//

#include "Transform/Transformer.h"

namespace frond::ir {

Expected<Targets> splitLoop(Transformer &T, const Transformation &D, Nest &N) {
  // `omp_fill` has none.
  SmallVector<std::optional<uint64_t>> Counts;
  uint64_t Sum = 0;
  for (const MaybeOperand &Op : D.Counts) {
    std::optional<uint64_t> &Count = Counts.emplace_back();
    if (Op)
      if (Error Err = T.constant(*Op, /*Least=*/0).moveInto(Count))
        return Err;
    Sum = SaturatingAdd(Sum, Count.value_or(0));
  }
  Expected<Band> B = T.takeRectangular(N, 1);
  if (!B)
    return B.takeError();
  if (Counts.size() * B->Inside.count(Nest::Body) > MaxBodyCopies)
    return faultInCopies();

  TermPool &Terms = T.Terms;
  const Nest &Loop = B->Loops.front();
  const Term *Fill = Terms.make(Term::Excess, Loop.Trips, Terms.constant(Sum));
  // The iterations before a piece: a constant, and from some piece on the fill.
  uint64_t Before = 0;
  const Term *Filled = Terms.constant(0);
  N = Nest::sequence(omp::OMPD_split);
  for (std::optional<uint64_t> Count : Counts) {
    const Term *Start = Terms.make(Term::Add, Terms.constant(Before), Filled);
    const Term *Trips = Fill, *Index = Terms.newIndex();
    if (Count) {
      // Where there is a fill, every other piece is whole.
      Trips = Terms.make(
          Term::Min, Terms.constant(*Count),
          Terms.make(Term::Excess, Loop.Trips, Terms.constant(Before)));
      Before = SaturatingAdd(Before, *Count);
    } else {
      Filled = Fill;
    }
    Nest Inside = B->Inside;
    Inside.substitute(Terms,
                      {{Loop.Index, Terms.make(Term::Add, Index, Start)}});
    N.Inner.push_back(Nest::loop(Index, Trips, std::move(Inside)));
  }
  return Targets(make_pointer_range(N.Inner));
}

} // namespace frond::ir
