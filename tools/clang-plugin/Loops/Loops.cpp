//===- Loops.cpp - Canonical loops (OpenMP 6.0, 6.4.1) --------------------===//

#include "Loops/Loops.h"

namespace frond::cc {

Expr *signedDistance(Builder &Build, BinaryOperatorKind Op, Expr *Distance) {
  ASTContext &Ctx = Build.Ctx;
  QualType Type =
      Ctx.getTypeSize(Distance->getType()) > 64 ? Ctx.Int128Ty : Ctx.LongLongTy;
  return Op == BO_Sub
             ? Build.binary(BO_Sub, Build.integer(0, Type), Distance, Type)
             : Build.convert(Distance, Type);
}

bool LoopReader::enter(ForStmt *For) {
  Loops.emplace_back();
  Build.at(For->getForLoc());
  Expr *First = readInit(For);
  if (!First)
    return false;
  Varying.insert(Loops.back().Var);
  return readTest(For, First) && readStep(For);
}

bool LoopReader::isOuter(const VarDecl *Var) const {
  return llvm::any_of(llvm::drop_end(Loops),
                      [&](const Loop &L) { return L.Var == Var; });
}

// init := var '=' first | type var '=' first
Expr *LoopReader::readInit(ForStmt *For) {
  Loop &L = Loops.back();
  Expr *First = nullptr;
  if (auto *Declared = dyn_cast_or_null<DeclStmt>(For->getInit())) {
    if (Declared->isSingleDecl())
      L.Var = dyn_cast<VarDecl>(Declared->getSingleDecl());
    L.DeclaresVar = true;
    First = L.Var ? L.Var->getInit() : nullptr;
  } else if (auto *Init = dyn_cast_or_null<Expr>(For->getInit())) {
    auto *Assign = dyn_cast<BinaryOperator>(Init->IgnoreParens());
    if (Assign && Assign->getOpcode() == BO_Assign) {
      L.Var = getVariable(Assign->getLHS());
      First = Assign->getRHS();
    }
  }
  if (!L.Var || !First)
    refuse(For, "it must start by setting one variable");
  else if (QualType Type = L.Var->getType();
           !Type->isPointerType() &&
           (!Type->isIntegerType() || Type->isBooleanType()))
    refuse(For->getInit(), name() + " must be an integer or a pointer");
  else if (Ctx.getTypeSize(Type) > MaxIntegerBits)
    refuseWidth(For->getInit());
  else if (L.Var->getTLSKind())
    refuse(For->getInit(), name() + " is threadprivate");
  else if (isOuter(L.Var))
    refuse(For->getInit(), name() + " belongs to an outer loop");
  else
    return First;
  return nullptr;
}

/// Whether the start of \p L, which is compared in \p Type, may wrap in the
/// narrower type of its variable. `outer + constant` is taken not to.
static bool mayWrap(ASTContext &Ctx, const Loop &L, QualType Type) {
  QualType Own = L.Var->getType();
  if (!L.First.Outer || L.Test == BO_NE ||
      !Own->isUnsignedIntegerOrEnumerationType() ||
      Ctx.getIntWidth(Own) >= Ctx.getIntWidth(Type))
    return false;
  Expr::EvalResult Coefficient, Offset;
  return !L.First.Coefficient->EvaluateAsInt(Coefficient, Ctx) ||
         !L.First.Offset->EvaluateAsInt(Offset, Ctx) ||
         !Coefficient.Val.getInt().isOne() ||
         !Offset.Val.getInt().isIntN(Ctx.getIntWidth(Own) - 1);
}

// test := var relation limit | limit relation var
bool LoopReader::readTest(ForStmt *For, Expr *First) {
  Loop &L = Loops.back();
  Expr *Condition = For->getCond();
  auto *Test = dyn_cast_or_null<BinaryOperator>(
      Condition ? Condition->IgnoreParenImpCasts() : nullptr);
  if (!Test || !(Test->isRelationalOp() || Test->getOpcode() == BO_NE) ||
      !(isVariable(Test->getLHS()) || isVariable(Test->getRHS())))
    return refuse(Condition ? Condition : static_cast<Stmt *>(For),
                  "it must compare " + name() + " with <, <=, >, >= or !=");
  L.Test = Test->getOpcode();
  Expr *Limit = Test->getRHS();
  if (!isVariable(Test->getLHS())) {
    L.Test = BinaryOperator::reverseComparisonOp(L.Test);
    Limit = Test->getLHS();
  }
  // Both sides have been converted to the type in which C compares them.
  QualType Type = Limit->getType();
  if (!Type->isIntegerType() && !Type->isPointerType())
    return refuse(Limit, "its bound must be an integer or a pointer");
  L.IsSignedTest = Type->isSignedIntegerOrEnumerationType();
  if (Ctx.getTypeSize(Type) > MaxIntegerBits)
    return refuseWidth(Limit);
  // Calling conventions pass a `_BitInt` in ways that hide its value.
  if (Type->isBitIntType())
    First = Build.convert(First, Type);
  Type = getStandardInteger(Ctx, Type);
  // A cast to this type would evaluate a size that belongs to the limit.
  if (Type->isVariablyModifiedType())
    Type = Ctx.VoidPtrTy;
  if (!readBound(First, Type, L.First) || !readBound(Limit, Type, L.Limit))
    return false;
  return !mayWrap(Ctx, L, Type) || readWrappingStart(First, Limit, Type);
}

/// The lowering computes a start in \p Type, that of the test, and would not
/// wrap it. So the test moves to the variable's type, with a limit that is
/// clamped to that.
bool LoopReader::readWrappingStart(Expr *First, Expr *Limit, QualType Type) {
  Loop &L = Loops.back();
  if (L.Limit.Outer || L.Var->getType()->isBitIntType())
    return Build.error(Limit->getBeginLoc(),
                       "a bound of this type is not supported where the start "
                       "of " +
                           name() + " may wrap; cast it to the type of " +
                           name());
  QualType Own = L.Var->getType().getUnqualifiedType();
  if (const auto *Enum = Own->getAsEnumDecl())
    Own = Enum->getIntegerType();
  VarDecl *Kept = Build.local("omp.limit", Type, L.Limit.Offset);
  // It holds the user's expression, so the rewriting must not pass it by.
  Kept->setImplicit(false);
  auto Number = [&](std::uint64_t N) { return Build.integer(N, Type); };
  auto Is = [&](BinaryOperatorKind Op, std::uint64_t N) {
    return Build.binary(Op, Build.refer(Kept), Number(N), Type);
  };
  // Only a strict test can fail for every value of the variable.
  std::uint64_t Most = llvm::maxUIntN(Ctx.getIntWidth(Own));
  Expr *Strict = L.Test == BO_LE ? Is(BO_Add, 1) : Is(BO_Sub, L.Test == BO_GE);
  Expr *Clamped =
      Build.choose(Is(L.Test == BO_GE ? BO_LE : BO_LT, 0), Number(0),
                   Build.choose(Is(L.Test == BO_LE ? BO_GE : BO_GT, Most),
                                Number(Most), Strict));
  L.Limit.Offset =
      Build.valueAfter(Build.declare(Kept), Build.convert(Clamped, Own));
  L.Test = L.Test == BO_LE ? BO_LT : L.Test == BO_GE ? BO_GT : L.Test;
  L.IsSignedTest = false;
  return readBound(First, Own, L.First);
}

// step := var '++' | var '--' | var ('+=' | '-=') distance
//       | var '=' var ('+' | '-') distance | var '=' distance '+' var
bool LoopReader::readStep(ForStmt *For) {
  Loop &L = Loops.back();
  Expr *Increment = For->getInc() ? For->getInc()->IgnoreParens() : nullptr;
  BinaryOperatorKind Op = BO_Comma;
  Expr *Distance = nullptr;
  if (auto *Unary = dyn_cast_or_null<UnaryOperator>(Increment)) {
    if (Unary->isIncrementDecrementOp() && isVariable(Unary->getSubExpr()))
      Distance = Build.integer(1, Ctx.IntTy);
    Op = Unary->isIncrementOp() ? BO_Add : BO_Sub;
  } else if (auto *Assign = dyn_cast_or_null<BinaryOperator>(Increment);
             Assign && Assign->isAssignmentOp() &&
             isVariable(Assign->getLHS())) {
    auto *Sum =
        dyn_cast<BinaryOperator>(Assign->getRHS()->IgnoreParenImpCasts());
    if (Assign->isCompoundAssignmentOp()) {
      Op = BinaryOperator::getOpForCompoundAssignment(Assign->getOpcode());
      Distance = Assign->getRHS();
    } else if (Sum) {
      Op = Sum->getOpcode();
      if (isVariable(Sum->getLHS()))
        Distance = Sum->getRHS();
      else if (Op == BO_Add && isVariable(Sum->getRHS()))
        Distance = Sum->getLHS();
    }
  }
  if (!Distance || !BinaryOperator::isAdditiveOp(Op) ||
      !Distance->getType()->isIntegerType())
    return refuse(Increment ? Increment : static_cast<Stmt *>(For),
                  "it must add an integer to " + name() + " or subtract one");
  if (DeclRefExpr *Ref = findVarying(Distance))
    return refuse(Ref,
                  "its step depends on '" + Ref->getDecl()->getName() + "'");

  // A negative step must not pass through the type of an unsigned variable.
  L.Step = signedDistance(Build, Op, Distance->IgnoreImpCasts());
  if (!checkDirection(Increment, L.Step))
    return false;
  if (QualType Type = L.Var->getType(); Type->isPointerType())
    L.Step = Build.binary(BO_Mul, L.Step, Build.sizeOf(Type->getPointeeType()),
                          Ctx.LongLongTy);
  else if (QualType Given = Distance->IgnoreImpCasts()->getType();
           Given->isUnsignedIntegerOrEnumerationType() ||
           Ctx.getIntWidth(Given) > Ctx.getIntWidth(Type))
    L.Step = wrapStep(L.Step);
  return true;
}

/// A step wraps in the variable's type, but the lowering counts in that of the
/// test. Of the steps with the same effect, this is the one towards the limit.
Expr *LoopReader::wrapStep(Expr *Step) const {
  const Loop &L = Loops.back();
  QualType Type = Step->getType();
  unsigned Bits = Ctx.getIntWidth(L.Var->getType());
  if (L.Test == BO_NE || Bits >= 64 || Step->isEvaluatable(Ctx) ||
      Bits >= Ctx.getIntWidth(L.Limit.Offset->getType()))
    return Step;
  Step = Build.binary(BO_And, Step, Build.integer(llvm::maxUIntN(Bits), Type),
                      Type);
  if (L.Test == BO_LT || L.Test == BO_LE)
    return Step;
  return Build.binary(BO_Sub, Step, Build.integer(1ULL << Bits, Type), Type);
}

bool LoopReader::checkDirection(Expr *Increment, Expr *Step) const {
  Expr::EvalResult Result;
  if (!Step->EvaluateAsInt(Result, Ctx))
    return true;
  const llvm::APSInt &Value = Result.Val.getInt();
  BinaryOperatorKind Test = Loops.back().Test;
  if (Test == BO_NE)
    return Value.abs().isOne() ||
           refuse(Increment, "with '!=' its step must be 1 or -1");
  bool CountsUp = Test == BO_LT || Test == BO_LE;
  return (CountsUp ? Value.isStrictlyPositive() : Value.isNegative()) ||
         refuse(Increment,
                name() + (CountsUp ? " must increase" : " must decrease"));
}

DeclRefExpr *LoopReader::findVarying(Expr *E) const {
  DeclRefExpr *Found = nullptr;
  forEachVariable(E, [&](DeclRefExpr *Ref, VarDecl *Var) {
    if (!Found && Varying.contains(Var))
      Found = Ref;
  });
  return Found;
}

bool LoopReader::readBound(Expr *E, QualType Type, Bound &Result) {
  DeclRefExpr *Ref = findVarying(E);
  if (!Ref) {
    Result.Offset = Build.convert(E, Type);
    return true;
  }
  VarDecl *Outer = getVariable(Ref);
  if (!isOuter(Outer))
    return refuse(Ref, "its bound depends on '" + Outer->getName() + "'");
  Result.Outer = Outer;
  if (Outer->getType()->isPointerType() == Type->isPointerType() &&
      readAffine(E, Type->isPointerType() ? Ctx.LongLongTy : Type, Result))
    return true;
  return refuse(E, "a bound may use one outer variable, as in 'a * " +
                       Outer->getName() + " + b'");
}

/// \p E mentions a varying variable, which must be Result.Outer.
bool LoopReader::readAffine(Expr *E, QualType Type, Bound &Result) {
  auto Apply = [&](BinaryOperatorKind Op, Expr *Left, Expr *&Part) {
    Part = Build.binary(Op, Left, Part, Type);
  };
  auto Negate = [&] {
    for (Expr **Part : {&Result.Coefficient, &Result.Offset})
      Apply(BO_Sub, Build.integer(0, Type), *Part);
    return true;
  };

  E = E->IgnoreParenCasts();
  if (!E->getType()->isIntegerType() && !E->getType()->isPointerType())
    return false;
  if (getVariable(E) == Result.Outer) {
    Result.Coefficient = Build.integer(1, Type);
    Result.Offset = Build.integer(0, Type);
    return true;
  }
  if (auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->getOpcode() == UO_Minus &&
           readAffine(Unary->getSubExpr(), Type, Result) && Negate();

  auto *Binary = dyn_cast<BinaryOperator>(E);
  if (!Binary || !(Binary->isAdditiveOp() || Binary->getOpcode() == BO_Mul))
    return false;
  bool IsOnLeft = findVarying(Binary->getLHS());
  Expr *Other = IsOnLeft ? Binary->getRHS() : Binary->getLHS();
  if (findVarying(Other) || !Other->getType()->isIntegerType() ||
      !readAffine(IsOnLeft ? Binary->getLHS() : Binary->getRHS(), Type, Result))
    return false;
  // As for a step, a negative term keeps its sign in a wider type.
  Other = Other->IgnoreImpCasts();
  if (E->getType()->isPointerType())
    Other = Build.binary(BO_Mul, Other,
                         Build.sizeOf(E->getType()->getPointeeType()), Type);
  if (Binary->getOpcode() == BO_Mul) {
    Apply(BO_Mul, Other, Result.Coefficient);
    auto *Known = dyn_cast<IntegerLiteral>(Build.fold(Result.Offset));
    if (Known && Known->getValue().isZero())
      return true;
    Apply(BO_Mul, Other, Result.Offset);
    return isRepeatable(Other);
  }
  if (IsOnLeft) {
    Result.Offset =
        Build.binary(Binary->getOpcode(), Result.Offset, Other, Type);
  } else {
    if (Binary->getOpcode() == BO_Sub)
      Negate();
    Apply(BO_Add, Other, Result.Offset);
  }
  return true;
}

} // namespace frond::cc
