//===- Single.cpp - The single construct ----------------------------------===//

#include "Constructs.h"
#include "Data.h"

namespace frond::ir {

/// The thread that ran the body hands out its addresses, and the others copy.
static void emitCopyPrivate(Lowering &L, Value *RanBody) {
  Emitter &B = L.B;
  SmallVector<const VarSpec *, 4> Vars;
  SmallVector<Value *, 4> Own;
  for (const LeafClause *C : L.U.all(omp::OMPC_copyprivate))
    for (Item I : C->Arguments)
      Own.push_back(L.Addresses[Vars.emplace_back(&L.var(I))->Index]);

  Type *Ptr = B.getPtrTy();
  Value *Offer =
      B.CreateSelect(RanBody, B.createArray(Ptr, Own, "omp.copyprivate"),
                     Constant::getNullValue(Ptr));
  Value *Sources = L.call(RT::Broadcast, Offer, Purpose::SingleBarrier);
  B.emitIf(B.CreateNot(RanBody), "copyprivate", [&] {
    for (auto [I, Var] : enumerate(Vars))
      Elements(L, *Var).assign(Own[I],
                               B.CreateLoad(Ptr, B.elementAt(Ptr, Sources, I)));
  });
  L.NeedsBarrier = true;
}

static void lowerSingle(Lowering &L) {
  bool Broadcasts = L.U.find(omp::OMPC_copyprivate);
  emitWorksharing(L, Purpose::SingleBarrier, Broadcasts, [&] {
    Value *IsChosen = L.B.CreateIsNotNull(L.call(RT::Single));
    L.B.emitIf(IsChosen, "single", [&] {
      DataEnvironment Data(L);
      L.emitBody();
      Data.finish();
      L.call(RT::EndSingle);
    });
    if (Broadcasts)
      emitCopyPrivate(L, IsChosen);
  });
}

constexpr omp::Clause SingleClauses[] = {
    omp::OMPC_allocate, omp::OMPC_copyprivate, omp::OMPC_firstprivate,
    omp::OMPC_nowait, omp::OMPC_private};
const ConstructInfo SingleInfo = {lowerSingle, nullptr, SingleClauses, {}};

} // namespace frond::ir
