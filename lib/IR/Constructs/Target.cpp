//===- Target.cpp - The constructs for devices ----------------------------===//
//
// With no device but the host, a mapped variable is the original itself and no
// data moves. What remains is the target task, the private copies, and the
// check that the device is there.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Dependences.h"
#include "Constructs/Constructs.h"
#include "Constructs/Task.h"

namespace frond::ir {

/// They are made at once, since a deferred region may outlive their traits.
static SmallVector<Value *> makeAllocators(Lowering &L) {
  Emitter &B = L.B;
  SmallVector<Value *> Made;
  for (const OwnAllocator &Own : L.R.What->Allocators) {
    Value *Space = L.value(Own.MemorySpace, B.getPtrTy());
    Value *Bytes = Own.Traits ? Elements(L, *Own.Traits).size() : B.getInt64(0);
    Value *Traits = Own.Traits ? L.Addresses[Own.Traits->Index]
                               : Constant::getNullValue(B.getPtrTy());
    Made.push_back(L.Runtime.createAllocator(L, Space, Traits, Bytes));
  }
  return Made;
}

void lowerTarget(Lowering &L) {
  L.Runtime.checkDevice(L);
  SmallVector<Value *> Allocators = makeAllocators(L);
  std::vector<Origin> Origins = findOrigins(L);
  // The pointer to a section that an inner leaf reduces is firstprivate too.
  SmallVector<std::pair<const VarSpec *, Value *>, 0> Pointers;
  for (const VarSpec &Var : L.R.What->Operands.Vars)
    if (Var.IsIndirect && !L.U.PrivateOf[Var.Index])
      Pointers.emplace_back(
          &Var, L.B.CreateLoad(L.B.getPtrTy(), L.Addresses[Var.Index]));
  auto Run = [&] {
    for (auto [Var, Pointer] : Pointers)
      L.Addresses[Var->Index] = L.B.createCell(Pointer, Var->Name);
    for (auto [Own, Made] : zip_equal(L.R.What->Allocators, Allocators))
      L.Addresses[Own.Handle->Index] = L.B.createCell(Made, Own.Handle->Name);
    DataEnvironment Data(L, Origins);
    L.Runtime.emitTargetRegion(L, [&] { L.emitBody(); });
    Data.finish();
    for (Value *Made : Allocators)
      L.Runtime.destroyAllocator(L, Made);
  };
  if (L.S.NeedsTargetTask)
    L.Runtime.emitTask(L,
                       {L.condition(L.Given.Nowait, /*Absent=*/false),
                        Dependences::ofTask(L), Origins},
                       Run);
  else
    Run();
}

static void awaitDependences(Lowering &L) {
  if (!L.Given.Depend.empty())
    L.Runtime.awaitDependences(L, Dependences(L, L.Given.Depend));
}

// Its task is merged with the one that meets it, as `nowait` still allows. The
// tasks in its body are then that one's children, so it is transparent too.
void lowerTargetData(Lowering &L) {
  L.Runtime.checkDevice(L);
  awaitDependences(L);
  DataEnvironment Data(L);
  emitInTaskgroup(L, [&] { L.emitBody(); });
  Data.finish();
}

void lowerDataMotion(Lowering &L) {
  L.Runtime.checkDevice(L);
  emitEmptyTask(L);
}

// The front end chooses the function and its arguments.
void lowerDispatch(Lowering &L) {
  awaitDependences(L);
  auto Body = [&] { emitBodyWithCopies(L); };
  if (L.Given.Device)
    L.Runtime.emitWithDefaultDevice(
        L, L.value(*L.Given.Device, L.B.getInt32Ty()), Body);
  else
    Body();
}

// With no foreign runtime, each object is omp_interop_none.
void lowerInterop(Lowering &L) {
  emitEmptyTask(L);
  for (const Locator &Object : L.Given.InteropObjects)
    L.B.CreateStore(Constant::getNullValue(L.B.getPtrTy()), locate(L, Object));
}

} // namespace frond::ir
