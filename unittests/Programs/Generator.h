//===- Generator.h - Random OpenMP programs without races -------*- C++ -*-===//
//
// A program is a C function that returns a checksum, which is the same on any
// number of threads as with the directives ignored. Its constructs each read
// the array that the one before wrote, so a missing barrier shows.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_UNITTESTS_PROGRAMS_GENERATOR_H
#define FROND_UNITTESTS_PROGRAMS_GENERATOR_H

#include <random>
#include <string>
#include <vector>

namespace frond::test {

/// Each loop's variable stays within this many values.
inline constexpr int Extent = 16;

/// Replaces $0, $1, ... in \p Pattern. The braces around the values fix the
/// order in which they are drawn, whatever compiles the generator.
std::string fill(std::string_view Pattern,
                 std::initializer_list<std::string> Values);

/// One run of a body. The runs are in the order of their keys, which have a
/// number for each loop or sequence around the body.
struct Iteration {
  std::vector<int> Key;
  int Cell = 0;
};

class Generator {
public:
  explicit Generator(unsigned Seed) : Random(Seed) {}

  std::string writeProgram(const std::string &Name);

private:
  struct Nest {
    std::string Heads;
    /// A number below Extent cubed that is different in each iteration.
    std::string Cell = "0";
    int Depth = 0;
    bool IsRectangular = true;
    /// All its variables that are declared outside it, pointers too.
    std::vector<std::string> Declared;
    /// A variable that inner bounds may use, and the index of its type.
    std::string Outer;
    int OuterKind = 0;
    /// The variables that outlive the loops.
    std::vector<std::string> Outliving;
    /// If it is rectangular, the cells in the order of the iterations, with the
    /// number of the iteration of each loop.
    std::vector<Iteration> Iterations = {{}};
  };

  /// Loops with transformations among them.
  struct Transformed {
    std::string Text;
    /// How many nested loops result, which is 0 for a sequence of Length.
    int Depth = 0, Length = 0;
    std::vector<Iteration> Iterations;
  };

  /// The parts of a loop construct, to which features add.
  struct Construct {
    std::string Clauses, Body;
    bool IsShared, IsSimd;
    /// Its loops alone, for working out a result in serial code.
    Nest Loops;
    /// Among tasks or teams, which take fewer clauses.
    bool IsSplit = false;
  };

  struct SerialLoop {
    std::string Head, Index;
  };

  /// Statements that write and read a flag.
  struct Signalling {
    std::string Write, Read;
  };

  int below(int Limit) { return static_cast<int>(Random() % Limit); }
  bool oneIn(int N) { return below(N) == 0; }
  std::string number(int From, int To) {
    return std::to_string(From + below(To - From + 1));
  }
  std::string pick(std::initializer_list<const char *> Choices) {
    return Choices.begin()[below(static_cast<int>(Choices.size()))];
  }
  /// A number that the compiler may or may not be able to see.
  std::string amount(int Value);

  /// Declares a variable of the function, with @ for its name in \p Pattern.
  std::string declare(const std::string &Pattern);
  /// The same for one whose bytes go into the checksum.
  std::string result(const std::string &Pattern);
  /// The same two at file scope. A global result is a number, and its address
  /// is not taken, so the optimiser may know all of its uses.
  std::string declareGlobal(const std::string &Pattern);
  std::string globalResult(const std::string &Pattern);
  /// Defines a function that is not inlined, with @ for its name.
  std::string define(const std::string &Pattern);
  /// Moves on to a new pair of arrays to read and write.
  void advance();

  // Loops.cpp
  Nest makeNest(int Depth, bool MustBeRectangular);
  void addLoop(Nest &N, bool MustBeRectangular);
  std::string makeSchedule();
  void addReduction(Construct &C);
  void addPrivates(Construct &C);
  void addLast(Construct &C);
  void addLinear(Construct &C);
  void addSynchronised(Construct &C);
  std::string makeLoop(const std::string &Name, bool MayNotWait);
  std::string makeScan(const std::string &Name);
  std::string makeDoacross(const std::string &Name);

  // Aliases.cpp
  SerialLoop makeSerialLoop(const std::string &Var, const std::string &Count);
  void addSweep(Construct &C);
  std::string makeForwardDependences();

  // Calls.cpp
  Signalling makeSignalling();
  std::string makeTurns();
  std::string makeOrphans();

  // Transforms.cpp
  using Iterations = std::vector<Iteration *>;
  std::string makeTransformation(const Iterations &All, int Place, int &Depth,
                                 int Level);
  Transformed transform(const Nest &N);
  void addTransformations(Transformed &T, int Place);
  void addSplit(Transformed &T, bool MayFork);
  Transformed makeHashedNest(const std::string &Hash);
  Transformed makeFusion(const std::string &Hash);
  std::string makeOrderCheck();

  // Choices.cpp
  std::string makeRangeTasks();
  std::string makeIterationTasks();
  std::string makeChoice();

  // Program.cpp
  std::string makeSections(const std::string &Name);
  std::string makeTasks();
  std::string makeOneThread(int Level);
  std::string makeParallel(int Level);
  std::string makeStatement(bool IsInTeam, int Level);

  std::mt19937 Random;
  int NumVariables = 0;
  std::string ProgramName, Globals, Declarations, Checks;
  std::string In, Out;
  /// A transformed loop may end in iterations that do nothing, as many as the
  /// compiler likes. The order is open once something counts from such an end.
  bool IsRagged = false, MayBePadded = false, IsOrderOpen = false;
  /// Those of all nests in the check of order that is being made.
  std::vector<std::string> Outliving;
};

} // namespace frond::test

#endif // FROND_UNITTESTS_PROGRAMS_GENERATOR_H
