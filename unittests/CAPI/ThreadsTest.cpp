//===- ThreadsTest.cpp - Every library, from several threads at once ------===//
//
// `scripts/sanitize thread` runs this under ThreadSanitizer.
//
//===----------------------------------------------------------------------===//

#include "Client.h"

#include <future>

/// All that the libraries say about some inputs. \p Shared is only read.
static std::string describeAll(const Parsed &Shared) {
  std::string Said =
      Leaves(Shared).text() + take(FrondPrintNode(Shared.root()));
  Diagnostics Diags;
  FrondCheckDirective(Shared.Tree.get(), 45, nullptr, Diags.get());

  for (FrondLanguageRef L : {FrondGetOpenMP(), FrondGetOpenACC()})
    for (FrondDirective D = 0; D < FrondGetNumDirectives(L); D += 7) {
      Parsed P(FrondGetDirectiveName(L, D, 0) + std::string(" private(x) iff"),
               FrondHostFortran, L);
      FrondCheckDirective(P.Tree.get(), 0, nullptr, Diags.get());
      Said += Leaves(P).text();
    }
  Said += take(FrondPrettifyFunctionName("__omp_offloading_1_2__Z1fi_l7", 29));

  for (const char *Name :
       {"test/CC/Run/tasks.c", "test/CC/Errors/directives.c",
        "test/Check/Inputs/cancel_in_nowait_loop.invalid.f90",
        "test/Check/Inputs/fixed_sentinel_forms.valid.f"}) {
    std::string Text = readFile(Name);
    FrondCheckSource(Name, Text.data(), Text.size(), 0, 0, Diags.get());
  }

  MarkedModule M(readFile("examples/ir/markers.ll"));
  EXPECT_EQ(FrondLowerMarkers(M.Module, Diags.get()), FrondSuccess);
  return Said + M.text() + testing::PrintToString(Diags.places());
}

TEST(Threads, AllGetTheSameAnswers) {
  Parsed Shared("target teams loop reduction(+: s) bind(teams)");
  // They come first, so that they meet whatever is set up on first use.
  std::vector<std::future<std::string>> Answers;
  for (int I = 0; I != 8; ++I)
    Answers.push_back(
        std::async(std::launch::async, describeAll, std::cref(Shared)));
  std::string Alone = describeAll(Shared);
  for (std::future<std::string> &Answer : Answers)
    EXPECT_EQ(Answer.get(), Alone);
}
