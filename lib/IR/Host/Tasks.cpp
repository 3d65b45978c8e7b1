//===- Tasks.cpp - A task on its way to libomp ----------------------------===//

#include "Host/Tasks.h"
#include "CodeGen/Cancellation.h"
#include "CodeGen/Outline.h"
#include "CodeGen/Schedules.h"
#include "Host/Dependences.h"
#include "Host/Library/Library.h"

#include "llvm/Support/SaveAndRestore.h"

namespace frond::ir {

NewTask::NewTask(Host &H, Lowering &L, const TaskRequest &Request)
    : Inner(createFrame(L, Frame::Task,
                        FunctionType::get(L.B.getInt32Ty(),
                                          {L.B.getInt32Ty(), L.B.getPtrTy()},
                                          false))),
      H(H), L(L), B(L.B), Origins(Request.Origins),
      Header(record::getTask(B.getContext())) {
  Inner.IsJoined = Request.IsJoined;
  // The task starts with the address of its captures.
  Inner.Captures.Parameter = 1;
  Inner.Captures.IsIndirect = true;
  layOutSnapshots();
}

void NewTask::layOutSnapshots() {
  // libomp starts a task on a cache line.
  Align Most(library::CacheLine);
  Size = B.getInt64(headerBytes());
  Alignment = B.layout().getABITypeAlign(Header);
  for (auto [Plan, How, From] :
       zip_equal(L.U.Privates, L.S.Privates, Origins)) {
    if (How.StaysShared || !Plan.startsFromOriginal()) {
      Offsets.push_back(nullptr);
      continue;
    }
    Align Own = std::min(From.Values.alignment(), Most);
    Alignment = std::max(Alignment, Own);
    uint64_t Mask = Own.value() - 1;
    Offsets.push_back(B.CreateAnd(B.CreateAdd(Size, B.getInt64(Mask)), ~Mask));
    Size = B.CreateAdd(Offsets.back(), From.Values.size());
    // A scalar is better off in a register.
    From.SnapshotIsCopy = (!Plan.Var->isScalar() || Plan.Var->hasHooks()) &&
                          Plan.CopiesIn && !Plan.Allocate &&
                          From.Values.alignment() <= Most;
    HasDestructor |= Plan.Var->Hooks[DestroyHook].has_value();
  }
}

Value *NewTask::allocate() {
  // A task that may be untied need not be.
  Value *Flags = B.getInt32(library::TiedTask |
                            (HasDestructor ? library::TaskHasDestructor : 0) |
                            (L.Given.Detach ? library::DetachableTask : 0));
  auto AddIf = [&](Value *Holds, int Flag) {
    Flags = B.CreateOr(Flags,
                       B.CreateSelect(Holds, B.getInt32(Flag), B.getInt32(0)));
  };
  AddIf(L.condition(L.Given.Final, /*Absent=*/false), library::FinalTask);
  // libomp has one queue for each priority, and looks only at the head of the
  // highest. A thread that waits inside a task may not run that task's
  // siblings, so it would never get at the children that are queued behind
  // them.
  if (L.Given.Priority)
    AddIf(L.F->Runs == Frame::Team
              ? B.getTrue()
              : B.CreateIsNull(H.call(L, RT::InExplicitTask)),
          library::TaskHasPriority);
  CallInst *Call =
      H.call(L, RT::NewTask, {Flags, Size, B.getInt64(0), Inner.Fn});
  Inner.Captures.SizeUses.push_back(
      &Call->getArgOperandUse(Call->arg_size() - 2));
  return Call;
}

void NewTask::fill(Value *Task, Value *Captures) {
  Inner.Captures.Memory = Captures;
  Inner.BeforeFork = B.CreateStore(B.getInt32(0), field(Task, record::PartId));
  if (L.Given.Priority)
    B.CreateStore(L.value(*L.Given.Priority, B.getInt32Ty()),
                  field(Task, record::Priority));
  if (L.Given
          .Detach) // First, so that the task's copy of the handle has it too.
    B.CreateStore(H.call(L, RT::NewEvent, Task),
                  L.Addresses[L.Given.Detach->Index]);
  for (auto [From, Offset] : zip_equal(Origins, Offsets))
    if (Offset)
      From.Values.copy(B.CreatePtrAdd(Task, Offset), From.Start);
  if (HasDestructor)
    emitDestructor(Task);
}

/// libomp calls this even for a task that is discarded. It enters the task's
/// function as a second part, since only that has the captures.
void NewTask::emitDestructor(Value *Task) {
  Function *Fn = Function::Create(
      Inner.Fn->getFunctionType(), GlobalValue::InternalLinkage,
      Inner.Fn->getName() + ".destroy", Inner.Fn->getParent());
  B.CreateStore(Fn, field(Task, record::Destructor));
  IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "entry", Fn));
  B.SetCurrentDebugLocation({});
  B.CreateStore(B.getInt32(1), field(Fn->getArg(1), record::PartId));
  B.CreateRet(B.CreateCall(Inner.Fn, {Fn->getArg(0), Fn->getArg(1)}));
}

void NewTask::define(Code Body) {
  SaveAndRestore Originals(L.Addresses);
  emitInFrame(L, Inner, [&] {
    Value *Self = Inner.Fn->getArg(1);
    for (auto [From, Offset] : zip_equal(Origins, Offsets))
      if (Offset)
        From.Snapshot = B.CreatePtrAdd(Self, Offset);
    if (L.S.isCancelled())
      makeCancellable(L);
    if (!HasDestructor)
      return Body();
    Value *IsFirstPart = B.CreateIsNull(
        B.CreateLoad(B.getInt32Ty(), field(Self, record::PartId)));
    B.emitIf(IsFirstPart, "task", Body, [&] {
      for (auto [From, Offset] : zip_equal(Origins, Offsets))
        if (Offset)
          From.Values.destroy(From.Snapshot);
    });
  });
}

void Host::emitTask(Lowering &L, const TaskRequest &Request, Code Body) {
  Emitter &B = L.B;
  DependenceArray On(*this, L, Request.On);
  NewTask New(*this, L, Request);
  Value *Task = New.allocate();
  New.fill(Task, B.CreateLoad(B.getPtrTy(), New.field(Task, record::Shareds)));
  New.define(Body);

  auto Queue = [&] {
    if (On.empty())
      call(L, RT::StartTask, Task);
    else
      call(L, RT::StartTaskAfter,
           {Task, On.size(), On.begin(), B.getInt32(0),
            Constant::getNullValue(B.getPtrTy())});
  };
  auto Run = [&] {
    On.await();
    call(L, RT::BeginInlineTask, Task);
    B.CreateCall(New.Inner.Fn, {getGlobalThreadNum(L), Task});
    call(L, RT::EndInlineTask, Task);
  };
  if (isOne(Request.IsDeferred))
    Queue();
  else if (isZero(Request.IsDeferred))
    Run();
  else
    B.emitIf(Request.IsDeferred, "defer", Queue, Run);
  On.release();
}

// libomp's own taskloop is not used: it makes tasks by copying bytes, and it
// hangs if cancellation discards one of those that share out the making.
void Host::generateTasks(Lowering &L, const TaskloopChunks &Chunks) {
  L.B.emitCounted(Chunks.Count, "tasks", [&](Value *Number) {
    Chunks.FindRange(Number, [&](Value *Begin, Value *End) {
      Chunks.Generate(Begin, End, [&] { return createOneChunk(Begin, End); });
    });
  });
}

} // namespace frond::ir
