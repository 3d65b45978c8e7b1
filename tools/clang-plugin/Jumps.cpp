//===- Jumps.cpp - Jumps into and out of constructs -----------------------===//

#include "Jumps.h"

namespace frond::cc {
namespace {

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
      Gotos.push_back({S, Address->getLabel(), At.Region});
    else if (At.Region)
      checkLocalJump(S, At);

    if (isa<SwitchStmt>(S))
      At.MayBreak = At.HasSwitch = true;
    // Builder::once() makes the one loop whose keywords share a location.
    if (auto *Do = dyn_cast<DoStmt>(S);
        Do && Do->getDoLoc() == Do->getWhileLoc())
      At.MayContinue = true;
    else if (isa<ForStmt, WhileStmt, DoStmt>(S))
      At.MayBreak = At.MayContinue = true;
    for (Stmt *Child : S->children())
      visit(Child, At);
  }

  void checkGotos() {
    for (const Goto &Jump : Gotos)
      if (const Stmt *To = Labels.lookup(Jump.Label); To != Jump.From)
        refuse(Jump.Statement,
               Jump.From ? "'goto' cannot leave" : "'goto' cannot enter",
               Jump.From ? Jump.From : To);
  }

private:
  struct Goto {
    Stmt *Statement;
    LabelDecl *Label;
    const Stmt *From;
  };

  void checkLocalJump(Stmt *S, Place At) {
    if (isa<ReturnStmt>(S))
      refuse(S, "'return' cannot leave", At.Region);
    else if (isa<BreakStmt>(S) && !At.MayBreak)
      refuse(S, "'break' cannot leave", At.Region);
    else if (isa<ContinueStmt>(S) && !At.MayContinue)
      refuse(S, "'continue' cannot leave", At.Region);
    else if (isa<SwitchCase>(S) && !At.HasSwitch)
      refuse(S, "'switch' cannot enter", At.Region);
  }

  void refuse(Stmt *Jump, StringRef What, const Stmt *Region) {
    const Directive &D = *Bodies.lookup(Region);
    Build.error(Jump->getBeginLoc(), What + " the body of " + D.quoted());
    report(Build.S.Diags, DiagnosticsEngine::Note, D.locate({}),
           "the directive is here");
  }

  Builder &Build;
  const RegionBodies &Bodies;
  DenseMap<LabelDecl *, const Stmt *> Labels;
  SmallVector<Goto> Gotos;
};

} // namespace

void checkJumps(Builder &Build, Stmt *Function, const RegionBodies &Bodies) {
  JumpChecker Checker(Build, Bodies);
  Checker.visit(Function, {});
  Checker.checkGotos();
}

bool hasContinue(Stmt *Body) {
  if (!Body || isa<ForStmt, WhileStmt, DoStmt>(Body))
    return false;
  return isa<ContinueStmt>(Body) || llvm::any_of(Body->children(), hasContinue);
}

} // namespace frond::cc
