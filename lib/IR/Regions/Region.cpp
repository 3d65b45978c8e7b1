//===- Region.cpp - The markers of a function, as a tree ------------------===//

#include "Regions/Region.h"

#include "llvm/IR/Constants.h"

namespace frond::ir {

std::string describe(const Value &V) {
  return V.hasName() ? ("'%" + V.getName() + "'").str() : "an unnamed value";
}

std::optional<int64_t> Region::constant(const Operand &Op) const {
  if (Op.Is == Operand::Literal)
    return Op.Number;
  const auto *Number = Op.Is == Operand::Argument
                           ? dyn_cast<ConstantInt>(operand(Op.Number))
                           : nullptr;
  if (!Number)
    return std::nullopt;
  return Op.IsUnsigned || Number->getBitWidth() == 1
             ? static_cast<int64_t>(Number->getLimitedValue(INT64_MAX))
             : Number->getValue().trySExtValue();
}

int64_t Region::countCollapsed() const {
  const MaybeOperand &Count = innermost().Given.Collapse;
  return Count ? constant(Count) : 1;
}

static bool hasOrderedChild(const Region &Loop, bool WithBody) {
  return any_of(Loop.children(omp::OMPD_ordered), [&](const Region *Child) {
    return Child->What->hasBody() == WithBody;
  });
}

// Since 5.2 either kind of loop may have a count or not, so the body must tell.
bool Region::isDoacross(const Unit &U) const {
  return U.Given.Ordered && (constant(U.Given.Ordered) > countCollapsed() ||
                             hasOrderedChild(*this, /*WithBody=*/false));
}

bool Region::hasOrderedBlocks(const Unit &U) const {
  return U.Given.Ordered && constant(U.Given.Ordered) <= countCollapsed() &&
         (!hasOrderedChild(*this, /*WithBody=*/false) ||
          hasOrderedChild(*this, /*WithBody=*/true));
}

omp::BindKind Region::findLoopBinding() const {
  if (std::optional<omp::BindKind> Bind = innermost().Given.Bind)
    return *Bind;
  ArrayRef<Unit> Units = What->Units;
  omp::Directive Around = Units.size() > 1    ? Units[Units.size() - 2].kind()
                          : around().isRoot() ? omp::OMPD_unknown
                                              : around().innermost().kind();
  return Around == omp::OMPD_teams      ? omp::OMP_BIND_teams
         : Around == omp::OMPD_parallel ? omp::OMP_BIND_parallel
                                        : omp::OMP_BIND_thread;
}

} // namespace frond::ir
