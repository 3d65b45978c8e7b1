// #pragma omp parallel for reduction(+: sum)
// for (long i = 0; i < 1000; ++i)
//   sum += i * i;

#include "Program.h"

#include "frond/IR/Builder.h"

using namespace frond::ir;

int main() {
  llvm::ExitOnError Check;
  Program P;
  llvm::IRBuilder<> &IRB = P.IRB;
  llvm::AllocaInst *Sum = IRB.CreateAlloca(IRB.getInt64Ty());
  IRB.CreateStore(IRB.getInt64(0), Sum);

  Builder OMP(IRB);
  OMP.emit(Construct("parallel for reduction(+: sum)")
               .var("sum", Sum)
               .loop("i", IRB.getInt64(0), IRB.getInt64(1000)),
           [&] {
             llvm::Value *I = OMP.load("i"), *Square = IRB.CreateMul(I, I);
             IRB.CreateStore(IRB.CreateAdd(OMP.load("sum"), Square),
                             OMP.address("sum"));
           });

  P.print("sum = %ld\n", IRB.CreateLoad(IRB.getInt64Ty(), Sum));
  IRB.CreateRetVoid();
  Check(OMP.finalize());
  Check(P.compile())();
}
