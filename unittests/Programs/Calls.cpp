//===- Calls.cpp - Random directives in functions that are called ---------===//

#include "Generator.h"

namespace frond::test {

/// Ways to write `value` to `*flag` and to read it back, such that a thread
/// that reads a value also sees all that came before its write.
Generator::Signalling Generator::makeSignalling() {
  switch (below(6)) {
  case 0:
    return {"#pragma omp flush" + pick({"", " release", " acq_rel"}) +
                "\n#pragma omp atomic write\n*flag = value;\n",
            "#pragma omp atomic read\nseen = *flag;\n#pragma omp flush" +
                pick({"", " acquire", " acq_rel"}) + "\n"};
  case 1: {
    std::string Enter = "#pragma omp critical" + pick({"", "(flag)"}) + "\n";
    return {Enter + "*flag = value;\n", Enter + "seen = *flag;\n"};
  }
  case 2: {
    std::string Guarded = "LOCK(set, &lock);\n$0\nLOCK(unset, &lock);\n";
    return {fill(Guarded, {"*flag = value;"}),
            fill(Guarded, {"seen = *flag;"})};
  }
  default:
    return {fill(pick({"#pragma omp atomic write $0\n*flag = value;\n",
                       "#pragma omp atomic update $0\n*flag += 1;\n",
                       "#pragma omp atomic compare $0\n"
                       "if (*flag < value) { *flag = value; }\n"}),
                 {pick({"seq_cst", "release"})}),
            fill(pick({"#pragma omp atomic read $0\nseen = *flag;\n",
                       "#pragma omp atomic capture $0\nseen = *flag |= 0;\n"}),
                 {pick({"seq_cst", "acquire"})})};
  }
}

/// Iterations that take turns at plain data. Only called functions order them.
/// A thread may wait for a whole time slice, so there are few turns.
std::string Generator::makeTurns() {
  Signalling Way = makeSignalling();
  std::string Flag = globalResult("int @");
  std::string Data = oneIn(4) ? result("u64 @ = 1") : globalResult("u64 @");
  // A function may be told of the flag, or know it.
  std::string Own = oneIn(3) ? "flag = &" + Flag + ";\n" : "";
  std::string Give =
      define(fill("void @(int *flag, int value) {\n$0$1}\n", {Own, Way.Write}));
  std::string Wait = define(fill("void @(int *flag, int value) {\n$0int seen;\n"
                                 "do {\n$1} while (seen < value);\n}\n",
                                 {Own, Way.Read}));
  std::string Turn = fill("$0(&$1, k);\n$2 = mix($2 + k);\n$3(&$1, k + 1);\n",
                          {Wait, Flag, Data, Give});
  std::string Use = fill("$0[1] += $1 + $2[1];\n", {Out, Data, In});
  return fill("#pragma omp parallel for schedule($0) num_threads(2)\n"
              "for (int k = 0; k < $1; k++) {\n$2}\n$3",
              {pick({"static, 1", "static, 2", "monotonic: dynamic"}),
               amount(3 + below(4)), Turn, Use});
}

/// Worksharing in a function that a team calls several times without waiting.
/// Each call has cells and a sum of its own.
std::string Generator::makeOrphans() {
  std::string Work;
  switch (below(4)) {
  case 0:
    Work = fill("#pragma omp sections reduction(+ : sum[0 : 1])$0\n{\n"
                "*sum += out[0] = mix(in[1]);\n#pragma omp section\n"
                "*sum += out[1] = mix(in[2] + n);\n}\n",
                {pick({"", " nowait"})});
    break;
  case 1: {
    // Two static loops of one size give a thread the same iterations.
    std::string Head = fill("#pragma omp for schedule(static$0) nowait",
                            {pick({"", ", 1", ", 5"})});
    Work = fill("$0\nfor (int k = 0; k < n; k++) out[k] = mix(in[k] + k);\n"
                "$0 reduction(^ : sum[0 : 1])\n"
                "for (int k = 0; k < n; k++) *sum ^= out[k];\n",
                {Head});
    break;
  }
  default:
    Work = fill("#pragma omp for$0$1 reduction(+ : sum[0 : 1])$2\n"
                "for ($3 k = n; k > 0; k--)\n"
                "*sum += out[k - 1] = mix(in[k] + k);\n",
                {pick({"", " simd"}), makeSchedule(), pick({"", " nowait"}),
                 pick({"int", "unsigned", "unsigned char"})});
  }
  if (oneIn(2))
    Work += fill("#pragma omp for$0 reduction(max : $1) nowait\n"
                 "for (int k = 0; k < n; k++)\n"
                 "if ($1 < mix(in[k] + k)) $1 = mix(in[k] + k);\n"
                 "#pragma omp barrier\n",
                 {makeSchedule(), globalResult("u64 @")});
  if (oneIn(2))
    Work += "#pragma omp single nowait\nout[63] += n;\n";
  std::string Callee = define(
      "void @(u64 *in, u64 *out, u64 *sum, int n, int one) {\n" + Work + "}\n");
  return fill("for (int call = 0; call < $0; call++)\n"
              "$1($2, $3 + 64 * call, $4 + call, $5 + call, one);\n"
              "#pragma omp barrier\n",
              {amount(1 + below(12)), Callee, In, Out,
               result("u64 @[12] = {1, 2}"), amount(below(50))});
}

} // namespace frond::test
