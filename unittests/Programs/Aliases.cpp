//===- Aliases.cpp - Random loops that read what they write ---------------===//

#include "Generator.h"

namespace frond::test {

/// A serial loop over \p Var, whose index takes values below \p Count.
Generator::SerialLoop Generator::makeSerialLoop(const std::string &Var,
                                                const std::string &Count) {
  struct Form {
    const char *Head, *Index;
  };
  static constexpr Form Forms[] = {
      {"$0 $1 = 0; $1 < $2; $1++", "$0"},
      {"$0 $1 = 1; $1 <= $2; ++$1", "($0 - 1)"},
      {"$0 $1 = $2; $1-- > 0;", "$0"},
      {"$0 $1 = $2; $1--;", "$0"},
      {"$0 $1 = $2; $1 > 0; $1--", "($0 - 1)"},
      {"$0 $1 = $2; $1 != 0; --$1", "($0 - 1)"},
      {"$0 $1 = $2 - 1; $1 != ($0)-1; $1--", "$0"},
      {"$0 $1 = $2; $1 >= 2; $1 -= 2", "($0 - 2)"}};
  const Form &Chosen = Forms[below(std::size(Forms))];
  std::string Type = pick({"unsigned", "unsigned", "unsigned short",
                           "unsigned char", "size_t", "int", "short", "long"});
  return {"for (" + fill(Chosen.Head, {Type, Var, "(" + Type + ")" + Count}) +
              ")\n",
          fill(Chosen.Index, {Var})};
}

/// A serial loop over a row of its own, which reads an element that looks
/// invariant and that it may write.
void Generator::addSweep(Construct &C) {
  constexpr int Length = 12;
  std::string Type = pick({"unsigned", "u64", "unsigned char"});
  std::string Rows =
      declareGlobal(fill("$0 @[CELLS][$1]", {Type, std::to_string(Length)}));
  SerialLoop Loop = makeSerialLoop("e", amount(below(Length + 1)));
  std::string Pivot = amount(below(Length));
  std::string Read = pick({"row[$0]", "row[$0]", "*other", "other[0] * 3"});
  C.Body +=
      fill("{ $0 *row = $1[cell], *other = row + $2;\n*other += v;\n"
           "$3row[$4] $5 $6 + $4 + 1;\nfor (int e = 0; e < $7; e++) v = v * 3 "
           "+ row[e];\n}\n",
           {Type, Rows, Pivot, Loop.Head, Loop.Index, pick({"+=", "^=", "="}),
            fill(Read, {Pivot}), std::to_string(Length)});
}

/// A simd loop whose dependences all lead to a later statement, which OpenMP
/// preserves. That holds if the offsets that can meet never rise.
std::string Generator::makeForwardDependences() {
  int Stride = 1 + below(3);
  std::vector<int> Offsets;
  for (int Remainder = 0; Remainder != Stride; ++Remainder)
    Offsets.push_back(Remainder + Stride * (1 + below(5)));
  std::string Body;
  for (int Count = 2 + below(4); Count != 0; --Count) {
    int &Offset = Offsets[below(Stride)];
    Body +=
        fill(pick({"x[$0 * k + $1] = in[k] + k + $2;\n",
                   "out[k] += x[$0 * k + $1] ^ $2;\n",
                   "x[$0 * k + $1] += in[k] + $2;\n"}),
             {std::to_string(Stride), std::to_string(Offset), number(1, 9)});
    Offset -= Stride * below(Offset / Stride + 1);
  }
  std::string Type = pick({"unsigned", "u64", "unsigned short"});
  std::string Kernel = define(
      fill("void @($0 *x, u64 *in, u64 *out, int n) {\n#pragma omp simd$1\n"
           "for ($2 k = 0; k < n; k++) {\n$3}\n}\n",
           {Type, pick({"", "", " simdlen(4)", " safelen(16)"}),
            pick({"int", "long", "unsigned"}), Body}));
  return fill("$0($1, $2, $3, $4);\n",
              {Kernel, result(Type + " @[320] = {3, 1, 4, 1, 5, 9, 2, 6}"), In,
               Out, amount(below(100))});
}

} // namespace frond::test
