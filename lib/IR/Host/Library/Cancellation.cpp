//===- Cancellation.cpp - The end of a cancellable team -------------------===//

#include "Host/Library/Imports.h"

namespace frond::library {

// The others may meet barriers in called functions before they notice, so a
// thread that has left goes on attending until all have. The primary thread
// decides that while everyone is held.
[[gnu::noinline]] void frondLeaveCancellableTeam(CancellableTeam *Shared,
                                                 ReductionQueue *Reductions,
                                                 void *Ident, int Gtid) {
  if (!omp_get_cancellation())
    return;
  Word NumThreads = __kmpc_bound_num_threads(Ident);
  Shared->NumLeft.add(1);
  do {
    if (__kmpc_barrier_master(Ident, Gtid)) {
      Shared->IsOver = Shared->NumLeft.load() == NumThreads;
      if (Shared->IsOver)
        flushReductions(*Reductions);
      __kmpc_end_barrier_master(Ident, Gtid);
    }
  } while (!Shared->IsOver);
  // Not every fork clears libomp's flag, which would discard the team's tasks.
  if (Shared->CancelledAt.load() != 0 && NumThreads > 1)
    __kmpc_cancel_barrier(Ident, Gtid);
}

} // namespace frond::library
