//===- DeclareSimd.cpp - From declare_simd to an annotation ---------------===//

#include "Declarations/DeclareSimd.h"

#include "Markers/Marker.h"

namespace frond::cc {
namespace {

class SimdBinder {
public:
  SimdBinder(Builder &Build, const Directive &D, FunctionDecl *F)
      : Build(Build), D(D), F(F), Text(Build, D) {}

  bool bind(ParsedClause Clause, Item I);
  /// Whether the ABI has vector forms of such a function.
  bool hasVariants() const;
  std::string finish();

private:
  bool refuse(Item I, const Twine &Why) const {
    return D.error(I.range(), "'" + StringRef(I.text()) + "' " + Why);
  }
  bool isUniform(const ParmVarDecl *Parameter) const;
  bool bindParameter(ParsedClause Clause, Item I);
  bool bindConstant(ParsedClause Clause, Item I);

  Builder &Build;
  const Directive &D;
  FunctionDecl *F;
  Marker Text;
};

} // namespace

bool SimdBinder::isUniform(const ParmVarDecl *Parameter) const {
  return llvm::any_of(D.clauses(), [&](ParsedClause Clause) {
    return Clause.kind() == omp::OMPC_uniform &&
           llvm::any_of(Clause.arguments(), [&](Item I) {
             return findParameter(F, I.text()) == Parameter;
           });
  });
}

bool SimdBinder::bindParameter(ParsedClause Clause, Item I) {
  ParmVarDecl *Parameter = findParameter(F, I.text());
  if (!Parameter)
    return refuse(I, "is not a parameter of '" + F->getName() + "'");
  QualType Type = Parameter->getType();
  if (Clause.kind() == omp::OMPC_aligned && !Type->isPointerType())
    return refuse(I, "must be a pointer to be aligned");
  if (Clause.kind() != omp::OMPC_linear)
    return true;
  if (Type->isVariablyModifiedType())
    return refuse(I, "has a variable stride, which is not supported");
  return Type->isIntegerType() || Type->isPointerType() ||
         refuse(I, "must be an integer or a pointer to be linear");
}

bool SimdBinder::bindConstant(ParsedClause Clause, Item I) {
  Sema &S = Build.S;
  Expr *E = D.operand(I.range());
  // A step that is one name was not parsed, in case it is a parameter's.
  if (ParmVarDecl *Step = E ? nullptr : findParameter(F, I.text()))
    return (isUniform(Step) && Step->getType()->isIntegerType()) ||
           refuse(I, "must be a uniform integer to be a step");
  if (!E)
    if (auto *Named = dyn_cast_or_null<ValueDecl>(
            S.LookupSingleName(S.TUScope, &Build.Ctx.Idents.get(I.text()),
                               D.location(), Sema::LookupOrdinaryName)))
      E = Build.load(Build.refer(Named));
  Expr::EvalResult Result;
  if (!E || !E->EvaluateAsInt(Result, Build.Ctx) ||
      !Result.Val.getInt().isRepresentableByInt64())
    return refuse(I, "is not an integer constant");
  std::int64_t Value = Result.Val.getInt().getExtValue();
  Text.replace(I.range(), std::to_string(Value));
  const char *Fault = findSignFault(Clause, I, Result.Val.getInt());
  return !Fault || refuse(I, Fault);
}

bool SimdBinder::bind(ParsedClause Clause, Item I) {
  if (I.kind() == NodeKind::Variable)
    return bindParameter(Clause, I);
  if (I.kind() == NodeKind::Expression)
    return bindConstant(Clause, I);
  if (I.kind() == NodeKind::Identifier && F->getName() != StringRef(I.text()))
    return refuse(I, "is not the function that follows");
  return llvm::all_of(I.children(),
                      [&](Item Child) { return bind(Clause, Child); });
}

bool SimdBinder::hasVariants() const {
  ASTContext &Ctx = Build.Ctx;
  auto FitsInLane = [&](QualType Type) {
    return Type->isPointerType() ||
           Ctx.hasSameUnqualifiedType(Type, Ctx.FloatTy) ||
           Ctx.hasSameUnqualifiedType(Type, Ctx.DoubleTy) ||
           (Type->isIntegerType() && !Type->isBitIntType() &&
            Ctx.getTypeSize(Type) <= 64);
  };
  // In the old style, arguments are promoted.
  return !F->isVariadic() && (F->hasWrittenPrototype() || F->param_empty()) &&
         (F->hasPrototype() || F->doesThisDeclarationHaveABody()) &&
         (F->getReturnType()->isVoidType() || FitsInLane(F->getReturnType())) &&
         llvm::all_of(F->parameters(), [&](ParmVarDecl *Parameter) {
           return FitsInLane(Parameter->getType()) ||
                  (isUniform(Parameter) &&
                   Parameter->getType()->isRealFloatingType());
         });
}

std::string SimdBinder::finish() {
  for (ParmVarDecl *Parameter : F->parameters())
    Text.addVariable(Parameter->getIdentifier() ? Parameter->getName() : "$",
                     Parameter->getType(), Build.Ctx.getDeclAlign(Parameter),
                     nullptr);
  return Text.annotation();
}

bool declareSimd(Builder &Build, const Directive &D, Decl *Next) {
  auto *F = dyn_cast_or_null<FunctionDecl>(Next);
  if (!F)
    return D.error(D.quoted() + " must come just before a function");
  SimdBinder Binder(Build.at(D.location()), D, F);
  for (ParsedClause Clause : D.clauses())
    for (Item I : Clause.items())
      if (!Binder.bind(Clause, I))
        return false;
  if (Binder.hasVariants())
    F->addAttr(AnnotateAttr::CreateImplicit(Build.Ctx, Binder.finish(), nullptr,
                                            0, SourceRange(D.location())));
  else
    report(Build.S.Diags, DiagnosticsEngine::Warning, D.locate({}),
           "vector variants of a function with the type of '" + F->getName() +
               "' are not supported, so it has none");
  return true;
}

} // namespace frond::cc
