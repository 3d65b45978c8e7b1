//===- Late.cpp - Which expressions wait for their leaf -------------------===//

#include "Constructs/Late.h"

#include "frond/IR/Lower.h"
#include "frond/Syntax/Splitter.h"
#include "clang/Basic/Builtins.h"

namespace frond::cc {
namespace {

/// What the first leaves of a compound construct do to an expression that is
/// evaluated inside them.
class OuterLeaves {
public:
  OuterLeaves(ASTContext &Ctx, const Directive &D,
              const syntax::SplitDirective &Split, std::size_t Count);

  /// Whether evaluating \p E in front of them could differ. \p IsLocator if it
  /// is the address of \p E that is wanted.
  bool affect(const Expr *E, bool IsLocator) const;

private:
  void add(const Directive &D, const syntax::LeafClause &C);
  bool seesCopy(const Stmt *S, bool IsRead) const;

  ASTContext &Ctx;
  /// Whether what is inside may run later, or not on each thread that meets it.
  bool MayDelayOrSkip = false;
  /// Whether variables that no clause names may get copies.
  bool CopiesImplicitly = false;
  /// The variables that get copies, and those whose copies start from an
  /// identity.
  llvm::SmallPtrSet<const VarDecl *, 4> Copied, Reduced;
};

} // namespace

OuterLeaves::OuterLeaves(ASTContext &Ctx, const Directive &D,
                         const syntax::SplitDirective &Split, std::size_t Count)
    : Ctx(Ctx) {
  assert(Count != 0 && Count < Split.leaves().size() && "no leaf is inside");
  MayDelayOrSkip = omp::hasProperty(Split.leaves()[0].as<omp::Directive>(),
                                    omp::Property::ThreadSelecting);
  for (std::size_t Leaf = 0; Leaf != Count; ++Leaf) {
    CopiesImplicitly |=
        omp::hasProperty(Split.leaves()[Leaf].as<omp::Directive>(),
                         omp::Property::TaskGenerating);
    for (const syntax::LeafClause &C : Split.clauses(Leaf))
      add(D, C);
  }
}

void OuterLeaves::add(const Directive &D, const syntax::LeafClause &C) {
  MayDelayOrSkip |= C.Kind == omp::OMPC_depend || C.Kind == omp::OMPC_filter;
  CopiesImplicitly |=
      C.Kind == omp::OMPC_default && C.has(omp::OMPW_firstprivate);
  if (!D.syntax().tree().grammar()[C.Kind].IsPrivatizing)
    return;
  for (Item I : C.Arguments)
    if (VarDecl *Var = getVariable(D.operand(I.nameRange())))
      (C.has(omp::OMPW_reduction_identifier) ? Reduced : Copied).insert(Var);
}

/// Whether the value may depend on the thread, team or task that asks.
static bool dependsOnThread(const Stmt *S) {
  if (const auto *Ref = dyn_cast_or_null<DeclRefExpr>(S))
    if (const auto *Var = dyn_cast<VarDecl>(Ref->getDecl()))
      return Var->getCanonicalDecl()->getTLSKind();
  // The compiler's other functions, such as strlen, know nothing of threads.
  if (const auto *Call = dyn_cast_or_null<CallExpr>(S);
      Call && (Call->getBuiltinCallee() == 0 ||
               Call->getBuiltinCallee() == Builtin::BI__builtin_thread_pointer))
    return true;
  return S && (isa<AsmStmt>(S) || llvm::any_of(S->children(), dependsOnThread));
}

/// Whether \p S could tell a copy from its original: by its address, or by the
/// value that a reduction gives it. \p IsRead if \p S is an object, or a
/// pointer into an array, of which only the contents count.
bool OuterLeaves::seesCopy(const Stmt *S, bool IsRead) const {
  if (!S)
    return false;
  if (const auto *Ref = dyn_cast<DeclRefExpr>(S)) {
    const auto *Var = dyn_cast<VarDecl>(Ref->getDecl()->getCanonicalDecl());
    return Var && !Ref->isNonOdrUse() &&
           (Reduced.contains(Var) ||
            (!IsRead && (CopiesImplicitly || Copied.contains(Var))));
  }
  const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
  IsRead =
      (Cast && Cast->getCastKind() == CK_LValueToRValue) ||
      (IsRead &&
       isa<ImplicitCastExpr, ParenExpr, MemberExpr, ArraySubscriptExpr>(S));
  return llvm::any_of(S->children(), [&](const Stmt *Child) {
    return seesCopy(Child, IsRead);
  });
}

bool OuterLeaves::affect(const Expr *E, bool IsLocator) const {
  // The address of a global counts as a constant, but a copy has another.
  return E &&
         (seesCopy(E, /*IsRead=*/!IsLocator) ||
          ((MayDelayOrSkip || dependsOnThread(E)) && !E->isEvaluatable(Ctx)));
}

bool isLateInLoop(ASTContext &Ctx, const Directive &D, const Expr *E) {
  auto Leaves = omp::getLeafConstructsOrSelf(D.kind());
  std::size_t Count = 0;
  while (Count + 1 != Leaves.size() &&
         omp::getDirectiveAssociation(Leaves[Count]) !=
             omp::Association::LoopNest)
    ++Count;
  if (Count == 0 || !E || isa<IntegerLiteral>(E))
    return false;
  syntax::SplitDirective Split;
  Split.split(D.syntax());
  return OuterLeaves(Ctx, D, Split, Count).affect(E, /*IsLocator=*/false);
}

std::optional<SmallVector<Expr *>> findLateOperands(ASTContext &Ctx,
                                                    const Directive &D) {
  SmallVector<Expr *> Late;
  SmallVector<Operand> Operands = D.operands();
  if (omp::getLeafConstructsOrSelf(D.kind()).size() == 1 ||
      llvm::none_of(Operands, std::mem_fn(&Operand::isEvaluated)))
    return Late;

  syntax::SplitDirective Split;
  Split.split(D.syntax());
  for (std::size_t Leaf = 1; Leaf != Split.leaves().size(); ++Leaf) {
    OuterLeaves Outer(Ctx, D, Split, Leaf);
    for (const syntax::LeafClause &C : Split.clauses(Leaf)) {
      if (C.isImplied() || ir::isMootOnHost(C.Kind) ||
          omp::hasProperty(C.Kind.as<omp::Clause>(),
                           omp::Property::EvaluatedOutside))
        continue;
      SmallVector<Expr *> Own;
      bool IsAffected = false;
      for (const Operand &Op : Operands)
        if (Op.isEvaluated() && Op.Where.Begin >= C.Source.range().Begin &&
            Op.Where.End <= C.Source.range().End) {
          Own.push_back(D.operand(Op.Where));
          IsAffected |= Outer.affect(Op.Iterators ? unpackIterated(Own.back())
                                                  : Own.back(),
                                     Op.IsLocator);
        }
      if (!IsAffected)
        continue;
      // An iterator's table can only be filled in front of all leaves.
      if (C.has(omp::OMPW_iterator)) {
        D.error(C.Source.range(),
                "this iterator is not supported on an inner leaf of " +
                    D.quoted() + "; write the leaves as separate directives");
        return std::nullopt;
      }
      llvm::append_range(Late, Own);
    }
  }
  return Late;
}

} // namespace frond::cc
