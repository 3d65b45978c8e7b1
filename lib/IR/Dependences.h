//===- Dependences.h - The depend clause ------------------------*- C++ -*-===//

#ifndef FROND_LIB_IR_DEPENDENCES_H
#define FROND_LIB_IR_DEPENDENCES_H

#include "Lowering.h"

namespace frond::ir {

/// A kmp_depend_info_t is an address, a length and a byte of flags. A depend
/// object holds the address of one.
inline constexpr uint64_t DependenceBytes = 24;

/// An array of them, as the runtime takes it.
class Dependences {
public:
  /// From the unit's `depend` and `transparent` clauses, with room for \p More.
  explicit Dependences(Lowering &L, Value *More = nullptr);

  /// Adds those of the `depend` clauses of \p From.
  void add(Lowering &From);

  bool empty() const { return !Array; }
  /// Queues \p Task to run when they are met, or waits until they are.
  void startAfter(Value *Task) const;
  void await() const;
  /// To be called after those.
  void release() const;

private:
  /// The next entry, which is counted if \p Counts.
  Value *append(Value *Counts);

  Lowering &L;
  Value *Array = nullptr;
  /// A cell for the number of entries.
  Value *Count = nullptr;
  bool IsOnHeap = false;
};

// TaskIteration.cpp: for the task that runs these iterations of a `taskloop`.
bool hasIterationPoints(const Region &Loop);
Dependences collectDependences(Lowering &L, Value *Begin, Value *End);

/// Waits until the unit's dependences are met.
void awaitDependences(Lowering &L);
/// Ends a task's code. If it is transparent, it waits for its children.
void exportDependences(Lowering &L);

Error verifyLocator(const Region &R, Item Locator);
Error verifyDependences(Region &R, const Unit &U);

/// The address of a variable, of a part of one, or in a `value`. Null for
/// `omp_all_memory`.
Value *locate(Lowering &L, Item Locator);
Value *allocateEntries(Lowering &L, Value *Count);
void freeEntries(Lowering &L, Value *Address);
/// A null \p Address stands for all memory.
void storeDependence(Lowering &L, Value *Entry, syntax::WordId Kind,
                     Value *Address);
void storeDependenceKind(Lowering &L, Value *Entry, syntax::WordId Kind);

} // namespace frond::ir

#endif // FROND_LIB_IR_DEPENDENCES_H
