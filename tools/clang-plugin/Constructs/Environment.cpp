//===- Environment.cpp - The variables of one directive -------------------===//

#include "Constructs/Environment.h"

namespace frond::cc {

Environment::Environment(Builder &Build, Declarations &Decls,
                         const Directive &D, Environment *Outer)
    : Build(Build), Decls(Decls), D(D), Outer(Outer), Call(Build, D),
      ShadowsAll(D.has(omp::Property::TaskGenerating)) {
  for (ParsedClause Clause : D.clauses()) {
    if (Clause.kind() != omp::OMPC_default)
      continue;
    if (std::optional<Item> None = Clause.find(omp::OMPW_none)) {
      // Only here is it known which of the listed variables are really used.
      DefaultNoneClauses.push_back(Clause);
      Call.replace(None->range(), "shared");
    } else if (!Clause.has(omp::OMPW_shared)) {
      ShadowsAll = true;
    }
  }
  ListsAll = ShadowsAll || D.has(omp::Property::TeamGenerating);
}

VarDecl *Environment::resolveInOuter(VarDecl *Var, SourceLocation Loc,
                                     Mention How) {
  return Outer ? Outer->resolve(Var, Loc, How) : Decls.findStorage(Var);
}

/// \p Seen is what the enclosing code uses for \p Var.
Environment::Binding &Environment::list(VarDecl *Var, VarDecl *Seen) {
  Binding &B = Bindings[Var];
  if (!B.Entry) {
    Expr *Object = Build.at(D.location()).refer(Seen);
    B.Inner = Seen;
    B.Entry =
        &Call.addVariable(Var->getName(), Object->getType(),
                          Build.Ctx.getDeclAlign(Var->getMostRecentDecl()),
                          Build.addressOf(Object));
    // The slot that holds its address would not be shared with the body.
    if (Decls.isAllocated(Var))
      addShadow(Var, B);
  }
  return B;
}

void Environment::addShadow(VarDecl *Var, Binding &B) {
  if (B.HasShadow)
    return;
  Build.at(D.location());
  QualType Type = Build.limitAlignment(B.Entry->Type, B.Entry->Alignment);
  // UBSan checks what a reference is bound to, unless that is volatile. It
  // would object to an absent weak symbol, or to a copy of only a section.
  B.Inner =
      Build.local(Var->getName(), Build.Ctx.getLValueReferenceType(Type),
                  Build.variable(B.Entry->Index,
                                 Build.Ctx.getVolatileType(Build.Ctx.CharTy)));
  // As an operand of `asm`, it must still be in the register that it names.
  if (auto *Register = Var->getAttr<AsmLabelAttr>();
      Register && Var->getStorageClass() == SC_Register) {
    B.Inner->setStorageClass(SC_Register);
    B.Inner->addAttr(Register);
  }
  B.HasShadow = true;
  Prologue.push_back(Build.declare(B.Inner));
}

static bool hasTarget(const Directive &D) {
  return omp::getLeafConstructsOrSelf(D.kind()).contains(omp::OMPD_target);
}

Environment::Binding &Environment::bind(VarDecl *Var, SourceLocation Loc,
                                        Sharing How) {
  Mention ForOuter = How == Sharing::Private   ? Mention::Privatised
                     : How == Sharing::Neutral ? Mention::Unchecked
                                               : Mention::Use;
  Binding &B = list(Var, resolveInOuter(Var, Loc, ForOuter));
  B.HasAttribute |= How != Sharing::Neutral;
  // In `target parallel shared(x)`, the team shares the copy of the `target`.
  if (How == Sharing::Copied || How == Sharing::Private ||
      (How == Sharing::Shared && hasTarget(D)))
    addShadow(Var, B);
  return B;
}

void Environment::bindLocal(VarDecl *Var) {
  declare(Var);
  QualType Type = withoutTypeof(Var->getType());
  Var->setType(Type);
  // Its sizes are bound to what the enclosing code uses, so that evaluates
  // them.
  if (Type->isVariablyModifiedType())
    Preamble.push_back(Build.declare(
        Build.at(D.location()).local("omp.sizes", Type, nullptr)));
  Marker::Variable &Entry = Call.addVariable(
      Var->getName(), Type, Build.Ctx.getDeclAlign(Var), Build.null());
  Bindings[Var].Entry = &Entry;
  Var->setInit(
      Build.at(Var->getLocation()).load(Build.variable(Entry.Index, Type)));
}

StringRef Environment::findEntryName(const VarDecl *Seen) const {
  for (const auto &[Var, B] : Bindings)
    if (Var == Seen || B.Inner == Seen)
      return B.Entry->Name;
  return Outer ? Outer->findEntryName(Seen) : Seen->getName();
}

/// Whether a scalar that no clause names has a copy for the `target` leaf of
/// \p D, and none for an inner leaf.
static bool copiesScalarsOnTarget(const Directive &D) {
  bool IsDefaultOutside =
      D.kind() != omp::OMPD_target &&
      omp::getLeafConstructsOrSelf(D.kind()).back() == omp::OMPD_target;
  return llvm::none_of(D.clauses(), [&](ParsedClause Clause) {
    if (Clause.has(omp::OMPW_variable_category) && !Clause.has(omp::OMPW_all) &&
        !Clause.has(omp::OMPW_scalar))
      return false;
    if (Clause.kind() == omp::OMPC_default)
      return !IsDefaultOutside && !Clause.has(omp::OMPW_shared) &&
             !Clause.has(omp::OMPW_none);
    return Clause.kind() == omp::OMPC_defaultmap &&
           !Clause.has(omp::OMPW_default) &&
           !Clause.has(omp::OMPW_firstprivate);
  });
}

VarDecl *Environment::resolve(VarDecl *Var, SourceLocation Loc, Mention How) {
  if (Locals.contains(Var))
    return Decls.isAllocated(Var) ? Decls.findStorage(Var) : Var;
  // These are shared in no way at all; the second kind has no address.
  if (Var->getTLSKind() ||
      (Var->getStorageClass() == SC_Register && Var->hasGlobalStorage()))
    return Decls.findStorage(Var);
  if (Binding B = Bindings.lookup(Var); B.HasAttribute)
    return B.Inner;

  if (How == Mention::Use)
    checkDefault(Var, Loc);
  VarDecl *Seen = resolveInOuter(Var, Loc, How);
  bool IsTarget = hasTarget(D);
  if (!ListsAll || (IsTarget && Decls.isOnDevice(Var)))
    return Seen;
  bool IsNew = !Bindings.lookup(Var).Entry;
  Binding &B = list(Var, Seen);
  // The lowering would take it for an aggregate, and so would not copy it.
  if (IsTarget && IsNew && isOpaqueScalar(Build.Ctx, B.Entry->Type) &&
      copiesScalarsOnTarget(D))
    Call.addClause("firstprivate(target: " + B.Entry->Name + ")");
  else if (IsTarget && IsNew && How == Mention::Privatised)
    Unused.insert(Var);
  if (How != Mention::Privatised)
    Unused.remove(Var);
  if (ShadowsAll)
    addShadow(Var, B);
  return B.Inner;
}

void Environment::nameUnusedVariables() {
  if (llvm::none_of(D.clauses(), [](ParsedClause Clause) {
        return Clause.kind() == omp::OMPC_defaultmap &&
               Clause.has(omp::OMPW_none);
      }))
    return;
  for (VarDecl *Var : Unused)
    Call.addClause((entry(Var).Type->isScalarType() ? "firstprivate(target: "
                                                    : "map(to: ") +
                   entry(Var).Name + ")");
}

bool Environment::isDeclaredByEachThread(VarDecl *Var) const {
  for (const Environment *Env = this; Env && !Env->Locals.contains(Var);
       Env = Env->Outer)
    if (Env->D.has(omp::Property::TeamGenerating) ||
        Env->D.has(omp::Property::TaskGenerating))
      return false;
  return Var->hasLocalStorage();
}

Stmt *Environment::withPreamble(Stmt *Construct) {
  if (!Construct || Preamble.empty())
    return Construct;
  Preamble.push_back(Construct);
  return Build.at(D.location()).block(Preamble, Construct->getEndLoc());
}

void Environment::checkDefault(VarDecl *Var, SourceLocation Loc) {
  if (DefaultNoneClauses.empty() || Locals.contains(Var) || Var->getTLSKind() ||
      Bindings.lookup(Var).HasAttribute)
    return;
  QualType Type = Var->getType();
  omp::Word Category = Type->isPointerType()  ? omp::OMPW_pointer
                       : Type->isScalarType() ? omp::OMPW_scalar
                                              : omp::OMPW_aggregate;
  for (ParsedClause Clause : DefaultNoneClauses) {
    bool Applies = !Clause.has(omp::OMPW_variable_category) ||
                   Clause.has(omp::OMPW_all) || Clause.has(Category);
    if (!Applies || !Reported.insert(Var).second)
      continue;
    Build.error(Loc, "'" + Var->getName() +
                         "' must be listed in a data-sharing clause");
    report(Build.S.Diags, DiagnosticsEngine::Note, D.locate(Clause.range()),
           "'default(none)' is here");
  }
}

Expr *takeAddress(Environment &Env, Item I, Expr *Object) {
  if (Object->isLValue() && !Object->refersToBitField() &&
      !Object->refersToVectorElement())
    return Env.Build.addressOf(Object);
  Env.D.error(I.range(), "'" + StringRef(I.text()) + "' has no address");
  return nullptr;
}

} // namespace frond::cc
