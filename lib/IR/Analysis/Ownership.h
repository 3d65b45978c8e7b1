//===- Ownership.h - Whose an object is -------------------------*- C++ -*-===//

#ifndef FROND_LIB_IR_ANALYSIS_OWNERSHIP_H
#define FROND_LIB_IR_ANALYSIS_OWNERSHIP_H

#include "Analysis/Strategy.h"

namespace frond::ir {

/// Follows a variable outwards through the constructs that list it, to the
/// place where its object is made.
class Ownership {
public:
  explicit Ownership(const RegionTree &Tree) : Tree(Tree) {}

  /// Whether all threads of the innermost team or league see the same object as
  /// \p Var, where the unit of \p S is met.
  bool isShared(const Strategy &S, const VarSpec &Var);
  /// Whether it is certain that each of them has an object of its own.
  bool isPrivate(const Strategy &S, const Private &P);

private:
  struct Object {
    bool IsGlobal = false;
    /// The unit in whose outlined function it is made; null for the original.
    const Strategy *Home = nullptr;
    /// It is made there, rather than only reached through a pointer.
    bool IsMade = false;
    /// The clause that makes it, if any.
    const Private *Copy = nullptr;
  };
  Object find(const Strategy *Outer, const Region &R, unsigned Var);
  const Strategy *findAround(const Strategy *Outer, const Instruction &I);

  const RegionTree &Tree;
  DenseMap<const BasicBlock *, const Region *> RegionOf;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_ANALYSIS_OWNERSHIP_H
