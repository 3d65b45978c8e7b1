//===- GenerateNests.cpp - Random affine loop nests -----------------------===//

// `frond-generate-nests SEED` prints a C program with no undefined behaviour.
// It calls a few nests, with odd sizes and with arrays that sometimes overlap,
// and prints a checksum after each call.

#include <iostream>
#include <random>
#include <string>
#include <vector>

namespace {

using std::string;
using std::to_string;

constexpr int NumKernels = 3, NumCalls = 6;

class NestGenerator {
public:
  explicit NestGenerator(unsigned Seed) : Random(Seed) {}

  void printProgram();

private:
  int pick(int Number) { return static_cast<int>(Random() % Number); }
  bool oneIn(int Number) { return pick(Number) == 0; }
  string choose(const std::vector<string> &Choices) {
    return Choices[pick(static_cast<int>(Choices.size()))];
  }

  /// Replaces each `$x` by a random piece of the kind x, from left to right.
  string fill(const string &Pattern);
  string make(char Kind);
  /// Some nests load their bounds and their arrays from a structure.
  string getOwner() { return HasFields && !oneIn(4) ? "g->" : ""; }
  string makeProduct();
  string makeElement();
  string makeValue();
  string makeLoop();
  string makeStatement();

  std::mt19937 Random;
  std::vector<string> Iterators;
  string Layout, IndexType;
  bool IsFloat = false;
  /// A plain nest is more likely to be tiled, and a wild one to be declined.
  bool IsWild = false;
  bool HasFields = false;
  int LoopsLeft = 0;
};

} // namespace

string NestGenerator::fill(const string &Pattern) {
  string Result;
  for (size_t I = 0; I != Pattern.size(); ++I)
    Result += Pattern[I] == '$' ? make(Pattern[++I]) : string(1, Pattern[I]);
  return Result;
}

string NestGenerator::make(char Kind) {
  switch (Kind) {
  case 'i':
    return Iterators.empty() ? "1" : choose(Iterators);
  case 'k':
    return to_string(1 + pick(3));
  case 'n':
    return getOwner() + choose({"n", "m"});
  case 'a':
    return getOwner() + choose({"a", "b", "c"});
  case 's':
    return choose({"s", "t"});
  case 'x':
    if (IsWild && oneIn(4))
      return fill(
          choose({"$i + $i", "$i / $k", "$i % 3", "2 * $i", "$i + p", "$n - $i",
                  "($i & 3)", "$k", "$i - $i", "(unsigned char)($i * 5) / 4",
                  "($i < p ? $i : p)", "($i + 1) % (m + 4)", "$i + $n / 2"}));
    return fill(choose({"$i", "$i", "$i", "$i", "$i + $k", "$i - 1"}));
  case 'c':
    return fill(choose({"$i < $i", "$i + $i < $n", "$i % 2 == 0", "$i != p",
                        "$i > p && $i < m - 2", "$i == $i || $i < 3", "p > 1",
                        "(unsigned)($i - 4) < 9u", "$e > $e", "$e > 9"}));
  case 'e':
    return makeElement();
  case 'v':
    return makeValue();
  default:
    return makeStatement();
  }
}

string NestGenerator::makeElement() {
  return fill(oneIn(6) ? choose({"v[$x]", "w[$x]"}) : Layout);
}

string NestGenerator::makeValue() {
  if (oneIn(5))
    return fill(choose({"$s", "$s + $e", "(T)($i - $i)", "$e + (T)($i * $i)"}));
  // A product of floats would soon overflow, and hide any difference.
  return fill(choose({"$e", IsFloat ? "$e / 4 - $e / 2" : "$e * $e + 1",
                      IsFloat ? "$e / 3" : "$e * 3 + $e"}));
}

string NestGenerator::makeLoop() {
  --LoopsLeft;
  string Name(1, static_cast<char>('i' + Iterators.size()));
  string Low = fill(choose({"0", "1", "1", "$k", "$i", "$i + 1"}));
  string High = fill(choose({"$n", "$n", "$n - 1", "$n - 1", "37", "$i + 2"}));
  string Guard, Step = IsWild && oneIn(4) ? make('k') : "1";
  if (IsWild && oneIn(4)) {
    Guard = fill("if ($i < live) ");
    High = choose({"x / d", "x % d + 9", "m + x / d / 4"});
  }
  string Head = oneIn(5) ? High + " - 1; " + Name + " >= " + Low + "; " + Name +
                               " -= " + Step
                         : Low + "; " + Name + choose({" < ", " < ", " <= "}) +
                               High + "; " + Name + " += " + Step;
  string Text =
      Guard + "for (" + IndexType + " " + Name + " = " + Head + ") {\n";
  Iterators.push_back(Name);
  if (Iterators.size() == 1 ? !oneIn(8) : Iterators.size() == 2 && oneIn(2))
    Text +=
        oneIn(3) ? fill("s = $k;\n" + makeLoop() + "$e = s;\n") : makeLoop();
  else
    Text += makeStatement();
  if (oneIn(3))
    Text += makeStatement();
  Iterators.pop_back();
  return Text + "}\n";
}

string NestGenerator::makeStatement() {
  if (LoopsLeft > 0 && Iterators.size() < 3 && oneIn(4))
    return makeLoop();
  if (IsWild && oneIn(2))
    return fill(choose(
        {"if ($c) {\n$e = $v;\n}\n", "$s = $v;\n",
         "if ($c) {\n$e += $v;\n} else {\n$e = $v;\n}\n",
         "if ($c) {\n$s = $v;\n}\n", "$e = $c ? $v : $v;\n",
         "{ T u = $e; $e = $v; $e = u; }\n",
         IsFloat ? "$e = sqrt($e - 1) > 2;\n" : "t = t > $e ? t : t + 1;\n",
         "if ($c) {\ns -= $e;\n}\n", "{ T u = $e; t = u > t ? u : t; }\n",
         "{ T u = s; s = t + $e; t = u; }\n",
         "memset(&$e, 0, $k * sizeof(T));\n",
         "memmove(&$e, &$e, m * sizeof(T));\n"}));
  return fill(
      choose({"$e = $v;\n", "$e += $v;\n", "$e += $v;\n", "s += $e;\n"}));
}

/// A perfect nest, in which an operand is often worth packing.
string NestGenerator::makeProduct() {
  string Text;
  for (const char *Name : {"i", "j", "k"}) {
    string Bounds = fill(choose({"0; @ < $n", "0; @ < $n", "$k; @ <= $n",
                                 "0; @ <= $i", "$i + 1; @ < $n"}));
    Text += "for (" + IndexType + " " + Name + " = " +
            Bounds.replace(Bounds.find('@'), 1, Name) + "; ++" + Name + ")\n";
    Iterators.emplace_back(Name);
  }
  Text += fill("a[i * r + j] += $a[($x) * r + k] * $a[(j + $k) * r + $x];\n");
  Iterators.clear();
  return Text;
}

void NestGenerator::printProgram() {
  IsFloat = oneIn(3);
  std::cout << "#include <errno.h>\n#include <math.h>\n#include <stdio.h>\n"
               "#include <string.h>\ntypedef "
            << (IsFloat ? "double" : choose({"unsigned", "unsigned long"}))
            << R"( T;
enum { Part = 1 << 16 };
static T pool[7 * Part];
struct fields { int n, m; T *a, *b, *c; } *volatile fields;
__attribute__((noinline)) void fill(void) {
  errno = 0;
  for (unsigned i = 0; i < 7 * Part; i++) pool[i] = i * 2654435761u >> 27;
}
__attribute__((noinline)) void show(T result) {
  unsigned long sum = errno;
  pool[0] = result;
  for (int i = 0; i < 7 * Part; i++) {
    unsigned long bits = 0;
    if (pool[i] == pool[i]) memcpy(&bits, &pool[i], sizeof(T));
    sum = sum * 31 + (bits ^ bits >> 32);
  }
  printf("%lx\n", sum);
}
)";
  string Calls;
  for (int Kernel = 0; Kernel != NumKernels; ++Kernel) {
    IsWild = oneIn(2);
    HasFields = oneIn(3);
    LoopsLeft = 3;
    IndexType = choose({"int", "int", "long"});
    Layout = choose({"$a[($x) * r + $x]", "((T(*)[80])$a)[$x][$x]",
                     "((T(*)[r])$a)[$x][$x]", "$a[($x) * (r + 1) + $x]"});
    string Name = "kernel" + to_string(Kernel);
    std::cout << "__attribute__((noinline)) T " << Name
              << "(int n, int m, int r, int p, int live, int x, int d,\n"
                 "T *a, T *b, T *c, T *v, T *w) {\nT s = 1, t = 2;\n"
                 "struct fields own = {n, m, a, b, c}, *g = (fields = &own, "
                 "fields);\n"
              << (oneIn(8) ? makeProduct() : makeLoop())
              << choose({"return 0", "return s", "return s + t"}) << ";\n}\n";
    for (int Call = 0; Call != NumCalls; ++Call) {
      Calls += "fill(); show(" + Name + "(";
      for (int Size = 0; Size != 2; ++Size)
        Calls += to_string(oneIn(5) ? pick(4) : 5 + pick(66)) + ", ";
      Calls += choose({"75, ", "150, ", "150, ", "33, "});
      Calls += to_string(pick(8) - 1) + ", ";
      Calls += choose(
          {"50, 100, 3", "9, -77, -2", "-9, 1, 0", "-9, -2147483647 - 1, -1"});
      for (int Array = 1; Array != 6; ++Array)
        Calls += ", pool + " +
                 (oneIn(15) ? "Part + " + choose({"0", "1", "75", "3000"})
                            : to_string(Array) + " * Part");
      Calls += "));\n";
    }
  }
  std::cout << "int main(void) {\n" << Calls << "}\n";
}

int main(int Argc, char **Argv) {
  if (Argc != 2) {
    std::cerr << "usage: frond-generate-nests SEED\n";
    return 2;
  }
  NestGenerator(std::stoul(Argv[1])).printProgram();
}
