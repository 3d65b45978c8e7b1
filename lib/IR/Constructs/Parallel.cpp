//===- Parallel.cpp - The parallel construct ------------------------------===//

#include "Accumulators.h"
#include "Constructs.h"
#include "Data.h"
#include "LoopNest.h"
#include "Orphans.h"
#include "Outline.h"

#include "llvm/IR/IntrinsicInst.h"

namespace frond::ir {

/// The thread-local variable that \p Address is the current thread's copy of.
static GlobalValue *findThreadLocal(Value *Address) {
  if (auto *Call = dyn_cast<IntrinsicInst>(Address);
      Call && Call->getIntrinsicID() == Intrinsic::threadlocal_address)
    Address = Call->getArgOperand(0);
  return isThreadLocal(Address) ? cast<GlobalValue>(Address) : nullptr;
}

static Error verifyParallel(Region &R, const Unit &U) {
  for (const LeafClause *C : U.all(omp::OMPC_copyin))
    for (Item I : C->Arguments)
      if (!findThreadLocal(
              R.operand(R.What->Operands.findVar(I.name())->Address)))
        return fault("'" + StringRef(I.name()) +
                     "' is in 'copyin', but is not thread-local");
  return Error::success();
}

static void pushNumThreads(Lowering &L, const LeafClause &C) {
  Emitter &B = L.B;
  SmallVector<Value *, 4> Arguments;
  for (Item I : C.Arguments)
    Arguments.push_back(L.value(I.text(), B.getInt32Ty()));
  bool IsList = Arguments.size() > 1;
  if (IsList)
    Arguments = {B.getInt32(Arguments.size()),
                 B.createArray(B.getInt32Ty(), Arguments, "omp.num.threads")};
  if (!C.has(omp::OMPW_strict)) {
    L.call(IsList ? RT::PushNumThreadsList : RT::PushNumThreads, Arguments);
    return;
  }

  Arguments.append({L.severity(), L.message()});
  L.call(IsList ? RT::PushStrictNumThreadsList : RT::PushStrictNumThreads,
         Arguments);
}

/// Whether nobody could tell if the primary thread ran all of the loop: the
/// body cannot see its thread or its team, and the loop needs no runtime.
static bool canRunAlone(const Lowering &L) {
  const Region &R = L.R;
  const Unit &Loop = R.innermost();
  if (&Loop != &L.U + 1 || !R.Late.empty() || !R.Does.isBounded() ||
      R.Does.Interacts ||
      !(Loop.is(omp::Property::WorksharingLoop) ||
        Loop.kind() == omp::OMPD_loop))
    return false;
  constexpr omp::Clause Harmless[] = {
      omp::OMPC_collapse,    omp::OMPC_default, omp::OMPC_if,
      omp::OMPC_lastprivate, omp::OMPC_order,   omp::OMPC_private,
      omp::OMPC_reduction,   omp::OMPC_safelen, omp::OMPC_schedule,
      omp::OMPC_shared,      omp::OMPC_simdlen, omp::OMPC_firstprivate};
  for (const Unit *U : {&L.U, &Loop})
    for (const LeafClause *C : U->Clauses)
      if (!is_contained(Harmless, C->Kind) || C->has(omp::OMPW_runtime) ||
          C->has(omp::OMPW_task))
        return false;
  auto IsSimple = [&](const Private &P) {
    return P.Var->isScalar() && !P.Var->hasHooks() && !P.Part &&
           P.Use != Private::Linear && !P.IsConditional &&
           !(P.CopiesIn && P.CopiesOut) && !carriesState(R, P);
  };
  return all_of(L.U.Privates, IsSimple) && all_of(Loop.Privates, IsSimple);
}

/// Whether the loop takes less time than a fork and a join.
static Value *emitIsShort(Lowering &L) {
  constexpr uint64_t ForkCost = 8192;
  return L.B.CreateICmpULE(
      LoopNest(L).size(),
      L.B.getInt64(ForkCost / (uint64_t(L.R.Does.Cost) + 1)));
}

static void emitFork(Lowering &L, Frame &Inner) {
  Emitter &B = L.B;
  // What is pushed holds for the next fork, so a serial region must push
  // nothing.
  auto Fork = [&] {
    if (const LeafClause *C = L.U.find(omp::OMPC_num_threads))
      pushNumThreads(L, *C);
    if (const LeafClause *C = L.U.find(omp::OMPC_proc_bind)) {
      omp::ProcBindKind Policy =
          omp::getProcBindKind(StringRef(C->Arguments.front().text()).lower());
      if (Policy ==
          omp::OMP_PROC_BIND_primary) // The runtime has one number for both.
        Policy = omp::OMP_PROC_BIND_master;
      L.call(RT::PushProcBind, B.getInt32(static_cast<int>(Policy)));
    }
    Inner.BeforeFork = callOutlined(L, Inner, RT::Fork);
  };
  Value *IsParallel = L.condition(omp::OMPC_if, /*Absent=*/true);
  bool Insists = isOne(IsParallel) && L.U.find(omp::OMPC_if);
  if (!Insists && canRunAlone(L)) {
    Inner.MayBeAlone = true;
    Value *IsAlone = emitIsShort(L);
    if (!isOne(IsParallel))
      IsAlone = B.CreateOr(IsAlone, B.CreateNot(IsParallel));
    BasicBlock *Choice = B.GetInsertBlock();
    B.emitIf(
        IsAlone, "alone",
        [&] { callOutlined(L, Inner, Constant::getNullValue(B.getPtrTy())); },
        Fork);
    Inner.BeforeFork = Choice->getTerminator();
    return;
  }
  if (isOne(IsParallel))
    return Fork();

  BasicBlock *Choice = B.GetInsertBlock();
  B.emitIf(IsParallel, "fork", Fork, [&] {
    L.call(RT::BeginSerial);
    callOutlined(L, Inner,
                 B.createCell(L.globalThreadNum(), "omp.global.thread"));
    L.call(RT::EndSerial);
  });
  Inner.BeforeFork = Choice->getTerminator();
}

static void emitCopyIn(Lowering &L) {
  Emitter &B = L.B;
  if (!L.U.find(omp::OMPC_copyin))
    return;
  for (const LeafClause *C : L.U.all(omp::OMPC_copyin))
    for (Item I : C->Arguments) {
      const VarSpec &Var = L.var(I);
      GlobalValue *Global = findThreadLocal(L.R.operand(Var.Address));
      Value *Primary = nullptr;
      L.emitBeforeFork([&] { Primary = B.CreateThreadLocalAddress(Global); });
      Value *Own = L.Addresses[Var.Index] = B.CreateThreadLocalAddress(Global);
      B.emitIf(B.CreateIsNotNull(L.threadNum()), "copyin",
               [&] { Elements(L, Var).assign(Own, Primary); });
    }
  // The primary thread must not change its copy before all have read it.
  L.call(RT::Barrier, {}, Purpose::ImplicitBarrier);
}

static void lowerParallel(Lowering &L) {
  Frame &Inner = createOutlinedFrame(L, Frame::Team);
  emitFork(L, Inner);
  Inner.AfterJoin = L.B.GetInsertBlock();
  emitInFrame(L, Inner, [&] {
    L.IsCollective = true;

    emitCopyIn(L);
    DataEnvironment Data(L);
    if (L.isCancelled())
      beginCancellableTeam(L);
    emitWithCountersOnOffer(L, [&] { L.emitBody(); });
    if (L.isCancelled())
      endCancellableTeam(L);
    Data.finish();
  });
  L.B.SetInsertPoint(Inner.AfterJoin);
}

// On the host every thread can make progress, which is all that safesync asks.
constexpr omp::Clause ParallelClauses[] = {
    omp::OMPC_allocate,     omp::OMPC_copyin,   omp::OMPC_default,
    omp::OMPC_firstprivate, omp::OMPC_if,       omp::OMPC_message,
    omp::OMPC_num_threads,  omp::OMPC_private,  omp::OMPC_proc_bind,
    omp::OMPC_reduction,    omp::OMPC_safesync, omp::OMPC_severity,
    omp::OMPC_shared};
const ConstructInfo ParallelInfo = {
    lowerParallel, verifyParallel, ParallelClauses, {}, /*IsOutlined=*/true};

} // namespace frond::ir
