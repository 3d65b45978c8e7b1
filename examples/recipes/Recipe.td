// A small directive language for data pipelines: `#pragma recipe retry batch`.

include "DirectiveBase.td"

def Recipe : DirectiveLanguage {
  let name = "Recipe";
  let outerNamespace = "example";
  let cppNamespace = "recipe";
  let directivePrefix = "RD_";
  let clausePrefix = "RC_";
  let makeEnumAvailableInNamespace = true;
  let versions = [10, 20];
}

def RC_Unknown : Clause<[Spelling<"unknown">]> { let isDefault = true; }
def RC_Size : Clause<[Spelling<"size">]>;
def RC_Times : Clause<[Spelling<"times">]>;
def RC_Key : Clause<[Spelling<"key">]> { let minVersion = 20; }

let category = CA_Executable in {
  def RD_Unknown : Directive<[Spelling<"unknown">]> {
    let association = AS_None;
    let isDefault = true;
  }
  def RD_Cache : Directive<[Spelling<"cache">]> {
    let association = AS_Block;
    let allowedClauses = [VersionedClause<RC_Key>];
  }
  def RD_Retry : Directive<[Spelling<"retry">]> {
    let association = AS_Block;
    let allowedOnceClauses = [VersionedClause<RC_Times>];
  }
  def RD_Batch : Directive<[Spelling<"batch">]> {
    let association = AS_LoopNest;
    let requiredClauses = [VersionedClause<RC_Size>];
  }
}

// These give "cache retry", "retry batch", "cache batch" and "cache retry batch".
def : Composition<[RD_Cache], [RD_Retry]>;
def : Composition<[RD_Cache, RD_Retry], [RD_Batch]>;
