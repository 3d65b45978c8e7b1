//===- Schedule.cpp - Dealing out a loop's iterations ---------------------===//

#include "Schedule.h"

#include "Team.h"

namespace frond::ir {

void emitRoundRobin(Lowering &L, Value *Total, Value *Size, ChunkCode Chunk) {
  Emitter &B = L.B;
  // No larger than the loop, so that the products below stay in range.
  Size = B.createUMax(B.createUMin(Size, Total), B.getInt64(1));
  Value *Next = B.createCell(B.CreateMul(L.threadNum(), Size), "omp.next");
  auto HasMore = [&] {
    return unlessLeaving(L, B.CreateICmpULT(B.load(Next), Total));
  };
  B.emitWhile(HasMore, "chunk", [&] {
    Value *Begin = B.load(Next);
    B.CreateStore(B.CreateBinaryIntrinsic(Intrinsic::uadd_sat, Begin,
                                          B.CreateMul(L.numThreads(), Size)),
                  Next);
    Chunk(Begin,
          B.CreateAdd(Begin, B.createUMin(Size, B.CreateSub(Total, Begin))));
  });
}

Schedule::Schedule(Lowering &L)
    : L(L), Clause(L.U.find(L.IsAmongTeams ? omp::OMPC_dist_schedule
                                           : omp::OMPC_schedule)),
      IsOrdered(L.U.find(omp::OMPC_ordered) && !L.R.isDoacross(L.U)) {
  const LeafClause *Order = L.U.find(omp::OMPC_order);
  bool MustRepeat = Order && Order->has(omp::OMPW_reproducible);
  if (Clause && !MustRepeat && !Clause->has(omp::OMPW_auto))
    Kind = Clause->find(omp::OMPW_kind)->keyword().as<omp::Word>();
}

bool Schedule::isDispatched() const {
  return Kind != omp::OMPW_static || IsOrdered;
}

void Schedule::emit(Value *Total, bool MustAscend, ChunkCode Chunk) {
  Value *Size = nullptr;
  if (std::optional<Item> Given =
          Clause ? Clause->find(omp::OMPW_chunk_size) : std::nullopt)
    Size = L.value(Given->text(), L.B.getInt64Ty());
  if (isDispatched()) {
    emitDispatched(Total, Size, MustAscend, Chunk);
  } else if (Size) {
    emitRoundRobin(L, Total, Size, Chunk);
  } else {
    emitEvenShares(Total, Chunk);
  }
}

// The first Total % Threads threads get one more, as they do from libomp.
void Schedule::emitEvenShares(Value *Total, ChunkCode Chunk) {
  Emitter &B = L.B;
  Value *Thread = L.threadNum(), *Threads = L.numThreads();
  Value *Share = B.CreateUDiv(Total, Threads),
        *Rest = B.CreateURem(Total, Threads);
  Value *GetsMore = B.CreateICmpULT(Thread, Rest);
  Value *Extra = B.CreateSelect(GetsMore, Thread, Rest);
  Value *Begin = B.CreateNUWAdd(B.CreateNUWMul(Thread, Share), Extra);
  Share = B.CreateNUWAdd(Share, B.CreateZExt(GetsMore, B.getInt64Ty()));
  Chunk(Begin, B.CreateNUWAdd(Begin, Share));
}

void Schedule::emitDispatched(Value *Total, Value *Size, bool MustAscend,
                              ChunkCode Chunk) {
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
  else if (MustAscend || Clause->has(omp::OMPW_monotonic))
    Number |= Monotonic;
  else if (Kind != omp::OMPW_runtime || Clause->has(omp::OMPW_nonmonotonic))
    Number |= Nonmonotonic;

  Emitter &B = L.B;
  // Always in 64 bits. To steal from a 32-bit loop, libomp reads a stale range
  // first, and Debian's build then fails an assertion now and then.
  IntegerType *T = B.getInt64Ty();
  Value *One = B.getInt64(1), *Largest = B.getInt64(INT64_MAX);
  Size = Size ? B.createUMin(B.createUMin(Size, Total), Largest) : One;

  // The runtime's bounds are inclusive, so it cannot be given an empty loop.
  B.emitIf(B.CreateIsNotNull(Total), "dispatch", [&] {
    L.call(RT::DispatchInit,
           {B.getInt32(Number), ConstantInt::get(T, 0), B.CreateSub(Total, One),
            One, Size},
           Purpose::LoopWork);
    Value *First = B.createTemporary(T, "omp.first");
    Value *Last = B.createTemporary(T, "omp.last");
    Value *Outputs[] = {B.createTemporary(B.getInt32Ty(), "omp.is.last"), First,
                        Last, B.createTemporary(T, "omp.stride")};
    auto HasMore = [&] {
      return B.CreateIsNotNull(
          L.call(RT::DispatchNext, Outputs, Purpose::LoopWork));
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
  if (IsOrdered)
    L.call(RT::EndIteration);
}

} // namespace frond::ir
