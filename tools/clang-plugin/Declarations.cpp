//===- Declarations.cpp - The declarative directives ----------------------===//

#include "Declarations.h"

#include "clang/AST/ASTConsumer.h"

namespace frond::cc {

/// The `operands` of a parameter declared as `typeof(operands)`.
static Expr *getTypeOperand(ParmVarDecl *Parameter) {
  return Parameter->getType()->castAs<TypeOfExprType>()->getUnderlyingExpr();
}

void Declarations::add(Directive &D, FunctionDecl *Prototype) {
  D.IsDone = true;
  if (D.kind() == omp::OMPD_declare_reduction) {
    addReduction(D, Prototype);
    return;
  }
  D.takeOperands(getTypeOperand(Prototype->getParamDecl(0)));
  bool IsInBlock = Prototype->isLocalExternDecl();
  switch (D.kind()) {
  case omp::OMPD_declare_simd:
  case omp::OMPD_declare_variant:
    if (IsInBlock)
      D.error(D.quoted() + " is not supported inside a function");
    else
      Waiting.push_back(&D);
    return;
  case omp::OMPD_begin_declare_variant:
    return;
  case omp::OMPD_allocate:
    allocate(D, nullptr, nullptr);
    return;
  case omp::OMPD_threadprivate:
    for (Item Name : D.syntax().argument()->items())
      addThreadPrivate(D, Name, IsInBlock);
    return;
  default:
    addTarget(D);
  }
}

void Declarations::attachTo(Decl *Next) {
  for (const Directive *D : std::exchange(Waiting, {}))
    if (D->kind() == omp::OMPD_declare_simd)
      declareSimd(Build, *D, Next);
    else
      Variants.declare(*D, Next);
  if (auto *F = dyn_cast_or_null<FunctionDecl>(Next))
    Variants.addDefinition(F);
}

VarDecl *Declarations::findStorage(VarDecl *Var) const {
  if (VarDecl *Reference = Allocated.lookup(Var))
    return Reference;
  VarDecl *ThreadLocal = getThreadLocal(Var);
  // The latest declaration has the most complete type.
  return ThreadLocal ? ThreadLocal : Var->getMostRecentDecl();
}

ParmVarDecl *findParameter(FunctionDecl *F, StringRef Name) {
  for (ParmVarDecl *Parameter : F->parameters())
    if (Parameter->getIdentifier() && Parameter->getName() == Name)
      return Parameter;
  return nullptr;
}

void makeEvaluated(Builder &Build, Expr *E) {
  forEachStatement(E, [&](Stmt *S) {
    auto *Ref = dyn_cast<DeclRefExpr>(S);
    if (!Ref)
      return;
    Ref->getDecl()->markUsed(Build.Ctx);
    if (VarDecl *Var = getVariable(Ref); Var && getThreadLocal(Var))
      Ref->setDecl(getThreadLocal(Var));
  });
}

//===-- declare_target ----------------------------------------------------===//

void Declarations::addTarget(const Directive &D) {
  bool IsEnd = D.syntax().isEnd() || D.kind() == omp::OMPD_end_declare_target;
  if (IsEnd && OpenTargetRanges == 0)
    D.error("this ends no 'declare target'");
  else if (IsEnd)
    --OpenTargetRanges;
  else if (D.kind() == omp::OMPD_begin_declare_target || D.clauses().empty())
    ++OpenTargetRanges;
  for (const Operand &Op : D.operands())
    if (VarDecl *Var = Op.IsName ? getVariable(D.operand(Op.Where)) : nullptr)
      OnDevice.insert(Var);
}

//===-- threadprivate -----------------------------------------------------===//

VarDecl *getThreadLocal(VarDecl *Var) {
  if (!Var->getCanonicalDecl()->getTLSKind())
    return nullptr;
  for (Var = Var->getMostRecentDecl(); !Var->getTLSKind();)
    Var = Var->getPreviousDecl();
  return Var;
}

/// A program may declare the variable again without `_Thread_local`, which
/// Clang would refuse. So the declaration that lookup finds is kept a plain
/// one, and code is pointed past it by getThreadLocal().
static void makeThreadLocal(Sema &S, VarDecl *Var) {
  for (VarDecl *Each : Var->redecls())
    Each->setTSCSpec(TSCS___thread);
  if (Var->isStaticLocal())
    return;
  VarDecl *Last = Var->getMostRecentDecl();
  auto *Plain = VarDecl::Create(S.Context, S.Context.getTranslationUnitDecl(),
                                Last->getBeginLoc(), Last->getLocation(),
                                Last->getIdentifier(), Last->getType(),
                                Last->getTypeSourceInfo(), SC_Extern);
  Plain->setImplicit();
  Plain->setPreviousDecl(Last);
  S.mergeDeclAttributes(Plain, Last);
  S.PushOnScopeChains(Plain, S.TUScope);
}

void Declarations::add(VarDecl *Var) {
  if (OpenTargetRanges != 0)
    OnDevice.insert(Var->getCanonicalDecl());
  if (!Var->getTLSKind() && getThreadLocal(Var))
    makeThreadLocal(Build.S, Var);
}

bool Declarations::addThreadPrivate(const Directive &D, Item Name,
                                    bool IsInBlock) {
  VarDecl *Var = getVariable(D.operand(Name.nameRange()));
  auto Refuse = [&](const char *Why) {
    return D.error(Name.range(), "'" + StringRef(Name.text()) +
                                     "' cannot be threadprivate: " + Why);
  };
  if (!Var || !Var->hasGlobalStorage())
    return Refuse("it is not a variable with static storage");
  bool WasUsed = Var->isUsed(/*CheckUsedAttr=*/false);
  Var->markUsed(Build.Ctx);
  if (getThreadLocal(Var))
    return true;
  if (IsInBlock && !Var->isStaticLocal())
    return Refuse("the directive must be at file scope, as the variable is");
  if (!IsInBlock && WasUsed)
    return Refuse("the directive must come before its first use");

  HasThreadPrivate = true;
  makeThreadLocal(Build.S, Var);
  // Code for a definition is generated at once, so it is asked for again.
  if (VarDecl *Definition = Var->getDefinition(); Definition && !IsInBlock)
    Build.S.Consumer.HandleTopLevelDecl(DeclGroupRef(Definition));
  return true;
}

//===-- declare_reduction -------------------------------------------------===//

/// From `(T a, T b, typeof(E))`, makes `static void hook(T &a, T &b) { E; }`.
FunctionDecl *Declarations::makeHook(StringRef Kind,
                                     ArrayRef<ParmVarDecl *> Parameters) {
  Expr *Body = unpackOperands(getTypeOperand(Parameters[2])).front();
  QualType Reference =
      Build.Ctx.getLValueReferenceType(Parameters[0]->getType());
  makeEvaluated(Build.at(Body->getBeginLoc()), Body);
  auto Define = [&](FunctionDecl *Hook) {
    forEachStatement(Body, [&](Stmt *S) {
      auto *Ref = dyn_cast<DeclRefExpr>(S);
      VarDecl *Var = getVariable(Ref);
      if (Var == Parameters[0] || Var == Parameters[1])
        Ref->setDecl(Hook->getParamDecl(Var == Parameters[1]));
      else if (Var && (!Var->hasLinkage() || getThreadLocal(Var)))
        Build.error(Ref->getLocation(),
                    "only '" + Parameters[0]->getName() + "' and '" +
                        Parameters[1]->getName() + "' may be used here");
    });
    return Body;
  };
  return Build.define(Kind, Build.Ctx.VoidTy, {Reference, Reference}, Define);
}

bool Declarations::addReduction(const Directive &D, FunctionDecl *Prototype) {
  ArrayRef<ParmVarDecl *> Parameters = Prototype->parameters();
  StringRef Name =
      D.syntax().argument()->find(omp::OMPW_reduction_identifier)->text();
  QualType Type = Parameters[0]->getOriginalType();
  if (Type->isArrayType() || Type->isFunctionType() || Type.hasQualifiers() ||
      Type->isVariablyModifiedType())
    return D.error("a reduction cannot be declared for an array, a function or "
                   "a qualified type");
  const Reduction *Earlier = findReduction(Name, Type);
  if (llvm::is_contained(llvm::drop_begin(Visible, BlockStart), Earlier))
    return D.error("the reduction '" + Name +
                   "' is already declared for this type");

  Reductions.push_back({Name, Type, makeHook("combine", Parameters),
                        Parameters.size() > 3
                            ? makeHook("identity", Parameters.drop_front(3))
                            : nullptr});
  Visible.push_back(&Reductions.back());
  return true;
}

const Reduction *Declarations::findReduction(StringRef Name,
                                             QualType Type) const {
  for (const Reduction *R : llvm::reverse(Visible))
    if (R->Name == Name && Build.Ctx.hasSameUnqualifiedType(R->Type, Type))
      return R;
  return nullptr;
}

} // namespace frond::cc
