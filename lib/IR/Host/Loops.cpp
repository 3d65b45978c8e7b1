//===- Loops.cpp - Loops whose chunks libomp deals out --------------------===//

#include "Host/Loops.h"
#include "CodeGen/Cancellation.h"
#include "CodeGen/LoopNest.h"
#include "CodeGen/Schedules.h"
#include "Host/Library/Library.h"

namespace frond::ir {

std::unique_ptr<LoopSchedule> Host::createSchedule(Lowering &L) {
  return std::make_unique<RuntimeSchedule>(*this, L);
}

Value *beginCountedLoop(Host &H, Lowering &L, Value *Counters, Value *BaseCell,
                        Value *Total, Value *Size, Value *Own,
                        Value *NumSharers) {
  Value *State = Host::createRecord<library::Loop>(L.B, "omp.loop.state");
  H.callLibrary(L, "frondBeginLoop",
                {State, Counters, BaseCell, Total, Size, Own, NumSharers});
  return State;
}

void emitClaims(Host &H, Lowering &L, StringRef Next, Value *State,
                ChunkCode Chunk) {
  Emitter &B = L.B;
  auto Field = [&](size_t Offset) {
    return B.CreateLoad(B.getInt64Ty(),
                        B.elementAt(B.getInt8Ty(), State, Offset));
  };
  B.emitWhile([&] { return H.callLibrary(L, Next, State); }, "claim",
              [&] {
                Value *Begin = Field(offsetof(library::Loop, Begin));
                Chunk(Begin, Field(offsetof(library::Loop, End)));
              });
}

// One counter gives out the chunks, and another says whose turn it is. So no
// turn falls to a thread that is not running.
void Host::emitChunksInOrder(
    Lowering &L, Value *Count,
    function_ref<void(Value *, function_ref<void(Code)>)> Chunk) {
  Emitter &B = L.B;
  Value *Counters = shareInTeam(L, 2 * sizeof(library::Counter));
  Value *Turn = B.CreatePtrAdd(Counters, B.getInt64(sizeof(library::Counter)));
  Value *BaseCell = createBaseCell(L), *Base = B.load(BaseCell);
  Value *Thread = getThreadNum(L), *NumThreads = getNumThreads(L);
  Value *State = beginCountedLoop(*this, L, Counters, BaseCell, Count,
                                  B.getInt64(1), Thread, NumThreads);
  emitClaims(*this, L, "frondNextMonotonic", State,
             [&](Value *Number, Value *Next) {
               Chunk(Number, [&](Code Body) {
                 callLibrary(L, "frondAwait",
                             {Turn, B.CreateAdd(Base, Number), NumThreads});
                 Body();
                 callLibrary(L, "frondPost", {Turn, B.CreateAdd(Base, Next)});
               });
             });
}

int RuntimeSchedule::getScheduleType(bool HasChunkSize) const {
  if (L.S.Binding == BindingSet::League)
    return HasChunkSize ? library::DistributeChunked : library::Distribute;
  switch (L.S.Schedule) {
  case omp::OMP_SCHEDULE_Dynamic:
    return library::Dynamic;
  case omp::OMP_SCHEDULE_Guided:
    return library::Guided;
  case omp::OMP_SCHEDULE_Runtime:
    return library::FromEnvironment;
  default:
    return HasChunkSize ? library::StaticChunked : library::Static;
  }
}

Purpose RuntimeSchedule::getPurpose() const {
  return L.S.Binding == BindingSet::League  ? Purpose::DistributeWork
         : L.U.kind() == omp::OMPD_sections ? Purpose::SectionsWork
                                            : Purpose::LoopWork;
}

// libomp's bounds are inclusive, so it cannot be given an empty loop. It takes
// a chunk size as signed, and does not cut a chunk off at the loop's end.
void RuntimeSchedule::emitStatic(Value *Total, Value *Size, ChunkCode Chunk) {
  Value *One = B.getInt64(1);
  B.emitIf(B.CreateIsNotNull(Total), "static", [&] {
    Value *First = B.createCell(B.getInt64(0), "omp.first");
    Value *Last = B.createCell(B.CreateSub(Total, One), "omp.last");
    Value *Stride = B.createCell(One, "omp.stride");
    H.call(L, RT::StaticInit,
           {B.getInt32(getScheduleType(Size)),
            B.createCell(B.getInt32(0), "omp.is.last"), First, Last, Stride,
            One, Size ? B.createUMin(Size, B.getInt64(INT64_MAX)) : One},
           getPurpose());
    Value *Begin = B.load(First), *End = B.CreateAdd(B.load(Last), One);
    if (Size)
      emitStridedChunks(L, Total, Begin, B.CreateSub(End, Begin),
                        B.load(Stride), Chunk);
    else
      Chunk(B.createUMin(Begin, End), End);
    H.call(L, RT::StaticFini, {}, getPurpose());
  });
}

// Always in 64 bits. To steal from a 32-bit loop, libomp reads a stale range
// first, and Debian's build then fails an assertion now and then.
void RuntimeSchedule::emitDispatched(Value *Total, Value *Size,
                                     ChunkCode Chunk) {
  bool IsOrdered = L.R.hasOrderedBlocks(L.U),
       IsFromEnvironment = L.S.Schedule == omp::OMP_SCHEDULE_Runtime;
  int Type = getScheduleType(Size);
  if (IsOrdered)
    Type += library::OrderedSchedule;
  else if (L.S.IsMonotonic)
    Type |= library::MonotonicSchedule;
  else if (!IsFromEnvironment || L.Given.Schedule->IsNonmonotonic)
    Type |= library::NonmonotonicSchedule;

  Value *One = B.getInt64(1);
  B.emitIf(B.CreateIsNotNull(Total), "dispatch", [&] {
    if (IsFromEnvironment && L.S.IsMonotonic && !IsOrdered)
      H.callLibrary(
          L, "frondDispatchMonotonic",
          {H.getIdent(L, getPurpose()), H.getGlobalThreadNum(L), Total});
    else
      H.call(L, RT::DispatchInit,
             {B.getInt32(Type), B.getInt64(0), B.CreateSub(Total, One), One,
              Size ? B.createUMin(Size, B.getInt64(INT64_MAX)) : One},
             getPurpose());
    Value *First = B.createTemporary(B.getInt64Ty(), "omp.first");
    Value *Last = B.createTemporary(B.getInt64Ty(), "omp.last");
    Value *Outputs[] = {B.createTemporary(B.getInt32Ty(), "omp.is.last"), First,
                        Last, B.createTemporary(B.getInt64Ty(), "omp.stride")};
    auto HasMore = [&] {
      return B.CreateIsNotNull(
          H.call(L, RT::DispatchNext, Outputs, getPurpose()));
    };
    // After cancellation the chunks are still drawn: libomp only recycles a
    // loop's buffer once every thread has been told that there are no more.
    B.emitWhile(HasMore, "chunk", [&] {
      B.emitIf(unlessLeaving(L, B.getTrue()), "live", [&] {
        Value *Begin = B.load(First);
        Chunk(Begin, B.CreateNUWAdd(B.load(Last), One));
      });
    });
  });
}

Value *RuntimeSchedule::chooseChunkSize(Value *Total) {
  return emitChunkSize(L, Total);
}

void RuntimeSchedule::dealChunks(Value *Total, Value *Size, ChunkCode Chunk) {
  switch (L.S.Shares) {
  case Sharing::RuntimeStatic:
    return emitStatic(Total, Size, Chunk);
  case Sharing::Dispatched:
    return emitDispatched(Total, Size, Chunk);
  case Sharing::InlineStatic:
    return emitStaticChunks(L, Total, Size, Chunk);
  case Sharing::Offered: {
    Value *State = Host::createRecord<library::Loop>(B, "omp.loop.state");
    int Type = getScheduleType(Size) |
               (L.S.IsMonotonic ? library::MonotonicSchedule : 0);
    H.callLibrary(L, "frondBeginOffered",
                  {State, H.getIdent(L, getPurpose()), H.getGlobalThreadNum(L),
                   B.getInt32(Type), Total, Size ? Size : B.getInt64(1)});
    return emitClaims(H, L, "frondNextOffered", State, Chunk);
  }
  default:
    llvm_unreachable("the plain lowering has no such schedule");
  }
}

// libomp is given the nest as numbers that count from 0, so it never sees the
// loops' own bounds or steps.
void RuntimeSchedule::emitDoacross(Value *, ChunkCode Chunk,
                                   function_ref<void(ChunkCode)> Deal) {
  StructType *Dimension = record::getDimension(B.getContext());
  SmallVector<Value *> Dimensions;
  for (const LoopNest::Level &Loop : L.Loop.Nest->levels()) {
    Value *Last =
        B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Loop.Trips, B.getInt64(1));
    Dimensions.push_back(
        B.createStruct(Dimension, {B.getInt64(0), Last, B.getInt64(1)}));
  }
  H.call(L, RT::DoacrossInit,
         {B.getInt32(Dimensions.size()),
          B.createArray(Dimension, Dimensions, "omp.dimensions")});
  Deal(Chunk);
  H.call(L, RT::DoacrossFini);
}

void RuntimeSchedule::emitChunks(Value *Total, ChunkCode Chunk) {
  Value *Size = chooseChunkSize(Total);
  auto Deal = [&](ChunkCode Each) { dealChunks(Total, Size, Each); };
  if (L.R.isDoacross(L.U))
    emitDoacross(Size, Chunk, Deal);
  else
    Deal(Chunk);
}

void RuntimeSchedule::endIteration() {
  // An iteration that passed no `source` must not be waited for forever.
  if (L.R.isDoacross(L.U) && !L.S.DoacrossByCounters)
    emitSource(L, L.Loop.Nest->getIndices());
  if (L.R.hasOrderedBlocks(L.U) && L.S.Shares == Sharing::Dispatched)
    H.call(L, RT::EndIteration);
}

void RuntimeSchedule::emitSource(Lowering &Point, ArrayRef<Value *> Iteration) {
  H.call(Point, RT::DoacrossPost,
         B.createArray(B.getInt64Ty(), Iteration, "omp.source"));
}

// libomp ignores an iteration that is out of range.
void RuntimeSchedule::emitSink(Lowering &Point, ArrayRef<Value *> Iteration) {
  H.call(Point, RT::DoacrossWait,
         B.createArray(B.getInt64Ty(), Iteration, "omp.sink"));
}

} // namespace frond::ir
