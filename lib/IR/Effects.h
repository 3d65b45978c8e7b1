//===- Effects.h - What a body may do, and what it costs --------*- C++ -*-===//
//
// The fast paths are safe only for some bodies. This looks through the calls
// that stay in the module, and assumes the worst of those that do not.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_EFFECTS_H
#define FROND_LIB_IR_EFFECTS_H

#include "Signature.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Analysis/TargetLibraryInfo.h"

#include <deque>

namespace frond::ir {

struct Region;
struct RegionTree;

struct Effects {
  static constexpr uint32_t Unbounded = UINT32_MAX;
  static constexpr Effects unknown() { return {true, true, Unbounded, true}; }

  /// It may run a directive or a routine that binds to the task or the team.
  bool Binds = false;
  /// It may tell which thread runs it, or what runs beside it.
  bool Interacts = false;
  /// An upper estimate of its instructions, unless it loops.
  uint32_t Cost = 0;
  /// It may leave a task or a cancellation for the team's next barrier.
  bool Defers = false;
  /// It is known to lead to a dynamic loop whose `parallel` is out of sight.
  bool HasOrphanedLoop = false;

  bool isBounded() const { return Cost != Unbounded; }
  Effects &operator|=(const Effects &Other);
};

/// Effects::Defers, for the directive \p R without its body.
bool defersWork(const Region &R);

/// Whether speed is wanted of \p Fn, more than code that a debugger or a race
/// detector can follow.
bool takesShortcuts(const Function &Fn);

/// Whether control can go round in \p Blocks.
bool hasCycle(ArrayRef<BasicBlock *> Blocks);

class EffectsAnalysis {
public:
  /// Sets the effects of the regions, which are prepared but not yet lowered.
  explicit EffectsAnalysis(std::deque<RegionTree> &Trees);

  /// The rest is for functions that the regions call.
  bool mayBind(const Function &Fn) const;
  /// Whether \p Fn lies on a cycle of calls that a task is part of.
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
  Effects describeDeclaration(Function &Fn);
  void propagate(Node &Root);

  SmallDenseMap<const Function *, RegionTree *> TreeOf;
  std::deque<Node> Nodes;
  SmallDenseMap<const Function *, Node *> NodeOf;
  SmallDenseMap<const Region *, Node *> NodeOfRegion;
  std::optional<TargetLibraryInfoImpl> Library;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_EFFECTS_H
