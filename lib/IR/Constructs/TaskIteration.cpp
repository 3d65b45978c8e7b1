//===- TaskIteration.cpp - The task_iteration directive -------------------===//
//
// A task's dependences must be known before it exists. So the head of the
// loop's body, as far as the last of these directives, is copied into the
// generating task, which runs it for each of the new task's iterations.
//
//===----------------------------------------------------------------------===//

#include "Constructs/TaskIteration.h"
#include "CodeGen/Elements.h"
#include "CodeGen/LoopNest.h"
#include "Constructs/Constructs.h"
#include "Regions/Blocks.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace frond::ir {

/// Emits a copy of the head, in which each directive tells \p Sink.
static void emitHead(Lowering &L, DependenceSink Sink) {
  Emitter &B = L.B;
  BlockSet Head;
  for (const Region *Point : L.R.children(omp::OMPD_task_iteration))
    addBlocksBefore(*Point, Head);
  for (const Region *Point : L.R.children(omp::OMPD_task_iteration))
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

  for (Region *Point : L.R.children(omp::OMPD_task_iteration)) {
    auto *Marker = cast<CallInst>(Map[Point->Marker]);
    BasicBlock *Block = Marker->getParent(),
               *Next = Block->getSingleSuccessor();
    Block->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Block);
    L.enterCopy(*Point, Marker, [&](Lowering &Inner) {
      B.emitIf(Inner.condition(Inner.Given.If, /*Absent=*/true), "depends",
               [&] { Dependences(Inner, Inner.Given.Depend).emit(Sink); });
    });
    B.CreateBr(Next);
    Marker->eraseFromParent();
  }
  B.SetInsertPoint(Done);
}

void emitIterationDependences(Lowering &L, Value *Begin, Value *End,
                              DependenceSink Sink) {
  Emitter &B = L.B;

  SaveAndRestore Originals(L.Addresses, L.Addresses);
  for (const LoopSpec &Loop : L.R.What->Operands.Loops) {
    const VarSpec &Var = L.R.What->Operands.Vars[Loop.Var];
    L.Addresses[Var.Index] =
        B.createTemporary(Elements(L, Var).type(), Var.Name);
  }
  LoopNest(L).emitRange(Begin, End, [&] { emitHead(L, Sink); });
}

// In the task itself, nothing is left to do.
void lowerTaskIteration(Lowering &) {}

} // namespace frond::ir
