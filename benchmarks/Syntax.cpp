//===- Syntax.cpp - Parsing, checking and splitting a directive -----------===//
//
// Times are for one directive. LLVM has no parser to compare with, so the peer
// of Parse/... is the least that one would do: look up the directive's name.
//
//===----------------------------------------------------------------------===//

#include "AgainstLLVM/Decomposition.h"

#include "frond/Syntax/Checker.h"
#include "frond/Syntax/Parser.h"
#include "frond/Syntax/Splitter.h"
#include "llvm/Frontend/OpenMP/OMP.h"

#include <benchmark/benchmark.h>

#include <random>

using namespace frond::syntax;

namespace {

/// Lines of the kind that applications hold, "#pragma omp " included in their
/// length; the counter "bytes" gives the average.
constexpr std::string_view Typical[] = {
    "parallel",
    "parallel for",
    "parallel for private(i, j)",
    "parallel for reduction(+:sum)",
    "parallel for schedule(dynamic, 4) private(tmp) shared(a, b)",
    "parallel for collapse(2) schedule(static) reduction(max:err)",
    "parallel default(none) shared(n, x, y) private(tid)",
    "parallel num_threads(nthreads) if(n > 1000)",
    "parallel for private(i, j, k) shared(grid, next) schedule(guided)",
    "parallel for default(shared) firstprivate(alpha) reduction(+:norm)",
    "parallel sections",
    "for",
    "for schedule(static) nowait",
    "for firstprivate(scale) lastprivate(last)",
    "simd reduction(+:dot) aligned(left, right : 64) simdlen(8)",
    "section",
    "single",
    "masked",
    "barrier",
    "critical(update)",
    "atomic",
    "atomic capture",
    "task firstprivate(node) shared(result)",
    "task depend(in: a[i]) depend(out: b[i])",
    "task depend(inout: tile[k][k]) priority(1) untied if(depth < cutoff)",
    "taskwait",
    "taskloop grainsize(64) shared(data)",
    "threadprivate(counter, seed)",
    "declare simd uniform(a) linear(i:1) notinbranch",
    "target map(to: a[0:n], b[0:n]) map(from: c[0:n])",
    "target data map(tofrom: grid[0:size]) device(dev)",
    "target enter data map(alloc: work[:n])",
    "target update from(result[0:count])",
    "target teams num_teams(num_blocks) thread_limit(256) is_device_ptr(out)",
    "target teams distribute parallel for",
    "target teams distribute parallel for collapse(3) map(to: u[0:nx * ny])",
    "target teams distribute parallel for simd map(tofrom:s) reduction(+:s)",
};

constexpr std::size_t NumInputs = std::size_t{1} << 15;

/// Draws from the mix in an order too long for the branch predictor to learn.
template <typename Function> auto shuffled(Function Convert) {
  std::vector<decltype(Convert(Typical[0]))> Inputs;
  std::mt19937 Random(1);
  while (Inputs.size() != NumInputs)
    Inputs.push_back(Convert(Typical[Random() % std::size(Typical)]));
  return Inputs;
}

void parseAndCheck(benchmark::State &State) {
  std::vector<std::string> Lines = shuffled(
      [](std::string_view Text) { return "#pragma omp " + std::string(Text); });
  DirectiveTree Tree;
  DiagnosticList Diags;
  while (State.KeepRunningBatch(NumInputs))
    for (const std::string &Line : Lines) {
      parse(getOpenMPGrammar(), HostLanguage::C, Line, Tree, Diags);
      benchmark::DoNotOptimize(check(Tree, 60, Diags));
    }
  if (!Diags.empty())
    State.SkipWithError(Diags.front().Message.c_str());
  for (const std::string &Line : Lines)
    State.counters["bytes"].value += double(Line.size()) / NumInputs;
}

void lookUpName(benchmark::State &State) {
  std::vector<std::string> Names = shuffled([](std::string_view Text) {
    DirectiveTree Tree;
    DiagnosticList Diags;
    parse(getOpenMPGrammar(), HostLanguage::C, Text, Tree, Diags);
    return std::string(Tree.root().name());
  });
  while (State.KeepRunningBatch(NumInputs))
    for (const std::string &Name : Names)
      benchmark::DoNotOptimize(llvm::omp::getOpenMPDirectiveKind(Name));
}

// Both sides start from clauses that are already parsed. Frond's result is used
// again, as its interface intends; LLVM's can only be made anew.
void split(benchmark::State &State, std::string_view Text, bool IsPeer) {
  DirectiveTree Tree;
  DiagnosticList Diags;
  parse(getOpenMPGrammar(), HostLanguage::C, Text, Tree, Diags);
  frond::test::Decomposition Peer(Tree.root());
  SplitDirective Result;
  if (!Result.split(Tree.root(), {52, {}}) || Peer.run() == 0)
    State.SkipWithError("the directive does not split");
  else if (IsPeer)
    while (State.KeepRunning())
      benchmark::DoNotOptimize(Peer.run());
  else
    while (State.KeepRunning())
      benchmark::DoNotOptimize(Result.split(Tree.root(), {52, {}}));
}

} // namespace

BENCHMARK(parseAndCheck)->Name("Parse/Typical/frond");
BENCHMARK(lookUpName)->Name("Parse/Typical/peer");

#define COMPARE(Case, Text)                                                    \
  BENCHMARK_CAPTURE(split, , Text, false)->Name("Split/" Case "/frond");       \
  BENCHMARK_CAPTURE(split, , Text, true)->Name("Split/" Case "/peer")

COMPARE("TwoLeaves", "parallel for private(t) firstprivate(a) reduction(+:sum) "
                     "schedule(static)");
COMPARE("SixLeaves",
        "target teams distribute parallel for simd map(to: x[0:n]) "
        "firstprivate(a) reduction(+:sum) collapse(2)");
