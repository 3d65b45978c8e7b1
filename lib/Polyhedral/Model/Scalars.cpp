//===- Scalars.cpp - The values that pass between statements --------------===//

#include "Model/Affine.h"

#include "frond/Polyhedral/ScopExpander.h"

#include "llvm/ADT/StringExtras.h"

namespace frond::polyhedral {

/// Whether a few operations make \p I from phis and from values outside the
/// nest. A phi cannot change between \p I and a use of it, but memory can.
static bool isRecomputable(const Scop &S, const Instruction &I, int &Budget) {
  if (--Budget < 0 || I.mayReadOrWriteMemory() || isa<FreezeInst>(I))
    return false;
  return all_of(I.operands(), [&](const Value *V) {
    return S.Nest.isLoopInvariant(V) || isa<PHINode>(V) ||
           isRecomputable(S, *cast<Instruction>(V), Budget);
  });
}

Source getSource(const Scop &S, const Statement &Stmt, Value *V) {
  ScalarEvolution &SE = S.Analyses.SE;
  if (S.Nest.isLoopInvariant(V))
    return Source::Outside;
  if (isa<PHINode>(V))
    return SE.isSCEVable(V->getType()) &&
                   ScopExpander::canExpand(
                       SE, S.Nest, SE.getSCEVAtScope(V, Stmt.Scope), Stmt.Scope)
               ? Source::Expanded
               : Source::Scalar;
  int Budget = 16;
  return isRecomputable(S, *cast<Instruction>(V), Budget) ? Source::Recomputed
                                                          : Source::Scalar;
}

namespace {

/// Works back from the stores and the live-out values to all that they need.
class Demand {
public:
  explicit Demand(Scop &S) : S(S) {}

  /// Replaces the results of any earlier run.
  void run();

private:
  void need(Statement &Stmt, Value *V) { Work.emplace_back(&Stmt, V); }
  Instruction *getVariable(Value *V) const {
    auto *I = dyn_cast<Instruction>(V);
    return S.Variables.lookup_or(I, I);
  }
  void visit(Statement &Stmt, Value *V);
  void addWriters(Instruction &Definition);

  Scop &S;
  std::vector<std::pair<Statement *, Value *>> Work;
  SmallPtrSet<Instruction *, 8> Written;
};

} // namespace

void Demand::addWriters(Instruction &Definition) {
  if (!Written.insert(&Definition).second)
    return;
  S.Scalars.try_emplace(getVariable(&Definition));
  auto *Phi = dyn_cast<PHINode>(&Definition);
  for (Statement &Stmt : S.Statements) {
    if (!Stmt.Domain.is_empty().is_false())
      continue;
    if (Stmt.Body.contains(&Definition)) {
      Stmt.ScalarWrites.insert(&Definition);
      need(Stmt, &Definition);
    } else if (Phi && Stmt.EdgeTo == Phi->getParent()) {
      Value *V = Phi->getIncomingValueForBlock(Stmt.EdgeFrom);
      if (getVariable(V) == getVariable(Phi) &&
          !Stmt.Body.contains(cast<Instruction>(V)) &&
          getSource(S, Stmt, V) == Source::Scalar)
        addWriters(*cast<Instruction>(V));
      else
        need(Stmt, Stmt.Assigned[Phi] = V);
    }
  }
}

void Demand::visit(Statement &Stmt, Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (I && Stmt.Body.contains(I)) {
    if (Stmt.Needed.empty())
      for (Instruction *Branch : Stmt.Body)
        if (Branch->isTerminator())
          need(Stmt, Branch);
    if (Stmt.Needed.insert(I).second)
      for (Use &U : I->operands())
        if (!isa<BasicBlock>(U) && !Stmt.findAffine(U))
          need(Stmt, U);
    return;
  }
  if (!Stmt.Inputs.insert(V))
    return;
  Source From = getSource(S, Stmt, V);
  if (From == Source::Recomputed)
    for (Value *Operand : I->operands())
      need(Stmt, Operand);
  if (From != Source::Scalar)
    return;
  Stmt.ScalarReads.insert(I);
  addWriters(*I);
}

void Demand::run() {
  S.Scalars.clear();
  for (Instruction *I : S.LiveOut)
    need(S.Statements.back(), I);
  for (Statement &Stmt : S.Statements) {
    Stmt.Needed.clear();
    Stmt.Inputs.clear();
    Stmt.ScalarReads.clear();
    Stmt.ScalarWrites.clear();
    Stmt.Assigned.clear();
    for (const Access &Acc : Stmt.Accesses)
      if (Acc.IsWrite)
        need(Stmt, Acc.Pointer->getUser());
    for (Instruction *I : Stmt.Body)
      if (Stmt.SetsErrno && setsErrno(*I))
        need(Stmt, I);
  }
  while (!Work.empty()) {
    auto [Stmt, V] = Work.back();
    Work.pop_back();
    visit(*Stmt, V);
  }
}

/// Drops the dimensions of the loops that a statement is not in, and names it.
static void finishSpace(Scop &S, Statement &Stmt, unsigned Number) {
  isl::id Id = isl::id::alloc(S.Isl.get(), "S" + utostr(Number), &Stmt);
  unsigned Depth = Stmt.Loops.size(), Unused = S.Depth - Depth;
  Stmt.Domain =
      Stmt.Domain.project_out(isl::dim::set, Depth, Unused).set_tuple_id(Id);
  for (Access &Acc : Stmt.Accesses)
    if (Acc.Target->IsAffine)
      Acc.Elements = isl::manage(isl_map_project_out(Acc.Elements.release(),
                                                     isl_dim_in, Depth, Unused))
                         .set_tuple_id(isl::dim::in, Id);
}

static void addRelations(Scop &S, Instruction *Definition, Scalar &Var) {
  auto IsHeld = [&](Instruction *I) { return S.Variables.at(I) == Definition; };
  auto Reads = [&](const Statement &Stmt) {
    return any_of(Stmt.ScalarReads, IsHeld);
  };
  auto Writes = [&](const Statement &Stmt) {
    return any_of(Stmt.ScalarWrites, IsHeld) ||
           any_of(make_first_range(Stmt.Assigned), IsHeld);
  };
  SmallVector<Statement *> Users;
  for (Statement &Stmt : S.Statements)
    if (Writes(Stmt) || Reads(Stmt))
      Users.push_back(&Stmt);
  ArrayRef<const Loop *> Around = Users.front()->Loops;
  for (const Statement *Stmt : Users)
    while (!Around.empty() && !is_contained(Stmt->Loops, Around.back()))
      Around = Around.drop_back();

  Var.Definition = Definition;
  Var.Depth = Around.size();
  Var.Reads = Var.Writes = isl::union_map::empty(S.Isl.get());
  for (Statement *Stmt : Users) {
    isl::map Element =
        isl::manage(isl_map_project_out(Stmt->Domain.identity().release(),
                                        isl_dim_out, Var.Depth,
                                        Stmt->Loops.size() - Var.Depth))
            .set_tuple_id(isl::dim::out,
                          isl::id::alloc(S.Isl.get(), "scalar", &Var));
    if (Writes(*Stmt))
      Var.Writes = Var.Writes.unite(Element);
    if (Reads(*Stmt))
      Var.Reads = Var.Reads.unite(Element);
    if (Reads(*Stmt) && Writes(*Stmt))
      Stmt->Accumulators.push_back(&Var);
  }
}

Error findScalars(Scop &S) {
  constexpr unsigned MaxStatements = 40, MaxScalars = 200;
  for (BasicBlock *Block : S.Nest.blocks())
    for (Instruction &I : *Block)
      if (any_of(I.users(), [&](User *U) {
            return !S.Nest.contains(cast<Instruction>(U));
          }))
        S.LiveOut.insert(&I);
  Demand(S).run();
  if (S.Scalars.size() > MaxScalars)
    return decline("it has too many scalars");
  shareVariables(S);
  Demand(S).run();
  findReductions(S);
  if (count_if(S.Statements, std::mem_fn(&Statement::hasEffect)) >
      MaxStatements)
    return decline("it has too many statements");

  for (auto [Number, Stmt] : enumerate(S.Statements))
    finishSpace(S, Stmt, Number);
  for (auto &[Definition, Var] : S.Scalars)
    addRelations(S, Definition, Var);
  return Error::success();
}

} // namespace frond::polyhedral
