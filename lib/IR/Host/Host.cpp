//===- Host.cpp - Calls, thread numbers and memory on the host ------------===//

#include "Host/Host.h"
#include "Host/Library/Library.h"
#include "Support/Target.h"

namespace frond::ir {

// The library's bitcode and libomp's records are right for 64-bit pointers and
// a POSIX system. Other processors may want arguments extended to 64 bits.
std::optional<std::string> checkHostTarget(const Module &M) {
  const Triple &Target = findTarget(M);
  bool IsKnownProcessor =
      Target.getArch() == Triple::x86_64 || Target.getArch() == Triple::aarch64;
  if (IsKnownProcessor && M.getDataLayout().getPointerSize() == 8 &&
      !Target.isOSWindows() && !Target.isUEFI())
    return std::nullopt;
  return "is not supported for the target '" + Target.str() +
         "'; Frond generates it for 64-bit x86 and Arm on Unix systems";
}

Host::FrameState &Host::stateOf(const Frame &F) {
  if (Frames.size() <= F.Number)
    Frames.resize(F.Number + 1);
  return Frames[F.Number];
}

Value *Host::getIdent(Lowering &L, Purpose Why) {
  return RTL.getIdent(L.R.Where, L.State.Original.getName(), Why);
}

CallInst *Host::call(Lowering &L, RT Callee, ArrayRef<Value *> Arguments,
                     Purpose Why) {
  SmallVector<Value *, 12> All;
  StringRef Parameters = Runtime::getParameters(Callee);
  if (Parameters.consume_front("L"))
    All.push_back(getIdent(L, Why));
  if (Parameters.consume_front("G"))
    All.push_back(getGlobalThreadNum(L));
  append_range(All, Arguments);
  return L.B.CreateCall(RTL.get(Callee), All);
}

CallInst *Host::callLibrary(Lowering &L, StringRef Name,
                            ArrayRef<Value *> Arguments) {
  return L.B.CreateCall(RTL.Library.declare(Name, L.State.Original), Arguments);
}

//===-- The thread's place ------------------------------------------------===//

Value *Host::askOnce(Lowering &L, Value *FrameState::*Answer,
                     function_ref<Value *()> Ask) {
  FrameState &State = stateOf(*L.F);
  if (L.F->Runs != Frame::Original) {
    if (!(State.*Answer))
      L.emitAtEntry([&] { State.*Answer = Ask(); });
    return State.*Answer;
  }
  const Lowering *Outermost = &L;
  while (Outermost->Outer)
    Outermost = Outermost->Outer;
  if (State.AskedFor != &Outermost->R)
    (State = FrameState()).AskedFor = &Outermost->R;
  if (!(State.*Answer)) {
    IRBuilderBase::InsertPointGuard Guard(L.B);
    L.B.SetInsertPoint(Outermost->R.Marker->getIterator());
    State.*Answer = Ask();
  }
  return State.*Answer;
}

Value *Host::getGlobalThreadNum(Lowering &L) {
  return askOnce(L, &FrameState::GlobalThreadNum, [&]() -> Value * {
    if (L.F->Runs == Frame::Task)
      return L.F->Fn->getArg(0);
    if (L.F->Runs == Frame::League || L.F->Runs == Frame::Team)
      return L.B.CreateLoad(L.B.getInt32Ty(), L.F->Fn->getArg(0));
    return call(L, RT::GlobalThreadNum);
  });
}

Value *Host::getThreadNum(Lowering &L) {
  Emitter &B = L.B;
  return askOnce(L, &FrameState::ThreadNum, [&] {
    Value *Number = L.F->Runs == Frame::Team
                        ? B.CreateLoad(B.getInt32Ty(), L.F->Fn->getArg(1))
                        : static_cast<Value *>(call(L, RT::ThreadNum));
    return B.CreateZExt(Number, B.getInt64Ty());
  });
}

Value *Host::getNumThreads(Lowering &L) {
  return askOnce(L, &FrameState::NumThreads, [&] {
    return L.B.CreateZExt(call(L, RT::NumThreads), L.B.getInt64Ty());
  });
}

Value *Host::findLeaguePosition(Lowering &L) {
  return askOnce(L, &FrameState::League,
                 [&] { return callLibrary(L, "frondFindLeaguePosition", {}); });
}

Value *Host::getTeamNum(Lowering &L) {
  return L.B.CreateExtractValue(findLeaguePosition(L), 0);
}

Value *Host::getNumTeams(Lowering &L) {
  return L.B.CreateExtractValue(findLeaguePosition(L), 1);
}

//===-- Memory ------------------------------------------------------------===//

AllocaInst *Host::createBytes(Emitter &B, uint64_t Bytes, Align Alignment,
                              const Twine &Name) {
  AllocaInst *Memory =
      B.createTemporary(ArrayType::get(B.getInt8Ty(), Bytes), Name);
  Memory->setAlignment(Alignment);
  return Memory;
}

void Host::requireMemory(Lowering &L, Value *Memory) {
  L.B.emitIf(L.B.CreateIsNull(Memory), "no.memory",
             [&] { call(L, RT::Abort); });
}

Value *Host::allocate(Lowering &L, Value *Bytes, Value *Alignment,
                      Value *Allocator) {
  Emitter &B = L.B;
  // For no bytes the result may be null.
  Bytes = B.createUMax(Bytes, B.getInt64(1));
  if (!Allocator) // C11 wants a multiple of the alignment.
    Bytes = B.CreateMul(B.createCeilDiv(Bytes, Alignment), Alignment);
  Type *Size = B.getIntPtrTy(B.layout());
  SmallVector<Value *, 3> Arguments = {B.CreateZExtOrTrunc(Alignment, Size),
                                       B.CreateZExtOrTrunc(Bytes, Size)};
  if (Allocator)
    Arguments.push_back(Allocator);
  Value *Memory =
      call(L, Allocator ? RT::Allocate : RT::AlignedAlloc, Arguments);
  requireMemory(L, Memory);
  return Memory;
}

void Host::deallocate(Lowering &L, Value *Memory, Value *Allocator) {
  if (Allocator)
    call(L, RT::Free, {Memory, Allocator});
  else
    call(L, RT::FreeHeap, Memory);
}

Value *Host::createAllocator(Lowering &L, Value *MemorySpace, Value *Traits,
                             Value *TraitBytes) {
  Emitter &B = L.B;
  Value *Each =
      B.getInt64(B.layout().getTypeAllocSize(record::getAllocatorTrait(RTL.M)));
  return call(L, RT::NewAllocator,
              {MemorySpace,
               B.CreateTrunc(B.CreateUDiv(TraitBytes, Each), B.getInt32Ty()),
               Traits});
}

void Host::destroyAllocator(Lowering &L, Value *Allocator) {
  call(L, RT::DestroyAllocator, Allocator);
}

//===-- Messages ----------------------------------------------------------===//

Value *Host::getSeverity(Lowering &L) {
  return L.B.getInt32(L.Given.IsWarning ? library::WarningSeverity
                                        : library::FatalSeverity);
}

void Host::emitMessage(Lowering &L) {
  call(
      L, RT::ReportError,
      {getSeverity(L), L.value(L.Given.Message, L.B.getPtrTy(), /*Absent=*/0)});
}

} // namespace frond::ir
