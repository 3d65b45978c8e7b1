//===- Scan.cpp - Running the two builders' scans -------------------------===//

#include <benchmark/benchmark.h>

#include <cstdint>
#include <numeric>
#include <vector>

// From EmitScans.cpp, through Clang at -O3.
using ScanFunction = void(int Size, const int64_t *In, int64_t *Out);
extern "C" ScanFunction scanByFrond, scanByPeer;
extern "C" void omp_set_num_threads(int);

namespace {

void scanSerially(int Size, const int64_t *In, int64_t *Out) {
  std::partial_sum(In + 1, In + Size, Out + 1);
}

void timeScan(benchmark::State &State, ScanFunction *Scan) {
  constexpr int Size = 10'000'001;
  std::vector<int64_t> In(Size), Out(Size), Expected(Size);
  std::iota(In.begin(), In.end(), -1000);
  scanSerially(Size, In.data(), Expected.data());
  omp_set_num_threads(2);
  for ([[maybe_unused]] auto Iteration : State) {
    Scan(Size, In.data(), Out.data());
    benchmark::ClobberMemory();
  }
  if (Out != Expected)
    State.SkipWithError("the sums are wrong");
}

const bool IsRegistered = [] {
  for (auto [Name, Scan] : {std::pair("Scan/10M/frond", &scanByFrond),
                            std::pair("Scan/10M/peer", &scanByPeer),
                            std::pair("Scan/10M/serial", &scanSerially)})
    benchmark::RegisterBenchmark(Name, timeScan, Scan)->UseRealTime();
  return true;
}();

} // namespace
