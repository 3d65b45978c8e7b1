//===- Schedule.cpp - Dealing out a loop's iterations ---------------------===//

#include "Schedule.h"

#include "Orphans.h"
#include "Team.h"

#include "llvm/IR/CFG.h"

namespace frond::ir {

void emitRoundRobin(Lowering &L, Value *Total, Value *Size, ChunkCode Chunk) {
  Emitter &B = L.B;

  Value *Next = B.createCell(B.CreateMul(L.threadNum(), Size), "omp.next");
  auto HasMore = [&] {
    return unlessLeaving(L, B.CreateICmpULT(B.load(Next), Total));
  };
  B.emitWhile(HasMore, "chunk", [&] {
    Value *Begin = B.load(Next);
    B.CreateStore(B.CreateBinaryIntrinsic(Intrinsic::uadd_sat, Begin,
                                          B.CreateMul(L.numThreads(), Size)),
                  Next);
    Chunk(Begin, findChunkEnd(B, Begin, Size, Total));
  });
}

/// Whether every way through the body of \p Loop leads to an `ordered` in it.
static bool alwaysMeetsOrdered(const Region &Loop) {
  SmallPtrSet<const BasicBlock *, 8> Unseen(from_range, Loop.Blocks);
  for (const Region *Child : Loop.Children)
    if (Child->is(omp::OMPD_ordered) && Child->isAmongThreads())
      Unseen.erase(Child->Marker->getParent());
  SmallVector<const BasicBlock *> Worklist = {Loop.Entry};
  // After `fuse`, an iteration may run any one of the bodies alone.
  for (const Region::Body &Copy : Loop.Bodies)
    Worklist.push_back(Copy.Entry);
  while (!Worklist.empty()) {
    const BasicBlock *Block = Worklist.pop_back_val();
    if (!Unseen.erase(Block))
      continue;
    if (any_of(Loop.Ends, [&](auto *End) { return End->getParent() == Block; }))
      return false;
    append_range(Worklist, successors(Block));
  }
  return true;
}

/// One in a called function would ask the runtime for its turn. An iteration
/// runs at most one, so there is none if each iteration runs one of the loop's.
static bool seesEveryOrdered(const Region &Loop) {
  auto HidesNone = [](const Region *Child) {
    return Child->is(omp::OMPD_ordered) || !Child->Does.Binds;
  };
  return (!Loop.CallsMayBind && all_of(Loop.Children, HidesNone)) ||
         alwaysMeetsOrdered(Loop);
}

Schedule::Schedule(Lowering &L)
    : L(L), B(L.B), Clause(L.U.find(L.IsAmongTeams ? omp::OMPC_dist_schedule
                                                   : omp::OMPC_schedule)),
      IsOrdered(L.U.find(omp::OMPC_ordered) && !L.R.isDoacross(L.U)) {
  const LeafClause *Order = L.U.find(omp::OMPC_order);
  bool MustRepeat = Order && Order->has(omp::OMPW_reproducible);
  if (Clause && !MustRepeat && !Clause->has(omp::OMPW_auto))
    Kind = Clause->find(omp::OMPW_kind)->keyword().as<omp::Word>();

  // Counters need the `parallel` to be in sight. They would wrap around after a
  // few vast loops, which only cancellation lets a program get through.
  bool CanCount = L.F->Runs == Frame::Team && !L.isCancelled() &&
                  Kind != omp::OMPW_runtime &&
                  (!IsOrdered || seesEveryOrdered(L.R));
  IsDispatched = !CanCount && (Kind != omp::OMPW_static || IsOrdered);
  // A row must tell its chunk, and one run must end before the next begins.
  TracksProgress = CanCount && L.R.isDoacross(L.U) &&
                   Kind != omp::OMPW_guided && !L.U.find(omp::OMPC_nowait);
}

/// Null if the clause has none to give.
Value *Schedule::emitChunkSize(Value *Total) {
  std::optional<Item> Given =
      Clause ? Clause->find(omp::OMPW_chunk_size) : std::nullopt;
  Value *Size = Given   ? L.value(Given->text(), B.getInt64Ty())
                : Tasks ? Tasks->ChunkSize
                        : nullptr;
  if (!Size && (Kind == omp::OMPW_static || Kind == omp::OMPW_runtime))
    return nullptr;
  // No larger than the loop, so that products stay in range.
  Value *One = B.getInt64(1);
  Size =
      Size && !isOne(Size) ? B.createUMax(B.createUMin(Size, Total), One) : One;
  if (Kind != omp::OMPW_dynamic || !L.R.Does.isBounded())
    return Size;

  // A thread may win several chunks in a row. If no iteration can take long,
  // taking them at once does no harm to the balance.
  constexpr uint64_t BatchCost = 8192, LeastBatchesEach = 16;
  Value *Most = B.createUMin(
      B.getInt64(BatchCost / (uint64_t(L.R.Does.Cost) + 1)),
      B.CreateUDiv(Total,
                   B.CreateMul(L.numThreads(), B.getInt64(LeastBatchesEach))));
  return B.CreateMul(Size, B.createUMax(B.CreateUDiv(Most, Size), One));
}

void Schedule::emitChunks(Value *Total, Value *Size, bool MustAscend,
                          ChunkCode Chunk) {
  MustAscend |= IsOrdered || (Clause && Clause->has(omp::OMPW_monotonic));
  if (L.F->Runs == Frame::Original && L.R.IsCalledFromRegion &&
      Kind == omp::OMPW_dynamic && !MustAscend && !L.isCancelled())
    emitOrphaned(Total, Size, Chunk);
  else if (IsDispatched)
    emitDispatched(Total, Size, MustAscend, Chunk);
  else if (Kind == omp::OMPW_dynamic)
    emitDynamic(Total, Size, MustAscend, Chunk);
  else if (Kind == omp::OMPW_guided)
    emitGuided(Total, Size, Chunk);
  else if (Size)
    emitRoundRobin(L, Total, Size, Chunk);
  else
    emitEvenShares(Total, Chunk);
}

void Schedule::emit(Value *Total, bool MustAscend, ChunkCode Chunk) {
  Value *Size = emitChunkSize(Total);
  if (TracksProgress) {
    Doacross.emplace(L, Size);
    emitChunks(Total, Size, MustAscend, [&](Value *Begin, Value *End) {
      Doacross->emitChunk(Begin, End, [&] { Chunk(Begin, End); });
    });
    return Doacross->close();
  }
  if (!IsOrdered || IsDispatched)
    return emitChunks(Total, Size, MustAscend, Chunk);
  Turn.emplace(L, 1);
  emitChunks(Total, Size, MustAscend, [&](Value *Begin, Value *End) {
    ChunkBegin = Begin;
    ChunkEnd = End;
    OwesTurn = B.createCell(B.CreateICmpNE(Begin, End), "omp.owes.turn");
    Chunk(Begin, End);
    B.emitIf(B.load(OwesTurn), "skipped", [&] {
      beginOrdered();
      passTurn();
    });
  });
  Turn->close(Total);
}

void Schedule::beginOrdered() {
  emitAwait(L, Turn->at(B.getInt64(0)), Turn->count(ChunkBegin));
}

void Schedule::endOrdered() {
  Value *Next = B.CreateAdd(L.Iteration, B.getInt64(1));
  B.emitIf(B.CreateICmpEQ(Next, ChunkEnd), "pass", [&] { passTurn(); });
}

void Schedule::passTurn() {
  emitRelease(B, Turn->at(B.getInt64(0)), Turn->count(ChunkEnd));
  B.CreateStore(B.getFalse(), OwesTurn);
}

/// Runs one of the chunks of \p Size from \p First up to \p End, by its number.
static auto byNumber(Emitter &B, Value *First, Value *End, Value *Size,
                     ChunkCode Chunk) {
  return [&B, First, End, Size, Chunk](Value *Number) {
    Value *Begin = B.CreateNUWAdd(First, B.CreateNUWMul(Number, Size));
    Chunk(Begin, isOne(Size) ? B.CreateNUWAdd(Begin, Size)
                             : findChunkEnd(B, Begin, Size, End));
  };
}

// The body is emitted once. If the team has left no counters, each chunk from
// the runtime is shared out by this thread alone, on a counter of its own.
void Schedule::emitOrphaned(Value *Total, Value *Size, ChunkCode Chunk) {
  OfferedCounters Offer = findOfferedCounters(L);
  // In a team of one, a `target` in the body starts no team for its own loops.
  Value *IsShared =
      B.CreateAnd(Offer.Exist, B.CreateICmpNE(L.numThreads(), B.getInt64(1)));
  Value *Memory =
      B.CreateSelect(IsShared, Offer.Memory, Counters::create(B, 1));
  Value *BaseCell = B.CreateSelect(IsShared, Offer.BaseCell,
                                   B.createCell(B.getInt64(0), "omp.base"));
  Value *Workers = B.CreateSelect(Offer.Exist, L.numThreads(), B.getInt64(1));
  auto Share = [&](Value *Begin, Value *End) {
    Value *Count = B.createCeilDiv(B.CreateSub(End, Begin), Size);
    Counters Shared(B, Memory, BaseCell);
    Shared.share(Count, L.threadNum(), Workers,
                 byNumber(B, Begin, End, Size, Chunk));
    Shared.close(Count);
  };
  emitDispatched(Total, Size, /*MustAscend=*/false, Share, Offer.Exist);
}

void Schedule::emitDynamic(Value *Total, Value *Size, bool MustAscend,
                           ChunkCode Chunk) {
  // A body that is not bounded may ask for its thread, and so see the chunks.
  if (Tasks && !L.R.Does.isBounded())
    return Counters(B, Tasks->Counters)
        .share(Tasks->NumChunks, Tasks->Member, Tasks->Size,
               [&](Value *Number) { Tasks->Run(Number, Chunk); });
  Value *Count = B.createCeilDiv(Total, Size);
  auto Run = byNumber(B, B.getInt64(0), Total, Size, Chunk);
  if (Tasks)
    return Counters(B, Tasks->Counters)
        .share(Count, Tasks->Member, Tasks->Size, Run);
  Counters Shared(L, MustAscend ? 1 : Counters::MostLanes);
  if (MustAscend)
    Shared.claim(B.getInt64(0), oneBelow(B, Count),
                 [&](Value *Number, Value *) { Run(Number); });
  else
    Shared.share(Count, L.threadNum(), L.numThreads(), Run);
  Shared.close(Count);
}

void Schedule::emitGuided(Value *Total, Value *Size, ChunkCode Chunk) {
  Counters Shared(L, 1);
  auto Amount = [&](Value *Ticket) {
    Value *Left = B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Total, Ticket);
    Value *Share = B.CreateUDiv(Left, B.CreateShl(L.numThreads(), 1));
    return B.createUMin(B.createUMax(Share, Size), Left);
  };
  Shared.claim(B.getInt64(0), Amount, Chunk);
  Shared.close(Total);
}

void Schedule::emitEvenShares(Value *Total, ChunkCode Chunk) {
  Value *Thread = L.threadNum();
  auto [Begin, End] = EvenShares(B, Total, L.numThreads()).findRange(Thread);
  Chunk(Begin, End);
}

void Schedule::emitDispatched(Value *Total, Value *Size, bool MustAscend,
                              ChunkCode Chunk, Value *Unless) {
  // libomp's sched_type.
  constexpr uint32_t StaticChunked = 33, Static = 34, Dynamic = 35, Guided = 36,
                     FromEnvironment = 37, Ordered = 32;
  constexpr uint32_t Monotonic = 1U << 29, Nonmonotonic = 1U << 30;
  uint32_t Number = Kind == omp::OMPW_dynamic   ? Dynamic
                    : Kind == omp::OMPW_guided  ? Guided
                    : Kind == omp::OMPW_runtime ? FromEnvironment
                    : Size                      ? StaticChunked
                                                : Static;
  if (IsOrdered)
    Number += Ordered;
  else if (MustAscend)
    Number |= Monotonic;
  else if (Kind != omp::OMPW_runtime || Clause->has(omp::OMPW_nonmonotonic))
    Number |= Nonmonotonic;

  // Always in 64 bits. To steal from a 32-bit loop, libomp reads a stale range
  // first, and Debian's build then fails an assertion now and then.
  IntegerType *T = B.getInt64Ty();
  Value *One = B.getInt64(1), *Largest = B.getInt64(INT64_MAX);
  Size = Size ? B.createUMin(B.createUMin(Size, Total), Largest) : One;

  // The runtime's bounds are inclusive, so it cannot be given an empty loop.
  B.emitIf(B.CreateIsNotNull(Total), "dispatch", [&] {
    Value *Asks = Unless ? B.CreateNot(Unless) : B.getTrue();
    B.emitIf(Asks, "init", [&] {
      L.call(RT::DispatchInit,
             {B.getInt32(Number), ConstantInt::get(T, 0),
              B.CreateSub(Total, One), One, Size},
             Purpose::LoopWork);
    });
    Value *First = B.createCell(B.getInt64(0), "omp.first");
    Value *Last = B.createCell(B.CreateSub(Total, One), "omp.last");
    Value *IsLeft = B.createCell(B.getTrue(), "omp.more");
    Value *Outputs[] = {B.createTemporary(B.getInt32Ty(), "omp.is.last"), First,
                        Last, B.createTemporary(T, "omp.stride")};
    auto HasMore = [&] {
      B.emitIf(Asks, "next", [&] {
        B.CreateStore(B.CreateIsNotNull(
                          L.call(RT::DispatchNext, Outputs, Purpose::LoopWork)),
                      IsLeft);
      });
      Value *Answer = B.load(IsLeft);
      B.CreateStore(B.getFalse(), IsLeft);
      return Answer;
    };
    // After cancellation the chunks are still drawn: the runtime only recycles
    // a loop's buffer once every thread has been told that there are no more.
    B.emitWhile(HasMore, "chunk", [&] {
      B.emitIf(unlessLeaving(L, B.getTrue()), "live", [&] {
        Value *Begin = B.load(First);
        Chunk(Begin, B.CreateNUWAdd(B.load(Last), One));
      });
    });
  });
}

void Schedule::endIteration() {
  if (IsOrdered && IsDispatched)
    L.call(RT::EndIteration);
}

} // namespace frond::ir
