//===- Interchange.cpp - The interchange construct ------------------------===//

#include "Transform/Transformer.h"

#include "llvm/ADT/Sequence.h"

namespace frond::ir {

Expected<Targets> interchangeLoops(Transformer &T, const Transformation &D,
                                   Nest &N) {
  SmallVector<uint64_t> Order = {2, 1};
  if (!D.Permutation.empty()) {
    Order.clear();
    for (const Operand &Op : D.Permutation)
      if (Error Err = T.constant(Op).moveInto(Order.emplace_back()))
        return Err;
  }
  for (uint64_t Number : seq<uint64_t>(1, Order.size() + 1))
    if (!is_contained(Order, Number))
      return fault(ErrorKind::BadTransformation,
                   "'permutation' must list each of 1 to " +
                       Twine(Order.size()) + " once");
  Expected<Band> B = T.takeRectangular(N, Order.size(), /*MayLead=*/true);
  if (!B)
    return B.takeError();

  // A tile loop that passes its grid loop no longer knows its tile.
  std::vector<Nest> Permuted;
  for (auto [Place, Number] : enumerate(Order)) {
    for (uint64_t Later : drop_begin(Order, Place + 1))
      B->pad(T.Terms, Number - 1, B->Loops[Later - 1].Index);
    Permuted.push_back(B->Loops[Number - 1]);
  }
  B->Loops = std::move(Permuted);
  N = B->join();
  return listLoops(N, Order.size());
}

} // namespace frond::ir
