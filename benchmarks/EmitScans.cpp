//===- EmitScans.cpp - Writes the scans that Scan.cpp times ---------------===//
//
// Each builder emits `void scan(int n, const long *a, long *b)`:
//
//   long s = 0;
//   #pragma omp parallel for reduction(inscan, + : s)
//   for (int i = 1; i < n; ++i) { s += a[i]; scan inclusive(s); b[i] = s; }
//
// The peer is only right for a 32-bit index that starts at 1.
//
//===----------------------------------------------------------------------===//

#include "PeerBuilder.h"

#include "frond/IR/Builder.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/ToolOutputFile.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace {

struct ScanFunction {
  ScanFunction(Module &M, StringRef Name)
      : IRB(M.getContext()), Long(IRB.getInt64Ty()) {
    Fn = Function::Create(
        FunctionType::get(IRB.getVoidTy(),
                          {IRB.getInt32Ty(), IRB.getPtrTy(), IRB.getPtrTy()},
                          false),
        GlobalValue::ExternalLinkage, Name, M);
    IRB.SetInsertPoint(BasicBlock::Create(M.getContext(), "entry", Fn));
    Sum = IRB.CreateAlloca(Long);
    IRB.CreateStore(IRB.getInt64(0), Sum);
  }

  void emitInput(Value *S, Value *I) {
    Value *Element =
        IRB.CreateLoad(Long, IRB.CreateGEP(Long, Fn->getArg(1), I));
    IRB.CreateStore(IRB.CreateAdd(IRB.CreateLoad(Long, S), Element), S);
  }
  void emitOutput(Value *S, Value *I) {
    IRB.CreateStore(IRB.CreateLoad(Long, S),
                    IRB.CreateGEP(Long, Fn->getArg(2), I));
  }

  IRBuilder<> IRB;
  Type *Long;
  Function *Fn;
  AllocaInst *Sum;
};

void emitOurs(Module &M) {
  ScanFunction F(M, "scanByFrond");
  frond::ir::Builder OMP(F.IRB);
  OMP.emit(frond::ir::Construct("parallel for reduction(inscan, +: s)")
               .var("s", F.Sum)
               .loop("i", F.IRB.getInt32(1), F.Fn->getArg(0)),
           [&] {
             F.emitInput(OMP.address("s"), OMP.load("i"));
             OMP.emit("scan inclusive(s)");
             F.emitOutput(OMP.address("s"), OMP.load("i"));
           });
  F.IRB.CreateRetVoid();
  cantFail(OMP.finalize());
}

void emitPeerLoops(OpenMPIRBuilder &OMP, ScanFunction &F, peer::Point Shared,
                   peer::Point Own) {
  IRBuilder<> &IRB = F.IRB;
  Value *Copy =
      IRBuilder<>(Own.getBlock(), Own.getPoint()).CreateAlloca(F.Long);
  ScanInfo *Scan = cantFail(OMP.scanInfoInitialize());
  auto Body = [&](peer::Point Code, Value *I) {
    IRB.restoreIP(Code);
    BasicBlock *After = splitBB(IRB, /*CreateBranch=*/false, "after");
    IRB.CreateStore(IRB.getInt64(0), Copy);
    F.emitInput(Copy, I);
    IRB.restoreIP(cantFail(
        OMP.createScan(IRB, Shared, Copy, F.Long, /*IsInclusive=*/true, Scan)));
    F.emitOutput(Copy, I);
    IRB.CreateBr(After);
    return Error::success();
  };
  auto Loops = cantFail(
      OMP.createCanonicalScanLoops(IRB, Body, IRB.getInt32(1), F.Fn->getArg(0),
                                   IRB.getInt32(1), /*IsSigned=*/true,
                                   /*InclusiveStop=*/false, {}, "scan", Scan));

  auto Add = [&](peer::Point Code, Value *X, Value *Y, Value *&Result) {
    Result = IRBuilder<>(Code.getBlock(), Code.getPoint()).CreateAdd(X, Y);
    return Code;
  };
  OpenMPIRBuilder::ReductionInfo Reduction(F.Long, F.Sum, Copy,
                                           OpenMPIRBuilder::EvalKind::Scalar,
                                           Add, nullptr, nullptr, nullptr);
  peer::Point Between =
      cantFail(OMP.applyWorkshareLoop({}, Loops[0], Own, true));
  IRB.restoreIP(cantFail(OMP.applyWorkshareLoop({}, Loops[1], Own, true)));
  BasicBlock *Done = splitBB(IRB, /*CreateBranch=*/true, "done");
  IRB.restoreIP(Between);
  BasicBlock *Second = splitBB(IRB, /*CreateBranch=*/false, "second");
  IRB.restoreIP(cantFail(OMP.emitScanReduction(IRB, Reduction, Scan)));
  IRB.CreateBr(Second);
  IRB.SetInsertPoint(Done);
}

void emitPeers(Module &M) {
  ScanFunction F(M, "scanByPeer");
  OpenMPIRBuilder OMP(M);
  OMP.Config.setIsTargetDevice(false);
  OMP.initialize();
  peer::Point Allocas(F.Sum->getParent(), F.Sum->getIterator());
  splitBB(F.IRB, /*CreateBranch=*/true, "start");
  F.IRB.SetInsertPoint(F.IRB.GetInsertBlock()->getSingleSuccessor());
  peer::emitParallel(OMP, F.IRB, Allocas, [&](peer::Point Own) {
    emitPeerLoops(OMP, F, Allocas, Own);
  });
  F.IRB.CreateRetVoid();
  OMP.finalize();
}

} // namespace

int main(int Argc, char **Argv) {
  ExitOnError Check("frond-emit-scans: ");
  if (Argc != 2)
    Check(createStringError("expected the name of the file to write"));
  LLVMContext Context;
  Module M("scans", Context);
  M.setTargetTriple(Triple(sys::getDefaultTargetTriple()));
  M.setDataLayout(M.getTargetTriple().computeDataLayout());
  emitOurs(M);
  emitPeers(M);
  if (verifyModule(M, &errs()))
    return 1;
  Check(writeToOutput(Argv[1], [&](raw_ostream &OS) {
    OS << M;
    return Error::success();
  }));
}
