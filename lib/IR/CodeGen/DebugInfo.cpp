//===- DebugInfo.cpp - Keeping regions visible to a debugger --------------===//

#include "CodeGen/DebugInfo.h"
#include "CodeGen/Lowering.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"

namespace frond::ir {
namespace {

/// Rebuilds whatever hangs from one scope so that it hangs from another.
class ScopeMover {
public:
  ScopeMover(DILocalScope *From, DILocalScope *To)
      : From(From), To(To), Context(From->getContext()) {}

  void move(BasicBlock &Block);

private:
  DILocalScope *map(DILocalScope *Scope);
  DILocation *map(DILocation *Loc);
  template <typename Node> Node *mapDeclaration(Node *Declared);

  DILocalScope *From, *To;
  LLVMContext &Context;
  DenseMap<MDNode *, MDNode *> Moved;
};

} // namespace

DILocalScope *ScopeMover::map(DILocalScope *Scope) {
  auto *Block = dyn_cast<DILexicalBlockBase>(Scope);
  if (Scope == From || !Block)
    return Scope == From ? To : Scope;
  if (MDNode *Known = Moved.lookup(Scope))
    return cast<DILocalScope>(Known);
  if (DILocalScope *Parent = map(Block->getScope());
      Parent != Block->getScope()) {
    TempMDNode Copy = Block->clone();
    cast<DILexicalBlockBase>(*Copy).replaceScope(Parent);
    Scope = cast<DILocalScope>(MDNode::replaceWithDistinct(std::move(Copy)));
  }
  Moved[Block] = Scope;
  return Scope;
}

DILocation *ScopeMover::map(DILocation *Loc) {
  if (MDNode *Known = Moved.lookup(Loc))
    return cast<DILocation>(Known);
  // Of inlined code, only the outermost call is in a scope of this function.
  DILocation *Call = Loc->getInlinedAt() ? map(Loc->getInlinedAt()) : nullptr;
  DILocalScope *Scope = Call ? Loc->getScope() : map(Loc->getScope());
  DILocation *Result =
      Loc->isDistinct()
          ? DILocation::getDistinct(Context, Loc->getLine(), Loc->getColumn(),
                                    Scope, Call)
          : DILocation::get(Context, Loc->getLine(), Loc->getColumn(), Scope,
                            Call, Loc->isImplicitCode(), Loc->getAtomGroup(),
                            Loc->getAtomRank());
  Moved[Loc] = Result;
  return Result;
}

static DILocalVariable *redeclare(const DIVariable *Var, DILocalScope *Scope) {
  const auto *Local = dyn_cast<DILocalVariable>(Var);
  return DILocalVariable::get(Scope->getContext(), Scope, Var->getName(),
                              Var->getFile(), Var->getLine(), Var->getType(),
                              /*Arg=*/0,
                              Local ? Local->getFlags() : DINode::FlagZero,
                              Var->getAlignInBits(), nullptr);
}

static DILabel *redeclare(const DILabel *Label, DILocalScope *Scope) {
  return DILabel::get(Scope->getContext(), Scope, Label->getName(),
                      Label->getFile(), Label->getLine(), Label->getColumn(),
                      Label->isArtificial(), Label->getCoroSuspendIdx());
}

template <typename Node> Node *ScopeMover::mapDeclaration(Node *Declared) {
  DILocalScope *Scope = Declared->getScope();
  // What belongs to the scope around a new block is still in reach from it.
  if (Scope == From && !isa<DISubprogram>(To))
    return Declared;
  return map(Scope) == Scope ? Declared : redeclare(Declared, map(Scope));
}

void ScopeMover::move(BasicBlock &Block) {
  for (Instruction &I : Block) {
    if (DILocation *Loc = I.getDebugLoc())
      I.setDebugLoc(map(Loc));
    updateLoopMetadataDebugLocations(I, [&](Metadata *Hint) -> Metadata * {
      return isa<DILocation>(Hint) ? map(cast<DILocation>(Hint)) : Hint;
    });
    for (DbgRecord &Record : I.getDbgRecordRange()) {
      Record.setDebugLoc(map(Record.getDebugLoc().get()));
      if (Record.getDebugLoc().getInlinedAt())
        continue;
      if (auto *Variable = dyn_cast<DbgVariableRecord>(&Record))
        Variable->setVariable(mapDeclaration(Variable->getVariable()));
      else if (auto *Label = dyn_cast<DbgLabelRecord>(&Record))
        Label->setLabel(mapDeclaration(Label->getLabel()));
    }
  }
}

/// The source variable at \p Address, and how to get from there to its value.
static std::pair<const DIVariable *, DIExpression *>
findVariable(Value *Address) {
  if (auto *Global = dyn_cast<GlobalVariable>(Address)) {
    SmallVector<DIGlobalVariableExpression *, 1> Descriptions;
    Global->getDebugInfo(Descriptions);
    if (!Descriptions.empty())
      return {Descriptions[0]->getVariable(), Descriptions[0]->getExpression()};
  } else if (!isa<Constant>(Address)) {
    for (DbgVariableRecord *Record : findDVRDeclares(Address))
      return {Record->getVariable(), Record->getExpression()};
  }
  return {};
}

void describeVariables(Lowering &L) {
  Emitter &B = L.B;
  Region &R = L.R;
  const DILocation *Loc = B.getCurrentDebugLocation();
  // An atomic's variable is a stand-in that the user knows nothing of.
  if (!Loc || Loc->getInlinedAt() || R.is(omp::OMPD_atomic))
    return;

  DILexicalBlock *Scope = nullptr;
  for (const VarSpec &Var : R.What->Operands.Vars) {
    Value *Original = R.operand(Var.Address), *Address = L.Addresses[Var.Index];
    bool IsShared = Address == Original;
    auto [Source, How] = findVariable(
        // An array may be given by the address of its first element.
        Var.Count.isOne() ? Original : Original->stripPointerCasts());
    if (!Source || (IsShared && (R.Home != &R || isa<Constant>(Address))))
      continue;
    if (!Scope) {
      Scope = DILexicalBlock::getDistinct(B.getContext(), Loc->getScope(),
                                          Loc->getFile(), Loc->getLine(),
                                          Loc->getColumn());
      ScopeMover Mover(Loc->getScope(), Scope);
      R.forEachRegion([&](Region &Inner) {
        for (BasicBlock *Block : Inner.Blocks)
          Mover.move(*Block);
      });
    }
    DILocalVariable *Named = redeclare(Source, Scope);
    DILocation *Here = DILocation::get(B.getContext(), Loc->getLine(),
                                       Loc->getColumn(), Scope);
    BasicBlock::iterator Start = R.Entry->getFirstInsertionPt();
    // A slot for its address would keep it from being passed by value.
    if (IsShared && L.State.HasFastPaths) {
      R.Entry->insertDbgRecordBefore(
          DbgVariableRecord::createDbgVariableRecord(
              Address, Named, DIExpression::append(How, dwarf::DW_OP_deref),
              Here),
          Start);
      continue;
    }
    // A declaration is only dependable if it is of a stack slot.
    if (IsShared || !isa<AllocaInst>(Address)) {
      Address = B.createCell(Address, Var.Name + ".address");
      How = DIExpression::prepend(How, DIExpression::DerefBefore);
    }
    Start->getParent()->insertDbgRecordBefore(
        DbgVariableRecord::createDVRDeclare(Address, Named, How, Here),
        Start->getIterator());
  }
}

void describeByValue(LoadInst &Load, Value *Passed) {
  auto *Variable = dyn_cast<AllocaInst>(Load.getPointerOperand());
  if (!Variable || Variable->getAllocatedType() != Load.getType())
    return;
  SmallVector<DbgVariableRecord *> Records;
  findDbgValues(Variable, Records);
  for (DbgVariableRecord *Record : Records)
    if (Record->getFunction() == Load.getFunction() &&
        Record->getExpression()->isDeref()) {
      Record->replaceVariableLocationOp(Variable, Passed);
      Record->setExpression(DIExpression::get(Load.getContext(), {}));
    }
}

void giveOwnSubprogram(Function &Fn, const DILocation &Origin) {
  DISubprogram *Old = Origin.getInlinedAtScope()->getSubprogram();
  DIBuilder DIB(*Fn.getParent(), /*AllowUnresolved=*/false);
  DISubprogram *New = DISubprogram::getDistinct(
      Fn.getContext(), Origin.getFile(), Fn.getName(), Fn.getName(),
      Origin.getFile(), Origin.getLine(),
      DIB.createSubroutineType(DIB.getOrCreateTypeArray({nullptr})),
      Origin.getLine(), nullptr, 0, 0, DINode::FlagZero,
      DISubprogram::toSPFlags(/*IsLocalToUnit=*/true, /*IsDefinition=*/true,
                              Old->isOptimized()),
      Old->getUnit(), nullptr, nullptr, nullptr, nullptr, nullptr, "",
      Old->getKeyInstructionsEnabled());
  Fn.setSubprogram(New);
  ScopeMover Mover(Old, New);
  for (BasicBlock &Block : Fn)
    Mover.move(Block);
}

} // namespace frond::ir
