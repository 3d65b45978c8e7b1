//===- Explain.h - Telling what was chosen ----------------------*- C++ -*-===//

#ifndef FROND_LIB_IR_ANALYSIS_EXPLAIN_H
#define FROND_LIB_IR_ANALYSIS_EXPLAIN_H

#include "Analysis/Strategy.h"

namespace frond::ir {

/// Whether anyone would get the remarks.
bool wantsRemarks(LLVMContext &Context);

/// Says which fast paths each construct takes, and why not the others.
void emitRemarks(const Strategies &Chosen);

/// Prints the function's regions, each with its recipe and its strategies.
void dump(const RegionTree &Tree, const Strategies &Chosen, raw_ostream &OS);

} // namespace frond::ir

#endif // FROND_LIB_IR_ANALYSIS_EXPLAIN_H
