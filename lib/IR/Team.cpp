//===- Team.cpp - How the threads of a team wait for each other -----------===//
//
// libomp's cancellation barrier reads its flag after it has released the team,
// so a fast thread that cancels next can split the team's view and hang it.
// Instead, each thread counts its barriers, and `cancel parallel` records the
// count. After barrier N all threads agree on whether that is at most N. The
// runtime is not told, for it aborts if a loop is being cancelled at the time.
//
//===----------------------------------------------------------------------===//

#include "Team.h"

#include "Counters.h"

namespace frond::ir {

static Value *isExit(Lowering &L, Exit Kind) {
  return L.B.CreateICmpEQ(L.B.load(L.F->Leaving),
                          L.B.getInt8(static_cast<uint8_t>(Kind)));
}

void setExit(Lowering &L, Exit Kind) {
  L.B.CreateStore(L.B.getInt8(static_cast<uint8_t>(Kind)), L.F->Leaving);
}

Value *isLeaving(Lowering &L) {
  return L.F->Leaving ? L.B.CreateIsNotNull(L.B.load(L.F->Leaving))
                      : L.B.getFalse();
}

Value *unlessLeaving(Lowering &L, Value *GoesOn) {
  return L.isCancelled() ? L.B.CreateAnd(GoesOn, L.B.CreateNot(isLeaving(L)))
                         : GoesOn;
}

/// Whether the team can never have a task to run or a cancellation to end.
static bool onlyWaits(const Frame &F) {
  return F.Runs == Frame::Team && !F.Owner->Does.Defers &&
         !defersWork(*F.Owner);
}

void emitBarrier(Lowering &L, Purpose Why) {
  Emitter &B = L.B;
  Frame &F = *L.F;
  if (onlyWaits(F)) {
    if (!F.Arrivals)
      L.emitBeforeFork([&] { F.Arrivals = Counters::create(B, 1); });
    Runtime &RTL = L.State.RTL;
    B.CreateCall(RTL.getBarrier(),
                 {RTL.getIdent(L.R.Where, L.State.Original.getName(), Why),
                  L.globalThreadNum(), F.Arrivals, L.numThreads()})
        ->setConvergent();
    return;
  }
  if (!F.CancelledAt) {
    L.call(RT::Barrier, {}, Why);
    return;
  }
  B.emitIf(B.CreateNot(isExit(L, Exit::TeamAtBarrier)), "barrier", [&] {
    L.call(RT::Barrier, {}, Why);
    Value *Passed = B.load(F.BarriersPassed);
    B.CreateStore(B.CreateAdd(Passed, B.getInt64(1)), F.BarriersPassed);
    Value *CancelledAt = B.loadRelaxed(B.getInt64Ty(), F.CancelledAt);
    B.emitIf(B.CreateICmpULE(CancelledAt, Passed), "cancelled",
             [&] { setExit(L, Exit::TeamAtBarrier); });
  });
}

void beginCancellableTeam(Lowering &L) {
  Emitter &B = L.B;
  L.emitBeforeFork([&] {
    L.F->CancelledAt = B.createCell(B.getInt64(UINT64_MAX), "omp.cancelled.at");
  });
  L.F->BarriersPassed = B.createCell(B.getInt64(0), "omp.barriers");
  L.F->Leaving = B.createCell(B.getInt8(0), "omp.leaving");
}

// The others may meet barriers in called functions before they notice, so a
// thread that has left goes on attending until all have. The primary thread
// decides that while everyone is held.
void endCancellableTeam(Lowering &L) {
  Emitter &B = L.B;
  Value *Left = nullptr, *IsOver = nullptr;
  L.emitBeforeFork([&] {
    Left = B.createCell(B.getInt64(0), "omp.left");
    IsOver = B.createCell(B.getInt8(0), "omp.over");
  });
  B.CreateAtomicRMW(AtomicRMWInst::Add, Left, B.getInt64(1), Align(8),
                    AtomicOrdering::Monotonic);
  auto Attend = [&] {
    Value *IsPrimary = B.CreateIsNotNull(
        L.call(RT::HoldBarrier, {}, Purpose::ImplicitBarrier));
    B.emitIf(IsPrimary, "held", [&] {
      Value *All = B.CreateICmpEQ(B.load(Left), L.numThreads());
      B.CreateStore(B.CreateZExt(All, B.getInt8Ty()), IsOver);
      L.call(RT::ReleaseBarrier);
    });
    return B.CreateIsNull(B.load(IsOver));
  };
  B.emitWhile(Attend, "attend", [] {});
}

static void emitCancellableWork(Lowering &L, Code Work) {
  Emitter &B = L.B;
  Value *Outer = L.F->Leaving;
  if (!Outer)
    L.F->Leaving = B.createCell(B.getInt8(0), "omp.leaving");
  Work();
  B.emitIf(isExit(L, Exit::Construct), "resume", [&] {
    setExit(L, Exit::None);
    // A barrier clears the runtime's flag, unless the team is a single thread.
    B.emitIf(B.CreateICmpEQ(L.numThreads(), B.getInt64(1)), "uncancel",
             [&] { L.call(RT::CancelBarrier, {}, Purpose::ImplicitBarrier); });
  });
  L.F->Leaving = Outer;
  L.NeedsBarrier = true;
}

void emitWorksharing(Lowering &L, Purpose Barrier, bool NeedsWholeTeam,
                     Code Work) {
  Emitter &B = L.B;
  L.IsCollective = true;
  // Past this barrier no thread can cancel the team before the construct ends.
  bool IsGated = NeedsWholeTeam && L.F->CancelledAt;
  if (IsGated)
    emitBarrier(L, Purpose::ImplicitBarrier);
  B.emitIf(IsGated ? B.CreateNot(isLeaving(L)) : B.getTrue(), "work", [&] {
    if (L.isCancelled())
      emitCancellableWork(L, Work);
    else
      Work();
  });

  Value *Waits = B.getInt1(L.NeedsBarrier);
  if (!L.NeedsBarrier && !L.endsTeam())
    Waits = B.CreateNot(L.condition(omp::OMPC_nowait, /*Absent=*/false));
  if (!isZero(Waits))
    B.emitIf(Waits, "wait", [&] { emitBarrier(L, Barrier); });
}

// Inside a `parallel` construct the turn is kept by the forking thread, and
// tickets count on from one construct to the next, so that no barrier is needed
// before or after. Elsewhere thread 0 lends its stack.
Relay::Relay(Lowering &L, ArrayRef<Value *> Initial, bool MustBroadcast)
    : L(L), IsBroadcast(MustBroadcast || !L.F->isForked()) {
  Emitter &B = L.B;
  Frame &F = *L.F;
  Type *Word = B.getInt64Ty();
  if (IsBroadcast) {
    // The runtime has one slot, and others may have yet to read the last offer.
    if (L.NeedsBarrier)
      L.call(RT::Barrier, {}, Purpose::ImplicitBarrier);
    FirstTicket = B.getInt64(0);
    SmallVector<Value *> Contents = {FirstTicket, FirstTicket};
    append_range(Contents, Initial);
    Value *Own = B.createArray(Word, Contents, "omp.relay");
    Value *Offer = B.CreateSelect(B.CreateIsNull(L.threadNum()), Own,
                                  Constant::getNullValue(B.getPtrTy()));
    Turn = L.call(RT::Broadcast, Offer, Purpose::ImplicitBarrier);
    Words = B.elementAt(Word, Turn, 2);
    L.NeedsBarrier = true;
    return;
  }

  if (!F.Turn) {
    L.emitBeforeFork([&] {
      AllocaInst *Cells =
          B.createArray(Word, {B.getInt64(0), B.getInt64(0)}, "omp.turn");
      Cells->setAlignment(Align(64)); // Away from what the team only reads.
      F.Turn = Cells;
    });
    L.emitAtEntry(
        [&] { F.TicketsUsed = B.createCell(B.getInt64(0), "omp.tickets"); });
  }
  Turn = F.Turn;
  FirstTicket = B.load(F.TicketsUsed);
  if (!Initial.empty())
    Words = B.createTemporary(ArrayType::get(Word, Initial.size()), "omp.relay",
                              F.BeforeFork->getFunction());
}

Value *Relay::word(unsigned Index) const {
  return L.B.elementAt(L.B.getInt64Ty(), Words, Index);
}

void Relay::takeTurn(Value *Ticket, Code Body) {
  Emitter &B = L.B;
  Ticket = B.CreateAdd(FirstTicket, Ticket);
  emitAwait(L, Turn, Ticket);
  Body();
  emitRelease(B, Turn, B.CreateAdd(Ticket, B.getInt64(1)));
}

void Relay::shareTickets(Value *NumTickets, function_ref<void(Value *)> Body) {
  Emitter &B = L.B;
  emitClaims(B, B.elementAt(B.getInt64Ty(), Turn, 1), FirstTicket,
             oneBelow(B, NumTickets),
             [&](Value *Ticket, Value *) { Body(Ticket); });
}

Value *Relay::drawTicket() {
  Emitter &B = L.B;
  Value *Drawn = B.createCell(B.getInt64(0), "omp.drawn");
  auto OneMore = [&](Value *) {
    return B.CreateZExt(B.CreateIsNull(B.load(Drawn)), B.getInt64Ty());
  };
  emitClaims(B, B.elementAt(B.getInt64Ty(), Turn, 1), FirstTicket, OneMore,
             [&](Value *, Value *End) { B.CreateStore(End, Drawn); });
  return B.CreateSub(B.load(Drawn), B.getInt64(1));
}

void Relay::close(Value *NumTickets) {
  if (!IsBroadcast)
    L.B.CreateStore(L.B.CreateAdd(FirstTicket, NumTickets), L.F->TicketsUsed);
}

} // namespace frond::ir
