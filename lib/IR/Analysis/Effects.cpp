//===- Effects.cpp - What a body may do, and what it costs ----------------===//

#include "Analysis/Effects.h"
#include "Support/Target.h"
#include "Transform/Plan.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"

template <> struct llvm::GraphTraits<frond::ir::EffectsAnalysis::Node *> {
  using NodeRef = frond::ir::EffectsAnalysis::Node *;
  using ChildIteratorType = NodeRef *;

  // NOLINTBEGIN(readability-identifier-naming): the names are LLVM's.
  static NodeRef getEntryNode(NodeRef N) { return N; }
  static ChildIteratorType child_begin(NodeRef N) { return N->Next.begin(); }
  static ChildIteratorType child_end(NodeRef N) { return N->Next.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace frond::ir {

Effects &Effects::operator|=(const Effects &Other) {
  Kinds |= Other.Kinds;
  Cost = SaturatingAdd(Cost, Other.Cost);
  return *this;
}

static constexpr uint32_t DivisionCost = 16, MathCost = 64;

/// The code is not yet optimised, so what will live in a register is free.
static uint32_t estimateCost(const Instruction &I) {
  if (const Value *Address = getLoadStorePointerOperand(&I)) {
    const auto *Source = dyn_cast<Instruction>(Address);
    return !Source || (!isa<AllocaInst>(Source) &&
                       classifyMarker(*Source) != MarkerKind::Var);
  }
  if (const auto *Bulk = dyn_cast<MemIntrinsic>(&I)) {
    auto *Bytes = dyn_cast<ConstantInt>(Bulk->getLength());
    return Bytes ? 1 + Bytes->getLimitedValue(UINT32_MAX) / 16
                 : Effects::Unbounded;
  }
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    if (Call->isAssumeLikeIntrinsic())
      return 0;
    bool IsMath = Call->getType()->isFPOrFPVectorTy() &&
                  !is_contained({Intrinsic::fmuladd, Intrinsic::fabs,
                                 Intrinsic::minnum, Intrinsic::maxnum},
                                Call->getIntrinsicID());
    return IsMath ? MathCost : 1;
  }
  if (I.getOpcode() == Instruction::FRem || I.getType()->isFP128Ty())
    return MathCost;
  if (I.isIntDivRem() || I.getOpcode() == Instruction::FDiv)
    return DivisionCost;
  if (I.isTerminator())
    return I.getNumSuccessors() > 1 ? 4 : 0;
  return !isa<CastInst, GetElementPtrInst, PHINode, AllocaInst>(I);
}

Effects describeDirective(const Region &R) {
  if (R.is(omp::OMPD_atomic) || R.is(omp::OMPD_flush))
    return {Effects::ObservesThreads, DivisionCost};
  if (R.is(omp::OMPD_critical))
    return {Effects::ObservesThreads, Effects::Unbounded};
  if (R.is(omp::OMPD_scan))
    return {};

  Effects Sum = {Effects::Binds | Effects::ObservesThreads, Effects::Unbounded};
  bool Allocates = false;
  for (const Unit &U : R.What->Units) {
    if (U.is(omp::Property::TaskGenerating) || U.kind() == omp::OMPD_cancel ||
        !U.Given.Depend.empty())
      Sum.Kinds |= Effects::LeavesWork;
    if (U.kind() == omp::OMPD_parallel || U.kind() == omp::OMPD_teams)
      Sum.Kinds |= Effects::Forks;
    for (const Private &P : U.Privates) {
      Allocates |= P.Allocate.has_value();
      if (P.Var->hasHooks())
        return Effects::unknown();
    }
  }
  if (!Allocates &&
      (R.What->kind() == omp::OMPD_simd || isTransformation(R.What->kind())))
    return {0, Effects::Unbounded};
  if (!R.Home->isRoot())
    return Sum;

  // Programs do let some threads meet one barrier, and the rest another.
  if (R.is(omp::OMPD_barrier))
    Sum.Kinds |= Effects::LeavesWork;
  const Clauses &Given = R.innermost().Given;
  if (Given.Schedule && Given.Schedule->Kind == omp::OMP_SCHEDULE_Dynamic)
    Sum.Kinds |= Effects::HasOrphanedLoop;
  return Sum;
}

/// Whether \p R is a loop for the teams of a league in another function.
static bool isOrphanedAmongTeams(const Region &R) {
  const Unit &First = R.What->Units.front();
  return R.Parent->Home->isRoot() && (First.kind() == omp::OMPD_distribute ||
                                      First.Given.Bind == omp::OMP_BIND_teams);
}

static LeagueQuery classifyLeagueQuery(const Function &Fn) {
  if (!Fn.isDeclaration() || !Fn.getReturnType()->isIntegerTy())
    return LeagueQuery::None;
  return Fn.getName() == "omp_get_team_num"    ? LeagueQuery::TeamNum
         : Fn.getName() == "omp_get_num_teams" ? LeagueQuery::NumTeams
                                               : LeagueQuery::None;
}

LeagueQuery classifyLeagueQuery(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee ? classifyLeagueQuery(*Callee) : LeagueQuery::None;
}

/// A function of the C library runs no OpenMP, unless it calls back.
Effects EffectsAnalysis::describeDeclaration(const Function &Fn) {
  constexpr StringLiteral AboutThreads[] = {
      "omp_get_thread_num", "omp_get_num_threads", "omp_get_wtime",
      "omp_is_initial_device"};
  if (is_contained(AboutThreads, Fn.getName()))
    return {Effects::ObservesThreads, Effects::Unbounded};
  if (classifyLeagueQuery(Fn) != LeagueQuery::None)
    return {Effects::ObservesThreads | Effects::AsksForTeam,
            Effects::Unbounded};

  const Module &M = *Fn.getParent();
  if (!Library)
    Library.emplace(findTarget(M));
  TargetLibraryInfo Known(*Library, &Fn);
  LibFunc Which = NotLibFunc;
  bool IsLibrary = Known.getLibFunc(Fn, Which) && Known.has(Which);
  const Function *Described = &Fn;
  if (IsLibrary) {
    if (!Scratch) {
      Scratch = std::make_unique<Module>("", M.getContext());
      Scratch->setTargetTriple(M.getTargetTriple());
      Scratch->setDataLayout(M.getDataLayout());
    }
    Function *Copy = Function::Create(Fn.getFunctionType(), Fn.getLinkage(),
                                      Fn.getName(), *Scratch);
    Copy->setAttributes(Fn.getAttributes());
    inferNonMandatoryLibFuncAttrs(*Copy, Known);
    Described = Copy;
  }
  if (!Described->doesNotThrow() || Which == LibFunc_qsort ||
      !(IsLibrary || Described->doesNotReturn()))
    return Effects::unknown();
  MemoryEffects Memory =
      Described->getMemoryEffects().getWithoutLoc(IRMemLocation::ErrnoMem);
  if (Described->doesNotReturn() || Memory.doesNotAccessMemory())
    return {0, MathCost};
  return {Memory.onlyAccessesArgPointees() ? Effects::None
                                           : Effects::ObservesThreads,
          Effects::Unbounded};
}

EffectsAnalysis::Node &EffectsAnalysis::getNode(Region &R) {
  Node *&Known = NodeOfRegion[&R];
  if (!Known)
    (Known = &Nodes.emplace_back())->Body = &R;
  return *Known;
}

EffectsAnalysis::Node &EffectsAnalysis::getNode(Function &Fn) {
  Node *&Known = NodeOf[&Fn];
  if (!Known) {
    (Known = &Nodes.emplace_back())->Fn = &Fn;
    if (RegionTree *Tree = TreeOf.lookup(&Fn))
      Known->Body = &Tree->root();
  }
  return *Known;
}

void EffectsAnalysis::scanCall(Node &N, CallBase &Call) {
  Function *Callee = Call.getCalledFunction();
  if (!Callee)
    N.Own |= Effects::unknown();
  else if (classifyLeagueQuery(Call) != LeagueQuery::None)
    N.Own |= describeDeclaration(*Callee);
  else if (!Callee->isIntrinsic())
    N.Next.push_back(&getNode(*Callee));
  else if (Callee->getIntrinsicID() == Intrinsic::threadlocal_address ||
           (Call.mayHaveSideEffects() && !isa<MemIntrinsic>(Call) &&
            !cast<IntrinsicInst>(Call).isAssumeLikeIntrinsic()))
    N.Own.Kinds |= Effects::ObservesThreads;
}

void EffectsAnalysis::scan(Node &N) {
  if (N.Fn && (N.Fn->isDeclaration() || N.Fn->isInterposable())) {
    N.Own =
        N.Fn->isDeclaration() ? describeDeclaration(*N.Fn) : Effects::unknown();
    return;
  }
  SmallVector<BasicBlock *> Blocks;
  if (N.Body) {
    Blocks.append(N.Body->Blocks);
    for (const Region::LateCopy &Late : N.Body->LateCopies) {
      Blocks.append(Late.Source->Blocks);
      for (Region *Child : Late.Source->Children)
        N.Next.push_back(&getNode(*Child));
    }
    if (LoopPlan *Plan = N.Body->Plan.get();
        Plan && Plan->at(Plan->NumCollapsed).count(Nest::Loop) != 0)
      N.Own.Cost = Effects::Unbounded;
  } else {
    append_range(Blocks, make_pointer_range(*N.Fn));
  }
  if (Blocks.size() > 1
          ? hasCycle(Blocks)
          : !Blocks.empty() && is_contained(successors(Blocks[0]), Blocks[0]))
    N.Own.Cost = Effects::Unbounded;

  for (BasicBlock *Block : Blocks)
    for (Instruction &I : *Block) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (Call && classifyMarker(I) != MarkerKind::None)
        continue;
      bool Observes =
          I.isAtomic() || I.isVolatile() ||
          any_of(I.operands(), [](const Value *V) {
            return isa<Constant>(V) && cast<Constant>(V)->isThreadDependent();
          });
      N.Own |= {Observes ? Effects::ObservesThreads : Effects::None,
                estimateCost(I)};
      if (Call)
        scanCall(N, *Call);
    }
  if (!N.Body)
    return;
  if (!N.Body->isRoot() && isOrphanedAmongTeams(*N.Body))
    N.Own.Kinds |= Effects::AsksForTeam;
  for (Region *Child : N.Body->Children)
    N.Next.push_back(&getNode(*Child));
  for (const Region::LateCopy &Late : N.Body->LateCopies)
    for (Region *Child : Late.Source->Children)
      N.Next.push_back(&getNode(*Child));
}

static bool isDirective(const EffectsAnalysis::Node &N) { return !N.Fn; }

// Callees come first, and all on one cycle get the same answer.
void EffectsAnalysis::propagate(Node &Root) {
  for (auto Cycle = scc_begin(&Root); !Cycle.isAtEnd(); ++Cycle) {
    Effects Sum;
    if (Cycle.hasCycle())
      Sum.Cost = Effects::Unbounded;
    bool HasTask = false;
    for (const Node *N : *Cycle) {
      Sum |= N->Own;
      for (const Node *Next : N->Next) {
        Sum |= Next->All;
        if (isDirective(*Next) && N != &Root)
          Sum |= describeDirective(*Next->Body);
      }
      HasTask |= N->Body && N->Body->is(omp::OMPD_task);
    }
    for (Node *N : *Cycle) {
      N->All = Sum;
      N->IsInTaskCycle = HasTask && Cycle.hasCycle();
    }
  }
}

EffectsAnalysis::EffectsAnalysis(std::deque<RegionTree> &Trees) {
  for (RegionTree &Tree : Trees)
    TreeOf[Tree.Fn] = &Tree;
  Node Root;
  for (RegionTree &Tree : Trees)
    if (Tree.HasFastPaths) {
      for (Region *R : Tree.root().Children)
        Root.Next.push_back(&getNode(*R));
    } else {
      Tree.root().forEachRegion([&](Region &R) {
        if (!R.isRoot() && any_of(R.What->Units, [](const Unit &U) {
              return U.kind() == omp::OMPD_target;
            }))
          Root.Next.push_back(&getNode(R));
      });
    }
  // Scanning adds to the list.
  for (size_t I = 0; I != Nodes.size(); ++I) // NOLINT(modernize-loop-convert)
    scan(Nodes[I]);
  propagate(Root);
}

/// The regions inside \p N are in its own function.
static bool calleeAsksForTeam(const EffectsAnalysis::Node &N) {
  return N.Own.may(Effects::CallsUnknown) ||
         any_of(N.Next, [](const EffectsAnalysis::Node *Next) {
           return isDirective(*Next) ? calleeAsksForTeam(*Next)
                                     : Next->All.may(Effects::AsksForTeam);
         });
}

BodyEffects EffectsAnalysis::find(const Region &R) const {
  const Node *N = NodeOfRegion.lookup(&R);
  if (!N)
    return {};
  BodyEffects Found;
  Found.All = N->All;
  Found.IsInTaskCycle = N->IsInTaskCycle;
  Found.IsCalledFromRegion = NodeOf.contains(R.Marker->getFunction());
  Found.CallsMayBind =
      N->Own.may(Effects::Binds) || any_of(N->Next, [](const Node *Next) {
        return !isDirective(*Next) && Next->All.may(Effects::Binds);
      });
  Found.CalleeAsksForTeam =
      N->All.may(Effects::AsksForTeam) &&
      (N->All.may(Effects::CallsUnknown) || calleeAsksForTeam(*N));
  return Found;
}

bool EffectsAnalysis::mayBind(const Function &Fn) const {
  const Node *N = NodeOf.lookup(&Fn);
  return !N || N->All.may(Effects::Binds);
}

bool EffectsAnalysis::isInTaskCycle(const Function &Fn) const {
  const Node *N = NodeOf.lookup(&Fn);
  return N && N->IsInTaskCycle;
}

} // namespace frond::ir
