//===- Plan.h - The loops that transformations leave ------------*- C++ -*-===//
//
// A plan is a tree of loops that each count from 0. Its leaves run the front
// end's code, and say what the written loops' variables are to hold.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_TRANSFORM_PLAN_H
#define FROND_LIB_IR_TRANSFORM_PLAN_H

#include "Recipe/Recipe.h"
#include "Transform/Term.h"

namespace frond::ir {

/// `Value < Limit`.
struct Guard {
  const Term *Value, *Limit;
};

struct Nest {
  enum Kind : uint8_t { Loop, Sequence, Body };
  /// A loop that is unrolled Partly is tiled if anything else applies to it.
  /// The last two are no longer loops to OpenMP.
  enum Unrolling : uint8_t { Rolled, Partly, Fully, Freely };

  static Nest loop(const Term *Index, const Term *Trips, Nest Inside);
  static Nest sequence(omp::Directive Maker);

  /// Visits this and all inside it, in the order of the code.
  template <typename Function> void forEachNest(Function &&Visit) {
    Visit(*this);
    for (std::vector<Nest> *Nests : {&Inner, &Otherwise})
      for (Nest &N : *Nests)
        N.forEachNest(Visit);
  }
  unsigned count(Kind Wanted);
  void substitute(TermPool &Terms, Substitution Indices);

  Kind Is = Body;
  /// It runs if all of these hold. If not, the one in Otherwise does, if any.
  SmallVector<Guard, 0> Guards;
  /// A loop has one.
  std::vector<Nest> Inner, Otherwise;
  /// The transformation that made a sequence or unrolled a loop.
  std::optional<omp::Directive> Maker;

  const Term *Index = nullptr, *Trips = nullptr;
  Unrolling Unroll = Rolled;
  uint64_t Factor = 0;
  /// For a loop that is as it was written.
  const LoopSpec *Written = nullptr;

  /// Which of the front end's bodies a leaf runs, and which copy of the code.
  unsigned Number = 0, Copy = 0;
  /// For a leaf, those of the written loops around it. For a loop in
  /// LoopPlan::Written, its own.
  SmallVector<const Term *, 0> Variables;
};

struct LoopPlan {
  /// The loop at \p Depth of a perfect nest, or what the loops hold.
  Nest &at(unsigned Depth);

  TermPool Terms;
  Nest Written, Generated;
  /// How many loops of Generated a loop construct shares out.
  unsigned NumCollapsed = 0;
  /// For each copy of the front end's code, the number of its body.
  SmallVector<unsigned, 2> Copies;
};

/// What one marker's arguments add to its two strings.
class KnownValues {
public:
  virtual ~KnownValues() = default;
  virtual std::optional<int64_t> findConstant(const Operand &Op) const = 0;
  virtual bool isInteger(unsigned Argument) const = 0;
  virtual std::optional<uint64_t> findTrips(const LoopSpec &Loop) const = 0;
};

/// Fills in \p Plan, but for its copies.
Error makePlan(LoopPlan &Plan, const Recipe &What, const KnownValues &Known);
/// Finds the faults that makePlan will, as far as the strings tell.
Error checkPlan(const Recipe &What);

/// Gives the common cases inside \p N loops of their own, which need no tests.
void specialize(TermPool &Terms, Nest &N);

} // namespace frond::ir

#endif // FROND_LIB_IR_TRANSFORM_PLAN_H
