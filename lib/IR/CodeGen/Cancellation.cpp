//===- Cancellation.cpp - Leaving a cancelled construct -------------------===//

#include "CodeGen/Cancellation.h"

namespace frond::ir {

void makeCancellable(Lowering &L) {
  L.F->Leaving = L.B.createCell(L.B.getInt8(static_cast<uint8_t>(Exit::None)),
                                "omp.leaving");
}

Value *isExit(Lowering &L, Exit Kind) {
  return L.B.CreateICmpEQ(L.B.load(L.F->Leaving),
                          L.B.getInt8(static_cast<uint8_t>(Kind)));
}

void setExit(Lowering &L, Exit Kind) {
  L.B.CreateStore(L.B.getInt8(static_cast<uint8_t>(Kind)), L.F->Leaving);
}

void leaveIf(Lowering &L, Value *IsCancelled, Exit Kind) {
  Emitter &B = L.B;
  B.CreateStore(B.CreateSelect(IsCancelled,
                               B.getInt8(static_cast<uint8_t>(Kind)),
                               B.load(L.F->Leaving)),
                L.F->Leaving);
}

Value *isLeaving(Lowering &L) {
  return L.F->Leaving ? L.B.CreateIsNotNull(L.B.load(L.F->Leaving))
                      : L.B.getFalse();
}

Value *unlessLeaving(Lowering &L, Value *GoesOn) {
  return L.S.isCancelled() ? L.B.CreateAnd(GoesOn, L.B.CreateNot(isLeaving(L)))
                           : GoesOn;
}

} // namespace frond::ir
