//===- ScopExpander.h - From SCEVs to code ----------------------*- C++ -*-===//

#ifndef FROND_POLYHEDRAL_SCOPEXPANDER_H
#define FROND_POLYHEDRAL_SCOPEXPANDER_H

#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace frond::polyhedral {

/// Emits the value of a SCEV from a loop nest at a place outside the nest: in
/// front of it, or in code that replaces it. Instructions of the nest that the
/// SCEV refers to are rebuilt there. The code never traps, and an integer
/// result is never poison on account of an operand.
class ScopExpander {
public:
  /// For loops of the nest, how many iterations came before the current one.
  using Iterations = llvm::DenseMap<const llvm::Loop *, llvm::Value *>;

  /// \p Entry is the last instruction in front of \p Nest and its replacement.
  ScopExpander(llvm::ScalarEvolution &SE, const llvm::Loop &Nest,
               llvm::Instruction *Entry);

  /// Whether \p S can be expanded, given the iterations of \p Scope and of the
  /// loops around it. With a scope outside \p Nest: whether it is invariant.
  static bool canExpand(llvm::ScalarEvolution &SE, const llvm::Loop &Nest,
                        const llvm::SCEV *S, const llvm::Loop *Scope);

  /// Expands an invariant at the entry.
  llvm::Value *expand(const llvm::SCEV *S);
  /// Expands \p S before \p At, whose block the dominator tree must know.
  llvm::Value *expand(const llvm::SCEV *S, llvm::Instruction *At,
                      const Iterations &Current);

  /// A copy, at the entry, of a value from outside the nest. It is not poison,
  /// and a parallel region captures it by value even if \p V is an alloca.
  llvm::Value *import(llvm::Value *V);

private:
  class Rewriter;

  llvm::Value *getCounter(const llvm::Loop &L);

  llvm::ScalarEvolution &SE;
  const llvm::Loop &Nest;
  llvm::Instruction *Entry;
  llvm::SCEVExpander Expander;
  llvm::DenseMap<llvm::Value *, llvm::Value *> Imports;
  llvm::DenseMap<const llvm::SCEV *, llvm::Value *> Invariants;
  Iterations Counters;
};

} // namespace frond::polyhedral

#endif // FROND_POLYHEDRAL_SCOPEXPANDER_H
