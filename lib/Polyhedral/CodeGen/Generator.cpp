//===- Generator.cpp - Two versions of a nest -----------------------------===//

#include "CodeGen/Generator.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace frond::polyhedral {

/// Puts a new block on an edge, in the innermost loop around the nest that
/// holds both ends.
static BasicBlock *splitEdge(Scop &S, BasicBlock *From, BasicBlock *To,
                             const Twine &Name) {
  BasicBlock *Middle =
      BasicBlock::Create(To->getContext(), Name, To->getParent(), To);
  BranchInst::Create(To, Middle);
  From->getTerminator()->replaceSuccessorWith(To, Middle);
  To->replacePhiUsesWith(From, Middle);
  Loop *Around = S.Nest.getParentLoop();
  while (Around && !Around->contains(To))
    Around = Around->getParentLoop();
  if (Around)
    Around->addBasicBlockToLoop(Middle, S.Analyses.LI);
  S.Analyses.DT.applyUpdates({{DominatorTree::Insert, From, Middle},
                              {DominatorTree::Insert, Middle, To},
                              {DominatorTree::Delete, From, To}});
  return Middle;
}

Generator::Generator(Scop &S, const Plan &P, IRBuilder<> &B, ir::Builder &OMP)
    : S(S), P(P), B(B), OMP(OMP), F(*S.Nest.getHeader()->getParent()),
      Entry(splitEdge(S, S.Nest.getLoopPredecessor(), S.Nest.getHeader(),
                      "scop.entry")),
      Fallback(splitEdge(S, Entry, S.Nest.getHeader(), "scop.original")),
      Expander(S.Analyses.SE, S.Nest, Entry->getTerminator()) {}

BasicBlock *Generator::createBlock(const Twine &Name) {
  return BasicBlock::Create(F.getContext(), Name, &F, Fallback);
}

Value *Generator::createVariable(Type *Ty) {
  return IRBuilder<>(&F.getEntryBlock(), F.getEntryBlock().begin())
      .CreateAlloca(Ty, nullptr, "scop.scalar");
}

void Generator::mergeLiveOuts(BasicBlock *Merge, const ValueMap &NewValues) {
  for (Instruction *I : S.LiveOut) {
    PHINode *Phi =
        PHINode::Create(I->getType(), 2, I->getName(), Merge->begin());
    I->replaceUsesWithIf(Phi, [&](Use &U) {
      return !S.Nest.contains(cast<Instruction>(U.getUser()));
    });
    Phi->addIncoming(I, S.Nest.getExitingBlock());
    Phi->addIncoming(NewValues.at(I), B.GetInsertBlock());
  }
}

void Generator::run(uint64_t MinWork) {
  BasicBlock *Merge = splitEdge(S, S.Nest.getExitingBlock(),
                                S.Nest.getExitBlock(), "scop.merge");
  DebugLoc Loc = S.Nest.getStartLoc();
  if (DISubprogram *Scope = F.getSubprogram(); Scope && !Loc)
    Loc = DILocation::get(F.getContext(), 0, 0, Scope);
  for (Loop *L : S.Nest.getLoopsInPreorder())
    addStringMetadataToLoop(L, DoneAttribute.data(), 1);
  // The run-time check or alias analysis shows that no written array overlaps
  // another, and each scalar has storage of its own.
  MDBuilder Metadata(F.getContext());
  MDNode *Domain = Metadata.createAnonymousAliasScopeDomain("scop");
  for (const Array &A : S.Arrays)
    AliasScopes[&A] = Metadata.createAnonymousAliasScope(Domain);
  for (const auto &[Definition, Var] : S.Scalars)
    if (P.Scalars.at(Definition).Where != Storage::Private && !Var.Reduces)
      AliasScopes[Definition] = Metadata.createAnonymousAliasScope(Domain);

  // The entry is joined to the new code last, so that the dominator tree is
  // right while invariants are expanded.
  BasicBlock *Checks = createBlock("scop.check");
  B.SetInsertPoint(Entry->getTerminator());
  B.SetCurrentDebugLocation(Loc);
  Value *AreLoaded = emitInvariants();
  B.SetInsertPoint(Checks);
  require(AreLoaded);
  emitChecks(MinWork);
  allocateScalars();
  emitNode(P.Tree);
  ValueMap NewValues = emitStatement(S.Statements.back(), {});
  freeScalars();
  emitEndNest(B);
  emitErrno();
  B.CreateBr(Merge);
  Entry->getTerminator()->setSuccessor(0, Checks);
  S.Analyses.DT.recalculate(F);

  // Merging comes between, as the expander must not see the new phis and the
  // values to merge may be placeholders.
  SmallVector<Value *> Expanded;
  for (const Deferred &D : Pending)
    Expanded.push_back(Expander.expand(D.Expression, D.Placeholder, D.Counts));
  mergeLiveOuts(Merge, NewValues);
  for (auto [D, V] : zip(Pending, Expanded)) {
    D.Placeholder->replaceAllUsesWith(V);
    D.Placeholder->eraseFromParent();
  }
}

} // namespace frond::polyhedral
