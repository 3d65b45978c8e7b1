//===- Builder.cpp - Makes and inspects Clang's nodes ---------------------===//

#include "Basic/Builder.h"

#include "frond/IR/Lower.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

namespace frond::cc {

QualType withoutTypeof(QualType Type) {
  return Type->isVariablyModifiedType() ? Type.getCanonicalType() : Type;
}

QualType getStandardInteger(ASTContext &Ctx, QualType Type) {
  if (!Type->isBitIntType())
    return Type;
  return Ctx.getIntTypeForBitwidth(
      std::min<unsigned>(Ctx.getTypeSize(Type), MaxIntegerBits),
      Type->isSignedIntegerType());
}

Builder::Builder(Sema &S) : S(S), Ctx(S.Context) {
  QualType Int = Ctx.IntTy, Text = Ctx.getPointerType(Ctx.CharTy);
  QualType Fixed[] = {Int, Text, Text, Text, Int, Int};
  Functions = {function("__frond_directive", Int, {}, SC_Extern),
               function(ir::RegionMarker, Ctx.BoolTy, Fixed, SC_Extern, true),
               function(ir::PointMarker, Ctx.VoidTy, Fixed, SC_Extern, true),
               function(ir::EndMarker, Ctx.VoidTy, {}, SC_Extern),
               function(ir::VarMarker, Ctx.VoidPtrTy, {Int}, SC_Extern),
               function(ir::CancelledMarker, Ctx.BoolTy, {}, SC_Extern),
               function(ir::BodyMarker, Ctx.BoolTy, {Int}, SC_Extern),
               function(ir::WantsMarker, Ctx.BoolTy, {Int}, SC_Extern),
               function(ir::GiveMarker, Ctx.VoidTy, {Int}, SC_Extern, true)};
  // -Wuninitialized then assumes that any variable may have been written, as
  // indeed it may, by another thread.
  Functions[Placeholder]->addAttr(ReturnsTwiceAttr::CreateImplicit(Ctx));
}

QualType Builder::limitAlignment(QualType Type, CharUnits Alignment) {
  if (Type->isIncompleteType() || Type->isVariablyModifiedType() ||
      Ctx.getTypeAlignInChars(Type) <= Alignment)
    return Type;
  TypedefDecl *Alias = Ctx.buildImplicitTypedef(Type, "omp.unaligned");
  Alias->addAttr(
      AlignedAttr::CreateImplicit(Ctx, /*IsAlignmentExpr=*/true,
                                  integer(Alignment.getQuantity(), Ctx.IntTy)));
  return Ctx.getTypeDeclType(static_cast<const TypeDecl *>(Alias));
}

Expr *Builder::integer(std::uint64_t Value, QualType Type) {
  return IntegerLiteral::Create(Ctx, llvm::APInt(Ctx.getIntWidth(Type), Value),
                                Type, Loc);
}

Expr *Builder::fold(Expr *E) {
  Expr::EvalResult Result;
  if (!E || !E->getType()->isIntegerType() || !E->EvaluateAsInt(Result, Ctx))
    return E;
  return IntegerLiteral::Create(Ctx, Result.Val.getInt(), E->getType(), Loc);
}

Expr *Builder::string(StringRef Text) {
  return load(clang::StringLiteral::Create(
      Ctx, Text, StringLiteralKind::Ordinary, /*Pascal=*/false,
      Ctx.getStringLiteralArrayType(Ctx.CharTy, Text.size()), Loc));
}

Expr *Builder::null() { return convert(integer(0, Ctx.IntTy), Ctx.VoidPtrTy); }

Expr *Builder::refer(ValueDecl *D) {
  return DeclRefExpr::Create(Ctx, {}, {}, D, false, Loc,
                             D->getType().getNonReferenceType(),
                             isa<VarDecl>(D) ? VK_LValue : VK_PRValue);
}

Expr *Builder::addressOf(Expr *Object) {
  return UnaryOperator::Create(Ctx, Object, UO_AddrOf,
                               Ctx.getPointerType(Object->getType()),
                               VK_PRValue, OK_Ordinary, Loc, false, {});
}

Expr *Builder::dereference(Expr *Pointer, QualType Type) {
  return UnaryOperator::Create(Ctx, convert(Pointer, Ctx.getPointerType(Type)),
                               UO_Deref, Type, VK_LValue, OK_Ordinary, Loc,
                               false, {});
}

Expr *Builder::element(Expr *Pointer, QualType Type, std::uint64_t Index) {
  QualType Address = Ctx.getPointerType(Type);
  return dereference(BinaryOperator::Create(Ctx, convert(Pointer, Address),
                                            integer(Index, Ctx.LongLongTy),
                                            BO_Add, Address, VK_PRValue,
                                            OK_Ordinary, Loc, {}),
                     Type);
}

Expr *Builder::variable(unsigned Index, QualType Type) {
  return dereference(call(Var, {integer(Index, Ctx.IntTy)}), Type);
}

Expr *Builder::load(Expr *E) {
  return S.DefaultFunctionArrayLvalueConversion(E).get();
}

Expr *Builder::convert(Expr *E, QualType Type) {
  ExprResult Value = load(E);
  if (Ctx.hasSameUnqualifiedType(Value.get()->getType(), Type))
    return Value.get();
  CastKind Kind = S.PrepareScalarCast(Value, Type);
  // An implicit cast of a pointer would keep the old type for alias analysis.
  Type = withoutTypeof(Type).getUnqualifiedType();
  return CStyleCastExpr::Create(
      Ctx, Type, VK_PRValue, Kind, Value.get(), nullptr, {},
      Ctx.getTrivialTypeSourceInfo(Type, Loc), Loc, Loc);
}

Expr *Builder::binary(BinaryOperatorKind Op, Expr *Left, Expr *Right,
                      QualType Type) {
  return BinaryOperator::Create(Ctx, convert(Left, Type), convert(Right, Type),
                                Op, Type, VK_PRValue, OK_Ordinary, Loc, {});
}

Expr *Builder::assign(Expr *Object, Expr *Value) {
  return BinaryOperator::Create(Ctx, Object, load(Value), BO_Assign,
                                Object->getType(), VK_PRValue, OK_Ordinary, Loc,
                                {});
}

Expr *Builder::sizeOf(QualType Type) {
  if (Type->isIncompleteType() || Type->isFunctionType())
    return integer(1, Ctx.LongLongTy);
  return convert(new (Ctx) UnaryExprOrTypeTraitExpr(
                     UETT_SizeOf,
                     Ctx.getTrivialTypeSourceInfo(withoutTypeof(Type), Loc),
                     Ctx.getSizeType(), Loc, Loc),
                 Ctx.LongLongTy);
}

Expr *Builder::valueAfter(ArrayRef<Stmt *> Statements, Expr *Result) {
  SmallVector<Stmt *> All(Statements);
  All.push_back(Result);
  return new (Ctx) StmtExpr(cast<CompoundStmt>(block(All)), Result->getType(),
                            Loc, Loc, /*TemplateDepth=*/0);
}

Expr *Builder::choose(Expr *Condition, Expr *Then, Expr *Else) {
  Then = load(Then);
  return new (Ctx)
      ConditionalOperator(load(Condition), Loc, Then, Loc, load(Else),
                          Then->getType(), VK_PRValue, OK_Ordinary);
}

Expr *Builder::call(Function Callee, ArrayRef<Expr *> Arguments) {
  // On Win64, Clang widens a variadic argument that could be a null pointer.
  // `(0, 0)` could not, and so keeps its type.
  SmallVector<Expr *> Typed(Arguments);
  for (Expr *&E : llvm::drop_begin(Typed, Functions[Callee]->getNumParams()))
    if (E->getType()->isIntegerType() &&
        E->isNullPointerConstant(Ctx, Expr::NPC_NeverValueDependent))
      E = binary(BO_Comma, E, E, E->getType());
  return call(Functions[Callee], Typed);
}

Expr *Builder::call(FunctionDecl *Callee, ArrayRef<Expr *> Arguments) {
  return CallExpr::Create(Ctx, load(refer(Callee)), Arguments,
                          Callee->getReturnType(), VK_PRValue, Loc, {});
}

VarDecl *Builder::local(StringRef Name, QualType Type, Expr *Value) {
  auto *Local = VarDecl::Create(Ctx, Owner, Loc, Loc, &Ctx.Idents.get(Name),
                                withoutTypeof(Type), nullptr, SC_None);
  Local->setImplicit();
  Local->addAttr(NoDebugAttr::CreateImplicit(Ctx));
  // Frond sees through a shadow only if nothing else is stored in it.
  Local->addAttr(UninitializedAttr::CreateImplicit(Ctx));
  Local->setInit(Value);
  return Local;
}

LabelDecl *Builder::label(StringRef Name) {
  auto *Label = LabelDecl::Create(Ctx, Owner, Loc, &Ctx.Idents.get(Name));
  Label->addAttr(NoDebugAttr::CreateImplicit(Ctx));
  return Label;
}

FunctionDecl *Builder::function(StringRef Name, QualType Result,
                                ArrayRef<QualType> Parameters,
                                StorageClass Storage, bool IsVariadic) {
  FunctionProtoType::ExtProtoInfo Info;
  Info.Variadic = IsVariadic;
  auto *F = FunctionDecl::Create(
      Ctx, Ctx.getTranslationUnitDecl(), Loc, Loc, &Ctx.Idents.get(Name),
      Ctx.getFunctionType(Result, Parameters, Info), nullptr, Storage);
  SmallVector<ParmVarDecl *> Declared;
  for (QualType Type : Parameters) {
    Declared.push_back(ParmVarDecl::Create(Ctx, F, Loc, Loc, nullptr, Type,
                                           nullptr, SC_None, nullptr));
    Declared.back()->setScopeInfo(0, Declared.size() - 1);
  }
  F->setParams(Declared);
  F->setImplicit();
  F->addAttr(NoThrowAttr::CreateImplicit(Ctx));
  return F;
}

FunctionDecl *Builder::define(StringRef Stem, QualType Result,
                              ArrayRef<QualType> Parameters,
                              llvm::function_ref<Stmt *(FunctionDecl *)> Body) {
  FunctionDecl *F =
      function(("__frond_" + Stem + "." + Twine(NumDefined++)).str(), Result,
               Parameters, SC_Static);
  F->setBody(block({Body(F)}));
  S.Consumer.HandleTopLevelDecl(DeclGroupRef(F));
  return F;
}

Stmt *Builder::declare(Decl *D) {
  return new (Ctx) DeclStmt(DeclGroupRef(D), Loc, Loc);
}

Stmt *Builder::block(ArrayRef<Stmt *> Statements, SourceLocation End) {
  return CompoundStmt::Create(Ctx, Statements, {}, Loc,
                              End.isValid() ? End : Loc);
}

Stmt *Builder::ifThen(Expr *Condition, Stmt *Then, Stmt *Else) {
  return IfStmt::Create(Ctx, Loc, IfStatementKind::Ordinary, nullptr, nullptr,
                        Condition, Loc, Loc, Then, Loc, Else);
}

Stmt *Builder::countUp(VarDecl *Counter, Expr *Limit, Stmt *Body) {
  QualType Type = Counter->getType();
  Expr *Next = binary(BO_Add, refer(Counter), integer(1, Type), Type);
  return new (Ctx)
      ForStmt(Ctx, declare(Counter), binary(BO_LT, refer(Counter), Limit, Type),
              nullptr, assign(refer(Counter), Next), Body, Loc, Loc, Loc);
}

Stmt *Builder::returnValue(Expr *Result) {
  return ReturnStmt::Create(Ctx, Loc, Result, nullptr);
}

Stmt *Builder::doOnce(Stmt *Body) {
  return new (Ctx) DoStmt(Body, integer(0, Ctx.IntTy), Loc, Loc, Loc);
}

Stmt *Builder::goTo(LabelDecl *Label) {
  return new (Ctx) GotoStmt(Label, Loc, Loc);
}

Stmt *Builder::labelStatement(LabelDecl *Label, Stmt *Labelled) {
  Label->setStmt(new (Ctx) LabelStmt(Loc, Label, Labelled));
  return Label->getStmt();
}

VarDecl *getVariable(Expr *E) {
  auto *Ref = dyn_cast_or_null<DeclRefExpr>(E ? E->IgnoreParenImpCasts() : E);
  auto *Var = Ref ? dyn_cast<VarDecl>(Ref->getDecl()) : nullptr;
  return Var ? Var->getCanonicalDecl() : nullptr;
}

void forgetConstantValue(VarDecl *Var) {
  if (EvaluatedStmt *Cached = Var->getEvaluatedStmt()) {
    // The context may destroy the value again, after setInit() has.
    Cached->Evaluated = APValue();
    Var->setInit(Var->getInit());
  }
}

void forEachStatement(Stmt *S, llvm::function_ref<void(Stmt *)> Visit) {
  if (!S)
    return;
  Visit(S);
  for (Stmt *Child : S->children())
    forEachStatement(Child, Visit);
}

void forEachStatementAndSize(Stmt *S, llvm::function_ref<void(Stmt *)> Visit) {
  struct Walk : DynamicRecursiveASTVisitor {
    explicit Walk(llvm::function_ref<void(Stmt *)> Visit) : Visit(Visit) {}
    bool VisitStmt(Stmt *Each) override {
      Visit(Each);
      return true;
    }
    bool TraverseTypeLoc(TypeLoc Type, bool TraverseQualifier) override {
      return !Type || !Type.getType()->isVariablyModifiedType() ||
             DynamicRecursiveASTVisitor::TraverseTypeLoc(Type,
                                                         TraverseQualifier);
    }
    llvm::function_ref<void(Stmt *)> Visit;
  };
  Walk(Visit).TraverseStmt(S);
}

bool isRepeatable(Expr *E) {
  bool Result = true;
  forEachStatement(E, [&](Stmt *S) {
    auto *Cast = dyn_cast<ExplicitCastExpr>(S);
    Result &= !isa<StmtExpr>(S) &&
              !(Cast && Cast->getType()->isVariablyModifiedType());
  });
  return Result;
}

void forEachVariable(Stmt *E,
                     llvm::function_ref<void(DeclRefExpr *, VarDecl *)> Visit) {
  forEachStatement(E, [&](Stmt *S) {
    if (auto *Ref = dyn_cast<DeclRefExpr>(S); Ref && !Ref->isNonOdrUse())
      if (VarDecl *Var = getVariable(Ref))
        Visit(Ref, Var);
  });
}

VarDecl *getThreadLocal(VarDecl *Var) {
  if (!Var->getCanonicalDecl()->getTLSKind())
    return nullptr;
  for (Var = Var->getMostRecentDecl(); !Var->getTLSKind();)
    Var = Var->getPreviousDecl();
  return Var;
}

ParmVarDecl *findParameter(FunctionDecl *F, StringRef Name) {
  for (ParmVarDecl *Parameter : F->parameters())
    if (Parameter->getIdentifier() && Parameter->getName() == Name)
      return Parameter;
  return nullptr;
}

void makeEvaluated(Builder &Build, Expr *E) {
  forEachStatementAndSize(E, [&](Stmt *S) {
    auto *Ref = dyn_cast<DeclRefExpr>(S);
    if (!Ref)
      return;
    Ref->getDecl()->markUsed(Build.Ctx);
    if (VarDecl *Var = getVariable(Ref); Var && getThreadLocal(Var))
      Ref->setDecl(getThreadLocal(Var));
  });
}

} // namespace frond::cc
