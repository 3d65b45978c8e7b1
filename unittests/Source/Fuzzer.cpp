//===- Fuzzer.cpp - libFuzzer's entry point; see scripts/fuzz -------------===//

#include "Exercise.h"

#include <cstdio>
#include <cstdlib>

using namespace frond::syntax;

static void run(std::string_view Text, HostLanguage Host) {
  // The size picks the options, so that any source file is a seed as it is.
  auto Pick = [&](const Grammar &G) {
    std::size_t I = Text.size() % (2 * G.Versions.size());
    return I < G.Versions.size() ? G.Versions[I] : AnyVersion;
  };
  SourceOptions Options;
  Options.Host = Host;
  Options.OpenMPVersion = Pick(getOpenMPGrammar());
  Options.OpenACCVersion = Pick(getOpenACCGrammar());
  for (const std::string &Fault : frond::test::exercise(Text, Options).Faults) {
    std::fprintf(stderr, "%s\n", Fault.c_str());
    std::abort();
  }
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, std::size_t Size) {
  std::string_view Text(Data, Size);
  guessHostLanguage(Text);
  for (HostLanguage Host : {HostLanguage::Cxx, HostLanguage::Fortran,
                            HostLanguage::FixedFormFortran})
    run(Text, Host);
  return 0;
}
