//===- Program.cpp - A function to build and then run ---------------------===//

#include "Program.h"

#include "llvm-c/Transforms/PassBuilder.h"
#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

static TargetMachine &getHost() {
  static const std::unique_ptr<TargetMachine> Host = [] {
    InitializeNativeTarget();
    InitializeNativeTargetAsmPrinter();
    InitializeNativeTargetAsmParser();
    return cantFail(cantFail(orc::JITTargetMachineBuilder::detectHost())
                        .setRelocationModel(Reloc::PIC_)
                        .setCodeModel(CodeModel::Small)
                        .setCodeGenOptLevel(CodeGenOptLevel::None)
                        .createTargetMachine());
  }();
  return *Host;
}

Program::Program() {
  M.setTargetTriple(getHost().getTargetTriple());
  M.setDataLayout(getHost().createDataLayout());
  Function *Run = Function::Create(FunctionType::get(IRB.getVoidTy(), false),
                                   Function::ExternalLinkage, "run", M);
  IRB.SetInsertPoint(BasicBlock::Create(Context, "entry", Run));
}

Value *Program::call(StringRef Name, Type *Result,
                     ArrayRef<Value *> Arguments) {
  SmallVector<Type *> Parameters;
  for (Value *Argument : Arguments)
    Parameters.push_back(Argument->getType());
  return IRB.CreateCall(
      M.getOrInsertFunction(Name, FunctionType::get(Result, Parameters, false)),
      Arguments);
}

void Program::print(StringRef Format, Value *V) {
  auto *Type = FunctionType::get(IRB.getInt32Ty(), IRB.getPtrTy(), true);
  IRB.CreateCall(M.getOrInsertFunction("printf", Type),
                 {IRB.CreateGlobalString(Format), V});
}

static void optimize(Module &M) {
  LLVMPassBuilderOptionsRef Options = LLVMCreatePassBuilderOptions();
  cantFail(unwrap(LLVMRunPasses(
      wrap(&M), "default<O2>",
      reinterpret_cast<LLVMTargetMachineRef>(&getHost()), Options)));
  LLVMDisposePassBuilderOptions(Options);
}

Expected<std::function<void()>> Program::compile(bool Optimize) const {
  std::string Faults;
  if (raw_string_ostream OS(Faults); verifyModule(M, &OS))
    return createStringError(Faults);
  std::unique_ptr<Module> Copy = CloneModule(M);
  if (Optimize)
    optimize(*Copy);

  std::shared_ptr<orc::LLJIT> JIT = cantFail(orc::LLJITBuilder().create());
  cantFail(JIT->addObjectFile(cantFail(orc::SimpleCompiler(getHost())(*Copy))));
  Expected<orc::ExecutorAddr> Run = JIT->lookup("run");
  if (!Run)
    return Run.takeError();
  return [JIT, Entry = Run->toPtr<void()>()] { Entry(); };
}
