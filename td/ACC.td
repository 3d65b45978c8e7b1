//===- ACC.td - OpenACC 1.0 to 3.4 ----------------------------------------===//
//
// What 1.0 already had carries no version.
//
//===----------------------------------------------------------------------===//

include "DirectiveBase.td"

def OpenACC : DirectiveLanguage {
  let name = "OpenACC";
  let cppNamespace = "acc";
  let directivePrefix = "ACCD_";
  let clausePrefix = "ACCC_";
  let wordPrefix = "ACCW_";
  let makeEnumAvailableInNamespace = true;
  let versions = [10, 20, 25, 26, 27, 30, 31, 32, 33, 34];
  let handWrittenQueries = ["getLeafConstructs", "getCompoundConstruct"];
}

def : OptionalBlanks;

include "ACC/Clauses.td"
include "ACC/Directives.td"
include "ACC/Rules.td"
