//===- Taskloop.cpp - The taskloop construct ------------------------------===//

#include "Constructs.h"
#include "Constructs/Loop.h"
#include "Constructs/Task.h"
#include "TaskReductions.h"

namespace frond::ir {

static Error verifyTaskloop(Region &R, const Unit &U) {
  for (const Private &P : U.Privates) {
    if (P.IsConditional)
      return fault("a conditional lastprivate on 'taskloop' is not supported");
    if (P.CopiesIn && P.Var->hasHooks() && U.find(omp::OMPC_nogroup))
      return fault("'nogroup' is not supported with '" + P.Var->Name +
                   "', whose copies need hooks");
  }
  if (Error Err = verifyLoop(R, U))
    return Err;
  return verifyTask(R, U);
}

static void generateTasks(Lowering &L, NewTask &Task, Value *Total) {
  Emitter &B = L.B;
  enum Division : uint8_t { ByRuntime, ByGrainsize, ByNumTasks };
  const LeafClause *Grain = L.U.find(omp::OMPC_grainsize);
  const LeafClause *Given = Grain ? Grain : L.U.find(omp::OMPC_num_tasks);
  Value *First = Task.field(Task.address(), NewTask::First);
  Value *Last = Task.field(Task.address(), NewTask::Last);
  B.CreateStore(B.getInt64(0), First);
  B.CreateStore(B.CreateSub(Total, B.getInt64(1)), Last);
  L.call(
      RT::Taskloop,
      {Task.address(),
       B.CreateZExt(L.condition(omp::OMPC_if, /*Absent=*/true), B.getInt32Ty()),
       First, Last, /*Step=*/B.getInt64(1), /*NoGroup=*/B.getInt32(1),
       B.getInt32(Grain   ? ByGrainsize
                  : Given ? ByNumTasks
                          : ByRuntime),
       L.value(Given ? Given->Arguments.front().text() : "0", B.getInt64Ty()),
       B.getInt32(Given && Given->has(omp::OMPW_strict)),
       /*Duplicator=*/Constant::getNullValue(B.getPtrTy())});
}

static void lowerTaskloop(Lowering &L) {
  Emitter &B = L.B;
  Value *Total = LoopNest(L).size();
  Value *IsGroup =
      B.CreateNot(L.condition(omp::OMPC_nogroup, /*Absent=*/false));
  // The runtime's bounds are inclusive, so it cannot be given an empty loop.
  B.emitIf(B.CreateIsNotNull(Total), "taskloop", [&] {
    SmallVector<TaskReduction> Reductions;
    for (const Private &Plan : L.U.Privates)
      if (Plan.Use == Private::TaskReduction &&
          Plan.Clause->Kind == omp::OMPC_reduction) {
        Origin From = Origin::find(L, *Plan.Var, Plan.Part);
        Reductions.push_back({Plan, From.Values, From.Start});
      }
    B.emitIf(IsGroup, "group", [&] { beginTaskgroup(L, Reductions); });

    NewTask Task(L);
    Task.define([&](ArrayRef<Origin> Origins) {
      Value *Self = Task.function().getArg(1);
      L.RangeBegin =
          B.CreateLoad(B.getInt64Ty(), Task.field(Self, NewTask::First));
      L.RangeEnd = B.CreateAdd(
          B.CreateLoad(B.getInt64Ty(), Task.field(Self, NewTask::Last)),
          B.getInt64(1));
      emitLoop(L, nullptr, Origins);
    });
    generateTasks(L, Task, Total);
    B.emitIf(IsGroup, "group", [&] { L.call(RT::EndTaskgroup); });
    Task.releaseSnapshots();
  });
}

constexpr omp::Clause TaskloopClauses[] = {
    omp::OMPC_allocate,     omp::OMPC_default,   omp::OMPC_final,
    omp::OMPC_firstprivate, omp::OMPC_grainsize, omp::OMPC_if,
    omp::OMPC_in_reduction, omp::OMPC_induction, omp::OMPC_lastprivate,
    omp::OMPC_mergeable,    omp::OMPC_nogroup,   omp::OMPC_num_tasks,
    omp::OMPC_priority,     omp::OMPC_private,   omp::OMPC_reduction,
    omp::OMPC_replayable,   omp::OMPC_shared,    omp::OMPC_threadset,
    omp::OMPC_untied};
constexpr omp::Clause TaskloopConstants[] = {omp::OMPC_collapse};
const ConstructInfo TaskloopInfo = {lowerTaskloop, verifyTaskloop,
                                    TaskloopClauses, TaskloopConstants,
                                    /*IsOutlined=*/true};

} // namespace frond::ir
