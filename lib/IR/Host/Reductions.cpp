//===- Reductions.cpp - Handing a thread's results to the library ---------===//

#include "CodeGen/Outline.h"
#include "Host/Host.h"
#include "Host/Library/Library.h"

namespace frond::ir {

/// Null for a `nowait` construct in a called function, which has no way to get
/// at its team's.
Value *Host::findReductionQueue(Lowering &L) {
  constexpr uint64_t Bytes = sizeof(library::ReductionQueue);
  if (L.F->Runs != Frame::Team && L.F->Runs != Frame::League)
    return L.S.End == EndBarrier::Always ? shareInTeam(L, Bytes) : nullptr;
  Value *&Queue = stateOf(*L.F).Reductions;
  if (!Queue)
    Queue = reserveInTeam(L, Bytes);
  return Queue;
}

// The results are the captures of a function that merges them, and any thread
// may call that later.
void Host::mergeInOrder(Lowering &L, ArrayRef<PartialResult> Results) {
  Emitter &B = L.B;
  Type *Ptr = B.getPtrTy(), *Word = B.getInt64Ty();
  Value *Queue = findReductionQueue(L), *Key = B.getInt64(0);
  SmallVector<Value *, 4> AsValues, Assigned;
  bool NeedsAll = false;
  for (const PartialResult &Result : Results) {
    const PrivateCopy &Copy = Result.Copy;
    AsValues.push_back(Copy.Memory.isOnHeap() ? nullptr
                                              : B.load(Copy.address()));
    Assigned.push_back(Copy.LastAssigned ? B.load(Copy.LastAssigned) : nullptr);
    NeedsAll |= Copy.LastAssigned || Copy.Plan.Var->Hooks[IdentityHook];
    if (!Queue)
      Key = B.CreateAdd(B.CreateMul(Key, B.getInt64(31)),
                        B.CreatePtrToInt(Result.Target, Word));
  }

  Frame &Merge =
      createFrame(L, Frame::Callback,
                  FunctionType::get(B.getVoidTy(), {Ptr, Ptr}, false), "merge");
  CallInst *Own = callLibrary(L, "frondNewResults", {Merge.Fn, B.getInt64(0)});
  Merge.Captures.Memory = Own;
  Merge.Captures.SizeUses.push_back(&Own->getArgOperandUse(1));
  Value *NumScratch = B.getInt64(NeedsAll ? Results.size() : 0);
  Merge.BeforeFork =
      Queue ? callLibrary(L, "frondReduce",
                          {Queue, Own, L.getOwnNumber(), L.getNumSharers(),
                           NumScratch, B.getInt1(L.S.IsLastReduction)})
            : callLibrary(
                  L, "frondReduceOrphaned",
                  {Key, Own, NumScratch, getIdent(L), getGlobalThreadNum(L)});

  emitInFrame(L, Merge, [&] {
    for (auto [I, Result] : enumerate(Results)) {
      const PrivateCopy &Copy = Result.Copy;
      Value *Source = AsValues[I] ? B.createCell(AsValues[I], "omp.result")
                                  : Copy.address();
      Copy.mergeInto(B, Result.Target, Source, Assigned[I],
                     Assigned[I] ? B.elementAt(Word, Merge.Fn->getArg(1), I)
                                 : nullptr);
    }
    for (const PartialResult &Result : reverse(Results))
      if (Result.Copy.Memory.isOnHeap())
        Result.Copy.destroy(L);
  });
}

} // namespace frond::ir
