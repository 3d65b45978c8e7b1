//===- Progress.cpp - Doacross without the runtime ------------------------===//

#include "Progress.h"

#include "LoopNest.h"

namespace frond::ir {

static constexpr unsigned RingSize = 64;

Progress::Progress(Lowering &L, Value *Size)
    : L(L), B(L.B), Ring(L, RingSize), Size(Size), RowLength(B.getInt64(1)) {
  for (const LoopNest::Level &Loop :
       drop_begin(L.Loops->levels(), L.Loops->numCollapsed()))
    RowLength = B.CreateMul(RowLength, Loop.Trips);
}

Value *Progress::linearize(ArrayRef<Value *> Indices) {
  Value *Number = Indices.front();
  for (auto [Index, Loop] : drop_begin(zip_first(Indices, L.Loops->levels())))
    Number = B.CreateAdd(B.CreateMul(Number, Loop.Trips), Index);
  return Number;
}

Value *Progress::findChunk(Value *Row) {
  if (Size)
    return B.CreateUDiv(Row, Size);
  EvenShares Shares(B, L.Loops->size(), L.numThreads());
  return Shares.findOwner(Row);
}

Value *Progress::findStart(Value *Chunk) {
  return Size ? B.CreateMul(Chunk, Size)
              : EvenShares(B, L.Loops->size(), L.numThreads())
                    .findRange(Chunk)
                    .first;
}

Value *Progress::counterOf(Value *Chunk) {
  return Ring.at(B.CreateAnd(Chunk, RingSize - 1));
}

void Progress::emitChunk(Value *Begin, Value *End, Code Body) {
  B.emitIf(B.CreateICmpULT(Begin, End), "doacross", [&] {
    Value *Chunk = findChunk(FirstRow = Begin);
    Own = counterOf(Chunk);
    B.emitIf(B.CreateICmpUGE(Chunk, B.getInt64(RingSize)), "reuse", [&] {
      Value *Needed = findStart(B.CreateSub(Chunk, B.getInt64(RingSize - 1)));
      emitAwait(L, Own,
                Ring.count(B.CreateShl(B.CreateMul(Needed, RowLength), 1)));
    });
    Body();
    emitRelease(B, Own,
                Ring.count(B.CreateShl(B.CreateMul(End, RowLength), 1)));
  });
}

// Iteration N posts 2N + 1, which leaves 2N + 2 for the end of the chunk.
void Progress::post(ArrayRef<Value *> Indices) {
  emitRelease(B, Own,
              Ring.count(B.CreateOr(B.CreateShl(linearize(Indices), 1), 1)));
}

void Progress::await(ArrayRef<Value *> Indices) {
  Value *Row = linearize(Indices.take_front(L.Loops->numCollapsed()));
  Value *IsElsewhere = B.CreateICmpULT(Row, FirstRow);
  for (auto [Index, Loop] : zip_equal(Indices, L.Loops->levels()))
    IsElsewhere = B.CreateAnd(IsElsewhere, B.CreateICmpULT(Index, Loop.Trips));

  // Each look at the counter slows its owner, so what it said is remembered.
  Value *SeenRow = nullptr, *Seen = nullptr;
  L.emitAtEntry([&] {
    SeenRow = B.createCell(B.getInt64(0), "omp.seen.row");
    Seen = B.createCell(B.getInt64(0), "omp.seen");
  });
  Value *Needed = Ring.count(B.CreateOr(B.CreateShl(linearize(Indices), 1), 1));
  Value *IsKnown = B.CreateAnd(B.CreateICmpEQ(B.load(SeenRow), Row),
                               B.CreateICmpUGE(B.load(Seen), Needed));
  B.emitIf(B.CreateAnd(IsElsewhere, B.CreateNot(IsKnown)), "sink", [&] {
    B.CreateStore(emitAwait(L, counterOf(findChunk(Row)), Needed), Seen);
    B.CreateStore(Row, SeenRow);
  });
}

void Progress::close() {
  Ring.close(B.CreateShl(B.CreateMul(L.Loops->size(), RowLength), 1));
}

} // namespace frond::ir
