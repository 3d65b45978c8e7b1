//===- Data.h - The life of a construct's private copies --------*- C++ -*-===//

#ifndef FROND_LIB_IR_DATA_H
#define FROND_LIB_IR_DATA_H

#include "Elements.h"
#include "Team.h"

namespace frond::ir {

/// The thread's copy of one variable, or of a section of it.
struct PrivateCopy {
  const Private &Plan;
  Elements Values;
  Storage Memory;
  Value *Original;
  /// For a linear or induction variable, the original's value on entry.
  Value *Start = nullptr;
  /// For a conditional lastprivate, a cell for the last iteration that assigned
  /// it, counted from 1.
  Value *LastAssigned = nullptr;
  /// Whether each thread has an original of its own, and gets the whole result.
  bool OriginalIsPrivate = false;

  Value *address() const { return Memory.address(); }
};

class DataEnvironment {
public:
  /// Makes the copies, and points the body's variables at them.
  explicit DataEnvironment(Lowering &L);

  /// Whether the unit's clauses make the threads wait for each other.
  static bool needsWholeTeam(const Unit &U);

  /// Gives variables their values for the iteration L.Iteration.
  void beginIteration();
  /// For the thread that has just run the last iteration.
  void copyOut();
  /// Combines the team's results, and destroys the copies.
  void finish();

  /// A `simd` by itself concerns only the thread that meets it.
  bool isTeamWide() const { return L.U.kind() != omp::OMPD_simd; }
  bool copiesOut() const;
  bool hasConditional() const { return CurrentIteration != nullptr; }
  ArrayRef<PrivateCopy> copies() const { return Copies; }

private:
  void makeCopy(const Private &Plan);
  void watchAssignments(PrivateCopy &Copy);
  void combineResults();

  Lowering &L;
  SmallVector<PrivateCopy, 4> Copies;
  Value *CurrentIteration = nullptr;
};

/// A relay over which some copies' results are merged into their originals.
/// Where those are private, thread 0's stands in until close() hands it out.
class ResultRelay {
public:
  ResultRelay(Lowering &L, ArrayRef<const PrivateCopy *> Copies);

  /// Where the result of \p Copies[Index] is gathered.
  Value *target(unsigned Index) const { return Targets[Index]; }
  void close(Value *NumTickets);

  Relay Turns;

private:
  Lowering &L;
  ArrayRef<const PrivateCopy *> Copies;
  SmallVector<Value *, 4> Targets;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_DATA_H
