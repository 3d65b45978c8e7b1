//===- Scop.cpp - The polyhedral model of a loop nest ---------------------===//

#include "Model/Affine.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

namespace frond::polyhedral {

constexpr unsigned MaxDepth = 8, MaxInstructions = 2000, MaxParameters = 16;

/// Whether a call gives the same on any thread and at any time. Accessing no
/// memory is not enough: pthread_self is declared so.
static bool isPure(const CallInst &Call, const TargetLibraryInfo &TLI) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !Call.doesNotAccessMemory() || Call.mayHaveSideEffects() ||
      Call.isConvergent() || Call.hasOperandBundles())
    return false;
  if (Callee->isIntrinsic())
    return Callee->isSpeculatable() && !Call.getType()->isPointerTy();
  LibFunc Known{};
  if (Callee->isDeclaration())
    return TLI.getLibFunc(Call, Known);
  // The linker may choose another body for a weak function.
  return !Callee->isInterposable() &&
         all_of(*Callee, [](const BasicBlock &Block) {
           return none_of(Block, [](const Instruction &I) {
             return isa<CallBase>(I) &&
                    (!isa<IntrinsicInst>(I) || I.getType()->isPointerTy());
           });
         });
}

bool setsErrno(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && Callee->isDeclaration() && !Call->isNoBuiltin() &&
         Call->mayWriteToMemory() && Call->getType()->isFloatingPointTy() &&
         is_contained({"sqrt", "sqrtf", "sqrtl"}, Callee->getName());
}

/// errno is a lone int of its thread, and no variable of the program.
bool mayAccessErrno(const Instruction &I) {
  if (isa<MemIntrinsic>(I))
    return true;
  Type *Ty = getLoadStoreType(&I);
  const MDNode *Tag = I.getMetadata(LLVMContext::MD_tbaa);
  bool IsField = Tag && Tag->getOperand(0) != Tag->getOperand(1);
  return !Ty->isFloatingPointTy() && !IsField &&
         I.getDataLayout().getTypeStoreSize(Ty) <= 4 &&
         !isa<GlobalVariable, AllocaInst>(
             getUnderlyingObject(getLoadStorePointerOperand(&I)));
}

static Error checkInstruction(const Instruction &I,
                              const TargetLibraryInfo &TLI) {
  if (I.isVolatile() || I.isAtomic())
    return decline("it has a volatile or atomic access");
  for (const Value *V : I.operands())
    if (isa<Constant>(V) && cast<Constant>(V)->isThreadDependent())
      return decline("it uses a thread-local variable");
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    if (isa<MemSetInst, MemTransferInst, AssumeInst, NoAliasScopeDeclInst>(I) ||
        setsErrno(I) || (isa<CallInst>(I) && isPure(cast<CallInst>(I), TLI)))
      return Error::success();
    const Function *Callee = Call->getCalledFunction();
    if (!Callee)
      return decline("it has an indirect call or inline assembly");
    return decline("the call to '" + Callee->getName() +
                   "' may have side effects");
  }
  auto IsPlain = [](const Value *V) {
    Type *Ty = V->getType();
    return !Ty->isScalableTy() && !Ty->isTokenTy() && !Ty->isX86_AMXTy() &&
           !Ty->isTargetExtTy() && !V->isSwiftError();
  };
  if (I.isEHPad() || isa<AllocaInst, VAArgInst>(I) || !IsPlain(&I) ||
      !all_of(I.operand_values(), IsPlain) ||
      (I.isTerminator() && !isa<BranchInst, SwitchInst>(I)))
    return decline(Twine("its '") + I.getOpcodeName() +
                   "' instruction is not modelled");
  return Error::success();
}

static Error checkInstructions(const Scop &S) {
  unsigned Size = 0;
  for (const BasicBlock *Block : S.Nest.blocks())
    for (const Instruction &I : *Block) {
      if (++Size > MaxInstructions)
        return decline("it is too large");
      if (Error Err = checkInstruction(I, S.Analyses.TLI))
        return Err;
    }
  return Error::success();
}

static Error checkShape(const Loop &L, const FunctionAnalyses &Analyses) {
  BasicBlock *Before = L.getLoopPredecessor(), *Latch = L.getLoopLatch();
  BasicBlock *Exiting = L.getExitingBlock();
  if (!Exiting)
    return decline("a loop does not have exactly one exit");
  if (!Before || !Latch || Analyses.LI.getLoopFor(Exiting) != &L ||
      !isa<BranchInst>(Before->getTerminator()) ||
      !isa<BranchInst>(Exiting->getTerminator()) ||
      !L.getHeader()->hasNPredecessors(2) ||
      !Analyses.DT.dominates(Exiting, Latch))
    return decline("a loop has irregular control flow");
  return Error::success();
}

Error checkNest(Scop &S) {
  if (Error Err = checkInstructions(S))
    return Err;
  for (const Loop *L : S.Nest.getLoopsInPreorder()) {
    S.Depth = std::max(S.Depth, L->getLoopDepth() - S.Nest.getLoopDepth() + 1);
    if (Error Err = checkShape(*L, S.Analyses))
      return Err;
  }
  if (S.Depth > MaxDepth)
    return decline("it is too deep");
  return Error::success();
}

Error buildModel(Scop &S) {
  for (const Loop *L : S.Nest.getLoopsInPreorder())
    if (!S.Analyses.SE.hasLoopInvariantBackedgeTakenCount(L))
      return decline("the trip count of a loop is unknown");
  Affinator Affine(S);
  if (Error Err = buildStatements(S, Affine))
    return Err;
  if (Error Err = buildArrays(S, Affine))
    return Err;
  if (S.Parameters.size() > MaxParameters)
    return decline("it has too many parameters");
  if (S.Context.is_subset(S.Invalid).is_true())
    return decline("a bound or a subscript wraps around");
  return findScalars(S);
}

} // namespace frond::polyhedral
