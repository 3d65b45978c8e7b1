//===- ScanParts.h - A loop's body, divided at its scan points --*- C++ -*-===//
//
// The parts run in different loops, so each must be able to stand alone.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_REGIONS_SCANPARTS_H
#define FROND_LIB_IR_REGIONS_SCANPARTS_H

#include "Regions/Region.h"

#include "llvm/ADT/MapVector.h"

namespace frond::ir {

class ScanParts {
public:
  explicit ScanParts(Region &Loop);

  Error verify(const Region *InitPoint, const Region &Point) const;
  /// Has each part compute for itself what it took from an earlier one.
  void separate();

private:
  bool crosses(const Use &U) const;
  bool isRepeatable(const Value *V, unsigned Depth = 0) const;
  bool dominates(const Instruction &I, const Instruction &Later) const;
  bool setsUpSlot(Instruction &I) const;
  void restoreStackInEachPart();
  Value *repeat(Value *V, Instruction *Before) const;

  Region &Loop;
  /// For each instruction of the body, how many scan points come before it.
  MapVector<Instruction *, unsigned> PartOf;
  bool CanSkipAPoint = false;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_REGIONS_SCANPARTS_H
