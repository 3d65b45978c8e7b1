//===- ACC.cpp - OpenACC's directives and clauses -------------------------===//

#include "frond/OpenACC/ACC.h"

#include "frond/OpenACC/ACC.inc"

namespace frond::acc {
inline namespace FROND_LINKAGE {

FROND_QUERY Span<Directive> getLeafConstructs(Directive D) {
  return detail::Queries::leaves(D);
}

FROND_QUERY Directive getCompoundConstruct(Span<Directive> Parts) {
  return detail::Queries::compose(Parts);
}

} // namespace FROND_LINKAGE
} // namespace frond::acc
