//===- Strategy.cpp - What any lowering of a unit must know ---------------===//

#include "Analysis/FastPaths.h"
#include "Analysis/Ownership.h"

namespace frond::ir {

/// Walks the units of a function from the outside in.
class Chooser {
public:
  Chooser(Strategies &Result, const RegionTree &Tree,
          const EffectsAnalysis &Effects, bool Explains)
      : Result(Result), Tree(Tree), Analysis(Effects), Owners(Tree),
        Explains(Explains) {}

  void visitChildren(const Region &Parent, const Strategy *Around);

private:
  void choose(Strategy &S);
  void choosePrivate(Strategy &S, const Private &P);
  void chooseTargetEntry(Strategy &S);

  Strategies &Result;
  const RegionTree &Tree;
  const EffectsAnalysis &Analysis;
  Ownership Owners;
  bool Explains;
};

static BindingSet findBinding(const Strategy &S) {
  const Unit &U = *S.U;
  if (U.kind() == omp::OMPD_loop) {
    omp::BindKind Bind = S.R->findLoopBinding();
    return Bind == omp::OMP_BIND_teams      ? BindingSet::League
           : Bind == omp::OMP_BIND_parallel ? BindingSet::Team
                                            : BindingSet::Thread;
  }
  if (U.kind() == omp::OMPD_teams || U.kind() == omp::OMPD_distribute)
    return BindingSet::League;
  return U.kind() == omp::OMPD_parallel || U.is(omp::Property::Worksharing)
             ? BindingSet::Team
             : BindingSet::Thread;
}

static bool isWorksharing(const Strategy &S) {
  return S.Binding == BindingSet::Team && S.U->kind() != omp::OMPD_parallel;
}

/// Whether it is the last leaf of a compound whose team or league ends with it.
static bool endsItsTeam(const Strategy &S) {
  return S.Outer && S.Outer->R == S.R && S.isInnermost() &&
         S.Outer->U->kind() == (S.Binding == BindingSet::League
                                    ? omp::OMPD_teams
                                    : omp::OMPD_parallel);
}

/// Integers come out the same in any order.
static bool hasAtomicCombiner(const Region &R, const Private &P) {
  constexpr omp::Word Operators[] = {omp::OMPW_add,    omp::OMPW_bit_and,
                                     omp::OMPW_bit_or, omp::OMPW_bit_xor,
                                     omp::OMPW_max,    omp::OMPW_min};
  const VarSpec &Var = *P.Var;
  uint64_t Bytes = Var.Element.Size / 8;
  return Var.Element.isInteger() && Bytes <= 8 && !Var.hasHooks() &&
         Var.Alignment.value_or(Align(Bytes)) >= Bytes &&
         findConstantCount(R, P) == 1 &&
         is_contained(Operators, normalizeOperator(P.Operator, Var.Element));
}

void Chooser::choosePrivate(Strategy &S, const Private &P) {
  PrivateStrategy &How = S.Privates.emplace_back();
  const Unit &U = *S.U;
  How.StaysShared = P.IsImplicit && Owners.isShared(S, *P.Var);
  How.IsReadBeforeLeague = P.advances() && S.Binding == BindingSet::League &&
                           S.Home && S.Home->U->kind() == omp::OMPD_teams &&
                           Owners.isShared(S, *P.Var);
  // A copy from an allocator needs a taskgroup so that child tasks find it, and
  // that would hide the group which the task may have to cancel.
  How.AccumulatesLocally =
      P.Use == Private::TaskReduction && P.Allocate && !S.isCancelled();

  bool IsOwnedByEach = P.isReduced() && S.Binding != BindingSet::Thread &&
                       !isOutlined(U.kind()) && Owners.isPrivate(S, P);
  How.IsOriginalPrivate = IsOwnedByEach && U.is(omp::Property::Worksharing);
  if (P.IsConditional)
    How.Merges = U.kind() == omp::OMPD_taskloop    ? PrivateStrategy::UnderLock
                 : S.Binding == BindingSet::Thread ? PrivateStrategy::Alone
                                                   : PrivateStrategy::InOrder;
  if (P.Use != Private::Reduction)
    return;
  // In `distribute simd` a reduction is the simd loop's, and so the team's own.
  if (S.Binding == BindingSet::Thread || U.kind() == omp::OMPD_distribute ||
      (IsOwnedByEach && !How.IsOriginalPrivate))
    How.Merges = PrivateStrategy::Alone;
  else if (!How.IsOriginalPrivate && hasAtomicCombiner(*S.R, P))
    How.Merges = PrivateStrategy::Atomic;
  // The program may need the memory back, or destroy its allocator, at once.
  else if (P.Allocate && U.Given.Nowait && !How.IsOriginalPrivate)
    How.Merges = PrivateStrategy::UnderLock;
  else
    How.Merges = PrivateStrategy::InOrder;
}

static void chooseSharing(Strategy &S) {
  const Unit &U = *S.U;
  const Clauses &Given = U.Given;
  bool IsLoop =
      omp::getDirectiveAssociation(U.kind()) == omp::Association::LoopNest;
  // A scan cuts its loop into chunks of its own.
  if (S.Binding == BindingSet::Thread || U.hasPrivate(Private::Scan) ||
      !(IsLoop || U.kind() == omp::OMPD_sections))
    return;
  if (Given.Schedule && !Given.IsReproducible &&
      Given.Schedule->Kind != omp::OMP_SCHEDULE_Auto)
    S.Schedule = Given.Schedule->Kind;
  // A conditional lastprivate keeps only the latest of a thread's assignments.
  S.IsMonotonic = Given.Ordered ||
                  (Given.Schedule && Given.Schedule->IsMonotonic) ||
                  any_of(U.Privates, std::mem_fn(&Private::IsConditional));

  // libomp's own distribute fails outside a league, where an orphan may be.
  if (S.Binding == BindingSet::League)
    S.Shares = S.Home && S.Home->U->kind() == omp::OMPD_teams
                   ? Sharing::RuntimeStatic
                   : Sharing::InlineStatic;
  else if (S.Schedule == omp::OMP_SCHEDULE_Static && !S.R->hasOrderedBlocks(U))
    S.Shares = Sharing::RuntimeStatic;
  // libomp's dispatcher needs every thread. One that has cancelled its team may
  // skip a `nowait` loop, so such a team offers counters in its place.
  else if (Given.Nowait && !Given.Ordered &&
           (!S.Home || (S.findTeam() && S.Home->isCancelled())))
    S.Shares = Sharing::Offered;
  else
    S.Shares = Sharing::Dispatched;
}

/// Whether a thread could write the original while another has yet to read it.
/// Results that are merged in order wait for all threads anyway.
static bool writesWhatOthersRead(const Private &P) {
  return (P.CopiesIn && (P.CopiesOut || P.IsConditional)) || P.advances() ||
         (P.Use == Private::Scan && P.Var->Hooks[IdentityHook]);
}

/// Whether the threads use memory on the stack of one of them.
static bool usesOthersStack(const Strategy &S) {
  bool NeedsTeamMemory = S.U->hasPrivate(Private::Scan);
  for (const PrivateStrategy &P : S.Privates) {
    if (P.IsOriginalPrivate)
      return true;
    NeedsTeamMemory |=
        P.Merges == PrivateStrategy::InOrder && !S.U->Given.Nowait;
  }
  return !S.U->Given.CopyPrivate.empty() || (NeedsTeamMemory && !S.findTeam());
}

static void chooseBarriers(Strategy &S) {
  const Unit &U = *S.U;
  S.WaitsAfterCopyIn = any_of(U.Privates, writesWhatOthersRead);
  // The join stands for the barrier of a compound's last leaf, but tasks that
  // are still to run may use the team's private copies.
  S.IsEndInternal = endsItsTeam(S) || !U.Given.CopyPrivate.empty();
  if (usesOthersStack(S) || S.isCancelled())
    S.End = EndBarrier::Always;
  else if (!endsItsTeam(S) || !S.Outer->U->Privates.empty())
    S.End = EndBarrier::UnlessNowait;
}

/// To be asked once the sharing is settled.
static bool needsWholeTeam(const Strategy &S) {
  return S.Shares == Sharing::Dispatched || S.isCancelled() ||
         S.U->Given.Ordered || S.WaitsAfterCopyIn ||
         S.U->hasPrivate(Private::Scan) || usesOthersStack(S);
}

void Chooser::chooseTargetEntry(Strategy &S) {
  Effects Inside = Analysis.find(*S.R).All;
  if (!S.isInnermost())
    Inside |= describeDirective(*S.R);
  // A team of one hides neither the league nor the active teams around it.
  S.Entry =
      Inside.may(Effects::CallsUnknown | Effects::AsksForTeam | Effects::Forks)
          ? TargetEntry::InitialTask
      : Inside.may(Effects::Binds | Effects::ObservesThreads)
          ? TargetEntry::TeamOfOne
          : TargetEntry::Call;
  // In a team of one, only a task keeps the region's tasks from their siblings.
  S.NeedsTargetTask =
      S.U->Given.Nowait || !S.U->Given.Depend.empty() ||
      (S.Entry == TargetEntry::TeamOfOne && Inside.may(Effects::Binds));
}

void Chooser::choose(Strategy &S) {
  const Unit &U = *S.U;
  S.Binding = findBinding(S);
  for (const Private &P : U.Privates)
    choosePrivate(S, P);
  // Combining early would change an original that others have yet to read.
  S.IsLastReduction =
      (isOutlined(U.kind()) || endsItsTeam(S)) &&
      none_of(U.Privates, [](const Private &P) {
        return P.Var->Hooks[IdentityHook] || (P.IsConditional && P.CopiesIn);
      });
  S.OffersMemory = U.kind() == omp::OMPD_parallel && S.isCancelled();
  chooseSharing(S);
  if (isWorksharing(S))
    chooseBarriers(S);
  if (U.kind() == omp::OMPD_target)
    chooseTargetEntry(S);

  if (Tree.HasFastPaths)
    chooseFastPaths(S, Analysis, Explains);
  else if (Explains && !S.Outer)
    S.Decisions.push_back(
        {"take fast paths", "they are off for this function"});
  // OpenMP lets a cancelled team call only constructs that have `nowait`.
  bool MayLackThreads =
      S.findTeam() ? S.Home->isCancelled() : !S.Home && U.Given.Nowait;
  S.StartsWithBarrier = isWorksharing(S) && MayLackThreads && needsWholeTeam(S);
}

void Chooser::visitChildren(const Region &Parent, const Strategy *Around) {
  for (auto [Number, R] : enumerate(Parent.Children)) {
    SmallVector<Strategy, 0> &Units =
        Result.All.emplace_back(R->What->Units.size());
    Result.First[R] = Units.data();
    Units.front().SectionNumber = Number;
    const Strategy *Outer = Around;
    for (auto [S, U] : zip_equal(Units, R->What->Units)) {
      S.R = R;
      S.U = &U;
      S.Outer = Outer;
      S.Home = !Outer || isOutlined(Outer->U->kind()) ? Outer : Outer->Home;
      for (const Region::LateCopy &Late : R->LateCopies)
        if (Late.User == &U)
          visitChildren(*Late.Source, Outer);
      choose(S);
      Outer = &S;
    }
    visitChildren(*R, Outer);
  }
}

Strategies::Strategies(RegionTree &Tree, const EffectsAnalysis &Effects,
                       bool Explains) {
  Chooser(*this, Tree, Effects, Explains).visitChildren(Tree.root(), nullptr);
}

} // namespace frond::ir
