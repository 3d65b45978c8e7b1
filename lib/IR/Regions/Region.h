//===- Region.h - The markers of a function, as a tree ----------*- C++ -*-===//

#ifndef FROND_LIB_IR_REGIONS_REGION_H
#define FROND_LIB_IR_REGIONS_REGION_H

#include "Markers/Kinds.h"
#include "Recipe/Recipe.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

#include <deque>
#include <map>

namespace frond::ir {

struct LoopPlan;

/// One directive. The root of a function's tree stands for the function, and
/// has no marker. The fields are grouped by the step that fills them in; after
/// the last, a region is only read.
struct Region {
  //===-- Discovered ------------------------------------------------------===//

  CallInst *Marker = nullptr;
  const Recipe *What = nullptr;
  SourceLocation Where;
  Region *Parent = nullptr;
  /// The nearest region from here outwards that is outlined, or the root.
  Region *Home = nullptr;
  /// In the order that control first meets them.
  SmallVector<Region *, 2> Children;
  unsigned Depth = 0;

  /// The start of the body, which a point lacks, and what follows the
  /// directive.
  BasicBlock *Entry = nullptr, *Exit = nullptr;
  /// The body's blocks, without those of nested regions.
  SmallVector<BasicBlock *, 4> Blocks;
  SmallVector<CallInst *, 2> Ends, Vars, CancelChecks;
  /// The calls of __frond_body and __frond_wants, and those of __frond_give.
  SmallVector<CallInst *, 2> Choices, Gives;

  //===-- Verified --------------------------------------------------------===//

  /// The arguments that the body gives. Each is poison, since nothing is known
  /// of it until it is emitted.
  std::map<unsigned, Value *> Late;
  /// Whether it is in the code for a late argument of its parent, and so runs
  /// in front of a leaf and not in the body.
  bool IsInLateArgument = false;
  /// Whether a `cancel` is aimed at its innermost leaf.
  bool IsCancelled = false;
  /// For an outlined region, the function's allocas that move in with it.
  SmallSetVector<AllocaInst *, 4> Locals;
  /// Null unless its loops are transformed.
  std::shared_ptr<LoopPlan> Plan;

  //===-- Prepared --------------------------------------------------------===//

  /// The copies of the body that the plan runs.
  struct Body {
    BasicBlock *Entry;
    SmallVector<CallInst *, 2> Ends;
  };
  SmallVector<Body, 0> Bodies;
  /// A copy of a late argument's code for each unit that needs it.
  struct LateCopy {
    const Unit *User;
    unsigned Argument;
    Region *Source;
  };
  SmallVector<LateCopy, 0> LateCopies;

  //===-- Questions -------------------------------------------------------===//

  bool isRoot() const { return !Marker; }
  const Unit &innermost() const { return What->Units.back(); }
  bool is(omp::Directive Leaf) const {
    return !isRoot() && innermost().kind() == Leaf;
  }

  /// The construct that this is directly in, once loops have been transformed.
  Region &around() const {
    bool IsLoop = !Parent->isRoot() && isTransformation(Parent->What->kind());
    return IsLoop ? Parent->around() : *Parent;
  }
  /// The construct that a `cancel` here is directly in.
  Region &cancelTarget() const {
    return around().is(omp::OMPD_section) ? *around().Parent : around();
  }

  Value *operand(unsigned Argument) const {
    if (auto Given = Late.find(Argument); Given != Late.end())
      return Given->second;
    return Marker->getArgOperand(NumFixedArguments + Argument);
  }
  /// The value of a literal, or of an argument that is an integer constant.
  std::optional<int64_t> constant(const Operand &Op) const;
  /// For a clause that must have a constant. It is 0 if the clause is absent.
  int64_t constant(const MaybeOperand &Op) const {
    return Op ? *constant(*Op) : 0;
  }
  /// Whether the clause is there, with a condition that is known to be true.
  bool holds(const MaybeOperand &Op) const {
    return Op && constant(*Op).value_or(0) != 0;
  }

  int64_t countCollapsed() const;
  /// Whether the loop's iterations wait for each other by `doacross`, and
  /// whether they may run `ordered` blocks.
  bool isDoacross(const Unit &U) const;
  bool hasOrderedBlocks(const Unit &U) const;
  /// For `ordered`, whether it orders more than the lanes of a simd loop.
  bool isAmongThreads() const {
    return holds(innermost().Given.Threads) || !holds(innermost().Given.Simd);
  }
  /// For `loop`, what `bind` says, or else the construct directly around it.
  omp::BindKind findLoopBinding() const;

  /// The directives of this kind that are directly in it.
  auto children(omp::Directive Leaf) const {
    return make_filter_range(
        Children, [Leaf](const Region *Child) { return Child->is(Leaf); });
  }
  /// Visits the region and all inside it, outer ones first.
  template <typename Function> void forEachRegion(Function &&Visit) {
    Visit(*this);
    for (Region *Child : Children)
      Child->forEachRegion(Visit);
  }
};

/// Recipes by the strings that they were made from.
using RecipeCache =
    DenseMap<std::pair<const Value *, const Value *>, std::unique_ptr<Recipe>>;

struct RegionTree {
  /// An edge from a region to a dead end that another region reaches too.
  struct SharedDeadEnd {
    Region *From;
    BasicBlock *Source, *Target;
  };

  RegionTree(Function &Fn, bool HasFastPaths)
      : Fn(&Fn), Name(Fn.getName()), HasFastPaths(HasFastPaths), Regions(1) {}

  Region &root() { return Regions.front(); }
  /// Gives \p Fault the location of \p R.
  Error place(const Region &R, Error Fault) const {
    return placeFault(std::move(Fault), R.Where, Name);
  }
  Error error(const Region &R, ErrorKind Kind, const Twine &Message) const {
    return place(R, fault(Kind, Message));
  }
  /// Readies it for another discovery.
  void forgetRegions() {
    Regions.assign(1, {});
    Owner.clear();
    SharedDeadEnds.clear();
  }

  Function *Fn;
  StringRef Name;
  bool HasFastPaths;
  std::deque<Region> Regions;
  /// Has no entry for a block that control cannot reach.
  DenseMap<const BasicBlock *, Region *> Owner;
  std::vector<SharedDeadEnd> SharedDeadEnds;
  /// The markers that stand for only one of their recipe's parts.
  DenseMap<const Value *, unsigned> PartOf;
};

/// What a message calls \p V.
std::string describe(const Value &V);

} // namespace frond::ir

#endif // FROND_LIB_IR_REGIONS_REGION_H
