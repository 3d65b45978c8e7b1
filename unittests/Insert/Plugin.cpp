//===- Plugin.cpp - Prints a serial program with directives in it ---------===//
//
//   clang -E program.c -o program.i
//   clang -fsyntax-only -fplugin=FrondInsert.so -fplugin-arg-insert-SEED
//   program.i
//
//===----------------------------------------------------------------------===//

#include "Inserter.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

namespace frond::insert {
namespace {

class Consumer : public ASTConsumer {
public:
  explicit Consumer(unsigned Seed) : Seed(Seed) {}

  void HandleTranslationUnit(ASTContext &Ctx) override {
    if (!Ctx.getDiagnostics().hasErrorOccurred())
      llvm::outs() << insertDirectives(Ctx, Seed);
  }

private:
  unsigned Seed;
};

class Action : public PluginASTAction {
  ActionType getActionType() override { return AddAfterMainAction; }

  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &Arguments) override {
    return Arguments.size() == 1 &&
           !StringRef(Arguments.front()).getAsInteger(10, Seed);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<Consumer>(Seed);
  }

  unsigned Seed = 0;
};

FrontendPluginRegistry::Add<Action> Entry("insert",
                                          "Inserts OpenMP directives");

} // namespace
} // namespace frond::insert
