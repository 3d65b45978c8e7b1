//===- Parallelize.cpp - Parallelising affine loop nests ------------------===//

#include "frond/Polyhedral/Parallelize.h"

#include "CodeGen/Generator.h"
#include "Model/Invariants.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Analysis/GlobalsModRef.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/Module.h"

namespace frond::polyhedral {

/// What -Rpass= matches.
constexpr const char *RemarkSource = "frond";

/// Whether \p F is the body of an OpenMP region, or has one to be lowered.
static bool isOpenMPCode(const Function &F) {
  auto IsRuntimeCall = [](const User *U) {
    const auto *Call = dyn_cast<CallBase>(U);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    return Callee && Callee->getName().starts_with("__kmpc_");
  };
  const Function *Marker = F.getParent()->getFunction(ir::RegionMarker);
  return any_of(F.users(), IsRuntimeCall) ||
         (Marker && any_of(Marker->users(), [&](const User *U) {
            return isa<Instruction>(U) &&
                   cast<Instruction>(U)->getFunction() == &F;
          }));
}

/// A jump out of a signal handler would leave the workers running in a frame
/// that is gone.
static bool mayJumpFromHandler(const Module &M) {
  auto IsUsed = [&](StringRef Name) {
    const Function *Callee = M.getFunction(Name);
    return Callee && !Callee->use_empty();
  };
  constexpr StringLiteral Installers[] = {"sigaction", "signal",
                                          "__sysv_signal"};
  constexpr StringLiteral Jumps[] = {"siglongjmp", "longjmp", "_longjmp",
                                     "__longjmp_chk"};
  return any_of(Installers, IsUsed) && any_of(Jumps, IsUsed);
}

static bool isDone(const Loop *Nest) {
  return findOptionMDForLoop(Nest, DoneAttribute) || any_of(*Nest, isDone);
}

namespace {

/// Tries the loops of one function, from the outside in.
class FunctionParallelizer {
public:
  FunctionParallelizer(Function &F, FunctionAnalysisManager &Manager,
                       const Options &Opts, IRBuilder<> &B, ir::Builder &OMP)
      : F(F), Manager(Manager), Opts(Opts), B(B), OMP(OMP) {}

  bool run();

private:
  bool isCandidate(const Loop &L) const;
  Error parallelize(Loop &Nest);
  Error parallelize(Scop &S);
  Error checkFunction() const;

  Function &F;
  FunctionAnalysisManager &Manager;
  const Options &Opts;
  IRBuilder<> &B;
  ir::Builder &OMP;
  bool IsOpenMP = isOpenMPCode(F);
};

} // namespace

Error FunctionParallelizer::checkFunction() const {
  if (IsOpenMP)
    return decline("it is in an OpenMP region");
  if (F.hasFnAttribute(Attribute::StrictFP))
    return decline("its function accesses the floating-point environment");
  if (F.isPresplitCoroutine() || F.hasGC() ||
      (F.hasPersonalityFn() &&
       isScopedEHPersonality(classifyEHPersonality(F.getPersonalityFn()))))
    return decline("its function cannot be split");
  if (F.getDataLayout().getIndexSizeInBits(0) != 64 ||
      F.getDataLayout().getAllocaAddrSpace() != 0)
    return decline("the target is not a 64-bit host");
  if (!hasRuntimeFor(*F.getParent()))
    return decline("the target is not Linux on x86-64 or AArch64");
  if (mayJumpFromHandler(*F.getParent()))
    return decline("a signal handler may leave it by longjmp");
  return Error::success();
}

Error FunctionParallelizer::parallelize(Loop &Nest) {
  if (Error Err = checkFunction())
    return Err;
  Scop S(Nest,
         {Manager.getResult<LoopAnalysis>(F),
          Manager.getResult<DominatorTreeAnalysis>(F),
          Manager.getResult<PostDominatorTreeAnalysis>(F),
          Manager.getResult<ScalarEvolutionAnalysis>(F),
          Manager.getResult<AAManager>(F),
          Manager.getResult<TargetLibraryAnalysis>(F)},
         Opts.Quota);
  if (Error Err = checkNest(S))
    return Err;
  Error Err = parallelize(S);
  if (!S.Invariants.empty()) {
    PreservedAnalyses Kept = PreservedAnalyses::all();
    Kept.abandon<ScalarEvolutionAnalysis>();
    Manager.invalidate(F, Kept);
  }
  return Err;
}

Error FunctionParallelizer::parallelize(Scop &S) {
  Hoister StandIns(S);
  Plan P;
  Error Err = buildModel(S);
  if (!Err && !S.Isl.hasFailed())
    Err = makePlan(S, P, Opts.MinWork);
  if (S.Isl.hasFailed()) {
    consumeError(std::move(Err));
    return decline("it is too complex for isl, or for the quota");
  }
  if (Err)
    return Err;
  S.Isl.liftQuota();

  OptimizationRemarkEmitter(&F, nullptr).emit([&] {
    P.Steps.insert("parallelized");
    return OptimizationRemark(RemarkSource, "Parallelized",
                              S.Nest.getStartLoc(), S.Nest.getHeader())
           << (S.Depth > 1 ? "loop nest " : "loop ") << join(P.Steps, ", ");
  });
  Generator(S, P, B, OMP).run(Opts.MinWork);
  return Error::success();
}

/// Whether an inner loop walks the same arrays from the same place each time,
/// as in a loop over time. Other ones walk rows, and those are seldom long.
static bool repeatsOneSweep(const Loop &L, ScalarEvolution &SE) {
  const Loop *Around = L.getParentLoop();
  if (!SE.hasLoopInvariantBackedgeTakenCount(&L) ||
      !SE.isLoopInvariant(SE.getBackedgeTakenCount(&L), Around))
    return false;
  // The arrays may take turns, by a phi.
  auto Moves = [&](const SCEV *Part) {
    if (const auto *Rec = dyn_cast<SCEVAddRecExpr>(Part))
      return Rec->getLoop() != &L;
    const auto *Leaf = dyn_cast<SCEVUnknown>(Part);
    return Leaf && !SE.isLoopInvariant(Leaf, Around) &&
           !(Leaf->getType()->isPointerTy() && isa<PHINode>(Leaf->getValue()));
  };
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      if (Value *Pointer = getLoadStorePointerOperand(&I);
          Pointer && SCEVExprContains(SE.getSCEV(Pointer), Moves))
        return false;
  return true;
}

bool FunctionParallelizer::isCandidate(const Loop &L) const {
  // Inlining often shows that a single loop is short, or part of a nest.
  if (Opts.IsFirstOfTwo)
    return L.isOutermost() && !L.isInnermost();
  return L.isOutermost() || !L.isInnermost() ||
         repeatsOneSweep(L, Manager.getResult<ScalarEvolutionAnalysis>(F));
}

bool FunctionParallelizer::run() {
  if (F.hasFnAttribute(DoneAttribute))
    return false;
  // Headers outlast the loops, which are found anew after each change.
  std::vector<BasicBlock *> Headers;
  for (Loop *L : Manager.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (isCandidate(*L))
      Headers.push_back(L->getHeader());

  bool Changed = false;
  for (BasicBlock *Header : Headers) {
    Loop &Nest = *Manager.getResult<LoopAnalysis>(F).getLoopFor(Header);
    if (isDone(&Nest))
      continue;
    Error Err = parallelize(Nest);
    if (!Err) {
      Manager.invalidate(F, PreservedAnalyses::none());
      Changed = true;
      continue;
    }
    std::string Reason = toString(std::move(Err));
    // What stops an innermost loop has been said of the loop around it.
    if (!Opts.IsFirstOfTwo && (Nest.isOutermost() || !Nest.isInnermost()))
      OptimizationRemarkEmitter(&F, nullptr).emit([&] {
        return OptimizationRemarkMissed(RemarkSource, "NotParallelized",
                                        Nest.getStartLoc(), Header)
               << "loop not parallelized: " << Reason;
      });
  }
  return Changed;
}

/// LLVM has inferred attributes for \p Changed and their callers. Now these
/// synchronise, allocate, and hand their pointers to other threads.
static void dropInferredAttributes(ArrayRef<Function *> Changed) {
  AttributeMask Untrue;
  for (Attribute::AttrKind Kind : {Attribute::Memory, Attribute::NoSync,
                                   Attribute::NoFree, Attribute::Speculatable})
    Untrue.addAttribute(Kind);
  auto Drop = [&](auto &Owner, unsigned NumArguments) {
    Owner.removeFnAttrs(Untrue);
    for (unsigned I = 0; I != NumArguments; ++I)
      Owner.removeParamAttr(I, Attribute::Captures);
  };
  SetVector<Function *> Affected(from_range, Changed);
  for (size_t Next = 0; Next != Affected.size(); ++Next) {
    Function &F = *Affected[Next];
    Drop(F, F.arg_size());
    for (User *U : F.users())
      if (auto *Call = dyn_cast<CallBase>(U);
          Call && Call->getCalledOperand() == &F) {
        Drop(*Call, Call->arg_size());
        Affected.insert(Call->getFunction());
      }
  }
}

/// GlobalsAA outlives changes to the module. It must learn which functions now
/// fork, and which globals' addresses they pass on.
static void updateGlobalsAA(Module &M, ModuleAnalysisManager &Analyses) {
  PreservedAnalyses Kept = PreservedAnalyses::all();
  Kept.abandon<CallGraphAnalysis>();
  Analyses.invalidate(M, Kept);
  RecomputeGlobalsAAPass().run(M, Analyses);
}

PreservedAnalyses ParallelizePass::run(Module &M,
                                       ModuleAnalysisManager &Analyses) {
  FunctionAnalysisManager &Manager =
      Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  IRBuilder<> B(M.getContext());
  ir::Builder OMP(B);
  std::vector<Function *> Changed;
  for (Function &F : M)
    if (!F.isDeclarationForLinker() && !F.hasOptNone() &&
        FunctionParallelizer(F, Manager, Opts, B, OMP).run())
      Changed.push_back(&F);
  if (Changed.empty())
    return PreservedAnalyses::all();
  dropInferredAttributes(Changed);
  // The linker replaces declarations, whose addresses may then be used again.
  SmallPtrSet<const Function *, 32> Old;
  for (const Function &F : M)
    if (!F.isDeclaration())
      Old.insert(&F);
  // The user wrote no construct that a remark could be about.
  ir::LoweringOptions Quietly;
  Quietly.Remarks = false;
  if (Error Err = OMP.finalize(Quietly))
    M.getContext().emitError(toString(std::move(Err)));
  linkRuntime(M);
  // A later run need not remark on the subfunctions.
  for (Function &F : M)
    if (!F.isDeclaration() && !Old.contains(&F)) {
      F.addFnAttr(DoneAttribute);
      Changed.push_back(&F);
    }
  updateGlobalsAA(M, Analyses);
  for (Function *F : Changed) {
    Manager.invalidate(*F, PreservedAnalyses::none());
    Cleanup.run(*F, Manager);
  }
  return PreservedAnalyses::none();
}

} // namespace frond::polyhedral
