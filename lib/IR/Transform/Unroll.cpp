//===- Unroll.cpp - The unroll construct ----------------------------------===//
//
// No program can tell whether a loop was unrolled, so that is left to LLVM's
// unroller. Only the loop that `partial` generates has to be spelled out.
//
//===----------------------------------------------------------------------===//

#include "Transform/Transformer.h"

namespace frond::ir {

void expandUnrolled(TermPool &Terms, Nest &N) {
  Band B;
  B.Inside = std::move(N.Inner.front());
  B.Loops.push_back(Nest::loop(N.Index, N.Trips, {}));
  tileBand(Terms, B, Terms.constant(N.Factor));
  B.Loops.front().Guards = std::move(N.Guards);
  B.Loops.back().Unroll = Nest::Fully;
  B.Loops.back().Maker = omp::OMPD_unroll;
  N = B.join();
}

Expected<Targets> unrollLoop(Transformer &T, const Transformation &D, Nest &N) {
  constexpr uint64_t DefaultFactor = 4;
  uint64_t Argument = D.IsPartial ? DefaultFactor : 0;
  if (const MaybeOperand &Given = D.IsPartial ? D.Factor : D.Full)
    if (Error Err =
            T.constant(*Given, D.IsPartial ? 1 : INT64_MIN).moveInto(Argument))
      return Err;

  Expected<Band> B = T.takeRectangular(N, 1);
  if (!B)
    return B.takeError();
  N = B->join();
  N.Maker = omp::OMPD_unroll;
  N.Factor = Argument;
  N.Unroll = D.IsPartial     ? Nest::Partly
             : Argument != 0 ? Nest::Fully
                             : Nest::Freely;
  // A tile's count is constant but for the last tile, which is near enough.
  if (N.Unroll == Nest::Fully && T.knowsBounds() && !N.Trips->findBound())
    return fault(ErrorKind::BadTransformation,
                 "'unroll full' needs a constant count of iterations");
  return Targets{&N};
}

} // namespace frond::ir
