//===- Runtime.cpp - The support that parallelised nests call -------------===//

#include "Runtime/Runtime.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/Host.h"

namespace frond::polyhedral {

using namespace llvm;

// The text of each .ll file in this folder, as TeamText, X86Text and so on.
#include "Runtime.inc"

/// Empty for a target that has no such file.
static StringRef getTargetText(const Module &M) {
  Triple Target = M.getTargetTriple().empty() ? Triple(sys::getProcessTriple())
                                              : M.getTargetTriple();
  if (!Target.isOSLinux() || Target.isAndroid())
    return "";
  switch (Target.getArch()) {
  case Triple::x86_64:
    return X86Text;
  case Triple::aarch64:
    return AArch64Text;

  default:
    return "";
  }
}

bool hasRuntimeFor(const Module &M) { return !getTargetText(M).empty(); }

/// Such as unwind tables and branch protection, which the module's flags ask of
/// every function.
static void addDefaultAttributes(Module &Runtime, Module &M) {
  Function *Sample = Function::createWithDefaultAttr(
      FunctionType::get(Type::getVoidTy(M.getContext()), /*isVarArg=*/false),
      GlobalValue::ExternalLinkage, 0, "", &M);
  AttrBuilder Defaults(M.getContext(), Sample->getAttributes().getFnAttrs());
  Sample->eraseFromParent();
  for (Function &F : Runtime)
    if (!F.isDeclaration())
      F.addFnAttrs(Defaults);
}

void linkRuntime(Module &M) {
  // The parser needs names, which Clang's context discards.
  LLVMContext &Context = M.getContext();
  bool Discards = Context.shouldDiscardValueNames();
  Context.setDiscardValueNames(false);
  std::string Text = (TeamText + getTargetText(M)).str();
  auto Runtime = std::make_unique<Module>("frond.runtime", Context);
  Runtime->setTargetTriple(M.getTargetTriple());
  Runtime->setDataLayout(M.getDataLayout());
  SMDiagnostic Problem;
  bool Failed = parseAssemblyInto(MemoryBufferRef(Text, "frond.runtime"),
                                  Runtime.get(), nullptr, Problem);
  Context.setDiscardValueNames(Discards);
  addDefaultAttributes(*Runtime, M);
  if (Failed || Linker::linkModules(M, std::move(Runtime)))
    Context.emitError("cannot add the support for parallelised nests: " +
                      Problem.getMessage());
}

static Value *emitCall(IRBuilder<> &B, StringRef Name, Type *Result,
                       ArrayRef<Value *> Arguments = {}) {
  SmallVector<Type *, 1> Parameters;
  for (Value *Argument : Arguments)
    Parameters.push_back(Argument->getType());
  CallInst *Call = B.CreateCall(
      B.GetInsertBlock()->getModule()->getOrInsertFunction(
          Name, FunctionType::get(Result, Parameters, /*isVarArg=*/false)),
      Arguments);
  // They call only C functions, and with cancellation disabled.
  Call->setDoesNotThrow();
  return Call;
}

Value *emitBeginNest(IRBuilder<> &B) {
  return emitCall(B, "frond.nest.begin", B.getInt1Ty());
}

void emitEndNest(IRBuilder<> &B) {
  emitCall(B, "frond.nest.end", B.getVoidTy());
}

Value *emitGetFPEnvironment(IRBuilder<> &B) {
  return emitCall(B, "frond.fp.get", B.getInt64Ty());
}

void emitSetFPEnvironment(IRBuilder<> &B, Value *Environment) {
  emitCall(B, "frond.fp.set", B.getVoidTy(), Environment);
}

Value *emitErrnoAddress(IRBuilder<> &B) {
  return emitCall(B, "__errno_location", B.getPtrTy());
}

} // namespace frond::polyhedral
