//===- Slots.cpp - Reducing small values with no wait --------------------===//

#include "Slots.h"

#include "Counters.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace frond::ir {

/// On the forking thread's stack: a counter, and then the slots.
static constexpr uint64_t SlotBytes = 2048;

static StructType *getSlotType(LLVMContext &Context,
                               ArrayRef<const PrivateCopy *> Copies) {
  return StructType::get(
      Context, map_to_vector(Copies, [](const PrivateCopy *Copy) -> Type * {
        return ArrayType::get(
            Copy->Values.type(),
            cast<ConstantInt>(Copy->Values.count())->getZExtValue());
      }));
}

static bool isJoinedNext(const Lowering &L) {
  return L.U.kind() == omp::OMPD_parallel || L.endsTeam();
}

static bool isOwnedByParent(const Lowering &L, Value *Original) {
  auto *Variable = dyn_cast<AllocaInst>(Original);
  return Variable && L.F->Parent->owns(*Variable);
}

bool fitsSlots(const Lowering &L, ArrayRef<const PrivateCopy *> Copies) {
  auto Fits = [](const PrivateCopy *Copy) {
    const Private &Plan = Copy->Plan;
    return Plan.Use == Private::Reduction &&
           isa<ConstantInt>(Copy->Values.count()) && !Plan.Var->IsIndirect &&
           Plan.Var->Element.Kind != ElementType::Bytes &&
           !Plan.Var->hasHooks() && !Plan.Part && !Copy->OriginalIsPrivate;
  };
  // With no barrier, a thread could come back before its slot has been read.
  return L.F->Runs == Frame::Team && !L.IsAmongTeams &&
         (isJoinedNext(L) || !L.U.find(omp::OMPC_nowait)) &&
         all_of(Copies, Fits) &&
         L.B.layout().getTypeAllocSize(getSlotType(L.B.getContext(), Copies)) <=
             SlotBytes / 16;
}

void combineInSlots(Lowering &L, ArrayRef<const PrivateCopy *> Copies) {
  Emitter &B = L.B;
  Type *Word = B.getInt64Ty();
  StructType *Slot = getSlotType(B.getContext(), Copies);
  uint64_t Capacity = SlotBytes / B.layout().getTypeAllocSize(Slot);
  auto *Layout = StructType::get(Word, ArrayType::get(Slot, Capacity));
  AllocaInst *Room =
      B.createTemporary(Layout, "omp.slots", L.F->BeforeFork->getFunction());
  Room->setAlignment(Align(CacheLine));
  auto Field = [&](Value *Thread, unsigned Index) {
    return B.CreateInBoundsGEP(
        Layout, Room,
        {B.getInt32(0), B.getInt32(1), Thread, B.getInt32(Index)});
  };

  // The threads that are too many take turns with the last slot.
  Value *Thread = L.threadNum(), *Threads = L.numThreads();
  Value *Last = B.getInt64(Capacity - 1), *One = B.getInt64(1);
  auto Fill = [&] {
    for (auto [I, Copy] : enumerate(Copies))
      Copy->Values.assign(Field(Thread, I), Copy->address());
  };
  Relay Turns(L, {}, /*MustBroadcast=*/false);
  B.emitIf(B.CreateICmpULT(Thread, Last), "slot", Fill, [&] {
    Turns.takeTurn(B.CreateSub(Thread, Last), [&] {
      B.emitIf(B.CreateICmpEQ(Thread, Last), "slot", Fill, [&] {
        for (auto [I, Copy] : enumerate(Copies))
          Copy->Values.combine(Copy->Plan.getOperator(), Field(Last, I),
                               Copy->address());
      });
    });
  });
  Turns.close(B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Threads, Last));

  auto Gather = [&](Value *Count) {
    Count = B.createUMin(Count, B.getInt64(Capacity));
    BranchInst *Latch = B.emitCounted(Count, "gather", [&](Value *From) {
      for (auto [I, Copy] : enumerate(Copies))
        if (isOwnedByParent(L, Copy->Original))
          Copy->Values.combine(Copy->Plan.getOperator(), Copy->Original,
                               Field(From, I));
        else
          Copy->Values.combineShared(Copy->Plan.getOperator(), Copy->Original,
                                     Field(From, I));
    });
    addLoopHint(Latch, "llvm.loop.disable_nonforced");
  };
  if (isJoinedNext(L)) {
    B.emitIf(B.CreateIsNull(Thread), "count",
             [&] { B.CreateStore(Threads, Room); });
    L.emitAfterJoin([&] { Gather(B.CreateLoad(Word, Room)); });
    return;
  }
  L.emitBeforeFork([&] { B.CreateStore(B.getInt64(0), Room); });
  Value *Before = B.CreateAtomicRMW(AtomicRMWInst::Add, Room, One, Align(8),
                                    AtomicOrdering::AcquireRelease);
  B.emitIf(B.CreateICmpEQ(B.CreateAdd(Before, One), Threads), "last", [&] {
    B.CreateStore(B.getInt64(0), Room);
    Gather(Threads);
  });
}

} // namespace frond::ir
