//===- Plugin.cpp - The Clang plugin that turns C into markers ------------===//
//
// Lex/Pragma.cpp leaves a placeholder for each directive, Clang parses the
// program, and Constructs/Rewriter.cpp turns the placeholders into markers
// before code is generated.
//
//===----------------------------------------------------------------------===//

#include "Constructs/Rewriter.h"
#include "Lex/Pragma.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Sema/SemaConsumer.h"

namespace frond::cc {
namespace {

bool mayCancel(const Directive &D) {
  return D.kind() == omp::OMPD_cancel ||
         D.kind() == omp::OMPD_cancellation_point ||
         llvm::any_of(D.Variants, mayCancel);
}

class Consumer : public SemaConsumer {
public:
  explicit Consumer(Options Opts) : Opts(Opts) {}

  /// By now the parser has installed its pragma handlers.
  void InitializeSema(Sema &S) override {
    if (S.getLangOpts().OpenMP) {
      error(S.Diags, {}, "Frond's plugin needs Clang's own OpenMP to be off");
      return;
    }
    Build.emplace(S);
    Decls.emplace(*Build);
    Handler.emplace(S, *Build, Table, Decls->Variants, Opts);
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    if (!Build || IsHandlingDecl)
      return true;
    // Code that has errors is incomplete, and would be blamed for more.
    DiagnosticsEngine &Diags = Build->S.Diags;
    if (Diags.getNumErrors() == NumErrors) {
      IsHandlingDecl = true;
      for (Decl *D : Group)
        handle(D);
      IsHandlingDecl = false;
    }
    NumErrors = Diags.getNumErrors();
    return true;
  }

  void HandleTranslationUnit(ASTContext &Ctx) override {
    if (Ctx.getDiagnostics().hasErrorOccurred())
      return;
    if (Decls) {
      Decls->attachTo(nullptr);
      Handler->finish();
    }
    for (const Directive &D : Table.all())
      if (!D.IsDone)
        D.error(D.quoted() + " is not allowed here");
  }

private:
  void handle(Decl *D) {
    auto *F = dyn_cast<FunctionDecl>(D);
    Directive *Declared = F ? Table.find(F->getLocation()) : nullptr;
    if (!Declared)
      Decls->attachTo(D);
    if (auto *Var = dyn_cast<VarDecl>(D))
      Decls->add(Var);
    else if (F && F->doesThisDeclarationHaveABody())
      handleFunction(F);
    else if (Declared)
      Decls->add(*Declared, F);
  }

  void handleFunction(FunctionDecl *F) {
    auto NewDirectives = llvm::drop_begin(Table.all(), NumSeen);
    if (!NewDirectives.empty() || Decls->hasThreadPrivate() ||
        !Decls->Variants.empty())
      rewriteFunction(F, *Build, Table, *Decls, Opts,
                      llvm::any_of(NewDirectives, mayCancel));
    NumSeen = Table.all().size();
  }

  Options Opts;
  DirectiveTable Table;
  std::optional<Builder> Build;
  std::optional<Declarations> Decls;
  std::optional<OpenMPHandler> Handler;
  /// How many directives and errors came before the declaration at hand.
  std::size_t NumSeen = 0;
  unsigned NumErrors = 0;
  /// What the plugin itself hands to Clang comes back here.
  bool IsHandlingDecl = false;
};

class Action : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  /// Takes -fplugin-arg-frond-version=NN and -fplugin-arg-frond-simd-only.
  bool ParseArgs(const CompilerInstance &CI,
                 const std::vector<std::string> &Arguments) override {
    for (StringRef Argument : Arguments) {
      if (Argument == "simd-only")
        Opts.SimdOnly = true;
      else if (!Argument.consume_front("version=") ||
               Argument.getAsInteger(10, Opts.Version))
        return error(CI.getDiagnostics(), {},
                     "unknown argument of Frond's plugin: '" + Argument + "'");
    }
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<Consumer>(Opts);
  }

  Options Opts;
};

FrontendPluginRegistry::Add<Action> Entry("frond", "OpenMP through Frond");

} // namespace
} // namespace frond::cc
