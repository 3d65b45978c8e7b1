//===- IRGen.cpp - Emitting parallel loops beside OpenMPIRBuilder ---------===//
//
// Both builders emit and finalize the same regions into a new module:
//
//   #pragma omp parallel for
//   for (long i = 0; i < n; ++i) { a[i] = i; /* any nested region */ }
//
// Making and destroying the context and the empty module is not timed.
//
//===----------------------------------------------------------------------===//

#include "PeerBuilder.h"

#include "frond/IR/Builder.h"
#include "llvm/IR/Verifier.h"

#include <benchmark/benchmark.h>

#include <chrono>

using namespace llvm;

namespace {

struct Shape {
  const char *Name;
  unsigned Functions, RegionsEach, Depth;
  bool HasPeer;
};

// At 10,000 regions in one function the peer takes minutes.
constexpr Shape Shapes[] = {{"One", 1, 1, 1, true},
                            {"100InOneFunction", 1, 100, 1, true},
                            {"1000InOneFunction", 1, 1000, 1, true},
                            {"10000InOneFunction", 1, 10000, 1, false},
                            {"100Functions", 100, 1, 1, true},
                            {"1000Functions", 1000, 1, 1, true},
                            {"10000Functions", 10000, 1, 1, false},
                            {"Nested16", 1, 1, 16, true}};

/// Calls \p Region for each outermost region, with the IRBuilder in place.
void emitFunctions(Module &M, IRBuilder<> &IRB, const Shape &S,
                   function_ref<void(Function &)> Region) {
  auto *Type = FunctionType::get(IRB.getVoidTy(),
                                 {IRB.getPtrTy(), IRB.getInt64Ty()}, false);
  for (unsigned F = 0; F != S.Functions; ++F) {
    Function *Fn =
        Function::Create(Type, GlobalValue::ExternalLinkage, "f" + Twine(F), M);
    IRB.SetInsertPoint(BasicBlock::Create(M.getContext(), "entry", Fn));
    BasicBlock *Start = BasicBlock::Create(M.getContext(), "start", Fn);
    IRB.CreateBr(Start);
    IRB.SetInsertPoint(Start);
    for (unsigned R = 0; R != S.RegionsEach; ++R)
      Region(*Fn);
    IRB.CreateRetVoid();
  }
}

void emitStore(IRBuilder<> &IRB, Function &Fn, Value *I) {
  IRB.CreateStore(I, IRB.CreateGEP(IRB.getInt64Ty(), Fn.getArg(0), I));
}

void emitOurNest(frond::ir::Builder &OMP, IRBuilder<> &IRB, Function &Fn,
                 unsigned Depth) {
  OMP.emit(frond::ir::Construct("parallel for")
               .loop("i", IRB.getInt64(0), Fn.getArg(1)),
           [&] {
             emitStore(IRB, Fn, OMP.load("i"));
             if (Depth > 1)
               emitOurNest(OMP, IRB, Fn, Depth - 1);
           });
}

void buildOurs(Module &M, const Shape &S) {
  IRBuilder<> IRB(M.getContext());
  frond::ir::Builder OMP(IRB);
  emitFunctions(M, IRB, S,
                [&](Function &Fn) { emitOurNest(OMP, IRB, Fn, S.Depth); });
  cantFail(OMP.finalize());
}

void emitPeerNest(OpenMPIRBuilder &OMP, IRBuilder<> &IRB, Function &Fn,
                  peer::Point Allocas, unsigned Depth) {
  peer::emitParallel(OMP, IRB, Allocas, [&](peer::Point Inner) {
    auto Body = [&](peer::Point Code, Value *I) {
      IRB.restoreIP(Code);
      emitStore(IRB, Fn, I);
      if (Depth > 1) {
        BasicBlock *After = splitBB(IRB, /*CreateBranch=*/false, "after");
        emitPeerNest(OMP, IRB, Fn, Inner, Depth - 1);
        IRB.CreateBr(After);
      }
      return Error::success();
    };
    CanonicalLoopInfo *Loop = cantFail(
        OMP.createCanonicalLoop(IRB, Body, IRB.getInt64(0), Fn.getArg(1),
                                IRB.getInt64(1), /*IsSigned=*/true,
                                /*InclusiveStop=*/false));
    IRB.restoreIP(cantFail(
        OMP.applyWorkshareLoop({}, Loop, Inner, /*NeedsBarrier=*/false)));
  });
}

void buildPeers(Module &M, const Shape &S) {
  IRBuilder<> IRB(M.getContext());
  OpenMPIRBuilder OMP(M);
  OMP.Config.setIsTargetDevice(false);
  OMP.initialize();
  emitFunctions(M, IRB, S, [&](Function &Fn) {
    BasicBlock &Entry = Fn.getEntryBlock();
    emitPeerNest(OMP, IRB, Fn, {&Entry, Entry.getTerminator()->getIterator()},
                 S.Depth);
  });
  OMP.finalize();
}

/// Reports the time for one region.
void timeBuilder(benchmark::State &State,
                 void (*Build)(Module &, const Shape &), const Shape &S) {
  bool IsChecked = false;
  for ([[maybe_unused]] auto Iteration : State) {
    LLVMContext Context;
    Module M("bench", Context);
    M.setTargetTriple(Triple("x86_64-pc-linux-gnu"));
    auto Start = std::chrono::steady_clock::now();
    Build(M, S);
    std::chrono::duration<double> Taken =
        std::chrono::steady_clock::now() - Start;
    State.SetIterationTime(Taken.count());
    if (!std::exchange(IsChecked, true) && verifyModule(M, &errs()))
      State.SkipWithError("the module is not valid");
  }
  State.counters["regions"] = S.Functions * S.RegionsEach * S.Depth;
}

const bool IsRegistered = [] {
  for (const Shape &S : Shapes) {
    std::string Name = std::string("IRGen/") + S.Name;
    benchmark::RegisterBenchmark((Name + "/frond").c_str(), timeBuilder,
                                 buildOurs, S)
        ->UseManualTime();
    if (S.HasPeer)
      benchmark::RegisterBenchmark((Name + "/peer").c_str(), timeBuilder,
                                   buildPeers, S)
          ->UseManualTime();
  }
  return true;
}();

} // namespace
