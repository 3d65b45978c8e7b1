//===- Tasks.cpp - Tasks that may run as plain calls ----------------------===//

#include "Host/Tasks.h"
#include "Host/Fast/FastHost.h"
#include "Host/Library/Library.h"

namespace frond::ir {

namespace {

/// A task that starts out on the stack. libomp gets it only if it is queued.
class StackTask {
public:
  StackTask(Host &H, Lowering &L, const TaskRequest &Request)
      : H(H), L(L), B(L.B), New(H, L, Request) {
    Memory = Host::createBytes(B, cast<ConstantInt>(New.Size)->getZExtValue(),
                               New.Alignment, "omp.task");
    Value *Captures = B.createTemporary(B.getInt8Ty(), "");
    B.CreateStore(Captures, New.field(Memory, record::Shareds));
    New.fill(Memory, Captures);
  }

  void run() { B.CreateCall(New.Inner.Fn, {H.getGlobalThreadNum(L), Memory}); }
  /// If given, these two travel in the fields for a priority and a destructor.
  void queue(Value *Backlog = nullptr, Value *ChildCount = nullptr);

  Host &H;
  Lowering &L;
  Emitter &B;
  NewTask New;
  Value *Memory;
};

} // namespace

static void addTo(Emitter &B, Value *Count, int64_t Amount) {
  B.CreateAtomicRMW(AtomicRMWInst::Add, Count, B.getInt64(Amount), Align(8),
                    AtomicOrdering::Monotonic);
}

void StackTask::queue(Value *Backlog, Value *ChildCount) {
  Value *Real = New.allocate(), *Header = B.getInt64(New.headerBytes());
  Align Word = B.layout().getPointerABIAlignment(0);
  Frame::CaptureLayout &Captures = New.Inner.Captures;
  CallInst *Copy = B.CreateMemCpy(
      B.CreateLoad(B.getPtrTy(), New.field(Real, record::Shareds)), Word,
      Captures.Memory, Word, B.getInt64(0));
  Captures.SizeUses.push_back(&Copy->getArgOperandUse(2));
  B.CreateMemCpy(B.CreatePtrAdd(Real, Header), Word,
                 B.CreatePtrAdd(Memory, Header), Word,
                 B.CreateSub(New.Size, Header));
  if (Backlog)
    B.CreateStore(Backlog, New.field(Real, record::Priority));
  if (ChildCount) {
    B.CreateStore(ChildCount, New.field(Real, record::Destructor));
    addTo(B, ChildCount, 1);
  }
  H.call(L, RT::StartTask, Real);
}

static void emitRecursive(StackTask &Task, TaskMerger &Merger,
                          Value *IsDeferred, Value *ChildCount, Code Body) {
  Host &H = Task.H;
  Lowering &L = Task.L;
  Emitter &B = L.B;
  Function &Fn = *Task.New.Inner.Fn;
  Task.New.define([&] {
    B.emitIf(B.CreateIsNull(Merger.emitCurrentTask(B)), "dequeued", [&] {
      Value *Backlog = B.CreateLoad(
          B.getPtrTy(), Task.New.field(Fn.getArg(1), record::Priority));
      Merger.trust(
          *H.callLibrary(L, "frondStartQueuedTask", {Backlog, Fn.getArg(0)})
               ->getCalledFunction());
    });
    Body();
    if (ChildCount)
      B.emitIf(B.CreateIsNull(Merger.emitCurrentTask(B)), "dequeued", [&] {
        addTo(B,
              B.CreateLoad(B.getPtrTy(),
                           Task.New.field(Fn.getArg(1), record::Destructor)),
              -1);
      });
  });

  Value *Child = Host::createRecord<library::MergedTask>(B, "omp.merged");
  Value *Thread = H.getGlobalThreadNum(L);
  CallInst *Merges =
      H.callLibrary(L, "frondMergeTask",
                    {Child, Merger.emitCurrentTask(B), Thread, IsDeferred,
                     L.condition(L.Given.Final, /*Absent=*/false)});
  Merger.trust(*Merges->getCalledFunction());
  B.emitIf(
      Merges, "merge",
      [&] {
        B.CreateCall(Merger.getClone(Fn), {Thread, Task.Memory, Child});
        Merger.trust(*H.callLibrary(L, "frondEndMergedTask", Child)
                          ->getCalledFunction());
      },
      [&] {
        Task.queue(
            B.CreateLoad(B.getPtrTy(),
                         B.elementAt(B.getInt8Ty(), Child,
                                     offsetof(library::MergedTask, Queued))),
            ChildCount);
      });
}

static void emitTimed(StackTask &Task, TaskMerger &Merger) {
  Lowering &L = Task.L;
  Emitter &B = L.B;
  Value *Timer = nullptr;
  L.emitAtEntry([&] {
    Timer = Host::createRecord<library::TaskTimer>(B, "omp.timer");
    B.CreateMemSet(Timer, B.getInt8(0), sizeof(library::TaskTimer),
                   Align::Of<library::TaskTimer>());
  });
  auto Call = [&](StringRef Name) {
    CallInst *Result = Task.H.callLibrary(L, Name, Timer);
    Merger.trust(*Result->getCalledFunction());
    return Result;
  };
  B.emitIf(
      Call("frondShouldRunTask"), "short",
      [&] {
        Task.run();
        Call("frondTimeTask");
      },
      [&] { Task.queue(); });
}

void FastHost::emitTaskwait(Lowering &L) {
  if (Value *Count = ChildCounts.lookup(L.R.Parent);
      Count && L.U.kind() == omp::OMPD_taskwait)
    Merger.trust(
        *callLibrary(L, "frondAwaitChildren", {Count, getGlobalThreadNum(L)})
             ->getCalledFunction());
  Host::emitTaskwait(L);
}

void FastHost::emitTask(Lowering &L, const TaskRequest &Request, Code Body) {
  if (L.S.Task == TaskPath::Queued)
    return Host::emitTask(L, Request, Body);
  Emitter &B = L.B;
  StackTask Task(*this, L, Request);
  if (L.S.IsAwaited && !ChildCounts.contains(L.R.Parent))
    L.emitAtEntry([&] {
      ChildCounts[L.R.Parent] = B.createCell(B.getInt64(0), "omp.children");
    });
  if (L.S.Task == TaskPath::Recursive)
    return emitRecursive(Task, Merger, Request.IsDeferred,
                         L.S.IsAwaited ? ChildCounts[L.R.Parent] : nullptr,
                         Body);

  // Nothing in this body can tell which task runs it.
  Task.New.define(Body);
  Merger.trust(*Task.New.Inner.Fn);
  auto Run = [&] { Task.run(); };
  auto Choose = [&] {
    if (L.S.Task == TaskPath::Timed)
      return emitTimed(Task, Merger);
    // Only libomp discards the tasks of a cancelled group.
    B.emitIf(B.CreateIsNull(call(L, RT::CancellationIsOn)), "tiny", Run,
             [&] { Task.queue(); });
  };
  if (isOne(Request.IsDeferred))
    Choose();
  else
    B.emitIf(Request.IsDeferred, "defer", Choose, Run);
}

} // namespace frond::ir
