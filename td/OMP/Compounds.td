//===- Compounds.td - The rules that give OpenMP's compound names ---------===//
//
// 19.1 and Appendix D. A name has the versions that its rule, its first leaf
// and its remainder all have, so most rules need no version of their own.
//
//===----------------------------------------------------------------------===//

defvar SharedLoops = [OMP_For, OMP_Do];
defvar DataDirectives =
    [OMP_TargetData, OMP_TargetEnterData, OMP_TargetExitData, OMP_TargetUpdate];
defvar DeviceDirectives = [OMP_Target] # DataDirectives;

//===-- Composite names ---------------------------------------------------===//

def : Composition<SharedLoops # [OMP_Distribute, OMP_TaskLoop], [OMP_Simd]>;
def : Composition<[OMP_Distribute], [OMP_Parallel]> {
  let thenOneOf = SharedLoops;
  let mayEnd = false;
}

//===-- Combined names up to 5.2 ------------------------------------------===//

def : Composition<[OMP_Parallel],
                  SharedLoops # [OMP_Sections, OMP_Workshare, OMP_Loop, OMP_Masked]>;
def : Composition<[OMP_Teams], [OMP_Distribute, OMP_Loop]>;
def : Composition<[OMP_Target], [OMP_Teams]>;
def : Composition<[OMP_Target], [OMP_Simd], 45>;
def : Composition<[OMP_Target], [OMP_Parallel], 45> {
  let thenOneOf = SharedLoops # [OMP_Loop];
}
def : Composition<[OMP_Parallel], [OMP_Master], 50>;
def : Composition<[OMP_Master, OMP_Masked], [OMP_TaskLoop], 50>;

//===-- Combined names of 6.0 ---------------------------------------------===//

defvar Parallelizing = [OMP_Loop, OMP_Parallel, OMP_Simd];
defvar Tasking = [OMP_Task, OMP_TaskLoop];

def : Composition<[OMP_Parallel],
                  [OMP_Single, OMP_Simd] # Tasking # DeviceDirectives, 60>;
def : Composition<[OMP_Masked, OMP_Single],
                  Parallelizing # Tasking # DeviceDirectives, 60>;
def : Composition<[OMP_Target], Parallelizing # Tasking, 60>;
def : Composition<[OMP_Task, OMP_TargetData], Parallelizing, 60>;
def : Composition<[OMP_Teams], [OMP_Parallel, OMP_Workdistribute], 60>;

// No device directive is met in a target region, and a name has at most one
// leaf that enters a mapping and one that exits it.
def : NeverAfter<[OMP_Target], DataDirectives>;
def : NeverAfter<[OMP_TargetData],
                 [OMP_Target, OMP_TargetEnterData, OMP_TargetExitData]>;
