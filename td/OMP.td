//===- OMP.td - OpenMP 3.1 to 6.0 -----------------------------------------===//
//
// Section numbers in these files are those of OpenMP 6.0. What 3.1 already had
// carries no version.
//
//===----------------------------------------------------------------------===//

include "DirectiveBase.td"

def OpenMP : DirectiveLanguage {
  let name = "OpenMP";
  let cppNamespace = "omp";
  let directivePrefix = "OMPD_";
  let clausePrefix = "OMPC_";
  let wordPrefix = "OMPW_";
  let makeEnumAvailableInNamespace = true;
  let versions = [31, 40, 45, 50, 51, 52, 60];
  let handWrittenQueries = ["getLeafConstructs", "getCompoundConstruct"];
}

def : NameModifiers<60>;
def : PlusSeparators<60>;
def : EndClausesUpFront<52>;
def : OptionalBlanks {
  let isDeprecated = true;
  let instead = "blanks between the words";
}

include "OMP/Values.td"
include "OMP/Clauses.td"
include "OMP/Directives.td"
include "OMP/Compounds.td"
include "OMP/Distribution.td"
include "OMP/Restrictions.td"
