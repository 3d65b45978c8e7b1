//===- Selectors.h - The host's answers to context selectors ----*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_VARIANTS_SELECTORS_H
#define FROND_CLANG_PLUGIN_VARIANTS_SELECTORS_H

#include "Basic/Builder.h"

#include "frond/Syntax/Context.h"

namespace frond::cc {

/// Answers for the selectors of one directive. All code runs on the host, so it
/// is also every target device.
class HostContext : public syntax::Context {
public:
  HostContext(Builder &Build, const Directive &D) : Build(Build), D(D) {}

  bool holds(Item Trait, Item Property) const override;
  bool isDynamic(Item Trait, Item Property) const override;
  std::uint64_t evaluate(Item Score) const override;

  /// An `int` that says whether a dynamic property holds.
  Expr *makeCheck(Item Trait, Item Property) const;

  Builder &Build;
  const Directive &D;

private:
  bool hasRightType(Item Trait, Item Property) const;
};

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_VARIANTS_SELECTORS_H
