//===- PlanLoops.cpp - Giving transformed loops their plan ----------------===//

#include "Regions/CanonicalLoop.h"
#include "Regions/Copies.h"
#include "Regions/Steps.h"
#include "Transform/Plan.h"

namespace frond::ir {

namespace {
class MarkerValues : public KnownValues {
public:
  explicit MarkerValues(const Region &R) : R(R) {}

  std::optional<int64_t> findConstant(const Operand &Op) const override {
    return R.constant(Op);
  }
  bool isInteger(unsigned Argument) const override {
    return R.operand(Argument)->getType()->isIntegerTy();
  }
  std::optional<uint64_t> findTrips(const LoopSpec &Loop) const override {
    return CanonicalLoop::findConstantTrips(R, Loop);
  }

private:
  const Region &R;
};
} // namespace

/// Whether more copies of the body would pay for themselves.
static bool isWorthCopying(const RegionTree &Tree, const Region &R) {
  constexpr size_t MaxInstructions = 2000;
  size_t Size = 0;
  for (const BasicBlock *Block : R.Blocks)
    Size += Block->size();
  return Tree.HasFastPaths && !Tree.Fn->hasOptSize() && R.Children.empty() &&
         Size <= MaxInstructions && canCopyBody(R);
}

Error planLoops(const RegionTree &Tree, Region &R) {
  R.Plan = std::make_shared<LoopPlan>();
  LoopPlan &Plan = *R.Plan;
  if (Error Err = makePlan(Plan, *R.What, MarkerValues(R)))
    return Err;
  if (isWorthCopying(Tree, R))
    specialize(Plan.Terms, Plan.at(Plan.NumCollapsed));
  Plan.Generated.forEachNest([&](Nest &N) {
    if (N.Is != Nest::Body)
      return;
    N.Copy = Plan.Copies.size();
    Plan.Copies.push_back(N.Number);
  });
  return Error::success();
}

} // namespace frond::ir
