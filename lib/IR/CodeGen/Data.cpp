//===- Data.cpp - The life of a construct's private copies ----------------===//

#include "CodeGen/Data.h"
#include "CodeGen/ArraySections.h"
#include "CodeGen/Inductions.h"

#include "llvm/IR/IntrinsicInst.h"

namespace frond::ir {

static Origin findOrigin(Lowering &L, const Private &Plan) {
  Emitter &B = L.B;
  const VarSpec &Var = *Plan.Var;
  Value *Whole = L.Addresses[Var.Index], *First = B.getInt64(0),
        *Count = nullptr;
  if (const std::optional<ArraySection> &Section = Plan.Section) {
    if (Var.IsIndirect)
      Whole = B.CreateLoad(B.getPtrTy(), Whole);
    First = L.value(Section->First, B.getInt64Ty());
    Count = Section->Length ? L.value(*Section->Length, B.getInt64Ty())
                            : B.CreateSub(L.quantity(Var.Count), First);
  }
  Elements Values(L, Var, Count);
  return {Values.advance(Whole, First), First, Values};
}

std::vector<Origin> findOrigins(Lowering &L) {
  std::vector<Origin> Origins;
  Origins.reserve(L.U.Privates.size());
  for (const Private &Plan : L.U.Privates)
    Origins.push_back(findOrigin(L, Plan));
  return Origins;
}

DataEnvironment::DataEnvironment(Lowering &L, ArrayRef<Origin> Origins) : L(L) {
  for (auto [Plan, How, From] : zip_equal(L.U.Privates, L.S.Privates, Origins))
    if (!How.StaysShared)
      makeCopy(Plan, How, From);
  if (L.S.WaitsAfterCopyIn)
    L.Runtime.emitBarrier(L, BarrierKind::Implicit,
                          /*IsCancellationPoint=*/false);

  // Each thread gathers what its tasks contribute into its own copy.
  SmallVector<TaskReduction, 0> AmongTasks;
  for (const PrivateCopy &Copy : Copies)
    if (Copy.Plan.Use == Private::TaskReduction
            ? Copy.Plan.Allocate && !Copy.IsBorrowed
            : Copy.Plan.IsOpenToTasks)
      AmongTasks.push_back({Copy.Plan, Copy.From.Values, Copy.address()});
  HasTaskgroup = !AmongTasks.empty();
  if (HasTaskgroup)
    L.Runtime.beginTaskgroup(L, AmongTasks);
}

/// Results that another thread may merge must outlive this one's frame. A few
/// plain elements can be handed over as a value, and so stay in registers.
static uint64_t findStackLimit(const Private &Plan,
                               const PrivateStrategy &How) {
  constexpr uint64_t MostAsValue = 128;
  if (How.Merges != PrivateStrategy::InOrder)
    return Storage::MostOnStack;
  return Plan.Var->hasHooks() ? 0 : MostAsValue;
}

static Storage createStorage(Lowering &L, const Private &Plan,
                             const PrivateStrategy &How, const Origin &From) {
  const VarSpec &Var = *Plan.Var;
  Type *Element = From.Values.type();
  const DataLayout &Layout = L.B.layout();
  // The body may rely on the alignment of the array that a section is a part
  // of.
  if (!isZero(From.First) && !Var.IsIndirect &&
      Var.Alignment.valueOrOne() > Layout.getABITypeAlign(Element))
    return {L, From.Values, Plan.Allocate, *Var.Alignment,
            L.B.CreateMul(From.First,
                          L.B.getInt64(Layout.getTypeAllocSize(Element)))};
  return {L, From.Values, Var.Name, Plan.Allocate, findStackLimit(Plan, How)};
}

void DataEnvironment::makeCopy(const Private &Plan, const PrivateStrategy &How,
                               const Origin &From) {
  const VarSpec &Var = *Plan.Var;
  const Elements &Values = From.Values;
  Value *Borrowed =
      Plan.Use == Private::TaskReduction && !How.AccumulatesLocally
          ? L.Runtime.findTaskReduction(L, Var, From.Start)
      : From.SnapshotIsCopy ? From.Snapshot
                            : nullptr;
  PrivateCopy &Copy = Copies.emplace_back(PrivateCopy{
      Plan, How, From,
      Borrowed ? Storage(Borrowed) : createStorage(L, Plan, How, From),
      /*IsBorrowed=*/Borrowed != nullptr});
  L.Addresses[Var.Index] =
      Plan.Section ? placeSection(L, Copy) : Copy.address();
  if (Plan.IsConditional)
    watchAssignments(Copy);
  if (Borrowed)
    return;

  Value *Initial = From.Snapshot ? From.Snapshot : From.Start;
  if (Plan.isReduced() || How.AccumulatesLocally)
    Values.makeIdentity(Plan.Operator, Copy.address(), From.Start);
  else if (Plan.advances())
    Copy.Start = loadStart(L, Copy, Initial);
  else if (Plan.CopiesIn)
    Values.copy(Copy.address(), Initial);
  else
    Values.initialize(Copy.address());
}

static bool writesThrough(const Use &U) {
  if (isa<StoreInst>(U.getUser()))
    return U.getOperandNo() == StoreInst::getPointerOperandIndex();
  if (auto *Call = dyn_cast<CallInst>(U.getUser());
      Call && U.getOperandNo() == 1)
    return is_contained({"__atomic_store", "__atomic_compare_exchange"},
                        Call->getCalledOperand()->getName());
  return U.getOperandNo() == 0 &&
         isa<MemIntrinsic, AtomicRMWInst, AtomicCmpXchgInst>(U.getUser());
}

/// The specification counts only assignments that name the variable, and those
/// show as stores through the copy's own address.
void DataEnvironment::watchAssignments(PrivateCopy &Copy) {
  Emitter &B = L.B;
  if (!CurrentIteration)
    CurrentIteration = B.createCell(B.getInt64(0), "omp.iteration");
  Copy.LastAssigned = B.createCell(B.getInt64(0), "omp.assigned");
  L.State.Deferred.emplace_back([&B, Address = Copy.address(),
                                 Now = CurrentIteration,
                                 Last = Copy.LastAssigned] {
    SmallVector<Value *> Pointers = {Address};
    while (!Pointers.empty())
      for (Use &U : Pointers.pop_back_val()->uses()) {
        if (isa<GetElementPtrInst>(U.getUser()))
          Pointers.push_back(U.getUser());
        if (writesThrough(U)) {
          B.SetInsertPoint(cast<Instruction>(U.getUser()));
          B.CreateStore(B.load(Now), Last);
        }
      }
  });
}

void DataEnvironment::beginIteration() {
  Emitter &B = L.B;
  if (CurrentIteration)
    B.CreateStore(B.CreateAdd(L.Loop.Iteration, B.getInt64(1)),
                  CurrentIteration);
  for (const PrivateCopy &Copy : Copies)
    if (Copy.Start) // An inner leaf counts from the start of the whole loop.
      B.CreateStore(L.S.isInnermost() ? emitAdvanced(L, Copy, L.Loop.Iteration)
                                      : Copy.Start,
                    Copy.address());
}

static bool isCopiedOut(const PrivateCopy &Copy) {
  return Copy.Plan.CopiesOut && !isa<ConstantData>(Copy.From.Start);
}

bool DataEnvironment::copiesOut() const { return any_of(Copies, isCopiedOut); }

void DataEnvironment::copyOut() {
  for (const PrivateCopy &Copy : Copies)
    if (isCopiedOut(Copy))
      Copy.From.Values.assign(Copy.From.Start, Copy.address());
}

void PrivateCopy::mergeInto(Emitter &B, Value *Target, Value *Source,
                            Value *Assigned, Value *Latest) const {
  if (!Plan.IsConditional)
    return From.Values.combineShared(Plan.Operator, Target, Source);
  Value *Rival = Latest ? B.CreateLoad(B.getInt64Ty(), Latest)
                        : static_cast<Value *>(B.getInt64(0));
  B.emitIf(B.CreateICmpUGT(Assigned, Rival), "later", [&] {
    From.Values.assign(Target, Source);
    if (Latest)
      B.CreateStore(Assigned, Latest);
  });
}

void PrivateCopy::destroy(Lowering &L) const {
  From.Values.destroy(address());
  Memory.release(L);
}

void DataEnvironment::mergeResults() {
  Emitter &B = L.B;
  SmallVector<const PrivateCopy *, 4> InOrder;
  for (const PrivateCopy &Copy : Copies) {
    const Origin &From = Copy.From;
    auto Merge = [&] {
      Copy.mergeInto(B, From.Start, Copy.address(),
                     Copy.LastAssigned ? B.load(Copy.LastAssigned) : nullptr,
                     From.LatestAssignment);
    };
    if (Copy.How.AccumulatesLocally)
      From.Values.combine(
          Copy.Plan.Operator,
          L.Runtime.findTaskReduction(L, *Copy.Plan.Var, From.Start),
          Copy.address());
    else if (Copy.How.Merges == PrivateStrategy::InOrder)
      InOrder.push_back(&Copy);
    else if (Copy.How.Merges == PrivateStrategy::UnderLock)
      L.Runtime.emitExclusive(L, Merge);
    else if (Copy.How.Merges == PrivateStrategy::Alone && !Copy.LastAssigned)
      From.Values.combine(Copy.Plan.Operator, From.Start, Copy.address());
    else if (Copy.How.Merges != PrivateStrategy::None)
      Merge();
  }
  if (InOrder.empty())
    return;
  ResultTargets Targets(L, InOrder);
  L.Runtime.mergeInOrder(L, Targets.results());
  Targets.handOut();
}

void DataEnvironment::finish() {
  if (HasTaskgroup)
    L.Runtime.endTaskgroup(L);
  mergeResults();
  for (const PrivateCopy &Copy : reverse(Copies))
    if (!Copy.IsBorrowed && Copy.How.Merges != PrivateStrategy::InOrder)
      Copy.destroy(L);
}

void emitBodyWithCopies(Lowering &L) {
  DataEnvironment Data(L);
  L.emitBody();
  Data.finish();
}

ResultTargets::ResultTargets(Lowering &L, ArrayRef<const PrivateCopy *> Copies)
    : L(L), HasPrivateOriginals(any_of(Copies, [](const PrivateCopy *Copy) {
        return Copy->How.IsOriginalPrivate;
      })) {
  Emitter &B = L.B;
  SmallVector<Value *, 4> Originals;
  for (const PrivateCopy *Copy : Copies)
    Results.push_back({*Copy, Originals.emplace_back(Copy->From.Start)});
  if (!HasPrivateOriginals)
    return;
  Value *IsFirst = B.CreateIsNull(L.getOwnNumber());
  Value *OfFirst = L.Runtime.emitBroadcast(
      L, IsFirst, B.createArray(B.getPtrTy(), Originals, "omp.originals"));
  for (auto [I, Result] : enumerate(Results))
    Result.Target =
        B.CreateLoad(B.getPtrTy(), B.elementAt(B.getPtrTy(), OfFirst, I));
}

void ResultTargets::handOut() {
  if (!HasPrivateOriginals)
    return;
  L.Runtime.emitBarrier(L, BarrierKind::Internal,
                        /*IsCancellationPoint=*/false);
  for (const PartialResult &Result : Results)
    if (const Origin &From = Result.Copy.From;
        Result.Copy.How.IsOriginalPrivate)
      L.B.emitIf(L.B.CreateICmpNE(From.Start, Result.Target), "share",
                 [&] { From.Values.assign(From.Start, Result.Target); });
}

} // namespace frond::ir
