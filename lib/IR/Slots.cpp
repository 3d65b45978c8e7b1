//===- Slots.cpp - Reducing small values with no wait --------------------===//

#include "Slots.h"

#include "Counters.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace frond::ir {

/// The room is on the forking thread's stack. Its header is two counters: of
/// the threads, and of the turns taken with the last slot.
static constexpr uint64_t CounterBytes = 16, SlotBytes = 2048;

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

bool fitsSlots(const Lowering &L, ArrayRef<const PrivateCopy *> Copies) {
  auto Fits = [](const PrivateCopy *Copy) {
    const Private &Plan = Copy->Plan;
    return Plan.Use == Private::Reduction &&
           isa<ConstantInt>(Copy->Values.count()) &&
           !isZero(Copy->Values.count()) && !Plan.Var->IsIndirect &&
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

/// Only a barrier or a join lets a team go on, so one room serves every
/// reduction of every team that a frame forks.
static Value *findRoom(Lowering &L) {
  Emitter &B = L.B;
  AllocaInst *&Room = L.F->Parent->Slots;
  if (!Room) {
    Room = B.createTemporary(
        ArrayType::get(B.getInt8Ty(), CounterBytes + SlotBytes), "omp.slots",
        L.F->Parent->Fn);
    Room->setAlignment(Align(CacheLine));
  }
  L.emitBeforeFork(
      [&] { B.CreateStore(B.getIntN(CounterBytes * 8, 0), Room); });
  return Room;
}

static void emitForEachSlot(Emitter &B, Value *Threads, uint64_t Capacity,
                            function_ref<void(Value *)> Body) {
  addLoopHint(B.emitCounted(B.createUMin(Threads, B.getInt64(Capacity)),
                            "gather", Body),
              "llvm.loop.disable_nonforced");
}

/// `T (T Start, ptr Room)`: combines the copy's field of every slot. It is
/// shared, since a loop after each fork would be slow to compile.
static Function *getGather(Lowering &L, const PrivateCopy &Copy,
                           uint64_t Offset, uint64_t Stride) {
  Emitter &B = L.B;
  Type *T = Copy.Values.type();
  syntax::WordId Operator = Copy.Plan.getOperator();
  std::string Name = formatv("frond.gather.{0}.{1}.{2}.{3}.{4}",
                             static_cast<unsigned>(Operator.as<omp::Word>()),
                             static_cast<unsigned>(Copy.Plan.Var->Element.Kind),
                             *T, Offset, Stride);
  if (Function *Known = L.State.Original.getParent()->getFunction(Name))
    return Known;
  IRBuilderBase::InsertPointGuard Guard(B);
  Function *Gather = L.State.RTL.createHelper(B, Name, T, {T, B.getPtrTy()});
  B.SetCurrentDebugLocation({});
  Value *Room = Gather->getArg(1),
        *Result = B.createCell(Gather->getArg(0), "result");
  emitForEachSlot(
      B, B.CreateLoad(B.getInt64Ty(), Room), SlotBytes / Stride,
      [&](Value *Thread) {
        Value *At = B.CreateAdd(B.CreateMul(Thread, B.getInt64(Stride)),
                                B.getInt64(CounterBytes + Offset));
        B.CreateStore(
            Copy.Values.apply(Operator, B.load(Result),
                              B.CreateLoad(T, B.CreatePtrAdd(Room, At))),
            Result);
      });
  B.CreateRet(B.load(Result));
  return Gather;
}

/// Whether the original is a scalar that only the forking thread can reach.
static bool isParentsScalar(const Lowering &L, const PrivateCopy &Copy) {
  auto *Variable = dyn_cast<AllocaInst>(Copy.Original);
  return Variable && L.F->Parent->owns(*Variable) && Copy.Plan.Var->isScalar();
}

void combineInSlots(Lowering &L, ArrayRef<const PrivateCopy *> Copies) {
  Emitter &B = L.B;
  StructType *Slot = getSlotType(B.getContext(), Copies);
  const StructLayout &Layout = *B.layout().getStructLayout(Slot);
  uint64_t Capacity = SlotBytes / Layout.getSizeInBytes();
  Value *Room = findRoom(L), *Turn = B.elementAt(B.getInt64Ty(), Room, 1);
  auto Field = [&](Value *Thread, unsigned Index) {
    return B.CreateInBoundsGEP(Slot,
                               B.elementAt(B.getInt8Ty(), Room, CounterBytes),
                               {Thread, B.getInt32(Index)});
  };

  // The threads that are too many take turns to add the last slot to their own.
  Value *Thread = L.threadNum(), *Threads = L.numThreads();
  Value *Last = B.getInt64(Capacity - 1), *One = B.getInt64(1);
  B.emitIf(B.CreateICmpUGT(Thread, Last), "extra", [&] {
    emitAwait(L, Turn, Thread);
    for (auto [I, Copy] : enumerate(Copies))
      Copy->Values.combine(Copy->Plan.getOperator(), Copy->address(),
                           Field(Last, I));
  });
  for (auto [I, Copy] : enumerate(Copies))
    Copy->Values.assign(Field(B.createUMin(Thread, Last), I), Copy->address());
  B.emitIf(B.CreateICmpUGE(Thread, Last), "pass",
           [&] { emitRelease(B, Turn, B.CreateAdd(Thread, One)); });

  if (isJoinedNext(L) &&
      all_of(Copies, [&](auto *Copy) { return isParentsScalar(L, *Copy); })) {
    B.storeRelaxed(Threads, Room);
    L.emitAfterJoin([&] {
      for (auto [I, Copy] : enumerate(Copies)) {
        Function *Gather = getGather(L, *Copy, Layout.getElementOffset(I),
                                     Layout.getSizeInBytes());
        Value *Start = B.CreateLoad(Copy->Values.type(), Copy->Original);
        B.CreateStore(B.CreateCall(Gather, {Start, Room}), Copy->Original);
      }
    });
    return;
  }
  Value *Before = B.CreateAtomicRMW(AtomicRMWInst::Add, Room, One, Align(8),
                                    AtomicOrdering::AcquireRelease);
  B.emitIf(B.CreateICmpEQ(B.CreateAdd(Before, One), Threads), "last", [&] {
    B.CreateStore(B.getIntN(CounterBytes * 8, 0), Room);
    emitForEachSlot(B, Threads, Capacity, [&](Value *From) {
      for (auto [I, Copy] : enumerate(Copies))
        Copy->Values.combineShared(Copy->Plan.getOperator(), Copy->Original,
                                   Field(From, I));
    });
  });
}

} // namespace frond::ir
