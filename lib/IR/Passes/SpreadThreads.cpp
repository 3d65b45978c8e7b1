//===- SpreadThreads.cpp - Having new workers move to a free core ---------===//
//
// Host/Library/Spreading.cpp says why.
//
//===----------------------------------------------------------------------===//

#include "frond/IR/Optimize.h"

#include "Host/Runtime.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"
#include "llvm/TargetParser/Triple.h"

namespace frond::ir {

PreservedAnalyses SpreadThreadsPass::run(Module &M, ModuleAnalysisManager &) {
  Function *Fork = M.getFunction(Runtime::getName(RT::Fork));
  if (!Fork || !M.getTargetTriple().isOSLinux())
    return PreservedAnalyses::all();
  SmallSetVector<Function *, 8> Teams;
  for (User *U : Fork->users())
    if (auto *Call = dyn_cast<CallInst>(U); Call && Call->arg_size() > 2)
      if (auto *Team = dyn_cast<Function>(Call->getArgOperand(2));
          Team && Team->hasFnAttribute(LoweredAttribute))
        Teams.insert(Team);
  if (Teams.empty())
    return PreservedAnalyses::all();

  LibraryLinker Library(M);
  for (Function *Team : Teams) {
    BasicBlock &Entry = Team->getEntryBlock();
    CallInst::Create(Library.declare("frondSpreadThreads", *Team), "",
                     Entry.getFirstNonPHIOrDbgOrAlloca());
    // What was inferred of the function does not cover the call.
    Team->removeFnAttr(Attribute::Memory);
    Team->removeFnAttr(Attribute::NoSync);
  }
  Library.link();
  return PreservedAnalyses::none();
}

} // namespace frond::ir
