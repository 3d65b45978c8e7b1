//===- Choices.cpp - Random metadirectives, allocators and dependences ----===//

#include "Generator.h"

namespace frond::test {

/// Tasks that each read a range of cells, and write one.
std::string Generator::makeRangeTasks() {
  std::string Tasks;
  for (int I = below(8); I >= 0; --I) {
    std::string Step = number(1, 3), Low = amount(below(4)),
                High = amount(below(8));
    std::string Range =
        fill(pick({"$0 : $1 : $2", "$1 - 1 : $0 - 1 : -1"}), {Low, High, Step});
    // A transparent task hands its dependences down to a child.
    std::string Parent = oneIn(4) ? "#pragma omp task transparent "
                                    "depend(inout : one)\n"
                                  : "";
    Tasks += fill("$0#pragma omp task depend(iterator($1 k = $2), in : $3[k]) "
                  "depend(inout : $3[$4])\n"
                  "for (int k = $5; k < $6; k += $7)\n"
                  "$3[$4] = mix($3[$4] + $3[k] + $8[k]);\n",
                  {Parent, pick({"", "long", "signed char"}), Range, Out,
                   number(0, 7), Low, High, Step, In});
  }
  return "{\n" + Tasks + "}\n";
}

/// A recurrence, whose iterations only their dependences keep in order.
std::string Generator::makeIterationTasks() {
  return fill("#pragma omp taskloop$0\nfor (int k = $1; k < $2; k++) {\n"
              "#pragma omp task_iteration depend(in : $3[k - $1]) "
              "depend(out : $3[k])\n"
              "$3[k] = mix($3[k - $1] + $4[k]);\n}\n",
              {pick({"", " grainsize(1)", " grainsize(5)", " num_tasks(3)"}),
               amount(1 + below(4)), amount(below(90)), Out, In});
}

/// A loop whose directive is chosen at run time, with memory from an allocator.
std::string Generator::makeChoice() {
  std::string Sum = result("u64 @ = 1"), Clauses;
  for (int I = below(3); I >= 0; --I)
    Clauses += fill(" when(user = {condition(score($0) : $1)} : $2)",
                    {number(0, 3), amount(below(2)),
                     fill(pick({"parallel for reduction(+ : $0)", "nothing",
                                "parallel masked taskloop reduction(+ : $0)",
                                "target parallel loop reduction(+ : $0)"}),
                          {Sum})});
  return fill("{ u64 kept[$0];\n#pragma omp allocate(kept)\n"
              "#pragma omp metadirective$1\nfor (int k = 0; k < $0; k++) {\n"
              "u64 own = mix($2[k] + k);\n#pragma omp allocate(own) align(32)\n"
              "$3 += kept[k] = own;\n}\n"
              "for (int k = 0; k < $0; k++) $4[k] = kept[k];\n}\n",
              {amount(1 + below(40)), Clauses, In, Sum, Out});
}

} // namespace frond::test
