// Splits a directive, puts one together, and reads a kernel's name.

#include "frond/OpenMP/KernelName.h"
#include "frond/OpenMP/OMP.h"

#include <iostream>

using namespace frond::omp;

int main() {
  Directive D = getOpenMPDirectiveKind("target teams distribute parallel for");
  for (Directive Part : getLeafOrCompositeConstructs(D))
    std::cout << getOpenMPDirectiveName(Part) << '\n';

  D = getCompoundConstruct({OMPD_parallel, OMPD_for_simd});
  if (isAllowedClauseForDirective(D, OMPC_nowait, 60))
    std::cout << getOpenMPDirectiveName(D) << " takes nowait\n";

  std::cout << prettifyFunctionName("__omp_offloading_10_2f__Z1fi_l7") << '\n';
}
