//===- Region.h - The markers of a function, as a tree ----------*- C++ -*-===//

#ifndef FROND_LIB_IR_REGION_H
#define FROND_LIB_IR_REGION_H

#include "Effects.h"
#include "Recipe.h"

#include "frond/IR/Lower.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"

#include <deque>
#include <map>

namespace frond::ir {

/// The version, two strings and a location come before a marker's operands.
inline constexpr unsigned NumFixedArguments = 6;

enum class MarkerKind : uint8_t {
  Region,
  Point,
  End,
  Var,
  Cancelled,
  Body,
  Wants,
  Give,
  None
};

struct LoopPlan;

FunctionType *getMarkerType(MarkerKind Kind, LLVMContext &Context);
StringRef getMarkerName(MarkerKind Kind);
MarkerKind classifyMarker(const Instruction &I);
/// Whether \p Marker keeps the rule that follows.
bool isBranchedOn(const CallInst &Marker);
inline constexpr StringLiteral BranchRule =
    " must be followed at once by a branch on its result, which has no other "
    "use";
/// Whether \p Address, which may be null, is a thread-local global itself.
bool isThreadLocal(const Value *Address);
/// The blocks from \p First on, if they lead straight to an `unreachable` and
/// have no phi or marker, or else none. Regions may share such blocks.
SmallVector<BasicBlock *, 2> listDeadEnd(BasicBlock &First);
/// What a message calls \p V.
std::string describe(const Value &V);

/// One directive. The root of a function's tree stands for the function, and
/// has no marker.
struct Region {
  CallInst *Marker = nullptr;
  const Recipe *What = nullptr;
  SourceLocation Where;
  Region *Parent = nullptr;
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

  /// For transformed loops, their plan and the copies of the body that it runs.
  struct Body {
    BasicBlock *Entry;
    SmallVector<CallInst *, 2> Ends;
  };
  std::shared_ptr<LoopPlan> Plan;
  SmallVector<Body, 0> Bodies;

  /// The arguments that the body gives. Each is poison until the lowering comes
  /// to a unit that needs it, and has emitted that unit's copy of its code.
  std::map<unsigned, Value *> Late;
  struct Prelude {
    const Unit *User;
    unsigned Argument;
    Region *Source;
  };
  SmallVector<Prelude, 0> Preludes;
  /// Whether it is in the code for a late argument of its parent, and so runs
  /// in front of a leaf and not in the body.
  bool IsInLateArgument = false;

  /// The nearest region from here outwards that is outlined, or the root.
  Region *Home = nullptr;
  /// For an outlined region, the function's allocas that move in with it.
  SmallSetVector<AllocaInst *, 4> Locals;
  /// Whether a `cancel` is aimed at its innermost leaf.
  bool IsCancelled = false;

  /// What the body may do, with all that is in it or is called from it.
  Effects Does = Effects::unknown();
  /// Does.Binds, without the directives in it.
  bool CallsMayBind = true;
  /// Whether it lies on a cycle of calls that a task is part of.
  bool IsInTaskCycle = false;
  /// Whether some region of the module leads to a call of its function.
  bool IsCalledFromRegion = false;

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
  /// The value of a literal, or of a name that stands for an integer constant.
  std::optional<int64_t> constant(StringRef Text) const;
  /// The constant in a clause; \p Bare if it has none, 0 if it is not there.
  int64_t constant(const Unit &U, omp::Clause Kind, int64_t Bare = 1) const;
  /// Whether the loop's iterations wait for each other by `doacross`.
  bool isDoacross(const Unit &U) const;

  /// For `ordered`, whether it orders more than the lanes of a simd loop.
  bool isAmongThreads() const {
    return constant(innermost(), omp::OMPC_threads) != 0 ||
           constant(innermost(), omp::OMPC_simd) == 0;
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

  explicit RegionTree(Function &Fn) : Fn(&Fn), Name(Fn.getName()), Regions(1) {}

  Region &root() { return Regions.front(); }
  Error error(const Region &R, const Twine &Message) const {
    return make_error<LoweringError>(R.Where, Name, Message);
  }
  /// Readies it for another discovery.
  void forgetRegions() {
    Regions.assign(1, {});
    Owner.clear();
    SharedDeadEnds.clear();
  }

  Function *Fn;
  StringRef Name;
  std::deque<Region> Regions;
  /// Has no entry for a block that control cannot reach.
  DenseMap<const BasicBlock *, Region *> Owner;
  std::vector<SharedDeadEnd> SharedDeadEnds;
  /// The markers that stand for only one of their recipe's parts.
  DenseMap<const Value *, unsigned> PartOf;
};

/// The steps that a function goes through, in order. Only the first two can
/// fail, and they change nothing.
Error discoverRegions(RegionTree &Tree, RecipeCache &Recipes);
Error verifyRegions(RegionTree &Tree);
void prepareRegions(RegionTree &Tree);
/// The first part of preparing: no edge leaves a body, and no block is dead.
void cutOffEnds(RegionTree &Tree);

} // namespace frond::ir

#endif // FROND_LIB_IR_REGION_H
