//===- Team.h - A team of plain threads, in place of libomp's ---*- C++ -*-===//
//
// ThreadSanitizer sees all that these threads do, and nothing orders them but
// the code under test.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_UNITTESTS_HOSTLIBRARY_TEAM_H
#define FROND_UNITTESTS_HOSTLIBRARY_TEAM_H

#include "Host/Library/Library.h"

#include <functional>

/// What OMP_WAIT_POLICY would be.
enum class WaitPolicy : bool { Active, Passive };

/// Calls \p Work on each thread with its number, and returns when all are done.
void runTeam(frond::library::Word NumThreads,
             const std::function<void(frond::library::Word)> &Work,
             WaitPolicy Policy = WaitPolicy::Active);

/// How often the threads of the latest team have called libomp's barrier.
frond::library::Word countRuntimeBarriers();

#endif // FROND_UNITTESTS_HOSTLIBRARY_TEAM_H
