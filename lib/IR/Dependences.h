//===- Dependences.h - The depend clause ------------------------*- C++ -*-===//

#ifndef FROND_LIB_IR_DEPENDENCES_H
#define FROND_LIB_IR_DEPENDENCES_H

#include "Lowering.h"

namespace frond::ir {

/// A kmp_depend_info_t is an address, a length and a byte of flags. A depend
/// object holds the address of one.
inline constexpr uint64_t DependenceBytes = 24;

/// An array of them, as the runtime takes it.
struct Dependences {
  /// From the unit's `depend` clauses.
  explicit Dependences(Lowering &L);

  unsigned Count = 0;
  Value *Array = nullptr;
};

Error verifyDependences(Region &R, const Unit &U);

/// The address of a variable, of a part of one, or in a `value`.
Value *locate(Lowering &L, Item Locator);
void storeDependence(Lowering &L, Value *Entry, syntax::WordId Kind,
                     Item Locator);
void storeDependenceKind(Lowering &L, Value *Entry, syntax::WordId Kind);

} // namespace frond::ir

#endif // FROND_LIB_IR_DEPENDENCES_H
