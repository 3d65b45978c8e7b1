//===- Task.cpp - The task construct, and those that wait for tasks -------===//

#include "Constructs/Task.h"
#include "CodeGen/Dependences.h"
#include "Constructs/Constructs.h"

namespace frond::ir {

void lowerTask(Lowering &L) {
  Value *IsDeferred = L.condition(L.Given.If, /*Absent=*/true);
  std::vector<Origin> Origins = findOrigins(L);
  L.Runtime.emitTask(L, {IsDeferred, Dependences::ofTask(L), Origins}, [&] {
    DataEnvironment Data(L, Origins);
    L.emitBody();
    Data.finish();
    exportDependences(L);
  });
}

void emitEmptyTask(Lowering &L) {
  Dependences On(L, L.Given.Depend);
  if (On.empty())
    return;
  if (!L.Given.Nowait)
    return L.Runtime.awaitDependences(L, On);
  std::vector<Origin> Origins = findOrigins(L);
  L.Runtime.emitTask(
      L, {L.condition(L.Given.Nowait, /*Absent=*/false), On, Origins}, [] {});
}

void lowerTaskwait(Lowering &L) {
  if (L.Given.Depend.empty())
    L.Runtime.emitTaskwait(L);
  else
    emitEmptyTask(L);
}

void lowerTaskyield(Lowering &L) { L.Runtime.emitTaskyield(L); }

void emitInTaskgroup(Lowering &L, Code Body,
                     ArrayRef<TaskReduction> Reductions) {
  Value *IsGroup =
      L.B.CreateNot(L.condition(L.Given.Nogroup, /*Absent=*/false));
  L.B.emitIf(IsGroup, "group",
             [&] { L.Runtime.beginTaskgroup(L, Reductions); });
  Body();
  L.B.emitIf(IsGroup, "group", [&] { L.Runtime.endTaskgroup(L); });
}

void lowerTaskgroup(Lowering &L) {
  SmallVector<TaskReduction> Reductions;
  for (auto [Plan, From] : zip_equal(L.U.Privates, findOrigins(L)))
    Reductions.push_back({Plan, From.Values, From.Start});
  emitInTaskgroup(L, [&] { L.emitBody(); }, Reductions);
}

void lowerDepobj(Lowering &L) {
  for (const DepobjAction &Action : L.Given.Depobj) {
    Value *Object = locate(L, Action.Object);
    if (Action.Is == DepobjAction::Initialize)
      L.Runtime.initializeDependObject(L, Object,
                                       Dependences(L, Action.Dependence));
    else if (Action.Is == DepobjAction::Update)
      L.Runtime.updateDependObject(L, Object, Action.Dependence.Type);
    else
      L.Runtime.destroyDependObject(L, Object);
  }
}

} // namespace frond::ir
