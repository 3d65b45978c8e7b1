//===- Lowering.cpp - Walking the regions from the outside in -------------===//
//
// A body's blocks go straight to the function that they will end up in, and
// refer to values of other functions until outlining ties those off.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Lowering.h"
#include "CodeGen/ByValue.h"
#include "CodeGen/Cancellation.h"
#include "CodeGen/DebugInfo.h"
#include "CodeGen/GeneratedLoops.h"
#include "CodeGen/Outline.h"

#include "frond/IR/Optimize.h"

#include "llvm/IR/DebugInfoMetadata.h"

namespace frond::ir {

/// For code that no cancellation can leave.
static void neverLeave(const Region &R) {
  for (CallInst *Check : R.CancelChecks) {
    Check->replaceAllUsesWith(ConstantInt::getFalse(Check->getContext()));
    Check->eraseFromParent();
  }
}

void Lowering::lowerFunction(RegionTree &Tree, const Strategies &Chosen,
                             Backend &Runtime,
                             ConstructEmitter &EmitConstruct) {
  auto StaysHere = [](const Region *R) { return R->Home != R; };
  if (Tree.HasFastPaths && any_of(Tree.root().Children, StaysHere))
    Tree.Fn->addFnAttr(LoweredAttribute);
  FunctionState State(Tree, Chosen, Runtime, EmitConstruct);
  Runtime.beginFunction();
  lowerChildren(
      State, Tree.root(), nullptr,
      &State.Frames.emplace_back(Tree.Fn, Frame::Original, nullptr, 0));
  neverLeave(Tree.root());
  for (auto &Action : State.Deferred)
    Action();
  passByValue(State);
  for (Frame &Outlined : reverse(drop_begin(State.Frames)))
    finishOutlining(Outlined);

  SmallSetVector<AllocaInst *, 16> Moved;
  for (Region &R : Tree.Regions)
    Moved.insert_range(R.Locals);
  for (AllocaInst *Local : Moved)
    if (Local->use_empty())
      Local->eraseFromParent();
}

void Lowering::lowerChildren(FunctionState &State, Region &Parent,
                             Lowering *Outer, Frame *F) {
  Emitter &B = State.B;
  for (Region *Child : Parent.Children) {
    // The marker holds the operands, so it stays until the construct is done.
    CallInst *Marker = Child->Marker;
    BasicBlock *Head = Marker->getParent();
    Head->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Head);
    DebugLoc Loc = Marker->getDebugLoc();
    if (DISubprogram *Scope = State.Original.getSubprogram(); Scope && !Loc)
      Loc = DILocation::get(B.getContext(), 0, 0, Scope);
    B.SetCurrentDebugLocation(Loc);

    Lowering L(State, *Child, Outer, F);
    L.lower();
    if (Child->What->endsTransformation()) {
      for (const VarSpec &Var : Child->What->Operands.Vars)
        L.Addresses[Var.Index] = Child->operand(Var.Address);
      GeneratedLoops(L).storeFinalValues();
    }

    B.CreateBr(Child->Exit);
    Child->Exit->replacePhiUsesWith(Head, B.GetInsertBlock());
    Marker->eraseFromParent();
  }
}

Lowering::Lowering(FunctionState &State, Region &R, Lowering *Outer, Frame *F)
    : Lowering(State, R, State.Chosen.find(R), Outer, F) {
  for (const VarSpec &Var : R.What->Operands.Vars)
    Addresses.push_back(R.operand(Var.Address));
}

void Lowering::enterCopy(Region &Point, CallInst *Marker,
                         function_ref<void(Lowering &)> Visit) {
  std::swap(Point.Marker, Marker);
  Lowering Inner(State, Point, this, F);
  Visit(Inner);
  Point.Marker = Marker;
}

/// The region's locals will move to a function further in than this code.
static void giveOwnLocals(Lowering &L, Region &Source) {
  SmallDenseMap<Value *, AllocaInst *> Own;
  Source.forEachRegion([&](const Region &Inner) {
    for (BasicBlock *Block : Inner.Blocks)
      for (Instruction &I : *Block) {
        I.dropDbgRecords();
        for (Use &U : I.operands()) {
          auto *Local = dyn_cast<AllocaInst>(U);
          if (!L.R.Locals.contains(Local) ||
              (Inner.Home != Source.Home && Inner.Home->Locals.contains(Local)))
            continue;
          AllocaInst *&Copy = Own[Local];
          if (!Copy) {
            Copy = cast<AllocaInst>(Local->clone());
            Copy->insertBefore(L.F->Fn->getEntryBlock().begin());
          }
          U.set(Copy);
        }
      }
  });
}

void Lowering::emitLateArgument(unsigned Number, Region &Source) {
  Value *Cell = B.createTemporary(R.operand(Number)->getType(), "omp.late");
  for (CallInst *Give : Source.Gives) {
    IRBuilder<>(Give).CreateStore(Give->getArgOperand(1), Cell);
    Give->eraseFromParent();
  }
  neverLeave(Source);
  giveOwnLocals(*this, Source);
  bindVariables(Source);
  moveToFrame(Source);
  enter(Source.Entry);
  DebugLoc Loc = B.getCurrentDebugLocation();
  lowerChildren(State, Source, Outer, F);
  leave(Source.Ends);
  B.SetCurrentDebugLocation(Loc);
  LateValues[Number] = B.load(Cell);
}

void Lowering::lower() {
  for (auto [User, Number, Source] : R.LateCopies)
    if (User == &U)
      emitLateArgument(Number, *Source);
  State.EmitConstruct(*this);
}

void Lowering::emitBody() {
  if (S.isInnermost())
    return emitFrontEndCode();
  Lowering Inner(State, R, (&S)[1], this, F);
  Inner.Addresses = Addresses;
  Inner.LateValues = LateValues;
  Inner.Loop.Begin = Loop.Begin;
  Inner.Loop.End = Loop.End;
  Inner.lower();
}

void Lowering::bindVariables(Region &Source) {
  for (CallInst *Request : std::exchange(Source.Vars, {})) {
    auto *Index = cast<ConstantInt>(Request->getArgOperand(0));
    Request->replaceAllUsesWith(Addresses[Index->getZExtValue()]);
    Request->eraseFromParent();
  }
}

void Lowering::moveToFrame(const Region &Source) {
  if (F->Fn != &State.Original)
    for (BasicBlock *Block : Source.Blocks)
      F->Fn->splice(F->Fn->end(), &State.Original, Block->getIterator());
}

void Lowering::enter(BasicBlock *Entry) {
  B.CreateBr(Entry);
  Entry->replacePhiUsesWith(R.Marker->getParent(), B.GetInsertBlock());
}

void Lowering::leave(ArrayRef<CallInst *> Ends) {
  // With one way out, the construct goes on in that very block.
  BasicBlock *Done =
      Ends.size() == 1
          ? Ends.front()->getParent()
          : BasicBlock::Create(B.getContext(), "omp.body.end", F->Fn);
  for (CallInst *End : Ends) {
    BasicBlock *Block = End->getParent();
    Block->getTerminator()->eraseFromParent();
    End->eraseFromParent();
    if (Block != Done)
      BranchInst::Create(Done, Block);
  }
  B.SetInsertPoint(Done);
}

void Lowering::emitFrontEndCode() {
  bindVariables();
  describeVariables(*this);
  moveToFrame(R);
  GeneratedLoops *Generated = Loop.Generated;
  if (Generated)
    Generated->emitInnerLoops([&](unsigned Copy) {
      enter(R.Bodies[Copy].Entry);
      leave(R.Bodies[Copy].Ends);
    });
  else
    enter(R.Entry);

  BasicBlock *AfterLoops = B.GetInsertBlock();
  DebugLoc Loc = B.getCurrentDebugLocation();
  for (CallInst *Check : R.CancelChecks) {
    B.SetInsertPoint(Check);
    Check->replaceAllUsesWith(isLeaving(*this));
    Check->eraseFromParent();
  }
  lowerChildren(State, R, this, F);
  if (Generated)
    B.SetInsertPoint(AfterLoops);
  else
    leave(R.Ends);
  B.SetCurrentDebugLocation(Loc);
}

Value *Lowering::operand(unsigned Argument) const {
  Value *Given = LateValues.lookup(Argument);
  return Given ? Given : R.operand(Argument);
}

Value *Lowering::value(const Operand &Op, Type *T) {
  switch (Op.Is) {
  case Operand::Literal:
    return B.convert(B.getInt64(Op.Number), T, /*IsSigned=*/true);
  case Operand::Argument:
    return B.convert(operand(Op.Number), T, !Op.IsUnsigned);
  case Operand::Allocator:
    return B.convert(B.load(Addresses[Op.Number]), T, /*IsSigned=*/false);
  default:
    llvm_unreachable("the operand has no value by itself");
  }
}

Value *Lowering::condition(const MaybeOperand &Op, bool Absent) {
  if (!Op || Op->Is == Operand::Literal)
    return B.getInt1(Op ? Op->Number != 0 : Absent);
  Value *V = operand(Op->Number);
  if (V->getType()->isFloatingPointTy())
    return B.CreateFCmpUNE(V, ConstantFP::getZero(V->getType()));
  return V->getType()->isIntegerTy(1) ? V : B.CreateIsNotNull(V);
}

Value *Lowering::quantity(const Quantity &Amount) {
  if (!Amount.Argument)
    return B.getInt64(Amount.Fixed);
  return B.convert(operand(*Amount.Argument), B.getInt64Ty(),
                   /*IsSigned=*/true);
}

Value *Lowering::getOwnNumber() {
  assert(S.Binding != BindingSet::Thread && "nobody shares the unit");
  return S.Binding == BindingSet::League ? Runtime.getTeamNum(*this)
                                         : Runtime.getThreadNum(*this);
}

Value *Lowering::getNumSharers() {
  assert(S.Binding != BindingSet::Thread && "nobody shares the unit");
  return S.Binding == BindingSet::League ? Runtime.getNumTeams(*this)
                                         : Runtime.getNumThreads(*this);
}

void Lowering::emitAtEntry(Code Body) {
  IRBuilderBase::InsertPointGuard Guard(B);
  BasicBlock &Entry = F->Fn->getEntryBlock();
  B.SetInsertPoint(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
  B.SetCurrentDebugLocation({});
  Body();
}

void Lowering::emitBeforeFork(Code Body) {
  IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPoint(F->BeforeFork);
  Body();
}

} // namespace frond::ir
