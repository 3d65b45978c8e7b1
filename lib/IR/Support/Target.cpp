//===- Target.cpp - What a module is compiled for -------------------------===//

#include "Support/Target.h"

#include "llvm/TargetParser/Host.h"

namespace frond::ir {

Triple findTarget(const Module &M) {
  return M.getTargetTriple().empty() ? Triple(sys::getProcessTriple())
                                     : M.getTargetTriple();
}

void ensureDataLayout(Module &M) {
  if (!M.getDataLayout().isDefault())
    return;
  if (Triple Target = findTarget(M); Target.getArch() != Triple::UnknownArch)
    M.setDataLayout(Target.computeDataLayout());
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
