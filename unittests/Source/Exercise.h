//===- Exercise.h - What must hold for any source text ----------*- C++ -*-===//

#ifndef FROND_UNITTESTS_SOURCE_EXERCISE_H
#define FROND_UNITTESTS_SOURCE_EXERCISE_H

#include "frond/Syntax/Source.h"

namespace frond::test {

struct Outcome {
  std::size_t NumFound = 0, NumAccepted = 0;
  /// Each is a fault in Frond, not in the text.
  std::vector<std::string> Faults;
};

/// Checks \p Text, and splits, prints and parses again each directive that is
/// accepted.
Outcome exercise(std::string_view Text, const syntax::SourceOptions &Options);

} // namespace frond::test

#endif // FROND_UNITTESTS_SOURCE_EXERCISE_H
