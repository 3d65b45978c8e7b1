//===- OMP.h - OpenMP's directives and clauses ------------------*- C++ -*-===//
//
// The enumerations and queries of namespace frond::omp; docs/tables.md lists
// them. No query allocates, and each takes any enumerator and any version.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_OPENMP_OMP_H
#define FROND_OPENMP_OMP_H

#include "frond/OpenMP/OMP.h.inc"

#ifdef FROND_HEADER_ONLY
#include "frond/OpenMP/OMP.cpp"
#endif

#endif // FROND_OPENMP_OMP_H
