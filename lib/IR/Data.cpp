//===- Data.cpp - The life of a construct's private copies ----------------===//

#include "Data.h"

#include "Slots.h"
#include "TaskReductions.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

namespace frond::ir {

/// Whether a thread could write the original while another has yet to read it.
static bool readsAndWritesOriginal(const Private &P) {
  return (P.CopiesIn && (P.CopiesOut || P.IsConditional)) ||
         P.Use == Private::Linear || P.Use == Private::Induction ||
         (P.isReduced() && P.Var->Hooks[IdentityHook]);
}

bool DataEnvironment::needsWholeTeam(const Unit &U) {
  return any_of(U.Privates, [](const Private &P) {
    return readsAndWritesOriginal(P) || P.isReduced() || P.IsConditional;
  });
}

Origin Origin::find(Lowering &L, const VarSpec &Var, std::optional<Item> Part) {
  Emitter &B = L.B;
  Value *Whole = L.Addresses[Var.Index], *First = B.getInt64(0),
        *Count = nullptr;
  if (Part) {
    if (Var.IsIndirect)
      Whole = B.CreateLoad(B.getPtrTy(), Whole);
    bool IsElement = Part->kind() == syntax::NodeKind::Element;
    StringRef From = (IsElement ? *Part : Part->children()[0]).text();
    StringRef Length = IsElement ? "1" : Part->children()[1].text();
    if (!From.empty())
      First = L.value(From, B.getInt64Ty());
    Count = Length.empty() ? B.CreateSub(L.quantity(Var.Count), First)
                           : L.value(Length, B.getInt64Ty());
  }
  Elements Values(L, Var, Count);
  return {Values.advance(Whole, First), First, Values};
}

std::vector<Origin> findOrigins(Lowering &L) {
  std::vector<Origin> Origins;
  for (const Private &Plan : L.U.Privates)
    Origins.emplace_back(Origin::find(L, *Plan.Var, Plan.Part)).IsShared =
        Plan.IsImplicit && L.isSharedByTeam(L.Addresses[Plan.Var->Index]);
  return Origins;
}

DataEnvironment::DataEnvironment(Lowering &L, ArrayRef<Origin> Origins) : L(L) {
  for (auto [Plan, From] : zip_equal(L.U.Privates, Origins))
    if (!From.IsShared)
      makeCopy(Plan, From);
  if (L.IsCollective && !L.IsAmongTeams &&
      any_of(L.U.Privates, readsAndWritesOriginal))
    L.call(RT::Barrier, {}, Purpose::ImplicitBarrier);

  // Each thread gathers what its tasks contribute into its own copy.
  SmallVector<TaskReduction> AmongTasks;
  for (const PrivateCopy &Copy : Copies)
    if (Copy.Plan.Use == Private::TaskReduction
            ? Copy.Plan.Allocate && !Copy.IsBorrowed
            : Copy.Plan.Use == Private::Reduction &&
                  Copy.Plan.Clause->has(omp::OMPW_task))
      AmongTasks.push_back({Copy.Plan, Copy.Values, Copy.address()});
  HasTaskgroup = !AmongTasks.empty();
  if (HasTaskgroup)
    beginTaskgroup(L, AmongTasks);
}

static bool isOriginalPrivate(Lowering &L, const Private &Plan,
                              Value *Original) {
  if (std::optional<Item> Modifier = Plan.Clause->find(omp::OMPW_original))
    if (StringRef Sharing = Modifier->children().front().text();
        !Sharing.ends_with_insensitive("default"))
      return Sharing.ends_with_insensitive("private");
  auto *Object = dyn_cast<Instruction>(getUnderlyingObject(Original));
  if (auto *Alloca = dyn_cast_or_null<AllocaInst>(Object))
    return L.F->owns(*Alloca);
  auto *Call = dyn_cast_or_null<CallInst>(Object);
  return Call && Call->getFunction() == L.F->Fn &&
         Call->getCalledOperand()->getName() == Runtime::getName(RT::Allocate);
}

/// Teams have no barrier, so one could store the last value before another has
/// read the first. They take the value from before the league began.
static Value *loadStart(Lowering &L, Type *T, Value *Original) {
  Emitter &B = L.B;
  Value *Now = B.CreateLoad(T, Original), *Before = nullptr;
  auto *Computed = dyn_cast<Instruction>(Original);
  if (!L.IsAmongTeams || L.F->Runs != Frame::League ||
      !L.isSharedByTeam(Original) ||
      (Computed && Computed->getFunction() == L.F->Fn))
    return Now;
  L.emitBeforeFork([&] { Before = B.CreateLoad(T, Original); });
  return B.CreateSelect(B.CreateICmpEQ(L.numThreads(), B.getInt64(1)), Now,
                        Before);
}

void DataEnvironment::makeCopy(const Private &Plan, const Origin &From) {
  Emitter &B = L.B;
  const VarSpec &Var = *Plan.Var;
  const Elements &Values = From.Values;
  Value *&Address = L.Addresses[Var.Index];
  Value *Initial = From.Snapshot ? From.Snapshot : From.Start;
  // A scalar is better off in a register, unless a child task looks for it.
  bool Accumulates = Plan.Use == Private::TaskReduction && Var.isScalar() &&
                     !Var.hasHooks() && L.isInnermost() && !L.R.Does.Binds;
  // One from an allocator needs a taskgroup for that, which would hide the
  // group that the task may have to cancel.
  Accumulates |=
      Plan.Use == Private::TaskReduction && Plan.Allocate && !L.isCancelled();
  Value *Borrowed = Plan.Use == Private::TaskReduction && !Accumulates
                        ? findTaskReduction(L, From.Start)
                    : From.SnapshotIsCopy ? From.Snapshot
                                          : nullptr;
  PrivateCopy &Copy = Copies.emplace_back(
      PrivateCopy{Plan, Values,
                  Borrowed ? Storage(Borrowed)
                           : Storage(L, Values, Var.Name, Plan.Allocate),
                  From.Start});
  Copy.IsBorrowed = Borrowed;

  // The body indexes the whole variable, of which only the section exists.
  Address = Values.advance(Copy.address(), B.CreateNeg(From.First));
  if (Var.IsIndirect)
    Address = B.createCell(Address, Var.Name);

  if (Plan.IsConditional)
    watchAssignments(Copy);
  if (Borrowed)
    return;
  if (Plan.isReduced() || Accumulates) {
    Copy.OriginalIsPrivate = L.U.is(omp::Property::Worksharing) &&
                             isOriginalPrivate(L, Plan, Copy.Original);
    Values.makeIdentity(Plan.getOperator(), Copy.address(), Copy.Original);
  } else if (Plan.Use == Private::Linear || Plan.Use == Private::Induction) {
    Copy.Start = loadStart(L, Values.type(), Initial);
  } else if (Plan.CopiesIn) {
    Values.copy(Copy.address(), Initial);
  } else {
    Values.initialize(Copy.address());
  }
}

static bool writesThrough(const Use &U) {
  if (isa<StoreInst>(U.getUser()))
    return U.getOperandNo() == StoreInst::getPointerOperandIndex();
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

static Value *emitPower(Emitter &B, Value *Base, Value *Exponent,
                        Value *Factor) {
  auto Multiply = [&](Value *X, Value *Y) {
    return X->getType()->isIntegerTy() ? B.CreateMul(X, Y) : B.CreateFMul(X, Y);
  };
  Value *Result = B.createCell(Factor, "omp.power");
  Value *Square = B.createCell(Base, "omp.square");
  Value *Bits = B.createCell(Exponent, "omp.bits");
  B.emitWhile(
      [&] { return B.CreateIsNotNull(B.load(Bits)); }, "power",
      [&] {
        Value *Rest = B.load(Bits), *Old = B.load(Result), *By = B.load(Square);
        Value *IsOdd = B.CreateTrunc(Rest, B.getInt1Ty());
        B.CreateStore(B.CreateSelect(IsOdd, Multiply(Old, By), Old), Result);
        B.CreateStore(Multiply(By, By), Square);
        B.CreateStore(B.CreateLShr(Rest, 1), Bits);
      });
  return B.load(Result);
}

/// The value of a linear or induction variable after \p Steps iterations.
static Value *emitProgress(Lowering &L, const PrivateCopy &Copy, Value *Steps) {
  Emitter &B = L.B;
  const LeafClause &Clause = *Copy.Plan.Clause;
  StringRef StepText = "1";
  if (std::optional<Item> Call = Clause.find(omp::OMPW_step))
    StepText = Call->children().front().text();
  else if (std::optional<Item> Bare = Clause.find(omp::OMPW_linear_step))
    StepText = Bare->text();

  Type *T = Copy.Values.type();
  if (Copy.Plan.Use == Private::Induction && Copy.Plan.Var->Hooks[InduceHook]) {
    const ValueSpec *Given = L.R.What->Operands.findValue(StepText);
    Value *Step = Given ? L.R.operand(Given->Argument)
                        : L.value(StepText, B.getInt64Ty());
    B.CreateStore(Copy.Start, Copy.address());
    Copy.Values.induce(Copy.address(), B.createCell(Step, "omp.step"),
                       B.createCell(Steps, "omp.steps"));
    return B.CreateLoad(T, Copy.address());
  }
  if (T->isPointerTy()) {
    Value *Stride = L.quantity(Copy.Plan.Var->Stride);
    Value *Bytes = B.CreateMul(L.value(StepText, B.getInt64Ty()), Stride);
    return B.CreatePtrAdd(Copy.Start, B.CreateMul(Steps, Bytes));
  }
  Value *Step = L.value(StepText, T);
  if (Copy.Plan.Use == Private::Induction &&
      Copy.Plan.getOperator() == omp::OMPW_multiply)
    return emitPower(B, Step, Steps, Copy.Start);
  Steps = B.convert(Steps, T, /*IsSigned=*/false);
  return T->isIntegerTy() ? B.CreateAdd(Copy.Start, B.CreateMul(Steps, Step))
                          : B.CreateFAdd(Copy.Start, B.CreateFMul(Steps, Step));
}

void DataEnvironment::beginIteration() {
  Emitter &B = L.B;
  if (CurrentIteration)
    B.CreateStore(B.CreateAdd(L.Iteration, B.getInt64(1)), CurrentIteration);
  for (const PrivateCopy &Copy : Copies)
    if (Copy.Start) // An inner leaf counts from the start of the whole loop.
      B.CreateStore(L.isInnermost() ? emitProgress(L, Copy, L.Iteration)
                                    : Copy.Start,
                    Copy.address());
}

static bool isCopiedOut(const PrivateCopy &Copy) {
  return Copy.Plan.CopiesOut && !isa<ConstantData>(Copy.Original);
}

bool DataEnvironment::copiesOut() const { return any_of(Copies, isCopiedOut); }

void DataEnvironment::copyOut() {
  for (const PrivateCopy &Copy : Copies)
    if (isCopiedOut(Copy))
      Copy.Values.assign(Copy.Original, Copy.address());
}

static void combineInto(const PrivateCopy &Copy, Value *Target) {
  Copy.Values.combineShared(Copy.Plan.getOperator(), Target, Copy.address());
}

/// Assigns the original if this thread's last assignment is later than \p
/// Rival. Returns the later of the two.
static Value *assignIfLater(Emitter &B, const PrivateCopy &Copy, Value *Rival) {
  Value *Own = B.load(Copy.LastAssigned);
  B.emitIf(B.CreateICmpUGT(Own, Rival), "later",
           [&] { Copy.Values.assign(Copy.Original, Copy.address()); });
  return B.createUMax(Own, Rival);
}

static void assignAmongTasks(Lowering &L, const PrivateCopy &Copy) {
  Emitter &B = L.B;
  Value *Latest = B.elementAt(B.getInt64Ty(), L.LatestAssignments,
                              &Copy.Plan - L.U.Privates.data());
  L.call(RT::LockAtomics);
  B.CreateStore(assignIfLater(B, Copy, B.CreateLoad(B.getInt64Ty(), Latest)),
                Latest);
  L.call(RT::UnlockAtomics);
}

/// In `distribute simd` a reduction is the simd loop's, and so the team's own.
bool DataEnvironment::isMergedWithOthers(const Private &Plan) const {
  return L.IsCollective &&
         (Plan.IsConditional || L.U.kind() != omp::OMPD_distribute);
}

// Threads take turns in the order of their numbers, so that floating-point
// results repeat. Integer scalars come out the same in any order.
void DataEnvironment::combineResults() {
  Emitter &B = L.B;
  SmallVector<const PrivateCopy *, 4> InTurn;
  for (const PrivateCopy &Copy : Copies) {
    if (Copy.Plan.Use == Private::TaskReduction && !Copy.IsBorrowed)
      Copy.Values.combine(Copy.Plan.getOperator(),
                          findTaskReduction(L, Copy.Original), Copy.address());
    bool IsReduced = Copy.Plan.Use == Private::Reduction;
    if (!IsReduced && !Copy.LastAssigned)
      continue;
    if (!isMergedWithOthers(Copy.Plan) && IsReduced)
      Copy.Values.combine(Copy.Plan.getOperator(), Copy.Original,
                          Copy.address());
    else if (L.LatestAssignments)
      assignAmongTasks(L, Copy);
    else if (!isMergedWithOthers(Copy.Plan))
      assignIfLater(B, Copy, B.getInt64(0));
    else if (IsReduced && !Copy.OriginalIsPrivate &&
             Copy.Plan.Var->Element.isInteger() &&
             Copy.Values.findAtomic(Copy.Plan.getOperator()))
      combineInto(Copy, Copy.Original);
    else
      InTurn.push_back(&Copy);
  }
  if (InTurn.empty())
    return;
  if (fitsSlots(L, InTurn))
    return combineInSlots(L, InTurn);

  ResultRelay Results(L, InTurn);
  // Integer arrays need not wait for a thread that is late, or not running.
  auto Commutes = [](const PrivateCopy *Copy) {
    const Private &Plan = Copy->Plan;
    return Plan.Use == Private::Reduction && Plan.Var->Element.isInteger() &&
           !Plan.Var->hasHooks();
  };
  bool InAnyOrder = all_of(InTurn, Commutes) && !L.IsAmongTeams &&
                    !L.U.find(omp::OMPC_nowait);
  Value *Ticket = InAnyOrder ? Results.Turns.drawTicket() : L.threadNum();
  Results.Turns.takeTurn(Ticket, [&] {
    for (auto [I, Copy] : enumerate(InTurn)) {
      if (!Copy->LastAssigned) {
        combineInto(*Copy, Results.target(I));
        continue;
      }
      Value *Latest = Results.Turns.word(I);
      B.emitIf(B.CreateIsNull(L.threadNum()), "first",
               [&] { B.CreateStore(B.getInt64(0), Latest); });
      B.CreateStore(
          assignIfLater(B, *Copy, B.CreateLoad(B.getInt64Ty(), Latest)),
          Latest);
    }
  });
  Results.close(L.numThreads());
}

void DataEnvironment::finish() {
  if (HasTaskgroup)
    L.call(RT::EndTaskgroup);
  combineResults();
  for (const PrivateCopy &Copy : reverse(Copies)) {
    if (Copy.IsBorrowed)
      continue;
    Copy.Values.destroy(Copy.address());
    Copy.Memory.release(L);
  }
}

static bool hasPrivateOriginal(const PrivateCopy *Copy) {
  return Copy->OriginalIsPrivate;
}

/// A word for each copy, if any has a use for one.
static SmallVector<Value *> listWords(Emitter &B,
                                      ArrayRef<const PrivateCopy *> Copies) {
  SmallVector<Value *> Words;
  if (any_of(Copies,
             [](auto *C) { return C->OriginalIsPrivate || C->LastAssigned; }))
    for (const PrivateCopy *Copy : Copies)
      Words.push_back(Copy->OriginalIsPrivate ? Copy->Original : B.getInt64(0));
  return Words;
}

ResultRelay::ResultRelay(Lowering &L, ArrayRef<const PrivateCopy *> Copies)
    : Turns(L, listWords(L.B, Copies), any_of(Copies, hasPrivateOriginal)),
      L(L), Copies(Copies) {
  for (auto [I, Copy] : enumerate(Copies))
    Targets.push_back(Copy->OriginalIsPrivate
                          ? L.B.CreateLoad(L.B.getPtrTy(), Turns.word(I))
                          : Copy->Original);
}

void ResultRelay::close(Value *NumTickets) {
  Turns.close(NumTickets);
  if (none_of(Copies, hasPrivateOriginal))
    return;
  L.call(RT::Barrier, {}, Purpose::ImplicitBarrier);
  for (unsigned I = 0; I != Copies.size(); ++I)
    if (const PrivateCopy &Copy = *Copies[I]; Copy.OriginalIsPrivate)
      L.B.emitIf(L.B.CreateICmpNE(Copy.Original, Targets[I]), "share",
                 [&] { Copy.Values.assign(Copy.Original, Targets[I]); });
}

} // namespace frond::ir
