//===- Target.cpp - What a module is compiled for -------------------------===//

#include "Support/Target.h"

#include "llvm/TargetParser/Host.h"

namespace frond::ir {

const Triple &findTarget(const Module &M) {
  static const Triple Host(sys::getProcessTriple());
  return M.getTargetTriple().empty() ? Host : M.getTargetTriple();
}

void ensureDataLayout(Module &M) {
  if (!M.getDataLayout().isDefault())
    return;
  const Triple &Target = findTarget(M);
  if (M.getTargetTriple().empty()) {
    static const DataLayout OfHost(Target.computeDataLayout());
    M.setDataLayout(OfHost);
  } else if (Target.getArch() != Triple::UnknownArch) {
    M.setDataLayout(Target.computeDataLayout());
  }
}

GlobalVariable *createConstant(Module &M, Constant *Initializer,
                               Align Alignment) {
  auto *Global =
      new GlobalVariable(M, Initializer->getType(), /*isConstant=*/true,
                         GlobalValue::PrivateLinkage, Initializer);
  Global->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  Global->setAlignment(Alignment);
  return Global;
}

} // namespace frond::ir
