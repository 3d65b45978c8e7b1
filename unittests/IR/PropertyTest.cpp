//===- PropertyTest.cpp - Random nests of constructs ----------------------===//

#include "Harness.h"

#include <random>

namespace {

/// Writes programs whose result cannot depend on the number of threads: each
/// piece of work runs once, and adds to a sum or, atomically, to `x`.
class Generator {
public:
  explicit Generator(unsigned Seed) : Random(Seed) {}

  std::string program() {
    return "i64 x; f64 s0; obj o = 3;\n" + alone(0, "s0", "1") +
           team(0, "s0", "2") + "print(x); print(s0); print(o);";
  }

private:
  std::string pick(const std::vector<std::string> &Choices) {
    return Choices[Random() % Choices.size()];
  }
  std::string number(int From, int To) {
    return std::to_string(From + static_cast<int>(Random() % (To - From + 1)));
  }

  /// A loop's header, which may depend on \p Outer.
  std::string header(const std::string &Name, const std::string &Outer) {
    std::string Low = number(-3, 3), High = number(0, 6);
    if (!Outer.empty() && Random() % 2)
      High = pick({"1", "-1"}) + " * " + Outer + " + " + High;
    bool IsUp = Random() % 2;
    return "for (" + pick({"i8 ", "i32 ", "i64 "}) + Name + " = " +
           (IsUp ? Low : High) + "; " + Name +
           (IsUp ? pick({" < ", " <= "}) + High : pick({" > ", " >= "}) + Low) +
           "; " + Name + " += " + (IsUp ? "" : "-") + number(1, 2) + ")\n";
  }

  std::string loop(int Depth, const std::string &Directive,
                   const std::string &Sum, const std::string &Term) {
    std::string I = "k" + std::to_string(Depth), J = "j" + I;
    bool Collapses = Random() % 3 == 0;
    std::string Text = "#" + Directive + " reduction(+: " + Sum + ")" +
                       (Collapses ? " collapse(2)\n" : "\n") + header(I, "");
    if (Collapses)
      Text += header(J, I);
    std::string Next =
        "(" + Term + " * 3 + " + (Collapses ? J + " ^ " : "") + I + ")";
    if (Directive.find("simd") != std::string::npos)
      return Text + Sum + " += " + Next + ";\n";
    return Text + alone(Depth + 1, Sum, Next);
  }

  std::string schedule() {
    return pick({"", " schedule(static, 2)", " schedule(dynamic)",
                 " schedule(guided, 2)", " schedule(runtime)"});
  }

  /// Code for one thread, which has \p Sum to itself.
  std::string alone(int Depth, const std::string &Sum,
                    const std::string &Term) {
    switch (Random() % (Depth > 3 ? 3 : 8)) {
    case 0:
      return "{ obj t = o; " + Sum + " += " + Term + " + t; }\n";
    case 1:
      return "#atomic\nx += " + Term + ";\n";
    case 2:
      return "#critical\n" + Sum + " -= " + Term + ";\n";
    case 3:
      return loop(Depth, "simd", Sum, Term);
    case 4:
      return loop(Depth, "parallel for" + schedule(), Sum, Term);
    case 5:
      return "orphan " + alone(Depth + 1, Sum, Term);
    default:
      return team(Depth, Sum, Term);
    }
  }

  std::string team(int Depth, const std::string &Sum, const std::string &Term) {
    std::string Text =
        "#parallel" + pick({"", "", " if(0)", " firstprivate(o)"}) + "\n{\n";
    for (unsigned Left = 1 + Random() % 3; Left != 0; --Left)
      Text += together(Depth + 1, Sum, Term) + "#barrier\n";
    return Text + "}\n";
  }

  /// Code for a whole team, which shares \p Sum.
  std::string together(int Depth, const std::string &Sum,
                       const std::string &Term) {
    std::string Clauses = pick({"", " nowait"});
    switch (Random() % 7) {
    case 0:
      return "#" + pick({"single" + Clauses, "masked"}) + "\n" +
             alone(Depth + 1, Sum, Term);
    case 1: {
      std::string Text =
          "#sections reduction(+: " + Sum + ")" + Clauses + "\n{";
      for (unsigned Left = Random() % 4; Left != 0; --Left)
        Text += "#section\n" + alone(Depth + 1, Sum, Term);
      return Text + "}\n";
    }
    case 2:
      return "orphan " + together(Depth + 1, Sum, Term);
    case 3:
      return "#scope" + Clauses + "\n#masked\n" + alone(Depth + 1, Sum, Term);
    default:
      Clauses += schedule();
      return loop(Depth, pick({"for", "for", "for simd"}) + Clauses, Sum, Term);
    }
  }

  std::mt19937 Random;
};

} // namespace

// --gtest_random_seed=N tries other programs.
TEST(Property, NestsActAsTheSerialProgram) {
  constexpr int NumPrograms = 40;
  for (int I = 0; I != NumPrograms; ++I)
    expectSerial(
        Generator(GTEST_FLAG_GET(random_seed) * NumPrograms + I).program());
}

TEST(Property, DamagedMarkersAreRefusedOrLowered) {
  const char *const Sources[] = {
      R"(i32 x; i32 s; i32 t; i32 a[9];
         #parallel for reduction(inscan, +: s) lastprivate(conditional: t)
         for (i32 i = 0; i < 9; i += 1) {
           value twice = i * 2;
           t = twice;
           #scan init_complete
           if (i) a[i] = s + twice;
           #scan exclusive(s)
           #atomic
           x += i;
           s += t;
         })",
      R"(i32 x; i32 v; value n = x;
         #atomic capture
         { v = x; x = x + v * n; }
         #atomic compare
         if (x < v) x = n;
         #simd reduction(+: v) nontemporal(x)
         for (i32 i = 0; i < n; i += 1) v += x;)",
      R"(obj o; value n = thread();
         #parallel if(n) firstprivate(o)
         {
           i32 own;
           #cancel parallel if(n)
           #sections lastprivate(o)
           {
             #section
             #cancel sections
             #section
             #parallel
             own = n;
           }
           #single copyprivate(own)
           own = o;
         })",
      R"(i32 a[9]; i32 n; value two = n;
         #parallel for ordered(2) firstprivate(n)
         for (i32 i = 0; i < n; i += 1) for (i32 j = 0; j < 3; j += 1) {
           #ordered doacross(sink: i - 1, j + two)
           a[i] = j;
           #ordered doacross(source:)
         })"};
  for (const char *Source : Sources) {
    Verdicts Seen = lowerMutants(Source, GTEST_FLAG_GET(random_seed), 1500);
    EXPECT_GT(Seen.Lowered, 50U) << Source;
    EXPECT_GT(Seen.Refused, 20U) << Source;
  }
}
