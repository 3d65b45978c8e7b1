//===- Values.td - OpenMP's keywords and shared operands ------------------===//

//===-- Keywords that are also C++ values ---------------------------------===//

class Value<string n, int v, int min = 0> : EnumVal<n, v, true> {
  let minVersion = min;
}
class NoValue<string n, int v> : EnumVal<n, v, false> { let isDefault = true; }

def OMP_BIND_parallel : Value<"parallel", 1>;
def OMP_BIND_teams : Value<"teams", 2>;
def OMP_BIND_thread : Value<"thread", 3> { let isDefault = true; }
defvar Bindings = [OMP_BIND_parallel, OMP_BIND_teams, OMP_BIND_thread];

// The numbers are the runtime's.
def OMP_CANCELLATION_CONSTRUCT_Parallel : Value<"parallel", 1>;
def OMP_CANCELLATION_CONSTRUCT_Loop : Value<"loop", 2>;
def OMP_CANCELLATION_CONSTRUCT_Sections : Value<"sections", 3>;
def OMP_CANCELLATION_CONSTRUCT_Taskgroup : Value<"taskgroup", 4>;
def OMP_CANCELLATION_CONSTRUCT_None : NoValue<"none", 5>;
def : ValueEnum<"CancellationConstructType", [
  OMP_CANCELLATION_CONSTRUCT_Parallel, OMP_CANCELLATION_CONSTRUCT_Loop,
  OMP_CANCELLATION_CONSTRUCT_Sections, OMP_CANCELLATION_CONSTRUCT_Taskgroup,
  OMP_CANCELLATION_CONSTRUCT_None]>;

def OMP_GRAINSIZE_Strict : Value<"strict", 1, 51>;
def OMP_GRAINSIZE_Unknown : NoValue<"unknown", 2>;
def OMP_NUMTASKS_Strict : Value<"strict", 1, 51>;
def OMP_NUMTASKS_Unknown : NoValue<"unknown", 2>;
def OMP_NUMTHREADS_Strict : Value<"strict", 1, 60>;
def OMP_NUMTHREADS_Unknown : NoValue<"unknown", 2>;

def OMP_MEMORY_ORDER_SeqCst : Value<"seq_cst", 1>;
def OMP_MEMORY_ORDER_AcqRel : Value<"acq_rel", 2>;
def OMP_MEMORY_ORDER_Acquire : Value<"acquire", 3, 52>;
def OMP_MEMORY_ORDER_Release : Value<"release", 4, 52>;
def OMP_MEMORY_ORDER_Relaxed : Value<"relaxed", 5>;
def OMP_MEMORY_ORDER_Default : NoValue<"default", 6>;
defvar MemoryOrders = [
  OMP_MEMORY_ORDER_SeqCst, OMP_MEMORY_ORDER_AcqRel, OMP_MEMORY_ORDER_Acquire,
  OMP_MEMORY_ORDER_Release, OMP_MEMORY_ORDER_Relaxed, OMP_MEMORY_ORDER_Default];

def OMP_ORDER_concurrent : Value<"concurrent", 1>;
def OMP_ORDER_unknown : NoValue<"unknown", 2>;

def OMP_PROC_BIND_master : Value<"master", 2> {
  let maxVersion = 52;
  let instead = "'primary'";
}
def OMP_PROC_BIND_close : Value<"close", 3>;
def OMP_PROC_BIND_spread : Value<"spread", 4>;
def OMP_PROC_BIND_primary : Value<"primary", 5, 51>;
def OMP_PROC_BIND_default : EnumVal<"default", 6, false>;
def OMP_PROC_BIND_unknown : NoValue<"unknown", 7>;
defvar AffinityPolicies = [
  OMP_PROC_BIND_master, OMP_PROC_BIND_close, OMP_PROC_BIND_spread,
  OMP_PROC_BIND_primary, OMP_PROC_BIND_default, OMP_PROC_BIND_unknown];

def OMP_SCHEDULE_Static : Value<"static", 2>;
def OMP_SCHEDULE_Dynamic : Value<"dynamic", 3>;
def OMP_SCHEDULE_Guided : Value<"guided", 4>;
def OMP_SCHEDULE_Auto : Value<"auto", 5>;
def OMP_SCHEDULE_Runtime : Value<"runtime", 6>;
def OMP_SCHEDULE_Distribute : EnumVal<"distribute", 7, false>;
def OMP_SCHEDULE_Default : NoValue<"default", 8>;
defvar ScheduleKinds = [
  OMP_SCHEDULE_Static, OMP_SCHEDULE_Dynamic, OMP_SCHEDULE_Guided,
  OMP_SCHEDULE_Auto, OMP_SCHEDULE_Runtime, OMP_SCHEDULE_Distribute,
  OMP_SCHEDULE_Default];

//===-- Operands that several clauses share -------------------------------===//

def Condition : Operand<"condition", Expression, [TY_Logical]>;
def Count : Operand<"count", Expression, [Positive]>;
def ConstantCondition : Operand<"condition", Expression, [TY_Logical, TY_Constant]>;
def ConstantCount : Operand<"count", Expression, [Positive, TY_Constant]>;
def AnyValue : Operand<"value", Expression>;
def Handle : Operand<"variable", Subobject>;
def ChunkSize : Operand<"chunk_size", Expression, [Optional, Positive]>;

// 7.6.1. C++ may name a user-defined reduction "operator+".
defvar ReductionOperators = [
  Operator<"+", "add">,
  Operator<"-", "subtract", max = 52, use = "'+'">,
  Operator<"*", "multiply">,
  Operator<"&", "bit_and", [L_C]>,
  Operator<"|", "bit_or", [L_C]>,
  Operator<"^", "bit_xor", [L_C]>,
  Operator<"&&", "logical_and", [L_C]>,
  Operator<"||", "logical_or", [L_C]>,
  Operator<"iand", "bit_and", [L_Fortran]>,
  Operator<"ior", "bit_or", [L_Fortran]>,
  Operator<"ieor", "bit_xor", [L_Fortran]>,
  Operator<".and.", "logical_and", [L_Fortran]>,
  Operator<".or.", "logical_or", [L_Fortran]>,
  Operator<".eqv.", "equivalent", [L_Fortran]>,
  Operator<".neqv.", "not_equivalent", [L_Fortran]>,
  Keyword<"min">,
  Keyword<"max">];
def ReductionIdentifier : Operand<"reduction_identifier", Identifier,
                                  [Required, Ultimate], ReductionOperators> {
  let otherTextSince = 40;
}

def ReductionItems : ListOf<Subobject> { let partsSince = 45; }
def Locators : ListOf<Locator> { let otherTextSince = 50; }

def InductionIdentifier
    : Operand<"induction_identifier", Identifier, [Required, Ultimate],
              [Operator<"+", "add">, Operator<"*", "multiply">]>;

class Iterators<int min>
    : Choice<"iterator", [Call<"iterator", Iterator, min, many = true>]>;

def Mapper : Choice<"mapper", [Call<"mapper", Identifier, 50>]>;

class VariableCategory<int min> : Choice<"variable_category", [
  Keyword<"scalar">, Keyword<"aggregate", 50>, Keyword<"pointer", 50>,
  Operator<"allocatable", "allocatable", [L_Fortran], 50>, Keyword<"all", 52>],
  [Distinguishing], min>;

defvar DependenceTypes = [
  Keyword<"in">, Keyword<"out">, Keyword<"inout">,
  Keyword<"mutexinoutset", 50>, Keyword<"inoutset", 51>];

def DoacrossType
    : Choice<"dependence_type", Keywords<["source", "sink"]>.all, [Required]>;

//===-- Context selectors (9.2) -------------------------------------------===//

class NameList<string n, int min = 0> : Call<n, Expression, min, many = true>;

defvar DeviceTraits = [NameList<"kind">, NameList<"arch">, NameList<"isa">];

def : SelectorSet<Keyword<"construct">>;
def : SelectorSet<Keyword<"device">, DeviceTraits>;
def : SelectorSet<Keyword<"target_device", 51>, DeviceTraits # [
  Call<"device_num", Expression>, Call<"uid", Expression, 60>]>;
def : SelectorSet<Keyword<"implementation">, [
  NameList<"vendor">, NameList<"extension">, NameList<"requires", 51>,
  Call<"atomic_default_mem_order", Expression>, Keyword<"self_maps", 60>] #
  Keywords<["unified_address", "unified_shared_memory", "reverse_offload",
            "dynamic_allocators"]>.all, scored = true>;
def : SelectorSet<Keyword<"user">, [Call<"condition", Expression>], scored = true>;
