//===- Lowering.cpp - Walking the regions from the outside in -------------===//
//
// A body's blocks go straight to the function that they will end up in, and
// refer to values of other functions until outlining ties those off.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

#include "Constructs.h"
#include "DebugInfo.h"
#include "LateArguments.h"
#include "Outline.h"
#include "Team.h"
#include "Transform/GeneratedLoops.h"

#include "frond/IR/Optimize.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace frond::ir {

void Lowering::lowerFunction(RegionTree &Tree, Runtime &RTL,
                             TaskMerger &Merger) {
  auto StaysHere = [](const Region *R) { return R->Home != R; };
  if (takesShortcuts(*Tree.Fn) && any_of(Tree.root().Children, StaysHere))
    Tree.Fn->addFnAttr(LoweredAttribute);
  FunctionState State(RTL, Merger, *Tree.Fn);
  lowerChildren(State, Tree.root(), nullptr,
                &State.Frames.emplace_back(Tree.Fn, Frame::Original, nullptr));
  for (CallInst *Check : Tree.root().CancelChecks) {
    Check->replaceAllUsesWith(State.B.getFalse());
    Check->eraseFromParent();
  }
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
    : Lowering(State, R, R.What->Units.front(), Outer, F) {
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

void Lowering::lower() {
  emitLateArguments(*this);
  U.Info->Lower(*this);
}

void Lowering::emitBody() {
  if (isInnermost())
    return emitFrontEndCode();
  Lowering Inner(State, R, (&U)[1], this, F);
  Inner.Addresses = Addresses;
  Inner.RangeBegin = RangeBegin;
  Inner.RangeEnd = RangeEnd;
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

void Lowering::emitAside(Region &Source) {
  bindVariables(Source);
  moveToFrame(Source);
  enter(Source.Entry);
  DebugLoc Loc = B.getCurrentDebugLocation();
  lowerChildren(State, Source, Outer, F);
  leave(Source.Ends);
  B.SetCurrentDebugLocation(Loc);
}

void Lowering::emitFrontEndCode() {
  bindVariables();
  describeVariables(*this);
  moveToFrame(R);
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

Value *Lowering::value(StringRef Text, Type *T) {
  if (const ValueSpec *Named = R.What->Operands.findValue(Text))
    return B.convert(R.operand(Named->Argument), T, !Named->IsUnsigned);
  for (const OwnAllocator &Own : R.What->Allocators)
    if (Text == Own.Handle->Name)
      return B.convert(B.load(Addresses[Own.Handle->Index]), T,
                       /*IsSigned=*/false);
  return B.convert(B.getInt64(*parseLiteral(Text)), T, /*IsSigned=*/true);
}

Value *Lowering::condition(StringRef Text) {
  const ValueSpec *Named = R.What->Operands.findValue(Text);
  if (!Named)
    return B.getInt1(*parseLiteral(Text) != 0);
  Value *V = R.operand(Named->Argument);
  if (V->getType()->isFloatingPointTy())
    return B.CreateFCmpUNE(V, ConstantFP::getZero(V->getType()));
  return V->getType()->isIntegerTy(1) ? V : B.CreateIsNotNull(V);
}

Value *Lowering::condition(omp::Clause Kind, bool Absent) {
  const LeafClause *C = U.find(Kind);
  if (!C || C->Arguments.empty())
    return B.getInt1(C || Absent);
  return condition(C->Arguments.front().text());
}

Value *Lowering::severity() {
  const LeafClause *C = U.find(omp::OMPC_severity);
  return B.getInt32(C && C->has(omp::OMPW_warning) ? WarningSeverity
                                                   : FatalSeverity);
}

Value *Lowering::message() {
  const LeafClause *C = U.find(omp::OMPC_message);
  return value(C ? C->Arguments.front().text() : "0", B.getPtrTy());
}

Value *Lowering::quantity(const Quantity &Amount) {
  if (!Amount.Argument)
    return B.getInt64(Amount.Fixed);
  return B.convert(R.operand(*Amount.Argument), B.getInt64Ty(),
                   /*IsSigned=*/true);
}

bool Lowering::isSharedByTeam(Value *Address) const {
  Value *Object = getUnderlyingObject(Address);
  const Function *Home = nullptr;
  if (const auto *I = dyn_cast<Instruction>(Object))
    Home = I->getFunction();
  else if (const auto *Parameter = dyn_cast<Argument>(Object))
    Home = Parameter->getParent();
  for (const Frame *Around = F; Home && Around; Around = Around->Parent) {
    if (Home == Around->Fn ||
        (Around->Owner &&
         Around->Owner->Locals.contains(dyn_cast<AllocaInst>(Object))))
      return false;
    if (Around->isForked())
      break;
  }
  return true;
}

CallInst *Lowering::call(RT Callee, ArrayRef<Value *> Arguments, Purpose Why) {
  SmallVector<Value *, 8> All;
  StringRef Parameters = Runtime::getParameters(Callee);
  if (Parameters.consume_front("L"))
    All.push_back(State.RTL.getIdent(R.Where, State.Original.getName(), Why));
  if (Parameters.consume_front("G"))
    All.push_back(globalThreadNum());
  append_range(All, Arguments);
  return B.CreateCall(State.RTL.get(Callee), All);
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

void Lowering::emitAfterJoin(Code Body) {
  IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPoint(F->AfterJoin);
  Body();
  F->AfterJoin = B.GetInsertBlock();
}

Value *Lowering::globalThreadNum() {
  if (!F->GlobalThreadNum)
    emitAtEntry([&] {
      if (F->Runs == Frame::Original || F->MayBeAlone)
        F->GlobalThreadNum = call(RT::GlobalThreadNum);
      else if (F->Runs == Frame::Task)
        F->GlobalThreadNum = F->Fn->getArg(0);
      else
        F->GlobalThreadNum = B.CreateLoad(B.getInt32Ty(), F->Fn->getArg(0));
    });
  return F->GlobalThreadNum;
}

Value *Lowering::threadNum() {
  if (IsAmongTeams)
    return B.CreateZExt(call(RT::TeamNum), B.getInt64Ty());
  if (!F->ThreadNum)
    emitAtEntry([&] {
      Value *Number = F->Runs == Frame::Team
                          ? B.CreateLoad(B.getInt32Ty(), F->Fn->getArg(1))
                          : static_cast<Value *>(call(RT::ThreadNum));
      F->ThreadNum = B.CreateZExt(Number, B.getInt64Ty());
    });
  return F->ThreadNum;
}

Value *Lowering::numThreads() {
  if (IsAmongTeams)
    return B.CreateZExt(call(RT::NumTeams), B.getInt64Ty());
  if (!F->NumThreads)
    emitAtEntry([&] {
      Value *Number = call(RT::NumThreads);
      if (F->MayBeAlone)
        Number = B.CreateSelect(B.CreateIsNull(F->Fn->getArg(0)), B.getInt32(1),
                                Number);
      F->NumThreads = B.CreateZExt(Number, B.getInt64Ty());
    });
  return F->NumThreads;
}

} // namespace frond::ir
