//===- Instances.cpp - Copying a statement into the new loops -------------===//

#include "CodeGen/Generator.h"

#include "llvm/IR/IntrinsicInst.h"

namespace frond::polyhedral {

Value *Generator::defer(const Instance &Copy, const SCEV *E) {
  auto *Placeholder = B.Insert(new FreezeInst(PoisonValue::get(E->getType())));
  Pending.push_back({Placeholder, E, Copy.Counts});
  return Placeholder;
}

Value *Generator::emitPolynomial(const Instance &Copy, const Polynomial &Sum) {
  Value *Result = B.getInt64(0);
  for (const Term &T : Sum) {
    Value *Part = B.getInt64(T.Coefficient);
    for (const SCEV *Factor : T.Factors)
      Part = B.CreateMul(Expander.expand(Factor), Part);
    if (T.hasVariable())
      Part = B.CreateMul(
          T.Opaque ? defer(Copy, T.Opaque) : Copy.Iterators[T.Iterator], Part);
    Result = &T == &Sum.front() ? Part : B.CreateAdd(Result, Part);
  }
  return Result;
}

Value *Generator::emitAddress(Instance &Copy, const Access &Acc) {
  Value *Base = getValue(Copy, Acc.Target->Base);
  return B.CreatePtrAdd(Base, emitPolynomial(Copy, Acc.Offset));
}

/// No more than malloc promises.
static Align getScalarAlignment(const Instruction &Definition) {
  return std::min(Align(16), Definition.getDataLayout().getABITypeAlign(
                                 Definition.getType()));
}

/// A copy computes what one run of the original did, so its flags, alignment
/// and type-based aliasing still hold. Only the partial results of a reduction
/// are new: an integer one may wrap, and reassoc allows a floating-point one.
/// Other metadata speaks of the old loops.
static Instruction *cloneInstruction(const Scop &S, const Instruction &I) {
  Instruction *Clone = I.clone();
  if (S.Regrouped.contains(&I) && !isa<FPMathOperator>(I))
    Clone->dropPoisonGeneratingAnnotations();
  Clone->dropUnknownNonDebugMetadata(
      {LLVMContext::MD_tbaa, LLVMContext::MD_fpmath});
  Clone->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
  return Clone;
}

Value *Generator::getValue(Instance &Copy, Value *V) {
  if (Value *Known = Copy.Values.lookup(V))
    return Known;
  auto *I = dyn_cast<Instruction>(V);
  Value *Result = V;
  switch (getSource(S, Copy.Stmt, V)) {
  case Source::Outside:
    if (isa<AllocaInst>(V))
      Result = Expander.import(V);
    break;
  case Source::Expanded:
    Result = defer(Copy, S.Analyses.SE.getSCEVAtScope(V, Copy.Stmt.Scope));
    break;
  case Source::Scalar:
    I = S.Variables.at(I);
    Result = B.CreateAlignedLoad(V->getType(), getScalarAddress(Copy, I),
                                 getScalarAlignment(*I), V->getName());
    annotate(*cast<Instruction>(Result), I);
    break;
  case Source::Recomputed: {
    Instruction *Clone = cloneInstruction(S, *I);
    for (Use &U : Clone->operands())
      U.set(getValue(Copy, U));
    Result = B.Insert(Clone, I->getName());
    break;
  }
  }
  return Copy.Values[V] = Result;
}

/// Arrays that are only read may overlap, but no order between reads matters.
void Generator::annotate(Instruction &I, const void *Object) {
  if (isa<MemIntrinsic>(I) || !AliasScopes.contains(Object))
    return;
  I.setMetadata(LLVMContext::MD_access_group, AccessGroup);
  // The check covers one run of the nest, and a scope one call of a function.
  if (!Current.IsParallel)
    return;
  SmallVector<Metadata *> Others;
  for (auto [Other, Scope] : AliasScopes)
    if (Other != Object)
      Others.push_back(Scope);
  I.setMetadata(LLVMContext::MD_alias_scope,
                MDNode::get(I.getContext(), {AliasScopes[Object]}));
  I.setMetadata(LLVMContext::MD_noalias, MDNode::get(I.getContext(), Others));
}

void Generator::emitBody(Instance &Copy) {
  const Statement &Stmt = Copy.Stmt;
  if (Stmt.Needed.empty())
    return;
  DenseMap<BasicBlock *, BasicBlock *> Blocks = {
      {Stmt.Body.front()->getParent(), B.GetInsertBlock()}};
  auto GetBlock = [&](BasicBlock *Old) {
    BasicBlock *&New = Blocks[Old];
    return New ? New : New = createBlock("scop.statement");
  };
  DebugLoc NestLoc = B.getCurrentDebugLocation();
  for (Instruction *I : Stmt.Body) {
    B.SetInsertPoint(GetBlock(I->getParent()));
    if (!Stmt.Needed.contains(I))
      continue;
    B.SetCurrentDebugLocation(I->getDebugLoc() ? I->getDebugLoc() : NestLoc);
    if (auto *Phi = dyn_cast<PHINode>(I)) {
      PHINode *New = B.CreatePHI(Phi->getType(), 2, Phi->getName());
      for (auto [V, From] : zip(Phi->incoming_values(), Phi->blocks()))
        if (Blocks.contains(From))
          New->addIncoming(Copy.Values.at(V), Blocks[From]);
      Copy.Values[I] = New;
      continue;
    }
    if (setsErrno(*I)) {
      Copy.Values[I] = emitSquareRoot(Copy.Values.at(I->getOperand(0)));
      continue;
    }
    auto Packed = find_if(P.Packs, [&](const Pack &Candidate) {
      return Candidate.Source->Pointer->getUser() == I;
    });
    if (Packed != P.Packs.end()) {
      LoadInst *Read =
          B.CreateLoad(I->getType(), getPackedAddress(Copy, *Packed));
      Read->setMetadata(LLVMContext::MD_access_group, AccessGroup);
      Copy.Values[I] = Read;
      continue;
    }
    Instruction *Clone = cloneInstruction(S, *I);
    for (auto [Old, New] : zip(I->operands(), Clone->operands()))
      if (auto *Target = dyn_cast<BasicBlock>(Old))
        New.set(GetBlock(Target));
      else if (const Access *Acc = Stmt.findAffine(Old))
        New.set(emitAddress(Copy, *Acc));
      else
        New.set(Copy.Values.at(Old));
    Copy.Values[I] = B.Insert(Clone, I->getName());
    for (const Access &Acc : Stmt.Accesses)
      if (Acc.Pointer->getUser() == I)
        annotate(*Clone, Acc.Target);
  }
  // Where the body ends in a branch, every path has reached the same block.
  if (Instruction *Last = Stmt.Body.back(); Last->isTerminator())
    B.SetInsertPoint(GetBlock(Last->getSuccessor(0)));
  B.SetCurrentDebugLocation(NestLoc);
}

Generator::ValueMap Generator::emitStatement(const Statement &Stmt,
                                             ArrayRef<Value *> Iterators) {
  Instance Copy(Stmt, Iterators);
  for (auto [L, Iterator] : zip(Stmt.Loops, Iterators)) {
    Value *Start = emitPolynomial(Copy, S.Starts.at(L));
    Copy.Counts[L] = B.CreateSub(Iterator, Start);
  }
  // All is read before anything is written, as the phis of one block require.
  for (Value *Input : Stmt.Inputs)
    getValue(Copy, Input);
  emitBody(Copy);

  auto Assign = [&](Instruction *Target, Value *V) {
    Instruction *Definition = S.Variables.at(Target);
    StoreInst *Store = B.CreateAlignedStore(Copy.Values.at(V),
                                            getScalarAddress(Copy, Definition),
                                            getScalarAlignment(*Definition));
    annotate(*Store, Definition);
  };
  for (Instruction *Definition : Stmt.ScalarWrites)
    Assign(Definition, Definition);
  for (auto [Phi, V] : Stmt.Assigned)
    Assign(Phi, V);
  return std::move(Copy.Values);
}

} // namespace frond::polyhedral
