//===- Data.h - The life of a construct's private copies --------*- C++ -*-===//

#ifndef FROND_LIB_IR_DATA_H
#define FROND_LIB_IR_DATA_H

#include "Elements.h"
#include "Team.h"

namespace frond::ir {

/// What a private copy is a copy of. It is worked out where the directive is
/// met, which for a task is long before the copy is used.
struct Origin {
  /// \p Part is an Element or a Section of the variable.
  static Origin find(Lowering &L, const VarSpec &Var, std::optional<Item> Part);

  /// The original's first element in question, and its place in the variable.
  Value *Start, *First;
  Elements Values;
  /// For a task, the value that the original had, and whether that very memory
  /// is to be the copy.
  Value *Snapshot = nullptr;
  bool SnapshotIsCopy = false;
  /// It turned out to need no copy.
  bool IsShared = false;
};

/// One for each of the unit's privates.
std::vector<Origin> findOrigins(Lowering &L);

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
  /// Someone else made it, and will destroy it.
  bool IsBorrowed = false;

  Value *address() const { return Memory.address(); }
};

class DataEnvironment {
public:
  /// Makes the copies, and points the body's variables at them.
  explicit DataEnvironment(Lowering &L) : DataEnvironment(L, findOrigins(L)) {}
  DataEnvironment(Lowering &L, ArrayRef<Origin> Origins);

  /// Whether the unit's clauses make the threads wait for each other.
  static bool needsWholeTeam(const Unit &U);

  /// Gives variables their values for the iteration L.Iteration.
  void beginIteration();
  /// For the thread that has just run the last iteration.
  void copyOut();
  /// Combines the team's results, and destroys the copies.
  void finish();

  bool copiesOut() const;
  bool hasConditional() const { return CurrentIteration != nullptr; }
  ArrayRef<PrivateCopy> copies() const { return Copies; }

private:
  void makeCopy(const Private &Plan, const Origin &From);
  bool isMergedWithOthers(const Private &Plan) const;
  void watchAssignments(PrivateCopy &Copy);
  void combineResults();

  Lowering &L;
  SmallVector<PrivateCopy, 4> Copies;
  Value *CurrentIteration = nullptr;
  bool HasTaskgroup = false;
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
