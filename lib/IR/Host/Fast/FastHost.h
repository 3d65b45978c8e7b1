//===- FastHost.h - The fast paths of the host ------------------*- C++ -*-===//

#ifndef FROND_LIB_IR_HOST_FAST_FASTHOST_H
#define FROND_LIB_IR_HOST_FAST_FASTHOST_H

#include "Host/Fast/TaskMerger.h"
#include "Host/Host.h"

namespace frond::ir {

/// Emits what a strategy asks for beyond the plain lowering, and leaves all
/// else to that. It decides nothing.
class FastHost : public Host {
public:
  FastHost(Module &M, const EffectsAnalysis &Effects)
      : Host(M), Merger(RTL, Effects) {}

  // Teams.cpp
  void beginFunction() override;
  void finishModule() override;
  void emitTeams(Lowering &L, Code Body) override;
  Value *getGlobalThreadNum(Lowering &L) override;
  Value *getNumThreads(Lowering &L) override;
  Value *getTeamNum(Lowering &L) override;
  Value *getNumTeams(Lowering &L) override;
  void emitBarrier(Lowering &L, BarrierKind Kind,
                   bool IsCancellationPoint) override;
  void emitMasked(Lowering &L, Value *Thread, Code Body) override;

  // Loops.cpp
  std::unique_ptr<LoopSchedule> createSchedule(Lowering &L) override;
  void generateTasks(Lowering &L, const TaskloopChunks &Chunks) override;

  // Slots.cpp
  void mergeInOrder(Lowering &L, ArrayRef<PartialResult> Results) override;

  // Tasks.cpp
  void emitTask(Lowering &L, const TaskRequest &Request, Code Body) override;
  void emitTaskwait(Lowering &L) override;

private:
  struct TeamState {
    /// It may be called with no global thread number, which says that there was
    /// no fork and that libomp knows of no team.
    bool MayBeUnforked = false;
    /// Its library::Barrier and library::ReductionSlots.
    Value *Barrier = nullptr, *Slots = nullptr;
    /// Emits what the forking thread must do with the slots after the join.
    unique_function<void(Lowering &)> AfterJoin;
    /// For a league whose teams take turns on fewer threads.
    Value *TeamNum = nullptr, *NumTeams = nullptr;
  };
  TeamState &teamOf(const Frame &F);

  void emitFork(Lowering &L, Frame &Team) override;
  void emitAfterJoin(Lowering &L, Frame &Team) override;

  Function *getGather(Lowering &L, const PrivateCopy &Copy, uint64_t Stride);
  void gatherAfterJoin(Lowering &L, ArrayRef<PartialResult> Results,
                       StructType *Slot);

  std::deque<TeamState> Teams;
  /// For a region, the count of its awaited tasks that are queued or running.
  DenseMap<const Region *, Value *> ChildCounts;
  /// By their type, its kind, their operator and the size of a slot.
  DenseMap<std::tuple<Type *, unsigned, size_t, uint64_t>, Function *> Gathers;
  TaskMerger Merger;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_HOST_FAST_FASTHOST_H
