//===- Teams.cpp - Forking teams and leagues ------------------------------===//

#include "CodeGen/Outline.h"
#include "Host/Host.h"
#include "Host/Library/Library.h"

namespace frond::ir {

/// `void (ptr GlobalThreadNum, ptr ThreadNum, ptr Captures, ptr Words...)`.
Frame &Host::createForkedFrame(Lowering &L, Frame::Kind Runs) {
  // libomp keeps a fork's arguments, and writes only those that changed. So a
  // worker that repeats a region has them in its cache, unlike our stack.
  constexpr unsigned CapturesParameter = 2, MostWords = 7;
  Emitter &B = L.B;
  unsigned NumWords = Runs == Frame::Team && L.S.HasFastPaths ? MostWords : 0;
  SmallVector<Type *, 10> Parameters(CapturesParameter + 1 + NumWords,
                                     B.getPtrTy());
  Frame &Inner =
      createFrame(L, Runs, FunctionType::get(B.getVoidTy(), Parameters, false));
  // Nothing writes what the first three point to while the function runs.
  LLVMContext &Context = B.getContext();
  SmallVector<AttributeSet, 3> Unaliased(
      CapturesParameter + 1,
      AttributeSet::get(Context, Attribute::get(Context, Attribute::NoAlias)));
  Inner.Fn->setAttributes(
      AttributeList::get(Context, L.State.Inherited, {}, Unaliased));
  Inner.Captures.Memory = B.createTemporary(B.getInt8Ty(), "");
  Inner.Captures.Parameter = CapturesParameter;
  Inner.Captures.NumWords = NumWords;
  return Inner;
}

/// The words are null until the captures are known.
static SmallVector<Value *, 12> listArguments(const Frame &Inner, Value *First,
                                              Value *Second) {
  SmallVector<Value *, 12> Arguments = {First, Second, Inner.Captures.Memory};
  Arguments.resize(Inner.Fn->arg_size(),
                   Constant::getNullValue(Inner.Captures.Memory->getType()));
  return Arguments;
}

static CallInst *callFork(Host &H, Lowering &L, Frame &Inner, RT Fork) {
  Value *Count = L.B.getInt32(Inner.Fn->arg_size() - 2);
  return Inner.Captures.Calls.emplace_back(
      H.call(L, Fork, listArguments(Inner, Count, Inner.Fn)));
}

void Host::callAsPrimary(Lowering &L, Frame &Team,
                         Value *GlobalThreadNumAddress) {
  CallInst *Call = L.B.CreateCall(
      Team.Fn, listArguments(Team, GlobalThreadNumAddress, RTL.getZero()));
  Call->setIsNoInline();
  Team.Captures.Calls.push_back(Call);
}

//===-- The team's memory -------------------------------------------------===//

// Larger pieces are on the stack only from the fork to the join, so that they
// add nothing to the frame of a function that goes on to recurse.
Value *Host::reserveInTeam(Lowering &L, uint64_t Bytes, uint64_t Cleared) {
  assert((L.F->Runs == Frame::Team || L.F->Runs == Frame::League) &&
         "only a forked frame has such memory");
  Emitter &B = L.B;
  FrameState &Team = stateOf(*L.F);
  Align Line(library::CacheLine);
  Value *Memory = nullptr;
  if (Bytes <= Line.value()) {
    L.emitBeforeFork([&] {
      Memory = createBytes(B, Line.value(), Line, "omp.shared");
      B.CreateMemSet(Memory, B.getInt8(0), Cleared, Line);
    });
    return Memory;
  }

  Value *Offset = B.getInt64(
      std::exchange(Team.TeamBytes, alignTo(Team.TeamBytes + Bytes, Line)));
  L.emitBeforeFork([&] {
    if (!Team.TeamMemory) {
      Team.SavedStack = B.CreateStackSave();
      // With a constant size it could become a part of the frame after all.
      auto *Size = cast<CallInst>(B.createOpaque(B.getInt64(0)));
      Team.TeamBytesUse = &Size->getArgOperandUse(0);
      AllocaInst *All = B.CreateAlloca(B.getInt8Ty(), Size, "omp.shared");
      All->setAlignment(Line);
      Team.TeamMemory = All;
    }
    B.CreateMemSet(B.CreatePtrAdd(Team.TeamMemory, Offset), B.getInt8(0),
                   Cleared, Line);
  });
  L.emitAtEntry([&] { Memory = B.CreatePtrAdd(Team.TeamMemory, Offset); });
  return Memory;
}

void Host::releaseTeamMemory(Lowering &L, const Frame &Team) {
  FrameState &State = stateOf(Team);
  if (!State.TeamMemory)
    return;
  State.TeamBytesUse->set(L.B.getInt64(State.TeamBytes));
  L.B.CreateStackRestore(State.SavedStack);
}

Value *Host::shareInTeam(Lowering &L, uint64_t Bytes) {
  if (L.F->Runs == Frame::Team)
    return reserveInTeam(L, Bytes);
  assert(L.S.End == EndBarrier::Always && "thread 0 could leave too early");
  Emitter &B = L.B;
  Align Line(library::CacheLine);
  Value *Own = createBytes(B, Bytes, Line, "omp.shared");
  B.CreateMemSet(Own, B.getInt8(0), Bytes, Line);
  return emitBroadcast(L, B.CreateIsNull(getThreadNum(L)), Own);
}

Value *Host::createBaseCell(Lowering &L) {
  Value *Cell = nullptr;
  auto Create = [&] { Cell = L.B.createCell(L.B.getInt64(0), "omp.base"); };
  // Elsewhere than in a team's own frame, each run has counters of its own.
  if (L.F->Runs == Frame::Team)
    L.emitAtEntry(Create);
  else
    Create();
  return Cell;
}

//===-- parallel ----------------------------------------------------------===//

CallInst *Host::forkTeam(Lowering &L, Frame &Team) {
  Emitter &B = L.B;
  const Clauses &Given = L.Given;
  SmallVector<Value *, 4> Arguments;
  for (const Operand &Count : Given.NumThreads)
    Arguments.push_back(L.value(Count, B.getInt32Ty()));
  bool IsList = Arguments.size() > 1;
  if (IsList)
    Arguments = {B.getInt32(Arguments.size()),
                 B.createArray(B.getInt32Ty(), Arguments, "omp.num.threads")};
  if (Given.IsNumThreadsStrict) {
    Arguments.append(
        {getSeverity(L), L.value(Given.Message, B.getPtrTy(), /*Absent=*/0)});
    call(L, IsList ? RT::PushStrictNumThreadsList : RT::PushStrictNumThreads,
         Arguments);
  } else if (!Arguments.empty()) {
    call(L, IsList ? RT::PushNumThreadsList : RT::PushNumThreads, Arguments);
  }
  // libomp has one number for `primary` and `master`.
  if (std::optional<omp::ProcBindKind> Policy = Given.ProcBind)
    call(L, RT::PushProcBind,
         B.getInt32(static_cast<int>(Policy == omp::OMP_PROC_BIND_primary
                                         ? omp::OMP_PROC_BIND_master
                                         : *Policy)));
  return callFork(*this, L, Team, RT::Fork);
}

// What is pushed holds for the next fork, so a serial region must push nothing.
void Host::emitFork(Lowering &L, Frame &Team) {
  Emitter &B = L.B;
  Value *IsParallel = L.condition(L.Given.If, /*Absent=*/true);
  if (isOne(IsParallel)) {
    Team.BeforeFork = forkTeam(L, Team);
    return;
  }
  BasicBlock *Choice = B.GetInsertBlock();
  B.emitIf(
      IsParallel, "fork", [&] { forkTeam(L, Team); },
      [&] {
        call(L, RT::BeginSerial);
        callAsPrimary(L, Team,
                      B.createCell(getGlobalThreadNum(L), "omp.global.thread"));
        call(L, RT::EndSerial);
      });
  Team.BeforeFork = Choice->getTerminator();
}

void Host::emitParallel(Lowering &L, Code Body) {
  Frame &Team = createForkedFrame(L, Frame::Team);
  emitFork(L, Team);
  emitInFrame(L, Team, Body);
  emitAfterJoin(L, Team);
  releaseTeamMemory(L, Team);
}

void Host::emitTeamWork(Lowering &L, Code Body) {
  if (!L.S.OffersMemory)
    return Body();
  Value *Shared = reserveInTeam(L, sizeof(library::OfferedMemory));

  stateOf(*L.F).Reductions = L.B.CreatePtrAdd(
      Shared, L.B.getInt64(offsetof(library::OfferedMemory, Reductions)));
  Value *Own = createRecord<library::Offer>(L.B, "omp.offer");
  callLibrary(L, "frondBeginOffer", {Own, Shared, getGlobalThreadNum(L)});
  if (L.S.isCancelled())
    emitCancellableTeam(L, Own, Body);
  else
    Body();
  callLibrary(L, "frondEndOffer", {Own, getGlobalThreadNum(L)});
}

//===-- teams -------------------------------------------------------------===//

void Host::forkLeague(Lowering &L, Value *Least, Value *Most, Code Body) {
  Frame &League = createForkedFrame(L, Frame::League);
  call(L, RT::PushNumTeams,
       {Least, Most,
        L.value(L.Given.ThreadLimit, L.B.getInt32Ty(), /*Absent=*/0)});
  League.BeforeFork = callFork(*this, L, League, RT::ForkTeams);
  emitInFrame(L, League, Body);
  releaseTeamMemory(L, League);
}

// To libomp, 0 means that no clause was given.
std::pair<Value *, Value *> Host::emitTeamBounds(Lowering &L) {
  Emitter &B = L.B;
  Value *Most = L.value(L.Given.NumTeams, B.getInt32Ty(), /*Absent=*/0);
  Value *Least =
      L.Given.LeastTeams ? L.value(*L.Given.LeastTeams, B.getInt32Ty()) : Most;
  Value *IsLeague = L.condition(L.Given.If, /*Absent=*/true);
  return {B.CreateSelect(IsLeague, Least, B.getInt32(1)),
          B.CreateSelect(IsLeague, Most, B.getInt32(1))};
}

void Host::emitTeams(Lowering &L, Code Body) {
  auto [Least, Most] = emitTeamBounds(L);
  forkLeague(L, Least, Most, Body);
}

} // namespace frond::ir
