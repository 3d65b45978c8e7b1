//===- Loops.cpp - Random loop constructs ---------------------------------===//

#include "Generator.h"

namespace frond::test {

void Generator::addLoop(Nest &N, bool MustBeRectangular) {
  struct Kind {
    const char *Type, *Base;
  };
  // Each leaves room for a step past either end.
  static constexpr Kind Kinds[] = {{"int", "0"},
                                   {"long", "0"},
                                   {"int", "-7"},
                                   {"int", "2147483600"},
                                   {"unsigned", "4u"},
                                   {"unsigned short", "4"},
                                   {"unsigned short", "65515"},
                                   {"unsigned char", "4"},
                                   {"unsigned char", "235"},
                                   {"unsigned", "4294967200u"},
                                   {"short", "-300"},
                                   {"signed char", "-9"},
                                   {"unsigned char", "120"},
                                   {"long", "-9000000000"},
                                   {"size_t", "9ul"},
                                   {"u64", "0xffffffffffffff00"},
                                   {"struct pair *", "(pairs + 8)"}};
  bool Follows = !N.Outer.empty() && !MustBeRectangular && oneIn(2);
  int Choice = Follows ? N.OuterKind : below(oneIn(2) ? 2 : std::size(Kinds));
  std::string Type = Kinds[Choice].Type, Base = Kinds[Choice].Base;
  auto At = [&](int Offset) { return fill("$0 + $1", {Base, amount(Offset)}); };

  int Low = below(6), High = oneIn(12) ? below(6) : 6 + below(Extent - 6);
  int Step = Follows || oneIn(2) ? 1 : 1 + below(4);
  std::string From = At(Low), To = At(High);
  if (Follows) {
    N.IsRectangular = false;
    std::string Bound =
        fill(pick({"$0", "15 - $0", "$0 * 1", "-1 * $0 + 15"}), {N.Outer});
    (oneIn(2) ? From : To) = Bound;
  }

  bool Outlives = oneIn(3);
  std::string Var =
      Outlives ? declare(Type + " @") : "i" + std::to_string(N.Depth);
  if (Outlives)
    N.Declared.push_back(Var);
  if (Outlives && Type.back() != '*')
    N.Outliving.push_back(Var);
  bool CountsUp = !oneIn(3);
  if (!CountsUp)
    std::swap(From, To);
  std::string Test = CountsUp
                         ? pick({"$0 < $1", "$0 <= $1", "$1 > $0", "$1 >= $0"})
                         : pick({"$0 > $1", "$0 >= $1", "$1 < $0", "$1 <= $0"});
  std::string Increment =
      CountsUp ? pick({"$0 += $1", "$0 = $0 + $1", "$0 = $1 + $0", "$0 -= -$1"})
               : pick({"$0 -= $1", "$0 = $0 - $1", "$0 += -$1"});
  if (Step == 1 && oneIn(2)) {
    Increment = CountsUp ? pick({"$0++", "++$0"}) : pick({"$0--", "--$0"});
    if (!Follows && Low <= High && oneIn(3))
      Test = "$0 != $1";
  }
  bool IsInclusive = Test.find("<=") != std::string::npos ||
                     Test.find(">=") != std::string::npos;
  std::vector<Iteration> Iterations;
  for (const Iteration &Outer : N.Iterations)
    for (int Index = 0; Index * Step < High - Low + IsInclusive; ++Index) {
      Iteration &Inner = Iterations.emplace_back(Outer);
      Inner.Key.push_back(Index);
      Inner.Cell = Outer.Cell * Extent +
                   (CountsUp ? Low + Index * Step : High - Index * Step);
    }
  N.Iterations = std::move(Iterations);
  N.Heads += fill("for ($0 $1 = $2; $3; $4)\n",
                  {Outlives ? "" : Type, Var, From, fill(Test, {Var, To}),
                   fill(Increment, {Var, Follows ? "1" : amount(Step)})});
  N.Cell = fill("($0) * 16 + (int)($1 - $2)", {N.Cell, Var, Base});
  ++N.Depth;
  if (Base == "0" && Step == 1) {
    N.Outer = Var;
    N.OuterKind = Choice;
  }
}

Generator::Nest Generator::makeNest(int Depth, bool MustBeRectangular) {
  Nest N;
  while (N.Depth != Depth)
    addLoop(N, MustBeRectangular);
  return N;
}

std::string Generator::makeSchedule() {
  return fill(
      pick({"", " schedule(static)", " schedule(static, $0)",
            " schedule(dynamic)", " schedule(dynamic, $0)",
            " schedule(monotonic: dynamic, $0)", " schedule(guided, $0)",
            " schedule(auto)", " schedule(runtime)"}),
      {amount(1 + below(9))});
}

void Generator::addReduction(Construct &C) {
  std::string Op = pick({"+", "*", "&", "|", "^", "&&", "||", "min", "max"});
  std::string Type = Op == "+" || Op == "*"
                         ? pick({"unsigned", "u64", "unsigned char"})
                         : pick({"int", "long", "short", "u64", "signed char"});
  std::string Update = Op == "min"      ? "if (($1)v < $0) $0 = ($1)v;\n"
                       : Op == "max"    ? "if (($1)v > $0) $0 = ($1)v;\n"
                       : Op == "*"      ? "$0 *= v | 1;\n"
                       : Op.size() == 2 ? "$0 = $0 " + Op + " v % 64;\n"
                                        : "$0 " + Op + "= ($1)v;\n";
  std::string Item, Target;
  switch (below(7)) {
  case 0:
    Item = result(Type + " @[3] = {1, 0, 1}");
    Target = Item + "[v % 3]";
    break;
  case 1:
    Target = result(Type + " @[4][2] = {{1, 1}, {1, 1}}");
    Item = fill("$0[$1 : $2][0:2]", {Target, amount(1), amount(2)});
    Target += "[1 + v % 2][cell % 2]";
    break;
  case 2:
    Target = declare(Type + " *@ = " + result(Type + " @[6] = {1, 1, 1}"));
    Item = fill("$0[$1 : 3]", {Target, amount(2)});
    Target += "[2 + v % 3]";
    break;
  case 3:
    Op = "merge";
    Item = Target = result("struct pair @ = {3, 4}");
    Update = "$0.sum += v, $0.bits &= ~(v & v >> 9 & v >> 18 & v >> 27);\n";
    break;
  case 4:
    // Small whole numbers add up exactly in any order.
    Op = "+";
    Item = Target =
        result(pick({"float", "double", "_Complex double"}) + " @ = 1");
    Update = "$0 += v % 100;\n";
    break;
  default:
    Item = Target = result(Type + " @ = 1");
  }
  C.Clauses += fill(" reduction($0 : $1)", {Op, Item});
  C.Body += fill(Update, {Target, Type});
}

void Generator::addPrivates(Construct &C) {
  std::string Scratch =
      declare(pick({"u64 @[2]", "u64 @[one + 1]", "static u64 @[2]"}));
  C.Clauses += " private(" + Scratch + ")";
  C.Body +=
      fill("$0[0] = v, $0[1] = v >> 7;\nv = mix($0[0] + $0[1]);\n", {Scratch});
  if (!C.IsShared)
    return;
  std::string Copy = declare("struct pair @ = {" + number(1, 99) + ", 5}");
  C.Clauses += " firstprivate(" + Copy + ")";
  C.Body += fill("v += $0.sum * $0.bits;\n", {Copy});
}

void Generator::addLast(Construct &C) {
  bool IsConditional = !C.IsSplit && oneIn(3);
  std::string Last =
      declare(IsConditional ? "u64 @ = 7" : pick({"u64 @", "short @"}));
  C.Clauses +=
      fill(" lastprivate($0$1)", {IsConditional ? "conditional: " : "", Last});
  C.Body +=
      fill(IsConditional ? "if (v % 5 == 0) $0 = v;\n" : "$0 = v;\n", {Last});
  // Nothing is promised after a loop without iterations.
  Checks += fill("$0 { sum = mix(sum + $1); break; }\n", {C.Loops.Heads, Last});
  if (C.Loops.Depth != 1 || C.Loops.Outliving.empty())
    return;
  std::string Var = C.Loops.Outliving.front(), After = declare("u64 @");
  C.Clauses += " lastprivate(" + Var + ")";
  Checks.insert(0, fill("$0 = $1;\n$2 { sum = mix(sum + $0); break; }\n",
                        {After, Var, C.Loops.Heads}));
}

void Generator::addLinear(Construct &C) {
  std::string Var = result(pick({"int", "long", "unsigned"}) + " @ = 3");
  std::string Step = amount(below(7) - 2);
  C.Clauses += fill(" linear($0 : $1)", {Var, Step});
  C.Body += fill("v += $0;\n$0 += $1;\n", {Var, Step});
}

void Generator::addSynchronised(Construct &C) {
  std::string Var =
      result(pick({"unsigned", "u64", "unsigned short"}) + " @ = 2");
  C.Body += fill(pick({"#pragma omp atomic\n$0 += v;\n",
                       "#pragma omp atomic\n$0 = v ^ $0;\n",
                       "#pragma omp atomic seq_cst\n$0--;\n",
                       "#pragma omp atomic\n$0 *= v | 1;\n",
                       "{ u64 old;\n#pragma omp atomic capture\n{ old = $0; $0 "
                       "-= v; }\n}\n",
                       "{ unsigned short e = v;\n#pragma omp atomic "
                       "compare\nif ($0 < e) { $0 = e; }\n}\n",
                       "#pragma omp critical\n$0 += v;\n",
                       "#pragma omp critical(named)\n{ $0 ^= v; }\n"}),
                 {Var});
}

std::string Generator::makeLoop(const std::string &Name, bool MayNotWait) {
  Construct C = {"",
                 "",
                 Name.find("for") != std::string::npos,
                 Name.find("simd") != std::string::npos,
                 {}};
  C.IsSplit = Name.find("taskloop") != std::string::npos ||
              Name.find("distribute") != std::string::npos;
  bool IsOrdered = !C.IsSplit && !C.IsSimd && oneIn(6),
       IsLinear = !C.IsSplit && oneIn(5);
  int Depth = oneIn(2) ? 1 : 2 + below(2);
  // Nothing that a transformed loop computes may depend on its order.
  bool IsTransformed = !IsOrdered && !IsLinear && oneIn(3);
  C.Loops = makeNest(Depth, IsOrdered || IsLinear || IsTransformed);
  std::string Heads = C.Loops.Heads;
  if (IsTransformed) {
    Transformed T = transform(C.Loops);
    Heads = T.Text;
    Depth = 1 + below(T.Depth);
    // The variable of a loop that the construct does not cover is shared.
    for (const std::string &Var : C.Loops.Declared)
      C.Clauses += " private(" + Var + ")";
  }
  if (Depth > 1)
    C.Clauses += " collapse(" + std::to_string(Depth) + ")";
  if (C.IsShared && C.Loops.IsRectangular)
    C.Clauses += makeSchedule();
  if (C.IsSimd && oneIn(3))
    C.Clauses += pick({" simdlen(4)", " safelen(8)", " if(simd: one)"});
  if (oneIn(3))
    addPrivates(C);
  if (oneIn(3))
    addSweep(C);
  if (IsLinear)
    addLinear(C);
  if (!IsTransformed && oneIn(3))
    addLast(C);
  if (IsOrdered) {
    C.Clauses += " ordered";
    C.Body += fill("if (v % 4) {\n#pragma omp ordered\n$0 = mix($0 + v);\n}\n",
                   {result("u64 @ = 0")});
  }
  if (oneIn(4))
    C.Body += "if (v % 7 == 0) continue;\n";
  for (int Count = below(3); Count != 0; --Count)
    addReduction(C);
  if (!C.IsSimd && oneIn(3))
    addSynchronised(C);
  bool Waits = !MayNotWait || !oneIn(3);
  return fill("#pragma omp $0$1$2\n$3{\nint cell = $4;\n"
              "u64 v = mix($5[(cell * 7 + 1) % CELLS] + cell);\n"
              "$6$7[cell] += v;\n}\n$8",
              {Name, C.Clauses, Waits ? "" : " nowait", Heads, C.Loops.Cell, In,
               C.Body, Out, Waits ? "" : "#pragma omp barrier\n"});
}

std::string Generator::makeScan(const std::string &Name) {
  Nest N = makeNest(1, /*MustBeRectangular=*/true);
  std::string Op = pick({"+", "^"}), Var = result("u64 @ = " + number(0, 9));
  std::string Input = fill("$0 $1= mix($2[$3] + 1);\n", {Var, Op, In, N.Cell});
  std::string Use = fill("$0[$1] += $2;\n", {Out, N.Cell, Var});
  bool IsInclusive = oneIn(2);
  return fill("#pragma omp $0 reduction(inscan, $1 : $2)\n$3{\n"
              "$4#pragma omp scan $5($2)\n$6}\n",
              {Name, Op, Var, N.Heads, IsInclusive ? Input : Use,
               IsInclusive ? "inclusive" : "exclusive",
               IsInclusive ? Use : Input});
}

std::string Generator::makeDoacross(const std::string &Name) {
  return fill(
      "#pragma omp $0 ordered(2)$1$2\n"
      "for (int i = 1; i < $3; i++)\n"
      "for (long j = 14; j >= $4; j -= 2) {\n"
      "#pragma omp ordered doacross(sink: i - 1, j) doacross(sink: i, j + 2)\n"
      "$5[i * 17 + j] += mix($5[i * 17 + j - 17] + 3 * $5[i * 17 + j + 2] + "
      "$6[j]);\n"
      "#pragma omp ordered doacross(source:)\n}\n",
      {Name, pick({"", " collapse(2)"}),
       pick({"", " schedule(static, 1)", " schedule(dynamic)"}),
       amount(below(9)), amount(below(9)), Out, In});
}

} // namespace frond::test
