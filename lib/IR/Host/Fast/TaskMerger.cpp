//===- TaskMerger.cpp - Running recursive tasks as plain calls ------------===//

#include "Host/Fast/TaskMerger.h"
#include "Host/Library/Library.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace frond::ir {

Value *TaskMerger::emitCurrentTask(Emitter &B) {
  if (!CurrentTask)
    CurrentTask =
        Function::Create(FunctionType::get(B.getPtrTy(), false),
                         GlobalValue::ExternalLinkage, "frond.task.current", M);
  return B.CreateCall(CurrentTask);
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

static bool isEmptyAsm(const CallBase &Call) {
  return Call.isInlineAsm() &&
         cast<InlineAsm>(Call.getCalledOperand())->getAsmString().empty();
}

static bool canClone(const Function &Fn) {
  return !Fn.isVarArg() && none_of(Fn, [](const BasicBlock &Block) {
    return Block.hasAddressTaken() || Block.getTerminatingMustTailCall();
  });
}

static void redirect(CallBase &Call, Function &Clone, Value *Task) {
  SmallVector<Value *> Arguments(Call.args());
  Arguments.push_back(Task);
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

void TaskMerger::adaptCall(CallBase &Call, Value *Task) {
  Function *Callee = Call.getCalledFunction();
  auto Is = [&](RT Which) {
    return Callee && Callee->getName() == Runtime::getName(Which);
  };
  // These do the same whichever task libomp takes to be the current one.
  constexpr RT Indifferent[] = {
      RT::AlignedAlloc,   RT::CancellationIsOn,  RT::Critical,
      RT::EndCritical,    RT::FindTaskReduction, RT::FreeHeap,
      RT::HintedCritical, RT::NumThreads,        RT::ThreadNum};
  IRBuilder<> B(&Call);
  auto Load = [&](Type *T, size_t Offset) {
    return B.CreateLoad(T, B.CreatePtrAdd(Task, B.getInt64(Offset)));
  };
  if (Callee == CurrentTask || Is(RT::GlobalThreadNum)) {
    Call.replaceAllUsesWith(
        Callee == CurrentTask
            ? Task
            : Load(B.getInt32Ty(), offsetof(library::MergedTask, Gtid)));
    Call.eraseFromParent();
  } else if (Is(RT::Taskwait) && isa<CallInst>(Call) && Call.use_empty()) {
    Value *IsRevealed = B.CreateIsNotNull(
        Load(B.getPtrTy(), offsetof(library::MergedTask, Descriptor)));
    Call.moveBefore(
        SplitBlockAndInsertIfThen(IsRevealed, &Call, false)->getIterator());
  } else if (Callee && Effects.isInTaskCycle(*Callee) && canClone(*Callee)) {
    redirect(Call, *getClone(*Callee), Task);
  } else if (Callee ? !Callee->isIntrinsic() && !Trusted.contains(Callee) &&
                          Effects.mayBind(*Callee) && none_of(Indifferent, Is)
                    : !isEmptyAsm(Call)) {
    B.CreateCall(RTL.Library.declare("frondRevealTask", *Call.getFunction()),
                 Task);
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
  Argument *Task = Clone.getArg(Original.arg_size());
  // The caller makes it for this call, and gives it to nobody else.
  Task->addAttr(Attribute::NonNull);
  Task->addAttr(Attribute::NoUndef);
  Task->addAttr(Attribute::NoAlias);

  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(Clone))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Calls.push_back(Call);
  for (CallBase *Call : Calls)
    adaptCall(*Call, Task);
}

void TaskMerger::finish() {
  // Filling one clone may ask for another.
  for (size_t I = 0; I != Clones.size(); ++I) {
    auto [Original, Clone] = Clones.begin()[I];
    fillClone(*Original, *Clone);
  }
  if (!CurrentTask)
    return;
  for (User *Call : make_early_inc_range(CurrentTask->users())) {
    Call->replaceAllUsesWith(Constant::getNullValue(Call->getType()));
    cast<Instruction>(Call)->eraseFromParent();
  }
  CurrentTask->eraseFromParent();
}

} // namespace frond::ir
