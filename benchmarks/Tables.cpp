//===- Tables.cpp - The table queries beside LLVM's -----------------------===//
//
// Both sides call a static library with the same inputs: names that both know,
// in a random order too long for the branch predictor to learn. Times are for
// one query.
//
//===----------------------------------------------------------------------===//

#include "frond/OpenMP/OMP.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Frontend/OpenMP/OMP.h"

#include <benchmark/benchmark.h>

#include <random>
#include <vector>

namespace ours = frond::omp;
namespace peer = llvm::omp;

namespace {

constexpr unsigned Version = 52;
constexpr size_t NumInputs = size_t{1} << 15;

using Names = std::vector<std::string_view>;

/// The names of LLVM's directives that Frond has too and \p Keep accepts.
template <typename Predicate> Names commonDirectives(Predicate Keep) {
  Names Common;
  for (size_t I = 0; I != peer::Directive_enumSize; ++I) {
    std::string_view Name =
        peer::getOpenMPDirectiveName(static_cast<peer::Directive>(I), Version);
    ours::Directive D = ours::getOpenMPDirectiveKind(Name);
    if (D != ours::OMPD_unknown && Keep(D))
      Common.push_back(Name);
  }
  return Common;
}

Names directives() {
  return commonDirectives([](ours::Directive) { return true; });
}

Names compounds() {
  return commonDirectives([](ours::Directive D) {
    return !ours::isLeafConstruct(D) && !ours::isEndDirective(D);
  });
}

Names clauses() {
  Names Common;
  for (size_t I = 0; I != peer::Clause_enumSize; ++I) {
    std::string_view Name =
        peer::getOpenMPClauseName(static_cast<peer::Clause>(I), Version);
    if (ours::getOpenMPClauseKind(Name) != ours::OMPC_unknown)
      Common.push_back(Name);
  }
  return Common;
}

/// Draws from \p Pool, the same way on every call with one seed.
template <typename Function>
auto shuffled(const Names &Pool, Function Convert, unsigned Seed = 1) {
  std::mt19937 Random(Seed);
  std::vector<decltype(Convert(Pool[0]))> Inputs;
  Inputs.reserve(NumInputs);
  while (Inputs.size() != NumInputs)
    Inputs.push_back(Convert(Pool[Random() % Pool.size()]));
  return Inputs;
}

template <typename Input, typename Function>
void measure(benchmark::State &State, const std::vector<Input> &Inputs,
             Function Query) {
  while (State.KeepRunningBatch(NumInputs))
    for (const Input &In : Inputs)
      benchmark::DoNotOptimize(Query(In));
}

// What argument-dependent lookup cannot find, or what the two sides differ in.
struct Frond {
  static auto directive(std::string_view Name) {
    return ours::getOpenMPDirectiveKind(Name);
  }
  static auto clause(std::string_view Name) {
    return ours::getOpenMPClauseKind(Name);
  }
  static size_t countUnits(ours::Directive D) {
    return getLeafOrCompositeConstructs(D).size();
  }
};

struct Peer {
  static auto directive(std::string_view Name) {
    return peer::getOpenMPDirectiveKind(Name);
  }
  static auto clause(std::string_view Name) {
    return peer::getOpenMPClauseKind(Name);
  }
  static size_t countUnits(peer::Directive D) {
    llvm::SmallVector<peer::Directive, 8> Buffer;
    return getLeafOrCompositeConstructs(D, Buffer).size();
  }
};

std::string_view itself(std::string_view Name) { return Name; }

template <typename Side> void leaves(benchmark::State &State) {
  measure(State, shuffled(directives(), Side::directive),
          [](auto D) { return getLeafConstructs(D).size(); });
}

template <typename Side> void compound(benchmark::State &State) {
  auto Leaves = [](auto Name) {
    return getLeafConstructs(Side::directive(Name));
  };
  measure(State, shuffled(compounds(), Leaves),
          [](auto Parts) { return getCompoundConstruct(Parts); });
}

template <typename Side> void leafOrComposite(benchmark::State &State) {
  measure(State, shuffled(directives(), Side::directive),
          [](auto D) { return Side::countUnits(D); });
}

template <typename Side> void isComposite(benchmark::State &State) {
  measure(State, shuffled(directives(), Side::directive),
          [](auto D) { return isCompositeConstruct(D); });
}

template <typename Side> void directiveByName(benchmark::State &State) {
  measure(State, shuffled(directives(), itself),
          [](auto Name) { return Side::directive(Name); });
}

template <typename Side> void clauseByName(benchmark::State &State) {
  measure(State, shuffled(clauses(), itself),
          [](auto Name) { return Side::clause(Name); });
}

template <typename Side> void directiveName(benchmark::State &State) {
  measure(State, shuffled(directives(), Side::directive),
          [](auto D) { return getOpenMPDirectiveName(D, Version).size(); });
}

template <typename Side> void allowedClause(benchmark::State &State) {
  auto Directives = shuffled(directives(), Side::directive);
  auto Clauses = shuffled(clauses(), Side::clause, /*Seed=*/2);
  std::vector<
      std::pair<decltype(Side::directive("")), decltype(Side::clause(""))>>
      Pairs(NumInputs);
  for (size_t I = 0; I != NumInputs; ++I)
    Pairs[I] = {Directives[I], Clauses[I]};
  measure(State, Pairs, [](auto Pair) {
    return isAllowedClauseForDirective(Pair.first, Pair.second, Version);
  });
}

} // namespace

#define COMPARE(Case, Function)                                                \
  BENCHMARK_TEMPLATE(Function, Frond)->Name("Tables/" Case "/frond");          \
  BENCHMARK_TEMPLATE(Function, Peer)->Name("Tables/" Case "/peer")

COMPARE("Leaves", leaves);
COMPARE("Compound", compound);
COMPARE("LeafOrComposite", leafOrComposite);
COMPARE("IsComposite", isComposite);
COMPARE("DirectiveByName", directiveByName);
COMPARE("ClauseByName", clauseByName);
COMPARE("DirectiveName", directiveName);
COMPARE("AllowedClause", allowedClause);
