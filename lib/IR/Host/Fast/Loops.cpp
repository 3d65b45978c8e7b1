//===- Loops.cpp - Loops that count for themselves ------------------------===//

#include "Host/Loops.h"
#include "CodeGen/LoopNest.h"
#include "CodeGen/Schedules.h"
#include "Host/Fast/FastHost.h"
#include "Host/Library/Library.h"

namespace frond::ir {

/// A multiple of \p Size that the strategy lets a thread claim at once, and
/// that still leaves each thread many turns.
static Value *batchChunks(Lowering &L, Value *Total, Value *Size,
                          Value *NumSharers) {
  constexpr uint64_t LeastTurnsEach = 16;
  Emitter &B = L.B;
  Value *Most = B.createUMin(
      B.getInt64(L.S.MostBatched),
      B.CreateUDiv(Total, B.CreateMul(NumSharers, B.getInt64(LeastTurnsEach))));
  return B.CreateMul(Size,
                     B.createUMax(B.CreateUDiv(Most, Size), B.getInt64(1)));
}

namespace {

class CountedSchedule : public RuntimeSchedule {
public:
  using RuntimeSchedule::RuntimeSchedule;

  void emitOrdered(Lowering &Point, Code Body) override;
  void emitSource(Lowering &Point, ArrayRef<Value *> Iteration) override;
  void emitSink(Lowering &Point, ArrayRef<Value *> Iteration) override;

private:
  Value *chooseChunkSize(Value *Total) override;
  void dealChunks(Value *Total, Value *Size, ChunkCode Chunk) override;
  void emitDoacross(Value *Size, ChunkCode Chunk,
                    function_ref<void(ChunkCode)> Deal) override;

  void claimChunks(Value *Total, Value *Size, ChunkCode Chunk);
  void awaitTurn();
  void passTurn();
  Value *linearize(ArrayRef<Value *> Indices);

  /// For `ordered`: the counter with the first iteration of the chunk whose
  /// turn it is, and the count for iteration 0. The current chunk, and a cell
  /// for whether it has yet to pass the turn on.
  Value *Turn = nullptr, *TurnBase = nullptr;
  Value *ChunkBegin = nullptr, *ChunkEnd = nullptr, *OwesTurn = nullptr;
  /// The library::Doacross.
  Value *Doacross = nullptr;
};

/// One of the tasks that share a `taskloop`'s chunks.
class SharedChunks : public LoopSchedule {
public:
  SharedChunks(Host &H, Lowering &L, const TaskloopChunks &Chunks,
               Value *Counters, Value *Own, Value *NumTasks)
      : H(H), L(L), Chunks(Chunks), Counters(Counters), Own(Own),
        NumTasks(NumTasks) {}

  void emitChunks(Value *Total, ChunkCode Chunk) override;

private:
  Host &H;
  Lowering &L;
  const TaskloopChunks &Chunks;
  Value *Counters, *Own, *NumTasks;
};

} // namespace

std::unique_ptr<LoopSchedule> FastHost::createSchedule(Lowering &L) {
  return std::make_unique<CountedSchedule>(*this, L);
}

Value *CountedSchedule::chooseChunkSize(Value *Total) {
  Value *Size = RuntimeSchedule::chooseChunkSize(Total);
  return L.S.MostBatched == 0 ? Size
                              : batchChunks(L, Total, Size, H.getNumThreads(L));
}

void CountedSchedule::claimChunks(Value *Total, Value *Size, ChunkCode Chunk) {
  if (L.S.Shares != Sharing::Counters)
    return RuntimeSchedule::dealChunks(Total, Size, Chunk);
  bool IsGuided = L.S.Schedule == omp::OMP_SCHEDULE_Guided;
  uint64_t NumCounters =
      IsGuided || L.S.IsMonotonic ? 1 : library::NumLoopCounters;
  Value *Counters = H.reserveInTeam(L, NumCounters * sizeof(library::Counter));
  Value *State = beginCountedLoop(H, L, Counters, H.createBaseCell(L), Total,
                                  Size, H.getThreadNum(L), H.getNumThreads(L));
  emitClaims(H, L,
             IsGuided          ? "frondNextGuided"
             : L.S.IsMonotonic ? "frondNextMonotonic"
                               : "frondNextDynamic",
             State, Chunk);
}

//===-- ordered -----------------------------------------------------------===//

void CountedSchedule::awaitTurn() {
  H.callLibrary(L, "frondAwait",
                {Turn, B.CreateAdd(TurnBase, ChunkBegin), H.getNumThreads(L)});
}

void CountedSchedule::passTurn() {
  H.callLibrary(L, "frondPost", {Turn, B.CreateAdd(TurnBase, ChunkEnd)});
  B.CreateStore(B.getFalse(), OwesTurn);
}

void CountedSchedule::dealChunks(Value *Total, Value *Size, ChunkCode Chunk) {
  if (!L.S.OrdersByCounter)
    return claimChunks(Total, Size, Chunk);
  Turn = H.reserveInTeam(L, sizeof(library::Counter));
  Value *BaseCell = H.createBaseCell(L);
  TurnBase = B.load(BaseCell);
  B.CreateStore(B.CreateAdd(TurnBase, Total), BaseCell);
  claimChunks(Total, Size, [&](Value *Begin, Value *End) {
    ChunkBegin = Begin;
    ChunkEnd = End;
    OwesTurn = B.createCell(B.CreateICmpNE(Begin, End), "omp.owes.turn");
    Chunk(Begin, End);
    B.emitIf(B.load(OwesTurn), "skipped", [&] {
      awaitTurn();
      passTurn();
    });
  });
}

void CountedSchedule::emitOrdered(Lowering &Point, Code Body) {
  if (!Turn)
    return RuntimeSchedule::emitOrdered(Point, Body);
  awaitTurn();
  Body();
  Value *Next = B.CreateAdd(L.Loop.Iteration, B.getInt64(1));
  B.emitIf(B.CreateICmpEQ(Next, ChunkEnd), "pass", [&] { passTurn(); });
}

//===-- doacross ----------------------------------------------------------===//

void CountedSchedule::emitDoacross(Value *Size, ChunkCode Chunk,
                                   function_ref<void(ChunkCode)> Deal) {
  if (!L.S.DoacrossByCounters)
    return RuntimeSchedule::emitDoacross(Size, Chunk, Deal);
  const LoopNest &Nest = *L.Loop.Nest;
  Value *RowLength = B.getInt64(1);
  for (const LoopNest::Level &Loop :
       drop_begin(Nest.levels(), Nest.numCollapsed()))
    RowLength = B.CreateMul(RowLength, Loop.Trips);
  Doacross = Host::createRecord<library::Doacross>(B, "omp.doacross");
  Value *Counters = H.reserveInTeam(L, library::NumDoacrossCounters *
                                           sizeof(library::Counter));
  H.callLibrary(L, "frondBeginDoacross",
                {Doacross, Counters, H.createBaseCell(L), Nest.size(),
                 RowLength, Size ? Size : B.getInt64(0), H.getNumThreads(L)});
  Deal([&](Value *Begin, Value *End) {
    B.emitIf(B.CreateICmpULT(Begin, End), "doacross", [&] {
      H.callLibrary(L, "frondBeginDoacrossChunk", {Doacross, Begin});
      Chunk(Begin, End);
      H.callLibrary(L, "frondEndDoacrossChunk", {Doacross, End});
    });
  });
}

Value *CountedSchedule::linearize(ArrayRef<Value *> Indices) {
  Value *Number = Indices.front();
  for (auto [Index, Loop] :
       drop_begin(zip_first(Indices, L.Loop.Nest->levels())))
    Number = B.CreateAdd(B.CreateMul(Number, Loop.Trips), Index);
  return Number;
}

void CountedSchedule::emitSource(Lowering &Point, ArrayRef<Value *> Iteration) {
  if (!Doacross)
    return RuntimeSchedule::emitSource(Point, Iteration);
  H.callLibrary(L, "frondDoacrossSource", {Doacross, linearize(Iteration)});
}

void CountedSchedule::emitSink(Lowering &Point, ArrayRef<Value *> Iteration) {
  if (!Doacross)
    return RuntimeSchedule::emitSink(Point, Iteration);
  const LoopNest &Nest = *L.Loop.Nest;
  Value *Exists = B.getTrue();
  for (auto [Index, Loop] : zip_equal(Iteration, Nest.levels()))
    Exists = B.CreateAnd(B.CreateICmpULT(Index, Loop.Trips), Exists);
  B.emitIf(Exists, "sink", [&] {
    Value *Row = linearize(Iteration.take_front(Nest.numCollapsed()));
    H.callLibrary(L, "frondDoacrossSink",
                  {Doacross, Row, linearize(Iteration)});
  });
}

//===-- taskloop ----------------------------------------------------------===//

void SharedChunks::emitChunks(Value *Total, ChunkCode Chunk) {
  Emitter &B = L.B;
  // A body that may ask for its thread could see the chunks, so they are kept.
  bool KeepsChunks = L.S.MostBatched == 0;
  Value *Size = KeepsChunks ? B.getInt64(1)
                            : batchChunks(L, Total, Chunks.Size, NumTasks);
  Value *State =
      beginCountedLoop(H, L, Counters, H.createBaseCell(L),
                       KeepsChunks ? Chunks.Count : Total, Size, Own, NumTasks);
  emitClaims(H, L, "frondNextDynamic", State, [&](Value *Begin, Value *End) {
    if (KeepsChunks)
      Chunks.FindRange(Begin, Chunk);
    else
      Chunk(Begin, End);
  });
}

// The counters are on the stack of the generating task, which waits for all.
void FastHost::generateTasks(Lowering &L, const TaskloopChunks &Chunks) {
  if (!L.S.TasksShareChunks)
    return Host::generateTasks(L, Chunks);
  Emitter &B = L.B;
  constexpr uint64_t Bytes =
      library::NumLoopCounters * sizeof(library::Counter);
  Align Line(library::CacheLine);
  Value *Counters = createBytes(B, Bytes, Line, "omp.counters");
  B.CreateMemSet(Counters, B.getInt8(0), Bytes, Line);
  Value *NumTasks = B.createUMin(Chunks.Count, getNumThreads(L));
  B.emitCounted(NumTasks, "tasks", [&](Value *Own) {
    Chunks.Generate(nullptr, nullptr, [&] {
      return std::make_unique<SharedChunks>(*this, L, Chunks, Counters, Own,
                                            NumTasks);
    });
  });
}

} // namespace frond::ir
