//===- Informational.cpp - The assume and error directives ----------------===//

#include "Constructs/Constructs.h"

namespace frond::ir {

void lowerAssume(Lowering &L) {
  // The clause declares this of the program (OpenMP 6.0, 10.6.1.3).
  if (L.Given.Holds)
    L.B.CreateAssumption(L.condition(L.Given.Holds, /*Absent=*/true));
  L.emitBody();
}

void lowerError(Lowering &L) { L.Runtime.emitMessage(L); }

} // namespace frond::ir
