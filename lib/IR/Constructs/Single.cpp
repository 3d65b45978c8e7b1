//===- Single.cpp - The single and scope constructs -----------------------===//

#include "CodeGen/Data.h"
#include "Constructs/Constructs.h"
#include "Constructs/Worksharing.h"

namespace frond::ir {

/// The thread that ran the body hands out its addresses, and the others copy.
static void emitCopyPrivate(Lowering &L, Value *RanBody) {
  Emitter &B = L.B;
  SmallVector<Value *, 4> Own;
  for (const VarSpec *Var : L.Given.CopyPrivate) {
    // In `parallel single`, the marker has the address of the primary thread's.
    GlobalValue *Global = findThreadLocal(L.operand(Var->Address));
    Own.push_back(Global ? B.CreateThreadLocalAddress(Global)
                         : L.Addresses[Var->Index]);
  }
  Type *Ptr = B.getPtrTy();
  Value *Sources = L.Runtime.emitBroadcast(
      L, RanBody, B.createArray(Ptr, Own, "omp.copyprivate"));
  B.emitIf(B.CreateNot(RanBody), "copyprivate", [&] {
    for (auto [I, Var] : enumerate(L.Given.CopyPrivate))
      Elements(L, *Var).assign(Own[I],
                               B.CreateLoad(Ptr, B.elementAt(Ptr, Sources, I)));
  });
}

void lowerSingle(Lowering &L) {
  emitWorksharing(L, BarrierKind::Single, [&] {
    Value *RanBody = L.Runtime.emitSingle(L, [&] { emitBodyWithCopies(L); });
    if (!L.Given.CopyPrivate.empty())
      emitCopyPrivate(L, RanBody);
  });
}

void lowerScope(Lowering &L) {
  emitWorksharing(L, BarrierKind::Implicit, [&] { emitBodyWithCopies(L); });
}

} // namespace frond::ir
