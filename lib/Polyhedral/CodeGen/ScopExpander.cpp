//===- ScopExpander.cpp - From SCEVs to code ------------------------------===//

#include "frond/Polyhedral/ScopExpander.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"

namespace frond::polyhedral {

using namespace llvm;

/// \p Budget counts the instructions that may still be rebuilt.
static bool canRebuild(ScalarEvolution &SE, const Loop &Nest, const SCEV *S,
                       const Loop *Scope, int &Budget) {
  if (isa<SCEVCouldNotCompute>(S))
    return false;
  return !SCEVExprContains(S, [&](const SCEV *Part) {
    if (const auto *Rec = dyn_cast<SCEVAddRecExpr>(Part))
      return Nest.contains(Rec->getLoop()) && !Rec->getLoop()->contains(Scope);
    const auto *Leaf = dyn_cast<SCEVUnknown>(Part);
    if (!Leaf)
      return false;
    if (const auto *C = dyn_cast<Constant>(Leaf->getValue()))
      return C->isThreadDependent();
    auto *I = dyn_cast<Instruction>(Leaf->getValue());
    if (!I || !Nest.contains(I))
      return false;
    if (!isa<BinaryOperator, ICmpInst, SelectInst>(I) || --Budget < 0)
      return true;
    return !all_of(I->operands(), [&](Value *V) {
      return V->getType()->isIntegerTy() &&
             canRebuild(SE, Nest, SE.getSCEV(V), Scope, Budget);
    });
  });
}

bool ScopExpander::canExpand(ScalarEvolution &SE, const Loop &Nest,
                             const SCEV *S, const Loop *Scope) {
  int Budget = 32;
  return canRebuild(SE, Nest, S, Scope, Budget);
}

/// Where the original division would trap it did not run, so any result will
/// do.
static void guardDivision(Instruction &Division) {
  IRBuilder<> B(&Division);
  Value *Left = Division.getOperand(0), *Right = Division.getOperand(1);
  if (auto *C = dyn_cast<ConstantInt>(Right);
      C && !C->isZero() && !C->isMinusOne())
    return;
  Type *Ty = Right->getType();
  Value *Traps = B.CreateIsNull(Right);
  if (Division.getOpcode() == Instruction::SDiv ||
      Division.getOpcode() == Instruction::SRem) {
    Value *IsLeast = B.CreateICmpEQ(
        Left, B.getInt(APInt::getSignedMinValue(Ty->getIntegerBitWidth())));
    Value *Negates = B.CreateICmpEQ(Right, Constant::getAllOnesValue(Ty));
    Traps = B.CreateOr(Traps, B.CreateAnd(IsLeast, Negates));
    // In one bit, the divisor 1 is -1.
    Division.setOperand(
        0, B.CreateSelect(Traps, Constant::getNullValue(Ty), Left));
  }
  Division.setOperand(1, B.CreateSelect(Traps, ConstantInt::get(Ty, 1), Right));
}

/// Leaves a SCEV with no recurrence, over values that are available. Those are
/// frozen copies, so the result inherits no flag that a guard in the nest gave.
class ScopExpander::Rewriter : public SCEVRewriteVisitor<Rewriter> {
public:
  Rewriter(ScopExpander &Owner, Instruction *At, const Iterations &Current)
      : SCEVRewriteVisitor(Owner.SE), Owner(Owner), At(At), Current(Current) {}

  Value *emit(const SCEV *S) {
    return Owner.Expander.expandCodeFor(visit(S), S->getType(), At);
  }

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): it is a CRTP.
  const SCEV *visitUnknown(const SCEVUnknown *S) {
    auto *I = dyn_cast<Instruction>(S->getValue());
    if (!I || !Owner.Nest.contains(I))
      return wrap(Owner.import(S->getValue()));
    Instruction *Copy = I->clone();
    for (Use &U : Copy->operands())
      U.set(emit(SE.getSCEV(U.get())));
    Copy->dropPoisonGeneratingAnnotations();
    Copy->insertBefore(At->getIterator());
    if (Copy->isIntDivRem())
      guardDivision(*Copy);
    return wrap(IRBuilder<>(At).CreateFreeze(Copy, I->getName()));
  }

  const SCEV *visitUDivExpr(const SCEVUDivExpr *S) {
    const SCEV *Divisor =
        SE.getUMaxExpr(visit(S->getRHS()), SE.getOne(S->getType()));
    return SE.getUDivExpr(visit(S->getLHS()), Divisor);
  }

  const SCEV *visitAddRecExpr(const SCEVAddRecExpr *S) {
    SmallVector<const SCEV *, 2> Operands;
    for (const SCEV *Operand : S->operands())
      Operands.push_back(visit(Operand));
    const Loop *L = S->getLoop();
    Value *Count =
        Owner.Nest.contains(L) ? Current.at(L) : Owner.getCounter(*L);
    return SCEVAddRecExpr::evaluateAtIteration(Operands, wrap(Count), SE);
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

private:
  const SCEV *wrap(Value *V) {
    return isa<ConstantInt>(V) ? SE.getSCEV(V) : SE.getUnknown(V);
  }

  ScopExpander &Owner;
  Instruction *At;
  const Iterations &Current;
};

ScopExpander::ScopExpander(ScalarEvolution &SE, const Loop &Nest,
                           Instruction *Entry)
    : SE(SE), Nest(Nest), Entry(Entry),
      Expander(SE, "scop", /*PreserveLCSSA=*/false) {}

Value *ScopExpander::expand(const SCEV *S) {
  Value *&Known = Invariants[S];
  if (!Known)
    Known = expand(S, Entry, Iterations());
  return Known;
}

Value *ScopExpander::expand(const SCEV *S, Instruction *At,
                            const Iterations &Current) {
  Value *Result = Rewriter(*this, At, Current).emit(S);
  // The caller may erase At, and SCEVExpander's cache is keyed by it.
  Expander.clear();
  return Result;
}

Value *ScopExpander::import(Value *V) {
  if (isa<Constant>(V) && isGuaranteedNotToBeUndefOrPoison(V))
    return V;
  Value *&Copy = Imports[V];
  if (!Copy)
    Copy = IRBuilder<>(Entry).CreateFreeze(V, V->getName());
  return Copy;
}

/// The current iteration of a loop around the nest, or the last of one before.
Value *ScopExpander::getCounter(const Loop &L) {
  Value *&Known = Counters[&L];
  if (Known)
    return Known;
  BasicBlock *Header = L.getHeader();
  IRBuilder<> B(Header, Header->begin());
  PHINode *Counter = B.CreatePHI(B.getInt64Ty(), 2, "scop.iteration");
  B.SetInsertPoint(Header->getFirstInsertionPt());
  Value *Next = B.CreateAdd(Counter, B.getInt64(1));
  for (BasicBlock *From : predecessors(Header))
    Counter->addIncoming(L.contains(From) ? Next : B.getInt64(0), From);
  return Known = Counter;
}

} // namespace frond::polyhedral
