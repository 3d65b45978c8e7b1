//===- Fuzzer.cpp - libFuzzer's entry point for markers; see scripts/fuzz -===//

#include "Sketch.h"

#include "frond/IR/Lower.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace frond::ir;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  LLVMContext Context;
  Module M("fuzzed", Context);
  writeSketch(M, {Data, Size});

  std::string Before = formatv("{0}", M);
  auto Demand = [&](bool Holds, const char *What) {
    if (Holds)
      return;
    errs() << Before << What << '\n';
    std::abort();
  };
  Demand(!verifyModule(M, &errs()), "the fuzzer wrote invalid IR");
  if (errorToBool(lowerMarkers(M))) {
    Demand(formatv("{0}", M).str() == Before, "a refused module was changed");
    return 0;
  }
  Demand(!verifyModule(M, &errs()), "the lowering left invalid IR");
  Demand(none_of(
             M, [](Function &F) { return F.getName().starts_with("__frond"); }),
         "the lowering left a marker");
  return 0;
}
