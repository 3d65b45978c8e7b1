//===- Plan.h - What is to become of a nest ---------------------*- C++ -*-===//

#ifndef FROND_LIB_POLYHEDRAL_PLAN_PLAN_H
#define FROND_LIB_POLYHEDRAL_PLAN_PLAN_H

#include "Model/Scop.h"

namespace frond::polyhedral {

/// How many iterations of an outer loop share the registers.
constexpr int RegisterTile = 4;

/// What a mark in the schedule, and then in the AST, says of one loop.
struct LoopMark {
  enum Kind : uint8_t { Parallel, Vector, Jammed };
  Kind What;
  /// The loop's dimension in the schedule.
  unsigned Depth;
  /// For a parallel loop: the chunk size, or 0 for one chunk a thread. For a
  /// jammed one: how many loops, from this one, to unroll into the next.
  unsigned Number;
  /// From statement instances to their iteration of a parallel loop, or to
  /// their register tile.
  isl::union_map Prefix;
  /// For a wavefront: the accesses that one tile makes.
  uint64_t TileWork = 0;
};

/// What a read touches in one tile, copied so that the innermost loop walks it
/// with unit stride.
struct Pack {
  /// A dimension of the copy: the statement's iterator, and its extent.
  struct Side {
    unsigned Iterator, Length;
  };
  const Statement *Reader;
  const Access *Source;
  /// Outermost first.
  SmallVector<Side, 2> Sides;
  /// From the reader's instances to those of the statement that copies. These
  /// have the reader's iterators, and then the tile's origin along each side.
  isl::map Copies;
};

/// The least and the greatest value along one dimension.
struct Interval {
  isl::ast_expr Least, Greatest;
};
using Box = std::vector<Interval>;

struct Storage {
  enum Kind : uint8_t {
    Shared,  ///< One variable.
    Private, ///< One for each thread.
    Heap,    ///< An element for each point of Shape.
  };
  Kind Where = Shared;
  Box Shape;
};

/// Weight times the number of points in Shape.
struct Count {
  uint64_t Weight;
  Box Shape;
};

/// All that code generation needs from isl. No IR changes until it is complete.
struct Plan {
  /// What is to run: all but the statement instances that have no effect.
  isl::union_set Instances;
  isl::union_map Dependences;
  isl::schedule Schedule;
  std::deque<LoopMark> Marks;
  std::deque<Pack> Packs;
  /// What was done, for the remark.
  SetVector<StringRef> Steps;
  DenseMap<const Instruction *, Storage> Scalars;

  isl::ast_node Tree;
  /// Whether the parameters are ones for which the model is wrong.
  isl::ast_expr IsInvalid;
  DenseMap<const ScaledSet *, Interval> Bounds;
  std::vector<Count> Accesses, Forks;
};

/// Finds the instances that matter and the dependences between them.
void computeDependences(const Scop &S, Plan &P);
/// Whether the outermost loop carries one of \p Dependences.
bool isCarried(const isl::union_map &Dependences);
/// Names what keeps the outermost loop serial.
std::string describeObstacle(const Scop &S, const Plan &P);

/// Leaves no parallel mark if no loop is worth a fork.
void computeSchedule(const Scop &S, Plan &P);
/// The statements in the most loops, which do nearly all the work.
isl::union_set getDeepest(const isl::union_set &Instances);

/// Tiles and permutes the bands of isl's schedule, and marks their loops.
void transformBands(Plan &P);
/// The schedule with the statements that fill the packs.
isl::schedule addCopies(const Plan &P);
/// Whether some loop of the schedule runs along a diagonal.
bool isSkewed(const isl::schedule &Schedule);

/// Chooses where each scalar lives under the final schedule.
Storage::Kind chooseStorage(const Plan &P, const Scalar &Var);

/// Makes the AST of the schedule.
Error buildTree(Scop &S, Plan &P);
/// What the AST calls the loops along one dimension of the schedule.
std::string getIteratorName(unsigned Depth);

/// All of the above, for a nest that may make \p MinWork accesses.
Error makePlan(Scop &S, Plan &P, uint64_t MinWork);

/// What the ids of a pack's mark and of its copying statement are called.
inline constexpr const char *PackName = "pack";

/// How many accesses an instance counts for.
inline unsigned getWeight(const Statement &Stmt) {
  return std::max<unsigned>(Stmt.Accesses.size(), 2);
}

/// The accesses that pay for a fork inside a serial loop.
inline uint64_t getWorkPerFork(uint64_t MinWork) { return MinWork / 8 + 1; }

/// The statement that a set of instances, or a function on them, is about.
inline const Statement &getStatement(const isl::set &Instances) {
  return *getObject<Statement>(Instances.get_tuple_id());
}

} // namespace frond::polyhedral

#endif // FROND_LIB_POLYHEDRAL_PLAN_PLAN_H
