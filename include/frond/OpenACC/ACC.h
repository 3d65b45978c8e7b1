//===- ACC.h - OpenACC's directives and clauses -----------------*- C++ -*-===//
//
// The enumerations and queries of namespace frond::acc; docs/tables.md lists
// them. No query allocates, and each takes any enumerator and any version.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_OPENACC_ACC_H
#define FROND_OPENACC_ACC_H

#include "frond/OpenACC/ACC.h.inc"

#ifdef FROND_HEADER_ONLY
#include "frond/OpenACC/ACC.cpp"
#endif

#endif // FROND_OPENACC_ACC_H
