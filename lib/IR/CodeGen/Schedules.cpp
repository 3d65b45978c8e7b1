//===- Schedules.cpp - Chunks that need no runtime ------------------------===//

#include "CodeGen/Schedules.h"
#include "CodeGen/Cancellation.h"

namespace frond::ir {

void LoopSchedule::emitOrdered(Lowering &Point, Code Body) {
  Point.Runtime.emitOrdered(Point, Body);
}

void LoopSchedule::emitSource(Lowering &, ArrayRef<Value *>) {
  llvm_unreachable("only a worksharing loop can be a doacross loop");
}

void LoopSchedule::emitSink(Lowering &, ArrayRef<Value *>) {
  llvm_unreachable("only a worksharing loop can be a doacross loop");
}

Value *findChunkEnd(Emitter &B, Value *Begin, Value *Size, Value *End) {
  return B.CreateNUWAdd(Begin, B.createUMin(Size, B.CreateSub(End, Begin)));
}

std::pair<Value *, Value *> EvenShares::findRange(Value *Part) const {
  Value *GetsMore = B.CreateICmpULT(Part, Rest);
  Value *Extra = B.CreateSelect(GetsMore, Part, Rest);
  Value *Begin = B.CreateNUWAdd(B.CreateNUWMul(Part, Share), Extra);
  Value *Length = B.CreateNUWAdd(Share, B.CreateZExt(GetsMore, B.getInt64Ty()));
  return {Begin, B.CreateNUWAdd(Begin, Length)};
}

Value *emitChunkSize(Lowering &L, Value *Total) {
  Emitter &B = L.B;
  Value *One = B.getInt64(1);
  if (L.Given.Schedule && L.Given.Schedule->ChunkSize) {
    // No larger than the loop, so that products stay in range.
    Value *Size = L.value(*L.Given.Schedule->ChunkSize, B.getInt64Ty());
    return isOne(Size) ? One : B.createUMax(B.createUMin(Size, Total), One);
  }
  bool HasNone = L.S.Schedule == omp::OMP_SCHEDULE_Static ||
                 L.S.Schedule == omp::OMP_SCHEDULE_Runtime;
  // Sections are dealt out in turn.
  return HasNone && L.U.kind() != omp::OMPD_sections ? nullptr : One;
}

void emitStridedChunks(Lowering &L, Value *Total, Value *First, Value *Size,
                       Value *Stride, ChunkCode Chunk) {
  Emitter &B = L.B;
  Value *Next = B.createCell(First, "omp.next");
  auto HasMore = [&] {
    return unlessLeaving(L, B.CreateICmpULT(B.load(Next), Total));
  };
  B.emitWhile(HasMore, "chunk", [&] {
    Value *Begin = B.load(Next);
    B.CreateStore(B.CreateBinaryIntrinsic(Intrinsic::uadd_sat, Begin, Stride),
                  Next);
    Chunk(Begin, findChunkEnd(B, Begin, Size, Total));
  });
}

void emitStaticChunks(Lowering &L, Value *Total, Value *Size, ChunkCode Chunk) {
  Emitter &B = L.B;
  Value *Own = L.getOwnNumber(), *All = L.getNumSharers();
  if (!Size) {
    auto [Begin, End] = EvenShares(B, Total, All).findRange(Own);
    return Chunk(Begin, End);
  }
  Value *First = B.CreateMul(Own, Size);
  emitStridedChunks(L, Total, First, Size, B.CreateMul(All, Size), Chunk);
}

namespace {
class OneChunk : public LoopSchedule {
public:
  OneChunk(Value *Begin, Value *End) : Begin(Begin), End(End) {}
  void emitChunks(Value *, ChunkCode Chunk) override { Chunk(Begin, End); }

private:
  Value *Begin, *End;
};
} // namespace

std::unique_ptr<LoopSchedule> createOneChunk(Value *Begin, Value *End) {
  return std::make_unique<OneChunk>(Begin, End);
}

} // namespace frond::ir
