//===- Rules.td - OpenACC's combined constructs and restrictions ----------===//

defvar ComputeConstructs = [ACC_Parallel, ACC_Serial, ACC_Kernels];

def : Composition<ComputeConstructs, [ACC_Loop]>;

// A reduction on a combined construct brings its variable back to the host.
def : Imply<ComputeConstructs, ACCC_Reduction, ACCC_Copy, RegionDataClauses>;

def : InGroups<[ACC_Parallel, ACC_Kernels], Queueing # Sizes>;
def : InGroups<[ACC_Serial, ACC_Data, ACC_Update], Queueing>;
def : InGroups<[ACC_Loop], Levels # [
  ACCC_Auto, ACCC_Collapse, ACCC_Independent, ACCC_Seq, ACCC_Tile]>;
def : InGroups<[ACC_Routine], Levels # [ACCC_Bind, ACCC_Seq]>;

def : AtLeastOne<[ACC_Data], Each<RegionDataClauses # [ACCC_Default]>.all, 27, 33>;
def : Conflict<[ACC_Loop], With<ACCC_Seq>, Each<Levels>.all>;

// Only a kernels construct leaves the sizes to its loops.
foreach w = [With<ACCC_Worker, ["count"]>, With<ACCC_Gang, ["num"]>] in
  def : Forbid<[ACC_Parallel, ACC_Serial, ACC_Routine], w>;
def : Forbid<[ACC_Serial, ACC_Routine], With<ACCC_Vector, ["count"]>>;
def : Conflict<[ACC_Kernels], With<ACCC_Gang, ["num"]>, [With<ACCC_NumGangs>]>;
def : Conflict<[ACC_Kernels], With<ACCC_Worker, ["count"]>,
               [With<ACCC_NumWorkers>]>;
def : Conflict<[ACC_Kernels], With<ACCC_Vector, ["count"]>,
               [With<ACCC_VectorLength>]>;

def : Forbid<[ACC_Kernels], With<ACCC_Gang, ["dim"]>>;
def : Forbid<[ACC_Routine], With<ACCC_Gang, ["static"]>>;
let message = "gangs have 1, 2 or 3 dimensions" in {
  def : Forbid<Anywhere, Where<ACCC_Gang, Outside<1, 3>, ["dim"]>>;
  def : Forbid<[ACC_Parallel], MoreThan<3, ACCC_NumGangs>>;
}
def : Forbid<[ACC_Kernels], MoreThan<1, ACCC_NumGangs>>;
def : Conflict<[ACC_Parallel], MoreThan<1, ACCC_NumGangs>, [With<ACCC_Reduction>]>;
def : Conflict<[ACC_Loop], Where<ACCC_Gang, Outside<1, 1>, ["dim"]>,
               [With<ACCC_Reduction>]>;

def : AtLeastOne<[ACC_Routine], Each<Levels # [ACCC_Seq]>.all, 25>;
def : Forbid<[ACC_Set], MoreThan<1, ACCC_DeviceType>,
             say = "'set' takes only one device type">;

def : Forbid<[ACC_EnterData], With<ACCC_Copyin, ["capture"]>>;
def : Forbid<[ACC_EnterData], With<ACCC_Create, ["capture"]>>;
def : Forbid<[ACC_ExitData], With<ACCC_Copyout, ["capture", "zero"]>>;

def : Clash<[ACCC_Private], [ACCC_FirstPrivate, ACCC_Reduction]>;
defvar Declared = CopyClauses # [ACCC_DeviceResident, ACCC_Link];
foreach c = Declared in
  def : ClashOn<[ACC_Declare], c, Declared>;
