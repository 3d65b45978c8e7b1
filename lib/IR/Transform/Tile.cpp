//===- Tile.cpp - The tile and stripe constructs --------------------------===//
//
// Both write the number of an iteration as Cell * Size + Offset. `tile` has the
// loops over the cells outside, and `stripe` those over the offsets.
//
//===----------------------------------------------------------------------===//

#include "Transform/Transformer.h"

namespace frond::ir {

static void divideBand(TermPool &Terms, Band &B, ArrayRef<const Term *> Sizes,
                       bool IsStriped) {
  B.makeRectangular(Terms);
  std::vector<Nest> Outer, Inner;
  Substitution Indices;
  for (auto [Loop, Size] : zip_equal(B.Loops, Sizes)) {
    const Term *Cell = Terms.newIndex(), *Offset = Terms.newIndex();
    const Term *Start = Terms.make(Term::Multiply, Cell, Size);
    Indices[Loop.Index] = Terms.make(Term::Add, Start, Offset);

    const Term *Left =
        Terms.make(Term::Excess, Loop.Trips, IsStriped ? Offset : Start);
    bool IsEven =
        Size->isConstant() &&
        (Size->Number == 1 ||
         (Loop.Trips->isConstant() && Loop.Trips->Number % Size->Number == 0));
    const Term *Cells = Terms.make(
        Term::DivideUp, IsStriped && !IsEven ? Left : Loop.Trips, Size);
    const Term *Offsets =
        IsStriped || IsEven ? Size : Terms.make(Term::Min, Size, Left);
    (IsStriped ? Inner : Outer).push_back(Nest::loop(Cell, Cells, {}));
    (IsStriped ? Outer : Inner).push_back(Nest::loop(Offset, Offsets, {}));
  }
  B.Inside.substitute(Terms, std::move(Indices));
  B.Loops = std::move(Outer);
  append_range(B.Loops, Inner);
}

void tileBand(TermPool &Terms, Band &B, ArrayRef<const Term *> Sizes) {
  divideBand(Terms, B, Sizes, /*IsStriped=*/false);
}

Expected<Targets> tileLoops(Transformer &T, const Transformation &D, Nest &N) {
  SmallVector<const Term *> Sizes;
  for (const Operand &Op : D.Sizes)
    if (Error Err = T.size(Op).moveInto(Sizes.emplace_back()))
      return Err;
  Expected<Band> B = T.takeRectangular(N, Sizes.size());
  if (!B)
    return B.takeError();
  divideBand(T.Terms, *B, Sizes, D.Kind == omp::OMPD_stripe);
  N = B->join();
  return listLoops(N, 2 * Sizes.size());
}

} // namespace frond::ir
