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

Expected<Targets> unrollLoop(Transformer &T, ParsedDirective D, Nest &N) {
  constexpr uint64_t DefaultFactor = 4;
  std::optional<syntax::ParsedClause> Partial = D.find(omp::OMPC_partial);
  std::optional<syntax::ParsedClause> Full = D.find(omp::OMPC_full);
  uint64_t Argument = Partial ? DefaultFactor : Full.has_value();
  if (auto Given = Partial ? Partial : Full;
      Given && !Given->arguments().empty())
    if (Error Err =
            T.constant(Given->arguments().front(), Partial ? 1 : INT64_MIN)
                .moveInto(Argument))
      return Err;

  Expected<Band> B = T.takeRectangular(N, 1);
  if (!B)
    return B.takeError();
  N = B->join();
  N.Maker = omp::OMPD_unroll;
  N.Factor = Argument;
  N.Unroll = Partial         ? Nest::Partly
             : Argument != 0 ? Nest::Fully
                             : Nest::Freely;
  // A tile's count is constant but for the last tile, which is near enough.
  if (N.Unroll == Nest::Fully && T.knowsBounds() && !N.Trips->findBound())
    return fault("'unroll full' needs a constant count of iterations");
  return Targets{&N};
}

} // namespace frond::ir
