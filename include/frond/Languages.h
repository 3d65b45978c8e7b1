//===- Languages.h - OpenMP's and OpenACC's tables, alike -------*- C++ -*-===//
//
// For templates that serve both. These are the queries that have their language
// in their names; argument-dependent lookup finds the others.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LANGUAGES_H
#define FROND_LANGUAGES_H

#include "frond/OpenACC/ACC.h"
#include "frond/OpenMP/OMP.h"

namespace frond {
inline namespace FROND_LINKAGE {

struct OpenMPTables {
  using Directive = omp::Directive;
  using Clause = omp::Clause;
  using Property = omp::Property;
  static constexpr std::string_view Name = "OpenMP";
  static constexpr auto Versions = omp::getOpenMPVersions;
  static constexpr auto DirectiveKind = omp::getOpenMPDirectiveKind;
  static constexpr auto DirectiveName = omp::getOpenMPDirectiveName;
  static constexpr auto ClauseKind = omp::getOpenMPClauseKind;
  static constexpr auto ClauseName = omp::getOpenMPClauseName;
  static constexpr Directive NoDirective = omp::OMPD_unknown;
  static constexpr Clause NoClause = omp::OMPC_unknown;
};

struct OpenACCTables {
  using Directive = acc::Directive;
  using Clause = acc::Clause;
  using Property = acc::Property;
  static constexpr std::string_view Name = "OpenACC";
  static constexpr auto Versions = acc::getOpenACCVersions;
  static constexpr auto DirectiveKind = acc::getOpenACCDirectiveKind;
  static constexpr auto DirectiveName = acc::getOpenACCDirectiveName;
  static constexpr auto ClauseKind = acc::getOpenACCClauseKind;
  static constexpr auto ClauseName = acc::getOpenACCClauseName;
  static constexpr Directive NoDirective = acc::ACCD_unknown;
  static constexpr Clause NoClause = acc::ACCC_unknown;
};

} // namespace FROND_LINKAGE
} // namespace frond

#endif // FROND_LANGUAGES_H
