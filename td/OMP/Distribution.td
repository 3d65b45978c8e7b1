//===- Distribution.td - OpenMP's clauses on compound constructs ----------===//
//
// 19.2, and 17.2 of 5.2: the exceptions to each clause's `distribution`.
//
//===----------------------------------------------------------------------===//

def : Shield<[OMP_Distribute], OMPC_Ordered>;
def : Shield<[OMP_Parallel], OMPC_NoWait, 0, 52>;
def : Shield<[OMP_Parallel], OMPC_InReduction, 0, 52>;
def : Shield<[OMP_Target], OMPC_Copyin, 0, 52>;

defvar Teams = [OMP_Parallel, OMP_Teams];

def : Yield<[OMP_Teams], OMPC_FirstPrivate, [OMP_Distribute]>;
def : Yield<[OMP_Parallel], OMPC_FirstPrivate,
            SharedLoops # [OMP_Sections, OMP_Single, OMP_TaskLoop]>;
def : Withhold<[OMP_Target], OMPC_FirstPrivate, [OMPC_LastPrivate, OMPC_Map]>;
def : Imply<Teams, OMPC_FirstPrivate, OMPC_Shared>;

def : Imply<Teams, OMPC_LastPrivate, OMPC_Shared, [OMPC_FirstPrivate]>;
def : Imply<[OMP_Target], OMPC_LastPrivate, OMPC_Map, [OMPC_Map], "tofrom">;

def : Yield<[OMP_Parallel], OMPC_Reduction,
            SharedLoops # [OMP_Sections, OMP_Loop, OMP_TaskLoop]>;
def : Yield<[OMP_Teams], OMPC_Reduction, [OMP_Loop]>;
def : Imply<Teams, OMPC_Reduction, OMPC_Shared> { let wholeVariable = true; }
def : Imply<[OMP_Target], OMPC_Reduction, OMPC_Map, [OMPC_Map], "tofrom">;

def : PassOn<[OMP_TaskLoop], OMPC_InReduction, OMPC_Reduction>;

def : ActsAs<OMPC_Linear, [OMPC_FirstPrivate, OMPC_LastPrivate],
             [OMPC_LastPrivate]>;
