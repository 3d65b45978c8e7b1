//===- Harness.cpp - Running what the builder makes -----------------------===//

#include "Harness.h"

#include "Toy.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <mutex>
#include <set>

using namespace llvm;

namespace {

/// What one run has done. A fault shows as output.
struct Trace {
  std::mutex Lock;
  std::string Output;
  std::set<const int64_t *> Objects;

  void print(const std::string &Text) {
    std::scoped_lock Guard(Lock);
    Output += (Output.empty() ? "" : " ") + Text;
  }
  /// Says that \p Object \p Was live or not, and what it \p Is now.
  void change(const int64_t *Object, bool Was, bool Is) {
    std::unique_lock Guard(Lock);
    bool Found = Is ? !Objects.insert(Object).second : Objects.erase(Object);
    Guard.unlock();
    if (Found != Was)
      print(Was ? "[no object]" : "[built twice]");
  }
} Run;

thread_local std::vector<const int64_t *> Scopes;

} // namespace

extern "C" {
void omp_set_num_threads(int Number);
void omp_set_max_active_levels(int Levels);

void toyPrint(int64_t Number) { Run.print(std::to_string(Number)); }
void toyPrintReal(double Number) { Run.print(formatv("{0:e17}", Number)); }
void toyPrintBytes(const char *Start, size_t Size) {
  Run.print(utohexstr(xxh3_64bits(StringRef(Start, Size))));
}
void toyCheck(int64_t Holds, int64_t Line) {
  if (!Holds)
    Run.print(formatv("[line {0} fails]", Line));
}

void toyInit(int64_t *New) {
  Run.change(New, false, true);
  *New = 0;
}
void toyAssign(int64_t *To, const int64_t *From) {
  Run.change(To, true, true);
  Run.change(From, true, true);
  *To = *From;
}
void toyCopy(int64_t *New, const int64_t *From) {
  toyInit(New);
  toyAssign(New, From);
}
void toyDestroy(int64_t *Old) {
  Run.change(Old, true, false);
  *Old = -1;
}
void toyCombine(int64_t *Out, const int64_t *In) {
  Run.change(Out, true, true);
  Run.change(In, true, true);
  *Out += *In;
}
void toyIdentity(int64_t *New, const int64_t *Original) {
  Run.change(Original, true, true);
  toyInit(New);
}

// The objects that a block declares.
void toyEnter(int64_t *Start, size_t Size) {
  Scopes.push_back(Start);
  for (size_t I = 0; I != Size / sizeof *Start; ++I)
    toyInit(Start + I);
}
void toyLeave(int64_t *Start, size_t Size) {
  if (Scopes.empty() || Scopes.back() != Start)
    return Run.print("[out of order]");
  Scopes.pop_back();
  for (size_t I = 0; I != Size / sizeof *Start; ++I)
    toyDestroy(Start + I);
}
}

static std::vector<std::string> collect(const std::function<void()> &Entry,
                                        int Threads, unsigned Times) {
  std::set<std::string> Outputs;
  omp_set_num_threads(Threads);
  omp_set_max_active_levels(2);
  while (Times-- != 0) {
    Entry();
    if (!std::exchange(Run.Objects, {}).empty())
      Run.print("[never destroyed]");
    Outputs.insert(std::exchange(Run.Output, {}));
  }
  return {Outputs.begin(), Outputs.end()};
}

static std::function<void()> compile(const Program &P, bool Optimize) {
  Expected<std::function<void()>> Entry = P.compile(Optimize);
  if (Entry)
    return *Entry;
  ADD_FAILURE() << toString(Entry.takeError());
  return [] {};
}

static bool lower(Program &P, const std::string &Source,
                  bool HasFastPaths = true) {
  frond::ir::Builder OMP(P.IRB);
  emitToy(P, &OMP, Source);
  frond::ir::LoweringOptions Options;
  Options.FastPaths = HasFastPaths;
  std::string Errors = toString(OMP.finalize(Options));
  EXPECT_EQ(Errors, "");
  return Errors.empty();
}

static void expectRuns(const Program &P, bool Optimize,
                       const std::string &Expected, unsigned Times) {
  std::function<void()> Entry = compile(P, Optimize);
  for (int Threads : {1, 2, 3, 7})
    ASSERT_EQ(collect(Entry, Threads, Times), std::vector{Expected})
        << Threads << " threads" << (Optimize ? ", optimised" : "");
}

void expectOutput(const Program &P, const std::string &Expected,
                  unsigned Times) {
  for (bool Optimize : {false, true})
    expectRuns(P, Optimize, Expected, Times);
}

void expectOutput(const std::string &Source, const std::string &Expected,
                  unsigned Times) {
  SCOPED_TRACE(Source);
  if (Program Plain; lower(Plain, Source, /*HasFastPaths=*/false))
    expectOutput(Plain, Expected, Times);
  if (Program Fast; lower(Fast, Source))
    expectRuns(Fast, /*Optimize=*/true, Expected, Times);
}

void expectSerial(const std::string &Source, unsigned Times) {
  Program Serial;
  emitToy(Serial, nullptr, Source);
  std::string Expected = collect(compile(Serial, false), 1, 1).front();
  ASSERT_NE(Expected, "") << Source;
  ASSERT_EQ(Expected.find('['), std::string::npos) << Expected << Source;
  expectOutput(Source, Expected, Times);
}

std::vector<std::string> collectOutputs(const std::string &Source, int Threads,
                                        unsigned Times) {
  Program P;
  if (!lower(P, Source))
    return {};
  return collect(compile(P, true), Threads, Times);
}

std::string findErrors(const std::string &Source) {
  Program P;
  frond::ir::Builder OMP(P.IRB);
  emitToy(P, &OMP, Source);
  std::string Before = formatv("{0}", P.M);
  std::string Errors = toString(OMP.finalize());
  if (!Errors.empty()) {
    EXPECT_EQ(Before, formatv("{0}", P.M).str());
  }
  return Errors;
}

std::string substitute(std::string Text, const std::string &Hole,
                       const std::string &With) {
  for (size_t At = 0; (At = Text.find(Hole, At)) != std::string::npos;
       At += With.size())
    Text.replace(At, Hole.size(), With);
  return Text;
}

std::string forEach(const std::vector<std::string> &Choices,
                    const std::string &Text) {
  std::string All;
  for (const std::string &Choice : Choices)
    All += "{" + substitute(Text, "@", Choice) + "}\n";
  return All;
}
