//===- Rewriter.cpp - From placeholders to markers ------------------------===//
//
// A construct becomes
//
//   if (__frond_region(...)) {
//     { T &x = *(T *)__frond_var(0); ...; body }
//     end: __frond_end();
//   }
//
// and a cancelled body is left by `goto end`, so Clang runs its cleanups.
//
//===----------------------------------------------------------------------===//

#include "Constructs/Rewriter.h"

#include "Constructs/Atomic.h"
#include "Constructs/Clauses.h"
#include "Constructs/Late.h"
#include "Jumps/ComputedGotos.h"
#include "Jumps/Jumps.h"

#include "frond/IR/Lower.h"
#include "frond/Syntax/Nesting.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/Builtins.h"
#include "llvm/Support/SaveAndRestore.h"

namespace frond::cc {
namespace {

class Rewriter : public DynamicRecursiveASTVisitor {
public:
  Rewriter(Builder &Build, DirectiveTable &Table, Declarations &Decls,
           Options Opts, bool MayCancel)
      : Build(Build), Table(Table), Decls(Decls), Opts(Opts),
        MayCancel(MayCancel) {}

  bool TraverseStmt(Stmt *S) override;
  bool TraverseVarDecl(VarDecl *Var) override;
  bool TraverseFunctionDecl(FunctionDecl *F) override;
  bool TraverseBlockDecl(BlockDecl *Literal) override;
  bool TraverseImplicitCastExpr(ImplicitCastExpr *Cast) override;
  bool VisitDeclRefExpr(DeclRefExpr *Ref) override;
  bool VisitCallExpr(CallExpr *Call) override;

  bool isOutsideConstructs() const { return Constructs.empty() && !Current; }

  RegionBodies Bodies;

private:
  void rewrite(Stmt *&S, bool IsInBlock);
  Stmt *translate(Directive &D, Stmt *Body, bool IsInBlock);
  Stmt *translateMeta(Directive &D, Stmt *Body, bool IsInBlock);
  Stmt *translateVariant(Directive *Chosen, Stmt *Body, bool IsInBlock);
  void applyAllocates(CompoundStmt *Block);
  void findTaskIterations(Stmt *Nest);
  bool checkNesting(const Directive &D);
  bool bindOperands(Environment &Env);
  bool bindLoops(Environment &Env, Stmt *&Body);
  void bindInLoop(Environment &Env, ArrayRef<Expr *> Together);
  Stmt *makeRegion(Environment &Env, Stmt *Body, SourceLocation End);
  Stmt *makeSections(const Directive &D, Stmt *Body);
  Stmt *leaveIfCancelled(Stmt *Translated, SourceLocation Loc);

  /// Only a body that has labels, this one or others, needs makeCleanupScope().
  LabelDecl *getExit() { return Exit ? Exit : Exit = Build.label("omp.end"); }

  Builder &Build;
  DirectiveTable &Table;
  Declarations &Decls;
  Options Opts;
  bool MayCancel;

  /// The enclosing constructs, and the innermost one's variables and exit.
  SmallVector<syntax::ParsedDirective> Constructs;
  Environment *Current = nullptr;
  LabelDecl *Exit = nullptr;
  /// What the last `dispatch` applies to.
  CallExpr *Dispatched = nullptr;
  /// It is Unchecked in a late argument of the innermost construct.
  Environment::Mention Mention = Environment::Mention::Use;
  /// The mentions that have been bound. Every `sizeof` of a VLA's type shares
  /// the expression of its size, which belongs to where the type was spelled.
  llvm::SmallPtrSet<const DeclRefExpr *, 32> Resolved;
  /// Whether this is in a block literal, `^{ ... }`, inside a construct.
  bool IsInBlockLiteral = false;
  /// The `task_iteration` directives that no statement precedes in their loop.
  llvm::SmallPtrSet<const Directive *, 2> LeadingTaskIterations;
};

} // namespace

//===-- The walk ----------------------------------------------------------===//

bool Rewriter::TraverseStmt(Stmt *S) {
  if (!S || isa<Expr, DeclStmt>(S))
    return DynamicRecursiveASTVisitor::TraverseStmt(S);
  if (isa<LabelStmt>(S) && Current)
    getExit();
  if (auto *Block = dyn_cast<CompoundStmt>(S))
    applyAllocates(Block);
  // The expression of an `assume` attribute is not among the children.
  if (auto *Attributed = dyn_cast<AttributedStmt>(S))
    for (const Attr *A : Attributed->getAttrs())
      if (const auto *Assume = dyn_cast<CXXAssumeAttr>(A))
        TraverseStmt(Assume->getAssumption());
  // An operand may have to be an immediate, which a shadow would hide. A plain
  // variable may name a register.
  if (auto *Asm = dyn_cast<GCCAsmStmt>(S); Asm && Current)
    for (unsigned I = 0; I != Asm->getNumInputs(); ++I)
      if (Expr *E = Asm->getInputExpr(I); E->isPRValue() && !getVariable(E))
        Asm->setInputExpr(I, Build.at(E->getExprLoc()).fold(E));
  Declarations::Block Scope(Decls);
  for (Stmt *&Child : S->children())
    rewrite(Child, isa<CompoundStmt, LabelStmt, SwitchCase>(S));
  return true;
}

/// They change declarations that come before them.
void Rewriter::applyAllocates(CompoundStmt *Block) {
  for (Stmt *&S : Block->body()) {
    Directive *D = Table.find(S);
    if (!D || D->kind() != omp::OMPD_allocate)
      continue;
    D->IsDone = true;
    D->takeOperands(cast<SwitchStmt>(S)->getCond());
    for (VarDecl *Replaced : Decls.allocate(*D, Block, &S))
      if (Current)
        Current->declare(Replaced);
    S = Build.at(D->location()).block({});
  }
}

void Rewriter::rewrite(Stmt *&S, bool IsInBlock) {
  Directive *D = Table.find(S);
  if (!D) {
    TraverseStmt(S);
    return;
  }
  auto *Placeholder = cast<SwitchStmt>(S);
  D->IsDone = true;
  D->takeOperands(Placeholder->getCond());
  Stmt *Body = cast<DefaultStmt>(Placeholder->getBody())->getSubStmt();
  Stmt *Translated = D->isMeta() ? translateMeta(*D, Body, IsInBlock)
                                 : translate(*D, Body, IsInBlock);
  // After an error, nothing is left for checkJumps() to blame.
  S = Translated ? leaveIfCancelled(Translated, D->location())
                 : Build.block({});
}

bool Rewriter::TraverseVarDecl(VarDecl *Var) {
  if (Current && !Var->hasLinkage() && !Current->declare(Var))
    return true;
  // A static variable's initial value is a constant, so it has no shadows.
  if (Var->hasGlobalStorage())
    return TraverseTypeLoc(Var->getTypeSourceInfo()->getTypeLoc());
  DynamicRecursiveASTVisitor::TraverseVarDecl(Var);
  // The address of a global is no constant once that is private.
  if (!Var->isConstexpr())
    forgetConstantValue(Var);
  return true;
}

bool Rewriter::TraverseBlockDecl(BlockDecl *Literal) {
  llvm::SaveAndRestore InLiteral(IsInBlockLiteral, Current != nullptr);
  return DynamicRecursiveASTVisitor::TraverseBlockDecl(Literal);
}

/// Every copy of a `const` number has the same value. Clang may have relied on
/// knowing it, as for an operand of `asm`, so a read does not use the shadow.
bool Rewriter::TraverseImplicitCastExpr(ImplicitCastExpr *Cast) {
  VarDecl *Var =
      Cast->getCastKind() == CK_LValueToRValue ? getVariable(Cast) : nullptr;
  if (!Current || !Var || Var->isConstexpr() || !Var->getType()->isRealType() ||
      !Var->getType().isConstQualified() || !Cast->isEvaluatable(Build.Ctx))
    return DynamicRecursiveASTVisitor::TraverseImplicitCastExpr(Cast);
  if (!cast<DeclRefExpr>(Cast->IgnoreParenImpCasts())->isNonOdrUse())
    Current->resolve(Var, Cast->getExprLoc(), Mention);
  return true;
}

bool Rewriter::TraverseFunctionDecl(FunctionDecl *F) {
  if (Directive *D = Table.find(F->getLocation()))
    Decls.add(*D, F);
  return true;
}

bool Rewriter::VisitDeclRefExpr(DeclRefExpr *Ref) {
  VarDecl *Var = getVariable(Ref);
  // Clang reads a part of a `constexpr` object from the original, without
  // calling that a use. Static storage is within the reach of every thread.
  if (Current && Ref->isNonOdrUse() == NOUR_Constant && Var &&
      Var->hasLocalStorage() && !Var->getType()->isScalarType())
    Var->setStorageClass(SC_Static);
  // One that has a reference type is a shadow already.
  if (!Var || Ref->isNonOdrUse() || Var->getType()->isReferenceType() ||
      !Resolved.insert(Ref).second)
    return true;
  VarDecl *Seen = Current ? Current->resolve(Var, Ref->getLocation(), Mention)
                          : Decls.findStorage(Var);
  if (IsInBlockLiteral && Seen->getType()->isReferenceType())
    Build.error(Ref->getLocation(), "a block literal that uses '" +
                                        Var->getName() +
                                        "' is not supported in this construct");
  else if (Seen->getTLSKind() || Seen->getCanonicalDecl() != Var)
    Ref->setDecl(Seen);
  return true;
}

bool Rewriter::VisitCallExpr(CallExpr *Call) {
  // The body of such a construct becomes a function with other parameters.
  if (llvm::is_contained({Builtin::BIva_start, Builtin::BI__builtin_va_start,
                          Builtin::BI__builtin_c23_va_start},
                         Call->getBuiltinCallee()))
    for (Environment *Env = Current; Env; Env = Env->Outer)
      if (Env->D.has(omp::Property::TeamGenerating) ||
          Env->D.has(omp::Property::TaskGenerating)) {
        Build.error(Call->getBeginLoc(),
                    "'va_start' is not supported in " + Env->D.quoted() +
                        "; call it in front, and use 'va_copy' here");
        break;
      }
  Decls.Variants.redirect(Call, Constructs,
                          Call == Dispatched ? &Current->D : nullptr);
  return true;
}

//===-- Directives --------------------------------------------------------===//

bool Rewriter::checkNesting(const Directive &D) {
  if (Constructs.size() == ir::MaxRegionDepth)
    return D.error("constructs are nested more than " +
                   Twine(ir::MaxRegionDepth) + " deep");
  std::optional<syntax::NestingFault> Fault = syntax::checkNesting(
      {{Constructs.data(), Constructs.size()}}, D.syntax(), Opts.Version);
  if (!Fault || !D.report(Fault->Diag, Opts.Version))
    return true;
  for (Environment *Env = Current; Env; Env = Env->Outer)
    if (&Env->D.syntax().tree() == Fault->Outer)
      report(Build.S.Diags, DiagnosticsEngine::Note,
             Env->D.locate(Fault->OuterNote.Where), Fault->OuterNote.Message);
  return Fault->Diag.Level != syntax::Severity::Error;
}

/// What precedes one runs twice, so that must be nothing of the user's.
void Rewriter::findTaskIterations(Stmt *Nest) {
  if (const Directive *D = Table.find(Nest);
      D && ir::isTransformation(D->kind()))
    return findTaskIterations(
        cast<DefaultStmt>(cast<SwitchStmt>(Nest)->getBody())->getSubStmt());
  if (isa<LabelStmt, AttributedStmt>(Nest))
    return findTaskIterations(*Nest->child_begin());
  if (auto *For = dyn_cast<ForStmt>(Nest))
    return findTaskIterations(For->getBody());
  if (auto *Block = dyn_cast<CompoundStmt>(Nest))
    for (Stmt *S : Block->body()) {
      const Directive *D = Table.find(S);
      if (!D || D->kind() != omp::OMPD_task_iteration)
        return findTaskIterations(S);
      LeadingTaskIterations.insert(D);
    }
}

/// Most of the clauses' expressions are evaluated in front of the construct.
bool Rewriter::bindOperands(Environment &Env) {
  std::optional<SmallVector<Expr *>> Late = findLateOperands(Build.Ctx, Env.D);
  if (!Late)
    return false;
  for (Expr *E : *Late)
    Env.Call.addLateExpr(E);
  // A shadow would hide a constant. A transformation makes use of any, also
  // where OpenMP does not require one.
  bool FoldsAll = ir::isTransformation(Env.D.kind());
  for (const Operand &Op : Env.D.operands())
    if (Expr *E = Env.D.operand(Op.Where);
        Op.isEvaluated() && !llvm::is_contained(Env.Call.lateExprs(), E))
      TraverseStmt(
          Op.MustBeConstant || (FoldsAll && !Op.IsLocator) ? Build.fold(E) : E);
  return bindClauses(Env, Opts.Version);
}

/// The placeholder has taken a statement if any variant needs one.
Stmt *Rewriter::translateVariant(Directive *Chosen, Stmt *Body,
                                 bool IsInBlock) {
  if (Chosen && Chosen->hasBody())
    return translate(*Chosen, Body, IsInBlock);
  Stmt *First = Chosen ? translate(*Chosen, Body, IsInBlock) : nullptr;
  rewrite(Body, IsInBlock);
  if (!Chosen)
    return Body;
  return First ? Build.at(Chosen->location())
                     .block({leaveIfCancelled(First, Chosen->location()), Body})
               : nullptr;
}

static bool declaresStatic(Stmt *Body) {
  bool Found = false;
  forEachStatement(Body, [&](Stmt *S) {
    if (auto *Group = dyn_cast<DeclStmt>(S))
      for (Decl *D : Group->decls())
        if (auto *Var = dyn_cast<VarDecl>(D))
          Found |= Var->isStaticLocal() &&
                   !Var->getType().isConstant(Var->getASTContext());
  });
  return Found;
}

Stmt *Rewriter::translateMeta(Directive &D, Stmt *Body, bool IsInBlock) {
  auto Alternatives = Decls.Variants.selectDirectives(D, Constructs);
  if (Alternatives.size() > 1 && D.hasBody() &&
      (Alternatives.size() > D.NumCopies || declaresStatic(Body))) {
    D.error("choosing at run time is not supported for this statement, as for "
            "any that declares a static variable");
    return nullptr;
  }
  SmallVector<Stmt *, 2> Branches;
  for (auto [Condition, Chosen] : Alternatives) {
    Stmt *Own = D.findStatement(Body, Branches.size());
    TraverseStmt(Condition);
    Branches.push_back(translateVariant(Chosen, Own, IsInBlock));
    if (!Branches.back())
      return nullptr;
  }
  Stmt *Chain = Branches.pop_back_val();
  while (!Branches.empty()) {
    Expr *Condition = Alternatives[Branches.size() - 1].Condition;
    Chain = Build.at(D.location())
                .ifThen(Condition, Branches.pop_back_val(), Chain);
  }
  return Chain;
}

Stmt *Rewriter::translate(Directive &D, Stmt *Body, bool IsInBlock) {
  // With -fopenmp-simd, the loop that this belongs to may have been ignored.
  if (Opts.SimdOnly && D.kind() == omp::OMPD_scan && !Current)
    return Body;
  if (!checkNesting(D))
    return nullptr;
  syntax::BlockPosition Where;
  // makeSections() takes each `section` that is in its place. The lowering
  // checks that of a `scan`, in the control flow.
  Where.IsDirectlyInBlock = D.kind() != omp::OMPD_section;
  Where.IsFirst = LeadingTaskIterations.contains(&D);
  if (auto Misplaced = syntax::checkPosition(D.syntax(), Where)) {
    D.report(*Misplaced, Opts.Version);
    return nullptr;
  }
  if (omp::getLeafConstructsOrSelf(D.kind()).contains(omp::OMPD_taskloop))
    findTaskIterations(Body);
  Environment Env(Build, Decls, D, Current);
  if (!bindOperands(Env))
    return nullptr;

  if (!D.hasBody()) {
    if (IsInBlock)
      return Env.withPreamble(Env.Call.finish(Builder::Point));
    D.error(D.quoted() + " is not a statement; put it in braces");
    return nullptr;
  }
  if (isa<DeclStmt>(Body) ||
      (isa<NullStmt>(Body) && Body->getBeginLoc() == D.location())) {
    D.error("expected a statement after " + D.quoted());
    return nullptr;
  }

  if (D.kind() == omp::OMPD_dispatch) {
    Dispatched = findDispatchedCall(Body);
    if (!Dispatched) {
      D.error("expected a call, or an assignment of one, after 'dispatch'");
      return nullptr;
    }
  }
  SourceLocation End = Body->getEndLoc();
  if (D.kind() == omp::OMPD_atomic) {
    SmallVector<Stmt *> Parts;
    rewrite(Body, /*IsInBlock=*/false);
    if (!bindAtomic(Env, Body, Parts))
      return nullptr;
    Parts.push_back(makeRegion(Env, Body, End));
    return Parts.back() ? Build.at(D.location()).block(Parts, End) : nullptr;
  }
  if ((omp::getDirectiveAssociation(D.kind()) == omp::Association::LoopNest ||
       ir::isTransformation(D.kind())) &&
      !bindLoops(Env, Body))
    return nullptr;
  return makeRegion(Env, Body, End);
}

/// The expressions may share parts, so all or none of them are late.
void Rewriter::bindInLoop(Environment &Env, ArrayRef<Expr *> Together) {
  bool IsLate = llvm::any_of(
      Together, [&](Expr *E) { return isLateInLoop(Build.Ctx, Env.D, E); });
  for (Expr *E : Together) {
    forEachVariable(E, [&](DeclRefExpr *Ref, VarDecl *Var) {
      // A statement expression may have variables of its own.
      if (!Var->getType()->isReferenceType() && !Resolved.contains(Ref) &&
          Build.S.SourceMgr.isBeforeInTranslationUnit(Var->getLocation(),
                                                      Env.D.location()))
        Env.checkDefault(Var, Ref->getLocation());
    });
    if (IsLate)
      Env.Call.addLateExpr(E);
    else
      TraverseStmt(E);
  }
}

bool Rewriter::bindLoops(Environment &Env, Stmt *&Body) {
  Constructs.push_back(Env.D.syntax());
  SmallVector<NestPart> Parts =
      readLoopNest(Build, Table, Decls.Variants, Env.D, Constructs, Body);
  Constructs.pop_back();
  for (const NestPart &Part : Parts) {
    const Loop &L = Part.Head;
    if (L.DeclaresVar) {
      TraverseTypeLoc(L.Var->getTypeSourceInfo()->getTypeLoc());
      Env.bindLocal(L.Var);
    } else if (L.Var) {
      Env.bind(L.Var, (*Part.Slot)->getBeginLoc(),
               Environment::Sharing::Private);
    }
  }
  for (NestPart &Part : Parts) {
    SmallVector<Expr *> Expressions;
    // The lowering must see what is constant, which a shadow would hide.
    for (Expr **E : Part.Head.expressions())
      Expressions.push_back(*E = Build.fold(*E));
    if (const Directive *Inner = Part.Transformation)
      for (const Operand &Op : Inner->operands())
        Expressions.push_back(Build.fold(Inner->operand(Op.Where)));
    bindInLoop(Env, Expressions);
    Env.Call.addNestPart(
        Part, [&](VarDecl *Var) -> StringRef { return Env.entry(Var).Name; });
  }
  removeLoops(Build, Table, Parts);
  return !Parts.empty();
}

Stmt *Rewriter::makeRegion(Environment &Env, Stmt *Body, SourceLocation End) {
  const Directive &D = Env.D;
  llvm::SaveAndRestore<LabelDecl *> InExit(Exit, nullptr);
  if (D.kind() != omp::OMPD_atomic) {
    llvm::SaveAndRestore InEnvironment(Current, &Env);
    // Of the constructs that a transformation applies, the lowering checks all.
    SmallVector<syntax::ParsedDirective, 1> Applied = D.withApplied();
    auto *Construct = llvm::find_if(Applied, [](syntax::ParsedDirective Part) {
      return !ir::isTransformation(Part.kind());
    });
    Constructs.push_back(Construct == Applied.end() ? D.syntax() : *Construct);
    for (Expr *E : Env.Call.lateExprs()) {
      llvm::SaveAndRestore InLateArgument(Mention,
                                          Environment::Mention::Unchecked);
      TraverseStmt(E);
    }
    if (omp::getLeafConstructsOrSelf(D.kind()).back() == omp::OMPD_sections)
      Body = makeSections(D, Body);
    else
      rewrite(Body, /*IsInBlock=*/false);
    Constructs.pop_back();
  }
  Env.nameUnusedVariables();
  Expr *Call = Env.Call.finish(Builder::Region);
  if (!Call || !Body)
    return nullptr;

  SmallVector<Stmt *> Inside(Env.prologue());
  Inside.push_back(Env.Call.prependLateArguments(Body));
  Body = Build.at(D.location()).block(Inside, End);
  if (Exit)
    Body =
        Build.at(End).block({Build.declare(makeCleanupScope(Build, Body)), Body,
                             Build.labelStatement(Exit, Build.block({}))});
  Stmt *Last = Build.at(End).call(Builder::End, {});
  Stmt *Then = Build.at(D.location()).block({Body, Last}, End);
  Bodies[Then] = &D;
  return Env.withPreamble(Build.ifThen(Call, Then));
}

/// Makes a region of the statements after each `section`, and of any before
/// the first.
Stmt *Rewriter::makeSections(const Directive &D, Stmt *Body) {
  auto *Block = dyn_cast<CompoundStmt>(Body);
  if (!Block) {
    Build.error(Body->getBeginLoc(), "expected a block after " + D.quoted());
    return nullptr;
  }
  auto IsSeparator = [&](Stmt *S) {
    const Directive *Inner = Table.find(S);
    return Inner && Inner->kind() == omp::OMPD_section;
  };
  SmallVector<Stmt *> Regions;
  for (ArrayRef<Stmt *> Rest(Block->body_begin(), Block->size());
       !Rest.empty();) {
    bool IsWritten = IsSeparator(Rest.front());
    Directive &Section =
        IsWritten ? *Table.find(Rest.consume_front())
                  : Table.addFirstSection(Build.S.PP, Block->getLBracLoc());
    Section.IsDone = true;
    ArrayRef<Stmt *> Statements = Rest.take_until(IsSeparator);
    Rest = Rest.drop_front(Statements.size());
    SourceLocation End = Statements.empty() ? Section.location()
                                            : Statements.back()->getEndLoc();
    Environment Env(Build, Decls, Section, Current);
    Stmt *Region = makeRegion(
        Env, Build.at(Section.location()).block(Statements, End), End);
    if (!Region)
      return nullptr;
    Regions.push_back(leaveIfCancelled(Region, End));
  }
  return Build.at(Block->getLBracLoc()).block(Regions, Block->getRBracLoc());
}

Stmt *Rewriter::leaveIfCancelled(Stmt *Translated, SourceLocation Loc) {
  // A loop with a scan is never cancelled, and must not be left half done.
  if (!MayCancel || !Current ||
      Current->D.syntax().tree().words().contains(omp::OMPW_inscan))
    return Translated;
  Build.at(Loc);
  return Build.block(
      {Translated, Build.ifThen(Build.call(Builder::Cancelled, {}),
                                Build.goTo(getExit()))});
}

void rewriteFunction(FunctionDecl *F, Builder &Build, DirectiveTable &Table,
                     Declarations &Decls, Options Opts, bool MayCancel) {
  Build.Owner = F;
  Rewriter Walk(Build, Table, Decls, Opts, MayCancel);
  for (ParmVarDecl *Parameter : F->parameters())
    Walk.TraverseDecl(Parameter);
  Walk.TraverseStmt(F->getBody());
  assert(Walk.isOutsideConstructs() && "a construct was left open");
  if (Walk.Bodies.empty() || Build.S.Diags.hasFatalErrorOccurred())
    return;
  checkJumps(Build, F->getBody(), Walk.Bodies);
  if (!Build.S.Diags.hasErrorOccurred())
    separateComputedGotos(Build, F->getBody(), Walk.Bodies);
}

} // namespace frond::cc
