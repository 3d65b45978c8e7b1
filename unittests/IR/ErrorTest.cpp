//===- ErrorTest.cpp - Directives that are misused ------------------------===//

#include "Harness.h"

namespace {

struct Misuse {
  /// A program that follows the declarations. LOOP is a loop's header.
  const char *Source;
  const char *Error;
};

} // namespace

static void expectErrors(const std::vector<Misuse> &Cases) {
  const std::string Declarations =
      "i32 x; i32 y; f64 r; i32 a[4]; i32 *p; c64 z; value v = y; ";
  for (const Misuse &Case : Cases)
    EXPECT_EQ(
        findErrors(Declarations + substitute(Case.Source, "LOOP",
                                             "for (i32 i = 0; i < 4; i += 1)")),
        "toy:" + std::string(Case.Error))
        << Case.Source;
}

TEST(Error, InTheDirective) {
  expectErrors({
      {"#paralel\n{}",
       "1:1: unknown directive 'paralel'; did you mean 'parallel'?"},
      {"#parallel nowait\n{}", "1:1: 'nowait' is not allowed on 'parallel'"},
      {"#parallel if(v) if(v)\n{}",
       "1:1: 'parallel' takes only one 'if' clause"},
      {"#parallel private(\n{}", "1:1: '(' is never closed"},
      {"#\n{}", "1:1: expected the name of a directive"},
      {"#groupprivate(x)\n{}", "1:1: 'groupprivate' is not supported"},
      {"#parallel ompx_thing\n{}",
       "1:1: the clause 'ompx_thing' is not supported"},
      {"#target data map(x) detach(y)\n{}",
       "1:1: the clause 'detach' on 'target data' is not supported"},
      {"#taskwait depend(iterator(int i = 0:4), in: a[i])\n",
       "1:1: an iterator's type is the front end's to apply"},
      {"#taskwait depend(iterator(i = 0:4, j = 0:i), in: a[j])\n",
       "1:1: 'i' is neither an integer literal nor among the values"},
      {"#taskloop\nLOOP {\n#taskyield\n#task_iteration depend(in: x)\n}",
       "4:1: 'task_iteration' must come first in the body of its loop"},
      {"#taskloop\nLOOP for (i32 j = 0; j < 2; j += 1) {\n#task_iteration "
       "depend(in: x)\n}",
       "3:1: 'task_iteration' must come first in the body of its loop"},
      {"#target uses_allocators(x(a))\n{}",
       "1:1: 'x' is not a variable that can hold an allocator"},
      {"#cancel\n",
       "1:1: 'cancel' needs 'for', 'parallel', 'sections' or 'taskgroup'"},
      {"#parallel private(q)\n{}",
       "1:1: 'q' is in a clause, but is not among the variables"},
      {"#parallel num_threads(x)\n{}",
       "1:1: 'x' is neither an integer literal nor among the values"},
      {"#parallel num_threads(v + 1)\n{}",
       "1:1: 'v + 1' is neither an integer literal nor among the values"},
      {"#simd safelen(v)\nLOOP {}", "1:1: 'v' must be an integer constant"},
      {"#for\n{}", "1:1: 'for' needs a loop"},
  });
}

TEST(Error, InTheVariables) {
  expectErrors({
      {"#parallel private(x) shared(x)\n{}",
       "1:1: 'x' cannot be in both 'private' and 'shared'"},
      {"#parallel private(a[0])\n{}",
       "1:1: expected a whole variable, not 'a[0]'"},
      {"#parallel firstprivate(z.re)\n{}",
       "1:1: expected a whole variable, not 'z.re'"},
      {"#single copyprivate(a[0:2])\n{}",
       "1:1: expected a whole variable, not 'a[0:2]'"},
      {"#parallel reduction(+: *p)\n{}", "1:1: expected a variable, not '*p'"},
      {"#parallel reduction(+: a[0:1], a[2:1])\n{}",
       "1:1: 'a' is reduced twice"},

      {"#parallel reduction(+: a[0][1])\n{}",
       "1:1: 'a[0][1]' must be a variable, or have one subscript in C's syntax "
       "and no stride"},
      {"#parallel reduction(+: p[1:])\n{}",
       "1:1: 'p' is a pointer, so its section needs a length"},
      {"#parallel reduction(&: r)\n{}",
       "1:1: 'r' has a type that '&' does not reduce, and no combiner"},
      {"#parallel reduction(min: z)\n{}",
       "1:1: 'z' has a type that 'min' does not reduce, and no combiner"},
      {"#parallel reduction(mine: x)\n{}",
       "1:1: 'x' has a type that 'mine' does not reduce, and no combiner"},
      {"#for lastprivate(conditional: a)\nLOOP {}",
       "1:1: 'a' must be a scalar to be a conditional lastprivate"},
      {"#simd linear(r)\nLOOP {}",
       "1:1: 'r' must be an integer or a pointer to be linear"},
      {"#simd induction(step(2), *: p)\nLOOP {}",
       "1:1: 'p' has no induction of this name for its type"},
      {"#for firstprivate(i)\nLOOP {}",
       "1:1: 'i' is a loop's variable, so it can only be private, lastprivate "
       "or linear"},
      {"#parallel default(none) shared(x)\n{}",
       "1:1: 'y' needs a data-sharing clause under default(none)"},
      {"#parallel allocate(x)\n{}",
       "1:1: 'x' is in 'allocate', but no clause makes it private"},
      {"tls i32 t;\n#parallel private(t)\n{}",
       "2:1: 't' is thread-local, so it cannot be made private"},
      {"#parallel copyin(x)\n{}",
       "1:1: 'x' is in 'copyin', but is not thread-local"},
  });
}

TEST(Error, InTheLoops) {
  expectErrors({
      {"#for collapse(2)\nLOOP {}",
       "1:1: 'for' applies to 2 loops here, but is given 1"},
      {"value no = 0;\n#for collapse(no)\nLOOP {}",
       "2:1: 'collapse' must be positive, and no greater than 'ordered'"},
      {"#for\nfor (x = 0; x < 4; x += 0) {}",
       "1:1: the loop over 'x' has a step of 0"},
      {"#for\nfor (x = 0; x < 4; x += -1) {}",
       "1:1: the loop over 'x' steps away from its bound"},
      {"#for ordered(2)\nLOOP for (x = 0; x < 1 * i + 0; x += 1) {}",
       "1:1: the loops of 'ordered' must be rectangular"},
      {"#for ordered(2)\nLOOP for (i32 j = 0; j < 2; j += 1)\n#ordered\n{}",
       "3:1: 'ordered' with a block may not be in a loop that has "
       "'ordered(2)'"},
      {"#ordered doacross(source:)\n",
       "1:1: a stand-alone 'ordered' must be closely nested inside a "
       "worksharing loop"},
      {"#for ordered(1)\nLOOP\n#ordered doacross(sink:)\n",
       "3:1: 'sink' needs the iteration to wait for"},
      {"#for ordered\nLOOP\n#ordered doacross(sink: i - 1, x)\n",
       "3:1: the vector has length 2, but the loop nest is ordered to depth 1"},
      {"#for ordered(1)\nLOOP\n#ordered doacross(sink: i * 2)\n",
       "3:1: 'i * 2' must be 'i', plus or minus a literal or a value"},
  });
}

TEST(Error, InTheNesting) {
  expectErrors({
      {"#parallel\nreturn;", "1:1: a 'ret' leaves the body of 'parallel'"},
      {"#for\nLOOP\n#barrier\n",
       "3:1: 'barrier' may not be closely nested inside 'for'"},
      {"#critical\n#critical\n{}",
       "2:1: 'critical' may not be nested inside 'critical' of the same name"},
      {"#section\n{}",
       "1:1: 'section' must be closely nested inside 'sections'"},
      {"#sections\n#critical\n{}",
       "1:1: 'critical' is in 'sections', but in no 'section'"},
      {"#sections\n{ x = 1; }",
       "1:1: a side effect is in 'sections', but in no 'section'"},
      {"#sections\n{ print(1); }",
       "1:1: a side effect is in 'sections', but in no 'section'"},
      {"#atomic\n#flush\n", "1:1: 'flush' cannot be inside 'atomic'"},
      {"i32 x[2];\n#atomic\n{}",
       "2:1: the first variable of 'atomic' must be its one location"},
      {"#cancel parallel\n",
       "1:1: 'cancel parallel' must be closely nested inside 'parallel'"},
      {"#parallel for\nLOOP\n#cancel parallel\n",
       "3:1: 'cancel parallel' must be closely nested inside 'parallel', not "
       "'for'"},
      {"#parallel\n#cancel for\n",
       "2:1: 'cancel for' must be closely nested inside 'for', not 'parallel'"},
      {"#for nowait\nLOOP\n#cancel for\n",
       "3:1: a 'for' construct with 'nowait' may not be cancelled"},
      {"#for reduction(inscan, +: x)\nLOOP {\n#cancel for\n#scan "
       "inclusive(x)\n}",
       "1:1: a loop with an 'inscan' reduction cannot be cancelled"},
      {"#sections nowait(v)\n#section\n#cancel sections\n",
       "3:1: a construct with 'nowait' or 'ordered' cannot be cancelled"},
  });
}

TEST(Error, InAScan) {
  expectErrors({
      {"#scan inclusive(x)\n", "1:1: 'scan' must be closely nested inside a "
                               "loop with an 'inscan' reduction"},
      {"#for reduction(+: x)\nLOOP {\n#scan inclusive(x)\n}",
       "3:1: 'scan' must be closely nested inside a loop with an 'inscan' "
       "reduction, not 'for'"},
      {"#for reduction(inscan, +: x)\nLOOP {}",
       "1:1: a loop with an 'inscan' reduction needs exactly one 'scan'"},
      {"#simd reduction(inscan, +: x)\nLOOP {\n#scan inclusive(x)\n"
       "#scan exclusive(x)\n}",
       "1:1: a loop with an 'inscan' reduction needs exactly one 'scan'"},
      {"#for reduction(inscan, +: x, y)\nLOOP {\n#scan inclusive(x)\n}",
       "1:1: 'y' must be in both the 'inscan' reduction and the 'scan'"},
      {"#for reduction(inscan, +: x)\nLOOP {\n#scan inclusive(x, r)\n}",
       "1:1: the 'scan' names a variable that is in no 'inscan' reduction"},
      {"#for reduction(inscan, +: x)\nLOOP if (i)\n#scan inclusive(x)\n",
       "1:1: every iteration must pass each 'scan' exactly once"},
      {"#for reduction(inscan, +: x)\nLOOP while (y)\n#scan inclusive(x)\n",
       "1:1: every iteration must pass each 'scan' exactly once"},
      {"#for reduction(inscan, +: x)\nLOOP {\n#scan exclusive(x)\n"
       "#scan init_complete\n}",
       "1:1: 'scan init_complete' must come before the other 'scan'"},
      {"#for reduction(inscan, +: x)\nLOOP {\n#scan init_complete(0)\n"
       "#scan exclusive(x)\n}",
       "3:1: 'init_complete' with a false condition is not supported"},
      {"#for reduction(inscan, +: x)\nLOOP { value w = a[i];\n"
       "#scan inclusive(x)\ny = w; }",
       "1:1: an unnamed value is computed before 'scan' and used after it"},
  });
}

TEST(Error, NestingHasALimit) {
  std::string Deepest = "print(1);";
  for (int Depth = 0; Depth != 256; ++Depth)
    Deepest.insert(0, Depth % 16 ? "#scope\n" : "#parallel if(0)\n");
  EXPECT_EQ(findErrors("#masked\n" + Deepest),
            "toy:257:1: regions are nested more than 256 deep");
  EXPECT_EQ(collectOutputs(Deepest, 2, 1), std::vector<std::string>{"1"});
}
