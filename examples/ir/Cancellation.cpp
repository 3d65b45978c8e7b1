// #pragma omp parallel num_threads(2)
// {
//   Object outer;
//   #pragma omp cancel parallel if(omp_get_thread_num() == 0)
//   Object inner;
//   #pragma omp barrier
//   print("finished");
// }
//
// With OMP_CANCELLATION=true, thread 0 destroys only `outer`, and thread 1
// whatever it has built by the time that it learns of the cancellation.

#include "Program.h"

#include "frond/IR/Builder.h"

using namespace frond::ir;

int main() {
  llvm::ExitOnError Check;
  Program P;
  llvm::IRBuilder<> &IRB = P.IRB;

  Builder OMP(IRB);
  OMP.emit("parallel num_threads(2)", [&] {
    llvm::Value *Thread = P.call("omp_get_thread_num", IRB.getInt32Ty());
    P.print("%d: outer built\n", Thread);
    FinalizationScope Outer(OMP, [&] { P.print("%d: outer gone\n", Thread); });
    OMP.emit(Construct("cancel parallel if(first)")
                 .value("first", IRB.CreateIsNull(Thread)));
    P.print("%d: inner built\n", Thread);
    FinalizationScope Inner(OMP, [&] { P.print("%d: inner gone\n", Thread); });
    OMP.emit("barrier");
    P.print("%d: finished\n", Thread);
  });

  IRB.CreateRetVoid();
  Check(OMP.finalize());
  Check(P.compile())();
}
