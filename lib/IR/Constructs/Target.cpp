//===- Target.cpp - The device constructs, on the host --------------------===//
//
// With no other device, a mapped variable is the original itself and no data
// moves. What remains is the target task, the private copies, and the error
// that OMP_TARGET_OFFLOAD=mandatory asks for.
//
//===----------------------------------------------------------------------===//

#include "Constructs.h"
#include "Constructs/Task.h"
#include "Dependences.h"
#include "TaskReductions.h"

#include "frond/OpenMP/KernelName.h"
#include "llvm/Support/xxhash.h"

namespace frond::ir {

static void emitOffloadCheck(Lowering &L) {
  constexpr int Mandatory = 2, InitialDevice = -1, NumDevices = 0,
                InvalidDevice = -2;
  Emitter &B = L.B;
  Value *IsRefused =
      B.CreateICmpEQ(L.call(RT::OffloadPolicy), B.getInt32(Mandatory));
  if (const LeafClause *Device = L.U.find(omp::OMPC_device)) {
    // The host answers to two numbers, and is every device's ancestor.
    Value *Number = L.value(Device->Arguments.front().text(), B.getInt32Ty());
    auto Is = [&](int Which) {
      return B.CreateICmpEQ(Number,
                            ConstantInt::getSigned(B.getInt32Ty(), Which));
    };
    if (Device->has(omp::OMPW_ancestor))
      return;
    Value *IsHost = Is(InitialDevice);
    IsRefused =
        B.CreateAnd(IsRefused, B.CreateNot(B.CreateOr(IsHost, Is(NumDevices))));
    IsRefused = B.CreateOr(IsRefused, Is(InvalidDevice));
  }
  B.emitIf(B.CreateAnd(L.condition(omp::OMPC_if, /*Absent=*/true), IsRefused),
           "no.device", [&] {
             L.call(RT::ReportError,
                    {B.getInt32(FatalSeverity),
                     L.State.RTL.getString(
                         "the device is not available; this program runs "
                         "target regions on the host only")});
           });
}

/// They are made at once, since a deferred region may outlive their traits.
static SmallVector<Value *> makeAllocators(Lowering &L) {
  constexpr uint64_t TraitBytes = 16;
  Emitter &B = L.B;
  SmallVector<Value *> Made;
  for (const OwnAllocator &Own : L.R.What->Allocators) {
    Value *Count = B.getInt32(0),
          *Traits = Constant::getNullValue(B.getPtrTy());
    if (Own.Traits) {
      Count = B.CreateTrunc(
          B.CreateUDiv(Elements(L, *Own.Traits).size(), B.getInt64(TraitBytes)),
          B.getInt32Ty());
      Traits = L.Addresses[Own.Traits->Index];
    }
    Made.push_back(
        L.call(RT::NewAllocator,
               {L.value(Own.MemorySpace, B.getPtrTy()), Count, Traits}));
  }
  return Made;
}

/// A target region starts on a thread that is alone in its team, whichever
/// thread runs it. This makes the runtime enter \p Kernel through such a team.
static void enterAlone(Lowering &L, Function &Kernel) {
  Emitter &B = L.B;
  Runtime &RTL = L.State.RTL;
  Function *Entry = Function::Create(
      Kernel.getFunctionType(), Kernel.getLinkage(),
      L.State.Original.getName() + ".omp_target_task", Kernel.getParent());
  Entry->setAttributes(Kernel.getAttributes());
  Kernel.replaceAllUsesWith(Entry);

  IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "entry", Entry));
  B.SetCurrentDebugLocation({});
  Value *Where =
      RTL.getIdent(L.R.Where, L.State.Original.getName(), Purpose::Other);
  Value *Thread = Entry->getArg(0);
  Value *HasCompany = B.CreateICmpSGT(
      B.CreateCall(RTL.get(RT::NumThreads), Where), B.getInt32(1));
  B.emitIf(HasCompany, "leave.team",
           [&] { B.CreateCall(RTL.get(RT::BeginSerial), {Where, Thread}); });
  Value *Result = B.CreateCall(&Kernel, {Thread, Entry->getArg(1)});
  B.emitIf(HasCompany, "join.team",
           [&] { B.CreateCall(RTL.get(RT::EndSerial), {Where, Thread}); });
  B.CreateRet(Result);
}

static void lowerTarget(Lowering &L) {
  emitOffloadCheck(L);
  Value *Deferred = L.condition(omp::OMPC_nowait, /*Absent=*/false);
  SmallVector<Value *> Allocators = makeAllocators(L);
  NewTask Task(L);
  Task.function().setName(omp::constructOpenMPKernelName(
      {0, xxh3_64bits(L.R.Where.File) & UINT32_MAX,
       L.State.Original.getName().str(), L.R.Where.Line, ""}));
  Task.define([&](ArrayRef<Origin> Origins) {
    if (const LeafClause *Limit = L.U.find(omp::OMPC_thread_limit))
      L.call(RT::SetThreadLimit,
             L.value(Limit->Arguments.front().text(), L.B.getInt32Ty()));
    for (auto [Own, Made] : zip_equal(L.R.What->Allocators, Allocators))
      L.Addresses[Own.Handle->Index] = L.B.createCell(Made, Own.Handle->Name);
    DataEnvironment Data(L, Origins);
    L.emitBody();
    Data.finish();
    for (Value *Made : Allocators)
      L.call(RT::DestroyAllocator, Made);
  });
  Task.start(Deferred);
  enterAlone(L, Task.function());
}

/// Its task is merged with the one that meets it, as `nowait` still allows. The
/// tasks in its body are then that one's children, so it is transparent too.
static void lowerTargetData(Lowering &L) {
  emitOffloadCheck(L);
  awaitDependences(L);
  DataEnvironment Data(L);
  emitInTaskgroup(L, [&] { L.emitBody(); });
  Data.finish();
}

static void lowerDataMotion(Lowering &L) {
  emitOffloadCheck(L);
  if (L.U.find(omp::OMPC_depend))
    emitEmptyTask(L, L.condition(omp::OMPC_nowait, /*Absent=*/false));
}

constexpr omp::Clause TargetClauses[] = {omp::OMPC_allocate,
                                         omp::OMPC_default,
                                         omp::OMPC_defaultmap,
                                         omp::OMPC_depend,
                                         omp::OMPC_device,
                                         omp::OMPC_device_type,
                                         omp::OMPC_firstprivate,
                                         omp::OMPC_has_device_addr,
                                         omp::OMPC_if,
                                         omp::OMPC_in_reduction,
                                         omp::OMPC_is_device_ptr,
                                         omp::OMPC_map,
                                         omp::OMPC_nowait,
                                         omp::OMPC_priority,
                                         omp::OMPC_private,
                                         omp::OMPC_replayable,
                                         omp::OMPC_thread_limit,
                                         omp::OMPC_uses_allocators};
const ConstructInfo TargetRegionInfo = {
    lowerTarget, verifyTask, TargetClauses, {}, /*IsOutlined=*/true};

constexpr omp::Clause TargetDataClauses[] = {
    omp::OMPC_affinity,    omp::OMPC_allocate,        omp::OMPC_default,
    omp::OMPC_depend,      omp::OMPC_device,          omp::OMPC_firstprivate,
    omp::OMPC_if,          omp::OMPC_in_reduction,    omp::OMPC_map,
    omp::OMPC_mergeable,   omp::OMPC_nogroup,         omp::OMPC_nowait,
    omp::OMPC_priority,    omp::OMPC_private,         omp::OMPC_shared,
    omp::OMPC_transparent, omp::OMPC_use_device_addr, omp::OMPC_use_device_ptr};
const ConstructInfo TargetDataInfo = {
    lowerTargetData, verifyDependences, TargetDataClauses, {}};

constexpr omp::Clause DataMotionClauses[] = {
    omp::OMPC_depend,   omp::OMPC_device,     omp::OMPC_from,
    omp::OMPC_if,       omp::OMPC_map,        omp::OMPC_nowait,
    omp::OMPC_priority, omp::OMPC_replayable, omp::OMPC_to};
const ConstructInfo DataMotionInfo = {
    lowerDataMotion, verifyDependences, DataMotionClauses, {}};

} // namespace frond::ir
