//===- Slots.cpp - Reducing small values through slots --------------------===//
//
// Each thread leaves its results in a slot, and one thread combines the slots
// in order: the forking one after the join, or else the last to arrive. Unlike
// the plain lowering, this needs neither the heap nor a lock.
//
//===----------------------------------------------------------------------===//

#include "Host/Fast/FastHost.h"
#include "Host/Library/Library.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace frond::ir {

static StructType *getSlotType(LLVMContext &Context,
                               ArrayRef<PartialResult> Results) {
  return StructType::get(
      Context,
      map_to_vector(Results, [](const PartialResult &Result) -> Type * {
        const Elements &Values = Result.Copy.From.Values;
        return ArrayType::get(
            Values.type(), cast<ConstantInt>(Values.count())->getZExtValue());
      }));
}

static void emitForEachSlot(Emitter &B, Value *NumThreads,
                            function_ref<void(Value *)> Body) {
  addLoopHint(B.emitCounted(NumThreads, "gather", Body),
              "llvm.loop.disable_nonforced");
}

/// `T (T Start, ptr Field, i64 NumThreads)`: combines one field of every slot.
/// Forks share it, since a loop after each would be slow to compile.
Function *FastHost::getGather(Lowering &L, const PrivateCopy &Copy,
                              uint64_t Stride) {
  Emitter &B = L.B;
  const Elements &Values = Copy.From.Values;
  Type *T = Values.type();
  Function *&Gather = Gathers[{T, Copy.Plan.Var->Element.Kind,
                               Copy.Plan.Operator.index(), Stride}];
  if (Gather)
    return Gather;
  Gather = Function::Create(
      FunctionType::get(T, {T, B.getPtrTy(), B.getInt64Ty()}, false),
      GlobalValue::InternalLinkage, "frond.gather", RTL.M);
  Gather->addFnAttr(Attribute::NoUnwind);
  Gather->addFnAttr(Attribute::NoInline);
  // MemorySanitizer must see where its result comes from.
  if (L.State.Original.hasFnAttribute(Attribute::SanitizeMemory))
    Gather->addFnAttr(Attribute::SanitizeMemory);
  IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "entry", Gather));
  B.SetCurrentDebugLocation({});
  Value *Result = B.createCell(Gather->getArg(0), "result");
  emitForEachSlot(B, Gather->getArg(2), [&](Value *Thread) {
    Value *At = B.CreatePtrAdd(Gather->getArg(1),
                               B.CreateMul(Thread, B.getInt64(Stride)));
    Value *SoFar = B.load(Result);
    B.CreateStore(Values.apply(Copy.Plan.Operator, SoFar, B.CreateLoad(T, At)),
                  Result);
  });
  B.CreateRet(B.load(Result));
  return Gather;
}

/// Whether the forking thread can combine the result after the join, with plain
/// accesses: the original is a scalar that only that thread can reach.
static bool isParentsScalar(const Lowering &L, const PartialResult &Result) {
  auto *Variable = dyn_cast<AllocaInst>(Result.Target);
  return Variable && L.F->Parent->owns(*Variable) &&
         Result.Copy.Plan.Var->isScalar();
}

void FastHost::mergeInOrder(Lowering &L, ArrayRef<PartialResult> Results) {
  if (!L.S.ReducesInSlots)
    return Host::mergeInOrder(L, Results);
  Emitter &B = L.B;
  TeamState &Team = teamOf(*L.F);
  // A barrier or the join follows each use, so one set serves the whole team.
  if (!Team.Slots)
    Team.Slots = reserveInTeam(L, sizeof(library::ReductionSlots),
                               offsetof(library::ReductionSlots, Inline));
  StructType *Slot = getSlotType(B.getContext(), Results);
  uint64_t Stride = B.layout().getTypeAllocSize(Slot);
  Value *NumThreads = getNumThreads(L);
  Value *First =
      callLibrary(L, "frondFindSlots",
                  {Team.Slots, B.CreateMul(NumThreads, B.getInt64(Stride))});
  auto Field = [&](Value *Thread, unsigned Index) {
    return B.CreateInBoundsGEP(Slot, First, {Thread, B.getInt32(Index)});
  };
  for (auto [I, Result] : enumerate(Results))
    Result.Copy.From.Values.assign(Field(getThreadNum(L), I),
                                   Result.Copy.address());

  bool IsJoinedNext =
      L.U.kind() == omp::OMPD_parallel || L.S.End == EndBarrier::None;
  if (IsJoinedNext && !Team.AfterJoin &&
      all_of(Results, [&](const PartialResult &Result) {
        return isParentsScalar(L, Result);
      }))
    return gatherAfterJoin(L, Results, Slot);
  B.emitIf(callLibrary(L, "frondFillSlot", {Team.Slots, NumThreads}), "last",
           [&] {
             emitForEachSlot(B, NumThreads, [&](Value *Thread) {
               for (auto [I, Result] : enumerate(Results))
                 Result.Copy.mergeInto(B, Result.Target, Field(Thread, I));
             });
             callLibrary(L, "frondClearSlots", Team.Slots);
           });
}

// This spares the threads an atomic instruction on a line that all of them
// write.
void FastHost::gatherAfterJoin(Lowering &L, ArrayRef<PartialResult> Results,
                               StructType *Slot) {
  struct Item {
    Function *Gather;
    Value *Original;
    uint64_t Offset;
  };
  Emitter &B = L.B;
  const StructLayout &Layout = *B.layout().getStructLayout(Slot);
  uint64_t Stride = Layout.getSizeInBytes();
  SmallVector<Item, 2> Items;
  for (auto [I, Result] : enumerate(Results))
    Items.push_back({getGather(L, Result.Copy, Stride), Result.Target,
                     Layout.getElementOffset(I)});
  TeamState &Team = teamOf(*L.F);
  B.storeRelaxed(getNumThreads(L), Team.Slots);

  // The slots' address was worked out in the team's function.
  auto *Inside = cast<GetElementPtrInst>(Team.Slots);
  Team.AfterJoin = [this, Inside, Items, Stride](Lowering &Parent) {
    Emitter &B = Parent.B;
    Value *Slots = B.Insert(Inside->clone());
    Value *NumThreads = B.CreateLoad(B.getInt64Ty(), Slots);
    Value *First =
        callLibrary(Parent, "frondFindSlots",
                    {Slots, B.CreateMul(NumThreads, B.getInt64(Stride))});
    for (const Item &Each : Items) {
      Value *Start = B.CreateLoad(Each.Gather->getReturnType(), Each.Original);
      B.CreateStore(
          B.CreateCall(Each.Gather,
                       {Start, B.CreatePtrAdd(First, B.getInt64(Each.Offset)),
                        NumThreads}),
          Each.Original);
    }
    callLibrary(Parent, "frondClearSlots", Slots);
  };
}

} // namespace frond::ir
