//===- Counters.cpp - Sharing out work without the runtime ----------------===//

#include "Counters.h"

namespace frond::ir {

Value *findChunkEnd(Emitter &B, Value *Begin, Value *Size, Value *End) {
  return B.CreateNUWAdd(Begin, B.createUMin(Size, B.CreateSub(End, Begin)));
}

std::pair<Value *, Value *> EvenShares::findRange(Value *Thread) const {
  Value *GetsMore = B.CreateICmpULT(Thread, Rest);
  Value *Extra = B.CreateSelect(GetsMore, Thread, Rest);
  Value *Begin = B.CreateNUWAdd(B.CreateNUWMul(Thread, Share), Extra);
  Value *Length = B.CreateNUWAdd(Share, B.CreateZExt(GetsMore, B.getInt64Ty()));
  return {Begin, B.CreateNUWAdd(Begin, Length)};
}

Value *EvenShares::findOwner(Value *Number) const {
  Value *One = B.getInt64(1);
  Value *AmongLonger = B.CreateUDiv(Number, B.CreateAdd(Share, One));
  Value *AmongShorter =
      B.CreateUDiv(B.CreateSub(Number, Rest), B.createUMax(Share, One));
  return B.CreateSelect(B.CreateICmpULT(AmongLonger, Rest), AmongLonger,
                        AmongShorter);
}

Value *Counters::create(Emitter &B, unsigned Number) {
  AllocaInst *Memory = B.createTemporary(
      ArrayType::get(B.getInt8Ty(), uint64_t(Number) * CacheLine),
      "omp.counters");
  Memory->setAlignment(Align(CacheLine));
  B.CreateMemSet(Memory, B.getInt8(0), (Number - 1) * CacheLine + 8,
                 Align(CacheLine));
  return Memory;
}

Counters::Counters(Lowering &L, unsigned Number) : B(L.B) {
  L.emitBeforeFork([&] { Memory = create(B, Number); });
  L.emitAtEntry([&] { BaseCell = B.createCell(B.getInt64(0), "omp.base"); });
  Base = B.load(BaseCell);
}

Value *Counters::at(Value *Index) const {
  return isZero(Index) ? Memory
                       : B.CreateInBoundsPtrAdd(
                             Memory, B.CreateMul(Index, B.getInt64(CacheLine)));
}

void Counters::close(Value *Used) const {
  B.CreateStore(count(Used), BaseCell);
}

void Counters::claim(Value *Index, function_ref<Value *(Value *)> Amount,
                     ChunkCode Body) const {
  emitClaims(B, at(Index), Base, Amount, Body);
}

// A counter never passes its last ticket, so a thread that is already in the
// next run cannot be confused with one that is still in this. A failed exchange
// tells the count, so it is read only once.
void emitClaims(Emitter &B, Value *Counter, Value *Base,
                function_ref<Value *(Value *)> Amount, ChunkCode Body) {
  Value *Seen =
      B.createCell(B.loadRelaxed(B.getInt64Ty(), Counter), "omp.seen");
  Value *Ticket = nullptr, *Wanted = nullptr;
  auto HasMore = [&] {
    Ticket = B.CreateBinaryIntrinsic(Intrinsic::usub_sat, B.load(Seen), Base);
    return B.CreateIsNotNull(Wanted = Amount(Ticket));
  };
  B.emitWhile(HasMore, "claim", [&] {
    Value *End = B.CreateNUWAdd(Ticket, Wanted), *Next = B.CreateAdd(Base, End);
    Value *Result = B.CreateAtomicCmpXchg(Counter, B.load(Seen), Next, Align(8),
                                          AtomicOrdering::Monotonic,
                                          AtomicOrdering::Monotonic);
    B.emitIf(
        B.CreateExtractValue(Result, 1), "claimed",
        [&] {
          B.CreateStore(Next, Seen);
          Body(Ticket, End);
        },
        [&] { B.CreateStore(B.CreateExtractValue(Result, 0), Seen); });
  });
}

// One counter would cross between the cores for every number. So blocks of
// numbers are dealt to lanes in turn, each with a counter. A worker drains its
// own lane, which keeps the whole roughly in order, and then helps with the
// others. It holds one number at a time, so heavy neighbours are shared too.
// Every lane has an owner, so even waiting for an earlier number cannot hang.
void Counters::share(Value *Total, Value *Worker, Value *Workers,
                     function_ref<void(Value *)> Body) const {
  constexpr unsigned BlocksPerLane = 32;
  Value *One = B.getInt64(1);
  Value *Lanes = B.createUMin(Workers, B.getInt64(MostLanes));
  Value *Wanted =
      B.CreateUDiv(Total, B.CreateMul(Lanes, B.getInt64(BlocksPerLane)));
  Value *Zeros = B.CreateBinaryIntrinsic(Intrinsic::ctlz,
                                         B.CreateOr(Wanted, One), B.getTrue());
  Value *Block = B.CreateLShr(B.getInt64(uint64_t(1) << 63), Zeros);
  Value *InBlock = B.CreateSub(Block, One);

  B.emitCounted(Lanes, "lane", [&](Value *Step) {
    // Neighbours go round in opposite directions, so as not to stay together.
    Step = B.CreateSelect(B.CreateTrunc(Worker, B.getInt1Ty()),
                          B.CreateSub(Lanes, Step), Step);
    Value *Lane = B.CreateURem(B.CreateAdd(Worker, Step), Lanes);
    Value *Start = B.CreateMul(Lane, Block), *Number = nullptr;
    auto Amount = [&](Value *Ticket) {
      Value *Offset = B.CreateAnd(Ticket, InBlock);
      Value *Round = B.CreateMul(B.CreateSub(Ticket, Offset), Lanes);
      Number = B.CreateAdd(B.CreateAdd(Round, Start), Offset);
      return B.CreateZExt(B.CreateICmpULT(B.createUMax(Number, Ticket), Total),
                          B.getInt64Ty());
    };
    claim(Lane, Amount, [&](Value *, Value *) { Body(Number); });
  });
}

Value *emitAwait(Lowering &L, Value *Counter, Value *Count) {
  return L.B.CreateCall(L.State.RTL.getAwait(),
                        {Counter, Count, L.numThreads()});
}

void emitRelease(Emitter &B, Value *Counter, Value *Count) {
  B.CreateAlignedStore(Count, Counter, Align(8))
      ->setAtomic(AtomicOrdering::Release);
}

} // namespace frond::ir
