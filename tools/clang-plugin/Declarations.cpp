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
  if (D.kind() == omp::OMPD_declare_variant) {
    if (Prototype->isLocalExternDecl())
      D.error(D.quoted() + " is not supported inside a function");
    else
      Variants.announce(D);
    return;
  }
  if (D.kind() != omp::OMPD_threadprivate) {
    addTarget(D);
    return;
  }
  for (Item Name : D.syntax().argument()->items())
    addThreadPrivate(D, Name, Prototype->isLocalExternDecl());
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
  FunctionDecl *Hook =
      Build.at(Body->getBeginLoc())
          .function(("__frond_" + Kind + "." + Twine(NumHooks++)).str(),
                    Build.Ctx.VoidTy, {Reference, Reference}, SC_Static);

  // It was parsed as an operand of typeof, but is going to run.
  SmallVector<Stmt *> Work = {Body};
  while (!Work.empty()) {
    Stmt *S = Work.pop_back_val();
    llvm::copy_if(S->children(), std::back_inserter(Work),
                  [](Stmt *Child) { return Child; });
    auto *Ref = dyn_cast<DeclRefExpr>(S);
    if (!Ref)
      continue;
    Ref->getDecl()->markUsed(Build.Ctx);
    VarDecl *Var = getVariable(Ref);
    if (Var == Parameters[0] || Var == Parameters[1])
      Ref->setDecl(Hook->getParamDecl(Var == Parameters[1]));
    else if (Var && (!Var->hasLinkage() || getThreadLocal(Var)))
      Build.error(Ref->getLocation(), "only '" + Parameters[0]->getName() +
                                          "' and '" + Parameters[1]->getName() +
                                          "' may be used here");
  }
  Hook->setBody(Build.block({Body}));
  Build.S.Consumer.HandleTopLevelDecl(DeclGroupRef(Hook));
  return Hook;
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
