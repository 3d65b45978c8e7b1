//===- Tables.cpp - Asks about each directive name on standard input ------===//

#include "frond/OpenMP/OMP.h"

#include <iostream>

using namespace frond::omp;

int main() {
  std::ios::sync_with_stdio(false);
  for (std::string Name; std::getline(std::cin, Name);) {
    Directive D = getOpenMPDirectiveKind(Name);
    if (getCompoundConstruct(getLeafOrCompositeConstructs(D)) != D ||
        isAllowedClauseForDirective(D, OMPC_sizes, 50) ||
        getOpenMPDirectiveName(D, 60) != Name)
      return 1;
  }
}
