//===- Allocate.cpp - The allocate directive ------------------------------===//
//
// The declaration `T x = init;` of an automatic variable becomes
//
//   void *memory __attribute__((cleanup(release))) = omp_aligned_alloc(...);
//   T &x = *(T *)memory;
//
// followed by a copy of its initial value. On the host, static storage is as
// good as that of any predefined allocator, and only needs aligning.
//
//===----------------------------------------------------------------------===//

#include "Declarations/Declarations.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ParentMap.h"

namespace frond::cc {
namespace {

class Allocation {
public:
  Allocation(Builder &Build, const Directive &D)
      : Build(Build), Ctx(Build.Ctx), D(D) {}

  bool readClauses();
  bool alignStatic(VarDecl *Var, bool IsInBlock);
  /// Returns the reference that stands for \p Var, or null after an error.
  VarDecl *replace(VarDecl *Var, CompoundStmt *Block, Stmt **Place);

private:
  Expr *findOperand(omp::Clause Kind) const;
  std::uint64_t alignmentOf(VarDecl *Var) const {
    return std::max<std::uint64_t>(Alignment,
                                   Ctx.getDeclAlign(Var).getQuantity());
  }
  bool checkAllocator(VarDecl *Var, ArrayRef<Stmt *> Between);
  bool checkEntries(VarDecl *Var, ArrayRef<Stmt *> Scope);
  VarDecl *local(StringRef Name, QualType Type, Expr *Value);
  VarDecl *takeMemory(VarDecl *Var);
  Expr *callLibrary(StringRef Name, QualType Result,
                    ArrayRef<Expr *> Arguments);

  Builder &Build;
  ASTContext &Ctx;
  const Directive &D;
  Expr *Allocator = nullptr;
  std::uint64_t Alignment = 1;
};

} // namespace

Expr *Allocation::findOperand(omp::Clause Kind) const {
  std::optional<ParsedClause> Clause = D.syntax().find(Kind);
  return Clause ? D.operand(Clause->arguments().front().range()) : nullptr;
}

bool Allocation::readClauses() {
  constexpr std::uint64_t MaxAlignment = 1 << 28;
  Allocator = findOperand(omp::OMPC_allocator);
  if (Allocator && !Allocator->getType()->isIntegerType())
    return Build.error(Allocator->getBeginLoc(), "this is not an allocator");
  Expr *Given = findOperand(omp::OMPC_align);
  if (!Given)
    return true;
  Expr::EvalResult Result;
  Alignment = Given->EvaluateAsInt(Result, Ctx)
                  ? Result.Val.getInt().getLimitedValue()
                  : 0;
  return (llvm::isPowerOf2_64(Alignment) && Alignment <= MaxAlignment) ||
         Build.error(Given->getBeginLoc(),
                     "the alignment must be a constant power of two, up to " +
                         Twine(MaxAlignment));
}

bool Allocation::alignStatic(VarDecl *Var, bool IsInBlock) {
  if (Allocator && !Allocator->isEvaluatable(Ctx))
    return D.error("'" + Var->getName() +
                   "' is static, so its allocator must be a predefined one");
  std::uint64_t Wanted = alignmentOf(Var->getMostRecentDecl());
  for (VarDecl *Each : Var->redecls())
    Each->addAttr(AlignedAttr::CreateImplicit(
        Ctx, /*IsAlignmentExpr=*/true, Build.integer(Wanted, Ctx.IntTy)));
  // Code for a definition is generated at once, so it is asked for again.
  if (VarDecl *Definition = Var->getDefinition(); Definition && !IsInBlock)
    Build.S.Consumer.HandleTopLevelDecl(DeclGroupRef(Definition));
  return true;
}

/// The allocator is evaluated where the variable is declared, and must have the
/// same value there.
bool Allocation::checkAllocator(VarDecl *Var, ArrayRef<Stmt *> Between) {
  bool IsSettled = true;
  forEachVariable(Allocator, [&](DeclRefExpr *, VarDecl *Used) {
    for (Stmt *S : Between) {
      ParentMap Parents(S);
      forEachVariable(S, [&](DeclRefExpr *Ref, VarDecl *Mentioned) {
        IsSettled &=
            Mentioned != Used || isa_and_nonnull<ImplicitCastExpr>(
                                     Parents.getParentIgnoreParens(Ref));
      });
      if (auto *Declaration = dyn_cast<DeclStmt>(S))
        IsSettled &= !llvm::is_contained(Declaration->decls(), Used);
    }
  });
  return IsSettled ||
         D.error("an allocator that is declared or changed after '" +
                 Var->getName() + "' is not supported");
}

/// A jump into the variable's scope would find it without memory.
bool Allocation::checkEntries(VarDecl *Var, ArrayRef<Stmt *> Scope) {
  llvm::SmallPtrSet<const Stmt *, 32> Inside;
  for (Stmt *Each : Scope)
    forEachStatement(Each, [&](Stmt *S) { Inside.insert(S); });
  bool IsValid = true;
  auto Check = [&](Stmt *From, const Stmt *To) {
    if (Inside.contains(To) && !Inside.contains(From))
      IsValid = Build.error(To->getBeginLoc(),
                            "a jump to here passes the allocation of '" +
                                Var->getName() + "'");
  };
  forEachStatement(cast<Decl>(Build.Owner)->getBody(), [&](Stmt *S) {
    if (auto *Goto = dyn_cast<GotoStmt>(S))
      Check(S, Goto->getLabel()->getStmt());
    else if (auto *Address = dyn_cast<AddrLabelExpr>(S))
      Check(S, Address->getLabel()->getStmt());
    else if (auto *Switch = dyn_cast<SwitchStmt>(S))
      for (SwitchCase *Case = Switch->getSwitchCaseList(); Case;
           Case = Case->getNextSwitchCase())
        Check(S, Case);
  });
  return IsValid;
}

/// These hold the user's expressions, so the rewriting must not pass them by.
VarDecl *Allocation::local(StringRef Name, QualType Type, Expr *Value) {
  VarDecl *Local = Build.local(Name, Type, Value);
  Local->setImplicit(false);
  return Local;
}

Expr *Allocation::callLibrary(StringRef Name, QualType Result,
                              ArrayRef<Expr *> Arguments) {
  SmallVector<QualType> Types;
  for (Expr *Argument : Arguments)
    Types.push_back(Argument->getType());
  return Build.call(Build.function(Name, Result, Types, SC_Extern), Arguments);
}

VarDecl *Allocation::takeMemory(VarDecl *Var) {
  constexpr unsigned Fatal = 2;
  QualType Size = Ctx.getSizeType(), Pointer = Ctx.VoidPtrTy;
  auto Argument = [&](FunctionDecl *F) {
    return Build.load(Build.refer(F->getParamDecl(0)));
  };
  FunctionDecl *Check =
      Build.define("check", Pointer, {Pointer}, [&](FunctionDecl *F) {
        Expr *Stop = callLibrary(
            "__kmpc_error", Ctx.VoidTy,
            {Build.null(), Build.integer(Fatal, Ctx.IntTy),
             Build.string(("no memory for '" + Var->getName() + "'").str())});
        return Build.block({Build.ifThen(Argument(F), Build.block({}), Stop),
                            Build.returnValue(Argument(F))});
      });
  FunctionDecl *Release = Build.define(
      "release", Ctx.VoidTy, {Ctx.getPointerType(Pointer)},
      [&](FunctionDecl *F) {
        return callLibrary("omp_free", Ctx.VoidTy,
                           {Build.load(Build.dereference(Argument(F), Pointer)),
                            Build.integer(0, Size)});
      });

  // For no bytes, the runtime would return null.
  Expr *Bytes = Build.convert(Build.sizeOf(Var->getType()), Size);
  Expr *Associated = callLibrary(
      "omp_aligned_alloc", Pointer,
      {Build.integer(alignmentOf(Var), Size),
       Build.choose(Bytes, Bytes, Build.integer(1, Size)),
       Allocator ? Build.convert(Allocator, Size) : Build.integer(0, Size)});
  VarDecl *Memory =
      local("omp.memory", Pointer, Build.call(Check, {Associated}));
  Memory->addAttr(CleanupAttr::CreateImplicit(Ctx, Release));
  return Memory;
}

VarDecl *Allocation::replace(VarDecl *Var, CompoundStmt *Block, Stmt **Place) {
  Stmt **Home = std::find_if(Block->body_begin(), Place, [&](Stmt *S) {
    return isa<DeclStmt>(S) &&
           llvm::is_contained(cast<DeclStmt>(S)->decls(), Var);
  });
  if (Home == Place || Var->hasAttr<CleanupAttr>()) {
    D.error("'" + Var->getName() +
            (Home == Place ? "' must be declared in the block of its 'allocate'"
                           : "' has a cleanup, which is not supported"));
    return nullptr;
  }
  if (!checkAllocator(Var, {Home, Place}) ||
      !checkEntries(Var, {Home, Block->body_end()}))
    return nullptr;

  QualType Type = Var->getType();
  VarDecl *Memory = takeMemory(Var);
  VarDecl *Reference = local(Var->getName(), Ctx.getLValueReferenceType(Type),
                             Build.dereference(Build.refer(Memory), Type));
  Reference->dropAttr<NoDebugAttr>();
  // It is the declaration now, so it evaluates any `typeof` in the type.
  Reference->setType(Ctx.getLValueReferenceType(Type));
  SmallVector<Decl *> Instead = {Memory, Reference};
  if (Var->hasInit()) {
    VarDecl *Initial = local("omp.initial", Type, Var->getInit());
    Expr *Copy = callLibrary(
        "memcpy", Ctx.VoidPtrTy,
        {Build.load(Build.refer(Memory)),
         Build.convert(Build.addressOf(Build.refer(Initial)), Ctx.VoidPtrTy),
         Build.convert(Build.sizeOf(Type), Ctx.getSizeType())});
    Instead.append({Initial, local("omp.copy", Ctx.VoidPtrTy, Copy)});
  }

  auto *Declaration = cast<DeclStmt>(*Home);
  SmallVector<Decl *> Group(Declaration->decls());
  Group.insert(Group.erase(llvm::find(Group, Var)), Instead.begin(),
               Instead.end());
  Declaration->setDeclGroup(
      DeclGroupRef::Create(Ctx, Group.data(), Group.size()));
  return Reference;
}

SmallVector<VarDecl *>
Declarations::allocate(const Directive &D, CompoundStmt *Block, Stmt **Place) {
  SmallVector<VarDecl *> Replaced;
  Allocation Each(Build.at(D.location()), D);
  if (!Each.readClauses())
    return Replaced;
  for (Item I : D.syntax().argument()->arguments()) {
    VarDecl *Var = getVariable(D.operand(I.nameRange()));
    auto Refuse = [&](const char *Why) {
      D.error(I.range(), "'" + StringRef(I.text()) + "' " + Why);
    };
    if (!Var || !I.children().empty() || isa<ParmVarDecl>(Var))
      Refuse("must be a whole variable, and not a parameter");
    else if (!Allocated.try_emplace(Var).second)
      Refuse("is in an 'allocate' directive already");
    else if (Block && Var->hasLinkage())
      Refuse("is at file scope, so its 'allocate' must be too");
    else if (Var->hasGlobalStorage())
      Each.alignStatic(Var, Block);
    else if ((Allocated[Var] = Each.replace(Var, Block, Place)))
      Replaced.push_back(Var);
  }
  return Replaced;
}

} // namespace frond::cc
