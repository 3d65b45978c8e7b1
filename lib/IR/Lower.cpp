//===- Lower.cpp - From markers to calls of libomp ------------------------===//

#include "frond/IR/Lower.h"

#include "Lowering.h"
#include "TaskMerger.h"
#include "Transform/Apply.h"
#include "Transform/Plan.h"
#include "VectorVariants.h"

namespace frond::ir {

char LoweringError::ID;

void LoweringError::log(raw_ostream &OS) const {
  if (!File.empty())
    OS << File << ':' << Line << ':' << Column << ": ";
  else if (!Function.empty())
    OS << "in function '" << Function << "': ";
  OS << Message;
}

std::error_code LoweringError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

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
                                "and with the type that is specified for it");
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

Error lowerMarkers(Module &M) {
  SmallVector<Function *, 8> Markers;
  SmallPtrSet<const Function *, 8> Callers;
  if (Error Err = findMarkers(M, Markers, Callers))
    return Err;

  std::vector<SimdDeclaration> Annotated;
  if (Error Err = readAnnotations(M).moveInto(Annotated))
    return Err;

  RecipeCache Recipes;
  std::deque<RegionTree> Trees;
  Error Faults = Error::success();
  for (Function &Fn : M) {
    if (!Callers.contains(&Fn))
      continue;
    RegionTree &Tree = Trees.emplace_back(Fn);
    Error Err = discoverRegions(Tree, Recipes);
    if (!Err)
      Err = hasParts(Tree) ? checkParts(Tree, Recipes) : verifyRegions(Tree);
    Faults = joinErrors(std::move(Faults), std::move(Err));
  }
  if (Faults)
    return Faults;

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
  EffectsAnalysis Effects(Trees);
  Runtime RTL(M);
  TaskMerger Merger(M, RTL, Effects);
  for (; !Trees.empty(); Trees.pop_front())
    Lowering::lowerFunction(Trees.front(), RTL, Merger);
  Merger.finish();
  eraseLeftovers(Markers, Strings);
  return Error::success();
}

} // namespace frond::ir
