//===- Clauses.td - OpenACC's clauses and their syntax --------------------===//

def DataClause : Property<"DataClause">;

class AccClause<string s, int min, Form f, list<string> aliases = []>
    : Clause<!foreach(a, [s] # aliases, Spelling<a>)> {
  let minVersion = min;
  let form = f;
}

class UniqueClause<string s, int min, Form f> : AccClause<s, min, f> {
  let isUnique = true;
}

class Switch<string s, int min> : Clause<[Spelling<s>]> {
  let minVersion = min;
}

def Variables : Form<[ListOf<Subobject>]>;
def Condition : Operand<"condition", Expression>;
def AnyValue : Operand<"value", Expression>;
def Count : Operand<"count", Expression, [Positive]>;

def ACCC_Unknown : Clause<[Spelling<"unknown">]> { let isDefault = true; }

//===-- Data --------------------------------------------------------------===//

class CopyClause<string s, list<Operand> before>
    : AccClause<s, 0, Form<[ListOf<Subobject>], before>,
                ["p" # s, "present_or_" # s]>;

def Always : Flag<"always", 34>;
def AlwaysIn : Flag<"alwaysin", 34>;
def AlwaysOut : Flag<"alwaysout", 34>;
def Capture : Flag<"capture", 34>;
def ReadOnly : Flag<"readonly", 27>;
def Zero : Flag<"zero", 30>;

let properties = [DataClause] in {
  def ACCC_Copy : CopyClause<"copy", [Always, AlwaysIn, AlwaysOut, Capture]>;
  def ACCC_Copyin : CopyClause<"copyin", [Always, AlwaysIn, ReadOnly, Capture]>;
  def ACCC_Copyout : CopyClause<"copyout", [Always, AlwaysOut, Zero, Capture]>;
  def ACCC_Create : CopyClause<"create", [Zero, Capture]>;
  def ACCC_Attach : AccClause<"attach", 26, Variables>;
  def ACCC_Delete : AccClause<"delete", 20, Variables>;
  def ACCC_Detach : AccClause<"detach", 26, Variables>;
  def ACCC_DevicePtr : AccClause<"deviceptr", 0, Variables>;
  def ACCC_DeviceResident : AccClause<"device_resident", 0, Variables>;
  def ACCC_Link : AccClause<"link", 20, Variables>;
  def ACCC_NoCreate : AccClause<"no_create", 26, Variables>;
  def ACCC_Present : AccClause<"present", 0, Variables>;
}

def ACC_Default_none : EnumVal<"none", 1, true> { let isDefault = true; }
def ACC_Default_present : EnumVal<"present", 0, true> { let minVersion = 25; }
defvar Defaults = [ACC_Default_none, ACC_Default_present];
def ACCC_Default : UniqueClause<"default", 20, Form<[Choice<"kind", Defaults>]>> {
  let enumClauseValue = "DefaultValue";
  let allowedClauseValues = Defaults;
}

def ACCC_Device : AccClause<"device", 0, Variables>;
def ACCC_Host : AccClause<"host", 0, Variables>;
def ACCC_UseDevice : AccClause<"use_device", 0, Variables>;
def ACCC_Finalize : Switch<"finalize", 25>;
def ACCC_IfPresent : Switch<"if_present", 25>;

let isPrivatizing = true in {
  def ACCC_FirstPrivate : AccClause<"firstprivate", 0, Variables>;

  let distribution = InnermostLeaf in {
    def ACCC_Private : AccClause<"private", 0, Variables>;
    def ACCC_Reduction : AccClause<"reduction", 0, Form<[ListOf<Subobject>], [
      Choice<"reduction_identifier", [
        Operator<"+", "add">, Operator<"*", "multiply">,
        Keyword<"min">, Keyword<"max">,
        Operator<"&", "bit_and", [L_C]>, Operator<"iand", "bit_and", [L_Fortran]>,
        Operator<"|", "bit_or", [L_C]>, Operator<"ior", "bit_or", [L_Fortran]>,
        Operator<"^", "bit_xor", [L_C]>, Operator<"ieor", "bit_xor", [L_Fortran]>,
        Operator<"&&", "logical_and", [L_C]>,
        Operator<".and.", "logical_and", [L_Fortran]>,
        Operator<"||", "logical_or", [L_C]>,
        Operator<".or.", "logical_or", [L_Fortran]>,
        Operator<".eqv.", "equivalent", [L_Fortran]>,
        Operator<".neqv.", "not_equivalent", [L_Fortran]>], [Required]>]>>;
  }
}

//===-- Execution ---------------------------------------------------------===//

def Queues : ListOf<Expression, [FirstLabelLeads]> {
  let labels = Keywords<["devnum", "queues"], 30>.all;
}

def ACCC_Async : UniqueClause<"async", 0, OptionalForm<[AnyValue]>>;
def ACCC_Wait : AccClause<"wait", 20, OptionalForm<[Queues]>>;
def ACCC_If : UniqueClause<"if", 0, Form<[Condition]>>;
def ACCC_Self : AccClause<"self", 20, OptionalForm<[Condition]>>;
def ACCC_NumGangs : UniqueClause<"num_gangs", 0,
  Form<[ListOf<Expression, [Positive], since = 33>]>>;
def ACCC_NumWorkers : UniqueClause<"num_workers", 0, Form<[Count]>>;
def ACCC_VectorLength : UniqueClause<"vector_length", 0, Form<[Count]>>;

// The clauses after it apply only to the devices that it names.
def ACCC_DeviceType
    : AccClause<"device_type", 20, Form<[ListOf<Expression>]>, ["dtype"]> {
  let startsGroup = true;
}
def ACCC_DeviceNum : UniqueClause<"device_num", 25, Form<[AnyValue]>>;
def ACCC_DefaultAsync : UniqueClause<"default_async", 25, Form<[AnyValue]>>;

//===-- Loops and routines ------------------------------------------------===//

def GangArguments : ListOf<Expression, [LabelledByDefault], since = 20> {
  let labels = Keywords<["num", "static"], 20>.all # [Keyword<"dim", 33>];
}
class Width<string label> : Operand<"count", Expression, [Positive]> {
  let labels = [Keyword<label, 20>];
}

def ACCC_Gang : UniqueClause<"gang", 0, OptionalForm<[GangArguments]>>;
def ACCC_Worker : UniqueClause<"worker", 0, OptionalForm<[Width<"num">]>>;
def ACCC_Vector : UniqueClause<"vector", 0, OptionalForm<[Width<"length">]>>;
def ACCC_Auto : Switch<"auto", 20>;
def ACCC_Independent : Switch<"independent", 0>;
def ACCC_Seq : Switch<"seq", 0>;
def ACCC_Collapse
    : UniqueClause<"collapse", 0, Form<[Count], [Flag<"force", 33>]>>;
def ACCC_Tile : UniqueClause<"tile", 20, Form<[ListOf<Expression, [Positive]>]>>;
def ACCC_Bind : UniqueClause<"bind", 20, Form<[AnyValue]>>;
def ACCC_NoHost : Switch<"nohost", 20>;

//===-- Atomics -----------------------------------------------------------===//

let isUnique = true in {
  def ACCC_Capture : Switch<"capture", 20>;
  def ACCC_Read : Switch<"read", 20>;
  def ACCC_Update : Switch<"update", 20>;
  def ACCC_Write : Switch<"write", 20>;
}
