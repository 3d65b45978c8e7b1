//===- SpreadThreads.cpp - Moving a new worker to a core of its own -------===//
//
// Linux may start a new worker on the primary thread's core. libomp's threads
// then yield to each other, and a region takes fifty times as long until the
// kernel next balances its load. One that wakes from sleep gets an idle core.
//
//===----------------------------------------------------------------------===//

#include "frond/IR/Optimize.h"

#include "Emitter.h"
#include "Runtime.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/TargetParser/Triple.h"

namespace frond::ir {

static Function *createSpread(Module &M) {
  Runtime RTL(M);
  constexpr int32_t Done = -1, Unknown = 0, MostNaps = 8;
  Emitter B(M.getContext());
  Function *Spread = RTL.createHelper(B, "frond.spread", B.getVoidTy(), {});
  // Or else the primary thread's core, plus one.
  auto *State = new GlobalVariable(M, B.getInt32Ty(), /*isConstant=*/false,
                                   GlobalValue::InternalLinkage,
                                   B.getInt32(Unknown), "frond.spread.state");
  State->setAlignment(Align(4));
  auto Get = [&] { return B.loadRelaxed(B.getInt32Ty(), State); };
  auto Core = [&] {
    return B.CreateAdd(B.CreateCall(RTL.get(RT::CurrentCore)), B.getInt32(1));
  };
  auto MoveAway = [&] {
    Value *Naps = B.createCell(B.getInt32(0), "naps");
    auto IsCrowding = [&] {
      Value *Primary = Get();
      Value *MayShare =
          B.CreateOr(B.CreateIsNull(Primary), B.CreateICmpEQ(Primary, Core()));
      Value *HasRoom =
          B.CreateICmpULE(B.CreateCall(RTL.get(RT::TeamSize)),
                          B.CreateCall(RTL.get(RT::NumProcessors)));
      return B.CreateAnd({MayShare, HasRoom,
                          B.CreateICmpULT(B.load(Naps), B.getInt32(MostNaps))});
    };
    B.emitWhile(IsCrowding, "nap", [&] {
      B.CreateStore(B.CreateAdd(B.load(Naps), B.getInt32(1)), Naps);
      B.CreateCall(RTL.get(RT::Sleep), B.getInt32(1));
    });
    B.storeRelaxed(B.getInt32(Done), State);
  };
  B.emitIf(B.CreateICmpNE(Get(), B.getInt32(Done)), "first", [&] {
    B.emitIf(B.CreateIsNotNull(B.CreateCall(RTL.get(RT::OwnThreadNum))),
             "worker", MoveAway, [&] { B.storeRelaxed(Core(), State); });
  });
  B.CreateRetVoid();
  return Spread;
}

PreservedAnalyses SpreadThreadsPass::run(Module &M, ModuleAnalysisManager &) {
  Function *Fork = M.getFunction(Runtime::getName(RT::Fork));
  if (!Fork || !M.getTargetTriple().isOSLinux())
    return PreservedAnalyses::all();
  SmallSetVector<Function *, 8> Teams;
  for (User *U : Fork->users())
    if (auto *Call = dyn_cast<CallInst>(U); Call && Call->arg_size() > 2)
      if (auto *Team = dyn_cast<Function>(Call->getArgOperand(2));
          Team && Team->hasFnAttribute(LoweredAttribute))
        Teams.insert(Team);
  if (Teams.empty())
    return PreservedAnalyses::all();

  Function *Spread = createSpread(M);
  for (Function *Team : Teams) {
    BasicBlock &Entry = Team->getEntryBlock();
    CallInst::Create(Spread, "", Entry.getFirstNonPHIOrDbgOrAlloca());
    Team->removeFnAttr(Attribute::Memory);
  }
  return PreservedAnalyses::none();
}

} // namespace frond::ir
