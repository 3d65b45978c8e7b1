//===- Host.h - The back end for the host, on libomp ------------*- C++ -*-===//

#ifndef FROND_LIB_IR_HOST_HOST_H
#define FROND_LIB_IR_HOST_HOST_H

#include "CodeGen/Data.h"
#include "CodeGen/Lowering.h"
#include "Host/Runtime.h"

namespace frond::ir {

/// Why Frond cannot generate calls of libomp for \p M, or nothing if it can.
std::optional<std::string> checkHostTarget(const Module &M);

/// The plain lowering: each construct is libomp's own calls for it.
class Host : public Backend {
public:
  explicit Host(Module &M) : RTL(M) {}

  // Host.cpp
  void beginFunction() override {
    Frames.clear();
    LastBroadcast = nullptr;
  }
  void finishModule() override { RTL.Library.link(); }
  Value *getThreadNum(Lowering &L) override;
  Value *getNumThreads(Lowering &L) override;
  Value *getTeamNum(Lowering &L) override;
  Value *getNumTeams(Lowering &L) override;
  Value *allocate(Lowering &L, Value *Bytes, Value *Alignment,
                  Value *Allocator) override;
  void deallocate(Lowering &L, Value *Memory, Value *Allocator) override;
  Value *createAllocator(Lowering &L, Value *MemorySpace, Value *Traits,
                         Value *TraitBytes) override;
  void destroyAllocator(Lowering &L, Value *Allocator) override;
  void emitMessage(Lowering &L) override;

  // Teams.cpp
  void emitParallel(Lowering &L, Code Body) override;
  void emitTeams(Lowering &L, Code Body) override;
  void emitTeamWork(Lowering &L, Code Body) override;

  // Devices.cpp
  void emitTargetRegion(Lowering &L, Code Body) override;
  void checkDevice(Lowering &L) override;
  void emitWithDefaultDevice(Lowering &L, Value *Device, Code Body) override;

  // Synchronization.cpp
  void emitBarrier(Lowering &L, BarrierKind Kind,
                   bool IsCancellationPoint) override;
  Value *emitBroadcast(Lowering &L, Value *IsSender, Value *Pointer) override;
  void emitMasked(Lowering &L, Value *Thread, Code Body) override;
  Value *emitSingle(Lowering &L, Code Body) override;
  void emitCritical(Lowering &L, Code Body) override;
  void emitExclusive(Lowering &L, Code Body) override;
  void emitOrdered(Lowering &L, Code Body) override;

  // Cancellation.cpp
  Value *emitCancel(Lowering &L, Value *Requests) override;
  Value *emitIsTeamWhole(Lowering &L) override;
  void endCancelledWork(Lowering &L) override;

  // Loops.cpp
  std::unique_ptr<LoopSchedule> createSchedule(Lowering &L) override;
  void emitChunksInOrder(
      Lowering &L, Value *Count,
      function_ref<void(Value *, function_ref<void(Code)>)> Chunk) override;

  // Reductions.cpp
  void mergeInOrder(Lowering &L, ArrayRef<PartialResult> Results) override;

  // Tasks.cpp
  void emitTask(Lowering &L, const TaskRequest &Request, Code Body) override;
  void generateTasks(Lowering &L, const TaskloopChunks &Chunks) override;
  void emitTaskwait(Lowering &L) override { call(L, RT::Taskwait); }
  void emitTaskyield(Lowering &L) override {
    call(L, RT::Taskyield, L.B.getInt32(0));
  }

  // Dependences.cpp
  void awaitDependences(Lowering &L, const Dependences &On) override;
  void initializeDependObject(Lowering &L, Value *Object,
                              const Dependences &On) override;
  void updateDependObject(Lowering &L, Value *Object,
                          DependenceType Type) override;
  void destroyDependObject(Lowering &L, Value *Object) override;

  // TaskReductions.cpp
  void beginTaskgroup(Lowering &L, ArrayRef<TaskReduction> Reductions) override;
  void endTaskgroup(Lowering &L) override { call(L, RT::EndTaskgroup); }
  Value *findTaskReduction(Lowering &L, const VarSpec &Var,
                           Value *Address) override;

  //===-- For the files of this folder, and of Fast/ ----------------------===//

  /// \p Arguments leaves out the location and the global thread number.
  CallInst *call(Lowering &L, RT Callee, ArrayRef<Value *> Arguments = {},
                 Purpose Why = Purpose::Other);
  /// A function of Library/Library.h.
  CallInst *callLibrary(Lowering &L, StringRef Name,
                        ArrayRef<Value *> Arguments);
  Value *getIdent(Lowering &L, Purpose Why = Purpose::Other);
  virtual Value *getGlobalThreadNum(Lowering &L);
  /// Ends the program if \p Memory is null.
  void requireMemory(Lowering &L, Value *Memory);

  /// The thread's own memory for a structure of the library.
  template <typename T>
  static Value *createRecord(Emitter &B, const Twine &Name) {
    return createBytes(B, sizeof(T), Align::Of<T>(), Name);
  }
  static AllocaInst *createBytes(Emitter &B, uint64_t Bytes, Align Alignment,
                                 const Twine &Name);

  /// Memory that all who run the current frame share, on a cache line of its
  /// own. The first \p Cleared bytes are zero when they start.
  Value *reserveInTeam(Lowering &L, uint64_t Bytes, uint64_t Cleared);
  Value *reserveInTeam(Lowering &L, uint64_t Bytes) {
    return reserveInTeam(L, Bytes, Bytes);
  }
  /// The same if the team is forked in this function. Otherwise it is on thread
  /// 0's stack, and the construct must end with a barrier.
  Value *shareInTeam(Lowering &L, uint64_t Bytes);
  /// A cell for the count at which a loop's next run starts; see library::Loop.
  Value *createBaseCell(Lowering &L);

  Runtime RTL;

protected:
  /// What is kept for each frame.
  struct FrameState {
    /// Each is asked for once. The original function may start and end libomp
    /// between its constructs, so it asks again for each outermost one.
    Value *GlobalThreadNum = nullptr, *ThreadNum = nullptr,
          *NumThreads = nullptr, *League = nullptr;
    const Region *AskedFor = nullptr;

    /// The dynamic alloca behind reserveInTeam, its size so far, the use that
    /// is to be told that size, and the stack from before it.
    Value *TeamMemory = nullptr, *SavedStack = nullptr;
    uint64_t TeamBytes = 0;
    Use *TeamBytesUse = nullptr;
    /// The team's library::ReductionQueue.
    Value *Reductions = nullptr;
    /// If the team can be cancelled, the thread's library::TeamMember.
    Value *Member = nullptr;
  };
  FrameState &stateOf(const Frame &F);

  /// Emits the call that starts \p Team, and sets its BeforeFork.
  virtual void emitFork(Lowering &L, Frame &Team);
  /// For what must follow the join while the team's memory lasts.
  virtual void emitAfterJoin(Lowering &, Frame &) {}
  /// Has libomp start the team, with what the clauses ask for.
  CallInst *forkTeam(Lowering &L, Frame &Team);
  /// Calls the team's function as thread 0.
  void callAsPrimary(Lowering &L, Frame &Team, Value *GlobalThreadNumAddress);
  /// The fewest and the most teams that the clauses allow.
  static std::pair<Value *, Value *> emitTeamBounds(Lowering &L);
  void forkLeague(Lowering &L, Value *Least, Value *Most, Code Body);

  static Purpose getPurpose(BarrierKind Kind);
  Value *getSeverity(Lowering &L);

  /// Emits \p Ask where its result serves the whole frame, unless that is done.
  Value *askOnce(Lowering &L, Value *FrameState::*Answer,
                 function_ref<Value *()> Ask);

private:
  Value *findLeaguePosition(Lowering &L);
  Frame &createForkedFrame(Lowering &L, Frame::Kind Runs);
  void releaseTeamMemory(Lowering &L, const Frame &Team);

  void emitCancellableTeam(Lowering &L, Value *Offer, Code Body);
  Value *findReductionQueue(Lowering &L);

  std::deque<FrameState> Frames;
  /// The unit that last used libomp's one slot for a broadcast.
  const Strategy *LastBroadcast = nullptr;
  bool InitializesDefaultDevice = false;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_HOST_HOST_H
