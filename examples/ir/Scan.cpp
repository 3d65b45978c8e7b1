// #pragma omp parallel for reduction(inscan, +: sum)
// for (long i = 0; i < 10000; ++i) {
//   sum += i;
//   #pragma omp scan inclusive(sum)
//   prefix[i] = sum;
// }

#include "Program.h"

#include "frond/IR/Builder.h"

using namespace frond::ir;

int main() {
  llvm::ExitOnError Check;
  Program P;
  llvm::IRBuilder<> &IRB = P.IRB;
  llvm::Type *Long = IRB.getInt64Ty();
  llvm::Value *Count = IRB.getInt64(10000);
  llvm::AllocaInst *Prefix = IRB.CreateAlloca(Long, Count);
  llvm::AllocaInst *Sum = IRB.CreateAlloca(Long);
  IRB.CreateStore(IRB.getInt64(0), Sum);

  Builder OMP(IRB);
  Construct Loop("parallel for reduction(inscan, +: sum)");
  Loop.var("sum", Sum).var("prefix", Prefix).loop("i", IRB.getInt64(0), Count);
  OMP.emit(Loop, [&] {
    llvm::Value *I = OMP.load("i");
    IRB.CreateStore(IRB.CreateAdd(OMP.load("sum"), I), OMP.address("sum"));
    OMP.emit("scan inclusive(sum)");
    llvm::Value *Slot = IRB.CreateGEP(Long, OMP.address("prefix"), I);
    IRB.CreateStore(OMP.load("sum"), Slot);
  });

  P.print("prefix[5000] = %ld\n",
          IRB.CreateLoad(Long, IRB.CreateConstGEP1_64(Long, Prefix, 5000)));
  P.print("sum = %ld\n", IRB.CreateLoad(Long, Sum));
  IRB.CreateRetVoid();
  Check(OMP.finalize());
  Check(P.compile())();
}
