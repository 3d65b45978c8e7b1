// The least that a description needs, and two leaves.

include "DirectiveBase.td"

def Toy : DirectiveLanguage {
  let name = "Toy";
  let cppNamespace = "toy";
  let directivePrefix = "D_";
  let clausePrefix = "C_";
  let makeEnumAvailableInNamespace = true;
  let versions = [10, 20, 30];
}

class Word<string s> : Clause<[Spelling<s>]>;
class Leaf<string s, Association a = AS_Block> : Directive<[Spelling<s>]> {
  let association = a;
  let category = CA_Executable;
}
class Compound<string s, list<Directive> ds> : Directive<[Spelling<s>]> {
  let leafConstructs = ds;
}

let isDefault = true in {
  def NoClause : Word<"unknown">;
  def NoDirective : Leaf<"unknown", AS_None>;
}

def Size : Word<"size">;
def Fork : Leaf<"fork">;
def Walk : Leaf<"walk", AS_LoopNest> {
  let allowedOnceClauses = [VersionedClause<Size, 20>];
}
