//===- FastPaths.h - Choosing the fast paths --------------------*- C++ -*-===//

#ifndef FROND_LIB_IR_ANALYSIS_FASTPATHS_H
#define FROND_LIB_IR_ANALYSIS_FASTPATHS_H

#include "Analysis/Strategy.h"

namespace frond::ir {

/// Changes the plain strategy \p S wherever a fast path applies. Those of the
/// units around it are settled.
void chooseFastPaths(Strategy &S, const EffectsAnalysis &Effects,
                     bool Explains);

/// The number of elements in \p P's copy, if that is a constant.
std::optional<uint64_t> findConstantCount(const Region &R, const Private &P);

} // namespace frond::ir

#endif // FROND_LIB_IR_ANALYSIS_FASTPATHS_H
