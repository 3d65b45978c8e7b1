//===- Statements.cpp - Statements and their domains ----------------------===//

#include "Model/Affine.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/PostDominators.h"

namespace frond::polyhedral {
namespace {

/// Blocks that run as a whole: a straight line, which may part at a branch on
/// data and meet again.
struct Chain {
  std::vector<Instruction *> Body;
  /// The blocks that only run for some data.
  SmallPtrSet<BasicBlock *, 4> Conditional;
  /// The blocks that it begins and ends with, and where the last one goes.
  BasicBlock *First = nullptr, *Last = nullptr;
  SmallVector<std::pair<BasicBlock *, isl::set>, 2> Edges;
};

class StatementBuilder {
public:
  StatementBuilder(Scop &S, Affinator &Affine)
      : S(S), Affine(Affine), LI(S.Analyses.LI), SE(S.Analyses.SE) {}

  Error run();

private:
  Error addLoop(Loop &L, const isl::set &Entered);
  Polynomial findStart(const Loop &L);
  Error followChain(Chain &C, const Loop &L, const isl::set &Domain,
                    const isl::set &Continues, ArrayRef<BasicBlock *> Order);
  Expected<BasicBlock *> addBranches(Chain &C, const Loop &L,
                                     ArrayRef<BasicBlock *> Order);
  void addChain(const Chain &C, const Loop &L, const isl::set &Domain);
  Statement &addStatement(const Loop *Scope, const isl::set &Domain);
  Statement &addAfter(Statement &Before, const Loop *Scope,
                      const isl::set &Domain);
  void addEdge(Statement &Stmt, BasicBlock *From, BasicBlock *To);

  Scop &S;
  Affinator &Affine;
  LoopInfo &LI;
  ScalarEvolution &SE;
  /// Where the edges so far enter each block.
  DenseMap<BasicBlock *, isl::set> Domains;
  /// The statements that chains begin and end with, by their blocks.
  DenseMap<BasicBlock *, Statement *> Heads, Tails;
};

} // namespace

Statement &StatementBuilder::addStatement(const Loop *Scope,
                                          const isl::set &Domain) {
  Statement &Stmt = S.Statements.emplace_back();
  Stmt.Scope = Scope;
  Stmt.Domain = Domain;
  for (const Loop *L = Scope; S.Nest.contains(L); L = L->getParentLoop())
    Stmt.Loops.insert(Stmt.Loops.begin(), L);
  return Stmt;
}

Statement &StatementBuilder::addAfter(Statement &Before, const Loop *Scope,
                                      const isl::set &Domain) {
  Statement &Stmt = addStatement(Scope, Domain);
  Before.Successors.push_back(&Stmt);
  return Stmt;
}

void StatementBuilder::addEdge(Statement &Stmt, BasicBlock *From,
                               BasicBlock *To) {
  Stmt.EdgeFrom = From;
  Stmt.EdgeTo = To;
  isl::set &Known = Domains[To];
  Known = Known.is_null() ? Stmt.Domain : Known.unite(Stmt.Domain).coalesce();
}

/// Cuts the chain after each store that no loaded value is carried past, so
/// that the parts can be scheduled apart.
void StatementBuilder::addChain(const Chain &C, const Loop &L,
                                const isl::set &Domain) {
  DenseMap<const Value *, size_t> FirstLoad;
  std::vector<bool> IsTied(C.Body.size());
  auto Tie = [&](const Value *Operand, size_t User) {
    size_t First = FirstLoad.lookup_or(Operand, User);
    std::fill(IsTied.begin() + First, IsTied.begin() + User, true);
    return First;
  };
  for (auto [Index, I] : enumerate(C.Body)) {
    size_t First = Index;
    for (const Value *Operand : I->operands())
      First = std::min(First, Tie(Operand, Index));
    if (First != Index || isa<LoadInst, PHINode>(I) || setsErrno(*I))
      FirstLoad[I] = First;
  }
  bool OwnsEdge = C.Edges.size() == 1;
  if (OwnsEdge)
    for (const PHINode &Phi : C.Edges[0].first->phis())
      Tie(Phi.getIncomingValueForBlock(C.Last), C.Body.size());

  Statement *Stmt = Heads[C.First] = &addStatement(&L, Domain);
  for (auto [Index, I] : enumerate(C.Body)) {
    Stmt->Body.insert(I);
    if (isa<StoreInst, MemIntrinsic>(I) && !IsTied[Index] &&
        !C.Conditional.contains(I->getParent()))
      Stmt = &addAfter(*Stmt, &L, Domain);
  }
  Tails[C.Last] = Stmt;
  for (const auto &[To, Taken] : C.Edges)
    addEdge(OwnsEdge && Taken.get() == Domain.get()
                ? *Stmt
                : addAfter(*Stmt, &L, Taken),
            C.Last, To);
}

/// Adds the branch that ends the chain so far, with the blocks that it decides
/// about. Returns the block where they meet.
Expected<BasicBlock *>
StatementBuilder::addBranches(Chain &C, const Loop &L,
                              ArrayRef<BasicBlock *> Order) {
  const DomTreeNode *After = S.Analyses.PDT.getNode(C.Last)->getIDom();
  BasicBlock *Join = After ? After->getBlock() : nullptr;
  SmallPtrSet<BasicBlock *, 8> Reached(from_range, successors(C.Last));
  C.Body.push_back(C.Last->getTerminator());
  for (BasicBlock *Block : Order) {
    if (Block == Join || !Reached.contains(Block))
      continue;
    if (LI.getLoopFor(Block) != &L || L.isLoopExiting(Block) ||
        L.isLoopLatch(Block) || !S.Analyses.DT.properlyDominates(C.Last, Block))
      return decline("a condition that is not affine controls a loop");
    C.Conditional.insert(Block);
    append_range(C.Body, make_pointer_range(*Block));
    Reached.insert_range(successors(Block));
  }
  if (!Join || LI.getLoopFor(Join) != &L || Join == L.getHeader())
    return decline("a condition that is not affine controls a loop");
  return Join;
}

Error StatementBuilder::followChain(Chain &C, const Loop &L,
                                    const isl::set &Domain,
                                    const isl::set &Continues,
                                    ArrayRef<BasicBlock *> Order) {
  // The phis at the head are assigned by the edges that lead there.
  for (auto From = C.Last->getFirstNonPHIIt();; From = C.Last->begin()) {
    Instruction *End = C.Last->getTerminator();
    append_range(C.Body,
                 make_pointer_range(make_range(From, End->getIterator())));
    BasicBlock *Next = End->getSuccessor(0);
    if (L.isLoopExiting(C.Last)) {
      C.Edges = {{End->getSuccessor(L.contains(Next) ? 0 : 1), Continues}};
      return Error::success();
    }
    auto *Branch = dyn_cast<BranchInst>(End);
    if (Branch && Branch->isConditional() && Next != End->getSuccessor(1)) {
      Affine.moveTo(&L, Domain);
      isl::set Invalid = S.Invalid;
      isl::set Taken = Affine.getCondition(Branch->getCondition());
      if (!Taken.is_null()) {
        C.Edges = {{Next, Domain.intersect(Taken).coalesce()},
                   {End->getSuccessor(1), Domain.subtract(Taken).coalesce()}};
        return Error::success();
      }
      S.Invalid = Invalid;
    }

    bool Parts = End->getNumSuccessors() > 1;
    if (Parts)
      if (Error Err = addBranches(C, L, Order).moveInto(Next))
        return Err;
    if (LI.isLoopHeader(Next) || !S.Analyses.DT.dominates(C.Last, Next)) {
      if (Parts && !Next->phis().empty())
        return decline("branches on data and on indices merge into one value");
      C.Edges = {{Next, Domain}};
      return Error::success();
    }
    if (!Parts)
      C.Body.push_back(End);
    C.Last = Next;
  }
}

/// The first value of the loop's variable, negated if that counts down.
Polynomial StatementBuilder::findStart(const Loop &L) {
  for (PHINode &Phi : L.getHeader()->phis()) {
    const auto *Rec = Phi.getType()->isIntegerTy()
                          ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(&Phi))
                          : nullptr;
    if (!Rec || Rec->getLoop() != &L)
      continue;
    const SCEV *Stride = Rec->getStepRecurrence(SE);
    if (!Stride->isOne() && !Stride->isAllOnesValue())
      continue;
    // Any start is correct, so it need not be exact.
    std::optional<Polynomial> Start =
        Affine.translate(Rec->getStart(), Affinator::Modular);
    if (!Start || any_of(*Start, [](const Term &T) {
          return T.Opaque || T.Factors.size() + T.hasVariable() > 1 ||
                 !isInt<16>(T.Coefficient);
        }))
      continue;
    for (Term &T : *Start)
      T.Coefficient *= Stride->isOne() ? 1 : -1;
    return *Start;
  }
  return {};
}

Error StatementBuilder::addLoop(Loop &L, const isl::set &Entered) {
  // ScalarEvolution may rest the count on the branches that lead to the loop.
  // It is used only where they do: Entered is empty behind a false one.
  Affine.moveTo(L.getParentLoop(), Entered);
  isl::pw_aff Repeats = Affine.getAffine(
      SE.getSCEVAtScope(SE.getBackedgeTakenCount(&L), L.getParentLoop()),
      Affinator::Unsigned);
  if (Repeats.is_null())
    return decline("the trip count of a loop is not affine");
  Polynomial Start = findStart(L);
  S.Starts[&L] = Start;
  isl::pw_aff Count =
      Affine.getIterator(L.getLoopDepth() - S.Nest.getLoopDepth())
          .sub(Affine.getAffine(Start));
  isl::set Begun = Entered.intersect(Count.ge_set(Affine.getConstant(0)));
  isl::set Continues = Begun.intersect(Count.lt_set(Repeats)).coalesce();
  Domains[L.getHeader()] = Begun.intersect(Count.le_set(Repeats)).coalesce();

  LoopBlocksRPO Traversal(&L);
  Traversal.perform(&LI);
  if (containsIrreducibleCFG<const BasicBlock *>(Traversal, LI))
    return decline("a loop has irregular control flow");
  std::vector<BasicBlock *> Order(Traversal.begin(), Traversal.end());
  for (BasicBlock *Block : Order) {
    // No edge of a statement leads into a chain, or into an inner loop's body.
    Loop *Inner = LI.getLoopFor(Block);
    if (!Domains.contains(Block) ||
        (Inner != &L &&
         (Inner->getParentLoop() != &L || Inner->getHeader() != Block)))
      continue;
    isl::set Domain = Domains[Block];
    if (Inner != &L) {
      if (Error Err = addLoop(*Inner, Domain))
        return Err;
      addEdge(addAfter(*Tails.at(Inner->getExitingBlock()), &L, Domain),
              Inner->getExitingBlock(), Inner->getExitBlock());
      continue;
    }
    Chain C;
    C.First = C.Last = Block;
    if (Error Err = followChain(C, L, Domain, Continues, Order))
      return Err;
    addChain(C, L, Domain);
  }
  return Error::success();
}

Error StatementBuilder::run() {
  const Loop *Outside = S.Nest.getParentLoop();
  addEdge(addStatement(Outside, Affine.getUniverse()),
          S.Nest.getLoopPredecessor(), S.Nest.getHeader());
  if (Error Err = addLoop(S.Nest, Affine.getUniverse()))
    return Err;
  addAfter(*Tails.at(S.Nest.getExitingBlock()), Outside, Affine.getUniverse());
  for (Statement &Stmt : S.Statements)
    if (Stmt.EdgeTo)
      Stmt.Successors.push_back(Heads.at(Stmt.EdgeTo));
  return Error::success();
}

Error buildStatements(Scop &S, Affinator &Affine) {
  return StatementBuilder(S, Affine).run();
}

} // namespace frond::polyhedral
