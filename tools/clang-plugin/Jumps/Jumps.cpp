//===- Jumps.cpp - Jumps into and out of constructs -----------------------===//

#include "Jumps/Jumps.h"

#include "clang/Basic/Builtins.h"

namespace frond::cc {
namespace {

StringRef getKeyword(const Stmt *Jump) {
  return isa<ReturnStmt>(Jump)     ? "return"
         : isa<BreakStmt>(Jump)    ? "break"
         : isa<ContinueStmt>(Jump) ? "continue"
         : isa<SwitchCase>(Jump)   ? "switch"
                                   : "goto";
}

class JumpChecker {
public:
  JumpChecker(Builder &Build, const RegionBodies &Bodies)
      : Build(Build), Bodies(Bodies) {}

  /// The innermost region, and what there is to jump to inside it.
  struct Place {
    const Stmt *Region = nullptr;
    bool MayBreak = false, MayContinue = false, HasSwitch = false;
  };

  void visit(Stmt *S, Place At) {
    if (!S)
      return;
    if (Bodies.contains(S))
      At = {S};
    if (auto *Label = dyn_cast<LabelStmt>(S))
      Labels[Label->getDecl()] = At.Region;
    else if (auto *Goto = dyn_cast<GotoStmt>(S))
      Gotos.push_back({S, Goto->getLabel(), At.Region});
    else if (auto *Address = dyn_cast<AddrLabelExpr>(S))
      AddressTaken.push_back(Address->getLabel());
    else if (auto *Computed = dyn_cast<IndirectGotoStmt>(S))
      addComputedGoto(Computed, At.Region);
    else if (auto *Asm = dyn_cast<GCCAsmStmt>(S))
      for (AddrLabelExpr *Target : Asm->labels())
        Gotos.push_back({Target, Target->getLabel(), At.Region});
    else if (auto *Named = dyn_cast<LoopControlStmt>(S);
             Named && Named->hasLabelTarget())
      Gotos.push_back({S, Named->getLabelDecl(), At.Region});
    else if (At.Region)
      checkLocalJump(S, At);

    if (isa<SwitchStmt>(S))
      At.MayBreak = At.HasSwitch = true;
    // Builder::doOnce() makes the one loop whose keywords share a location.
    if (auto *Do = dyn_cast<DoStmt>(S);
        Do && Do->getDoLoc() == Do->getWhileLoc())
      At.MayContinue = true;
    else if (isa<ForStmt, WhileStmt, DoStmt>(S))
      At.MayBreak = At.MayContinue = true;
    for (Stmt *Child : S->children())
      visit(Child, At);
  }

  void checkGotos() {
    // A computed `goto` needs some label on its own side to go to.
    for (Goto Jump : ComputedGotos)
      if (llvm::none_of(AddressTaken, [&](LabelDecl *Label) {
            return Labels.lookup(Jump.Label = Label) == Jump.From;
          }))
        Gotos.push_back(Jump);
    for (const Goto &Jump : Gotos)
      if (const Stmt *To = Labels.lookup(Jump.Label); To != Jump.From)
        refuse(Jump.Statement, Jump.From ? "leave" : "enter",
               Jump.From ? Jump.From : To);
  }

private:
  struct Goto {
    Stmt *Statement;
    LabelDecl *Label;
    const Stmt *From;
  };

  void addComputedGoto(IndirectGotoStmt *Jump, const Stmt *From) {
    std::size_t Before = Gotos.size();
    forEachStatement(Jump->getTarget(), [&](Stmt *S) {
      if (auto *Address = dyn_cast<AddrLabelExpr>(S))
        Gotos.push_back({S, Address->getLabel(), From});
    });
    if (Gotos.size() == Before)
      ComputedGotos.push_back({Jump, nullptr, From});
  }

  void checkLocalJump(Stmt *S, Place At) {
    if (isa<ReturnStmt>(S) || (isa<BreakStmt>(S) && !At.MayBreak) ||
        (isa<ContinueStmt>(S) && !At.MayContinue))
      refuse(S, "leave", At.Region);
    else if (isa<SwitchCase>(S) && !At.HasSwitch)
      refuse(S, "enter", At.Region);
  }

  void refuse(Stmt *Jump, StringRef Verb, const Stmt *Region) {
    const Directive &D = *Bodies.lookup(Region);
    Build.error(Jump->getBeginLoc(), "'" + getKeyword(Jump) + "' cannot " +
                                         Verb + " the body of " + D.quoted());
    report(Build.S.Diags, DiagnosticsEngine::Note, D.locate({}),
           "the directive is here");
  }

  Builder &Build;
  const RegionBodies &Bodies;
  DenseMap<LabelDecl *, const Stmt *> Labels;
  SmallVector<LabelDecl *> AddressTaken;
  SmallVector<Goto> Gotos, ComputedGotos;
};

} // namespace

void checkJumps(Builder &Build, Stmt *Function, const RegionBodies &Bodies) {
  JumpChecker Checker(Build, Bodies);
  Checker.visit(Function, {});
  Checker.checkGotos();
}

/// Whether \p Jump names a label that stands on \p Loop.
static bool namesLoop(Stmt *Jump, const ForStmt *Loop) {
  LabelDecl *Label = nullptr;
  if (auto *Goto = dyn_cast<GotoStmt>(Jump))
    Label = Goto->getLabel();
  else if (auto *Named = dyn_cast<LoopControlStmt>(Jump))
    Label = Named->getLabelDecl();
  return Label && Label->getStmt()->getInnermostLabeledStmt() == Loop;
}

bool checkJumpsToLoop(Builder &Build, ForStmt *Loop, bool IsInnermost) {
  bool IsValid = true;
  forEachStatement(Loop->getBody(), [&](Stmt *S) {
    if (namesLoop(S, Loop) && !(IsInnermost && isa<ContinueStmt>(S)))
      IsValid =
          Build.error(S->getBeginLoc(),
                      "'" + getKeyword(S) +
                          "' cannot leave a loop that a directive covers");
  });
  return IsValid;
}

/// Whether \p S has a `continue` that is not in the body of a loop in it.
static bool hasContinue(Stmt *S) {
  if (!S || isa<ContinueStmt>(S))
    return S;
  if (auto *For = dyn_cast<ForStmt>(S))
    return hasContinue(For->getInit());
  return !isa<WhileStmt, DoStmt>(S) && llvm::any_of(S->children(), hasContinue);
}

Stmt *catchContinues(Builder &Build, ForStmt *Loop, bool Always) {
  Build.at(Loop->getEndLoc());
  Stmt *Body = Loop->getBody();
  LabelDecl *Name = nullptr;
  forEachStatement(Body, [&](Stmt *S) {
    if (auto *Named = dyn_cast<ContinueStmt>(S); Named && namesLoop(S, Loop))
      Named->setLabelDecl(Name ? Name : Name = Build.label("omp.iteration"));
  });
  if (Name)
    return Build.labelStatement(Name, Build.doOnce(Body));
  return Always || hasContinue(Body) ? Build.doOnce(Body) : Body;
}

/// Whether \p Body calls `alloca`, in any of its forms.
static bool callsAlloca(Stmt *Body) {
  bool Found = false;
  forEachStatement(Body, [&](Stmt *S) {
    if (auto *Call = dyn_cast<CallExpr>(S))
      Found |= llvm::is_contained(
          {Builtin::BIalloca, Builtin::BI_alloca, Builtin::BI__builtin_alloca,
           Builtin::BI__builtin_alloca_uninitialized,
           Builtin::BI__builtin_alloca_with_align,
           Builtin::BI__builtin_alloca_with_align_uninitialized},
          Call->getBuiltinCallee());
  });
  return Found;
}

// Clang threads a forward `goto` through the next cleanup outwards before it
// knows that this is needed, which could leave an edge out of the region. It
// drops the edge if nothing else branches to that cleanup.
//
// The cleanup of an empty VLA costs no call and no landing pad, but it resets
// the stack. So a body that calls `alloca` gets a function that does nothing.
// With exceptions that would bring a landing pad, and the end of the variable's
// lifetime must serve, which Clang marks wherever it marks any.
VarDecl *makeCleanupScope(Builder &Build, Stmt *Body) {
  ASTContext &Ctx = Build.Ctx;
  if (callsAlloca(Body)) {
    VarDecl *Fence = Build.local("omp.fence", Ctx.CharTy, nullptr);
    if (!Ctx.getLangOpts().Exceptions)
      Fence->addAttr(CleanupAttr::CreateImplicit(
          Ctx,
          Build.define("fence", Ctx.VoidTy, {Ctx.getPointerType(Ctx.CharTy)},
                       [&](FunctionDecl *) { return Build.block({}); })));
    return Fence;
  }
  bool NeedsSize = Ctx.getLangOpts().Sanitize.has(SanitizerKind::VLABound);
  QualType Empty =
      Ctx.getVariableArrayType(Ctx.CharTy, Build.integer(NeedsSize, Ctx.IntTy),
                               ArraySizeModifier::Normal, 0);
  return Build.local("omp.fence", Empty, nullptr);
}

} // namespace frond::cc
