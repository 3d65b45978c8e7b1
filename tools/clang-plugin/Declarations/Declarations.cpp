//===- Declarations.cpp - The declarative directives ----------------------===//

#include "Declarations/Declarations.h"

#include "Declarations/DeclareSimd.h"

#include "clang/AST/ASTConsumer.h"
#include "llvm/Support/SaveAndRestore.h"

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
  if (D.kind() == omp::OMPD_declare_induction) {
    addInduction(D, Prototype);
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
      Pending.push_back(&D);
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
  case omp::OMPD_declare_target:
  case omp::OMPD_begin_declare_target:
  case omp::OMPD_end_declare_target:
    addTarget(D);
    return;
  default:
    D.error(D.quoted() + " is not supported");
  }
}

void Declarations::attachTo(Decl *Next) {
  for (const Directive *D : std::exchange(Pending, {}))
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

//===-- declare_target ----------------------------------------------------===//

void Declarations::addTarget(const Directive &D) {
  bool IsEnd = D.syntax().isEnd() || D.kind() == omp::OMPD_end_declare_target;
  if (IsEnd && OpenTargetRanges == 0)
    D.error("this ends no 'declare target'");
  else if (IsEnd)
    --OpenTargetRanges;
  else if (D.kind() == omp::OMPD_begin_declare_target || D.clauses().empty())
    ++OpenTargetRanges;
  for (ParsedClause Clause : D.clauses())
    for (Item I : Clause.arguments()) {
      VarDecl *Var = I.kind() == NodeKind::Variable
                         ? getVariable(D.operand(I.nameRange()))
                         : nullptr;
      if (Var && Clause.kind() == omp::OMPC_link)
        OnDevice.insert(Var);
      else if (Var)
        enter(Var);
    }
}

/// What the initializer of a variable refers to is on the device with it.
void Declarations::enter(VarDecl *Var) {
  Entered.insert(Var);
  for (SmallVector<VarDecl *> Work = {Var}; !Work.empty();) {
    VarDecl *Next = Work.pop_back_val();
    OnDevice.insert(Next);
    for (VarDecl *Each : Next->redecls())
      forEachVariable(Each->getInit(), [&](DeclRefExpr *, VarDecl *Used) {
        if (Used->hasGlobalStorage() && Entered.insert(Used).second)
          Work.push_back(Used);
      });
  }
}

//===-- threadprivate -----------------------------------------------------===//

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
  if (OpenTargetRanges != 0 || Entered.contains(Var->getCanonicalDecl()))
    enter(Var->getCanonicalDecl());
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

//===-- declare_reduction and declare_induction ---------------------------===//

static bool isReachableFromHook(VarDecl *Var) {
  return (Var->hasLinkage() && !getThreadLocal(Var)) ||
         (Var->isConstexpr() && Var->getType()->isScalarType());
}

/// From `(T a, U b, typeof(E))`, makes `static void hook(T &a, U &b) { E; }`,
/// or one that returns E.
FunctionDecl *Declarations::makeHook(StringRef Kind, QualType Result,
                                     ArrayRef<ParmVarDecl *> Parameters) {
  Expr *Body = unpackOperands(getTypeOperand(Parameters[2])).front();
  makeEvaluated(Build.at(Body->getBeginLoc()), Body);
  auto Define = [&](FunctionDecl *Hook) -> Stmt * {
    // A statement expression may have variables of its own.
    llvm::SmallPtrSet<Decl *, 4> Own;
    Own.insert_range(Hook->parameters());
    forEachStatementAndSize(Body, [&](Stmt *S) {
      if (auto *Group = dyn_cast<DeclStmt>(S))
        Own.insert_range(Group->decls());
      auto *Ref = dyn_cast<DeclRefExpr>(S);
      VarDecl *Var = getVariable(Ref);
      if (Var == Parameters[0] || Var == Parameters[1])
        Ref->setDecl(Hook->getParamDecl(Var == Parameters[1]));
      else if (Var && !Own.contains(Var) && !isReachableFromHook(Var))
        Build.error(Ref->getLocation(),
                    "only '" + Parameters[0]->getName() + "' and '" +
                        Parameters[1]->getName() + "' may be used here");
    });
    if (Result->isVoidType())
      return Body;
    if (Body->getType()->isRealType())
      return Build.returnValue(Build.convert(Body, Result));
    Build.error(Body->getBeginLoc(), "this is not a step");
    return Body;
  };
  auto Reference = [&](unsigned I) {
    return Build.Ctx.getLValueReferenceType(Parameters[I]->getType());
  };
  return Build.define(Kind, Result, {Reference(0), Reference(1)}, Define);
}

Operation *Declarations::addOperation(const Directive &D, omp::Word Identifier,
                                      QualType Type, QualType Step) {
  StringRef Name = D.syntax().argument()->find(Identifier)->text();
  if (Type->isArrayType() || Type->isFunctionType() || Type.hasQualifiers() ||
      Type->isVariablyModifiedType()) {
    D.error(
        "'" + Name +
        "' cannot be declared for an array, a function or a qualified type");
    return nullptr;
  }
  if (llvm::is_contained(llvm::drop_begin(Visible, BlockStart),
                         findOperation(Name, Type, Step))) {
    D.error("'" + Name + "' is already declared for this type");
    return nullptr;
  }
  Operations.push_back({{}, Name, Type, Step});
  Visible.push_back(&Operations.back());
  return &Operations.back();
}

bool Declarations::addReduction(const Directive &D, FunctionDecl *Prototype) {
  ArrayRef<ParmVarDecl *> Parameters = Prototype->parameters();
  Operation *New = addOperation(D, omp::OMPW_reduction_identifier,
                                Parameters[0]->getOriginalType(), {});
  if (!New)
    return false;
  QualType Void = Build.Ctx.VoidTy;
  New->Combine = makeHook("combine", Void, Parameters);
  if (Parameters.size() > 3)
    New->Identity = makeHook("identity", Void, Parameters.drop_front(3));
  return true;
}

QualType widenStep(ASTContext &Ctx, QualType Step) {
  return Step->isIntegerType()        ? Ctx.LongLongTy
         : Step->isRealFloatingType() ? Ctx.LongDoubleTy
                                      : QualType();
}

/// The parameters are omp_var, omp_step, the inductor, omp_idx and the
/// collector.
bool Declarations::addInduction(const Directive &D, FunctionDecl *Prototype) {
  ASTContext &Ctx = Build.Ctx;
  ArrayRef<ParmVarDecl *> Parameters = Prototype->parameters();
  QualType Type = Parameters[0]->getOriginalType();
  QualType Step = Parameters[1]->getOriginalType(), Wide = widenStep(Ctx, Step);
  if (Wide.isNull())
    return D.error("a step that is not a real number is not supported");
  Operation *New = addOperation(D, omp::OMPW_induction_identifier, Type, Wide);
  if (!New)
    return false;
  FunctionDecl *Inductor = makeHook("inductor", Ctx.VoidTy, Parameters);
  FunctionDecl *Collector = makeHook(
      "collector", Step, {Parameters[1], Parameters[3], Parameters[4]});

  // { S step = wide; step = collector(step, steps); inductor(var, step); }
  auto Define = [&](FunctionDecl *Hook) {
    auto Given = [&](unsigned I) { return Build.refer(Hook->getParamDecl(I)); };
    llvm::SaveAndRestore<DeclContext *> InHook(Build.Owner, Hook);
    VarDecl *Own = Build.local("step", Step, Build.convert(Given(1), Step));
    Expr *Collected = Build.call(Collector, {Build.refer(Own), Given(2)});
    return Build.block({Build.declare(Own),
                        Build.assign(Build.refer(Own), Collected),
                        Build.call(Inductor, {Given(0), Build.refer(Own)})});
  };
  New->Induce = Build.define("induce", Ctx.VoidTy,
                             {Ctx.getLValueReferenceType(Type),
                              Ctx.getLValueReferenceType(Wide),
                              Ctx.getLValueReferenceType(Ctx.LongLongTy)},
                             Define);
  return true;
}

const Operation *Declarations::findOperation(StringRef Name, QualType Type,
                                             QualType Step) const {
  for (const Operation *Each : llvm::reverse(Visible))
    if (Each->Name == Name && Each->Step == Step &&
        Build.Ctx.typesAreCompatible(Each->Type, Type.getUnqualifiedType()))
      return Each;
  return nullptr;
}

} // namespace frond::cc
