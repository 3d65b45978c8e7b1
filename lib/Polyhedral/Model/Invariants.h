//===- Invariants.h - Bounds and bases that a nest loads --------*- C++ -*-===//

#ifndef FROND_LIB_POLYHEDRAL_MODEL_INVARIANTS_H
#define FROND_LIB_POLYHEDRAL_MODEL_INVARIANTS_H

#include "Model/Scop.h"

namespace frond::polyhedral {

/// For as long as it lives, the nest uses a value from in front of it wherever
/// it loaded a bound, a stride or a base pointer from a fixed address, or
/// divided to get one. Fills Scop::Invariants. If that is not empty,
/// ScalarEvolution is stale afterwards.
class Hoister {
public:
  explicit Hoister(Scop &S);
  ~Hoister();
  Hoister(const Hoister &) = delete;
  Hoister &operator=(const Hoister &) = delete;

private:
  void visitLoad(LoadInst &Load, bool IsWanted);
  void visitDivision(Instruction &Division);
  void add(Invariant Hoisted);
  void replace(Instruction &I, Instruction &StandIn);
  bool mayChange(const Instruction &Load, const Instruction &Store) const;
  bool findGuards(Invariant &Hoisted) const;
  bool isReadBeforeAnyChange(const Invariant &Hoisted) const;

  Scop &S;
  ScalarEvolution &SE;
  std::vector<Instruction *> Stores;
  std::vector<std::pair<Use *, Instruction *>> Replaced;
};

} // namespace frond::polyhedral

#endif // FROND_LIB_POLYHEDRAL_MODEL_INVARIANTS_H
