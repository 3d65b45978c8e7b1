//===- Decomposition.h - LLVM's splitter, run on Frond's trees --*- C++ -*-===//
//
// For the tests and the benchmarks. LLVM's templates are slow to compile, so
// they stay behind this header.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_UNITTESTS_AGAINSTLLVM_DECOMPOSITION_H
#define FROND_UNITTESTS_AGAINSTLLVM_DECOMPOSITION_H

#include "frond/Syntax/Tree.h"

#include <memory>
#include <set>

namespace frond::test {

/// What the leaves receive, an entry for each item: "for: private x",
/// "simd: reduction inscan x", "parallel: num_threads".
using Assignments = std::set<std::string>;

/// An OpenMP 5.2 directive as input to tomp::ConstructDecompositionT, with
/// variables and expressions as small numbers.
class Decomposition {
public:
  explicit Decomposition(syntax::ParsedDirective D,
                         std::string_view LoopVariable = "");
  ~Decomposition();

  /// Splits it, and returns the number of clauses that the leaves have.
  std::size_t run() const;
  /// Empty if LLVM refuses the directive.
  Assignments assignments() const;

private:
  struct Input;
  std::unique_ptr<Input> In;
};

} // namespace frond::test

#endif // FROND_UNITTESTS_AGAINSTLLVM_DECOMPOSITION_H
