//===- Waiting.cpp - Helpers by which threads wait for each other ---------===//

#include "Emitter.h"
#include "Runtime.h"

#include "llvm/TargetParser/Triple.h"

namespace frond::ir {

// Spins while the other thread is likely to be running, then yields in case it
// needs this core, and at last sleeps.
Function *Runtime::getAwait() {
  if (Await)
    return Await;
  constexpr unsigned Spins = 128, Yields = 20000, SleepMicroseconds = 50;
  Emitter B(M.getContext());
  Await = createHelper(B, "frond.await", B.getInt64Ty(),
                       {B.getPtrTy(), B.getInt64Ty(), B.getInt64Ty()});

  LoadInst *Turn = nullptr;
  auto IsNotYet = [&] {
    Turn = B.CreateAlignedLoad(B.getInt64Ty(), Await->getArg(0), Align(8));
    Turn->setAtomic(AtomicOrdering::Acquire);
    return B.CreateICmpULT(Turn, Await->getArg(1));
  };
  auto Spin = [&] {
    if (M.getTargetTriple().isX86())
      B.CreateCall(M.getOrInsertFunction("llvm.x86.sse2.pause", B.getVoidTy()));
  };
  Value *Tries = B.createCell(B.getInt64(0), "tries");
  B.emitIf(IsNotYet(), "early", [&] {
    Value *Cores =
        B.CreateZExt(B.CreateCall(get(RT::NumProcessors)), B.getInt64Ty());
    B.CreateStore(B.CreateSelect(B.CreateICmpUGT(Await->getArg(2), Cores),
                                 B.getInt64(Spins), B.getInt64(0)),
                  Tries);
  });
  B.emitWhile(IsNotYet, "wait", [&] {
    Value *Count = B.load(Tries);
    B.CreateStore(B.CreateAdd(Count, B.getInt64(1)), Tries);
    B.emitIf(B.CreateICmpULT(Count, B.getInt64(Spins)), "spin", Spin, [&] {
      B.emitIf(
          B.CreateICmpULT(Count, B.getInt64(Yields)), "yield",
          [&] { B.CreateCall(get(RT::Yield)); },
          [&] { B.CreateCall(get(RT::Sleep), B.getInt32(SleepMicroseconds)); });
    });
  });
  B.CreateRet(Turn);
  return Await;
}

// All count on one counter, which serves a few threads best.
Function *Runtime::getBarrier() {
  if (Barrier)
    return Barrier;
  constexpr uint64_t MostThreads = 8;
  Emitter B(M.getContext());
  Type *Ptr = B.getPtrTy();
  Barrier = createHelper(B, "frond.barrier", B.getVoidTy(),
                         {Ptr, B.getInt32Ty(), Ptr, B.getInt64Ty()});
  Value *Counter = Barrier->getArg(2), *Threads = Barrier->getArg(3);
  auto Count = [&] {
    Value *Before =
        B.CreateAtomicRMW(AtomicRMWInst::Add, Counter, B.getInt64(1), Align(8),
                          AtomicOrdering::AcquireRelease);
    Value *Missing = B.CreateSub(Threads, B.CreateURem(Before, Threads));
    B.CreateCall(getAwait(), {Counter, B.CreateAdd(Before, Missing), Threads});
  };
  B.emitIf(B.CreateICmpULE(Threads, B.getInt64(MostThreads)), "few", Count,
           [&] {
             B.CreateCall(get(RT::Barrier),
                          {Barrier->getArg(0), Barrier->getArg(1)});
           });
  B.CreateRetVoid();
  return Barrier;
}

} // namespace frond::ir
