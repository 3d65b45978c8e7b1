//===- Loop.cpp - The constructs that run or share out a loop -------------===//

#include "Constructs/Loop.h"
#include "Analysis/Accumulators.h"
#include "CodeGen/LoopNest.h"
#include "Constructs/Constructs.h"
#include "Constructs/Scan.h"
#include "Constructs/Simd.h"
#include "Constructs/Worksharing.h"

#include "llvm/Support/SaveAndRestore.h"

namespace frond::ir {

void emitLoop(Lowering &L, LoopSchedule *Schedule, ArrayRef<Origin> Origins) {
  Emitter &B = L.B;
  SaveAndRestore Before(L.Loop);
  DataEnvironment Data(L, Origins);
  LoopNest Nest(L);
  L.Loop.Nest = &Nest;
  L.Loop.Schedule = Schedule;
  std::optional<ScanInfo> Scan;
  if (L.U.hasPrivate(Private::Scan))
    L.Loop.Scan = &Scan.emplace(L, Data);
  bool IsSimd = L.U.hasLeaf(omp::OMPD_simd);
  if (IsSimd)
    emitSimdAssumptions(L);

  Value *Offset = L.Loop.Begin;
  Value *Total = Offset ? B.CreateSub(L.Loop.End, Offset) : Nest.size();
  auto Iterate = [&](Value *Begin, Value *End) {
    if (!L.S.isInnermost()) { // An inner leaf shares the chunk out further.
      L.Loop.Iteration = L.Loop.Begin = Begin;
      L.Loop.End = End;
      Data.beginIteration();
      B.emitIf(B.CreateICmpULT(Begin, End), "share", [&] { L.emitBody(); });
      return;
    }
    Nest.emitRange(Begin, End, [&] {
      Data.beginIteration();
      if (Scan)
        Scan->emitIteration();
      else
        L.emitBody();
      if (Schedule)
        Schedule->endIteration();
    });
  };
  // At once, since under a nonmonotonic schedule more chunks may follow.
  auto CopyOutIfLast = [&](Value *Begin, Value *End) {
    if (!Data.copiesOut())
      return;
    Value *IsAtEnd = B.CreateICmpEQ(End, Nest.size());
    B.emitIf(B.CreateAnd(IsAtEnd, B.CreateICmpNE(Begin, End)), "last", [&] {
      if (L.S.isInnermost())
        Nest.storeFinalValues();
      Data.copyOut();
    });
  };
  auto Chunk = [&](Value *Begin, Value *End) {
    if (Offset) {
      Begin = B.CreateNUWAdd(Offset, Begin);
      End = B.CreateNUWAdd(Offset, End);
    }
    Iterate(Begin, End);
    CopyOutIfLast(Begin, End);
  };

  if (Scan)
    Scan->emitChunks(Nest.size(), Iterate, CopyOutIfLast);
  else if (Schedule)
    Schedule->emitChunks(Total, Chunk);
  else
    Chunk(B.getInt64(0), Total);

  if (IsSimd)
    addSimdHints(L, Data, *Nest.latch());
  else if (L.S.isInnermost() && L.S.HasFastPaths)
    for (const PrivateCopy &Copy : Data.copies())
      if (Copy.Plan.Use == Private::Reduction)
        unfuseAdditions(Copy.address());
  Data.finish();
}

/// By whatever schedule the strategy has.
static void emitOwnPart(Lowering &L) {
  std::unique_ptr<LoopSchedule> Schedule;
  if (L.S.Shares != Sharing::None)
    Schedule = L.Runtime.createSchedule(L);
  emitLoop(L, Schedule.get(), findOrigins(L));
}

void lowerWorksharingLoop(Lowering &L) {
  emitWorksharing(L, BarrierKind::Implicit, [&] { emitOwnPart(L); });
}

void lowerDistribute(Lowering &L) { emitOwnPart(L); }

void lowerSimd(Lowering &L) { emitOwnPart(L); }

void lowerTransformation(Lowering &L) {
  if (!L.R.Plan) // A `nothing` without a loop.
    return;
  DataEnvironment Data(L);
  GeneratedLoops Loops(L);
  SaveAndRestore Before(L.Loop.Generated, &Loops);
  L.emitBody();
  Data.finish();
}

void lowerGenericLoop(Lowering &L) {
  if (L.S.Binding == BindingSet::Team)
    lowerWorksharingLoop(L);
  else
    emitOwnPart(L);
}

} // namespace frond::ir
