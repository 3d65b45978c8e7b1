//===- Task.cpp - The task construct --------------------------------------===//

#include "Constructs/Task.h"

#include "Constructs.h"
#include "Dependences.h"
#include "Outline.h"
#include "TaskMerger.h"

#include "llvm/Support/SaveAndRestore.h"

namespace frond::ir {

static constexpr uint64_t TaskAlignment = 64;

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
  Value *End = B.getInt64(TaskHeaderBytes);
  for (auto [Plan, From] : zip_equal(L.U.Privates, Origins)) {
    if (!needsSnapshot(Plan, From)) {
      Offsets.push_back(nullptr);
      continue;
    }

    uint64_t Mask =
        std::min(From.Values.alignment().value(), TaskAlignment) - 1;
    Offsets.push_back(B.CreateAnd(B.CreateAdd(End, B.getInt64(Mask)), ~Mask));
    End = B.CreateAdd(Offsets.back(), From.Values.size());
    // A scalar is better off in a register.
    From.SnapshotIsCopy = (!Plan.Var->isScalar() || Plan.Var->hasHooks()) &&
                          Plan.CopiesIn && !Plan.Allocate &&
                          From.Values.alignment() <= TaskAlignment;
    HasDestructor |= Plan.Var->Hooks[DestroyHook].has_value();
  }
  return End;
}

void NewTask::takeSnapshots() {
  for (auto [From, Offset] : zip_equal(Origins, Offsets))
    if (Offset)
      From.Values.copy(B.CreatePtrAdd(Task, Offset), From.Start);
}

Value *NewTask::allocate() {
  // A task that may be untied need not be.
  uint32_t Flags = TiedTask | (HasDestructor ? TaskDestroys : 0) |
                   (L.U.find(omp::OMPC_priority) ? PrioritizedTask : 0) |
                   (L.U.find(omp::OMPC_detach) ? DetachableTask : 0);
  Value *AllFlags =
      B.CreateSelect(L.condition(omp::OMPC_final, /*Absent=*/false),
                     B.getInt32(Flags | FinalTask), B.getInt32(Flags));
  Type *SizeType = B.getIntPtrTy(B.layout());
  CallInst *Call =
      L.call(RT::NewTask, {AllFlags, B.CreateZExtOrTrunc(Size, SizeType),
                           ConstantInt::get(SizeType, 0), Inner->Fn});
  Inner->CapturesSize.push_back(&Call->getArgOperandUse(Call->arg_size() - 2));
  return Call;
}

NewTask::NewTask(Lowering &L, bool MayMerge)
    : L(L), B(L.B), Inner(&createOutlinedFrame(L, Frame::Task)),
      Origins(findOrigins(L)) {
  constexpr uint64_t MostOnStack = 1024;
  const LeafClause *Urgency = L.U.find(omp::OMPC_priority),
                   *Detach = L.U.find(omp::OMPC_detach);
  auto *Known = dyn_cast<ConstantInt>(Size = layOutSnapshots());
  IsOnStack = MayMerge && Known && Known->getZExtValue() <= MostOnStack;
  if (IsOnStack) {
    AllocaInst *Room = B.createTemporary(
        ArrayType::get(B.getInt8Ty(), Known->getZExtValue()), "omp.task");
    Align Strictest(8);
    for (const Origin &From : Origins)
      Strictest = std::max(Strictest, From.Values.alignment());
    Room->setAlignment(std::min(Strictest, Align(TaskAlignment)));
    Task = Room;
    Inner->Captures = B.createTemporary(B.getInt8Ty(), "");
    Inner->BeforeFork = B.CreateStore(Inner->Captures, Task);
  } else {
    Task = allocate();
    Inner->Captures = B.CreateLoad(B.getPtrTy(), Task);
    Inner->BeforeFork = B.CreateStore(B.getInt32(0), field(Task, Part));
  }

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
  // The dependences are found afterwards, and are on the originals.
  SaveAndRestore Originals(L.Addresses);
  emitInFrame(L, *Inner, [&] {
    Value *Self = Inner->Fn->getArg(1);
    for (auto [From, Offset] : zip_equal(Origins, Offsets))
      if (Offset)
        From.Snapshot = B.CreatePtrAdd(Self, Offset);
    if (IsOnStack && L.R.IsInTaskCycle)
      L.State.Merger.emitStart(
          B, [&] { return B.CreateLoad(B.getPtrTy(), field(Self, Priority)); });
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

/// Whether running the body takes less than queueing it would.
static bool isTiny(const Region &R) {
  constexpr uint32_t TaskCost = 512;
  return R.Does.Cost <= TaskCost && !R.Does.Interacts;
}

/// Once a frame has queued many of these tasks, it runs one itself, and goes on
/// so for as long as they prove shorter than queueing. After a long one it
/// queues so many that the others' idling was a small part of the time.
static void emitTimedChoice(Lowering &L, Code Run, Code Queue) {
  constexpr double FirstQueued = 256, QueuedPerSecond = 5e7;
  // The runtime's clock may tick only every microsecond.
  constexpr double ShortSeconds = 0.3e-6, SlackSeconds = 4e-6;
  Emitter &B = L.B;
  auto Real = [&](double X) { return ConstantFP::get(B.getDoubleTy(), X); };
  // When the next task is due to have ended; or minus the number to queue.
  Value *State = nullptr;
  L.emitAtEntry([&] { State = B.createCell(Real(-FirstQueued), "omp.pace"); });
  Value *Due = B.load(State);
  auto Latest = [&](Value *Now) {
    return B.CreateFAdd(Now, Real(SlackSeconds));
  };
  auto RunAndTime = [&] {
    Run();
    Value *Now = L.call(RT::Time);
    Value *Next =
        B.CreateMinNum(B.CreateFAdd(Due, Real(ShortSeconds)), Latest(Now));
    Value *Penalty =
        B.CreateFMul(B.CreateFSub(Due, Latest(Now)), Real(QueuedPerSecond));
    B.CreateStore(B.CreateSelect(B.CreateFCmpOLT(Now, Due), Next, Penalty),
                  State);
  };
  B.emitIf(B.CreateFCmpOGT(Due, Real(0)), "short", RunAndTime, [&] {
    Queue();
    Value *Left = B.CreateFAdd(Due, Real(1));
    B.CreateStore(Left, State);
    B.emitIf(B.CreateFCmpOGE(Left, Real(0)), "try", [&] {
      Value *MayTry = B.CreateIsNull(L.call(RT::CancellationIsOn));
      B.CreateStore(
          B.CreateSelect(MayTry, Latest(L.call(RT::Time)), Real(-FirstQueued)),
          State);
    });
  });
}

void NewTask::queueOrMerge(Value *Deferred) {
  auto Queue = [&](Value *Lane) {
    Value *Real = allocate(), *Header = B.getInt64(TaskHeaderBytes);
    CallInst *Copy = B.CreateMemCpy(B.CreateLoad(B.getPtrTy(), Real), Align(8),
                                    Inner->Captures, Align(8), B.getInt64(0));
    Inner->CapturesSize.push_back(&Copy->getArgOperandUse(2));
    B.CreateMemCpy(B.CreatePtrAdd(Real, Header), Align(8),
                   B.CreatePtrAdd(Task, Header), Align(8),
                   B.CreateSub(Size, Header));
    if (Lane)
      B.CreateStore(Lane, field(Real, Priority));
    L.call(RT::StartTask, Real);
  };
  if (L.R.IsInTaskCycle)
    return L.State.Merger.emitChoice(L, *Inner->Fn, Task, Deferred, Queue);

  // Nothing in this body can tell which task runs it. But only the runtime
  // discards the tasks of a cancelled group.
  L.State.Merger.trust(*Inner->Fn);
  auto Run = [&] { B.CreateCall(Inner->Fn, {L.globalThreadNum(), Task}); };
  auto Choose = [&] {
    if (!isTiny(L.R))
      return emitTimedChoice(L, Run, [&] { Queue(nullptr); });
    B.emitIf(B.CreateIsNull(L.call(RT::CancellationIsOn)), "tiny", Run,
             [&] { Queue(nullptr); });
  };
  if (isOne(Deferred))
    Choose();
  else
    B.emitIf(Deferred, "defer", Choose, Run);
}

void NewTask::start(Value *Deferred, const Dependences &On) {
  if (IsOnStack)
    return queueOrMerge(Deferred);
  auto Queue = [&] {
    if (On.empty())
      L.call(RT::StartTask, Task);
    else
      On.startAfter(Task);
  };
  auto Run = [&] {
    On.await();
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
  On.release();
}

void emitEmptyTask(Lowering &L, Value *Deferred) {
  NewTask Task(L);
  Task.define([](ArrayRef<Origin>) {});
  Task.start(Deferred);
}

/// Whether the task has nothing for the runtime to see to, can be copied as
/// bytes, and can be run as a call.
static bool mayMerge(const Lowering &L) {
  const Region &R = L.R;
  constexpr omp::Clause ForRuntime[] = {omp::OMPC_depend, omp::OMPC_detach,
                                        omp::OMPC_priority, omp::OMPC_allocate,
                                        omp::OMPC_transparent};
  if (!L.isInnermost() ||
      any_of(ForRuntime, [&](omp::Clause Kind) { return L.U.find(Kind); }) ||
      any_of(L.U.Privates, [](const Private &P) { return P.Var->hasHooks(); }))
    return false;
  return R.IsInTaskCycle || !R.Does.Binds;
}

static void lowerTask(Lowering &L) {
  Value *Deferred = L.condition(omp::OMPC_if, /*Absent=*/true);
  NewTask Task(L, mayMerge(L));
  Task.define([&](ArrayRef<Origin> Origins) {
    DataEnvironment Data(L, Origins);
    L.emitBody();
    Data.finish();
    exportDependences(L);
  });
  Task.start(Deferred);
}

// The last five permit or suggest what the runtime is free to leave undone.
constexpr omp::Clause TaskClauses[] = {
    omp::OMPC_allocate,  omp::OMPC_default,      omp::OMPC_depend,
    omp::OMPC_detach,    omp::OMPC_final,        omp::OMPC_firstprivate,
    omp::OMPC_if,        omp::OMPC_in_reduction, omp::OMPC_priority,
    omp::OMPC_private,   omp::OMPC_shared,       omp::OMPC_transparent,
    omp::OMPC_affinity,  omp::OMPC_mergeable,    omp::OMPC_replayable,
    omp::OMPC_threadset, omp::OMPC_untied};
const ConstructInfo TaskInfo = {
    lowerTask, verifyTask, TaskClauses, {}, /*IsOutlined=*/true};

} // namespace frond::ir
