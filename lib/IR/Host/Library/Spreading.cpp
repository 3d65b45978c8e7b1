//===- Spreading.cpp - Moving a new worker to a core of its own -----------===//
//
// Linux may start a new worker on the primary thread's core. libomp's threads
// then yield to each other, and a region takes many times as long until the
// kernel next balances its load.
//
//===----------------------------------------------------------------------===//

#include "Host/Library/Imports.h"

namespace frond::library {

/// Has the kernel choose another processor, and leaves the mask as it was.
static void leaveProcessor(Word Number) {
  constexpr Word Bits = 64, NumWords = 16;
  Word Allowed[NumWords] = {};
  if (Number >= NumWords * Bits ||
      sched_getaffinity(0, sizeof Allowed, Allowed) != 0)
    return;
  Word Before = Allowed[Number / Bits];
  Allowed[Number / Bits] &= ~(Word{1} << Number % Bits);
  // This fails if the thread is bound to that processor.
  if (sched_setaffinity(0, sizeof Allowed, Allowed) != 0)
    return;
  Allowed[Number / Bits] = Before;
  sched_setaffinity(0, sizeof Allowed, Allowed);
}

void frondSpreadThreads() {
  // The primary thread's processor plus one, until a worker has looked.
  constexpr Word Unknown = 0, Done = ~Word{0};
  static Atomic<Word> Primary;
  Word Seen = Primary.load();
  if (Seen == Done)
    return;
  Word Own = sched_getcpu();
  if (__kmpc_bound_thread_num(nowhere()) == 0) {
    Primary.replace(Seen, Own + 1);
  } else if (Seen != Unknown) {
    Primary.store(Done);
    if (Seen == Own + 1)
      leaveProcessor(Own);
  }
}

} // namespace frond::library
