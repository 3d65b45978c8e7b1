//===- Taskloop.cpp - The taskloop construct ------------------------------===//

#include "Accumulators.h"
#include "Constructs.h"
#include "Constructs/Loop.h"
#include "Constructs/Task.h"
#include "Dependences.h"
#include "TaskReductions.h"

namespace frond::ir {

static Error verifyTaskloop(Region &R, const Unit &U) {
  if (Error Err = verifyLoop(R, U))
    return Err;
  return verifyTask(R, U);
}

/// \p Body may use values from outside, which are captured like any others.
static void emitTask(Lowering &L, const Dependences &On,
                     function_ref<void(ArrayRef<Origin>)> Body) {
  Value *Deferred = L.condition(omp::OMPC_if, /*Absent=*/true);
  // Without a group, deferred tasks could outlive the words that they share.
  if (L.LatestAssignments)
    Deferred = L.B.CreateAnd(
        Deferred, L.B.CreateNot(L.condition(omp::OMPC_nogroup, false)));
  NewTask Task(L);
  if (!L.U.find(omp::OMPC_nogroup))
    Task.setJoined();
  Task.define([&](ArrayRef<Origin> Origins) {
    Body(Origins);
    exportDependences(L);
  });
  Task.start(Deferred, On);
}

/// Whether nobody could tell where one task ends and the next begins, so that a
/// task for each thread can run them all. They count on the parent's stack.
static bool canShareTasks(const Lowering &L) {
  auto IsSimple = [&](const Private &P) {
    // Any other copy has no value when a task begins, so an old one will do.
    return !P.Var->hasHooks() && !P.IsConditional &&
           !(P.CopiesIn && carriesState(L.R, P));
  };
  return L.isInnermost() && !L.R.Does.Binds && !L.U.find(omp::OMPC_nogroup) &&
         all_of(L.U.Privates, IsSimple);
}

static void emitCrew(Lowering &L, Value *NumTasks, Value *ChunkSize,
                     function_ref<void(Value *, ChunkCode)> Run) {
  Emitter &B = L.B;
  Crew Tasks{Counters::create(B, Counters::MostLanes),
             B.createUMin(NumTasks, L.numThreads()),
             nullptr,
             NumTasks,
             ChunkSize,
             Run};
  B.emitCounted(Tasks.Size, "crew", [&](Value *Index) {
    Tasks.Member = Index;
    emitTask(L, Dependences(L), [&](ArrayRef<Origin> Origins) {
      Schedule Shares(L, Tasks);
      emitLoop(L, &Shares, Origins);
    });
  });
}

// libomp's own taskloop is not used: it makes tasks by copying bytes, and it
// hangs if cancellation discards one of those that share out the making.
static void generateTasks(Lowering &L, Value *Total) {
  constexpr uint64_t TasksPerThread = 10;
  Emitter &B = L.B;
  Value *One = B.getInt64(1);
  const LeafClause *Grain = L.U.find(omp::OMPC_grainsize);
  const LeafClause *Given = Grain ? Grain : L.U.find(omp::OMPC_num_tasks);
  Value *Amount = Given
                      ? L.value(Given->Arguments.front().text(), B.getInt64Ty())
                      : B.CreateMul(L.numThreads(), B.getInt64(TasksPerThread));
  // libomp's time grows with the square of one task's dependences.
  constexpr uint64_t MostWithDependences = 64;
  bool HasPoints = L.isInnermost() && hasIterationPoints(L.R);
  if (HasPoints && !Given)
    Amount = B.createUMax(Amount,
                          B.CreateUDiv(Total, B.getInt64(MostWithDependences)));
  Amount = B.createUMin(B.createUMax(Amount, One), Total);

  bool IsStrict = Grain && Grain->has(omp::OMPW_strict);
  Value *Count = IsStrict ? B.createCeilDiv(Total, Amount)
                 : Grain  ? B.CreateUDiv(Total, Amount)
                          : Amount;
  Value *Size = IsStrict ? Amount : B.CreateUDiv(Total, Count);
  EvenShares Even(B, Total, Count);
  auto WithRange = [&](Value *Index, ChunkCode Use) {
    if (IsStrict) {
      Value *Begin = B.CreateMul(Index, Size);
      return Use(Begin, findChunkEnd(B, Begin, Size, Total));
    }
    auto [Begin, End] = Even.findRange(Index);
    Use(Begin, End);
  };
  if (!HasPoints && canShareTasks(L))
    return emitCrew(L, Count, Size, WithRange);
  auto Generate = [&](Value *Begin, Value *End) {
    Dependences On =
        HasPoints ? collectDependences(L, Begin, End) : Dependences(L);
    emitTask(L, On, [&](ArrayRef<Origin> Origins) {
      L.RangeBegin = Begin;
      L.RangeEnd = End;
      emitLoop(L, nullptr, Origins);
    });
  };
  B.emitCounted(Count, "tasks",
                [&](Value *Index) { WithRange(Index, Generate); });
}

static void lowerTaskloop(Lowering &L) {
  Emitter &B = L.B;
  Value *Total = LoopNest(L).size();
  B.emitIf(B.CreateIsNotNull(Total), "taskloop", [&] {
    SmallVector<TaskReduction> Reductions;
    for (const Private &Plan : L.U.Privates)
      if (Plan.Use == Private::TaskReduction &&
          Plan.Clause->Kind == omp::OMPC_reduction) {
        Origin From = Origin::find(L, *Plan.Var, Plan.Part);
        Reductions.push_back({Plan, From.Values, From.Start});
      }
    if (any_of(L.U.Privates, std::mem_fn(&Private::IsConditional)))
      L.LatestAssignments = B.createArray(
          B.getInt64Ty(),
          SmallVector<Value *>(L.U.Privates.size(), B.getInt64(0)),
          "omp.latest");
    emitInTaskgroup(L, [&] { generateTasks(L, Total); }, Reductions);
  });
}

constexpr omp::Clause TaskloopClauses[] = {
    omp::OMPC_allocate,     omp::OMPC_default,   omp::OMPC_final,
    omp::OMPC_firstprivate, omp::OMPC_grainsize, omp::OMPC_if,
    omp::OMPC_in_reduction, omp::OMPC_induction, omp::OMPC_lastprivate,
    omp::OMPC_mergeable,    omp::OMPC_nogroup,   omp::OMPC_num_tasks,
    omp::OMPC_priority,     omp::OMPC_private,   omp::OMPC_reduction,
    omp::OMPC_replayable,   omp::OMPC_shared,    omp::OMPC_threadset,
    omp::OMPC_transparent,  omp::OMPC_untied};
constexpr omp::Clause TaskloopConstants[] = {omp::OMPC_collapse};
const ConstructInfo TaskloopInfo = {lowerTaskloop, verifyTaskloop,
                                    TaskloopClauses, TaskloopConstants,
                                    /*IsOutlined=*/true};

} // namespace frond::ir
