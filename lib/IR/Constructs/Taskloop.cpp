//===- Taskloop.cpp - The taskloop construct ------------------------------===//

#include "CodeGen/LoopNest.h"
#include "CodeGen/Schedules.h"
#include "Constructs/Constructs.h"
#include "Constructs/Loop.h"
#include "Constructs/Task.h"
#include "Constructs/TaskIteration.h"

namespace frond::ir {

static bool hasIterationPoints(const Lowering &L) {
  return !L.R.children(omp::OMPD_task_iteration).empty();
}

/// The grain size or, without one, the number of tasks: from 1 to \p Total.
static Value *emitAmount(Lowering &L, Value *Total) {
  constexpr uint64_t TasksPerThread = 10;
  // A runtime's time may grow with the square of one task's dependences.
  constexpr uint64_t MostWithDependences = 64;
  Emitter &B = L.B;
  const MaybeOperand &Given =
      L.Given.Grainsize ? L.Given.Grainsize : L.Given.NumTasks;
  Value *Amount = Given ? L.value(*Given, B.getInt64Ty())
                        : B.CreateMul(L.Runtime.getNumThreads(L),
                                      B.getInt64(TasksPerThread));
  if (!Given && hasIterationPoints(L))
    Amount = B.createUMax(Amount,
                          B.CreateUDiv(Total, B.getInt64(MostWithDependences)));
  return B.createUMin(B.createUMax(Amount, B.getInt64(1)), Total);
}

static void generateTasks(Lowering &L, Value *Total,
                          MutableArrayRef<Origin> Origins) {
  Emitter &B = L.B;
  Value *Amount = emitAmount(L, Total);
  bool IsStrict = L.Given.IsGrainsizeStrict;
  Value *Count = IsStrict            ? B.createCeilDiv(Total, Amount)
                 : L.Given.Grainsize ? B.CreateUDiv(Total, Amount)
                                     : Amount;
  Value *Size = IsStrict ? Amount : B.CreateUDiv(Total, Count);
  EvenShares Even(B, Total, Count);
  auto FindRange = [&](Value *Number, ChunkCode Use) {
    if (IsStrict) {
      Value *Begin = B.CreateMul(Number, Size);
      return Use(Begin, findChunkEnd(B, Begin, Size, Total));
    }
    auto [Begin, End] = Even.findRange(Number);
    Use(Begin, End);
  };

  Value *IsDeferred = L.condition(L.Given.If, /*Absent=*/true);
  // Without a group, deferred tasks could outlive the cells that they share.
  if (any_of(Origins, std::mem_fn(&Origin::LatestAssignment)))
    IsDeferred = B.CreateAnd(
        IsDeferred,
        B.CreateNot(L.condition(L.Given.Nogroup, /*Absent=*/false)));
  auto Generate =
      [&](Value *Begin, Value *End,
          function_ref<std::unique_ptr<LoopSchedule>()> CreateSchedule) {
        auto OfIterations = [&](DependenceSink Sink) {
          emitIterationDependences(L, Begin, End, Sink);
        };
        Dependences On = hasIterationPoints(L)
                             ? Dependences::ofTask(L, OfIterations)
                             : Dependences::ofTask(L);
        L.Runtime.emitTask(
            L, {IsDeferred, On, Origins, /*IsJoined=*/!L.Given.Nogroup}, [&] {
              emitLoop(L, CreateSchedule().get(), Origins);
              exportDependences(L);
            });
      };
  L.Runtime.generateTasks(L, {Total, Count, Size, FindRange, Generate});
}

void lowerTaskloop(Lowering &L) {
  Emitter &B = L.B;
  Value *Total = LoopNest(L).size();
  B.emitIf(B.CreateIsNotNull(Total), "taskloop", [&] {
    std::vector<Origin> Origins = findOrigins(L);
    SmallVector<TaskReduction> Reductions;
    for (auto [Plan, From] : zip_equal(L.U.Privates, Origins)) {
      if (Plan.Use == Private::TaskReduction && Plan.IsOpenToTasks)
        Reductions.push_back({Plan, From.Values, From.Start});
      if (Plan.IsConditional)
        From.LatestAssignment = B.createCell(B.getInt64(0), "omp.latest");
    }
    emitInTaskgroup(L, [&] { generateTasks(L, Total, Origins); }, Reductions);
  });
}

} // namespace frond::ir
