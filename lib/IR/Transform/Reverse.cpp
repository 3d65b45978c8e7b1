//===- Reverse.cpp - The reverse construct --------------------------------===//

#include "Transform/Transformer.h"

namespace frond::ir {

Expected<Targets> reverseLoop(Transformer &T, const Transformation &, Nest &N) {
  Expected<Band> B = T.takeRectangular(N, 1);
  if (!B)
    return B.takeError();
  TermPool &Terms = T.Terms;
  const Nest &Loop = B->Loops.front();
  const Term *Index = Terms.newIndex();
  const Term *Last = Terms.make(Term::Subtract, Loop.Trips, Terms.constant(1));
  B->Inside.substitute(Terms,
                       {{Loop.Index, Terms.make(Term::Subtract, Last, Index)}});
  N = Nest::loop(Index, Loop.Trips, std::move(B->Inside));
  return Targets{&N};
}

} // namespace frond::ir
