//===- Reductions.cpp - OpenMP's own reductions on unusual types ----------===//
//
// A signature has no word for `_BitInt(12)`, a complex integer or PowerPC's
// pair of doubles. Such a type is reduced by hooks, as if the program had
// declared the reduction.
//
//===----------------------------------------------------------------------===//

#include "Declarations/Declarations.h"

namespace frond::cc {

static bool isAllowedOn(omp::Word Operator, QualType Type) {
  if (Operator == omp::OMPW_min || Operator == omp::OMPW_max)
    return Type->isRealType();
  if (llvm::is_contained(
          {omp::OMPW_bit_and, omp::OMPW_bit_or, omp::OMPW_bit_xor}, Operator))
    return Type->isIntegerType();
  return Type->isArithmeticType();
}

/// The least value of \p Type, or the greatest.
static Expr *makeExtreme(Builder &Build, QualType Type, bool IsLeast) {
  ASTContext &Ctx = Build.Ctx;
  if (Type->isIntegerType()) {
    auto Make = IsLeast ? llvm::APSInt::getMinValue : llvm::APSInt::getMaxValue;
    return IntegerLiteral::Create(
        Ctx,
        Make(Ctx.getIntWidth(Type), Type->isUnsignedIntegerOrEnumerationType()),
        Type, {});
  }
  // Fast-math code may not meet an infinity.
  auto Make = Ctx.getLangOpts().NoHonorInfs ? llvm::APFloat::getLargest
                                            : llvm::APFloat::getInf;
  return FloatingLiteral::Create(Ctx,
                                 Make(Ctx.getFloatTypeSemantics(Type), IsLeast),
                                 /*isexact=*/true, Type, {});
}

static Expr *makeIdentity(Builder &Build, omp::Word Operator, QualType Type) {
  QualType Int = Build.Ctx.IntTy;
  switch (Operator) {
  case omp::OMPW_min:
  case omp::OMPW_max:
    return makeExtreme(Build, Type, Operator == omp::OMPW_max);
  case omp::OMPW_multiply:
  case omp::OMPW_logical_and:
    return Build.integer(1, Int);
  case omp::OMPW_bit_and:
    return Build.binary(BO_Sub, Build.integer(0, Int), Build.integer(1, Int),
                        Int);
  default:
    return Build.integer(0, Int);
  }
}

static Expr *makeCombination(Builder &Build, omp::Word Operator, Expr *Out,
                             Expr *In) {
  ASTContext &Ctx = Build.Ctx;
  QualType Type = Out->getType();
  // A partial result may overflow where the whole does not, so it must wrap.
  QualType Wrapping =
      Type->isIntegerType()
          ? Ctx.getBitIntType(/*Unsigned=*/true, Ctx.getIntWidth(Type))
          : Type;
  switch (Operator) {
  case omp::OMPW_min:
    return Build.choose(Build.binary(BO_LT, In, Out, Type), In, Out);
  case omp::OMPW_max:
    return Build.choose(Build.binary(BO_GT, In, Out, Type), In, Out);
  case omp::OMPW_logical_and:
    return Build.binary(BO_LAnd, Out, In, Ctx.BoolTy);
  case omp::OMPW_logical_or:
    return Build.binary(BO_LOr, Out, In, Ctx.BoolTy);
  case omp::OMPW_multiply:
    return Build.binary(BO_Mul, Out, In, Wrapping);
  case omp::OMPW_bit_and:
    return Build.binary(BO_And, Out, In, Wrapping);
  case omp::OMPW_bit_or:
    return Build.binary(BO_Or, Out, In, Wrapping);
  case omp::OMPW_bit_xor:
    return Build.binary(BO_Xor, Out, In, Wrapping);
  default:
    assert((Operator == omp::OMPW_add || Operator == omp::OMPW_subtract) &&
           "not a reduction of C");
    return Build.binary(BO_Add, Out, In, Wrapping);
  }
}

const Operation *Declarations::getBuiltInReduction(omp::Word Operator,
                                                   QualType Type) {
  Type = Type.getCanonicalType().getUnqualifiedType();
  if (!isAllowedOn(Operator, Type))
    return nullptr;
  Operation &Hooks = BuiltIn[{Operator, Type.getTypePtr()}];
  if (Hooks.Combine)
    return &Hooks;

  // static void hook(T &first, T &second) { first = Value(first, second); }
  QualType Reference = Build.Ctx.getLValueReferenceType(Type);
  auto Define = [&](StringRef Stem, auto Value) {
    return Build.define(
        Stem, Build.Ctx.VoidTy, {Reference, Reference}, [&](FunctionDecl *F) {
          Expr *First = Build.refer(F->getParamDecl(0));
          Expr *Second = Build.refer(F->getParamDecl(1));
          return Build.assign(First, Build.convert(Value(First, Second), Type));
        });
  };
  Hooks.Combine = Define("combine", [&](Expr *Out, Expr *In) {
    return makeCombination(Build, Operator, Out, In);
  });
  Hooks.Identity = Define("identity", [&](Expr *, Expr *) {
    return makeIdentity(Build, Operator, Type);
  });
  return &Hooks;
}

} // namespace frond::cc
