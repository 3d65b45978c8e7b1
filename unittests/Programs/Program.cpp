//===- Program.cpp - Random functions and block constructs ----------------===//

#include "Generator.h"

namespace frond::test {

std::string fill(std::string_view Pattern,
                 std::initializer_list<std::string> Values) {
  std::string Text;
  for (std::size_t I = 0; I != Pattern.size(); ++I)
    if (Pattern[I] == '$')
      Text += Values.begin()[Pattern[++I] - '0'];
    else
      Text += Pattern[I];
  return Text;
}

std::string Generator::amount(int Value) {
  return fill(pick({"($0)", "($0 * one)"}), {std::to_string(Value)});
}

std::string Generator::declare(const std::string &Pattern) {
  std::string Name = "v" + std::to_string(NumVariables++), Text = Pattern;
  Declarations += Text.replace(Text.find('@'), 1, Name) + ";\n";
  return Name;
}

std::string Generator::result(const std::string &Pattern) {
  std::string Name = declare((oneIn(4) ? "static " : "") + Pattern);
  Checks += fill("sum = digest(sum, &$0, sizeof $0);\n", {Name});
  return Name;
}

std::string Generator::declareGlobal(const std::string &Pattern) {
  std::string Name = ProgramName + "_" + std::to_string(NumVariables++);
  std::string Text = pick({"", "static "}) + Pattern;
  Text.replace(Text.find('@'), 1, Name);
  Globals += Text + (Text.back() == '\n' ? "" : ";\n");
  return Name;
}

std::string Generator::globalResult(const std::string &Pattern) {
  std::string Name = declareGlobal(Pattern);
  Checks += fill("sum = mix(sum + $0);\n", {Name});
  return Name;
}

std::string Generator::define(const std::string &Pattern) {
  return declareGlobal("__attribute__((noinline)) " + Pattern);
}

void Generator::advance() {
  In = Out;
  Out = result("u64 @[CELLS] = {0}");
}

std::string Generator::makeSections(const std::string &Name) {
  std::string Sum = result("u64 @ = 1"), Last = result("u64 @ = 1"), Body;
  for (int I = below(5); I >= 0; --I)
    Body += fill("$0$1 = mix($2[$3] + $4);\n$5 += $1;\n$6[$4] = $1;\n",
                 {Body.empty() && oneIn(2) ? "" : "#pragma omp section\n", Last,
                  In, number(0, 15), std::to_string(I), Sum, Out});
  return fill("#pragma omp $0 reduction(+ : $1) lastprivate($2)\n{\n$3}\n",
              {Name, Sum, Last, Body});
}

/// Tasks whose dependences leave them only the serial order's result.
std::string Generator::makeTasks() {
  std::string Sum = result("u64 @ = 1"), Tasks;
  for (int I = below(8); I >= 0; --I)
    Tasks += fill("#pragma omp task depend(in : $0[$1]) depend(inout : $0[$2 : "
                  "1]) in_reduction(+ : $3)$4\n"
                  "$3 += $0[$2] = mix($0[$1] + $0[$2] + $5[step]);\nstep++;\n",
                  {Out, number(0, 3), number(0, 3), Sum,
                   pick({"", "", " if(!one)", " final(one)", " untied",
                         " priority(step % 3)", " untied priority(9 - step)"}),
                   In});
  return fill("{ int step = 0;\n#pragma omp taskgroup task_reduction(+ : "
              "$0)\n{\n$1}\n}\n",
              {Sum, Tasks});
}

/// Work for one thread of a team, which may start a team of its own.
std::string Generator::makeOneThread(int Level) {
  std::string Work = fill("$0[$1] = mix($2[$3] + 1);\n",
                          {Out, number(0, 15), In, number(0, 15)});
  if (oneIn(3)) {
    std::string Target = Out;
    return fill(
        "{ u64 mine = 0;\n#pragma omp single copyprivate(mine)\n"
        "{ mine = mix($0[3]);\n$1}\n"
        "#pragma omp for\nfor (int k = 16; k < 40; k++) $2[k] = mine;\n}\n",
        {In, Work, Target});
  }
  if (Level < 2 && oneIn(2))
    Work += makeStatement(/*IsInTeam=*/false, Level + 1);
  return fill(pick({"#pragma omp single\n{\n$0}\n",
                    "#pragma omp single nowait\n{\n$0}\n#pragma omp barrier\n",
                    "#pragma omp masked filter(one - 1)\n{\n$0}\n#pragma omp "
                    "barrier\n"}),
              {Work});
}

std::string Generator::makeParallel(int Level) {
  // What every thread does must come to the same if only one does it.
  std::string Copy = declare("int @ = " + number(0, 30));
  std::string Bits = result("unsigned @ = 1");
  std::string Text = fill("#pragma omp parallel firstprivate($0) reduction(| : "
                          "$1)$2\n{\n$1 |= 2u << $0;\n",
                          {Copy, Bits,
                           pick({"", "", " num_threads(one + 2)", " if(one)",
                                 " if(!one)", " default(shared)"})});
  for (int Count = 1 + below(3); Count != 0; --Count)
    Text += makeStatement(/*IsInTeam=*/true, Level);
  return Text + "}\n";
}

std::string Generator::makeStatement(bool IsInTeam, int Level) {
  advance();
  std::string Parallel = IsInTeam ? "" : "parallel ";
  switch (below(25)) {
  case 19:
  case 20:
    return (IsInTeam ? "#pragma omp single\n" : "") + makeForwardDependences();
  case 21:
  case 22:
    return IsInTeam ? makeOrphans()
                    : "#pragma omp parallel\n{\n" + makeOrphans() + "}\n";
  case 23:
  case 24:
    return IsInTeam ? makeLoop("for", true) : makeTurns();
  case 16:
  case 17:
  case 18:
    return (IsInTeam ? "#pragma omp single\n" : "") + makeOrderCheck();
  case 10:
    return fill("#pragma omp $0single\n$1",
                {Parallel, oneIn(2) ? makeRangeTasks() : makeIterationTasks()});
  case 11:
    return IsInTeam ? makeLoop("for", true) : makeChoice();
  case 12:
    return fill("#pragma omp $0single\n$1", {Parallel, makeTasks()});
  case 13:
    return makeLoop(
        Parallel + pick({"single taskloop", "single taskloop simd"}), false);
  case 14:
    // A league cannot start inside a team.
    if (!IsInTeam && Level == 0)
      return makeLoop(
          pick(
              {"teams distribute num_teams(2)",
               "teams distribute parallel for num_teams(2)",
               "teams distribute parallel for simd",
               "target teams distribute simd num_teams(2) defaultmap(tofrom)"}),
          false);
    [[fallthrough]];
  default:
    return makeLoop(Parallel + "for", IsInTeam);
  case 0:
    return makeSections(Parallel + "sections");
  case 1:
    return makeScan(Parallel + pick({"for", "for simd"}));
  case 2:
    return makeDoacross(Parallel + "for");
  case 3:
  case 4:
  case 5:
    return IsInTeam ? makeOneThread(Level) : makeParallel(Level);
  case 6:
    if (!IsInTeam)
      return oneIn(4) ? makeScan("simd") : makeLoop("simd", false);
    [[fallthrough]];
  case 7:
    return makeLoop(Parallel + "for simd", IsInTeam);
  }
}

std::string Generator::writeProgram(const std::string &Name) {
  ProgramName = Name;
  Out = declare("u64 @[CELLS] = {1, 2, 3, 4, 5, 6, 7, 8, 9}");
  std::string Body;
  for (int Count = 1 + below(3); Count != 0; --Count)
    Body += makeStatement(/*IsInTeam=*/false, 0);
  return fill(
      "$4static u64 $0(int one) {\nu64 sum = 0;\n$1$2$3return sum;\n}\n\n",
      {Name, Declarations, Body, Checks, Globals});
}

} // namespace frond::test
