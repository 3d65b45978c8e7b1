//===- Effects.h - What a body may do, and what it costs --------*- C++ -*-===//
//
// The fast paths are safe only for some bodies. This looks through the calls
// that stay in the module, and assumes the worst of those that do not.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_ANALYSIS_EFFECTS_H
#define FROND_LIB_IR_ANALYSIS_EFFECTS_H

#include "Regions/Region.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"

#include <deque>

namespace frond::ir {

struct Effects {
  static constexpr uint32_t Unbounded = UINT32_MAX;

  enum Kind : uint8_t {
    None = 0,
    /// A directive or a routine that binds to the task or the team. Of the
    /// directives only `atomic`, `critical`, `flush`, `scan` and `simd` do not.
    Binds = 1,
    /// It can tell which thread runs it, or what runs beside it.
    ObservesThreads = 2,
    /// It leaves a task or a cancellation for the team's next barrier.
    LeavesWork = 4,
    /// A function whose code is not known, which may be any OpenMP routine.
    CallsUnknown = 8,
    /// It asks for the team's number or the league's size.
    AsksForTeam = 16,
    /// Unlike the others, this is set only where it is known: a dynamic loop
    /// whose `parallel` is in another function.
    HasOrphanedLoop = 32,
    /// It starts a team or a league. This too is set only where it is known.
    Forks = 64,
  };
  static constexpr Effects unknown() {
    return {Binds | ObservesThreads | LeavesWork | CallsUnknown | AsksForTeam,
            Unbounded};
  }

  bool may(unsigned AnyOf) const { return (Kinds & AnyOf) != 0; }
  bool isBounded() const { return Cost != Unbounded; }
  Effects &operator|=(const Effects &Other);

  unsigned Kinds = 0;
  /// An upper estimate of its instructions, unless it loops.
  uint32_t Cost = 0;
};

/// What is known of a region's body.
struct BodyEffects {
  /// With all that is in it or is called from it.
  Effects All = Effects::unknown();
  /// Of the functions that it calls, without the directives in it.
  bool CallsMayBind = true;
  /// Whether a function that it calls, at any depth, may ask for the team.
  bool CalleeAsksForTeam = true;
  /// Whether it lies on a cycle of calls that a task is part of.
  bool IsInTaskCycle = false;
  /// Whether some region of the module leads to a call of its function.
  bool IsCalledFromRegion = false;
};

/// What the directive \p R itself does, without its body.
Effects describeDirective(const Region &R);

enum class LeagueQuery : uint8_t { None, TeamNum, NumTeams };
/// Whether \p I is a plain call of omp_get_team_num or omp_get_num_teams.
LeagueQuery classifyLeagueQuery(const Instruction &I);

class EffectsAnalysis {
public:
  /// The regions are prepared, but not yet lowered. In a function without fast
  /// paths, only `target` regions are looked at.
  explicit EffectsAnalysis(std::deque<RegionTree> &Trees);

  BodyEffects find(const Region &R) const;

  /// These two are for functions that the regions call.
  bool mayBind(const Function &Fn) const;
  bool isInTaskCycle(const Function &Fn) const;

  /// A function, or a region without those inside it.
  struct Node {
    Function *Fn = nullptr;
    Region *Body = nullptr;
    /// Without, and then with, what it leads to.
    Effects Own, All;
    SmallVector<Node *, 2> Next;
    bool IsInTaskCycle = false;
  };

private:
  Node &getNode(Function &Fn);
  Node &getNode(Region &R);
  void scan(Node &N);
  void scanCall(Node &N, CallBase &Call);
  Effects describeDeclaration(const Function &Fn);
  void propagate(Node &Root);

  SmallDenseMap<const Function *, RegionTree *> TreeOf;
  std::deque<Node> Nodes;
  SmallDenseMap<const Function *, Node *> NodeOf;
  SmallDenseMap<const Region *, Node *> NodeOfRegion;
  std::optional<TargetLibraryInfoImpl> Library;
  /// For copies of declarations, which LLVM describes by adding attributes.
  std::unique_ptr<Module> Scratch;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_ANALYSIS_EFFECTS_H
