//===- FastPaths.cpp - Every condition of a fast path ---------------------===//
//
// A fast path must be invisible to a conforming program. Each has a function
// here that looks for an obstacle to it. Where that turns on the clauses, it
// lists those that are known to be harmless, so a new clause takes the plain
// path. What can be decided only at run time is in Host/Library/.
//
//===----------------------------------------------------------------------===//

#include "Analysis/FastPaths.h"
#include "Analysis/Accumulators.h"
#include "Regions/Blocks.h"

namespace frond::ir {

// Costs are in the instructions that Effects counts.
/// A fork and a join.
static constexpr uint64_t ForkCost = 8192;
/// The most work that a thread claims at once from a dynamic schedule.
static constexpr uint64_t BatchCost = 8192;
/// Queueing a task.
static constexpr uint32_t TaskCost = 512;

/// The most that a merged task's firstprivate items may take of the stack.
static constexpr uint64_t MostTaskBytes = 1024;
/// The largest results that a thread leaves in a slot.
static constexpr uint64_t MostSlotBytes = 128;

namespace {

/// Why a path cannot be taken, or null if it can.
using Obstacle = const char *;

constexpr Obstacle IsOrphaned =
    "its 'parallel' is not around it in the same function";
constexpr Obstacle MayBind =
    "the body has a directive or an unknown call that could tell";

class FastPathChooser {
public:
  FastPathChooser(Strategy &S, const EffectsAnalysis &Analysis, bool Explains)
      : S(S), R(*S.R), U(*S.U), Analysis(Analysis), Body(Analysis.find(R)),
        Explains(Explains) {}

  void run();

private:
  bool consider(const char *Path, Obstacle Why) {
    if (Explains)
      S.Decisions.push_back({Path, Why});
    return !Why;
  }

  void chooseForTeam();
  void chooseForLoop();
  void chooseForBarrier();
  void chooseForTask();

  Obstacle findObstacleToUnforked() const;
  Obstacle findObstacleToCountedBarrier(const Strategy *Team) const;
  Obstacle findObstacleToSharedThreads() const;
  Obstacle findObstacleToCounters() const;
  Obstacle findObstacleToDoacross() const;
  Obstacle findObstacleToSlots() const;
  Obstacle findObstacleToMerging() const;
  Obstacle findObstacleToSharedChunks() const;
  bool seesEveryOrdered() const;
  std::optional<uint64_t> findConstantBytes(const Private &P) const;

  Strategy &S;
  const Region &R;
  const Unit &U;
  const EffectsAnalysis &Analysis;
  BodyEffects Body;
  bool Explains;
};

} // namespace

static bool hasOnly(const Unit &U, ArrayRef<omp::Clause> Allowed) {
  return all_of(U.ClauseKinds,
                [&](omp::Clause Kind) { return is_contained(Allowed, Kind); });
}

std::optional<uint64_t> findConstantCount(const Region &R, const Private &P) {
  const Quantity &Whole = P.Var->Count;
  std::optional<int64_t> Count = Whole.Fixed;
  if (P.Section && P.Section->Length)
    return R.constant(*P.Section->Length);
  if (Whole.Argument)
    Count = R.constant(Operand{Operand::Argument, false, *Whole.Argument, {}});
  std::optional<int64_t> First = P.Section ? R.constant(P.Section->First) : 0;
  return Count && First ? std::optional<uint64_t>(*Count - *First)
                        : std::nullopt;
}

std::optional<uint64_t>
FastPathChooser::findConstantBytes(const Private &P) const {
  std::optional<uint64_t> Count = findConstantCount(R, P);
  if (!Count)
    return std::nullopt;
  Type *Element = P.Var->Element.get(R.Marker->getContext());
  return SaturatingMultiply<uint64_t>(
      *Count, R.Marker->getDataLayout().getTypeAllocSize(Element));
}

//===-- Teams and leagues -------------------------------------------------===//

/// Nobody can tell that the primary thread ran all of a loop if the body cannot
/// see its thread or its team, and the loop needs nothing of the runtime.
Obstacle FastPathChooser::findObstacleToUnforked() const {
  constexpr omp::Clause Harmless[] = {
      omp::OMPC_collapse, omp::OMPC_default,     omp::OMPC_firstprivate,
      omp::OMPC_if,       omp::OMPC_lastprivate, omp::OMPC_order,
      omp::OMPC_private,  omp::OMPC_reduction,   omp::OMPC_safelen,
      omp::OMPC_schedule, omp::OMPC_shared,      omp::OMPC_simdlen};
  const Unit &Loop = R.innermost();
  if (!Body.All.isBounded())
    return "the body has a loop, a directive or an unknown call";
  if (Body.All.may(Effects::ObservesThreads))
    return "the body could tell which thread runs it";
  if (!R.Late.empty())
    return "an expression must be evaluated inside the team";
  if (!hasOnly(U, Harmless) || !hasOnly(Loop, Harmless) ||
      R.holds(U.Given.If) ||
      (Loop.Given.Schedule &&
       Loop.Given.Schedule->Kind == omp::OMP_SCHEDULE_Runtime))
    return "a clause asks for a real team";
  for (const Unit *Each : {&U, &Loop})
    for (const Private &P : Each->Privates) {
      if (!P.Var->isScalar() || P.Var->hasHooks() || P.Section ||
          P.IsOpenToTasks || P.IsConditional || (P.CopiesIn && P.CopiesOut))
        return "a private variable is more than a plain scalar";
      if (carriesState(R, P))
        return "a private variable carries a value from one iteration to the "
               "next";
    }
  return nullptr;
}

Obstacle
FastPathChooser::findObstacleToCountedBarrier(const Strategy *Team) const {
  if (!Team)
    return IsOrphaned;
  Effects InTeam = Analysis.find(*Team->R).All;
  InTeam |= describeDirective(*Team->R);
  return InTeam.may(Effects::LeavesWork)
             ? "the team may have tasks to run, a cancellation, or a barrier "
               "in a function that it calls"
             : nullptr;
}

void FastPathChooser::chooseForTeam() {
  S.CountsArrivals = !findObstacleToCountedBarrier(&S);
  S.OffersMemory |= Body.All.may(Effects::HasOrphanedLoop);
  const Unit &Inner = R.innermost();
  if (&Inner == &U + 1 &&
      (Inner.is(omp::Property::WorksharingLoop) ||
       Inner.kind() == omp::OMPD_loop) &&
      consider("run without a fork when its loop is short",
               findObstacleToUnforked()))
    S.MostUnforked = ForkCost / (uint64_t{Body.All.Cost} + 1);
}

/// Frond can answer the questions about teams that stand in the region itself.
Obstacle FastPathChooser::findObstacleToSharedThreads() const {
  if (Body.CalleeAsksForTeam || describeDirective(R).may(Effects::CallsUnknown))
    return "a function that it calls may ask the runtime for its team";
  return nullptr;
}

void FastPathChooser::chooseForBarrier() {
  // The join stands for the barrier, unless tasks may use the team's copies.
  if (S.End == EndBarrier::UnlessNowait && S.IsEndInternal &&
      S.Outer->CountsArrivals)
    S.End = EndBarrier::None;
  if (U.kind() == omp::OMPD_barrier || S.End == EndBarrier::Always ||
      (S.End == EndBarrier::UnlessNowait && !R.holds(U.Given.Nowait)))
    consider("wait on a counter, in a team of up to eight threads",
             findObstacleToCountedBarrier(S.findTeam()));
}

//===-- Loops -------------------------------------------------------------===//

/// Whether every way through the body of \p Loop leads to an `ordered` in it.
static bool alwaysMeetsOrdered(const Region &Loop) {
  SmallVector<const BasicBlock *> Starts = {Loop.Entry};
  // After `fuse`, an iteration may run any one of the bodies alone.
  for (const Region::Body &Copy : Loop.Bodies)
    Starts.push_back(Copy.Entry);
  return alwaysMeets(Loop, Starts, [](const Region &Child) {
    return Child.is(omp::OMPD_ordered) && Child.isAmongThreads();
  });
}

/// One in a called function would ask the runtime for its turn. An iteration
/// runs at most one, so there is none if each iteration runs one of the loop's.
bool FastPathChooser::seesEveryOrdered() const {
  auto HidesNone = [&](const Region *Child) {
    return Child->is(omp::OMPD_ordered) ||
           !Analysis.find(*Child).All.may(Effects::Binds);
  };
  return (!Body.CallsMayBind && all_of(R.Children, HidesNone)) ||
         alwaysMeetsOrdered(R);
}

Obstacle FastPathChooser::findObstacleToCounters() const {
  if (S.Schedule == omp::OMP_SCHEDULE_Runtime)
    return "its schedule is chosen at run time";
  if (!S.findTeam())
    return IsOrphaned;
  // Only cancellation lets a program get through loops so vast that the
  // counters would wrap around.
  if (S.isCancelled())
    return "it can be cancelled";
  if (R.hasOrderedBlocks(U) && !seesEveryOrdered())
    return "a function that it calls may have an 'ordered'";
  return nullptr;
}

Obstacle FastPathChooser::findObstacleToDoacross() const {
  if (Obstacle Why = findObstacleToCounters())
    return Why;
  if (S.Schedule == omp::OMP_SCHEDULE_Guided)
    return "under 'guided', an iteration's number does not tell its chunk";
  if (U.Given.Nowait)
    return "under 'nowait', one run could overtake the one before";
  return nullptr;
}

void FastPathChooser::chooseForLoop() {
  if (S.Shares == Sharing::RuntimeStatic) {
    consider("work out its static schedule inline", nullptr);
    S.Shares = Sharing::InlineStatic;
  } else if (S.Shares != Sharing::InlineStatic) {
    Obstacle Why = findObstacleToCounters();
    S.OrdersByCounter = !Why && R.hasOrderedBlocks(U);
    if (Why == IsOrphaned && !S.Home && Body.IsCalledFromRegion &&
        S.Schedule == omp::OMP_SCHEDULE_Dynamic && !U.Given.Ordered &&
        !S.isCancelled()) {
      consider(
          "claim chunks from counters, if the team that calls it offers any",
          nullptr);
      S.Shares = Sharing::Offered;
    } else if (consider(S.Schedule == omp::OMP_SCHEDULE_Static
                            ? "keep its order through a counter"
                            : "claim chunks from counters",
                        Why)) {
      S.Shares = S.Schedule == omp::OMP_SCHEDULE_Static ? Sharing::InlineStatic
                                                        : Sharing::Counters;
    }
  }
  // A thread may win several chunks in a row. If no iteration can take long,
  // taking them at once does no harm to the balance.
  if (S.Schedule == omp::OMP_SCHEDULE_Dynamic &&
      consider("claim several chunks at once",
               Body.All.isBounded()
                   ? nullptr
                   : "an iteration may take any length of time"))
    S.MostBatched = BatchCost / (uint64_t{Body.All.Cost} + 1);
  if (R.isDoacross(U))
    S.DoacrossByCounters = consider("track its iterations through counters",
                                    findObstacleToDoacross());
}

Obstacle FastPathChooser::findObstacleToSlots() const {
  const Strategy *Team = U.kind() == omp::OMPD_parallel ? &S : S.findTeam();
  if (!Team)
    return S.Binding == BindingSet::League ? "it is among teams" : IsOrphaned;
  // The slots serve again, so each thread must fill its own exactly once.
  if (Team->isCancelled())
    return "the team can be cancelled";
  if (U.Given.Nowait)
    return "under 'nowait', a thread could come back before its slot is read";
  uint64_t Bytes = 0;
  for (auto [P, How] : zip_equal(U.Privates, S.Privates)) {
    if (How.Merges != PrivateStrategy::InOrder)
      continue;
    if (P.Use != Private::Reduction || P.Var->hasHooks() || P.Section ||
        P.Allocate || How.IsOriginalPrivate)
      return "an item is not a plain variable with a built-in operator";
    std::optional<uint64_t> Own = findConstantBytes(P);
    if (!Own || *Own == 0 || *Own > MostSlotBytes - Bytes)
      return "its items are too large, or their size is not constant";
    Bytes += *Own;
  }
  return nullptr;
}

//===-- Tasks -------------------------------------------------------------===//

/// A merged task has nothing for the runtime to see to, and starts out as bytes
/// on the stack.
Obstacle FastPathChooser::findObstacleToMerging() const {
  constexpr omp::Clause Harmless[] = {
      omp::OMPC_affinity,     omp::OMPC_default,   omp::OMPC_final,
      omp::OMPC_firstprivate, omp::OMPC_if,        omp::OMPC_in_reduction,
      omp::OMPC_mergeable,    omp::OMPC_private,   omp::OMPC_replayable,
      omp::OMPC_shared,       omp::OMPC_threadset, omp::OMPC_untied};
  if (!hasOnly(U, Harmless))
    return "a clause needs the runtime";
  if (!S.isInnermost() || (Body.All.may(Effects::Binds) && !Body.IsInTaskCycle))
    return MayBind;
  uint64_t Bytes = 0;
  for (auto [P, How] : zip_equal(U.Privates, S.Privates)) {
    if (P.Var->hasHooks())
      return "a private variable has hooks";
    if (!P.startsFromOriginal() || How.StaysShared)
      continue;
    std::optional<uint64_t> Own = findConstantBytes(P);
    if (!Own || *Own > MostTaskBytes - Bytes)
      return "its firstprivate variables are too large, or their size is not "
             "constant";
    Bytes += *Own;
  }
  return nullptr;
}

void FastPathChooser::chooseForTask() {
  TaskPath Path =
      Body.IsInTaskCycle ? TaskPath::Recursive
      : Body.All.Cost <= TaskCost && !Body.All.may(Effects::ObservesThreads)
          ? TaskPath::Tiny
          : TaskPath::Timed;
  if (consider(Path == TaskPath::Recursive
                   ? "run as a call while its thread has enough tasks queued"
               : Path == TaskPath::Tiny
                   ? "run as a call"
                   : "run as a call once it has proved to be short",
               findObstacleToMerging()))
    S.Task = Path;
  auto IsTaskwait = [](const Region &Other) {
    return Other.is(omp::OMPD_taskwait) &&
           Other.innermost().Given.Depend.empty();
  };
  S.IsAwaited = S.Task == TaskPath::Recursive &&
                alwaysMeets(*R.Parent, R.Exit, IsTaskwait);
}

/// A few tasks can run all the chunks if nobody can tell where one task ends
/// and the next begins.
Obstacle FastPathChooser::findObstacleToSharedChunks() const {
  if (Body.All.may(Effects::Binds))
    return MayBind;
  if (U.Given.Nogroup)
    return "under 'nogroup', its tasks could outlive their counters";
  for (const Private &P : U.Privates)
    // Any other copy has no value when a task begins, so an old one will do.
    if (P.Var->hasHooks() || P.IsConditional ||
        (P.CopiesIn && carriesState(R, P)))
      return "a private variable could show where a task begins";
  return nullptr;
}

void FastPathChooser::run() {
  S.HasFastPaths = true;
  if (U.kind() == omp::OMPD_parallel)
    chooseForTeam();
  if (U.kind() == omp::OMPD_teams && U.Given.NumTeams)
    S.SharesThreadsAmongTeams =
        consider("run its teams on one thread for each processor",
                 findObstacleToSharedThreads());
  if (U.kind() == omp::OMPD_task)
    chooseForTask();
  if (U.kind() == omp::OMPD_taskloop)
    S.TasksShareChunks =
        consider("make a task for each thread, and have those share its chunks",
                 findObstacleToSharedChunks());
  if (S.TasksShareChunks && Body.All.isBounded() &&
      !Body.All.may(Effects::ObservesThreads))
    S.MostBatched = BatchCost / (uint64_t{Body.All.Cost} + 1);
  if (S.Shares != Sharing::None)
    chooseForLoop();
  if (any_of(S.Privates, [](const PrivateStrategy &P) {
        return P.Merges == PrivateStrategy::InOrder;
      }))
    S.ReducesInSlots = consider("leave its results in a slot for each thread",
                                findObstacleToSlots());
  chooseForBarrier();

  // A scalar is better off in a register, unless a child task looks for it.
  for (auto [P, How] : zip_equal(U.Privates, S.Privates))
    How.AccumulatesLocally |= P.Use == Private::TaskReduction &&
                              P.Var->isScalar() && !P.Var->hasHooks() &&
                              S.isInnermost() && !Body.All.may(Effects::Binds);
}

void chooseFastPaths(Strategy &S, const EffectsAnalysis &Effects,
                     bool Explains) {
  FastPathChooser(S, Effects, Explains).run();
}

} // namespace frond::ir
