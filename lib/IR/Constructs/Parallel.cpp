//===- Parallel.cpp - The parallel and teams constructs -------------------===//

#include "CodeGen/Data.h"
#include "Constructs/Constructs.h"

namespace frond::ir {

static void emitCopyIn(Lowering &L) {
  Emitter &B = L.B;
  if (L.Given.CopyIn.empty())
    return;
  for (const VarSpec *Var : L.Given.CopyIn) {
    GlobalValue *Global = findThreadLocal(L.operand(Var->Address));
    Value *Primary = nullptr;
    L.emitBeforeFork([&] { Primary = B.CreateThreadLocalAddress(Global); });
    Value *Own = L.Addresses[Var->Index] = B.CreateThreadLocalAddress(Global);
    B.emitIf(B.CreateIsNotNull(L.getOwnNumber()), "copyin",
             [&] { Elements(L, *Var).assign(Own, Primary); });
  }
  // The primary thread must not change its copy before all have read it.
  L.Runtime.emitBarrier(L, BarrierKind::Implicit,
                        /*IsCancellationPoint=*/false);
}

void lowerParallel(Lowering &L) {
  L.Runtime.emitParallel(L, [&] {
    emitCopyIn(L);
    DataEnvironment Data(L);
    L.Runtime.emitTeamWork(L, [&] { L.emitBody(); });
    Data.finish();
  });
}

void lowerTeams(Lowering &L) {
  L.Runtime.emitTeams(L, [&] { emitBodyWithCopies(L); });
}

} // namespace frond::ir
