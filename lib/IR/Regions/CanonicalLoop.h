//===- CanonicalLoop.h - One loop and its iteration numbers -----*- C++ -*-===//

#ifndef FROND_LIB_IR_REGIONS_CANONICALLOOP_H
#define FROND_LIB_IR_REGIONS_CANONICALLOOP_H

#include "Regions/Region.h"
#include "Support/Emitter.h"

namespace frond::ir {

class CanonicalLoop {
public:
  CanonicalLoop() = default;
  /// Emits the count of iterations. A bound that follows an outer loop is given
  /// the value of that loop's variable.
  CanonicalLoop(Emitter &B, const Signature &Operands, const LoopSpec &Spec,
                function_ref<Value *(unsigned)> GetArgument,
                Value *OuterOfFirst = nullptr, Value *OuterOfLimit = nullptr);
  /// A loop whose variable is the number of its iteration.
  CanonicalLoop(Emitter &B, Value *Trips);

  static Error verify(const Region &R, const LoopSpec &Spec);
  /// Emits nothing.
  static std::optional<uint64_t> findConstantTrips(const Region &R,
                                                   const LoopSpec &Spec);

  Value *valueAt(Value *Index) const;
  /// For a variable that starts at iteration \p Index and moves \p Stride
  /// iterations at a time. Unlike valueAt, these tell the optimiser that it
  /// does not wrap.
  Value *emitStart(Value *Index, int64_t Stride = 1) const;
  Value *emitStep(Value *Current, int64_t Stride = 1) const;

  Value *First = nullptr, *Step = nullptr, *Trips = nullptr;

private:
  enum class Trend : uint8_t { Unknown, SignedUp, SignedDown, UnsignedUp };
  Trend findTrend(int64_t Stride) const;
  void emitTrips(Value *Limit);

  Emitter *B = nullptr;
  ElementType Element = {ElementType::Unsigned, 64};
  LoopSpec::Comparison Test = LoopSpec::Less;
  bool IsSigned = false;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_REGIONS_CANONICALLOOP_H
