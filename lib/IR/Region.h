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

namespace frond::ir {

/// The version, two strings and a location come before a marker's operands.
inline constexpr unsigned NumFixedArguments = 6;

enum class MarkerKind : uint8_t { Region, Point, End, Var, Cancelled, None };

FunctionType *getMarkerType(MarkerKind Kind, LLVMContext &Context);
StringRef getMarkerName(MarkerKind Kind);
MarkerKind classifyMarker(const Instruction &I);
/// Whether \p Address, which may be null, is a thread-local global itself.
bool isThreadLocal(const Value *Address);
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

  /// The construct that a `cancel` here is directly in.
  Region &cancelTarget() const {
    return Parent->is(omp::OMPD_section) ? *Parent->Parent : *Parent;
  }

  Value *operand(unsigned Argument) const {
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

  explicit RegionTree(Function &Fn) : Fn(&Fn), Regions(1) {}

  Region &root() { return Regions.front(); }
  Error error(const Region &R, const Twine &Message) const {
    return make_error<LoweringError>(R.Where, Fn->getName(), Message);
  }

  Function *Fn;
  std::deque<Region> Regions;
  /// Has no entry for a block that control cannot reach.
  DenseMap<const BasicBlock *, Region *> Owner;
  std::vector<SharedDeadEnd> SharedDeadEnds;
};

/// The steps that a function goes through, in order. Only the first two can
/// fail, and they change nothing.
Error discoverRegions(RegionTree &Tree, RecipeCache &Recipes);
Error verifyRegions(RegionTree &Tree);
void prepareRegions(RegionTree &Tree);

} // namespace frond::ir

#endif // FROND_LIB_IR_REGION_H
