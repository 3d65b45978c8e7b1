//===- Task.cpp - The task construct --------------------------------------===//

#include "Constructs/Task.h"

#include "Constructs.h"
#include "Dependences.h"
#include "Outline.h"

namespace frond::ir {

Error verifyTask(Region &R, const Unit &U) {
  for (const LeafClause *Detach : U.all(omp::OMPC_detach))
    if (const VarSpec *Event =
            R.What->Operands.findVar(Detach->Arguments.front().name());
        !Event->isScalar() ||
        (Event->Element.Size != 64 && !Event->holdsPointer()))
      return fault("'" + Event->Name + "' is not an event handle");
  return verifyDependences(R, U);
}

Value *NewTask::field(Value *Start, Field Which) const {
  return B.elementAt(B.getInt64Ty(), Start, Which);
}

static bool needsSnapshot(const Private &Plan, const Origin &From) {
  return !From.IsShared && (Plan.CopiesIn || Plan.Use == Private::Linear ||
                            Plan.Use == Private::Induction);
}

/// Returns the size of the task.
Value *NewTask::layOutSnapshots() {
  Value *Size = B.getInt64(NumFields * 8);
  for (auto [Plan, From] : zip_equal(L.U.Privates, Origins)) {
    if (!needsSnapshot(Plan, From)) {
      Offsets.push_back(nullptr);
      continue;
    }
    constexpr uint64_t TaskAlignment = 64;
    uint64_t Mask =
        std::min(From.Values.alignment().value(), TaskAlignment) - 1;
    Offsets.push_back(B.CreateAnd(B.CreateAdd(Size, B.getInt64(Mask)), ~Mask));
    Size = B.CreateAdd(Offsets.back(), From.Values.size());
    // A scalar is better off in a register.
    From.SnapshotIsCopy = (!Plan.Var->isScalar() || Plan.Var->hasHooks()) &&
                          !Plan.Allocate &&
                          From.Values.alignment() <= TaskAlignment;
    HasDestructor |= Plan.Var->Hooks[DestroyHook].has_value();
  }
  return Size;
}

void NewTask::takeSnapshots() {
  for (auto [From, Offset] : zip_equal(Origins, Offsets))
    if (Offset)
      From.Values.copy(B.CreatePtrAdd(Task, Offset), From.Start);
}

NewTask::NewTask(Lowering &L)
    : L(L), B(L.B), Inner(&createOutlinedFrame(L, Frame::Task)),
      Origins(findOrigins(L)) {
  constexpr uint32_t Tied = 1, Final = 2, Destroys = 8, Prioritized = 32,
                     Detachable = 64;
  const LeafClause *Urgency = L.U.find(omp::OMPC_priority),
                   *Detach = L.U.find(omp::OMPC_detach);
  Type *SizeType = B.getIntPtrTy(B.layout());
  Value *Size = B.CreateZExtOrTrunc(layOutSnapshots(), SizeType);
  // A task that may be untied need not be.
  uint32_t Flags = Tied | (HasDestructor ? Destroys : 0) |
                   (Urgency ? Prioritized : 0) | (Detach ? Detachable : 0);
  Value *AllFlags =
      B.CreateSelect(L.condition(omp::OMPC_final, /*Absent=*/false),
                     B.getInt32(Flags | Final), B.getInt32(Flags));
  CallInst *Call = L.call(
      RT::NewTask, {AllFlags, Size, ConstantInt::get(SizeType, 0), Inner->Fn});
  Task = Call;
  Inner->CapturesSize = &Call->getArgOperandUse(Call->arg_size() - 2);
  Inner->Captures = B.CreateLoad(B.getPtrTy(), Task);
  Inner->BeforeFork = B.CreateStore(B.getInt32(0), field(Task, Part));

  if (Urgency)
    B.CreateStore(L.value(Urgency->Arguments.front().text(), B.getInt32Ty()),
                  field(Task, Priority));
  if (Detach) // First, so that the task's copy of the handle has it too.
    B.CreateStore(L.call(RT::NewEvent, Task),
                  L.Addresses[L.var(Detach->Arguments.front()).Index]);
  takeSnapshots();
  if (HasDestructor)
    emitDestructor();
}

/// The runtime calls this even for a task that is discarded. It enters the
/// task's function as a second part, since only that has the captures.
void NewTask::emitDestructor() {
  Function *Fn = Function::Create(
      Inner->Fn->getFunctionType(), GlobalValue::InternalLinkage,
      Inner->Fn->getName() + ".destroy", Inner->Fn->getParent());
  B.CreateStore(Fn, field(Task, Destructor));
  IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "entry", Fn));
  B.SetCurrentDebugLocation({});
  B.CreateStore(B.getInt32(1), field(Fn->getArg(1), Part));
  B.CreateRet(B.CreateCall(Inner->Fn, {Fn->getArg(0), Fn->getArg(1)}));
}

void NewTask::define(function_ref<void(ArrayRef<Origin>)> Body) {
  emitInFrame(L, *Inner, [&] {
    Value *Self = Inner->Fn->getArg(1);
    for (auto [From, Offset] : zip_equal(Origins, Offsets))
      if (Offset)
        From.Snapshot = B.CreatePtrAdd(Self, Offset);
    if (L.isCancelled())
      Inner->Leaving = B.createCell(B.getInt8(0), "omp.leaving");
    if (!HasDestructor)
      return Body(Origins);
    Value *IsFirstPart =
        B.CreateIsNull(B.CreateLoad(B.getInt32Ty(), field(Self, Part)));
    B.emitIf(
        IsFirstPart, "task", [&] { Body(Origins); },
        [&] {
          for (auto [From, Offset] : zip_equal(Origins, Offsets))
            if (Offset)
              From.Values.destroy(From.Snapshot);
        });
  });
}

void NewTask::start(Value *Deferred) {
  Dependences On(L);
  Value *Count = B.getInt32(On.Count), *Zero = B.getInt32(0);
  Value *Null = Constant::getNullValue(B.getPtrTy());
  auto Queue = [&] {
    if (On.Array)
      L.call(RT::StartTaskAfter, {Task, Count, On.Array, Zero, Null});
    else
      L.call(RT::StartTask, Task);
  };
  auto Run = [&] {
    if (On.Array)
      L.call(RT::AwaitDependences, {Count, On.Array, Zero, Null, Zero});
    L.call(RT::BeginInlineTask, Task);
    B.CreateCall(Inner->Fn, {L.globalThreadNum(), Task});
    L.call(RT::EndInlineTask, Task);
  };
  if (isOne(Deferred))
    Queue();
  else if (isZero(Deferred))
    Run();
  else
    B.emitIf(Deferred, "defer", Queue, Run);
}

void emitEmptyTask(Lowering &L, Value *Deferred) {
  NewTask Task(L);
  Task.define([](ArrayRef<Origin>) {});
  Task.start(Deferred);
}

static void lowerTask(Lowering &L) {
  Value *Deferred = L.condition(omp::OMPC_if, /*Absent=*/true);
  NewTask Task(L);
  Task.define([&](ArrayRef<Origin> Origins) {
    DataEnvironment Data(L, Origins);
    L.emitBody();
    Data.finish();
  });
  Task.start(Deferred);
}

// The last five permit or suggest what the runtime is free to leave undone.
constexpr omp::Clause TaskClauses[] = {
    omp::OMPC_allocate,  omp::OMPC_default,      omp::OMPC_depend,
    omp::OMPC_detach,    omp::OMPC_final,        omp::OMPC_firstprivate,
    omp::OMPC_if,        omp::OMPC_in_reduction, omp::OMPC_priority,
    omp::OMPC_private,   omp::OMPC_shared,       omp::OMPC_affinity,
    omp::OMPC_mergeable, omp::OMPC_replayable,   omp::OMPC_threadset,
    omp::OMPC_untied};
const ConstructInfo TaskInfo = {
    lowerTask, verifyTask, TaskClauses, {}, /*IsOutlined=*/true};

} // namespace frond::ir
