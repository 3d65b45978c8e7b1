//===- Selectors.cpp - The host's answers to context selectors ------------===//

#include "Variants/Selectors.h"

#include "clang/Basic/TargetInfo.h"

namespace frond::cc {

static bool takesExpression(Item Trait) {
  return Trait.keyword() == omp::OMPW_condition ||
         Trait.keyword() == omp::OMPW_device_num;
}

bool HostContext::hasRightType(Item Trait, Item Property) const {
  QualType Type = Build.load(D.operand(Property.range()))->getType();
  return Trait.keyword() == omp::OMPW_condition ? Type->isScalarType()
                                                : Type->isIntegerType();
}

Expr *HostContext::makeCheck(Item Trait, Item Property) const {
  ASTContext &Ctx = Build.at(D.locate(Property.range())).Ctx;
  Expr *E = D.operand(Property.range());
  if (Trait.keyword() == omp::OMPW_condition)
    return Build.convert(Build.convert(E, Ctx.BoolTy), Ctx.IntTy);
  // The host is numbered 0, and is omp_initial_device, which is -1.
  QualType Type = Ctx.UnsignedIntTy;
  Expr *Shifted = Build.binary(BO_Add, E, Build.integer(1, Type), Type);
  return Build.convert(
      Build.binary(BO_LE, Shifted, Build.integer(1, Type), Type), Ctx.IntTy);
}

bool HostContext::isDynamic(Item Trait, Item Property) const {
  return takesExpression(Trait) && hasRightType(Trait, Property) &&
         !makeCheck(Trait, Property)->isEvaluatable(Build.Ctx);
}

bool HostContext::holds(Item Trait, Item Property) const {
  StringRef Name = StringRef(Property.text()).trim('"');
  const TargetInfo &Target = Build.Ctx.getTargetInfo();
  syntax::WordId Kind = Trait.keyword();
  if (takesExpression(Trait))
    return hasRightType(Trait, Property)
               ? makeCheck(Trait, Property)->EvaluateKnownConstInt(Build.Ctx) !=
                     0
               : D.error(Property.range(), "'" + Name +
                                               "' has the wrong type for '" +
                                               StringRef(Trait.name()) + "'");
  if (Kind == omp::OMPW_kind)
    return Name == "any" || Name == "host" || Name == "cpu";
  if (Kind == omp::OMPW_arch)
    return llvm::Triple(Name).getArch() == Target.getTriple().getArch();
  if (Kind == omp::OMPW_isa)
    return Target.getTargetOpts().FeatureMap.lookup(Name);
  // There is no extension, `uid` or implicit requirement.
  return Kind == omp::OMPW_vendor && Name == "unknown";
}

std::uint64_t HostContext::evaluate(Item Score) const {
  Expr::EvalResult Result;
  if (D.operand(Score.nameRange())->EvaluateAsInt(Result, Build.Ctx) &&
      !Result.Val.getInt().isNegative())
    return Result.Val.getInt().getLimitedValue();
  return D.error(Score.nameRange(),
                 "a score must be a constant that is not negative");
}

} // namespace frond::cc
