//===- Clauses.h - Clauses as typed values ----------------------*- C++ -*-===//
//
// The recipe reads each clause's text once, into these. Nothing after it
// parses.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_RECIPE_CLAUSES_H
#define FROND_LIB_IR_RECIPE_CLAUSES_H

#include "Markers/Signature.h"

#include "frond/OpenMP/OMP.h"

#include <vector>

namespace frond::ir {

// LLVM has a namespace of this name too.
namespace omp = frond::omp;

/// An expression in a clause. The front end has evaluated it already.
struct Operand {
  enum Kind : uint8_t {
    Literal,
    Argument,  ///< The marker's argument with this number.
    Iterator,  ///< The iterator with this number, in the same clause.
    Allocator, ///< The variable with this number, from `uses_allocators`.
    Unknown,   ///< Only in a transformation, which then says what it needs.
  };
  static Operand literal(int64_t Number) {
    return {Literal, false, Number, {}};
  }

  Kind Is = Literal;
  bool IsUnsigned = false;
  int64_t Number = 0;
  /// For messages.
  StringRef Text;
};

/// For a clause that may be absent. A bare name such as `nowait` has the
/// condition 1.
using MaybeOperand = std::optional<Operand>;

/// Storage whose address a clause needs.
struct Locator {
  enum Kind : uint8_t {
    AllMemory,
    Variable,   ///< Var, or its element at Index.
    Address,    ///< What Base points to.
    TableEntry, ///< `*Base[Index]`.
  };
  Kind Is = AllMemory;
  const VarSpec *Var = nullptr;
  MaybeOperand Base, Index;
};

/// `out` means the same as `inout`.
enum class DependenceType : uint8_t {
  In,
  InOut,
  MutexInOutSet,
  InOutSet,
  Object
};

struct DependClause {
  struct Range {
    Operand Begin, End, Step;
  };
  DependenceType Type = DependenceType::InOut;
  SmallVector<Range, 0> Iterators;
  SmallVector<Locator, 1> Locators;
};

/// What one clause of `depobj` does. For Update, only the type counts.
struct DepobjAction {
  enum Kind : uint8_t { Initialize, Update, Destroy };
  Kind Is;
  Locator Object;
  DependClause Dependence;
};

/// A `sink`. Without offsets it is `omp_cur_iteration - 1`.
struct Sink {
  /// `Name + Amount` or `Name - Amount`. The amount may be Unknown.
  struct Offset {
    StringRef Text, Name;
    Operand Amount;
    bool IsNegative = false;
  };
  SmallVector<Offset, 2> Offsets;
};

struct ScheduleClause {
  omp::ScheduleKind Kind = omp::OMP_SCHEDULE_Static;
  MaybeOperand ChunkSize;
  bool IsMonotonic = false, IsNonmonotonic = false;
};

/// The clauses of one unit, but for those that make variables private.
struct Clauses {
  /// `if` is for the first leaf, unless it is for `simd`.
  MaybeOperand If, SimdIf, Nowait, Nogroup;

  // Teams.
  SmallVector<Operand, 0> NumThreads;
  bool IsNumThreadsStrict = false;
  std::optional<omp::ProcBindKind> ProcBind;
  SmallVector<const VarSpec *, 0> CopyIn, CopyPrivate;
  MaybeOperand NumTeams, LeastTeams, ThreadLimit, Filter;
  bool IsWarning = false, IsAtExecution = false;
  MaybeOperand Message;

  // Loops. A bare `ordered` has the count 0. The schedule may be
  // `dist_schedule`.
  MaybeOperand Collapse, Ordered;
  std::optional<ScheduleClause> Schedule;
  bool IsConcurrent = false, IsReproducible = false;
  std::optional<omp::BindKind> Bind;
  MaybeOperand Safelen, Simdlen;
  SmallVector<std::pair<const VarSpec *, MaybeOperand>, 0> Aligned;
  SmallVector<const VarSpec *, 0> Nontemporal;

  // `scan` and `ordered`, whose names are variables of the loop around them.
  SmallVector<StringRef, 0> Scanned;
  bool IsInclusive = false, IsExclusive = false, IsSource = false;
  MaybeOperand InitComplete, Simd, Threads;
  SmallVector<Sink, 0> Sinks;

  // Tasks.
  MaybeOperand Final, Priority, Transparent, Grainsize, NumTasks;
  bool IsGrainsizeStrict = false;
  const VarSpec *Detach = nullptr;
  SmallVector<DependClause, 0> Depend;
  SmallVector<DepobjAction, 0> Depobj;

  // Devices.
  MaybeOperand Device;
  bool IsDeviceAncestor = false;
  /// Those that `interop` initialises or destroys.
  SmallVector<Locator, 0> InteropObjects;

  // Synchronization.
  StringRef CriticalName;
  MaybeOperand Hint, Read, Write, Capture, Compare;
  /// Each counts if its condition holds.
  SmallVector<std::pair<omp::MemoryOrderKind, Operand>, 0> MemoryOrders;
  std::optional<omp::MemoryOrderKind> Fail;

  /// The leaf that `cancel` names, and that name's own condition.
  omp::Directive Cancelled = omp::OMPD_unknown;
  MaybeOperand CancelCondition, Holds;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_RECIPE_CLAUSES_H
