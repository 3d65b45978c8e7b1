//===- TaskMerger.cpp - Running recursive tasks as plain calls ------------===//

#include "TaskMerger.h"

#include "Counters.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace frond::ir {

// A budget is how many more merged tasks may nest, since a chain of tasks that
// do not wait for each other need not fit the stack. It is negative where the
// runtime would run every task at once too.
static constexpr int32_t FullBudget = 64, InSerialTeam = -1, InFinalTask = -2;

// A lane counts the tasks that one thread has queued and nobody has started.
// Threads that happen to share one only see each other's work as their own.
static constexpr unsigned NumLanes = 256, EnoughQueued = 3;

static Value *hasEnoughQueued(Emitter &B, Value *Lane) {
  return B.CreateICmpUGE(B.loadRelaxed(B.getInt64Ty(), Lane),
                         B.getInt64(EnoughQueued));
}

static void countQueued(Emitter &B, Value *Lane, int64_t Change) {
  B.CreateAtomicRMW(AtomicRMWInst::Add, Lane, B.getInt64(Change), Align(8),
                    AtomicOrdering::Monotonic);
}

StructType *TaskMerger::getStateType() const {
  Type *Ptr = PointerType::getUnqual(M.getContext());
  Type *Int = Type::getInt32Ty(M.getContext());
  return StructType::get(Ptr, Ptr, Int, Int);
}

Value *TaskMerger::load(IRBuilderBase &B, Value *State, Field Which) const {
  return B.CreateLoad(getStateType()->getElementType(Which),
                      B.CreateStructGEP(getStateType(), State, Which));
}

Value *TaskMerger::emitCurrentState(Emitter &B) {
  if (!CurrentState)
    CurrentState =
        Function::Create(FunctionType::get(B.getPtrTy(), false),
                         GlobalValue::ExternalLinkage, "frond.task.current", M);
  return B.CreateCall(CurrentState);
}

/// `{ptr Lane, i32 Budget} (i32 GlobalThreadNum)`, for a child of a task that
/// the runtime knows. Coarse tasks balance best in the runtime's hands, so none
/// is merged until they come faster than the runtime can cheaply take them.
Function *TaskMerger::getPolicy() {
  if (Policy)
    return Policy;
  constexpr double SecondsEach = 10e-6, Burst = 64;
  Emitter B(M.getContext());
  auto *Result = StructType::get(B.getPtrTy(), B.getInt32Ty());
  Policy = RTL.createHelper(B, "frond.task.policy", Result, B.getInt32Ty());
  auto Ask = [&](RT Which) { return B.CreateCall(RTL.get(Which)); };

  Type *Line = ArrayType::get(B.getInt8Ty(), CacheLine);
  Type *All = ArrayType::get(Line, NumLanes);
  auto *Lanes = new GlobalVariable(M, All, /*isConstant=*/false,
                                   GlobalValue::InternalLinkage,
                                   Constant::getNullValue(All), "frond.lanes");
  Lanes->setAlignment(Align(CacheLine));
  // What is queued for an outer team is of no use to an inner one.
  Value *Key = B.CreateAdd(Policy->getArg(0),
                           B.CreateMul(Ask(RT::Level), B.getInt32(97)));
  Value *Lane = B.CreateGEP(Line, Lanes, B.CreateAnd(Key, NumLanes - 1));

  Value *Budget = B.createCell(B.getInt32(0), "budget");
  auto Grant = [&](int32_t Amount) {
    B.CreateStore(B.getInt32(Amount), Budget);
  };
  auto Ration = [&] {
    Type *Real = B.getDoubleTy();
    Value *Now = Ask(RT::Time), *DueCell = B.elementAt(Real, Lane, 1);
    Value *Due = B.CreateMaxNum(
        B.loadRelaxed(Real, DueCell),
        B.CreateFSub(Now, ConstantFP::get(Real, Burst * SecondsEach)));
    B.emitIf(
        B.CreateFCmpOGT(Due, Now), "merge", [&] { Grant(FullBudget); },
        [&] {
          B.storeRelaxed(B.CreateFAdd(Due, ConstantFP::get(Real, SecondsEach)),
                         DueCell);
        });
  };
  // Only the runtime discards the tasks of a cancelled group.
  B.emitIf(B.CreateIsNull(Ask(RT::CancellationIsOn)), "safe", [&] {
    Value *IsSerial =
        B.CreateOr(B.CreateICmpEQ(Ask(RT::TeamSize), B.getInt32(1)),
                   B.CreateIsNotNull(Ask(RT::InFinal)));
    B.emitIf(
        IsSerial, "serial", [&] { Grant(InSerialTeam); },
        [&] { B.emitIf(hasEnoughQueued(B, Lane), "enough", Ration); });
  });
  Value *Parts[] = {Lane, B.load(Budget)};
  B.CreateAggregateRet(Parts, 2);
  return Policy;
}

/// `void (ptr State)`: makes the merged task the runtime's current one.
Function *TaskMerger::getReveal() {
  if (Reveal)
    return Reveal;
  Emitter B(M.getContext());
  Reveal =
      RTL.createHelper(B, "frond.task.reveal", B.getVoidTy(), B.getPtrTy());
  Value *State = Reveal->getArg(0);
  B.emitIf(B.CreateIsNull(load(B, State, Descriptor)), "hidden", [&] {
    Value *Where = RTL.getIdent({}, Reveal->getName(), Purpose::Other);
    Value *Number = load(B, State, Thread);
    Value *Flags = B.CreateSelect(
        B.CreateICmpEQ(load(B, State, Budget), B.getInt32(InFinalTask)),
        B.getInt32(TiedTask | FinalTask), B.getInt32(TiedTask));
    Type *Size = B.getIntPtrTy(B.layout());
    Value *Task = B.CreateCall(
        RTL.get(RT::NewTask),
        {Where, Number, Flags, ConstantInt::get(Size, TaskHeaderBytes),
         ConstantInt::get(Size, 0), Constant::getNullValue(B.getPtrTy())});
    B.CreateCall(RTL.get(RT::BeginInlineTask), {Where, Number, Task});
    B.CreateStore(Task, State);
  });
  B.CreateRetVoid();
  return Reveal;
}

void TaskMerger::emitChoice(Lowering &L, Function &Fn, Value *Task,
                            Value *Deferred,
                            function_ref<void(Value *)> Queue) {
  Emitter &B = L.B;
  Value *Parent = emitCurrentState(B), *Number = L.globalThreadNum();
  Value *LaneCell = B.createTemporary(B.getPtrTy(), "omp.lane");
  Value *BudgetCell = B.createTemporary(B.getInt32Ty(), "omp.budget");
  B.emitIf(
      B.CreateIsNotNull(Parent), "in.merged",
      [&] {
        B.CreateStore(load(B, Parent, Lane), LaneCell);
        B.CreateStore(load(B, Parent, Budget), BudgetCell);
      },
      [&] {
        Value *Answer = B.CreateCall(getPolicy(), Number);
        B.CreateStore(B.CreateExtractValue(Answer, 0), LaneCell);
        B.CreateStore(B.CreateExtractValue(Answer, 1), BudgetCell);
      });
  Value *OwnLane = B.load(LaneCell), *Left = B.load(BudgetCell);
  Value *HasBudget = B.CreateICmpSGT(Left, B.getInt32(0));
  Value *Merges =
      B.CreateOr({B.CreateAnd(HasBudget, hasEnoughQueued(B, OwnLane)),
                  B.CreateIsNeg(Left), B.CreateNot(Deferred)});

  auto Merge = [&] {
    Value *Less = B.CreateSub(Left, B.CreateZExt(HasBudget, B.getInt32Ty()));
    Value *Fields[] = {
        Constant::getNullValue(B.getPtrTy()), OwnLane, Number,
        B.CreateSelect(L.condition(omp::OMPC_final, /*Absent=*/false),
                       B.getInt32(InFinalTask), Less)};
    Value *State = B.createTemporary(getStateType(), "omp.merged");
    for (auto [I, Field] : enumerate(Fields))
      B.CreateStore(Field, B.CreateStructGEP(getStateType(), State, I));
    B.CreateCall(getClone(Fn), {Number, Task, State});
    Value *Revealed = load(B, State, Descriptor);
    B.emitIf(B.CreateIsNotNull(Revealed), "revealed",
             [&] { L.call(RT::EndInlineTask, Revealed); });
  };
  B.emitIf(Merges, "merge", Merge, [&] {
    countQueued(B, OwnLane, 1);
    Queue(OwnLane);
  });
}

void TaskMerger::emitStart(Emitter &B, function_ref<Value *()> Lane) {
  B.emitIf(B.CreateIsNull(emitCurrentState(B)), "dequeued",
           [&] { countQueued(B, Lane(), -1); });
}

Function *TaskMerger::getClone(Function &Fn) {
  Function *&Clone = Clones[&Fn];
  if (!Clone) {
    SmallVector<Type *> Parameters(Fn.getFunctionType()->params());
    Parameters.push_back(PointerType::getUnqual(M.getContext()));
    Clone = Function::Create(
        FunctionType::get(Fn.getReturnType(), Parameters, false),
        GlobalValue::ExternalLinkage, Fn.getName() + ".merged", M);
    trust(*Clone);
  }
  return Clone;
}

static bool canClone(const Function &Fn) {
  return !Fn.isVarArg() && none_of(Fn, [](const BasicBlock &Block) {
    return Block.hasAddressTaken() || Block.getTerminatingMustTailCall();
  });
}

static void redirect(CallBase &Call, Function &Clone, Value *State) {
  SmallVector<Value *> Arguments(Call.args());
  Arguments.push_back(State);
  SmallVector<OperandBundleDef> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  IRBuilder<> B(&Call);
  CallBase *New = nullptr;
  if (auto *Invoke = dyn_cast<InvokeInst>(&Call))
    New = B.CreateInvoke(&Clone, Invoke->getNormalDest(),
                         Invoke->getUnwindDest(), Arguments, Bundles);
  else
    New = B.CreateCall(&Clone, Arguments, Bundles);
  New->setCallingConv(Call.getCallingConv());
  New->setAttributes(Call.getAttributes());
  New->removeFnAttr(Attribute::Memory);
  Call.replaceAllUsesWith(New);
  Call.eraseFromParent();
}

void TaskMerger::adaptCall(CallBase &Call, Value *State) {
  Function *Callee = Call.getCalledFunction();
  auto Is = [&](RT Which) {
    return Callee && Callee->getName() == Runtime::getName(Which);
  };
  constexpr RT Indifferent[] = {RT::ThreadNum,         RT::NumThreads,
                                RT::Critical,          RT::HintedCritical,
                                RT::EndCritical,       RT::LockAtomics,
                                RT::UnlockAtomics,     RT::CancellationIsOn,
                                RT::FindTaskReduction, RT::EndInlineTask};
  IRBuilder<> B(&Call);
  if (Callee == CurrentState || Is(RT::GlobalThreadNum)) {
    Call.replaceAllUsesWith(Callee == CurrentState ? State
                                                   : load(B, State, Thread));
    Call.eraseFromParent();
  } else if (Is(RT::Taskwait) && isa<CallInst>(Call) && Call.use_empty()) {
    Value *IsRevealed = B.CreateIsNotNull(load(B, State, Descriptor));
    Call.moveBefore(
        SplitBlockAndInsertIfThen(IsRevealed, &Call, false)->getIterator());
  } else if (Callee && Effects.isInTaskCycle(*Callee) && canClone(*Callee)) {
    redirect(Call, *getClone(*Callee), State);
  } else if (!Callee ||
             !(Callee->isIntrinsic() || Trusted.contains(Callee) ||
               !Effects.mayBind(*Callee) || any_of(Indifferent, Is))) {
    B.CreateCall(getReveal(), State);
  }
}

void TaskMerger::fillClone(Function &Original, Function &Clone) {
  ValueToValueMapTy Map;
  for (auto [From, To] : zip_first(Original.args(), Clone.args()))
    Map[&From] = &To;
  SmallVector<ReturnInst *> Returns;
  CloneFunctionInto(&Clone, &Original, Map,
                    CloneFunctionChangeType::LocalChangesOnly, Returns);
  Clone.setLinkage(GlobalValue::InternalLinkage);
  Clone.removeFnAttr(Attribute::Memory);
  Argument *State = Clone.getArg(Original.arg_size());
  State->addAttr(Attribute::NonNull);
  State->addAttr(Attribute::NoUndef);
  State->addAttr(Attribute::NoAlias);

  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(Clone))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Calls.push_back(Call);
  for (CallBase *Call : Calls)
    adaptCall(*Call, State);
}

void TaskMerger::finish() {
  // Filling one clone may ask for another.
  for (size_t I = 0; I != Clones.size(); ++I) {
    auto [Original, Clone] = Clones.begin()[I];
    fillClone(*Original, *Clone);
  }
  if (!CurrentState)
    return;
  for (User *Call : make_early_inc_range(CurrentState->users())) {
    Call->replaceAllUsesWith(Constant::getNullValue(Call->getType()));
    cast<Instruction>(Call)->eraseFromParent();
  }
  CurrentState->eraseFromParent();
}

} // namespace frond::ir
