//===- Sections.cpp - The sections construct ------------------------------===//
//
// A loop over the sections' numbers, in whose body each section tests for its
// own.
//
//===----------------------------------------------------------------------===//

#include "Constructs.h"
#include "Copies.h"
#include "Data.h"
#include "Schedule.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

namespace frond::ir {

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

static Error verifySections(Region &R, const Unit &) {
  for (const Region *Child : R.Children)
    if (!Child->is(omp::OMPD_section) && !Child->IsInLateArgument)
      return fault(Child->What->name() +
                   " is in 'sections', but in no 'section'");
  // Code between the sections would run once for each of them.
  SmallSetVector<BasicBlock *, 16> Body = findBodyBlocks(R);
  for (BasicBlock *Block : R.Blocks)
    if (Body.contains(Block) && listDeadEnd(*Block).empty() &&
        any_of(*Block, hasSideEffect))
      return fault("a side effect is in 'sections', but in no 'section'");
  return Error::success();
}

static void lowerSections(Lowering &L) {
  Emitter &B = L.B;
  emitWorksharing(
      L, Purpose::SectionsBarrier, DataEnvironment::needsWholeTeam(L.U), [&] {
        DataEnvironment Data(L);
        Value *Count = B.getInt64(L.R.Children.size());
        emitRoundRobin(L, Count, B.getInt64(1), [&](Value *Begin, Value *End) {
          L.Iteration = Begin;
          Data.beginIteration();
          L.emitBody();
          if (Data.copiesOut())
            B.emitIf(B.CreateICmpEQ(End, Count), "last",
                     [&] { Data.copyOut(); });
        });
        Data.finish();
      });
}

static Error verifySection(Region &R, const Unit &) {
  return R.Parent->is(omp::OMPD_sections)
             ? Error::success()
             : fault("'section' must be directly in 'sections'");
}

static void lowerSection(Lowering &L) {
  Emitter &B = L.B;
  Value *Number = B.getInt64(L.Outer->SectionsSoFar++);
  B.emitIf(B.CreateICmpEQ(L.Outer->Iteration, Number), "section",
           [&] { L.emitBody(); });
}

constexpr omp::Clause SectionsClauses[] = {
    omp::OMPC_allocate, omp::OMPC_firstprivate, omp::OMPC_lastprivate,
    omp::OMPC_nowait,   omp::OMPC_private,      omp::OMPC_reduction};
const ConstructInfo SectionsInfo = {
    lowerSections, verifySections, SectionsClauses, {}};
const ConstructInfo SectionInfo = {lowerSection, verifySection, {}, {}};

} // namespace frond::ir
