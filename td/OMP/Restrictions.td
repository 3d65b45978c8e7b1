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
def : Clash<[OMPC_Map], [OMPC_Private, OMPC_FirstPrivate, OMPC_IsDevicePtr,
                         OMPC_HasDeviceAddr]>;
def : Clash<[OMPC_Copyin], Sharing # [OMPC_FirstPrivate]>;
def : Clash<[OMPC_CopyPrivate], [OMPC_Private, OMPC_FirstPrivate]>;
def : Clash<[OMPC_Detach], [OMPC_Map, OMPC_UseDevicePtr, OMPC_UseDeviceAddr]>;
def : Clash<[OMPC_Init, OMPC_Use, OMPC_Destroy], [OMPC_Init, OMPC_Use, OMPC_Destroy]>;
def : ClashOn<[OMP_Distribute], OMPC_FirstPrivate, [OMPC_LastPrivate]>;
def : Clash<[OMPC_Uniform], [OMPC_Linear]>;
def : Clash<[OMPC_Enter, OMPC_Link, OMPC_Local], [OMPC_Link, OMPC_Local]>;
def : Clash<[OMPC_UseDevicePtr], [OMPC_UseDeviceAddr]>;
foreach c = [OMPC_FirstPrivate, OMPC_LastPrivate, OMPC_TaskReduction,
             OMPC_Aligned, OMPC_NonTemporal, OMPC_Uniform, OMPC_UseDevicePtr,
             OMPC_UseDeviceAddr, OMPC_Copyin, OMPC_CopyPrivate, OMPC_Enter,
             OMPC_Inclusive, OMPC_Exclusive] in
  def : Clash<[c], [c]>;

//===-- Data sharing (7.5, 7.6) -------------------------------------------===//

def Inscan : With<OMPC_Reduction, ["inscan"]>;

def : Refuse<[OMP_Parallel, OMP_Teams, OMP_Sections, OMP_Scope, OMP_Loop], Inscan>;
def : Forbid<[OMP_Distribute, OMP_TaskLoop], Inscan>;
def : Conflict<SharedLoops, Inscan, Each<[OMPC_Schedule, OMPC_Ordered]>.all>;
def : Conflict<SharedLoops # [OMP_Simd], Inscan, [Without<OMPC_Reduction, ["inscan"]>]> {
  let message = "either every 'reduction' has 'inscan', or none has";
}

def : Forbid<Anywhere,
             Where<OMPC_Reduction, Omits<["default", "private", "shared"]>, ["original"]>,
             say = "'original' takes 'default', 'private' or 'shared'">;

def TaskReduction : With<OMPC_Reduction, ["task"]>;

def : Refuse<[OMP_Teams, OMP_TaskLoop], TaskReduction>;
def : Forbid<[OMP_Simd, OMP_Loop], TaskReduction>;
def : Conflict<SharedLoops # [OMP_Sections, OMP_Scope], TaskReduction,
               [With<OMPC_NoWait>]>;
def : Conflict<[OMP_TaskLoop], With<OMPC_NoGroup>, [With<OMPC_Reduction>]>;

def : Refuse<[OMP_Distribute, OMP_TaskLoop], With<OMPC_LastPrivate, ["conditional"]>>;
def : Forbid<SharedLoops # [OMP_Simd], With<OMPC_Linear, ["ref", "uval"]>>;
def : Needs<[OMP_Distribute], MoreThan<1, OMPC_Linear>, [With<OMPC_Collapse>]> {
  let message = "with 'distribute', 'linear' may name only the loop's own variable";
}
let languages = [L_Fortran] in
  foreach c = [OMPC_Linear, OMPC_Depend] in
    def : Forbid<Anywhere, Where<c, CommonBlock>,
                 say = "this clause cannot name a common block">;

def : Conflict<[OMP_DeclareReduction], With<OMPC_Combiner>,
               [OwnArgument<["combiner"]>]>;
def : AtLeastOne<[OMP_DeclareReduction],
                 [With<OMPC_Combiner>, OwnArgument<["combiner"]>]>;
def : AtLeastOne<[OMP_DeclareInduction], [With<OMPC_Collector>]>;
def : AtLeastOne<[OMP_DeclareInduction], [With<OMPC_Inductor>]>;

//===-- Memory management (8) ---------------------------------------------===//

def : Forbid<Anywhere, Where<OMPC_Align, NotPowerOfTwo>,
             say = "the alignment must be a power of two">;
defvar PredefinedAllocators = !foreach(kind,
  ["default", "large_cap", "const", "high_bw", "low_lat", "cgroup", "pteam", "thread"],
  "omp_" # kind # "_mem_alloc");
def : Forbid<Anywhere, With<OMPC_UsesAllocators, [], ["memspace", "traits"],
                            Mentions<PredefinedAllocators>>,
             say = "a predefined allocator takes no modifiers">;
let message = "'allocate' needs a list of variables" in {
  def : AtLeastOne<[OMP_Allocate], [OwnArgument<>]> { let languages = [L_C]; }
  def : AtLeastOne<[OMP_Allocate], [OwnArgument<>], 60> { let languages = [L_Fortran]; }
}

//===-- Variants (9) and assumptions (10) ---------------------------------===//

defvar Leaves = !filter(d, !instances<Directive>(),
                        !and(!empty(d.leafConstructs), !not(!initialized(d.ends))));
defvar Metadirectives = [OMP_Metadirective, OMP_BeginMetadirective];
defvar Unended = !filter(d, Leaves, !and(
  !ne(d, OMP_Nothing), !ne(d, OMP_DeclareTarget),
  !or(!eq(d.association, AS_None), !eq(d.association, AS_Declaration),
      !eq(d.association, AS_Explicit), !eq(d.association, AS_Separating))));

foreach c = [OMPC_When, OMPC_Otherwise, OMPC_Default] in {
  def : Forbid<Metadirectives,
               Where<c, EndsIn<Metadirectives # [OMP_BeginDeclareVariant]>>,
               say = "this directive cannot be a variant of a metadirective">;
  def : Forbid<[OMP_BeginMetadirective], Where<c, EndsIn<Unended>>,
               say = "a variant of 'begin metadirective' must be 'nothing' or have an end">;
}

def : ComesLast<Anywhere, OMPC_Otherwise>;

let message = "a context selector may have each set only once" in {
  def : Forbid<Anywhere, Where<OMPC_When, Repeated, ["context_selector"]>>;
  def : Forbid<Anywhere, Where<OMPC_Match, Repeated>>;
}
def : Forbid<Anywhere, Where<OMPC_When, HasTrait<"simd", 1>, ["context_selector"]>,
             say = "in 'when', the trait 'simd' takes no properties">;
def : Forbid<[OMP_BeginDeclareVariant], Where<OMPC_Match, HasTrait<"simd">>,
             say = "'begin declare variant' cannot match the trait 'simd'">;
let message = "this clause needs 'construct={dispatch}' in 'match'" in
  foreach c = [OMPC_AdjustArgs, OMPC_AppendArgs] in
    def : Needs<Anywhere, With<c>, [Where<OMPC_Match, HasTrait<"dispatch">>]>;

def : Needs<[OMP_Dispatch], MoreThan<1, OMPC_Interop>, [With<OMPC_Device>]>;

defvar NotAssumable = !filter(d, Leaves,
  !or(!eq(d.category, CA_Declarative), !eq(d.category, CA_Informational),
      !eq(d.category, CA_Meta)));
foreach c = [OMPC_Absent, OMPC_Contains] in
  def : Forbid<Anywhere, Where<c, EndsIn<NotAssumable>>, say =
    "an assumption cannot name a declarative, informational or meta directive">;

//===-- Loop transformations (11) -----------------------------------------===//

class GeneratedLoops<Directive d, list<string> ws>
    : Forbid<[d], With<OMPC_Apply, !listremove(LoopModifiers, ws)>>;

def : GeneratedLoops<OMP_Fuse, ["fused"]>;
def : GeneratedLoops<OMP_Interchange, ["interchanged"]>;
def : GeneratedLoops<OMP_Nothing, ["identity"]>;
def : GeneratedLoops<OMP_Reverse, ["reversed"]>;
def : GeneratedLoops<OMP_Split, ["split"]>;
def : GeneratedLoops<OMP_Stripe, ["offsets", "grid"]>;
def : GeneratedLoops<OMP_Tile, ["grid", "intratile"]>;
def : GeneratedLoops<OMP_Unroll, ["unrolled"]>;
def : Forbid<[OMP_Split, OMP_Stripe, OMP_Tile], Without<OMPC_Apply, ["loop_modifier"]>,
             say = "here 'apply' needs a modifier that says which loops it is for">;
def : Needs<[OMP_Unroll], With<OMPC_Apply>, [With<OMPC_Partial>]>;

defvar NotOnLoops = !filter(d, Leaves, !and(
  !ne(d, OMP_Nothing), !ne(d.association, AS_LoopNest), !ne(d.association, AS_LoopSeq)));
defvar NotTransforming = !filter(d, Leaves, !and(
  !eq(d.association, AS_LoopNest), !not(!isa<Transformation>(d))));

def : Forbid<Anywhere, Where<OMPC_Apply, EndsIn<NotOnLoops>>,
             say = "'apply' takes only 'nothing' and directives for loops">;
def : Forbid<[OMP_Fuse, OMP_Interchange, OMP_Stripe, OMP_Tile],
             Where<OMPC_Apply, EndsIn<NotTransforming>>,
             say = "here 'apply' takes only loop transformations">;

let message = "'permutation' must list each of 1 to n once, for an n of 2 or more" in {
  def : Forbid<Anywhere, Where<OMPC_Permutation, Repeated>>;
  def : Forbid<Anywhere, Where<OMPC_Permutation, AboveCount>>;
  def : Needs<Anywhere, With<OMPC_Permutation>, [MoreThan<1, OMPC_Permutation>]>;
}
let message = "exactly one of the counts must be 'omp_fill'" in {
  def : Forbid<Anywhere, Without<OMPC_Counts, [], [], Mentions<["omp_fill"]>>>;
  def : Forbid<Anywhere, MoreThan<1, OMPC_Counts, Mentions<["omp_fill"]>>>;
}

//===-- Parallelism and loops (6.4, 12, 13) -------------------------------===//

def : NotAbove<[OMP_Teams], With<OMPC_NumTeams, ["lower_bound"]>,
               With<OMPC_NumTeams, ["count"]>> {
  let message = "the lower bound of 'num_teams' is above the upper";
}
def : NotAbove<[OMP_Simd], With<OMPC_SimdLen>, With<OMPC_SafeLen>>;
def : NotAbove<SharedLoops, With<OMPC_Collapse>, With<OMPC_Ordered>>;

def : Forbid<SharedLoops, With<OMPC_Schedule, ["chunk_size"], ["runtime", "auto"]>,
             say = "a 'runtime' or 'auto' schedule takes no chunk size">;
def : Forbid<SharedLoops,
             With<OMPC_Schedule, ["static", "runtime", "auto"], ["nonmonotonic"]>,
             0, 45, "only 'dynamic' and 'guided' can be 'nonmonotonic'">;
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
def : Forbid<[OMP_TargetExitData], With<OMPC_Map, ["map_type"], ["delete"]>, 0, 52,
             "'delete' cannot be used with another map type">;
def : Forbid<[OMP_TargetEnterData, OMP_TargetExitData],
             Without<OMPC_Map, ["map_type", "delete"]>, 0, 51,
             "here 'map' needs a map type">;
def : Forbid<Anywhere, Where<OMPC_Map, LastModifier,
                             ["always", "close", "present", "mapper", "iterator"]>,
             0, 52, "the modifiers of 'map' must end in a map type">;
def : Forbid<Anywhere, Without<OMPC_DefaultMap, ["variable_category"]>, 0, 45,
             "'defaultmap' needs ': scalar'">;

def : AtLeastOne<[OMP_DeclareMapper], [With<OMPC_Map>]>;
def : Forbid<[OMP_DeclareMapper], With<OMPC_Map, ["present", "iterator"]>, 0, 51>;
def : Forbid<[OMP_DeclareMapper], With<OMPC_Map, ["release", "delete"]>, 0, 52>;

def : Refuse<DataDirectives # [OMP_Dispatch, OMP_Interop],
             With<OMPC_Device, ["ancestor"]>>;
def : Conflict<[OMP_Target], With<OMPC_Device, ["ancestor"]>, Each<[
  OMPC_Allocate, OMPC_Default, OMPC_Depend, OMPC_DeviceType, OMPC_HasDeviceAddr,
  OMPC_If, OMPC_InReduction, OMPC_IsDevicePtr, OMPC_Priority, OMPC_Replayable,
  OMPC_ThreadLimit, OMPC_UsesAllocators]>.all>;
def : Conflict<[OMP_Target], With<OMPC_Device, ["ancestor"]>, [With<OMPC_NoWait>], 0, 52>;
def : Forbid<[OMP_Target], With<OMPC_Device, [], ["ancestor"], Outside<1, 1>>,
             say = "with 'ancestor', the device must be 1">;

def : Conflict<[OMP_DeclareTarget], OwnArgument<>, Each<[
  OMPC_DeviceType, OMPC_Enter, OMPC_Indirect, OMPC_Link, OMPC_Local, OMPC_To]>.all>;
def : Conflict<[OMP_DeclareTarget], With<OMPC_DeviceType, ["nohost"]>, [With<OMPC_Link>]>;
foreach w = [Without<OMPC_Indirect, ["condition"]>, Where<OMPC_Indirect, Outside<0, 0>>] in
  def : Conflict<Anywhere, w, [With<OMPC_DeviceType, ["host", "nohost"]>]>;

//===-- Synchronization (17) ----------------------------------------------===//

// Any other hint may turn out to be omp_sync_hint_none.
defvar Hints = !listflatten(!foreach(kind, ["sync", "lock"], !foreach(
  hint, ["contended", "uncontended", "speculative", "nonspeculative"],
  "omp_" # kind # "_hint_" # hint)));
let message = "a 'critical' with this hint needs a name" in
  foreach t = [Mentions<Hints>, Outside<0, 0>] in
    def : Needs<[OMP_Critical], Where<OMPC_Hint, t>, [OwnArgument<>]>;

def : AtMostOne<[OMP_Atomic], MemoryOrderClauses>;
def : Conflict<[OMP_Atomic], With<OMPC_Capture>, Each<[OMPC_Read, OMPC_Write]>.all>;
def : Conflict<[OMP_Atomic], With<OMPC_Compare>, Each<[OMPC_Read, OMPC_Write]>.all>;
def : Conflict<[OMP_Atomic], With<OMPC_Capture>, [With<OMPC_Update>], 0, 50>;
def : Needs<[OMP_Atomic], With<OMPC_Fail>, [With<OMPC_Compare>]> {
  let languages = [L_C]; // Fortran's MIN and MAX need no 'compare'.
}
def : Needs<[OMP_Atomic], With<OMPC_Weak>, [With<OMPC_Compare>]>;
def : Conflict<[OMP_Atomic], With<OMPC_Release>, [With<OMPC_Read>]>;
def : Conflict<[OMP_Atomic], With<OMPC_Acquire>, [With<OMPC_Write>]>;
def : Needs<[OMP_Atomic], With<OMPC_AcqRel>, [With<OMPC_Capture>], 0, 50>;
def : Needs<[OMP_Atomic], With<OMPC_Acquire>, Each<[OMPC_Read, OMPC_Capture]>.all, 0, 50>;

def : Conflict<[OMP_Flush], OwnArgument<>, Each<MemoryOrderClauses>.all>;

foreach c = [OMPC_NoWait, OMPC_Replayable] in
  def : Needs<[OMP_TaskWait], With<c>, [With<OMPC_Depend>]>;
def : Forbid<[OMP_TaskWait], With<OMPC_Depend, ["mutexinoutset"]>>;

def : Forbid<Anywhere, With<OMPC_Depend, [], ["depobj"], HasSection>,
             say = "a 'depobj' dependence cannot be on an array section">;
def AllMemory : Mentions<["omp_all_memory"]>;
def : Forbid<Anywhere, Where<OMPC_Depend, AllMemory>, 0, 50,
             "there is no 'omp_all_memory'">;
def : Forbid<Anywhere, With<OMPC_Depend, [],
                            ["in", "inoutset", "mutexinoutset", "depobj"], AllMemory>,
             say = "'omp_all_memory' needs 'out' or 'inout'">;

def : AtMostOne<[OMP_Depobj], [OMPC_Depend, OMPC_Destroy, OMPC_Update], 0, 52>;
def : AtLeastOne<[OMP_Depobj], [OwnArgument<>], 0, 52>;
foreach w = [With<OMPC_Depend>, Without<OMPC_Destroy, ["variable"]>,
             Without<OMPC_Update, ["variable"]>] in
  def : Needs<[OMP_Depobj], w, [OwnArgument<>]> {
    let message = "the depend object is not named";
  }
foreach w = [With<OMPC_Init>, With<OMPC_Update, ["variable"]>] in
  def : Conflict<[OMP_Depobj], w, [OwnArgument<>]>;
def : Forbid<[OMP_Depobj], With<OMPC_Depend, ["depobj"]>>;
def : Forbid<[OMP_Depobj], MoreThan<1, OMPC_Depend>,
             say = "a depend object holds only one dependence">;
def : Forbid<[OMP_Depobj], With<OMPC_Init, ["interop_type", "prefer_type"]>>;
def : Forbid<[OMP_Depobj], Without<OMPC_Init, ["dependence_type"]>,
             say = "here 'init' needs a dependence, such as 'in(x)'">;

def : Forbid<[OMP_Interop], With<OMPC_Init, ["dependence_type"]>>;
def : Forbid<[OMP_Interop], Without<OMPC_Init, ["interop_type"]>,
             say = "here 'init' needs 'target' or 'targetsync'">;
def : Forbid<[OMP_Interop], Where<OMPC_Init, Repeated, ["interop_type"]>,
             say = "'init' already has this modifier">;
def : Forbid<[OMP_Interop], Without<OMPC_Destroy, ["variable"]>,
             say = "here 'destroy' needs a variable">;
def : Needs<[OMP_Interop], With<OMPC_Depend>,
            [With<OMPC_Init, ["targetsync"]>, With<OMPC_Use>, With<OMPC_Destroy>]> {
  let message = "here 'depend' needs an object of the type 'targetsync'";
}

foreach c = [OMPC_Depend, OMPC_Doacross] in {
  def : Conflict<[OMP_Ordered], With<c>, Each<[OMPC_Simd, OMPC_Threads]>.all>;
  def : Conflict<[OMP_Ordered], With<c, ["source"]>, [With<c>]> {
    let message = "a 'source' dependence must be the only one";
  }
  def : Forbid<[OMP_Ordered], Without<c, ["list"], ["sink"]>,
               say = "'sink' needs the iteration to wait for">;
  def : Forbid<[OMP_Ordered], With<c, [], ["source"], Omits<["omp_cur_iteration"]>>,
               say = "'source' takes only 'omp_cur_iteration'">;
}
