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

  void need(Statement &Stmt, Value *V) { Work.emplace_back(&Stmt, V); }
  void run();

private:
  void visit(Statement &Stmt, Value *V);
  void addWriters(Instruction &Definition);

  Scop &S;
  std::vector<std::pair<Statement *, Value *>> Work;
};

} // namespace

void Demand::addWriters(Instruction &Definition) {
  auto *Phi = dyn_cast<PHINode>(&Definition);
  for (Statement &Stmt : S.Statements) {
    if (!Stmt.Domain.is_empty().is_false())
      continue;
    if (Stmt.Body.contains(&Definition)) {
      Stmt.ScalarWrites.insert(&Definition);
      need(Stmt, &Definition);
    } else if (Phi && Stmt.EdgeTo == Phi->getParent()) {
      Stmt.Assigned[Phi] = Phi->getIncomingValueForBlock(Stmt.EdgeFrom);
      need(Stmt, Stmt.Assigned[Phi]);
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
  if (S.Scalars.try_emplace(I).second)
    addWriters(*I);
}

void Demand::run() {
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
  auto Writes = [&](const Statement &Stmt) {
    return Stmt.ScalarWrites.contains(Definition) ||
           Stmt.Assigned.contains(dyn_cast<PHINode>(Definition));
  };
  SmallVector<const Statement *> Users;
  for (const Statement &Stmt : S.Statements)
    if (Writes(Stmt) || Stmt.ScalarReads.contains(Definition))
      Users.push_back(&Stmt);
  ArrayRef<const Loop *> Around = Users.front()->Loops;
  for (const Statement *Stmt : Users)
    while (!Around.empty() && !is_contained(Stmt->Loops, Around.back()))
      Around = Around.drop_back();

  Var.Definition = Definition;
  Var.Depth = Around.size();
  Var.Reads = Var.Writes = isl::union_map::empty(S.Isl.get());
  for (const Statement *Stmt : Users) {
    isl::map Element =
        isl::manage(isl_map_project_out(Stmt->Domain.identity().release(),
                                        isl_dim_out, Var.Depth,
                                        Stmt->Loops.size() - Var.Depth))
            .set_tuple_id(isl::dim::out,
                          isl::id::alloc(S.Isl.get(), "scalar", &Var));
    if (Writes(*Stmt))
      Var.Writes = Var.Writes.unite(Element);
    if (Stmt->ScalarReads.contains(Definition))
      Var.Reads = Var.Reads.unite(Element);
  }
}

Error findScalars(Scop &S) {
  constexpr unsigned MaxStatements = 40;
  Demand Values(S);
  for (BasicBlock *Block : S.Nest.blocks())
    for (Instruction &I : *Block)
      if (any_of(I.users(), [&](User *U) {
            return !S.Nest.contains(cast<Instruction>(U));
          })) {
        S.LiveOut.insert(&I);
        Values.need(S.Statements.back(), &I);
      }
  for (Statement &Stmt : S.Statements) {
    for (const Access &Acc : Stmt.Accesses)
      if (Acc.IsWrite)
        Values.need(Stmt, Acc.Pointer->getUser());
    for (Instruction *I : Stmt.Body)
      if (Stmt.IsTiedToThread && setsErrno(*I))
        Values.need(Stmt, I);
  }
  Values.run();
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
