//===- Strategy.h - How each unit is to be emitted --------------*- C++ -*-===//
//
// Every choice is made here, before anything is emitted. Strategy.cpp settles
// what any lowering must know, and FastPaths.cpp has all the conditions and
// thresholds of the fast paths.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_ANALYSIS_STRATEGY_H
#define FROND_LIB_IR_ANALYSIS_STRATEGY_H

#include "Analysis/Effects.h"

namespace frond::ir {

/// Who else runs a construct, and so shares its work and its results.
enum class BindingSet : uint8_t { Thread, Team, League };

/// How a loop's iterations, or the sections, are dealt out.
enum class Sharing : uint8_t {
  None,          ///< One thread or task runs them all.
  RuntimeStatic, ///< The runtime works out a static schedule.
  Dispatched,    ///< The runtime hands out each chunk.
  Offered,       ///< The team's counters if it offers any, else Dispatched.
  InlineStatic,  ///< Each thread works out a static schedule itself.
  Counters,      ///< The threads claim chunks from counters.
};

/// Whether a task may run as a call, and what then decides it.
enum class TaskPath : uint8_t { Queued, Tiny, Timed, Recursive };

/// How much of an initial task a target region needs, for what it can observe.
enum class TargetEntry : uint8_t { Call, TeamOfOne, InitialTask };

/// What follows a worksharing construct.
enum class EndBarrier : uint8_t {
  None,
  UnlessNowait,
  /// Other threads may still be using this one's stack, whatever `nowait` says.
  Always,
};

struct PrivateStrategy {
  /// How a reduction's or a conditional lastprivate's copy reaches the
  /// original.
  enum Merging : uint8_t {
    None,
    Alone,     ///< Nobody else has a result for it.
    Atomic,    ///< One instruction, since any order gives the same.
    InOrder,   ///< With the others' results, in the order of their numbers.
    UnderLock, ///< At once, in whatever order threads or tasks finish.
  };

  Merging Merges = None;
  /// No clause names it and the whole team shares it, so it needs no copy.
  bool StaysShared = false;
  /// Each thread has an original of its own, and gets the whole result.
  bool IsOriginalPrivate = false;
  /// Teams have no barrier, so they read this original before the league
  /// starts.
  bool IsReadBeforeLeague = false;
  /// A task adds to a copy of its own, and at its end to the thread's.
  bool AccumulatesLocally = false;
};

/// A fast path that was considered.
struct Decision {
  /// Continues "this construct will".
  const char *Path;
  /// Null if it was taken.
  const char *Obstacle;
};

struct Strategy {
  const Region *R = nullptr;
  const Unit *U = nullptr;
  /// The unit around this one, in this directive or an outer one; and the
  /// nearest such unit whose body is outlined. Either may be null.
  const Strategy *Outer = nullptr, *Home = nullptr;

  // What any lowering must know.
  BindingSet Binding = BindingSet::Thread;
  SmallVector<PrivateStrategy, 2> Privates;
  /// A barrier keeps an original from being written while others read it.
  bool WaitsAfterCopyIn = false;
  /// The construct needs all threads of a team that may be cancelled. If that
  /// can
  /// happen, a barrier in front of it finds out whether they will come.
  bool StartsWithBarrier = false;
  EndBarrier End = EndBarrier::None;
  /// The construct has no barrier of its own that a tool should be told of.
  bool IsEndInternal = false;
  /// No later construct of the team has results to combine.
  bool IsLastReduction = false;
  /// The team lets orphaned constructs use its memory.
  bool OffersMemory = false;
  omp::ScheduleKind Schedule = omp::OMP_SCHEDULE_Static;
  Sharing Shares = Sharing::None;
  bool IsMonotonic = false;
  TargetEntry Entry = TargetEntry::InitialTask;
  bool NeedsTargetTask = false;
  unsigned SectionNumber = 0;

  // Fast paths. Without them all of these stay as they are here.
  bool HasFastPaths = false;
  /// A loop of at most so many iterations runs without a fork.
  std::optional<uint64_t> MostUnforked;
  /// The team's barriers are one counter.
  bool CountsArrivals = false;
  /// A few threads take turns at being all the teams of the league.
  bool SharesThreadsAmongTeams = false;
  /// A dynamic schedule may take at once the chunks of so many iterations.
  uint64_t MostBatched = 0;
  bool OrdersByCounter = false, DoacrossByCounters = false;
  bool ReducesInSlots = false;
  TaskPath Task = TaskPath::Queued;
  /// A `taskwait` beside it is sure to follow, and so can count it.
  bool IsAwaited = false;
  /// A `taskloop` makes a task for each thread, and those share its chunks.
  bool TasksShareChunks = false;

  /// Filled in only if someone will read it.
  SmallVector<Decision, 0> Decisions;

  bool isInnermost() const { return U == &R->innermost(); }
  bool isCancelled() const { return R->IsCancelled && isInnermost(); }
  /// The `parallel` that it binds to, if that is in the same function.
  const Strategy *findTeam() const {
    return Home && Home->U->kind() == omp::OMPD_parallel ? Home : nullptr;
  }
};

/// The strategies for the units of one function.
class Strategies {
public:
  /// If \p Explains, each lists the fast paths that it considered.
  Strategies(RegionTree &Tree, const EffectsAnalysis &Effects, bool Explains);

  /// That of the first unit of \p R. The others follow it in memory.
  const Strategy &find(const Region &R) const { return *First.lookup(&R); }
  /// Outer regions come first.
  const std::deque<SmallVector<Strategy, 0>> &all() const { return All; }

private:
  friend class Chooser;
  std::deque<SmallVector<Strategy, 0>> All;
  SmallDenseMap<const Region *, const Strategy *> First;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_ANALYSIS_STRATEGY_H
