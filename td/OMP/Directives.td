//===- Directives.td - OpenMP's leaf directives ---------------------------===//

// The specification's properties that placement and lowering depend on.
def Cancellable : Property<"Cancellable">;
def DeviceAffecting : Property<"DeviceAffecting">;
def LoopTransforming : Property<"LoopTransforming">;
// In Fortran its block is one statement, and its end directive is optional.
def OneStatement : Property<"OneStatement">;
def OrderConcurrentNestable : Property<"OrderConcurrentNestable">;
def Partitioned : Property<"Partitioned">;
// It takes effect where only SIMD is enabled, as by -fopenmp-simd.
def SimdSubset : Property<"SimdSubset">;
def Simdizable : Property<"Simdizable">;
def TaskGenerating : Property<"TaskGenerating">;
def TeamExecuted : Property<"TeamExecuted">;
def TeamGenerating : Property<"TeamGenerating">;
def TeamsNestable : Property<"TeamsNestable">;
def ThreadExclusive : Property<"ThreadExclusive">;
def ThreadSelecting : Property<"ThreadSelecting">;
def WorkshareNestable : Property<"WorkshareNestable">;
def Worksharing : Property<"Worksharing">;
def WorksharingLoop : Property<"WorksharingLoop">;

class OmpDirective<list<Spelling> ss, int min, Category c, Association a>
    : Directive<ss> {
  let minVersion = min;
  let category = c;
  let association = a;
}

class Name<string s> {
  list<Spelling> all = [Spelling<s>];
}

// 6.0 writes these names with underscores, and keeps the blanks legal.
class Renamed<string s, string before = ""> {
  list<Spelling> all = [Spelling<before # !subst(" ", "_", s), 60>,
                        Spelling<before # s>];
}

class Construct<string s, int min, Association a>
    : OmpDirective<Name<s>.all, min, CA_Executable, a>;

class Since<Clause c, int min> {
  list<VersionedClause> all = [VersionedClause<c, min>];
}

def OMP_Unknown : OmpDirective<Name<"unknown">.all, 0, CA_Utility, AS_None> {
  let isDefault = true;
}

//===-- Data environment (7) and memory management (8) --------------------===//

let form = Form<[ListOf<Variable>]> in {
  def OMP_ThreadPrivate
      : OmpDirective<Name<"threadprivate">.all, 0, CA_Declarative, AS_Explicit>;
  def OMP_GroupPrivate
      : OmpDirective<Name<"groupprivate">.all, 60, CA_Declarative, AS_Explicit> {
    let allowedClauses = Clauses<[OMPC_DeviceType]>.all;
  }
}

// Fortran may leave out the list in front of an ALLOCATE statement.
def OMP_Allocate
    : OmpDirective<Name<"allocate">.all, 50, CA_Declarative, AS_Explicit> {
  let form = OptionalForm<[ListOf<Subobject>]>;
  let allowedClauses = Clauses<[OMPC_Align, OMPC_Allocator]>.all;
}

def OMP_Allocators : Construct<"allocators", 52, AS_Block> {
  let properties = [OneStatement];
  let allowedClauses = Clauses<[OMPC_Allocate]>.all;
  let languages = [L_Fortran];
}

def CombinerArgument : Operand<"combiner", Expression, [MayHoldCommas]> {
  let isDeprecated = true;
  let instead = "the 'combiner' clause";
}
def OMP_DeclareReduction : OmpDirective<Renamed<"declare reduction">.all, 40,
                                        CA_Declarative, AS_None> {
  let properties = [SimdSubset];
  let form = Form<[ListOf<TypeName>], [ReductionIdentifier], [CombinerArgument]>;
  let allowedClauses = Clauses<[OMPC_Combiner, OMPC_Initializer]>.all;
}

def OMP_DeclareInduction : OmpDirective<Name<"declare_induction">.all, 60,
                                        CA_Declarative, AS_None> {
  let properties = [SimdSubset];
  let form = Form<[ListOf<TypeName>], [InductionIdentifier]>;
  let allowedClauses = Clauses<[OMPC_Collector, OMPC_Inductor]>.all;
}

def OMP_DeclareMapper
    : OmpDirective<Renamed<"declare mapper">.all, 50, CA_Declarative, AS_None> {
  let properties = [DataPlacing];
  let form = Form<[Operand<"variable", Declaration>],
                  [Operand<"mapper_identifier", Identifier>]>;
  let allowedClauses = Clauses<[OMPC_Map]>.all;
}

def OMP_Scan : OmpDirective<Name<"scan">.all, 50, CA_Subsidiary, AS_Separating> {
  let properties = [SimdSubset];
  let allowedExclusiveClauses =
      Clauses<[OMPC_Inclusive, OMPC_Exclusive, OMPC_InitComplete]>.all;
  let requiredClauses = allowedExclusiveClauses;
}

//===-- Variants (9) ------------------------------------------------------===//

def DefaultVariant : VersionedClause<OMPC_Default, 50, 52, "'otherwise'"> {
  let form = OptionalForm<[DirectiveVariant]>;
}
let allowedClauses = Clauses<[OMPC_When]>.all,
    allowedExclusiveClauses = Clauses<[OMPC_Otherwise]>.all # [DefaultVariant]
in {
  def OMP_Metadirective
      : OmpDirective<Name<"metadirective">.all, 50, CA_Meta, AS_None>;
  def OMP_BeginMetadirective
      : OmpDirective<Name<"begin metadirective">.all, 50, CA_Meta, AS_Delimited>;
}

def OMP_DeclareVariant : OmpDirective<Renamed<"declare variant">.all, 50,
                                      CA_Declarative, AS_Declaration> {
  let form = Form<[Operand<"variant_name", Expression>],
                  [Operand<"base_name", Identifier>]>;
  let allowedClauses = Clauses<[OMPC_AdjustArgs, OMPC_AppendArgs]>.all;
  let requiredClauses = Clauses<[OMPC_Match]>.all;
}

def OMP_BeginDeclareVariant
    : OmpDirective<Renamed<"declare variant", "begin ">.all, 51, CA_Declarative,
                   AS_Delimited> {
  let requiredClauses = Clauses<[OMPC_Match]>.all;
  let languages = [L_C];
}

def OMP_Dispatch : Construct<"dispatch", 51, AS_Block> {
  let properties = [OneStatement];
  let allowedClauses = Clauses<[
    OMPC_Depend, OMPC_Device, OMPC_Interop, OMPC_IsDevicePtr, OMPC_Nocontext,
    OMPC_Novariants, OMPC_NoWait]>.all # Since<OMPC_HasDeviceAddr, 60>.all;
}

def OMP_DeclareSimd : OmpDirective<Renamed<"declare simd">.all, 40,
                                   CA_Declarative, AS_Declaration> {
  let properties = [SimdSubset];
  let form = OptionalForm<[Operand<"procedure_name", Identifier>]>;
  let allowedClauses =
      Clauses<[OMPC_Aligned, OMPC_Linear, OMPC_SimdLen, OMPC_Uniform]>.all;
  let allowedExclusiveClauses = Clauses<[OMPC_Inbranch, OMPC_Notinbranch]>.all;
}

def DeclareTargetTo : VersionedClause<OMPC_To, 45, 52, "'enter'"> {
  let form = Form<[ListOf<Variable>]>;
}
def OMP_DeclareTarget : OmpDirective<Renamed<"declare target">.all, 40,
                                     CA_Declarative, AS_Explicit> {
  let form = OptionalForm<[ListOf<Variable>]>;
  let allowedClauses = Clauses<[
    OMPC_DeviceType, OMPC_Enter, OMPC_Indirect, OMPC_Link, OMPC_Local]>.all #
    [DeclareTargetTo];
}

def OMP_BeginDeclareTarget
    : OmpDirective<Renamed<"declare target", "begin ">.all, 51, CA_Declarative,
                   AS_Delimited> {
  let allowedClauses = Clauses<[OMPC_DeviceType, OMPC_Indirect]>.all;
  let languages = [L_C];
}

//===-- Informational and utility (10) ------------------------------------===//

def OMP_Error : OmpDirective<Name<"error">.all, 51, CA_Utility, AS_None> {
  let allowedClauses = Clauses<[OMPC_At, OMPC_Message, OMPC_Severity]>.all;
}

def OMP_Nothing : OmpDirective<Name<"nothing">.all, 51, CA_Utility, AS_None> {
  let allowedClauses = Clauses<[OMPC_Apply]>.all;
}

def OMP_Requires
    : OmpDirective<Name<"requires">.all, 50, CA_Informational, AS_None> {
  let requiredClauses = Clauses<[
    OMPC_AtomicDefaultMemOrder, OMPC_DeviceSafesync, OMPC_DynamicAllocators,
    OMPC_ReverseOffload, OMPC_SelfMaps, OMPC_UnifiedAddress,
    OMPC_UnifiedSharedMemory]>.all;
}

let requiredClauses = Clauses<[
  OMPC_Absent, OMPC_Contains, OMPC_Holds, OMPC_NoOpenMP, OMPC_NoOpenMPConstructs,
  OMPC_NoOpenMPRoutines, OMPC_NoParallelism]>.all in {
  def OMP_Assume
      : OmpDirective<Name<"assume">.all, 51, CA_Informational, AS_Block>;
  def OMP_Assumes
      : OmpDirective<Name<"assumes">.all, 51, CA_Informational, AS_None>;
  def OMP_BeginAssumes : OmpDirective<Name<"begin assumes">.all, 51,
                                      CA_Informational, AS_Delimited> {
    let languages = [L_C];
  }
}

//===-- Loop transformations (11) -----------------------------------------===//

class Transformation<string s, int min, list<Clause> cs = []>
    : Construct<s, min, AS_LoopNest> {
  let properties =
      [LoopTransforming, OrderConcurrentNestable, Simdizable, TeamsNestable];
  let allowedClauses = Clauses<[OMPC_Apply] # cs>.all;
}

def OMP_Fuse : Transformation<"fuse", 60, [OMPC_LoopRange]> {
  let association = AS_LoopSeq;
}
def OMP_Interchange : Transformation<"interchange", 60, [OMPC_Permutation]>;
def OMP_Reverse : Transformation<"reverse", 60>;
def OMP_Split : Transformation<"split", 60> {
  let requiredClauses = Clauses<[OMPC_Counts]>.all;
}
let requiredClauses = Clauses<[OMPC_Sizes]>.all in {
  def OMP_Stripe : Transformation<"stripe", 60>;
  def OMP_Tile : Transformation<"tile", 51>;
}
def OMP_Unroll : Transformation<"unroll", 51> {
  let allowedExclusiveClauses = Clauses<[OMPC_Full, OMPC_Partial]>.all;
}

//===-- Parallelism (12) --------------------------------------------------===//

def OMP_Parallel : Construct<"parallel", 0, AS_Block> {
  let properties =
      [Cancellable, OrderConcurrentNestable, TeamGenerating, TeamsNestable,
       WorkshareNestable];
  let allowedClauses = Clauses<[
    OMPC_Allocate, OMPC_Copyin, OMPC_Default, OMPC_FirstPrivate, OMPC_If,
    OMPC_NumThreads, OMPC_Private, OMPC_ProcBind, OMPC_Reduction, OMPC_Safesync,
    OMPC_Shared]>.all # Clauses<[OMPC_Message, OMPC_Severity], 60>.all;
}

def OMP_Teams : Construct<"teams", 40, AS_Block> {
  let properties = [TeamGenerating];
  let allowedClauses = Clauses<[
    OMPC_Allocate, OMPC_Default, OMPC_FirstPrivate, OMPC_NumTeams, OMPC_Private,
    OMPC_Reduction, OMPC_Shared, OMPC_ThreadLimit]>.all # Since<OMPC_If, 52>.all;
}

def OMP_Simd : Construct<"simd", 40, AS_LoopNest> {
  let properties = [OrderConcurrentNestable, SimdSubset, Simdizable];
  let allowedClauses = Clauses<[
    OMPC_Aligned, OMPC_Collapse, OMPC_Induction, OMPC_LastPrivate, OMPC_Linear,
    OMPC_NonTemporal, OMPC_Order, OMPC_Private, OMPC_Reduction,
    OMPC_SafeLen]>.all # Since<OMPC_SimdLen, 45>.all # Since<OMPC_If, 50>.all;
}

let properties = [ThreadSelecting] in {
  def OMP_Masked : Construct<"masked", 51, AS_Block> {
    let allowedClauses = Clauses<[OMPC_Filter]>.all;
  }
  def OMP_Master : Construct<"master", 0, AS_Block> {
    let maxVersion = 52;
    let instead = "'masked'";
  }
}

//===-- Work distribution (13) --------------------------------------------===//

def OMP_Single : Construct<"single", 0, AS_Block> {
  let properties = [Partitioned, TeamExecuted, ThreadSelecting, Worksharing];
  let allowedClauses =
      Clauses<[OMPC_Allocate, OMPC_FirstPrivate, OMPC_Private]>.all;
  let allowedExclusiveClauses = Clauses<[OMPC_CopyPrivate, OMPC_NoWait]>.all;
}

def OMP_Scope : Construct<"scope", 51, AS_Block> {
  let properties = [TeamExecuted, Worksharing];
  let allowedClauses = Clauses<[OMPC_NoWait, OMPC_Private, OMPC_Reduction]>.all #
                       Clauses<[OMPC_Allocate, OMPC_FirstPrivate], 52>.all;
}

def OMP_Sections : Construct<"sections", 0, AS_Block> {
  let properties = [Cancellable, Partitioned, TeamExecuted, Worksharing];
  let allowedClauses = Clauses<[
    OMPC_Allocate, OMPC_FirstPrivate, OMPC_LastPrivate, OMPC_NoWait,
    OMPC_Private, OMPC_Reduction]>.all;
}

def OMP_Section
    : OmpDirective<Name<"section">.all, 0, CA_Subsidiary, AS_Separating>;

let languages = [L_Fortran] in {
  def OMP_Workshare : Construct<"workshare", 0, AS_Block> {
    let properties = [Partitioned, TeamExecuted, Worksharing];
    let allowedClauses = Clauses<[OMPC_NoWait]>.all;
  }
  def OMP_Workdistribute : Construct<"workdistribute", 60, AS_Block> {
    let properties = [Partitioned, TeamsNestable];
  }
}

class SharedLoop<string s, SourceLanguage l> : Construct<s, 0, AS_LoopNest> {
  let properties =
      [Cancellable, Partitioned, TeamExecuted, Worksharing, WorksharingLoop];
  let allowedClauses = Clauses<[
    OMPC_Allocate, OMPC_Collapse, OMPC_FirstPrivate, OMPC_Induction,
    OMPC_LastPrivate, OMPC_NoWait, OMPC_Order, OMPC_Ordered, OMPC_Private,
    OMPC_Reduction, OMPC_Schedule]>.all # Since<OMPC_Linear, 45>.all;
  let languages = [l];
}
def OMP_For : SharedLoop<"for", L_C>;
def OMP_Do : SharedLoop<"do", L_Fortran>;

def OMP_Distribute : Construct<"distribute", 40, AS_LoopNest> {
  let properties = [Partitioned, TeamsNestable];
  let allowedClauses = Clauses<[
    OMPC_Allocate, OMPC_Collapse, OMPC_DistSchedule, OMPC_FirstPrivate,
    OMPC_Induction, OMPC_Private]>.all # Since<OMPC_LastPrivate, 45>.all #
    Since<OMPC_Order, 51>.all;
}

// It is worksharing only where it binds to a parallel region.
def OMP_Loop : Construct<"loop", 50, AS_LoopNest> {
  let properties =
      [OrderConcurrentNestable, Partitioned, Simdizable, TeamsNestable];
  let allowedClauses = Clauses<[
    OMPC_Bind, OMPC_Collapse, OMPC_LastPrivate, OMPC_Order, OMPC_Private,
    OMPC_Reduction]>.all;
}

//===-- Tasks (14) --------------------------------------------------------===//

defvar TaskClauses = Clauses<[
  OMPC_Allocate, OMPC_Default, OMPC_Final, OMPC_FirstPrivate, OMPC_If,
  OMPC_InReduction, OMPC_Priority, OMPC_Private, OMPC_Replayable, OMPC_Shared,
  OMPC_Threadset, OMPC_Transparent, OMPC_Untied]>.all;

let properties = [TaskGenerating] in {
  def OMP_Task : Construct<"task", 0, AS_Block> {
    let allowedClauses = TaskClauses # Clauses<[OMPC_Affinity, OMPC_Depend]>.all;
    let allowedExclusiveClauses = Clauses<[OMPC_Detach, OMPC_Mergeable]>.all;
  }
  def OMP_TaskLoop : Construct<"taskloop", 45, AS_LoopNest> {
    let allowedClauses = TaskClauses # Clauses<[
      OMPC_Collapse, OMPC_Induction, OMPC_LastPrivate, OMPC_Mergeable,
      OMPC_NoGroup]>.all # Since<OMPC_Reduction, 50>.all;
    let allowedExclusiveClauses = Clauses<[OMPC_GrainSize, OMPC_NumTasks]>.all;
  }
}

def OMP_TaskIteration
    : OmpDirective<Name<"task_iteration">.all, 60, CA_Subsidiary, AS_None> {
  let allowedClauses = Clauses<[OMPC_Affinity, OMPC_Depend, OMPC_If]>.all;
}

// 14.9 lists priority here and 14.3 does not; the wider reading is taken.
def OMP_TaskGraph : Construct<"taskgraph", 60, AS_Block> {
  let allowedClauses = Clauses<[
    OMPC_GraphId, OMPC_GraphReset, OMPC_If, OMPC_NoGroup, OMPC_Priority]>.all;
}

def OMP_TaskYield : Construct<"taskyield", 0, AS_None>;

//===-- Devices (15) and interoperability (16) ----------------------------===//

defvar DeviceClauses = Clauses<[OMPC_Device, OMPC_If]>.all #
                       Since<OMPC_Priority, 60>.all;
defvar TargetTaskClauses = DeviceClauses #
    Clauses<[OMPC_Depend, OMPC_NoWait, OMPC_Replayable], 45>.all;

class DataDirective<string s, int min, Association a>
    : OmpDirective<Renamed<s>.all, min, CA_Executable, a> {
  let properties = [DeviceAffecting, TaskGenerating];
}

def OMP_Target : Construct<"target", 40, AS_Block> {
  let properties = [DeviceAffecting, TaskGenerating, TeamGenerating];
  let allowedClauses = TargetTaskClauses # Clauses<[
    OMPC_Allocate, OMPC_DefaultMap, OMPC_HasDeviceAddr, OMPC_InReduction,
    OMPC_IsDevicePtr, OMPC_Map, OMPC_UsesAllocators]>.all #
    Clauses<[OMPC_FirstPrivate, OMPC_Private], 45>.all #
    Since<OMPC_ThreadLimit, 51>.all #
    Clauses<[OMPC_Default, OMPC_DeviceType], 60>.all;
}

let allowedClauses = TargetTaskClauses in {
  let requiredClauses = Clauses<[OMPC_Map]>.all in {
    def OMP_TargetEnterData : DataDirective<"target enter data", 45, AS_None>;
    def OMP_TargetExitData : DataDirective<"target exit data", 45, AS_None>;
  }
  def OMP_TargetUpdate : DataDirective<"target update", 40, AS_None> {
    let requiredClauses = Clauses<[OMPC_From, OMPC_To]>.all;
  }
}

// 15.7 calls it composite, but it counts as one leaf in a compound name.
def OMP_TargetData : DataDirective<"target data", 40, AS_Block> {
  let allowedClauses = DeviceClauses # Clauses<[
    OMPC_Affinity, OMPC_Allocate, OMPC_Default, OMPC_Depend, OMPC_Detach,
    OMPC_FirstPrivate, OMPC_InReduction, OMPC_Mergeable, OMPC_NoGroup,
    OMPC_NoWait, OMPC_Private, OMPC_Shared, OMPC_Transparent], 60>.all;
  let requiredClauses =
      Clauses<[OMPC_Map, OMPC_UseDeviceAddr, OMPC_UseDevicePtr]>.all;
  let constituents = [OMP_TargetEnterData, OMP_Task, OMP_TargetExitData];
}

def OMP_Interop : Construct<"interop", 51, AS_None> {
  let allowedClauses = Clauses<[OMPC_Depend, OMPC_Device, OMPC_NoWait]>.all;
  let requiredClauses = Clauses<[OMPC_Destroy, OMPC_Init, OMPC_Use]>.all;
}

//===-- Synchronization (17) ----------------------------------------------===//

def OMP_Critical : Construct<"critical", 0, AS_Block> {
  let properties = [ThreadExclusive, WorkshareNestable];
  let form = OptionalForm<[Operand<"name", Identifier>]>;
  let allowedClauses = Clauses<[OMPC_Hint]>.all;
}

def OMP_Barrier : Construct<"barrier", 0, AS_None> {
  let properties = [TeamExecuted];
}

def OMP_TaskGroup : Construct<"taskgroup", 40, AS_Block> {
  let properties = [Cancellable];
  let allowedClauses = Clauses<[OMPC_Allocate, OMPC_TaskReduction]>.all;
}

def OMP_TaskWait : Construct<"taskwait", 0, AS_None> {
  let allowedClauses = Since<OMPC_Depend, 50>.all # Since<OMPC_NoWait, 51>.all #
                       Clauses<[OMPC_Replayable]>.all;
}

defvar MemoryOrderClauses =
    [OMPC_AcqRel, OMPC_Acquire, OMPC_Relaxed, OMPC_Release, OMPC_SeqCst];

def OMP_Atomic : Construct<"atomic", 0, AS_Block> {
  let properties =
      [OneStatement, OrderConcurrentNestable, Simdizable, WorkshareNestable];
  let allowedClauses = Clauses<MemoryOrderClauses # [
    OMPC_Capture, OMPC_Compare, OMPC_Fail, OMPC_MemScope, OMPC_Weak]>.all #
    Since<OMPC_Hint, 50>.all;
  let allowedExclusiveClauses = Clauses<[OMPC_Read, OMPC_Update, OMPC_Write]>.all;
}

def OMP_Flush : Construct<"flush", 0, AS_None> {
  let form = OptionalForm<[ListOf<Variable>]>;
  let allowedClauses = Clauses<[OMPC_MemScope]>.all;
  let allowedExclusiveClauses =
      Clauses<[OMPC_AcqRel, OMPC_Acquire, OMPC_Release]>.all #
      Since<OMPC_SeqCst, 51>.all;
}

def DepobjUpdate : VersionedClause<OMPC_Update> {
  let form = Form<[Operand<"variable", Subobject, [Optional], min = 60>],
                  [Choice<"dependence_type", DependenceTypes, [Required]>],
                  odd = [ModifierWithoutColon<>]>;
}
def OMP_Depobj : Construct<"depobj", 50, AS_None> {
  let form = OptionalForm<[Handle]>;
  let requiredClauses = Clauses<[OMPC_Depend, OMPC_Destroy]>.all #
                        Since<OMPC_Init, 60>.all # [DepobjUpdate];
}

def OrderedDepend : VersionedClause<OMPC_Depend, 45, 52, "'doacross'"> {
  let form = Form<[ListOf<Expression, [Optional]>], [DoacrossType],
                  odd = [ModifierWithoutColon<>]>;
}
// One record for both forms: with a StandAlone clause it has no block.
def OMP_Ordered : Construct<"ordered", 0, AS_Block> {
  let properties = [Simdizable, ThreadExclusive];
  let allowedClauses =
      Clauses<[OMPC_Doacross, OMPC_Simd, OMPC_Threads]>.all # [OrderedDepend];
}

//===-- Cancellation (18) -------------------------------------------------===//

let allowedExclusiveClauses = Clauses<[
      OMPC_Do, OMPC_For, OMPC_Parallel, OMPC_Sections, OMPC_Taskgroup]>.all in {
  def OMP_Cancel : Construct<"cancel", 40, AS_None> {
    let allowedClauses = Clauses<[OMPC_If]>.all;
    let requiredClauses = allowedExclusiveClauses;
  }
  def OMP_CancellationPoint : OmpDirective<Renamed<"cancellation point">.all, 40,
                                           CA_Executable, AS_None> {
    let requiredClauses = allowedExclusiveClauses;
  }
}

//===-- End directives ----------------------------------------------------===//
//
// Any construct may be ended by "end" and its name. Those that close a
// delimited directive or can carry a clause have an enumerator.

class End<list<Spelling> ss, Directive d> : Directive<ss> {
  let ends = d;
}

def OMP_EndAssumes : End<Name<"end assumes">.all, OMP_BeginAssumes>;
def OMP_EndMetadirective
    : End<Name<"end metadirective">.all, OMP_BeginMetadirective>;
def OMP_EndDeclareVariant
    : End<Renamed<"declare variant", "end ">.all, OMP_BeginDeclareVariant>;
// Before 5.1 it closed a plain "declare target".
def OMP_EndDeclareTarget
    : End<Renamed<"declare target", "end ">.all, OMP_BeginDeclareTarget> {
  let minVersion = 40;
}

let languages = [L_Fortran] in {
  def OMP_EndDo : End<Name<"end do">.all, OMP_Do>;
  def OMP_EndScope : End<Name<"end scope">.all, OMP_Scope>;
  def OMP_EndSections : End<Name<"end sections">.all, OMP_Sections>;
  def OMP_EndSingle : End<Name<"end single">.all, OMP_Single>;
  def OMP_EndWorkdistribute
      : End<Name<"end workdistribute">.all, OMP_Workdistribute>;
  def OMP_EndWorkshare : End<Name<"end workshare">.all, OMP_Workshare>;

  // "do simd" is derived, so it has no record to point at.
  def OMP_EndDoSimd : Directive<Name<"end do simd">.all> {
    let leafConstructs = [OMP_Do, OMP_Simd];
    let allowedClauses = Clauses<[OMPC_NoWait]>.all;
  }
}
