//===- Data.h - The life of a construct's private copies --------*- C++ -*-===//

#ifndef FROND_LIB_IR_CODEGEN_DATA_H
#define FROND_LIB_IR_CODEGEN_DATA_H

#include "CodeGen/Elements.h"
#include "CodeGen/Lowering.h"

namespace frond::ir {

/// What a private copy is a copy of. It is worked out where the directive is
/// met, which for a task is long before the copy is used.
struct Origin {
  /// The original's first element in question, and its place in the variable.
  Value *Start, *First;
  Elements Values;
  /// For a task, the value that the original had, and whether that very memory
  /// is to be the copy.
  Value *Snapshot = nullptr;
  bool SnapshotIsCopy = false;
  /// For a conditional lastprivate of a `taskloop`, a cell that its tasks
  /// share, for the latest iteration that is known to have assigned it.
  Value *LatestAssignment = nullptr;
};

/// One for each of the unit's privates.
std::vector<Origin> findOrigins(Lowering &L);

/// A reduction that the tasks of a group can take part in.
struct TaskReduction {
  const Private &Plan;
  Elements Values;
  /// What the tasks' results are combined into when the group ends.
  Value *Target;
};

/// The thread's copy of one variable, or of a section of it.
struct PrivateCopy {
  Value *address() const { return Memory.address(); }
  /// Merges the elements at \p Source, which are this copy's, into \p Target.
  /// For a conditional lastprivate, \p Assigned is what LastAssigned held, and
  /// \p Latest a cell for the latest such iteration that has been merged.
  void mergeInto(Emitter &B, Value *Target, Value *Source,
                 Value *Assigned = nullptr, Value *Latest = nullptr) const;
  /// Ends the life of its elements and of its memory.
  void destroy(Lowering &L) const;

  const Private &Plan;
  const PrivateStrategy &How;
  Origin From;
  Storage Memory;
  /// Someone else made it, and will destroy it.
  bool IsBorrowed = false;
  /// For a linear or induction variable, the original's value on entry.
  Value *Start = nullptr;
  /// For a conditional lastprivate, a cell for the last iteration that assigned
  /// it, counted from 1.
  Value *LastAssigned = nullptr;
};

class DataEnvironment {
public:
  /// Makes the copies, and points the body's variables at them.
  explicit DataEnvironment(Lowering &L) : DataEnvironment(L, findOrigins(L)) {}
  DataEnvironment(Lowering &L, ArrayRef<Origin> Origins);

  /// Gives variables their values for the current iteration.
  void beginIteration();
  /// For the thread that has just run the last iteration.
  void copyOut();
  /// Combines the team's results, and destroys the copies.
  void finish();

  bool copiesOut() const;
  ArrayRef<PrivateCopy> copies() const { return Copies; }

private:
  void makeCopy(const Private &Plan, const PrivateStrategy &How,
                const Origin &From);
  void watchAssignments(PrivateCopy &Copy);
  void mergeResults();

  Lowering &L;
  SmallVector<PrivateCopy, 4> Copies;
  Value *CurrentIteration = nullptr;
  bool HasTaskgroup = false;
};

/// Emits the body of \p L, from the making of its copies to their end.
void emitBodyWithCopies(Lowering &L);

/// Where the results of some copies are gathered. If each thread has an
/// original of its own, thread 0's stands in until handOut().
class ResultTargets {
public:
  ResultTargets(Lowering &L, ArrayRef<const PrivateCopy *> Copies);

  ArrayRef<PartialResult> results() const { return Results; }
  /// To be called by every thread, after it has merged its results.
  void handOut();

private:
  Lowering &L;
  SmallVector<PartialResult, 4> Results;
  bool HasPrivateOriginals;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_CODEGEN_DATA_H
