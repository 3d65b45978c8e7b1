//===- Nests.h - Nests and sequences of loops -------------------*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_LOOPS_NESTS_H
#define FROND_CLANG_PLUGIN_LOOPS_NESTS_H

#include "Loops/Loops.h"
#include "Variants/Variants.h"

namespace frond::cc {

/// What becomes one entry of a marker's signature, or none.
struct NestPart {
  /// A metadirective that chose no directive is Skipped.
  enum Kind : std::uint8_t { For, Transform, Skipped, Sequence, Next, End };

  Kind Is;
  /// Where the `for` statement or the placeholder is held.
  Stmt **Slot = nullptr;
  Loop Head = {};
  const Directive *Transformation = nullptr;
  /// For an innermost loop, the number of its body.
  std::optional<unsigned> Body = std::nullopt;
};

/// Reads the loops that \p D applies to, and the transformations among them, in
/// the order of the source. Returns none after reporting what is wrong.
SmallVector<NestPart> readLoopNest(Builder &Build, DirectiveTable &Table,
                                   VariantTable &Variants, const Directive &D,
                                   ConstructSet Constructs, Stmt *&Body);

/// Replaces each loop by its body. What stood between the loops then runs in
/// every iteration, which OpenMP allows.
void removeLoops(Builder &Build, const DirectiveTable &Table,
                 ArrayRef<NestPart> Parts);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_LOOPS_NESTS_H
