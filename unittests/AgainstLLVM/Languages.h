//===- Languages.h - Frond's and LLVM's tables under one name ---*- C++ -*-===//
//
// Include it after Frond's tables. Queries that have the same name in every
// language are left to argument-dependent lookup.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_UNITTESTS_AGAINSTLLVM_LANGUAGES_H
#define FROND_UNITTESTS_AGAINSTLLVM_LANGUAGES_H

#include "Support/Enumerators.h"

#include "llvm/Frontend/OpenACC/ACC.h.inc"
#include "llvm/Frontend/OpenMP/OMP.h"

#include <map>
#include <string>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define DESCRIBE_TABLES(Side, Space, Language)                                 \
  struct Side {                                                                \
    static auto directives() {                                                 \
      return frond::test::enumerators<Space::Directive>();                     \
    }                                                                          \
    static auto clauses() {                                                    \
      return frond::test::enumerators<Space::Clause>();                        \
    }                                                                          \
    static auto findDirective(std::string_view Name) {                         \
      return Space::get##Language##DirectiveKindAndVersions(Name);             \
    }                                                                          \
    static auto findClause(std::string_view Name) {                            \
      return Space::get##Language##ClauseKindAndVersions(Name);                \
    }                                                                          \
    static std::string name(Space::Directive D, unsigned Version = 1) {        \
      return std::string(get##Language##DirectiveName(D, Version));            \
    }                                                                          \
    static std::string name(Space::Clause C, unsigned Version = 1) {           \
      return std::string(get##Language##ClauseName(C, Version));               \
    }                                                                          \
  }
// NOLINTEND(bugprone-macro-parentheses)

/// The name of one of LLVM's associations, of which ours have one more.
template <typename Association> std::string nameOfTheirs(Association A) {
  return std::map<Association, std::string>{
      {Association::Block, "Block"},
      {Association::Declaration, "Declaration"},
      {Association::Delimited, "Delimited"},
      {Association::LoopNest, "LoopNest"},
      {Association::LoopSeq, "LoopSeq"},
      {Association::None, "None"},
      {Association::Separating, "Separating"}}
      .at(A);
}

struct OpenMP {
  DESCRIBE_TABLES(Ours, frond::omp, OpenMP);
  DESCRIBE_TABLES(Theirs, llvm::omp, OpenMP);
};

struct OpenACC {
  DESCRIBE_TABLES(Ours, frond::acc, OpenACC);
  DESCRIBE_TABLES(Theirs, llvm::acc, OpenACC);
};

#endif // FROND_UNITTESTS_AGAINSTLLVM_LANGUAGES_H
