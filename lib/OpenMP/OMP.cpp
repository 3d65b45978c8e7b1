//===- OMP.cpp - OpenMP's directives and clauses --------------------------===//

#include "frond/OpenMP/OMP.h"

#include "frond/OpenMP/OMP.inc"

namespace frond::omp {
inline namespace FROND_LINKAGE {

FROND_QUERY Span<Directive> getLeafConstructs(Directive D) {
  return detail::Queries::leaves(D);
}

FROND_QUERY Directive getCompoundConstruct(Span<Directive> Parts) {
  return detail::Queries::compose(Parts);
}

} // namespace FROND_LINKAGE
} // namespace frond::omp
