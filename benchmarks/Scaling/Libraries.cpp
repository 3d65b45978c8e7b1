//===- Libraries.cpp - Gives standard input to the C++ libraries ----------===//
//
// frond-drive-cxx directives|source NAME|lower|build
//
//===----------------------------------------------------------------------===//

#include "frond/IR/Builder.h"
#include "frond/Syntax/Parser.h"
#include "frond/Syntax/Printer.h"
#include "frond/Syntax/Source.h"
#include "frond/Syntax/Splitter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace frond::syntax;
using llvm::StringRef;

static bool splitEach(StringRef Text) {
  DirectiveTree Tree;
  DiagnosticList Diags;
  SplitDirective Split;
  for (StringRef Line : split(Text.rtrim(), '\n')) {
    parse(getOpenMPGrammar(), HostLanguage::C, Line, Tree, Diags);
    check(Tree, 60, Diags);
    if (hasErrors(Diags) || !Split.split(Tree.root(), {60, {}}))
      return false;
    for (size_t Leaf = 0; Leaf != Split.leaves().size(); ++Leaf)
      for (const LeafClause &C : Split.clauses(Leaf))
        print(C);
  }
  return true;
}

/// Each line is a directive, a '|', and the variables that its body changes.
static bool buildEach(StringRef Text, llvm::Module &M) {
  llvm::IRBuilder<> IRB(M.getContext());
  auto *Fn =
      llvm::Function::Create(llvm::FunctionType::get(IRB.getVoidTy(), false),
                             llvm::Function::ExternalLinkage, "f", M);
  auto *Entry = llvm::BasicBlock::Create(M.getContext(), "", Fn);
  IRB.SetInsertPoint(Entry);
  frond::ir::Builder OMP(IRB);
  for (StringRef Line : split(Text.rtrim(), '\n')) {
    auto [Directive, Names] = Line.split('|');
    frond::ir::Construct C(Directive);
    for (StringRef Name : split(Names, ','))
      C.var(Name, llvm::IRBuilder<>(Entry, Entry->begin())
                      .CreateAlloca(IRB.getInt64Ty()));
    OMP.emit(C, [&, Changed = Names] {
      for (StringRef Name : split(Changed, ','))
        IRB.CreateStore(IRB.CreateNot(OMP.load(Name)), OMP.address(Name));
    });
  }
  IRB.CreateRetVoid();
  return !errorToBool(OMP.finalize());
}

int main(int Argc, char **Argv) {
  StringRef Mode = Argc > 1 ? Argv[1] : "";
  auto Input =
      llvm::ExitOnError()(errorOrToExpected(llvm::MemoryBuffer::getSTDIN()));
  StringRef Text = Input->getBuffer();
  if (Mode == "directives")
    return !splitEach(Text);
  if (Mode == "source" && Argc > 2)
    return hasErrors(checkSource(Text, chooseOptions(Argv[2], Text)));

  llvm::LLVMContext Context;
  if (llvm::Module M("built", Context); Mode == "build")
    return !buildEach(Text, M);
  llvm::SMDiagnostic Fault;
  std::unique_ptr<llvm::Module> M = parseIR(*Input, Fault, Context);
  return Mode != "lower" || !M || errorToBool(frond::ir::lowerMarkers(*M));
}
