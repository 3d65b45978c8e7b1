//===- Scop.h - The polyhedral model of a loop nest -------------*- C++ -*-===//

#ifndef FROND_LIB_POLYHEDRAL_MODEL_SCOP_H
#define FROND_LIB_POLYHEDRAL_MODEL_SCOP_H

#include "Isl.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Support/Error.h"

#include <deque>
#include <optional>

namespace llvm {
class AAResults;
class PostDominatorTree;
} // namespace llvm

namespace frond::polyhedral {

using namespace llvm;

/// Why a nest is left alone, in words that follow "loop not parallelized: ".
inline Error decline(const Twine &Reason) { return createStringError(Reason); }

/// Invariant SCEVs of 64 bits, to be multiplied.
using Product = SmallVector<const SCEV *, 2>;

/// Coefficient * Factors * (an iterator, an opaque function, or 1).
struct Term {
  explicit Term(int64_t Coefficient) : Coefficient(Coefficient) {}
  bool hasVariable() const { return Iterator >= 0 || Opaque; }

  int64_t Coefficient;
  Product Factors;
  int Iterator = -1;
  /// A minimum, quotient or the like: in 64 bits, and as isl sees it.
  const SCEV *Opaque = nullptr;
  isl::pw_aff OpaqueValue;
};
using Polynomial = std::vector<Term>;

/// Scale * Factors * v, for each v in the one-dimensional set Values.
struct ScaledSet {
  int64_t Scale;
  Product Factors;
  isl::set Values;
};

/// A sum that isl cannot express, and that must not leave a range.
struct RangeAssumption {
  std::vector<ScaledSet> Sum;
  int64_t Least, Greatest;
};

/// All that is reached from one base pointer.
struct Array {
  Value *Base = nullptr;
  bool IsWritten = false;
  /// False for an array that is only read, and anywhere.
  bool IsAffine = true;
  /// The byte offsets at which the rows in use begin and end, if known.
  ScaledSet Extent{};
};

/// A load from a fixed address, where the run-time check shows that the nest
/// does not write, or a division of invariants. It is a parameter or a base.
struct Invariant {
  Instruction *Original;
  /// The address of a load, or the value of a division.
  const SCEV *Expression;
  /// In front of the nest, and a freeze of poison until code is generated.
  Instruction *StandIn;
  /// The load runs in the iterations where all of these hold.
  SmallVector<const SCEV *, 4> Guards;
  /// The loops around it, innermost first, and how often each repeats if that
  /// is known. Empty if nothing can trap.
  SmallVector<std::pair<const Loop *, const SCEV *>, 4> Loops;
};

/// How an address moves when one iterator grows by one.
enum class Step : uint8_t { None, Near, Far };

struct Access {
  Use *Pointer = nullptr;
  Array *Target = nullptr;
  bool IsWrite = false, IsConditional = false;
  /// In bytes from the base.
  Polynomial Offset, Size;
  isl::map Elements;
  /// The dimensions in which Elements allows any value. Their subscripts are
  /// too hard for isl.
  SmallVector<unsigned, 2> Unknown;
  SmallVector<Step, 4> Steps;
};

struct Reduction {
  /// As the clause `reduction` spells it.
  StringRef Operator;
  bool IsUnsigned = false;
};

/// A variable for SSA values that pass from one statement to another. The model
/// gives it an element for each iteration of the loops around all its accesses.
struct Scalar {
  Instruction *Definition = nullptr;
  unsigned Depth = 0;
  isl::union_map Reads, Writes;
  /// Set if the nest only accumulates into it, and may do so in any order.
  std::optional<Reduction> Reduces;
};

/// Consecutive instructions with no loop among them, and then the assignments
/// to phis that an edge makes.
struct Statement {
  /// The innermost loop around it, which may be outside the nest or null.
  const Loop *Scope = nullptr;
  /// The loops of the nest around it, outermost first.
  SmallVector<const Loop *, 4> Loops;
  isl::set Domain;
  /// In reverse post-order, with the branches that depend on data.
  SetVector<Instruction *> Body;
  /// The edge that is taken after the body, if one is.
  BasicBlock *EdgeFrom = nullptr, *EdgeTo = nullptr;
  SmallVector<const Statement *, 2> Successors;

  /// The part of the body that matters.
  SmallPtrSet<Instruction *, 16> Needed;
  /// What those and the edge's phis use from outside the body.
  SetVector<Value *> Inputs;
  SetVector<Instruction *> ScalarReads, ScalarWrites;
  /// The phis of EdgeTo that are assigned, with their new values.
  MapVector<PHINode *, Value *> Assigned;
  std::vector<Access> Accesses;
  /// The scalars that it both reads and writes.
  SmallVector<const Scalar *, 2> Accumulators;
  bool SetsErrno = false;

  /// The value that it gives to a scalar, or null.
  Value *getAssigned(Instruction *Definition) const {
    return ScalarWrites.contains(Definition)
               ? Definition
               : Assigned.lookup(dyn_cast<PHINode>(Definition));
  }

  /// The access whose address the model gives, if \p Pointer is one's.
  const Access *findAffine(const Use &Pointer) const {
    for (const Access &Acc : Accesses)
      if (Acc.Pointer == &Pointer && Acc.Target->IsAffine)
        return &Acc;
    return nullptr;
  }
  bool hasEffect() const {
    return !ScalarWrites.empty() || !Assigned.empty() || writesMemory();
  }
  bool writesMemory() const { return writesArray() || SetsErrno; }
  bool writesArray() const {
    return any_of(Accesses, [](const Access &Acc) { return Acc.IsWrite; });
  }
};

struct FunctionAnalyses {
  LoopInfo &LI;
  DominatorTree &DT;
  PostDominatorTree &PDT;
  ScalarEvolution &SE;
  AAResults &AA;
  const TargetLibraryInfo &TLI;
};

/// A static control part: one loop, with all that is in it.
struct Scop {
  Scop(Loop &Nest, const FunctionAnalyses &Analyses, uint64_t Quota)
      : Isl(Quota), Nest(Nest), Analyses(Analyses) {}

  IslContext Isl;
  Loop &Nest;
  FunctionAnalyses Analyses;
  unsigned Depth = 0;

  /// Of 64 bits. The run-time check holds them to Context, which is 32.
  SetVector<const SCEV *> Parameters;
  isl::set Context;
  std::vector<Invariant> Invariants;
  /// The values of the parameters for which the model is wrong.
  isl::set Invalid;
  std::vector<RangeAssumption> Ranges;
  /// The pairs that must be shown not to overlap.
  std::vector<std::pair<const Array *, const Array *>> MayOverlap;

  /// An iterator counts up in ones from its loop's start, so that it matches
  /// the source's variable where it can.
  DenseMap<const Loop *, Polynomial> Starts;
  /// In the order of the program. The last one runs after the nest, and its
  /// inputs include the values that are used there.
  std::deque<Statement> Statements;
  SetVector<Instruction *> LiveOut;
  std::deque<Array> Arrays;
  /// For each value that a scalar holds, the key of that scalar.
  DenseMap<Instruction *, Instruction *> Variables;
  MapVector<Instruction *, Scalar> Scalars;
  /// The partial results of reductions, which will be other ones.
  SmallPtrSet<const Instruction *, 8> Regrouped;
};

/// Whether \p I is a square root that may set errno. Those can be reordered,
/// since all set it alike.
bool setsErrno(const Instruction &I);
bool mayAccessErrno(const Instruction &I);

/// For remarks.
std::string describe(const Scop &S, const Array &A);

/// Whether the instructions and the branches are ones that can be modelled.
Error checkNest(Scop &S);
/// Fills \p S, and changes no IR.
Error buildModel(Scop &S);

/// Where a statement finds a value that its own body does not compute.
enum class Source : uint8_t { Outside, Expanded, Recomputed, Scalar };
Source getSource(const Scop &S, const Statement &Stmt, Value *V);

} // namespace frond::polyhedral

#endif // FROND_LIB_POLYHEDRAL_MODEL_SCOP_H
