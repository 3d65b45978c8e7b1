//===- ScanTest.cpp - Loops with an inscan reduction ----------------------===//

#include "Harness.h"

/// Both kinds of scan over \p Items, on each construct that has one.
static void expectScans(const std::string &Items, const std::string &Input,
                        const std::string &Output, const std::string &Program) {
  std::string Source =
      forEach({Input + "\n#scan inclusive(" + Items + ")\n" + Output,
               Output + "\n#scan exclusive(" + Items + ")\n" + Input},
              substitute(Program, "BODY", "@"));
  for (const char *Directive :
       {"parallel for", "simd", "parallel for simd", "parallel\norphan\n#for"})
    expectSerial(substitute(Source, "DIRECTIVE", Directive));
}

// The lengths lie around a thread count and around the 2,048 of a chunk.
TEST(Scan, EachLength) {
  expectScans("s", "s += i * i;", "out[i] = s;", R"(
    i64 out[30000]; i32 lengths[8];
    lengths[1] = 1; lengths[2] = 2; lengths[3] = 7; lengths[4] = 2047;
    lengths[5] = 4096; lengths[6] = 4097; lengths[7] = 30000;
    for (i32 k = 0; k < 8; k += 1) {
      i64 s = 100;
      #DIRECTIVE reduction(inscan, +: s)
      for (i64 i = 0; i < lengths[k]; i += 1) { BODY }
      print(out); print(s);
    })");
}

TEST(Scan, SeveralItemsAndArrays) {
  expectScans("m, p, a", "if (i % 77 > m) m = i % 77; p *= 3; a[i % 3] += i;",
              "out[i] = m + p + a[0] * a[2]; last = i;", R"(
    i64 out[3000]; i8 m = 5; u32 p = 7; f64 a[3]; i32 last; u16 i;
    #DIRECTIVE reduction(inscan, max: m) reduction(inscan, *: p) reduction(inscan, +: a) lastprivate(last, i)
    for (i = 2999; i > 4; i += -2) { BODY }
    print(out); print(m); print(p); print(a); print(last); print(i);)");
}

TEST(Scan, WithHooksAndCollapse) {
  expectScans("s", "s += i + j;", "out[i * 8 + j] = s;", R"(
    i64 out[64]; sum s = 3;
    #DIRECTIVE reduction(inscan, plus: s) collapse(2)
    for (i32 i = 0; i < 8; i += 1) for (i32 j = 0; j < 1 * i + 0; j += 1) { BODY }
    print(out); print(s);)");
}

TEST(Scan, ItemsLargerThanAChunk) {
  expectScans("a", "a[i * 200] += i;", "out[i] = a[1000] + a[i * 200];", R"(
    i64 out[25]; i64 a[5000];
    #DIRECTIVE reduction(inscan, +: a)
    for (i32 i = 0; i < 25; i += 1) { BODY }
    print(out); print(a);)");
}

TEST(Scan, SectionsOfArrays) {
  expectScans("a, p", "a[2] += i; p[1] += 2;", "out[i] = a[2] * p[1];", R"(
    i64 out[900]; i64 a[4]; i64 b[4]; i64 *p = b + 1; a[2] = 5; a[3] = 6;
    #DIRECTIVE reduction(inscan, +: a[1:2], p[1:1])
    for (i32 i = 0; i < 900; i += 1) { BODY }
    print(out); print(a); print(b);)");
}

TEST(Scan, AValueOfTheIndexCrossesThePoint) {
  expectSerial(R"(
    i32 out[100]; i32 s;
    #parallel for reduction(inscan, +: s)
    for (i32 i = 0; i < 50; i += 1) {
      value twice = i * 2;
      s += twice;
      #scan inclusive(s)
      out[twice] = s;
    }
    print(out);)");
}

TEST(Scan, InitComplete) {
  expectSerial(R"(
    i32 out[50]; i32 s; i32 t;
    #parallel for reduction(inscan, +: s) private(t)
    for (i32 i = 0; i < 50; i += 1) {
      t = i * 3;
      #scan init_complete
      out[i] = s;
      #scan exclusive(s)
      s += t;
    }
    print(out); print(s);)");
}

TEST(Scan, RepeatedInOneTeam) {
  expectSerial(forEach({"", "orphan"}, R"(
    i64 out[40]; i64 s; i32 odd;
    #parallel
    for (i32 k = 0; k < 40; k += 1) @
      #for reduction(inscan, +: s) lastprivate(conditional: odd) nowait
      for (i32 i = 0; i < k; i += 1) {
        s += i;
        #scan inclusive(s)
        if (i == k - 1) out[k] = s;
        if (i % 2) odd = i;
      }
    print(out); print(s); print(odd);)"),
               20);
}

TEST(Scan, PrivateOriginals) {
  expectOutput(R"(
    #parallel
    {
      i32 s = 1;
      #for reduction(inscan, +: s)
      for (i32 i = 0; i < 10; i += 1) {
        s += 2;
        #scan inclusive(s)
        check(s == 3 + 2 * i);
      }
      check(s == 21);
    })",
               "", 5);
}
