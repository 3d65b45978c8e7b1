//===- Late.cpp - Which expressions wait for their leaf -------------------===//

#include "Late.h"

#include "frond/IR/Lower.h"
#include "frond/Syntax/Splitter.h"

namespace frond::cc {

/// Whether the value may depend on the thread, team or task that asks.
static bool dependsOnThread(const Stmt *S) {
  if (const auto *Ref = dyn_cast_or_null<DeclRefExpr>(S))
    if (const auto *Var = dyn_cast<VarDecl>(Ref->getDecl()))
      return Var->getCanonicalDecl()->getTLSKind();
  // The compiler's own functions, such as strlen, know nothing of OpenMP.
  if (const auto *Call = dyn_cast_or_null<CallExpr>(S);
      Call && Call->getBuiltinCallee() == 0)
    return true;
  return S && llvm::any_of(S->children(), dependsOnThread);
}

/// Whether the inner leaves may run later than the directive is met, or on only
/// one of the threads that meet it.
static bool holdsBackInnerLeaves(const Directive &D) {
  return D.syntax().has(omp::OMPC_depend) ||
         llvm::is_contained(
             {omp::OMPD_masked, omp::OMPD_master, omp::OMPD_single},
             omp::getLeafConstructsOrSelf(D.kind()).front());
}

static bool mayDiffer(ASTContext &Ctx, const Directive &D, const Expr *E) {
  return E && (holdsBackInnerLeaves(D) || dependsOnThread(E)) &&
         !E->isEvaluatable(Ctx);
}

bool isLateInLoop(ASTContext &Ctx, const Directive &D, const Expr *E) {
  omp::Directive First = omp::getLeafConstructsOrSelf(D.kind()).front();
  return First != D.kind() &&
         omp::getDirectiveAssociation(First) != omp::Association::LoopNest &&
         mayDiffer(Ctx, D, E);
}

SmallVector<Expr *> findLateOperands(ASTContext &Ctx, const Directive &D) {
  SmallVector<Expr *> Late;
  SmallVector<Operand> Operands = D.operands();
  auto MayDiffer = [&](Expr *E) { return mayDiffer(Ctx, D, E); };
  if (omp::getLeafConstructsOrSelf(D.kind()).size() == 1 ||
      llvm::none_of(Operands, [&](const Operand &Op) {
        return !Op.IsName && MayDiffer(D.operand(Op.Where));
      }))
    return Late;

  syntax::SplitDirective Split;
  Split.split(D.syntax());
  for (std::size_t Leaf = 1; Leaf != Split.leaves().size(); ++Leaf)
    for (const syntax::LeafClause &C : Split.clauses(Leaf)) {
      // An iterator's table is filled in front of all leaves, which is also
      // where OpenMP evaluates the last two.
      if (C.isImplied() || ir::isMootOnHost(C.Kind) ||
          C.has(omp::OMPW_iterator) || C.Kind == omp::OMPC_num_teams ||
          C.Kind == omp::OMPC_thread_limit)
        continue;
      SmallVector<Expr *> Own;
      for (const Operand &Op : Operands)
        if (!Op.IsName && Op.Where.Begin >= C.Source.range().Begin &&
            Op.Where.End <= C.Source.range().End)
          Own.push_back(D.operand(Op.Where));
      if (llvm::any_of(Own, MayDiffer))
        llvm::append_range(Late, Own);
    }
  return Late;
}

} // namespace frond::cc
