//===- Directives.td - OpenACC's directives -------------------------------===//

def Compute : Property<"Compute">;
// It may not be inside a compute construct.
def HostOnly : Property<"HostOnly">;
// In Fortran its block is one statement, and its end directive is optional.
def OneStatement : Property<"OneStatement">;

class AccDirective<string s, int min, Association a, Category c = CA_Executable>
    : Directive<[Spelling<s>]> {
  let minVersion = min;
  let association = a;
  let category = c;
}

def ACC_Unknown : AccDirective<"unknown", 0, AS_None, CA_Utility> {
  let isDefault = true;
}

defvar CopyClauses = [
  ACCC_Copy, ACCC_Copyin, ACCC_Copyout, ACCC_Create, ACCC_DevicePtr, ACCC_Present];
defvar RegionDataClauses = CopyClauses # [ACCC_Attach, ACCC_NoCreate];
defvar Queueing = [ACCC_Async, ACCC_Wait];
defvar Sizes = [ACCC_NumGangs, ACCC_NumWorkers, ACCC_VectorLength];
defvar Levels = [ACCC_Gang, ACCC_Worker, ACCC_Vector];
defvar Privates = [ACCC_FirstPrivate, ACCC_Private, ACCC_Reduction];

//===-- Compute constructs and loops --------------------------------------===//

class ComputeConstruct<string s, int min, list<VersionedClause> own>
    : AccDirective<s, min, AS_Block> {
  let properties = [Compute];
  let allowedClauses = own # Clauses<RegionDataClauses # Queueing #
                                     [ACCC_Default, ACCC_DeviceType, ACCC_If]>.all;
  let allowedOnceClauses = Clauses<[ACCC_Self], 27>.all;
}

def ACC_Parallel : ComputeConstruct<"parallel", 0, Clauses<Sizes # Privates>.all>;
def ACC_Serial : ComputeConstruct<"serial", 26, Clauses<Privates>.all>;
def ACC_Kernels : ComputeConstruct<"kernels", 0, Clauses<Sizes, 25>.all>;

def ACC_Loop : AccDirective<"loop", 0, AS_LoopNest> {
  let allowedClauses = Clauses<Levels # [
    ACCC_Collapse, ACCC_DeviceType, ACCC_Private, ACCC_Reduction, ACCC_Tile]>.all;
  let allowedExclusiveClauses =
      Clauses<[ACCC_Auto, ACCC_Independent, ACCC_Seq]>.all;
}

def ACC_Cache : AccDirective<"cache", 0, AS_None> {
  let form = Form<[ListOf<Subobject>], [ReadOnly]>;
}

def ACC_Atomic : AccDirective<"atomic", 20, AS_Block> {
  let properties = [OneStatement];
  let allowedClauses = Clauses<[ACCC_If], 34>.all;
  let allowedExclusiveClauses =
      Clauses<[ACCC_Capture, ACCC_Read, ACCC_Update, ACCC_Write]>.all;
}

//===-- Data --------------------------------------------------------------===//

def ACC_Data : AccDirective<"data", 0, AS_Block> {
  let allowedClauses = Clauses<RegionDataClauses # [ACCC_If]>.all #
                       Clauses<[ACCC_Default], 27>.all #
                       Clauses<Queueing # [ACCC_DeviceType], 32>.all;
}

def ACC_EnterData : AccDirective<"enter data", 20, AS_None> {
  let allowedClauses = Clauses<Queueing # [ACCC_If]>.all;
  let requiredClauses = Clauses<[ACCC_Attach, ACCC_Copyin, ACCC_Create]>.all;
}

def ACC_ExitData : AccDirective<"exit data", 20, AS_None> {
  let allowedClauses = Clauses<Queueing # [ACCC_Finalize, ACCC_If]>.all;
  let requiredClauses = Clauses<[ACCC_Copyout, ACCC_Delete, ACCC_Detach]>.all;
}

def ACC_HostData : AccDirective<"host_data", 0, AS_Block> {
  let allowedClauses = Clauses<[ACCC_If, ACCC_IfPresent], 26>.all;
  let requiredClauses = Clauses<[ACCC_UseDevice]>.all;
}

def ACC_Declare : AccDirective<"declare", 0, AS_None, CA_Declarative> {
  let requiredClauses =
      Clauses<CopyClauses # [ACCC_DeviceResident, ACCC_Link]>.all;
}

// Here "self" means "host", and takes variables in place of a condition.
def UpdateSelf : VersionedClause<ACCC_Self> { let form = Variables; }
def ACC_Update : AccDirective<"update", 0, AS_None> {
  let allowedClauses =
      Clauses<Queueing # [ACCC_DeviceType, ACCC_If, ACCC_IfPresent]>.all;
  let requiredClauses = Clauses<[ACCC_Device, ACCC_Host]>.all # [UpdateSelf];
}

//===-- The runtime, queues and routines ----------------------------------===//

let properties = [HostOnly],
    allowedClauses = Clauses<[ACCC_DeviceNum, ACCC_DeviceType]>.all #
                     Clauses<[ACCC_If], 30>.all in {
  def ACC_Init : AccDirective<"init", 25, AS_None>;
  def ACC_Shutdown : AccDirective<"shutdown", 25, AS_None>;
}

def ACC_Set : AccDirective<"set", 25, AS_None> {
  let properties = [HostOnly];
  let allowedClauses = Clauses<[ACCC_If], 30>.all;
  let allowedOnceClauses = Clauses<[ACCC_DeviceType]>.all;
  let requiredClauses =
      Clauses<[ACCC_DefaultAsync, ACCC_DeviceNum, ACCC_DeviceType]>.all;
}

def ACC_Wait : AccDirective<"wait", 0, AS_None> {
  let form = OptionalForm<[Queues]>;
  let allowedClauses = Clauses<[ACCC_Async], 20>.all # Clauses<[ACCC_If], 30>.all;
}

def ACC_Routine : AccDirective<"routine", 20, AS_Declaration, CA_Declarative> {
  let form = OptionalForm<[Operand<"name", Identifier>]>;
  let allowedClauses = Clauses<[ACCC_Bind, ACCC_DeviceType, ACCC_NoHost]>.all;
  let allowedExclusiveClauses = Clauses<Levels # [ACCC_Seq]>.all;
}
