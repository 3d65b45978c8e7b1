// A third language, to show that the parser knows only what a description says.

include "DirectiveBase.td"

def Pipeline : DirectiveLanguage {
  let name = "Pipeline";
  let cppNamespace = "pipe";
  let directivePrefix = "PD_";
  let clausePrefix = "PC_";
  let makeEnumAvailableInNamespace = true;
  let versions = [10, 20];
}

def NoClause : Clause<[Spelling<"unknown">]> { let isDefault = true; }
def Keep : Clause<[Spelling<"keep">]> { let form = Form<[ListOf<Variable>]>; }
def Emit : Clause<[Spelling<"emit">]> {
  let form = Form<[ListOf<Subobject>], [Flag<"sorted", 20>]>;
}
let isUnique = true, form = Form<[Operand<"count", Expression, [Positive]>]> in {
  def Size : Clause<[Spelling<"size">]> { let distribution = InnermostLeaf; }
  def Limit : Clause<[Spelling<"limit">]>;
}

let category = CA_Executable, association = AS_Block in {
  def NoDirective : Directive<[Spelling<"unknown">]> { let isDefault = true; }
  def Stage : Directive<[Spelling<"stage">]> {
    let allowedClauses = Clauses<[Keep, Size]>.all;
  }
  def Batch : Directive<[Spelling<"batch">]> {
    let allowedClauses = Clauses<[Emit, Limit, Size]>.all;
  }
}

def : NameModifiers<20>;
def : Composition<[Stage], [Batch]>;
def : Imply<[Stage], Emit, Keep> { let wholeVariable = true; }
def : NotAbove<Anywhere, With<Size>, With<Limit>>;
def : Forbid<Anywhere, MoreThan<1, Emit, HasSection>, say = "one section at most">;
