//===- Restrictions.td - What OpenMP forbids within one directive ---------===//
//
// A rule is tried when its subject appears, so the rarer part comes first.
//
//===----------------------------------------------------------------------===//

//===-- One variable in two clauses (7.5, 7.9.6, 9.9) ---------------------===//

defvar Sharing = [
  OMPC_Private, OMPC_Shared, OMPC_Linear, OMPC_Reduction, OMPC_InReduction,
  OMPC_Induction, OMPC_IsDevicePtr, OMPC_HasDeviceAddr, OMPC_Detach];

def : Clash<Sharing, Sharing # [OMPC_FirstPrivate, OMPC_LastPrivate]>;
def : Clash<[OMPC_Map], [OMPC_Private, OMPC_FirstPrivate, OMPC_IsDevicePtr]>;
def : Clash<[OMPC_Copyin, OMPC_CopyPrivate], [OMPC_Private, OMPC_FirstPrivate]>;
def : Clash<[OMPC_Uniform], [OMPC_Linear]>;
def : Clash<[OMPC_Enter, OMPC_Link, OMPC_Local], [OMPC_Link, OMPC_Local]>;
def : Clash<[OMPC_UseDevicePtr], [OMPC_UseDeviceAddr]>;
foreach c = [OMPC_FirstPrivate, OMPC_LastPrivate, OMPC_TaskReduction,
             OMPC_Aligned, OMPC_NonTemporal, OMPC_Uniform, OMPC_UseDevicePtr,
             OMPC_UseDeviceAddr] in
  def : Clash<[c], [c]>;

//===-- Data sharing (7.5, 7.6) -------------------------------------------===//

def Inscan : With<OMPC_Reduction, ["inscan"]>;

def : Refuse<[OMP_Parallel, OMP_Teams, OMP_Sections, OMP_Scope, OMP_Loop], Inscan>;
def : Forbid<[OMP_Distribute, OMP_TaskLoop], Inscan>;
def : Conflict<SharedLoops, Inscan, Each<[OMPC_Schedule, OMPC_Ordered]>.all>;
def : Refuse<[OMP_Teams, OMP_Simd, OMP_Loop, OMP_TaskLoop],
             With<OMPC_Reduction, ["task"]>>;
def : Conflict<SharedLoops # [OMP_Sections, OMP_Scope],
               With<OMPC_Reduction, ["task"]>, [With<OMPC_NoWait>], 0, 52>;
def : Conflict<[OMP_TaskLoop], With<OMPC_NoGroup>, [With<OMPC_Reduction>]>;

def : Refuse<[OMP_TaskLoop], With<OMPC_LastPrivate, ["conditional"]>>;
def : Forbid<SharedLoops # [OMP_Simd], With<OMPC_Linear, ["ref", "uval"]>>;

def : Conflict<[OMP_DeclareReduction], With<OMPC_Combiner>,
               [OwnArgument<["combiner"]>]>;
def : AtLeastOne<[OMP_DeclareReduction],
                 [With<OMPC_Combiner>, OwnArgument<["combiner"]>]>;
def : AtLeastOne<[OMP_DeclareInduction], [With<OMPC_Collector>]>;
def : AtLeastOne<[OMP_DeclareInduction], [With<OMPC_Inductor>]>;

//===-- Loops (12, 13) ----------------------------------------------------===//

def : Forbid<SharedLoops, With<OMPC_Schedule, ["runtime", "auto"], ["chunk_size"]>>;
def : Forbid<SharedLoops, With<OMPC_Schedule, ["nonmonotonic"],
                               ["static", "runtime", "auto"]>, 0, 45>;
def : Conflict<SharedLoops, With<OMPC_Ordered>,
               [With<OMPC_Schedule, ["nonmonotonic"]>, With<OMPC_Order>]>;
def : Conflict<SharedLoops, With<OMPC_Ordered, ["count"]>, [With<OMPC_Linear>]>;
def : Forbid<[OMP_Simd], With<OMPC_Ordered, ["count"]>>;
def : Conflict<[OMP_Simd], With<OMPC_Order>, [With<OMPC_SafeLen>], 52>;

//===-- Devices (7.9.6, 15) -----------------------------------------------===//

def : Refuse<[OMP_Target, OMP_TargetData, OMP_TargetEnterData],
             With<OMPC_Map, ["release", "delete"]>, 0, 52>;
def : Refuse<[OMP_TargetEnterData], With<OMPC_Map, ["from", "release"]>>;
def : Refuse<[OMP_TargetExitData], With<OMPC_Map, ["to", "alloc"]>>;
def : Refuse<[OMP_TargetEnterData, OMP_TargetExitData],
             With<OMPC_Map, ["tofrom"]>, 0, 51>;
def : Forbid<[OMP_TargetExitData], With<OMPC_Map, ["delete"], ["map_type"]>, 0, 52>;
def : Refuse<DataDirectives # [OMP_Dispatch, OMP_Interop],
             With<OMPC_Device, ["ancestor"]>>;
def : Conflict<[OMP_Target], With<OMPC_Device, ["ancestor"]>, Each<[
  OMPC_Depend, OMPC_InReduction, OMPC_IsDevicePtr, OMPC_HasDeviceAddr,
  OMPC_UsesAllocators, OMPC_Allocate]>.all>;

def : Conflict<[OMP_DeclareTarget], OwnArgument<>, Each<[
  OMPC_DeviceType, OMPC_Enter, OMPC_Indirect, OMPC_Link, OMPC_Local, OMPC_To]>.all>;
def : Conflict<[OMP_DeclareTarget, OMP_BeginDeclareTarget], With<OMPC_Indirect>,
               [With<OMPC_DeviceType, ["host", "nohost"]>]>;

//===-- Synchronization (17) ----------------------------------------------===//

def : AtMostOne<[OMP_Atomic], MemoryOrderClauses>;
def : Conflict<[OMP_Atomic], With<OMPC_Capture>, Each<[OMPC_Read, OMPC_Write]>.all>;
def : Conflict<[OMP_Atomic], With<OMPC_Compare>, Each<[OMPC_Read, OMPC_Write]>.all>;
def : Conflict<[OMP_Atomic], With<OMPC_Capture>, [With<OMPC_Update>], 0, 50>;
def : Needs<[OMP_Atomic], With<OMPC_Fail>, [With<OMPC_Compare>]>;
def : Needs<[OMP_Atomic], With<OMPC_Weak>, [With<OMPC_Compare>]>;
def : Conflict<[OMP_Atomic], With<OMPC_Release>, [With<OMPC_Read>]>;
def : Conflict<[OMP_Atomic], With<OMPC_Acquire>, [With<OMPC_Write>]>;
def : Conflict<[OMP_Atomic], With<OMPC_AcqRel>,
               Each<[OMPC_Read, OMPC_Write, OMPC_Update]>.all, 0, 50>;

def : Conflict<[OMP_Flush], OwnArgument<>, Each<MemoryOrderClauses>.all>;

def : Needs<[OMP_TaskWait], With<OMPC_NoWait>, [With<OMPC_Depend>]>;
def : Forbid<[OMP_TaskWait], With<OMPC_Depend, ["mutexinoutset"]>>;

def : AtMostOne<[OMP_Depobj], [OMPC_Depend, OMPC_Destroy, OMPC_Update], 0, 52>;
def : AtLeastOne<[OMP_Depobj], [OwnArgument<>], 0, 52>;
def : Needs<[OMP_Depobj], With<OMPC_Depend>, [OwnArgument<>]>;
def : Conflict<[OMP_Depobj], With<OMPC_Init>, [OwnArgument<>]>;
def : Forbid<[OMP_Depobj], With<OMPC_Depend, ["depobj"]>>;
def : Forbid<[OMP_Depobj], With<OMPC_Init, ["interop_type", "prefer_type"]>>;
def : Forbid<[OMP_Interop], With<OMPC_Init, ["dependence_type"]>>;
def : Needs<[OMP_Interop], With<OMPC_Init>, [With<OMPC_Init, ["interop_type"]>]>;

foreach c = [OMPC_Depend, OMPC_Doacross] in {
  def : Conflict<[OMP_Ordered], With<c>, Each<[OMPC_Simd, OMPC_Threads]>.all>;
  def : Conflict<[OMP_Ordered], With<c, ["source"]>, [With<c, ["sink"]>]>;
  def : Needs<[OMP_Ordered], With<c, ["sink"]>, [With<c, ["sink"], ["list"]>]>;
}
