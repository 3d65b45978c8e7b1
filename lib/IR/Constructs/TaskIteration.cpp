//===- TaskIteration.cpp - The task_iteration directive -------------------===//
//
// A task's dependences must be known before it exists. So the head of the
// loop's body, as far as the last of these directives, is copied into the
// generating task, which runs it for each of the new task's iterations.
//
//===----------------------------------------------------------------------===//

#include "Constructs.h"
#include "Constructs/Loop.h"
#include "Dependences.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace frond::ir {

using BlockSet = SmallSetVector<BasicBlock *, 8>;

static auto listIterationPoints(const Region &Loop) {
  return make_filter_range(Loop.Children, [](const Region *Child) {
    return Child->is(omp::OMPD_task_iteration);
  });
}

bool hasIterationPoints(const Region &Loop) {
  return !listIterationPoints(Loop).empty();
}

/// Adds the blocks of the loop's body from which control can reach \p Point's.
static void addBlocksBefore(const Region &Point, BlockSet &Found) {
  const Region &Loop = *Point.Parent;
  SmallPtrSet<BasicBlock *, 16> Body(from_range, Loop.Blocks);
  SmallVector<BasicBlock *> Work = {Point.Marker->getParent()};
  while (!Work.empty())
    for (BasicBlock *Before : predecessors(Work.pop_back_val()))
      if (Body.contains(Before) && Found.insert(Before))
        Work.push_back(Before);
}

static Error verifyTaskIteration(Region &R, const Unit &U) {
  if (!R.Parent->is(omp::OMPD_taskloop))
    return fault("'task_iteration' must be directly in a 'taskloop'");
  if (R.Parent->What->isTransformed())
    return fault("'task_iteration' in a transformed loop is not supported");
  BlockSet Before;
  addBlocksBefore(R, Before);
  BasicBlock *Own = R.Marker->getParent();
  auto Precedes = [&](const Region *Other) {
    BasicBlock *Block = Other->Marker->getParent();
    return !Other->is(omp::OMPD_task_iteration) &&
           (Before.contains(Block) ||
            (Block == Own && Other->Marker->comesBefore(R.Marker)));
  };
  if (Before.contains(Own) || any_of(R.Parent->Children, Precedes))
    return fault("'task_iteration' must come first in the body of its loop");
  for (const BasicBlock *Block : Before)
    if (!isa<BranchInst, SwitchInst>(Block->getTerminator()))
      return fault("a call that may unwind is not supported in front of "
                   "'task_iteration'");
  for (const LeafClause *C : U.all(omp::OMPC_depend))
    if (C->has(omp::OMPW_iterator))
      return fault("'iterator' on 'task_iteration' is not supported");
  return verifyDependences(R, U);
}

/// Emits a copy of the head, in which each directive adds to \p Found.
static void emitHead(Lowering &L, Dependences &Found) {
  Emitter &B = L.B;
  BlockSet Head;
  for (const Region *Point : listIterationPoints(L.R))
    addBlocksBefore(*Point, Head);
  for (const Region *Point : listIterationPoints(L.R))
    Head.insert(Point->Marker->getParent());

  ValueToValueMapTy Map;
  SmallVector<BasicBlock *> Copies;
  BasicBlock *Done = B.createBlock("omp.head.end");
  for (BasicBlock *Block : Head)
    Map[Block] =
        Copies.emplace_back(CloneBasicBlock(Block, Map, ".head", B.function()));
  for (BasicBlock *Block : Head)
    for (BasicBlock *Next : successors(Block))
      if (!Head.contains(Next))
        Map[Next] = Done;
  Map[L.R.Marker->getParent()] = B.GetInsertBlock();
  for (AllocaInst *Local : L.R.Locals) {
    if (none_of(Local->users(), [&](User *U) {
          return Head.contains(cast<Instruction>(U)->getParent());
        }))
      continue;
    Instruction *Own = Local->clone();
    Own->insertBefore(B.function()->getEntryBlock().begin());
    Map[Local] = Own;
  }
  for (BasicBlock *Copy : Copies)
    for (Instruction &I : *Copy)
      I.dropDbgRecords();
  remapInstructionsInBlocks(Copies, Map);
  B.CreateBr(cast<BasicBlock>(Map[L.R.Entry]));

  for (BasicBlock *Copy : Copies)
    for (Instruction &I : make_early_inc_range(*Copy)) {
      I.setDebugLoc(B.getCurrentDebugLocation());
      I.setMetadata(LLVMContext::MD_loop, nullptr);
      MarkerKind Kind = classifyMarker(I);
      if (Kind == MarkerKind::Var)
        I.replaceAllUsesWith(
            L.Addresses[cast<ConstantInt>(I.getOperand(0))->getZExtValue()]);
      else if (Kind == MarkerKind::Cancelled)
        I.replaceAllUsesWith(B.getFalse());
      // The task itself counts these lines for a profile.
      else if (!I.isLifetimeStartOrEnd() && !isa<InstrProfCntrInstBase>(I))
        continue;
      I.eraseFromParent();
    }

  for (Region *Point : listIterationPoints(L.R)) {
    auto *Marker = cast<CallInst>(Map[Point->Marker]);
    BasicBlock *Block = Marker->getParent(),
               *Next = Block->getSingleSuccessor();
    Block->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Block);
    L.enterCopy(*Point, Marker, [&](Lowering &Inner) {
      B.emitIf(Inner.condition(omp::OMPC_if, /*Absent=*/true), "depends",
               [&] { Found.add(Inner); });
    });
    B.CreateBr(Next);
    Marker->eraseFromParent();
  }
  B.SetInsertPoint(Done);
}

Dependences collectDependences(Lowering &L, Value *Begin, Value *End) {
  Emitter &B = L.B;
  uint64_t Each = 0;
  for (const Region *Point : listIterationPoints(L.R))
    for (const LeafClause *C : Point->innermost().all(omp::OMPC_depend))
      Each += C->Arguments.size();
  Dependences Found(L, B.CreateMul(B.CreateSub(End, Begin), B.getInt64(Each)));

  SaveAndRestore Originals(L.Addresses, L.Addresses);
  for (const LoopSpec &Loop : L.R.What->Operands.Loops) {
    const VarSpec &Var = L.R.What->Operands.Vars[Loop.Var];
    L.Addresses[Var.Index] =
        B.createTemporary(Elements(L, Var).type(), Var.Name);
  }
  LoopNest(L).emitRange(Begin, End, [&] { emitHead(L, Found); });
  return Found;
}

// In the task itself, nothing is left to do.
static void lowerTaskIteration(Lowering &) {}

constexpr omp::Clause TaskIterationClauses[] = {omp::OMPC_affinity,
                                                omp::OMPC_depend, omp::OMPC_if};
const ConstructInfo TaskIterationInfo = {
    lowerTaskIteration, verifyTaskIteration, TaskIterationClauses, {}};

} // namespace frond::ir
