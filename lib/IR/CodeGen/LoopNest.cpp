//===- LoopNest.cpp - A nest of loops as one range of numbers -------------===//

#include "CodeGen/LoopNest.h"
#include "CodeGen/Cancellation.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace frond::ir {

LoopNest::LoopNest(Lowering &L)
    : L(L), B(L.B), Specs(L.R.What->Operands.Loops),
      NumCollapsed(L.R.countCollapsed()),
      Levels(L.R.Plan ? NumCollapsed : Specs.size()) {
  if (L.R.Plan)
    Generated.emplace(L);
  for (unsigned Depth = 0; Depth != Levels.size(); ++Depth)
    if (isRectangular(Depth))
      computeLevel(Depth);
    else
      IsRectangular = false;

  if (IsRectangular) {
    Size = Levels[0].Trips;
    for (unsigned Depth = 1; Depth != NumCollapsed; ++Depth)
      Size = B.CreateMul(Size, Levels[Depth].Trips);
  } else {
    Value *Total = B.createCell(B.getInt64(0), "omp.total");
    countFrom(0, Total);
    Size = B.load(Total);
  }

  for (unsigned Depth = 1; Depth != NumCollapsed; ++Depth)
    Cursor.push_back(B.createCell(B.getInt64(0), "omp.cursor"));
  if (NumCollapsed > 1)
    RowStartCell = B.createCell(B.getInt64(0), "omp.row");
}

SmallVector<Value *> LoopNest::getIndices() const {
  return map_to_vector(Levels, [](const Level &Loop) { return Loop.Index; });
}

bool LoopNest::isRectangular(unsigned Depth) const {
  return Generated ? Generated->loopAt(Depth).Trips->Indices.none()
                   : Specs[Depth].isRectangular();
}

void LoopNest::computeLevel(unsigned Depth) {
  CanonicalLoop &Loop = Levels[Depth];
  if (Generated) {
    Loop = {B, Generated->evaluate(Generated->loopAt(Depth).Trips)};
    return;
  }
  auto Follows = [&](const LoopSpec::Bound &Bound) {
    return Bound.OuterLoop ? Levels[*Bound.OuterLoop].Current : nullptr;
  };
  const LoopSpec &Spec = Specs[Depth];
  Loop = emitCanonicalLoop(L, Spec, Follows(Spec.First), Follows(Spec.Limit));
}

void LoopNest::enterLevel(unsigned Depth) {
  if (!isRectangular(Depth))
    computeLevel(Depth);
}

void LoopNest::moveTo(unsigned Depth, Value *Index, Value *Current) {
  Levels[Depth].Index = Index;
  Levels[Depth].Current = Current;
  if (Generated)
    Generated->enterIteration(Generated->loopAt(Depth), Index);
}

void LoopNest::setVariable(unsigned Depth, Value *Index, Value *Current) {
  moveTo(Depth, Index, Current);
  if (!Generated)
    B.CreateStore(Current, L.Addresses[Specs[Depth].Var]);
  else if (L.Loop.Scan &&
           Depth + 1 == NumCollapsed) // One phase skips the start.
    Generated->setVariables(Generated->loopAt(NumCollapsed));
}

void LoopNest::countFrom(unsigned Depth, Value *Total) {
  enterLevel(Depth);
  if (Depth + 1 == NumCollapsed) {
    B.CreateStore(B.CreateAdd(B.load(Total), Levels[Depth].Trips), Total);
    return;
  }
  B.emitCounted(Levels[Depth].Trips, "count", [&](Value *Index) {
    moveTo(Depth, Index, valueAt(Depth, Index));
    countFrom(Depth + 1, Total);
  });
}

/// Puts the cursor on the row of \p Begin, or on an earlier one.
void LoopNest::seek(Value *Begin) {
  if (!IsRectangular) {
    // Ranges mostly ascend, so the search goes on from where the last one
    // ended.
    B.emitIf(B.CreateICmpULT(Begin, B.load(RowStartCell)), "rewind", [&] {
      for (Value *Cell : Cursor)
        B.CreateStore(B.getInt64(0), Cell);
      B.CreateStore(B.getInt64(0), RowStartCell);
    });
    return;
  }
  Value *Width = Levels[NumCollapsed - 1].Trips,
        *Row = B.CreateUDiv(Begin, Width);
  B.CreateStore(B.CreateMul(Row, Width), RowStartCell);
  for (unsigned Depth = NumCollapsed - 2; Depth != 0; --Depth) {
    B.CreateStore(B.CreateURem(Row, Levels[Depth].Trips), Cursor[Depth]);
    Row = B.CreateUDiv(Row, Levels[Depth].Trips);
  }
  B.CreateStore(Row, Cursor[0]);
}

void LoopNest::emitRange(Value *Begin, Value *End, Code Body) {
  SaveAndRestore Inner(L.Loop.Generated, Generated ? &*Generated : nullptr);
  auto Iteration = [&] { emitUncollapsed(NumCollapsed, Body); };
  if (NumCollapsed == 1)
    return emitRow(Begin, End, nullptr, Iteration);
  B.emitIf(B.CreateICmpULT(Begin, End), "range", [&] {
    seek(Begin);
    emitRows(Begin, End, Iteration);
  });
}

//   test[d]:  cursor[d] < trips[d] ? (set the variable; test[d+1]) : next[d-1]
//   row:      run its part of the range; past the end ? done : next[last]
//   next[d]:  ++cursor[d]; cursor[d+1] = 0; test[d]
void LoopNest::emitRows(Value *Begin, Value *End, Code Body) {
  BasicBlock *Done = B.createBlock("omp.rows.end"), *Next = Done;
  for (unsigned Depth = 0; Depth != Cursor.size(); ++Depth) {
    enterLevel(Depth);
    BasicBlock *Test = B.createBlock("omp.rows.test");
    BasicBlock *Inside = B.createBlock("omp.rows");
    B.fallInto(Test);
    Value *Index = B.load(Cursor[Depth]);
    B.CreateCondBr(B.CreateICmpULT(Index, Levels[Depth].Trips), Inside, Next);

    B.SetInsertPoint(Next = B.createBlock("omp.rows.next"));
    B.CreateStore(B.CreateNUWAdd(Index, B.getInt64(1)), Cursor[Depth]);
    if (Depth + 1 != Cursor.size())
      B.CreateStore(B.getInt64(0), Cursor[Depth + 1]);
    B.CreateBr(Test);

    B.SetInsertPoint(Inside);
    setVariable(Depth, Index, valueAt(Depth, Index));
  }

  enterLevel(NumCollapsed - 1);
  Value *Width = Levels[NumCollapsed - 1].Trips,
        *RowStart = B.load(RowStartCell);
  Value *From = B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Begin, RowStart);
  Value *Left = B.CreateSub(End, RowStart);
  emitRow(From, B.createUMin(Left, Width), RowStart, Body);

  BasicBlock *Advance = B.createBlock("omp.rows.advance");
  B.CreateCondBr(unlessLeaving(L, B.CreateICmpUGT(Left, Width)), Advance, Done);
  B.SetInsertPoint(Advance);
  B.CreateStore(B.CreateAdd(RowStart, Width), RowStartCell);
  B.CreateBr(Next);
  B.SetInsertPoint(Done);
}

// The variable steps along beside the count, rather than being derived from it,
// so that the optimiser knows that it does not wrap.
void LoopNest::emitRow(Value *Begin, Value *End, Value *RowStart, Code Body) {
  unsigned Depth = NumCollapsed - 1;
  Value *First = Levels[Depth].emitStart(Begin);
  if (Generated)
    Generated->beginRun(Generated->loopAt(Depth), Begin);
  BasicBlock *Before = B.GetInsertBlock(), *Head = B.createBlock("omp.loop");
  BasicBlock *Done = BasicBlock::Create(B.getContext(), "omp.loop.end");
  B.CreateCondBr(B.CreateICmpULT(Begin, End), Head, Done);

  B.SetInsertPoint(Head);
  PHINode *Index = B.CreatePHI(B.getInt64Ty(), 2);
  PHINode *Current = B.CreatePHI(First->getType(), 2);
  Index->addIncoming(Begin, Before);
  Current->addIncoming(First, Before);
  setVariable(Depth, Index, Current);
  L.Loop.Iteration = RowStart ? B.CreateAdd(RowStart, Index) : Index;
  Body();

  Value *NextIndex = B.CreateNUWAdd(Index, B.getInt64(1));
  Index->addIncoming(NextIndex, B.GetInsertBlock());
  Current->addIncoming(Levels[Depth].emitStep(Current), B.GetInsertBlock());
  Latch = B.CreateCondBr(unlessLeaving(L, B.CreateICmpULT(NextIndex, End)),
                         Head, Done);
  Done->insertInto(B.function());
  B.SetInsertPoint(Done);
}

void LoopNest::emitUncollapsed(unsigned Depth, Code Body) {
  if (Depth == Levels.size())
    return Body();
  B.emitCounted(Levels[Depth].Trips, "inner", [&](Value *Index) {
    setVariable(Depth, Index, valueAt(Depth, Index));
    emitUncollapsed(Depth + 1, Body);
  });
}

void LoopNest::storeFinalValues() {
  if (Generated)
    return Generated->storeFinalValues();
  for (unsigned Depth = 0; Depth != Levels.size(); ++Depth) {
    enterLevel(Depth);
    Value *Trips = Levels[Depth].Trips;
    B.CreateStore(valueAt(Depth, Trips), L.Addresses[Specs[Depth].Var]);
    // The loops inside last ran in this one's last iteration.
    if (!IsRectangular)
      Levels[Depth].Current = valueAt(Depth, B.CreateSub(Trips, B.getInt64(1)));
  }
}

} // namespace frond::ir
