//===- Construct.cpp - A directive with its variables and loops -----------===//

#include "frond/IR/Construct.h"

#include "frond/Syntax/Builder.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

namespace frond::ir {

using namespace llvm;

Variable::Variable(AllocaInst *Alloca)
    : Address(Alloca), Type(Alloca ? Alloca->getAllocatedType() : nullptr) {
  if (!Alloca)
    return;
  Alignment = Alloca->getAlign();
  if (Alloca->isArrayAllocation())
    Count = Alloca->getArraySize();
}

Variable::Variable(GlobalVariable *Global)
    : Address(Global), Type(Global ? Global->getValueType() : nullptr),
      Alignment(Global ? Global->getAlign() : MaybeAlign()) {}

Construct::Construct(const syntax::DirectiveBuilder &Typed) {
  syntax::DirectiveTree Tree;
  syntax::DiagnosticList Diags;
  if (!Typed.build(Tree, Diags))
    Fault = Diags.front().Message;
  Directive = Tree.text();
  IsFortran = syntax::isFortran(Tree.host());
}

Construct &Construct::var(StringRef Name, const Variable &Var) {
  Vars.push_back({Name.str(), Var});
  return *this;
}

Construct &Construct::var(StringRef Name) {
  Vars.push_back({Name.str(), std::nullopt});
  return *this;
}

Construct &Construct::value(StringRef Name, Value *V, bool IsUnsigned) {
  Values.push_back({Name.str(), V, IsUnsigned});
  return *this;
}

Construct &Construct::loop(StringRef Name, Bound First, Bound Limit,
                           Value *Step, CmpInst::Predicate Test) {
  Loops.push_back({Name.str(), std::move(First), std::move(Limit), Step, Test});
  return *this;
}

Construct &Construct::addStep(std::string Text) {
  Steps.push_back({Loops.size(), std::move(Text)});
  return *this;
}

Construct &Construct::transform(StringRef Transformation, unsigned Line,
                                unsigned Column) {
  if (Transformation.contains(';'))
    Fault = ("'" + Transformation + "' is not a directive").str();
  return addStep(
      ("transform " + Twine(Line) + ":" + Twine(Column) + " " + Transformation)
          .str());
}

Construct &Construct::beginSequence() { return addStep("sequence"); }
Construct &Construct::nextNest() { return addStep("next"); }
Construct &Construct::endSequence() { return addStep("end"); }

Construct &Construct::at(SourceLocation Where) {
  File = Where.File;
  Line = Where.Line;
  Column = Where.Column;
  return *this;
}

Construct &Construct::inFortran() {
  IsFortran = true;
  return *this;
}

} // namespace frond::ir
