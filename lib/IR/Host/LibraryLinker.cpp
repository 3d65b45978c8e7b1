//===- LibraryLinker.cpp - Bringing Library/ into a module ----------------===//

#include "Host/LibraryLinker.h"
#include "Support/Target.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Linker/Linker.h"

namespace frond::ir {

alignas(4) static constexpr unsigned char Bitcode[] = {
#include "Host/Library/Bitcode.inc"
};

Function *LibraryLinker::declare(StringRef Name, const Function &Caller) {
  if (!Library) {
    StringRef Bytes(reinterpret_cast<const char *>(Bitcode), sizeof Bitcode);
    Library = cantFail(
        getLazyBitcodeModule({Bytes, "frond-library"}, M.getContext()));
  }
  // A sanitizer that did not see the library's accesses would raise false
  // alarms.
  for (Attribute::AttrKind Kind :
       {Attribute::SanitizeAddress, Attribute::SanitizeHWAddress,
        Attribute::SanitizeMemory, Attribute::SanitizeThread})
    if (Caller.hasFnAttribute(Kind) && !is_contained(Sanitizers, Kind))
      Sanitizers.push_back(Kind);

  Function *&Known = Declared[Name];
  if (Known)
    return Known;
  Function *Source = Library->getFunction(Name);
  assert(Source && "the library has no such function");
  // No program has such a name, but an earlier lowering may have left one.
  Known = Function::Create(Source->getFunctionType(),
                           GlobalValue::ExternalLinkage, Name + ".library", M);
  Known->setAttributes(
      Source->getAttributes().removeFnAttributes(M.getContext()));
  Known->setDoesNotThrow();
  Source->setName(Known->getName());
  return Known;
}

static void definePause(Function &Pause, const Triple &Target) {
  IRBuilder<> B(BasicBlock::Create(Pause.getContext(), "", &Pause));
  if (Target.isX86())
    B.CreateCall(Pause.getParent()->getOrInsertFunction("llvm.x86.sse2.pause",
                                                        B.getVoidTy()));
  B.CreateRetVoid();
  Pause.addFnAttr(Attribute::AlwaysInline);
}

/// The bitcode was compiled for one target, but uses nothing that is particular
/// to it.
void LibraryLinker::adaptToModule() {
  cantFail(Library->materializeMetadata());
  for (NamedMDNode &Node : make_early_inc_range(Library->named_metadata()))
    Node.eraseFromParent();
  Library->setTargetTriple(M.getTargetTriple());
  Library->setDataLayout(M.getDataLayout());
  definePause(*Library->getFunction("frondPause"), findTarget(M));

  AttributeMask OfTarget;
  for (StringRef Name :
       {"target-cpu", "target-features", "tune-cpu", "min-legal-vector-width"})
    OfTarget.addAttribute(Name);
  for (Function &Fn : *Library) {
    Fn.removeFnAttrs(OfTarget);
    if (Fn.isDeclaration())
      continue;
    for (Attribute::AttrKind Kind : Sanitizers)
      Fn.addFnAttr(Kind);
    Fn.setComdat(nullptr);
    if (!Fn.getName().contains(".library"))
      Fn.setLinkage(GlobalValue::InternalLinkage);
  }
  for (GlobalAlias &Alias : Library->aliases())
    Alias.setLinkage(GlobalValue::InternalLinkage);
  // The variables with plain external names are one for the whole process.
  for (GlobalVariable &Var : Library->globals()) {
    Var.setComdat(nullptr);
    if (!Var.hasLocalLinkage())
      Var.setLinkage(Var.hasExternalLinkage() ? GlobalValue::CommonLinkage
                                              : GlobalValue::InternalLinkage);
  }
}

void LibraryLinker::link() {
  if (!Library)
    return;
  adaptToModule();
  // The linker replaces the declarations.
  SmallVector<std::string> Names;
  for (auto [Name, Fn] : Declared.takeVector())
    Names.push_back(Fn->getName().str());
  [[maybe_unused]] bool HasFailed =
      Linker::linkModules(M, std::move(Library), Linker::LinkOnlyNeeded);
  assert(!HasFailed && "the library clashes with the module");
  for (const std::string &Name : Names)
    M.getFunction(Name)->setLinkage(GlobalValue::InternalLinkage);
}

} // namespace frond::ir
