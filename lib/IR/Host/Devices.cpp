//===- Devices.cpp - Target regions, which run on the host ----------------===//

#include "CodeGen/Outline.h"
#include "Host/Host.h"

#include "frond/OpenMP/KernelName.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace frond::ir {

void Host::checkDevice(Lowering &L) {
  Emitter &B = L.B;
  // The host is every device's ancestor.
  if (L.Given.IsDeviceAncestor)
    return;
  if (!L.Given.Device && !std::exchange(InitializesDefaultDevice, true)) {
    constexpr int BeforePrograms = 101;
    appendToGlobalCtors(
        RTL.M, RTL.Library.declare("frondInitDefaultDevice", L.State.Original),
        BeforePrograms);
  }
  B.emitIf(L.condition(L.Given.If, /*Absent=*/true), "offload", [&] {
    Value *Device = L.Given.Device ? L.value(*L.Given.Device, B.getInt32Ty())
                                   : call(L, RT::DefaultDevice);
    callLibrary(L, "frondCheckDevice", {getIdent(L), Device});
  });
}

void Host::emitWithDefaultDevice(Lowering &L, Value *Device, Code Body) {
  Value *Before = call(L, RT::DefaultDevice);
  call(L, RT::SetDefaultDevice, Device);
  Body();
  call(L, RT::SetDefaultDevice, Before);
}

void Host::emitTargetRegion(Lowering &L, Code Body) {
  Emitter &B = L.B;
  Frame &Kernel = createFrame(
      L, Frame::Target, FunctionType::get(B.getVoidTy(), B.getPtrTy(), false));
  Kernel.Fn->setName(omp::constructOpenMPKernelName(
      {0, xxh3_64bits(L.R.Where.File) & UINT32_MAX,
       L.State.Original.getName().str(), L.R.Where.Line, ""}));
  Value *Captures = Kernel.Captures.Memory =
      B.createTemporary(B.getInt8Ty(), "");
  Value *Limit = L.value(L.Given.ThreadLimit, B.getInt32Ty(), /*Absent=*/0);

  if (L.S.Entry == TargetEntry::InitialTask) {
    Kernel.BeforeFork = callLibrary(L, "frondRunInitialTask",
                                    {Kernel.Fn, Captures, getIdent(L), Limit});
  } else if (L.S.Entry == TargetEntry::Call) {
    Kernel.BeforeFork = B.CreateCall(Kernel.Fn, Captures);
  } else {
    // The region's thread is alone in its team, whichever thread runs it.
    Value *HasCompany = B.CreateICmpUGT(getNumThreads(L), B.getInt64(1));
    B.emitIf(HasCompany, "leave.team", [&] { call(L, RT::BeginSerial); });
    if (L.Given.ThreadLimit && L.S.NeedsTargetTask)
      call(L, RT::SetThreadLimit, Limit);
    // Inlined, its questions about threads could be merged with the caller's.
    CallInst *Call = B.CreateCall(Kernel.Fn, Captures);
    Call->setIsNoInline();
    Kernel.BeforeFork = Call;
    B.emitIf(HasCompany, "join.team", [&] { call(L, RT::EndSerial); });
  }
  emitInFrame(L, Kernel, Body);
}

} // namespace frond::ir
