//===- Clauses.td - OpenMP's clauses and their syntax ---------------------===//

def DataSharing : Property<"DataSharing">;
def DataMapping : Property<"DataMapping">;
// The clause or directive says only where data is, or should be.
def DataPlacing : Property<"DataPlacing">;
// On a compound construct, its expressions are evaluated outside all leaves.
def EvaluatedOutside : Property<"EvaluatedOutside">;
// Its name is that of a MemoryOrderKind.
def MemoryOrder : Property<"MemoryOrder">;
// With such a clause, a directive has no block.
def StandAlone : Property<"StandAlone">;

class OmpClause<string s, int min, Form f> : Clause<[Spelling<s>]> {
  let minVersion = min;
  let form = f;
}

class UniqueClause<string s, int min, Form f> : OmpClause<s, min, f> {
  let isUnique = true;
}

// A bare name, to which 6.0 added an optional condition.
class Switch<string s, int min = 0>
    : UniqueClause<s, min, OptionalForm<[Condition], min = 60>>;

class ConstantSwitch<string s, int min = 0>
    : UniqueClause<s, min, OptionalForm<[ConstantCondition], min = 60>>;
class OneOf<string s, int min, list<EnumVal> ks>
    : UniqueClause<s, min, Form<[Choice<"kind", ks>]>>;

class VariableList<string s, int min = 0, list<Operand> before = []>
    : OmpClause<s, min, Form<[ListOf<Variable>], before>>;

def OMPC_Unknown : Clause<[Spelling<"unknown">]> { let isDefault = true; }

//===-- General (5) -------------------------------------------------------===//

def OMPC_If : UniqueClause<"if", 0, Form<[Condition], [
  Operand<"directive_name", DirectiveName, min = 45>]>>;

def OMPC_Init : OmpClause<"init", 51, Form<[Handle], [
  Choice<"prefer_type", [Call<"prefer_type", Expression, many = true>]>,
  Choice<"interop_type", Keywords<["target", "targetsync"]>.all, [Repeatable]>,
  Choice<"dependence_type",
         !foreach(k, DependenceTypes, Call<k.name, Locator, 60>)>]>>;

def OMPC_Destroy : OmpClause<"destroy", 50, OptionalForm<[Handle], min = 51>>;
def OMPC_Use : OmpClause<"use", 51, Form<[Handle]>>;

//===-- Data sharing (7.5, 7.6) -------------------------------------------===//

def OMPC_Default : UniqueClause<"default", 0, Form<
  [Choice<"kind", Keywords<["shared", "none"]>.all # [
    Operator<"private", "private", [L_Fortran]>,
    Operator<"private", "private", [L_C], 51>,
    Operator<"firstprivate", "firstprivate", [L_Fortran]>,
    Operator<"firstprivate", "firstprivate", [L_C], 51>]>],
  after = [VariableCategory<60>]>>;

let properties = [DataSharing] in {
  def OMPC_Shared : VariableList<"shared">;
  let properties = [DataSharing, DataPlacing] in {
    def OMPC_HasDeviceAddr
        : OmpClause<"has_device_addr", 51, Form<[ListOf<Subobject>]>> {
      let distribution = OutermostLeaf;
    }
    def OMPC_UseDeviceAddr
        : OmpClause<"use_device_addr", 50, Form<[ListOf<Subobject>]>>;
  }

  def OMPC_UsesAllocators : OmpClause<"uses_allocators", 50, Form<
    [Operand<"allocator", Expression>],
    [Choice<"memspace", [Call<"memspace", Expression, 52>]>,
     Choice<"traits", [Call<"traits", Expression, 52>]>],
    odd = [ListOfCalls<0, 52, "'traits(...): allocator', one at a time">,
           Semicolons<60>]>>;

  let isPrivatizing = true in {
    let distribution = InnermostLeaf in {
      def OMPC_Private : VariableList<"private">;
      def OMPC_IsDevicePtr : VariableList<"is_device_ptr", 45>;
      def OMPC_Detach : UniqueClause<"detach", 50,
        Form<[Operand<"variable", Variable>]>>;

      def OMPC_Linear : OmpClause<"linear", 40, Form<
        [ListOf<Variable>],
        after = [
          Choice<"linear_modifier", Keywords<["val", "ref", "uval"], 45>.all>,
          Choice<"step", [Call<"step", Expression, 52>]>,
          Operand<"linear_step", Expression, [Alone]>],
        odd = [ModifierAroundList<45, 52, "'list: modifier, step(...)'">]>>;
    }

    def OMPC_FirstPrivate : VariableList<"firstprivate", 0, [Flag<"saved", 60>]>;
    def OMPC_LastPrivate
        : VariableList<"lastprivate", 0, [Flag<"conditional", 50>]>;
    def OMPC_UseDevicePtr
        : OmpClause<"use_device_ptr", 45, Form<[ListOf<Subobject>]>>;

    def OMPC_Reduction : OmpClause<"reduction", 0, Form<[ReductionItems], [
      Choice<"reduction_modifier",
             Keywords<["default", "inscan", "task"], 50>.all>,
      Choice<"original", [Call<"original", Expression, 60>]>,
      ReductionIdentifier]>>;
    def OMPC_TaskReduction : OmpClause<"task_reduction", 50,
      Form<[ListOf<Subobject>], [ReductionIdentifier]>>;
    def OMPC_InReduction : OmpClause<"in_reduction", 50,
      Form<[ListOf<Subobject>], [ReductionIdentifier]>>;

    def OMPC_Induction : OmpClause<"induction", 60, Form<[ListOf<Subobject>], [
      Choice<"induction_modifier", Keywords<["relaxed", "strict"]>.all>,
      Choice<"step", [Call<"step", Expression>], [Required, TY_Numeric]>,
      InductionIdentifier]>>;
  }
}

def Statement : Form<[Operand<"value", Expression, [MayHoldCommas]>]>;
def OMPC_Combiner : UniqueClause<"combiner", 60, Statement>;
def OMPC_Initializer : UniqueClause<"initializer", 40, Statement>;
def OMPC_Collector : UniqueClause<"collector", 60, Statement>;
def OMPC_Inductor : UniqueClause<"inductor", 60, Statement>;

//===-- Scans and copies (7.7, 7.8) ---------------------------------------===//

def OMPC_Inclusive : UniqueClause<"inclusive", 50, Form<[ListOf<Subobject>]>>;
def OMPC_Exclusive : UniqueClause<"exclusive", 50, Form<[ListOf<Subobject>]>>;
def OMPC_InitComplete : ConstantSwitch<"init_complete", 60>;

def OMPC_Copyin : VariableList<"copyin"> { let distribution = OutermostLeaf; }
def OMPC_CopyPrivate : VariableList<"copyprivate"> {
  let distribution = InnermostLeaf;
  let isEndClause = true;
}

//===-- Data mapping and motion (7.9, 7.10) -------------------------------===//

let properties = [DataMapping, DataPlacing] in
  def OMPC_Map : OmpClause<"map", 40, Form<[Locators], [
    Choice<"map_type", Keywords<["to", "from", "tofrom", "alloc"]>.all #
                       [Keyword<"release", 45>, Keyword<"storage", 60>]>,
    Flag<"always", 45>, Flag<"delete", 45>, Flag<"close", 50>,
    Flag<"present", 51>, Flag<"self", 60>,
    Choice<"ref_modifier",
           Keywords<["ref_ptr", "ref_ptee", "ref_ptr_ptee"], 60>.all>,
    Mapper, Iterators<51>],
    odd = [BlanksBetweenModifiers<0, 52, "commas between the modifiers">]>>;

let properties = [DataMapping] in
  def OMPC_Enter : VariableList<"enter", 52, [
    Choice<"automap", [Operator<"automap", "automap", [L_Fortran], 60>]>]>;

def OMPC_Link : VariableList<"link", 45>;
def OMPC_Local : VariableList<"local", 60>;

def OMPC_DefaultMap : UniqueClause<"defaultmap", 45, Form<
  [Choice<"kind", [Keyword<"tofrom">, Keyword<"present", 51>] #
     Keywords<["alloc", "to", "from", "firstprivate", "none", "default"], 50>.all #
     Keywords<["storage", "private", "self"], 60>.all>],
  after = [VariableCategory<0>]>>;

def MovedItems : ListOf<Locator> {
  let otherTextSince = 50;
  let stridesSince = 50;
}
def DataMotion : Form<[MovedItems],
  [Flag<"present", 51>, Mapper, Iterators<51>],
  odd = [BlanksBetweenModifiers<0, 52, "commas between the modifiers">]>;
let properties = [DataPlacing] in {
  def OMPC_To : OmpClause<"to", 40, DataMotion>;
  def OMPC_From : OmpClause<"from", 40, DataMotion>;
}

//===-- Memory management (8) ---------------------------------------------===//

def OMPC_Align : UniqueClause<"align", 51, Form<[ConstantCount]>>;
def OMPC_Allocator : UniqueClause<"allocator", 50, Form<[AnyValue]>>;
def OMPC_Allocate : OmpClause<"allocate", 50, Form<[ListOf<Subobject>], [
    Choice<"allocator", [Call<"allocator", Expression, 51>]>,
    Choice<"align", [Call<"align", Expression, 51>]>,
    Operand<"allocator_handle", Expression, [Alone]>]>> {
  let distribution = PrivatizingLeaves;
}

//===-- Variants (9) ------------------------------------------------------===//

def DirectiveVariant
    : Operand<"directive_variant", NestedDirective, [Optional, MayHoldCommas]>;

def OMPC_When : OmpClause<"when", 50, Form<[DirectiveVariant], [
  Operand<"context_selector", Selector, [Required, Repeatable]>]>>;
def OMPC_Otherwise
    : UniqueClause<"otherwise", 52, OptionalForm<[DirectiveVariant]>>;
def OMPC_Match : UniqueClause<"match", 50, Form<[ListOf<Selector>]>>;

def OMPC_AdjustArgs : OmpClause<"adjust_args", 51, Form<
  [ListOf<Expression, [MayBeRange]>], [
  Choice<"adjust_op", [Keyword<"nothing">, Keyword<"need_device_ptr">,
                       Keyword<"need_device_addr", 60>], [Required]>]>>;
def OMPC_AppendArgs : UniqueClause<"append_args", 51, Form<[
  ListOf<KeywordOnly, [], [Call<"interop", Expression, many = true>]>]>>;

def OMPC_Interop : UniqueClause<"interop", 60, Form<[ListOf<Subobject>]>>;
def OMPC_Nocontext : UniqueClause<"nocontext", 51, Form<[Condition]>>;
def OMPC_Novariants : UniqueClause<"novariants", 51, Form<[Condition]>>;
def OMPC_Inbranch : ConstantSwitch<"inbranch", 40>;
def OMPC_Notinbranch : ConstantSwitch<"notinbranch", 40>;
def OMPC_Indirect : UniqueClause<"indirect", 51, OptionalForm<[Condition]>>;
def OMPC_Uniform : VariableList<"uniform", 40>;

//===-- Informational and utility (10) ------------------------------------===//

def OMPC_At : OneOf<"at", 51, Keywords<["compilation", "execution"]>.all>;
def OMPC_Message : UniqueClause<"message", 51,
  Form<[Operand<"value", Expression, [TY_String]>]>>;
def OMPC_Severity : OneOf<"severity", 51, Keywords<["fatal", "warning"]>.all>;

def OMPC_AtomicDefaultMemOrder
    : OneOf<"atomic_default_mem_order", 50, MemoryOrders> {
  let enumClauseValue = "MemoryOrderKind";
  let allowedClauseValues = MemoryOrders;
}
def OMPC_DeviceSafesync : Switch<"device_safesync", 60>;
def OMPC_DynamicAllocators : Switch<"dynamic_allocators", 50>;
def OMPC_ReverseOffload : Switch<"reverse_offload", 50>;
def OMPC_SelfMaps : Switch<"self_maps", 60>;
def OMPC_UnifiedAddress : Switch<"unified_address", 50>;
def OMPC_UnifiedSharedMemory : Switch<"unified_shared_memory", 50>;

def OMPC_Absent : UniqueClause<"absent", 51, Form<[ListOf<DirectiveName>]>>;
def OMPC_Contains : UniqueClause<"contains", 51, Form<[ListOf<DirectiveName>]>>;
def OMPC_Holds : UniqueClause<"holds", 51, Form<[Condition]>>;
def OMPC_NoOpenMP : Switch<"no_openmp", 51>;
def OMPC_NoOpenMPConstructs : Switch<"no_openmp_constructs", 60>;
def OMPC_NoOpenMPRoutines : Switch<"no_openmp_routines", 51>;
def OMPC_NoParallelism : Switch<"no_parallelism", 51>;

//===-- Loops and their transformations (6.4, 11) -------------------------===//

let distribution = WholeConstruct in {
  def OMPC_Collapse : UniqueClause<"collapse", 0, Form<[ConstantCount]>>;
  def OMPC_Ordered
      : UniqueClause<"ordered", 0, OptionalForm<[ConstantCount], min = 45>>;
}

defvar LoopModifiers = ["fused", "grid", "identity", "interchanged", "intratile",
                        "offsets", "reversed", "split", "unrolled"];
def OMPC_Apply : OmpClause<"apply", 60, Form<[ListOf<NestedDirective>], [
  Choice<"loop_modifier", !foreach(k, LoopModifiers,
    Call<k, Expression, many = true, optional = true>)>]>>;
def OMPC_Counts
    : UniqueClause<"counts", 60,
                   Form<[ListOf<Expression, [NonNegative, TY_Constant]>]>>;
def OMPC_Full : ConstantSwitch<"full", 51>;
def OMPC_LoopRange : UniqueClause<"looprange", 60,
  Form<[Operand<"first", Expression, [Positive, TY_Constant]>, ConstantCount]>>;
def OMPC_Partial : UniqueClause<"partial", 51, OptionalForm<[ConstantCount]>>;
def OMPC_Permutation
    : UniqueClause<"permutation", 60,
                   Form<[ListOf<Expression, [Positive, TY_Constant]>]>>;
def OMPC_Sizes
    : UniqueClause<"sizes", 51, Form<[ListOf<Expression, [Positive]>]>>;

//===-- Parallelism (12) --------------------------------------------------===//

def OMPC_NumThreads : UniqueClause<"num_threads", 0, Form<
    [ListOf<Expression, [Positive], since = 60>],
    [Choice<"prescriptiveness", [OMP_NUMTHREADS_Strict]>]>> {
  let enumClauseValue = "NumThreadsType";
  let allowedClauseValues = [OMP_NUMTHREADS_Strict, OMP_NUMTHREADS_Unknown];
}
def OMPC_ProcBind : OneOf<"proc_bind", 40, AffinityPolicies> {
  let enumClauseValue = "ProcBindKind";
  let allowedClauseValues = AffinityPolicies;
}
def OMPC_Safesync : UniqueClause<"safesync", 60, OptionalForm<[Count]>>;
let properties = [EvaluatedOutside] in {
  def OMPC_NumTeams : UniqueClause<"num_teams", 40, Form<[Count], [
    Operand<"lower_bound", Expression, [Positive, Ultimate], min = 51>]>>;
  def OMPC_ThreadLimit : UniqueClause<"thread_limit", 40, Form<[Count]>>;
}

def OMPC_Order : UniqueClause<"order", 50, Form<
    [Choice<"kind", [OMP_ORDER_concurrent]>],
    [Choice<"order_modifier",
            Keywords<["reproducible", "unconstrained"], 51>.all>]>> {
  let enumClauseValue = "OrderKind";
  let allowedClauseValues = [OMP_ORDER_concurrent, OMP_ORDER_unknown];
}

def OMPC_Aligned : OmpClause<"aligned", 40, Form<[ListOf<Variable>],
  after = [Operand<"alignment", Expression, [Positive, TY_Constant]>]>>;
def OMPC_NonTemporal : VariableList<"nontemporal", 50>;
def OMPC_SafeLen : UniqueClause<"safelen", 40, Form<[ConstantCount]>>;
def OMPC_SimdLen : UniqueClause<"simdlen", 40, Form<[ConstantCount]>>;
def OMPC_Filter : UniqueClause<"filter", 51, Form<[AnyValue]>>;

//===-- Work distribution (13) --------------------------------------------===//

def OMPC_Schedule : UniqueClause<"schedule", 0, Form<
    [Choice<"kind", ScheduleKinds>, ChunkSize],
    [Choice<"ordering_modifier",
            Keywords<["monotonic", "nonmonotonic"], 45>.all>,
     Flag<"simd", 45>]>> {
  let enumClauseValue = "ScheduleKind";
  let allowedClauseValues = ScheduleKinds;
}
def OMPC_DistSchedule : UniqueClause<"dist_schedule", 40,
  Form<[Choice<"kind", [OMP_SCHEDULE_Static]>, ChunkSize]>>;
def OMPC_Bind : OneOf<"bind", 50, Bindings> {
  let enumClauseValue = "BindKind";
  let allowedClauseValues = Bindings;
}

//===-- Tasks (14) --------------------------------------------------------===//

let properties = [DataPlacing] in
  def OMPC_Affinity
      : OmpClause<"affinity", 50, Form<[ListOf<Locator>], [Iterators<50>]>>;
def OMPC_Final : UniqueClause<"final", 0, Form<[Condition]>>;
def OMPC_GrainSize : UniqueClause<"grainsize", 45,
    Form<[Count], [Choice<"prescriptiveness", [OMP_GRAINSIZE_Strict]>]>> {
  let enumClauseValue = "GrainsizeType";
  let allowedClauseValues = [OMP_GRAINSIZE_Strict, OMP_GRAINSIZE_Unknown];
}
def OMPC_NumTasks : UniqueClause<"num_tasks", 45,
    Form<[Count], [Choice<"prescriptiveness", [OMP_NUMTASKS_Strict]>]>> {
  let enumClauseValue = "NumTasksType";
  let allowedClauseValues = [OMP_NUMTASKS_Strict, OMP_NUMTASKS_Unknown];
}
def OMPC_GraphId : UniqueClause<"graph_id", 60, Form<[AnyValue]>>;
def OMPC_GraphReset : UniqueClause<"graph_reset", 60, OptionalForm<[Condition]>>;
def OMPC_Mergeable : Switch<"mergeable">;
def OMPC_Priority : UniqueClause<"priority", 45,
  Form<[Operand<"value", Expression, [NonNegative]>]>>;
def OMPC_Replayable : OmpClause<"replayable", 60, OptionalForm<[Condition]>>;
def OMPC_Threadset
    : OneOf<"threadset", 60, Keywords<["omp_pool", "omp_team"]>.all>;
def OMPC_Untied : Switch<"untied">;

//===-- Devices (15) ------------------------------------------------------===//

def OMPC_Device : UniqueClause<"device", 40, Form<[AnyValue], [
  Choice<"device_modifier", Keywords<["ancestor", "device_num"], 50>.all>]>>;
def OMPC_DeviceType
    : OneOf<"device_type", 50, Keywords<["any", "host", "nohost"]>.all>;

//===-- Synchronization (17) ----------------------------------------------===//

def OMPC_Hint : UniqueClause<"hint", 45, Form<[AnyValue]>>;

let distribution = OutermostLeaf in {
  def OMPC_NoWait : Switch<"nowait"> { let isEndClause = true; }
  def OMPC_NoGroup : Switch<"nogroup", 45>;
}

let properties = [MemoryOrder] in {
  def OMPC_AcqRel : ConstantSwitch<"acq_rel", 50>;
  def OMPC_Acquire : ConstantSwitch<"acquire", 50>;
  def OMPC_Relaxed : ConstantSwitch<"relaxed", 50>;
  def OMPC_Release : ConstantSwitch<"release", 50>;
  def OMPC_SeqCst : ConstantSwitch<"seq_cst", 40>;
}

def OMPC_Read : ConstantSwitch<"read">;
def OMPC_Write : ConstantSwitch<"write">;
def OMPC_Update : ConstantSwitch<"update">;
def OMPC_Capture : ConstantSwitch<"capture">;
def OMPC_Compare : ConstantSwitch<"compare", 51>;
def OMPC_Weak : ConstantSwitch<"weak", 51>;
def OMPC_Fail
    : OneOf<"fail", 51, Keywords<["seq_cst", "acquire", "relaxed"]>.all>;
def OMPC_MemScope
    : OneOf<"memscope", 60, Keywords<["all", "cgroup", "device"]>.all>;

def OMPC_Transparent : UniqueClause<"transparent", 60, OptionalForm<[AnyValue]>>;

let properties = [StandAlone] in {
  def OMPC_Depend : OmpClause<"depend", 40, Form<[Locators], [
    Iterators<50>,
    // 17.9.1 does not mark it as required, but gives it no default.
    Choice<"dependence_type", DependenceTypes # [Keyword<"depobj", 50>], [Required]>]>>;

  def OMPC_Doacross : OmpClause<"doacross", 52,
    Form<[ListOf<Expression, [Optional]>], [DoacrossType]>>;
}

def OMPC_Simd : ConstantSwitch<"simd", 45>;
def OMPC_Threads : ConstantSwitch<"threads", 45>;

//===-- Cancellation (18): the construct to cancel is a clause ------------===//

def OMPC_Do : Switch<"do", 40> { let languages = [L_Fortran]; }
def OMPC_For : Switch<"for", 40> { let languages = [L_C]; }
def OMPC_Parallel : Switch<"parallel", 40>;
def OMPC_Sections : Switch<"sections", 40>;
def OMPC_Taskgroup : Switch<"taskgroup", 40>;
