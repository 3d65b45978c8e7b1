//===- Accumulators.cpp - How a body uses its private copies --------------===//

#include "Accumulators.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace frond::ir {

static bool isMultiplyAdd(const Value *V) {
  const auto *Call = dyn_cast<IntrinsicInst>(V);
  return Call && Call->getIntrinsicID() == Intrinsic::fmuladd;
}

bool onlyFlowsBack(const Value *V, const Value *Address) {
  while (V->hasOneUse()) {
    V = V->user_back();
    if (const auto *Store = dyn_cast<StoreInst>(V))
      return Store->getPointerOperand() == Address;
    if (!isa<BinaryOperator, CastInst>(V) && !isMultiplyAdd(V))
      break;
  }
  return false;
}

/// An unoptimised front end also keeps a copy's address on its stack.
static bool isUnreadSlot(const Value *Slot) {
  return isa<AllocaInst>(Slot) && all_of(Slot->uses(), [](const Use &U) {
           const auto *I = cast<Instruction>(U.getUser());
           return I->isLifetimeStartOrEnd() ||
                  (isa<StoreInst>(I) && U.getOperandNo() == 1);
         });
}

bool carriesState(const Region &R, const Private &P) {
  // A partial result depends on the schedule, which only `static` pins down.
  const LeafClause *Schedule = R.innermost().find(omp::OMPC_schedule);
  if (!P.CopiesIn &&
      !(P.isReduced() && Schedule && Schedule->has(omp::OMPW_static)))
    return false;
  for (const CallInst *Address : R.Vars) {
    if (cast<ConstantInt>(Address->getArgOperand(0))->getZExtValue() !=
        P.Var->Index)
      continue;
    for (const Use &U : Address->uses()) {
      const User *Access = U.getUser();
      if (isa<LoadInst>(Access)) {
        if (P.isReduced() && !onlyFlowsBack(Access, Address))
          return true;
      } else if (!isa<StoreInst>(Access) ||
                 (U.getOperandNo() == 0 ? !isUnreadSlot(Access->getOperand(1))
                                        : P.CopiesIn)) {
        return true;
      }
    }
  }
  return false;
}

// llvm.fmuladd leaves it open whether the product is rounded.
void unfuseAdditions(Value *Accumulator) {
  for (User *Load : Accumulator->users()) {
    if (!isa<LoadInst>(Load) || !onlyFlowsBack(Load, Accumulator))
      continue;
    for (Value *Sum = Load; Sum->getType()->isFloatingPointTy();) {
      auto *Step = cast<Instruction>(Sum->user_back());
      if (isMultiplyAdd(Step) && Step->getOperand(2) == Sum) {
        IRBuilder<> B(Step);
        Value *Product =
            B.CreateFMulFMF(Step->getOperand(0), Step->getOperand(1), Step);
        Value *Unfused = B.CreateFAddFMF(Sum, Product, Step);
        Step->replaceAllUsesWith(Unfused);
        Step->eraseFromParent();
        Step = cast<Instruction>(Unfused);
      }
      Sum = Step;
    }
  }
}

} // namespace frond::ir
