//===- Masked.cpp - The masked and master constructs ----------------------===//

#include "Constructs.h"
#include "Lowering.h"

namespace frond::ir {

static void lowerMasked(Lowering &L) {
  Emitter &B = L.B;
  const LeafClause *Filter = L.U.find(omp::OMPC_filter);
  Value *Chosen =
      L.value(Filter ? Filter->Arguments.front().text() : "0", B.getInt64Ty());
  B.emitIf(B.CreateICmpEQ(L.threadNum(), Chosen), "masked",
           [&] { L.emitBody(); });
}

constexpr omp::Clause MaskedClauses[] = {omp::OMPC_filter};
const ConstructInfo MaskedInfo = {lowerMasked, nullptr, MaskedClauses, {}};

} // namespace frond::ir
