//===- Facts.cpp - What a statement does ----------------------------------===//

#include "Facts.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

namespace frond::insert {

const VarDecl *getVariable(const Expr *E) {
  const auto *Ref = dyn_cast<DeclRefExpr>(E->IgnoreParenImpCasts());
  const auto *Var = Ref ? dyn_cast<VarDecl>(Ref->getDecl()) : nullptr;
  return Var ? Var->getCanonicalDecl() : nullptr;
}

/// The mention of the variable that \p Object is, or is a part of. Null if a
/// pointer leads to it.
static const DeclRefExpr *findWhole(const Expr *Object) {
  Object = Object->IgnoreParens();
  if (const auto *Member = dyn_cast<MemberExpr>(Object))
    return Member->isArrow() ? nullptr : findWhole(Member->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Object)) {
    const Expr *Base = Element->getBase()->IgnoreImpCasts();
    return Base->getType()->isPointerType() ? nullptr : findWhole(Base);
  }
  return dyn_cast<DeclRefExpr>(Object);
}

/// Whether \p Target can only be a label that is named in it, or in a constant
/// table that it reads. Those labels are added to \p Found.
static bool findLabels(const Stmt *Target,
                       SmallVectorImpl<const LabelDecl *> &Found) {
  if (const auto *Address = dyn_cast<AddrLabelExpr>(Target)) {
    Found.push_back(Address->getLabel());
    return true;
  }
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Target))
    return findLabels(Choice->getLHS(), Found) &&
           findLabels(Choice->getRHS(), Found);
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Target))
    return findLabels(Element->getBase(), Found);
  if (const auto *Ref = dyn_cast<DeclRefExpr>(Target)) {
    const VarDecl *Var = getVariable(Ref);
    return Var && Var->getType().isConstQualified() && Var->hasInit() &&
           findLabels(Var->getInit(), Found);
  }
  return isa<ParenExpr, CastExpr, InitListExpr>(Target) &&
         llvm::all_of(Target->children(), [&](const Stmt *Child) {
           return findLabels(Child, Found);
         });
}

namespace {

class Collector : public ConstDynamicRecursiveASTVisitor {
public:
  explicit Collector(Facts &Found) : Found(Found) {}

  bool TraverseStmt(const Stmt *S) override;
  bool VisitStmt(const Stmt *S) override;
  bool VisitExpr(const Expr *E) override;
  bool VisitVarDecl(const VarDecl *Var) override;

private:
  void access(const Expr *Object, bool Writes);
  void mention(const DeclRefExpr *Ref);

  Facts &Found;
  bool IsInLoop = false, IsInSwitch = false;
  /// The mentions that only read or assign. Any other may keep the address.
  llvm::SmallPtrSet<const DeclRefExpr *, 16> Accesses;
};

} // namespace

bool Collector::TraverseStmt(const Stmt *S) {
  llvm::SaveAndRestore InLoop(
      IsInLoop, IsInLoop || isa_and_nonnull<ForStmt, WhileStmt, DoStmt>(S));
  llvm::SaveAndRestore InSwitch(IsInSwitch,
                                IsInSwitch || isa_and_nonnull<SwitchStmt>(S));
  return ConstDynamicRecursiveASTVisitor::TraverseStmt(S);
}

bool Collector::VisitStmt(const Stmt *S) {
  if (const auto *Label = dyn_cast<LabelStmt>(S))
    Found.Labels.insert(Label->getDecl());
  else if (const auto *Goto = dyn_cast<GotoStmt>(S))
    Found.Targets.push_back(Goto->getLabel());
  else if (const auto *Address = dyn_cast<AddrLabelExpr>(S))
    Found.Targets.push_back(Address->getLabel());
  else if (const auto *Asm = dyn_cast<GCCAsmStmt>(S))
    for (const AddrLabelExpr *Target : Asm->labels())
      Found.Targets.push_back(Target->getLabel());
  else if (const auto *Computed = dyn_cast<IndirectGotoStmt>(S))
    Found.JumpsAnywhere |= !findLabels(Computed->getTarget(), Found.Targets);
  else if (const auto *Named = dyn_cast<LoopControlStmt>(S);
           Named && Named->hasLabelTarget())
    Found.Targets.push_back(Named->getLabelDecl());
  else if (const auto *Attributed = dyn_cast<AttributedStmt>(S))
    Found.CrossesBorder |=
        !IsInSwitch && hasSpecificAttr<FallThroughAttr>(Attributed->getAttrs());
  Found.CrossesBorder |= isa<ReturnStmt>(S) ||
                         (isa<BreakStmt>(S) && !IsInLoop && !IsInSwitch) ||
                         (isa<SwitchCase>(S) && !IsInSwitch);
  Found.Continues |= isa<ContinueStmt>(S) && !IsInLoop;
  Found.MayTouchAnything |= isa<AsmStmt, CallExpr, AtomicExpr, VAArgExpr>(S);
  Found.HasCompoundLiteral |= isa<CompoundLiteralExpr>(S);
  return true;
}

bool Collector::VisitExpr(const Expr *E) {
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(E);
      Cast && Cast->getCastKind() == CK_LValueToRValue)
    access(Cast->getSubExpr(), /*Writes=*/false);
  else if (const auto *Binary = dyn_cast<BinaryOperator>(E);
           Binary && Binary->isAssignmentOp())
    access(Binary->getLHS(), /*Writes=*/true);
  else if (const auto *Unary = dyn_cast<UnaryOperator>(E);
           Unary && Unary->isIncrementDecrementOp())
    access(Unary->getSubExpr(), /*Writes=*/true);
  else if (const auto *Call = dyn_cast<CallExpr>(E))
    Found.Calls |= !Call->getDirectCallee();
  else if (const auto *Ref = dyn_cast<DeclRefExpr>(E))
    mention(Ref);
  return true;
}

bool Collector::VisitVarDecl(const VarDecl *Var) {
  Found.Declared.insert(Var->getCanonicalDecl());
  if (Var->hasAttr<CleanupAttr>())
    Found.Calls = Found.MayTouchAnything = true;
  return true;
}

void Collector::access(const Expr *Object, bool Writes) {
  const DeclRefExpr *Ref = findWhole(Object);
  Found.MayTouchAnything |= !Ref;
  Accesses.insert(Ref);
  if (Ref && Writes)
    Found.Written.insert(getVariable(Ref));
}

void Collector::mention(const DeclRefExpr *Ref) {
  if (Ref->isNonOdrUse() == NOUR_Unevaluated)
    return;
  if (const VarDecl *Var = getVariable(Ref)) {
    Found.Used.insert(Var);
    if (!Accesses.contains(Ref))
      Found.Escaping.insert(Var);
  } else if (const auto *F = dyn_cast<FunctionDecl>(Ref->getDecl())) {
    StringRef Name = F->getName();
    const SourceManager &Sources = F->getASTContext().getSourceManager();
    Found.Calls |=
        F->getBuiltinID() == 0 && !Sources.isInSystemHeader(F->getLocation());
    Found.HasLongJump |= Name.contains("longjmp");
    Found.CrossesBorder |= Name.contains("setjmp") || Name.contains("longjmp");
    Found.NeedsFrame |= Name.contains("alloca") || Name.ends_with("va_start") ||
                        Name.ends_with("_address") || Name.starts_with("feset");
  }
}

void Facts::add(const Stmt *S) { Collector(*this).TraverseStmt(S); }

Program::Program(ASTContext &Ctx) : Ctx(Ctx) {
  Collector(All).TraverseAST(Ctx);
}

bool Program::isStructured(const Facts &Inside) const {
  auto IsInside = [&](const LabelDecl *L) { return Inside.Labels.contains(L); };
  return !Inside.CrossesBorder && !Inside.JumpsAnywhere &&
         !(Inside.Calls && All.HasLongJump) &&
         llvm::all_of(Inside.Targets, IsInside) &&
         llvm::count_if(All.Targets, IsInside) ==
             static_cast<std::ptrdiff_t>(Inside.Targets.size());
}

bool Program::canCopy(const VarDecl *Var, const Facts &Inside) const {
  QualType Type = Var->getType();
  if (const RecordDecl *Record = Type->getAsRecordDecl();
      Record && Record->hasFlexibleArrayMember())
    return false;
  if (All.Escaping.contains(Var) || Inside.Declared.contains(Var) ||
      Var->getTLSKind() || Type->isIncompleteType() ||
      Ctx.getBaseElementType(Type).isVolatileQualified())
    return false;
  // Other files, and other names of the symbol, may use an external variable.
  return Var->hasLocalStorage() ||
         (!Var->isExternallyVisible() && !Inside.Calls);
}

} // namespace frond::insert
