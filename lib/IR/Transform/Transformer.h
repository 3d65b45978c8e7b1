//===- Transformer.h - What a transformation is written with ----*- C++ -*-===//

#ifndef FROND_LIB_IR_TRANSFORM_TRANSFORMER_H
#define FROND_LIB_IR_TRANSFORM_TRANSFORMER_H

#include "Transform/Plan.h"

namespace frond::ir {

/// Perfectly nested loops that have been taken apart.
struct Band {
  /// Makes the count of loop \p Depth independent of \p Counter, by iterations
  /// that do nothing. A loop that was written otherwise stays as it is.
  void pad(TermPool &Terms, unsigned Depth, const Term *Counter);
  void makeRectangular(TermPool &Terms);
  Nest join();

  /// Outermost first, and with nothing in them.
  std::vector<Nest> Loops;
  Nest Inside;
};

/// Where the loops are that `apply` can name, in the order of their numbers.
using Targets = SmallVector<Nest *, 4>;

class Transformer {
public:
  /// Without \p Known, only what the strings say is known.
  Transformer(TermPool &Terms, const Signature &Operands,
              const KnownValues *Known)
      : Terms(Terms), Operands(Operands), Known(Known) {}

  /// Replaces \p N by what \p D and the transformations that it applies make of
  /// it. Only the outermost may apply other constructs, which are passed over.
  Error run(const Transformation &D, Nest &N, bool IsOutermost = false);

  Expected<uint64_t> constant(const Operand &Op, int64_t Least = 1);
  /// A positive number that need not be constant.
  Expected<const Term *> size(const Operand &Op);
  bool knowsBounds() const { return Known; }

  /// Checks that \p N is a loop, as the one at \p Depth of \p Count must be.
  Error expectLoop(Nest &N, uint64_t Depth = 0, uint64_t Count = 1) const;
  /// Takes the first \p Count loops of \p N, and leaves it empty.
  Expected<Band> take(Nest &N, uint64_t Count);
  /// The same, if those are rectangular and, unless \p MayLead, no bound of a
  /// loop inside them follows them.
  Expected<Band> takeRectangular(Nest &N, uint64_t Count, bool MayLead = false);

  TermPool &Terms;
  /// The directive at hand, in quotes.
  std::string Name;
  /// A fault was only that the value of an argument is not known.
  bool IsUndecided = false;

private:
  std::optional<int64_t> findConstant(const Operand &Op) const;

  const Signature &Operands;
  const KnownValues *Known;
};

/// The first \p Count loops of a perfect nest.
Targets listLoops(Nest &N, size_t Count);

// Each is in the file of its name. tileLoops also stripes them.
Expected<Targets> fuseLoops(Transformer &T, const Transformation &D, Nest &N);
Expected<Targets> interchangeLoops(Transformer &T, const Transformation &D,
                                   Nest &N);
Expected<Targets> reverseLoop(Transformer &T, const Transformation &D, Nest &N);
Expected<Targets> splitLoop(Transformer &T, const Transformation &D, Nest &N);
Expected<Targets> tileLoops(Transformer &T, const Transformation &D, Nest &N);
Expected<Targets> unrollLoop(Transformer &T, const Transformation &D, Nest &N);

/// Doubles the loops, into a grid of tiles of these sizes.
void tileBand(TermPool &Terms, Band &B, ArrayRef<const Term *> Sizes);
/// Spells out the two loops that a loop which is unrolled partly stands for.
void expandUnrolled(TermPool &Terms, Nest &N);

} // namespace frond::ir

#endif // FROND_LIB_IR_TRANSFORM_TRANSFORMER_H
