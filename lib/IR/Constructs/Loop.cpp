//===- Loop.cpp - The worksharing loop: for and do ------------------------===//

#include "Constructs/Loop.h"

#include "Accumulators.h"
#include "Constructs.h"
#include "Constructs/Scan.h"

namespace frond::ir {

Error verifyLoop(Region &R, const Unit &U) {
  if (&U != &R.innermost())
    return Error::success();
  if (Error Err = LoopNest::verify(R, U))
    return Err;
  return U.hasPrivate(Private::Scan) ? ScanInfo::verify(R) : Error::success();
}

void emitLoop(Lowering &L, Schedule *Shares, ArrayRef<Origin> Origins) {
  Emitter &B = L.B;
  DataEnvironment Data(L, Origins);
  LoopNest Nest(L);
  L.Loops = &Nest;
  L.Shares = Shares;
  bool IsSimd = L.U.hasLeaf(omp::OMPD_simd);
  bool IsDoacross = L.R.isDoacross(L.U);
  bool TellsRuntime = IsDoacross && !Shares->tracksProgress();
  std::optional<ScanInfo> Scan;
  if (L.U.hasPrivate(Private::Scan))
    L.Scan = &Scan.emplace(L, Data);
  if (IsSimd)
    emitSimdAssumptions(L);

  Value *Offset = L.RangeBegin;
  Value *Total = Offset ? B.CreateSub(L.RangeEnd, Offset) : Nest.size();
  auto Iterate = [&](Value *Begin, Value *End) {
    if (!L.isInnermost()) { // An inner leaf shares the chunk out further.
      L.Iteration = L.RangeBegin = Begin;
      L.RangeEnd = End;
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
      if (TellsRuntime)
        postDoacross(L);
      if (Shares)
        Shares->endIteration();
    });
  };
  // At once, since under a nonmonotonic schedule more chunks may follow.
  auto CopyOutIfLast = [&](Value *Begin, Value *End) {
    if (!Data.copiesOut())
      return;
    Value *IsAtEnd = B.CreateICmpEQ(End, Nest.size());
    B.emitIf(B.CreateAnd(IsAtEnd, B.CreateICmpNE(Begin, End)), "last", [&] {
      if (L.isInnermost())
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

  if (TellsRuntime)
    beginDoacross(L);
  if (Scan)
    Scan->emitChunks(Nest.size(), Iterate, CopyOutIfLast);
  else if (Shares)
    Shares->emit(Total, IsDoacross || Data.hasConditional(), Chunk);
  else
    Chunk(B.getInt64(0), Total);
  if (TellsRuntime)
    L.call(RT::DoacrossFini);

  if (IsSimd)
    addSimdHints(L, Data, *Nest.latch());
  else if (L.isInnermost() && takesShortcuts(L.State.Original))
    for (const PrivateCopy &Copy : Data.copies())
      if (Copy.Plan.Use == Private::Reduction)
        unfuseAdditions(Copy.address());
  Data.finish();
  L.Loops = nullptr;
  L.Shares = nullptr;
  L.Scan = nullptr;
}

void lowerSharedLoop(Lowering &L) {
  Schedule Shares(L);
  bool NeedsWholeTeam = Shares.isDispatched() || L.U.find(omp::OMPC_ordered) ||
                        DataEnvironment::needsWholeTeam(L.U);
  emitWorksharing(L, Purpose::ImplicitBarrier, NeedsWholeTeam,
                  [&] { emitLoop(L, &Shares); });
}

constexpr omp::Clause SharedLoopClauses[] = {
    omp::OMPC_allocate,    omp::OMPC_firstprivate, omp::OMPC_induction,
    omp::OMPC_lastprivate, omp::OMPC_linear,       omp::OMPC_nowait,
    omp::OMPC_order,       omp::OMPC_private,      omp::OMPC_reduction,
    omp::OMPC_schedule};
constexpr omp::Clause SharedLoopConstants[] = {omp::OMPC_collapse,
                                               omp::OMPC_ordered};
const ConstructInfo SharedLoopInfo = {lowerSharedLoop, verifyLoop,
                                      SharedLoopClauses, SharedLoopConstants};

} // namespace frond::ir
