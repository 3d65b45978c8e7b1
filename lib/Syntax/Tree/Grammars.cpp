//===- Grammars.cpp - The grammars of OpenMP and OpenACC ------------------===//

#include "frond/OpenACC/ACC.h"
#include "frond/OpenMP/OMP.h"

#include "frond/OpenACC/ACCSyntax.inc"
#include "frond/OpenMP/OMPSyntax.inc"

namespace frond::syntax {

const Grammar &getOpenMPGrammar() { return omp::grammar::Root; }
const Grammar &getOpenACCGrammar() { return acc::grammar::Root; }

} // namespace frond::syntax
