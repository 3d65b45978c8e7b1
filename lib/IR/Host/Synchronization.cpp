//===- Synchronization.cpp - Barriers, locks and chosen threads -----------===//

#include "CodeGen/Cancellation.h"
#include "Host/Host.h"

namespace frond::ir {

Purpose Host::getPurpose(BarrierKind Kind) {
  constexpr Purpose Purposes[] = {
      Purpose::ExplicitBarrier, Purpose::ImplicitBarrier,
      Purpose::SectionsBarrier, Purpose::SingleBarrier, Purpose::Other};
  return Purposes[static_cast<size_t>(Kind)];
}

void Host::emitBarrier(Lowering &L, BarrierKind Kind,
                       bool IsCancellationPoint) {
  if (Value *Own = stateOf(*L.F).Member; Own && IsCancellationPoint)
    leaveIf(L,
            callLibrary(
                L, "frondCancellableBarrier",
                {Own, getIdent(L, getPurpose(Kind)), getGlobalThreadNum(L)}),
            Exit::Team);
  else
    call(L, RT::Barrier, {}, getPurpose(Kind));
}

Value *Host::emitBroadcast(Lowering &L, Value *IsSender, Value *Pointer) {
  Emitter &B = L.B;

  // libomp has one slot, and others may have yet to read what was there.
  if (std::exchange(LastBroadcast, &L.S) == &L.S)
    call(L, RT::Barrier);
  return call(
      L, RT::Broadcast,
      B.CreateSelect(IsSender, Pointer, Constant::getNullValue(B.getPtrTy())));
}

void Host::emitMasked(Lowering &L, Value *Thread, Code Body) {
  Emitter &B = L.B;
  // A number that is out of range must not turn into one that is in it.
  Value *Narrow = B.CreateTrunc(B.createUMin(Thread, B.getInt64(INT32_MAX)),
                                B.getInt32Ty());
  B.emitIf(B.CreateIsNotNull(call(L, RT::Masked, Narrow)), "masked", [&] {
    Body();
    call(L, RT::EndMasked);
  });
}

Value *Host::emitSingle(Lowering &L, Code Body) {
  Value *IsChosen = L.B.CreateIsNotNull(call(L, RT::Single));
  L.B.emitIf(IsChosen, "single", [&] {
    Body();
    call(L, RT::EndSingle);
  });
  return IsChosen;
}

/// One lock for each name in the whole program. The symbol is the one that
/// Clang uses, so that its code excludes ours.
static Constant *getLock(Lowering &L) {
  StringRef Written = L.Given.CriticalName;
  std::string Name =
      ".gomp_critical_user_" +
      (L.R.What->Operands.IsFortran ? Written.lower() : Written.str()) + ".var";
  Module &M = *L.State.Original.getParent();
  Type *T = ArrayType::get(L.B.getInt32Ty(), 8);
  return M.getOrInsertGlobal(Name, T, [&] {
    auto *Lock = new GlobalVariable(M, T, /*isConstant=*/false,
                                    GlobalValue::CommonLinkage,
                                    Constant::getNullValue(T), Name);
    Lock->setAlignment(Align(8));
    return Lock;
  });
}

void Host::emitCritical(Lowering &L, Code Body) {
  Constant *Lock = getLock(L);
  if (L.Given.Hint)
    call(L, RT::HintedCritical,
         {Lock, L.value(*L.Given.Hint, L.B.getInt32Ty())});
  else
    call(L, RT::Critical, Lock);
  Body();
  call(L, RT::EndCritical, Lock);
}

void Host::emitExclusive(Lowering &L, Code Body) {
  call(L, RT::LockAtomics);
  Body();
  call(L, RT::UnlockAtomics);
}

void Host::emitOrdered(Lowering &L, Code Body) {
  call(L, RT::Ordered);
  Body();
  call(L, RT::EndOrdered);
}

} // namespace frond::ir
