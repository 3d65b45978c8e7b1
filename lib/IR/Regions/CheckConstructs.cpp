//===- CheckConstructs.cpp - What each construct needs of its region ------===//

#include "Regions/Blocks.h"
#include "Regions/CanonicalLoop.h"
#include "Regions/Copies.h"
#include "Regions/ScanParts.h"
#include "Regions/Steps.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

namespace frond::ir {

//===-- Loops -------------------------------------------------------------===//

static Error checkLoops(const Region &R, const Unit &U) {
  const Signature &Operands = R.What->Operands;
  int64_t Collapsed = R.countCollapsed(), Ordered = R.constant(U.Given.Ordered);
  if (Collapsed < 1 || Ordered < 0 || (Ordered != 0 && Ordered < Collapsed))
    return fault(ErrorKind::NotConstant,
                 "'collapse' must be positive, and no greater than 'ordered'");
  if (R.What->isTransformed()) {
    if (R.isDoacross(U))
      return fault(ErrorKind::BadTransformation,
                   "the loops of 'doacross' cannot be transformed");
  } else if (int64_t Needed = std::max(Collapsed, Ordered);
             Needed != static_cast<int64_t>(Operands.Loops.size())) {
    return fault(ErrorKind::BadLoop, R.What->name() + " applies to " +
                                         Twine(Needed) +
                                         " loops here, but is given " +
                                         Twine(Operands.Loops.size()));
  }
  if (Ordered != 0 &&
      !all_of(Operands.Loops, std::mem_fn(&LoopSpec::isRectangular)))
    return fault(ErrorKind::BadLoop,
                 "the loops of 'ordered' must be rectangular");
  return Error::success();
}

/// Teams have no barrier, so they can merge only through memory of the `teams`.
static Error checkAmongTeams(const Region &R, const Unit &U) {
  if (U.kind() == omp::OMPD_distribute &&
      any_of(R.innermost().Privates, std::mem_fn(&Private::IsConditional)))
    return fault(ErrorKind::BadListItem,
                 "'lastprivate' cannot be 'conditional' on a construct with "
                 "'distribute'");
  if (&U != &R.What->Units.front() || R.around().is(omp::OMPD_teams))
    return Error::success();
  for (const Private &P : U.Privates)
    if (P.IsConditional || P.Use == Private::Induction ||
        (P.isReduced() && U.kind() == omp::OMPD_loop))
      return fault(ErrorKind::Unsupported,
                   "merging '" + P.Var->Name +
                       "' among teams is not supported outside 'teams'");
  return Error::success();
}

static Error checkScanLoop(Region &R) {
  const Region *Point = nullptr, *InitPoint = nullptr;
  for (const Region *Child : R.children(omp::OMPD_scan))
    (Child->innermost().Given.InitComplete ? InitPoint : Point) = Child;
  if (!Point || range_size(R.children(omp::OMPD_scan)) !=
                    (InitPoint && Point->innermost().Given.IsExclusive ? 2 : 1))
    return fault(ErrorKind::BadScan,
                 "a loop with an 'inscan' reduction needs exactly one 'scan'");
  if (!R.children(omp::OMPD_cancel).empty())
    return fault(ErrorKind::BadScan,
                 "a loop with an 'inscan' reduction cannot be cancelled");

  ArrayRef<StringRef> Named = Point->innermost().Given.Scanned;
  size_t NumScanned = 0;
  for (const Private &P : R.innermost().Privates) {
    auto IsIt = [&](StringRef Name) {
      return R.What->Operands.findVar(Name) == P.Var;
    };
    if (P.Use == Private::Linear && !R.What->Operands.findLoop(*P.Var))
      return fault(
          ErrorKind::BadScan,
          "'" + P.Var->Name +
              "' cannot be 'linear' in a loop with an 'inscan' reduction");
    NumScanned += P.Use == Private::Scan;
    if (any_of(Named, IsIt) != (P.Use == Private::Scan))
      return fault(
          ErrorKind::BadScan,
          "'" + P.Var->Name +
              "' must be in both the 'inscan' reduction and the 'scan'");
  }
  if (NumScanned != Named.size())
    return fault(
        ErrorKind::BadScan,
        "the 'scan' names a variable that is in no 'inscan' reduction");
  return ScanParts(R).verify(InitPoint, *Point);
}

static Error checkScan(const Region &R, const Unit &U) {
  if (R.Parent->isRoot() || !R.Parent->innermost().hasPrivate(Private::Scan))
    return fault(
        ErrorKind::BadNesting,
        "'scan' must be directly in a loop with an 'inscan' reduction");
  if (U.Given.InitComplete && !R.holds(U.Given.InitComplete))
    return fault(ErrorKind::Unsupported,
                 "'init_complete' with a false condition is not supported");
  return Error::success();
}

static Error checkSink(const Signature &Nest, const Sink &Awaited) {
  if (Awaited.Offsets.empty())
    return Error::success();
  if (Awaited.Offsets.size() != Nest.Loops.size())
    return fault(ErrorKind::BadListItem,
                 "'sink' needs an item for each of the " +
                     Twine(Nest.Loops.size()) + " loops");
  for (auto [Offset, Spec] : zip_equal(Awaited.Offsets, Nest.Loops))
    if (const VarSpec &Var = Nest.Vars[Spec.Var];
        Nest.findVar(Offset.Name) != &Var ||
        Offset.Amount.Is == Operand::Unknown)
      return fault(ErrorKind::BadListItem,
                   "'" + Offset.Text + "' must be '" + Var.Name +
                       "', plus or minus a literal or a value");
  return Error::success();
}

static Error checkOrdered(const Region &R, const Unit &U) {
  const Region &Loop = *R.Parent;
  bool IsInDoacross = !Loop.isRoot() && Loop.isDoacross(Loop.innermost());
  if (R.What->hasBody() && IsInDoacross &&
      !Loop.hasOrderedBlocks(Loop.innermost()))
    return fault(ErrorKind::BadNesting,
                 "'ordered' needs 'doacross' in a loop that orders more loops "
                 "than it collapses");
  if (!R.What->hasBody() && !IsInDoacross)
    return fault(ErrorKind::BadNesting,
                 "'doacross' must be directly in a loop with 'ordered(n)'");
  for (const Sink &Awaited : U.Given.Sinks)
    if (Error Err = checkSink(Loop.What->Operands, Awaited))
      return Err;
  return Error::success();
}

//===-- Teams -------------------------------------------------------------===//

static Error checkParallel(const Region &R, const Unit &U) {
  for (const VarSpec *Var : U.Given.CopyIn)
    if (!findThreadLocal(R.operand(Var->Address)))
      return fault(ErrorKind::BadListItem,
                   "'" + Var->Name +
                       "' is in 'copyin', but is not thread-local");
  return Error::success();
}

/// Leaves out what a front end does for itself: its stack slots, and its
/// instrumentation.
static bool hasSideEffect(const Instruction &I) {
  if (I.hasMetadata(LLVMContext::MD_nosanitize))
    return false;
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return !isa<AllocaInst>(getUnderlyingObject(Store->getPointerOperand()));
  if (auto *Bulk = dyn_cast<MemIntrinsic>(&I))
    return !isa<AllocaInst>(getUnderlyingObject(Bulk->getDest()));
  if (auto *Call = dyn_cast<CallBase>(&I))
    if (isa<IntrinsicInst>(Call) || Call->onlyAccessesInaccessibleMemory())
      return false;
  return I.mayWriteToMemory() && classifyMarker(I) == MarkerKind::None;
}

static Error checkSections(const Region &R) {
  for (const Region *Child : R.Children)
    if (!Child->is(omp::OMPD_section) && !Child->IsInLateArgument)
      return fault(ErrorKind::BadNesting,
                   Child->What->name() +
                       " is in 'sections', but in no 'section'");
  // Code between the sections would run once for each of them.
  BlockSet Body = findBodyBlocks(R);
  for (BasicBlock *Block : R.Blocks)
    if (Body.contains(Block) && listDeadEnd(*Block).empty() &&
        any_of(*Block, hasSideEffect))
      return fault(ErrorKind::BadNesting,
                   "a side effect is in 'sections', but in no 'section'");
  return Error::success();
}

static Error checkAtomic(const Region &R) {
  const std::vector<VarSpec> &Vars = R.What->Operands.Vars;
  if (Vars.empty() || !Vars[0].Count.isOne() || Vars[0].IsIndirect)
    return fault(ErrorKind::BadSignature,
                 "the first variable of 'atomic' must be its one location");
  if (!R.Children.empty())
    return fault(ErrorKind::BadNesting, R.Children.front()->What->name() +
                                            " cannot be inside 'atomic'");
  return Error::success();
}

/// Also marks the construct that may be cancelled.
static Error checkCancel(const Region &R, const Unit &U) {
  Region &Target = R.cancelTarget();
  if (U.Given.Cancelled == omp::OMPD_taskgroup) {
    // The request may come from any other task of the group.
    Target.IsCancelled =
        Target.is(omp::OMPD_task) || Target.is(omp::OMPD_taskloop);
    return Target.IsCancelled
               ? Error::success()
               : fault(ErrorKind::BadNesting,
                       R.What->name() + " must be directly in a task");
  }
  if (!Target.is(U.Given.Cancelled) || Target.innermost().Leaves.size() != 1)
    return fault(ErrorKind::BadNesting,
                 R.What->name() + " must be directly in the '" +
                     StringRef(omp::getOpenMPDirectiveName(U.Given.Cancelled)) +
                     "' that it names");
  if (U.kind() != omp::OMPD_cancel)
    return Error::success();
  if (const Clauses &Given = Target.innermost().Given;
      Given.Nowait || Given.Ordered)
    return fault(ErrorKind::BadNesting,
                 "a construct with 'nowait' or 'ordered' cannot be cancelled");
  Target.IsCancelled = true;
  return Error::success();
}

//===-- Tasks -------------------------------------------------------------===//

/// The runtime makes the copies. On the host its memory is as good as that of
/// any predefined allocator.
static Error checkTaskgroup(const Region &R, const Unit &U) {
  constexpr int64_t LastPredefined = 8, MostAlignment = 64;
  auto Exceeds = [&](const MaybeOperand &Op, int64_t Most) {
    return Op && R.constant(*Op).value_or(INT64_MAX) > Most;
  };
  for (const Private &P : U.Privates)
    if (P.Allocate && (Exceeds(P.Allocate->Allocator, LastPredefined) ||
                       Exceeds(P.Allocate->Alignment, MostAlignment)))
      return fault(ErrorKind::Unsupported,
                   "'allocate' on 'taskgroup' is supported only with a "
                   "predefined allocator, and an alignment of up to " +
                       Twine(MostAlignment));
  return Error::success();
}

static Error checkTaskIteration(const Region &R) {
  if (!R.Parent->is(omp::OMPD_taskloop))
    return fault(ErrorKind::BadNesting,
                 "'task_iteration' must be directly in a 'taskloop'");
  if (R.Parent->What->isTransformed())
    return fault(ErrorKind::Unsupported,
                 "'task_iteration' in a transformed loop is not supported");
  BlockSet Before;
  addBlocksBefore(R, Before);
  BasicBlock *Own = R.Marker->getParent();
  auto Precedes = [&](const Region *Other) {
    BasicBlock *Block = Other->Marker->getParent();
    return !Other->is(omp::OMPD_task_iteration) &&
           (Before.contains(Block) ||
            (Block == Own && Other->Marker->comesBefore(R.Marker)));
  };
  if (Before.contains(Own) || any_of(R.Parent->Children, Precedes))
    return fault(ErrorKind::BadNesting,
                 "'task_iteration' must come first in the body of its loop");
  for (const BasicBlock *Block : Before)
    if (!isa<BranchInst, SwitchInst>(Block->getTerminator()))
      return fault(ErrorKind::Unsupported,
                   "a call that may unwind is not supported in front of "
                   "'task_iteration'");
  return Error::success();
}

//===-- All constructs ----------------------------------------------------===//

static Error checkOperands(const Region &R, const Unit &U) {
  for (const Operand &Op : U.Constants)
    if (!R.constant(Op))
      return fault(ErrorKind::NotConstant,
                   "'" + Op.Text + "' must be an integer constant");
  for (const Private &P : U.Privates) {
    if (isThreadLocal(R.operand(P.Var->Address)))
      return fault(ErrorKind::BadListItem,
                   "'" + P.Var->Name +
                       "' is thread-local, so it cannot be made private");
    // The runtime calls them from functions that have no captures.
    if (P.Use == Private::TaskReduction || P.IsOpenToTasks)
      for (std::optional<unsigned> Hook : P.Var->Hooks)
        if (Hook && !isa<Constant>(R.operand(*Hook)))
          return fault(ErrorKind::NotConstant,
                       "the hooks of '" + P.Var->Name +
                           "' must be constants for a task reduction");
  }
  return Error::success();
}

static Error checkLoopConstruct(Region &R, const Unit &U) {
  if (U.kind() == omp::OMPD_distribute ||
      (U.kind() == omp::OMPD_loop &&
       R.findLoopBinding() == omp::OMP_BIND_teams))
    if (Error Err = checkAmongTeams(R, U))
      return Err;
  if (&U != &R.innermost())
    return Error::success();
  if (!isTransformation(U.kind()))
    if (Error Err = checkLoops(R, U))
      return Err;
  for (const LoopSpec &Loop : R.What->Operands.Loops)
    if (Error Err = CanonicalLoop::verify(R, Loop))
      return Err;
  return U.hasPrivate(Private::Scan) ? checkScanLoop(R) : Error::success();
}

Error checkConstruct(Region &R, const Unit &U) {
  if (Error Err = checkOperands(R, U))
    return Err;
  if (isTransformation(U.kind()) ||
      omp::getDirectiveAssociation(U.kind()) == omp::Association::LoopNest)
    return checkLoopConstruct(R, U);
  switch (U.kind()) {
  case omp::OMPD_atomic:
    return checkAtomic(R);
  case omp::OMPD_cancel:
  case omp::OMPD_cancellation_point:
    return checkCancel(R, U);
  case omp::OMPD_error:
    return U.Given.IsAtExecution
               ? Error::success()
               : fault(
                     ErrorKind::Unsupported,
                     "an 'error' at compilation is the front end's to report");
  case omp::OMPD_ordered:
    return checkOrdered(R, U);
  case omp::OMPD_parallel:
    return checkParallel(R, U);
  case omp::OMPD_scan:
    return checkScan(R, U);
  case omp::OMPD_section:
    return R.Parent->is(omp::OMPD_sections)
               ? Error::success()
               : fault(ErrorKind::BadNesting,
                       "'section' must be directly in 'sections'");
  case omp::OMPD_sections:
    return checkSections(R);
  case omp::OMPD_task_iteration:
    return checkTaskIteration(R);
  case omp::OMPD_taskgroup:
    return checkTaskgroup(R, U);
  default:
    return Error::success();
  }
}

} // namespace frond::ir
