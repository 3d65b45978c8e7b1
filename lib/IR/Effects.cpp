//===- Effects.cpp - What a body may do, and what it costs ----------------===//

#include "Effects.h"

#include "Region.h"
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
  Binds |= Other.Binds;
  Defers |= Other.Defers;
  HasOrphanedLoop |= Other.HasOrphanedLoop;
  Interacts |= Other.Interacts;
  Cost = SaturatingAdd(Cost, Other.Cost);
  return *this;
}

bool takesShortcuts(const Function &Fn) {
  return !Fn.hasOptNone() && !Fn.hasFnAttribute(Attribute::SanitizeThread);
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

bool hasCycle(ArrayRef<BasicBlock *> Blocks) {
  // Take away blocks that nothing leads to, until none is left or none is free.
  SmallDenseMap<const BasicBlock *, unsigned, 16> Incoming;
  for (const BasicBlock *Block : Blocks)
    Incoming[Block] = 0;
  for (const BasicBlock *Block : Blocks)
    for (const BasicBlock *Next : successors(Block))
      if (auto Found = Incoming.find(Next); Found != Incoming.end())
        ++Found->second;
  SmallVector<const BasicBlock *> Free(make_filter_range(
      Blocks, [&](const BasicBlock *Block) { return Incoming[Block] == 0; }));
  for (size_t I = 0; I != Free.size(); ++I)
    for (const BasicBlock *Next : successors(Free[I]))
      if (auto Found = Incoming.find(Next);
          Found != Incoming.end() && --Found->second == 0)
        Free.push_back(Next);
  return Free.size() != Blocks.size();
}

bool defersWork(const Region &R) {
  return any_of(R.What->Units, [](const Unit &U) {
    return U.is(omp::Property::TaskGenerating) ||
           U.kind() == omp::OMPD_cancel || U.find(omp::OMPC_depend) ||
           any_of(U.Privates, [](auto &P) { return P.Var->hasHooks(); });
  });
}

/// What the directive itself does, apart from its body.
static Effects describeDirective(const Region &R) {
  if (R.is(omp::OMPD_atomic) || R.is(omp::OMPD_flush))
    return {false, true, DivisionCost};
  if (R.is(omp::OMPD_critical))
    return {false, true, Effects::Unbounded};
  if (R.is(omp::OMPD_scan))
    return {};
  auto IsPlain = [](const Private &P) {
    return !P.Var->hasHooks() && !P.Allocate;
  };
  if ((R.What->kind() == omp::OMPD_simd || isTransformation(R.What->kind())) &&
      all_of(R.innermost().Privates, IsPlain))
    return {false, false, Effects::Unbounded};
  const LeafClause *Schedule = R.innermost().find(omp::OMPC_schedule);
  // Programs do let some threads meet one barrier, and the rest another.
  bool IsOrphaned = R.Home->isRoot();
  return {true, true, Effects::Unbounded,
          defersWork(R) || (IsOrphaned && R.is(omp::OMPD_barrier)),
          IsOrphaned && Schedule && Schedule->has(omp::OMPW_dynamic)};
}

/// A function of the C library runs no OpenMP, unless it calls back.
Effects EffectsAnalysis::describeDeclaration(Function &Fn) {
  constexpr StringLiteral AboutThreads[] = {
      "omp_get_thread_num", "omp_get_num_threads", "omp_get_wtime"};
  if (is_contained(AboutThreads, Fn.getName()))
    return {false, true, Effects::Unbounded};
  if (!Library)
    Library.emplace(Fn.getParent()->getTargetTriple());
  TargetLibraryInfo Known(*Library, &Fn);
  LibFunc Which = NotLibFunc;
  bool IsLibrary = Known.getLibFunc(Fn, Which) && Known.has(Which);
  if (IsLibrary)
    inferNonMandatoryLibFuncAttrs(Fn, Known);
  if (!Fn.doesNotThrow() || Which == LibFunc_qsort ||
      !(IsLibrary || Fn.doesNotReturn()))
    return Effects::unknown();
  MemoryEffects Memory =
      Fn.getMemoryEffects().getWithoutLoc(IRMemLocation::ErrnoMem);
  if (Fn.doesNotReturn() || Memory.doesNotAccessMemory())
    return {false, false, MathCost};
  return {false, !Memory.onlyAccessesArgPointees(), Effects::Unbounded};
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
    N.Own = Effects::unknown();
  else if (!Callee->isIntrinsic())
    N.Next.push_back(&getNode(*Callee));
  else if (Callee->getIntrinsicID() == Intrinsic::threadlocal_address ||
           (Call.mayHaveSideEffects() && !isa<MemIntrinsic>(Call) &&
            !cast<IntrinsicInst>(Call).isAssumeLikeIntrinsic()))
    N.Own.Interacts = true;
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
    for (const Region::Prelude &Late : N.Body->Preludes) {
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
      bool Interacts =
          I.isAtomic() || I.isVolatile() ||
          any_of(I.operands(), [](const Value *V) {
            return isa<Constant>(V) && cast<Constant>(V)->isThreadDependent();
          });
      N.Own |= {false, Interacts, estimateCost(I)};
      if (Call)
        scanCall(N, *Call);
    }
  if (N.Body)
    for (Region *Child : N.Body->Children)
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
    if (takesShortcuts(*Tree.Fn))
      for (Region *R : Tree.root().Children)
        Root.Next.push_back(&getNode(*R));
  // Scanning adds to the list.
  for (size_t I = 0; I != Nodes.size(); ++I) // NOLINT(modernize-loop-convert)
    scan(Nodes[I]);
  propagate(Root);

  for (const Node &N : Nodes) {
    if (!isDirective(N) || !takesShortcuts(*N.Body->Marker->getFunction()))
      continue;
    Region &R = *N.Body;
    R.Does = N.All;
    R.IsInTaskCycle = N.IsInTaskCycle;
    R.IsCalledFromRegion = NodeOf.contains(R.Marker->getFunction());
    R.CallsMayBind = N.Own.Binds || any_of(N.Next, [](const Node *Next) {
                       return !isDirective(*Next) && Next->All.Binds;
                     });
  }
}

bool EffectsAnalysis::mayBind(const Function &Fn) const {
  const Node *N = NodeOf.lookup(&Fn);
  return !N || N->All.Binds;
}

bool EffectsAnalysis::isInTaskCycle(const Function &Fn) const {
  const Node *N = NodeOf.lookup(&Fn);
  return N && N->IsInTaskCycle;
}

} // namespace frond::ir
