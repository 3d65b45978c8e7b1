//===- Lower.cpp - From markers to calls of libomp ------------------------===//
//
// The phases, in order. docs/architecture.md follows a program through them.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Explain.h"
#include "Constructs/Constructs.h"
#include "Host/Fast/FastHost.h"
#include "Regions/Steps.h"
#include "Support/Target.h"
#include "Transform/Plan.h"
#include "VectorABI/VectorVariants.h"

#include "frond/IR/Lower.h"

namespace frond::ir {

static Error checkStrings(StringRef Directive, StringRef Signature) {
  std::unique_ptr<Recipe> What;
  if (Error Err = Recipe::create(Directive, Signature).moveInto(What))
    return Err;
  for (const std::unique_ptr<Recipe> &Part : What->Parts)
    if (Error Err = checkPlan(*Part))
      return Err;
  return What->isTransformed() ? checkPlan(*What) : Error::success();
}

Error checkMarker(StringRef Directive, StringRef Signature) {
  return placeFault(checkStrings(Directive, Signature), {}, "");
}

/// Collects the markers' declarations, and the functions that call them.
static Error findMarkers(Module &M, SmallVectorImpl<Function *> &Markers,
                         SmallPtrSetImpl<const Function *> &Callers) {
  for (unsigned I = 0; I != static_cast<unsigned>(MarkerKind::None); ++I) {
    auto Kind = static_cast<MarkerKind>(I);
    Function *Marker = M.getFunction(getMarkerName(Kind));
    if (!Marker)
      continue;
    Markers.push_back(Marker);
    FunctionType *Type = getMarkerType(Kind, M.getContext());
    for (const Use &U : Marker->uses()) {
      const auto *Call = dyn_cast<CallInst>(U.getUser());
      const auto *User = dyn_cast<Instruction>(U.getUser());
      if (!Call || !Call->isCallee(&U) || Call->getFunctionType() != Type ||
          !Marker->isDeclaration())
        return make_error<LoweringError>(
            SourceLocation(), User ? User->getFunction()->getName() : "",
            Marker->getName() + " can only be declared and called, with `call` "
                                "and with the type that is specified for it",
            ErrorKind::BadMarker);
      Callers.insert(Call->getFunction());
    }
  }
  return Error::success();
}

/// Erases the markers' declarations and strings, which nothing uses any more.
static void eraseLeftovers(ArrayRef<Function *> Markers,
                           const SmallPtrSetImpl<Value *> &Strings) {
  for (Function *Marker : Markers)
    Marker->eraseFromParent();
  for (Value *String : Strings)
    if (auto *Global = dyn_cast<GlobalVariable>(String);
        Global && Global->hasLocalLinkage() && Global->use_empty())
      Global->eraseFromParent();
}

/// Those that run their body as it is, on one thread, suit any flat memory.
static bool needsRuntime(const Region &R) {
  return any_of(R.What->Units, [&](const Unit &U) {
    return !(isTransformation(U.kind()) ||
             is_contained({omp::OMPD_assume, omp::OMPD_scan, omp::OMPD_simd},
                          U.kind()) ||
             (U.kind() == omp::OMPD_ordered && R.What->hasBody() &&
              !R.isAmongThreads()));
  });
}

static Error checkTarget(const RegionTree &Tree) {
  const Module &M = *Tree.Fn->getParent();
  std::optional<std::string> Why = checkHostTarget(M);
  if (!Why)
    return Error::success();
  const DataLayout &Layout = M.getDataLayout();
  bool IsFlat = Layout.getAllocaAddrSpace() == 0 &&
                Layout.getProgramAddressSpace() == 0 &&
                Layout.getDefaultGlobalsAddressSpace() == 0;
  for (const Region &R : drop_begin(Tree.Regions))
    if (!IsFlat || !R.What->Parts.empty() || needsRuntime(R))
      return Tree.error(R, ErrorKind::UnsupportedTarget,
                        R.What->name() + " " + *Why);
  return Error::success();
}

/// All that can fail. It changes no IR.
static Error readFunction(RegionTree &Tree, RecipeCache &Recipes) {
  if (Error Err = discoverRegions(Tree, Recipes))
    return Err;
  if (Error Err = checkTarget(Tree))
    return Err;
  return hasParts(Tree) ? checkParts(Tree, Recipes) : verifyRegions(Tree);
}

/// A race detector knows libomp's synchronisation, but not that of a fast path.
static bool allowsFastPaths(const Function &Fn) {
  return !Fn.hasOptNone() && !Fn.hasFnAttribute(Attribute::SanitizeThread);
}

/// Chooses a strategy for each unit, and emits it.
static void emitFunctions(Module &M, std::deque<RegionTree> &Trees,
                          const LoweringOptions &Options) {
  EffectsAnalysis Effects(Trees);
  std::unique_ptr<Backend> Runtime =
      any_of(Trees, std::mem_fn(&RegionTree::HasFastPaths))
          ? std::make_unique<FastHost>(M, Effects)
          : std::make_unique<Host>(M);
  bool HasRemarks = Options.Remarks && wantsRemarks(M.getContext());
  for (; !Trees.empty(); Trees.pop_front()) {
    RegionTree &Tree = Trees.front();
    Strategies Chosen(Tree, Effects, /*Explains=*/HasRemarks || Options.Dump);
    if (HasRemarks)
      emitRemarks(Chosen);
    if (Options.Dump)
      dump(Tree, Chosen, *Options.Dump);
    Lowering::lowerFunction(Tree, Chosen, *Runtime, lowerConstruct);
  }
  Runtime->finishModule();
}

Error lowerMarkers(Module &M, const LoweringOptions &Options) {
  SmallVector<Function *, 8> Markers;
  SmallPtrSet<const Function *, 8> Callers;
  if (Error Err = findMarkers(M, Markers, Callers))
    return Err;
  std::vector<SimdDeclaration> Annotated;
  if (Error Err = readAnnotations(M).moveInto(Annotated))
    return Err;

  bool LacksLayout = !Callers.empty() && M.getDataLayout().isDefault();
  if (LacksLayout)
    ensureDataLayout(M);
  RecipeCache Recipes;
  std::deque<RegionTree> Trees;
  Error Faults = Error::success();
  for (Function &Fn : M)
    if (Callers.contains(&Fn))
      Faults = joinErrors(
          std::move(Faults),
          readFunction(
              Trees.emplace_back(Fn, Options.FastPaths && allowsFastPaths(Fn)),
              Recipes));
  if (Faults) {
    if (LacksLayout)
      M.setDataLayout("");
    return Faults;
  }

  for_each(Annotated, addVectorVariants);
  eraseAnnotations(M);
  SmallPtrSet<Value *, 8> Strings;
  for (RegionTree &Tree : Trees) {
    for (const Region &R : drop_begin(Tree.Regions))
      for (unsigned Argument : {1, 2, 3})
        if (Value *String = R.Marker->getArgOperand(Argument);
            isa<GlobalVariable>(String))
          Strings.insert(String);
    if (hasParts(Tree))
      cantFail(separateParts(Tree, Recipes));
    prepareRegions(Tree);
  }
  emitFunctions(M, Trees, Options);
  eraseLeftovers(Markers, Strings);
  return Error::success();
}

} // namespace frond::ir
