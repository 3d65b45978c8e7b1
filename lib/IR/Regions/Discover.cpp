//===- Discover.cpp - Finding the regions of a function -------------------===//
//
// One walk over the control-flow graph gives each block its region.
//
//===----------------------------------------------------------------------===//

#include "Regions/Blocks.h"
#include "Regions/Steps.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/GlobalVariable.h"

namespace frond::ir {
namespace {

class Discoverer {
public:
  Discoverer(RegionTree &Tree, RecipeCache &Recipes)
      : Tree(Tree), Recipes(Recipes) {}

  Error run();

private:
  Error visit(BasicBlock &Block, Region &R);
  Error reach(BasicBlock &Block, Region &R, BasicBlock *From);
  Expected<Region *> readDirective(CallInst &Call, Region &Parent);
  Error readOperands(Region &R);
  Error enter(Region &R);
  Error leave(CallInst &End, Region &R);
  Error recordInBody(CallInst &Call, MarkerKind Kind, Region &R);

  RegionTree &Tree;
  RecipeCache &Recipes;
  SmallVector<BasicBlock *, 16> Worklist;
};

} // namespace

static std::optional<StringRef> readString(const Value *V) {
  const auto *Global = dyn_cast<GlobalVariable>(V->stripPointerCasts());
  if (!Global || !Global->hasDefinitiveInitializer())
    return std::nullopt;
  if (Global->getInitializer()->isNullValue())
    return "";
  const auto *Data = dyn_cast<ConstantDataArray>(Global->getInitializer());
  if (!Data || !Data->isCString())
    return std::nullopt;
  return Data->getAsCString();
}

static SourceLocation locate(const Instruction &I) {
  if (const DILocation *Loc = I.getDebugLoc())
    return {Loc->getFilename(), Loc->getLine(), Loc->getColumn()};
  return {};
}

Error Discoverer::run() {
  Region &Root = Tree.root();
  Root.Home = &Root;
  for (BasicBlock &Block : *Tree.Fn)
    if (Block.empty() || !Block.back().isTerminator())
      return Tree.error(Root, ErrorKind::BadControlFlow,
                        "the block '" + Block.getName() +
                            "' has no terminator");

  cantFail(reach(Tree.Fn->getEntryBlock(), Root, nullptr));
  while (!Worklist.empty()) {
    BasicBlock *Block = Worklist.pop_back_val();
    if (Error Err = visit(*Block, *Tree.Owner.lookup(Block)))
      return Err;
  }
  return Error::success();
}

Error Discoverer::reach(BasicBlock &Block, Region &R, BasicBlock *From) {
  auto [Known, IsNew] = Tree.Owner.try_emplace(&Block, &R);
  if (IsNew) {
    R.Blocks.push_back(&Block);
    Worklist.push_back(&Block);
    return Error::success();
  }
  Region &Other = *Known->second;
  if (&Other == &R)
    return Error::success();
  if (!listDeadEnd(Block).empty() && &Block != R.Entry &&
      &Block != Other.Entry) {
    Tree.SharedDeadEnds.push_back({&R, From, &Block});
    return Error::success();
  }
  const Region &Inner = R.Depth >= Other.Depth ? R : Other;
  return Tree.error(Inner, ErrorKind::BadControlFlow,
                    "a branch goes into or out of the body of " +
                        Inner.What->name() + ", at the block '" +
                        Block.getName() + "'");
}

Error Discoverer::visit(BasicBlock &Block, Region &R) {
  for (Instruction &I : Block) {
    MarkerKind Kind = classifyMarker(I);
    if (Kind == MarkerKind::None)
      continue;
    auto &Call = cast<CallInst>(I);
    if (Kind != MarkerKind::Region && Kind != MarkerKind::Point) {
      if (Error Err = recordInBody(Call, Kind, R))
        return Err;
      if (Kind == MarkerKind::End)
        return leave(Call, R);
      continue;
    }
    Expected<Region *> Child = readDirective(Call, R);
    if (!Child)
      return Child.takeError();
    if (Kind == MarkerKind::Region)
      return enter(**Child);
  }

  Instruction *Last = Block.getTerminator();
  if (!R.isRoot() && Last->getNumSuccessors() == 0 &&
      !isa<UnreachableInst>(Last))
    return Tree.error(R, ErrorKind::BadControlFlow,
                      "a '" + Twine(Last->getOpcodeName()) +
                          "' leaves the body of " + R.What->name());
  for (BasicBlock *Next : reverse(successors(&Block)))
    if (Error Err = reach(*Next, R, &Block))
      return Err;
  return Error::success();
}

Error Discoverer::recordInBody(CallInst &Call, MarkerKind Kind, Region &R) {
  if (Kind == MarkerKind::Cancelled) {
    R.CancelChecks.push_back(&Call);
    return Error::success();
  }
  if (R.isRoot())
    return placeFault(fault(ErrorKind::BadMarker,
                            getMarkerName(Kind) + " is outside every region"),
                      locate(Call), Tree.Name);
  auto &Calls = Kind == MarkerKind::End    ? R.Ends
                : Kind == MarkerKind::Var  ? R.Vars
                : Kind == MarkerKind::Give ? R.Gives
                                           : R.Choices;
  Calls.push_back(&Call);
  if (&Calls == &R.Choices && !isBranchedOn(Call))
    return Tree.error(R, ErrorKind::BadMarker,
                      getMarkerName(Kind) + BranchRule);
  if (Kind != MarkerKind::Var)
    return Error::success();
  const auto *Index = dyn_cast<ConstantInt>(Call.getArgOperand(0));
  if (!Index || Index->getZExtValue() >= R.What->Operands.Vars.size())
    return Tree.error(R, ErrorKind::BadMarker,
                      "the argument of " + VarMarker +
                          " is not the number of a variable of " +
                          R.What->name());
  return Error::success();
}

Expected<Region *> Discoverer::readDirective(CallInst &Call, Region &Parent) {
  Region &R = Tree.Regions.emplace_back();
  R.Marker = &Call;
  R.Parent = &Parent;
  R.Depth = Parent.Depth + 1;
  R.Where = locate(Call);
  Parent.Children.push_back(&R);

  auto Number = [&](unsigned I) {
    return dyn_cast<ConstantInt>(Call.getArgOperand(I));
  };
  std::optional<StringRef> File = readString(Call.getArgOperand(3));
  if (File && Number(4) && Number(5))
    R.Where = {*File, static_cast<unsigned>(Number(4)->getZExtValue()),
               static_cast<unsigned>(Number(5)->getZExtValue())};
  if (!Number(0) || Number(0)->getZExtValue() != MarkerVersion)
    return Tree.error(R, ErrorKind::BadMarker,
                      "the marker is not of version " + Twine(MarkerVersion));
  if (R.Depth > MaxRegionDepth)
    return Tree.error(R, ErrorKind::TooComplex,
                      "regions are nested more than " + Twine(MaxRegionDepth) +
                          " deep");

  std::unique_ptr<Recipe> &What =
      Recipes[{Call.getArgOperand(1), Call.getArgOperand(2)}];
  if (!What) {
    std::optional<StringRef> Directive = readString(Call.getArgOperand(1));
    std::optional<StringRef> Operands = readString(Call.getArgOperand(2));
    if (!Directive || !Operands)
      return Tree.error(
          R, ErrorKind::BadMarker,
          "a marker's directive and signature must be constant C strings");
    if (Error Err = Recipe::create(*Directive, *Operands).moveInto(What))
      return Tree.place(R, std::move(Err));
  }
  auto Part = Tree.PartOf.find(&Call);
  R.What = (Part == Tree.PartOf.end() ? What : What->Parts[Part->second]).get();
  R.Home = isOutlined(R.What->kind()) ? &R : Parent.Home;
  if (What->hasBody() == Call.getType()->isVoidTy())
    return Tree.error(
        R, ErrorKind::BadMarker,
        What->name() + (What->hasBody() ? " needs a body" : " takes no body"));
  if (Error Err = readOperands(R))
    return Err;
  return &R;
}

static bool isA(Signature::Expect What, const Value *V) {
  Type *T = V->getType();
  bool IsPointer = T->isPointerTy() && T->getPointerAddressSpace() == 0;
  switch (What) {
  case Signature::APointer:
    return IsPointer;
  case Signature::AnInteger:
    return T->isIntegerTy();
  case Signature::AScalar:
    return IsPointer || T->isIntegerTy() || T->isFloatingPointTy();
  case Signature::AHook:
    break;
  }
  return IsPointer && !isa<ConstantData>(V);
}

Error Discoverer::readOperands(Region &R) {
  const auto &Wanted = R.What->Operands.Arguments;
  size_t Given = R.Marker->arg_size() - NumFixedArguments;
  if (Given != Wanted.size())
    return Tree.error(R, ErrorKind::BadSignature,
                      "the signature asks for " + Twine(Wanted.size()) +
                          " arguments, but the marker has " + Twine(Given));
  constexpr StringLiteral Names[] = {"a pointer", "an integer",
                                     "a number or a pointer", "a function"};
  for (auto [I, Entry] : enumerate(Wanted))
    if (!isA(Entry.first, R.operand(I)))
      return Tree.error(R, ErrorKind::BadSignature,
                        "argument " + Twine(I + 1) +
                            " after the location, for '" + Entry.second +
                            "', must be " + Names[Entry.first]);
  return Error::success();
}

Error Discoverer::enter(Region &R) {
  if (!isBranchedOn(*R.Marker))
    return Tree.error(R, ErrorKind::BadMarker, RegionMarker + BranchRule);
  auto *Branch = cast<BranchInst>(R.Marker->getNextNode());
  R.Entry = Branch->getSuccessor(0);
  R.Exit = Branch->getSuccessor(1);
  if (Error Err = reach(*R.Exit, *R.Parent, Branch->getParent()))
    return Err;
  return reach(*R.Entry, R, Branch->getParent());
}

/// Follows the edge past blocks that only branch on, and returns the last edge.
static std::pair<BasicBlock *, BasicBlock *> skipEmptyBlocks(BasicBlock *From,
                                                             BasicBlock *To) {
  // Bounded, since empty blocks may form a loop.
  for (unsigned Steps = 0; Steps != 64; ++Steps) {
    auto *Branch = dyn_cast<BranchInst>(&To->front());
    if (!Branch || Branch->isConditional())
      break;
    From = std::exchange(To, Branch->getSuccessor(0));
  }
  return {From, To};
}

Error Discoverer::leave(CallInst &End, Region &R) {
  Instruction *Next = End.getNextNode();
  while (Next->isLifetimeStartOrEnd())
    Next = Next->getNextNode();
  if (isa<UnreachableInst>(Next))
    return Error::success();
  // The body's way out is dropped for the marker's, so the two must agree.
  auto *Branch = dyn_cast<BranchInst>(Next);
  if (Branch && Branch->isUnconditional()) {
    auto Own = skipEmptyBlocks(End.getParent(), Branch->getSuccessor(0));
    auto Skipping = skipEmptyBlocks(R.Marker->getParent(), R.Exit);
    auto Agrees = [&](const PHINode &Phi) {
      return Phi.getIncomingValueForBlock(Own.first) ==
             Phi.getIncomingValueForBlock(Skipping.first);
    };
    if (Own.second == Skipping.second)
      return all_of(Own.second->phis(), Agrees)
                 ? Error::success()
                 : Tree.error(R, ErrorKind::CrossingValue,
                              "a phi takes a value out of " + R.What->name());
  }
  return Tree.error(R, ErrorKind::BadControlFlow,
                    EndMarker +
                        " must be followed by a branch to what follows " +
                        R.What->name());
}

Error discoverRegions(RegionTree &Tree, RecipeCache &Recipes) {
  return Discoverer(Tree, Recipes).run();
}

} // namespace frond::ir
