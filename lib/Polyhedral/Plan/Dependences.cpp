//===- Dependences.cpp - What must stay in order --------------------------===//

#include "Plan/Plan.h"

namespace frond::polyhedral {

using StatementList = ArrayRef<const Statement *>;

/// The order of the program, for statements that share \p Depth loops.
static isl::schedule getOriginalOrder(StatementList Rest, unsigned Depth) {
  isl::schedule Result;
  while (!Rest.empty()) {
    const Statement &First = *Rest.front();
    StatementList Group = Rest.take_front();
    isl::schedule Part = isl::schedule::from_domain(First.Domain);
    if (First.Loops.size() > Depth) {
      Group = Rest.take_while([&](const Statement *Stmt) {
        return is_contained(Stmt->Loops, First.Loops[Depth]);
      });
      isl::union_pw_aff Iterator;
      for (const Statement *Stmt : Group) {
        isl::union_pw_aff Own = isl::pw_aff::var_on_domain(
            isl::local_space(Stmt->Domain.space()), isl::dim::set, Depth);
        Iterator = Iterator.is_null() ? Own : Iterator.union_add(Own);
      }
      Part = getOriginalOrder(Group, Depth + 1)
                 .insert_partial_schedule(isl::multi_union_pw_aff(Iterator));
    }
    Result = Result.is_null() ? Part : Result.sequence(Part);
    Rest = Rest.drop_front(Group.size());
  }
  return Result;
}

/// From the last certain source before each sink, and the possible ones since.
static isl::union_map findFlow(const isl::union_map &Sinks,
                               const isl::union_map &Certain,
                               const isl::union_map &Possible,
                               const isl::schedule &Order) {
  return isl::union_access_info(Sinks)
      .set_must_source(Certain)
      .set_may_source(Possible)
      .set_schedule(Order)
      .compute_flow()
      .get_may_dependence();
}

void computeDependences(const Scop &S, Plan &P) {
  isl::union_map None = isl::union_map::empty(S.Isl.get());
  isl::union_map Reads = None, Writes = None, MayWrites = None;
  isl::union_set Live = S.Statements.back().Domain, Wanted = Live;
  std::vector<const Statement *> Active;
  for (const Statement &Stmt : S.Statements) {
    if (Stmt.hasEffect() || &Stmt == &S.Statements.back()) {
      Active.push_back(&Stmt);
      Live = Live.unite(Stmt.Domain);
    }
    if (Stmt.writesMemory())
      Wanted = Wanted.unite(Stmt.Domain);
    for (const Access &Acc : Stmt.Accesses) {
      isl::union_map &Kind = !Acc.IsWrite ? Reads
                             : Acc.IsConditional || !Acc.Unknown.empty()
                                 ? MayWrites
                                 : Writes;
      if (Acc.Target->IsWritten)
        Kind = Kind.unite(Acc.Elements);
    }
  }
  isl::schedule Order = getOriginalOrder(Active, 0);

  // A variable that is only read after its loop is copied in every iteration,
  // and all but the last of those copies would tie the iterations together.
  isl::union_map ScalarReads = None, ScalarWrites = None;
  isl::union_map Initializations = None;
  for (const auto &[Definition, Var] : S.Scalars) {
    if (Var.Reduces) {
      isl::union_set Writers = Var.Writes.domain();
      isl::union_set First = S.Statements.front().Domain;
      Wanted = Wanted.unite(Writers);
      Initializations =
          Initializations.unite(isl::union_map::from_domain_and_range(
              First, Writers.subtract(First)));
      continue;
    }
    ScalarReads = ScalarReads.unite(Var.Reads);
    ScalarWrites = ScalarWrites.unite(Var.Writes);
  }
  isl::union_map ScalarFlow = findFlow(ScalarReads, ScalarWrites, None, Order);
  for (unsigned Round = 0; Round != S.Depth && !S.LiveOut.empty(); ++Round)
    Live = Wanted.unite(ScalarFlow.intersect_range(Live).domain()).coalesce();
  P.Instances = Live.subtract(S.Statements.back().Domain);

  auto Restrict = [&](const isl::union_map &Accesses) {
    return Accesses.intersect_domain(P.Instances).coalesce();
  };
  isl::union_map Flow =
      findFlow(Restrict(Reads), Restrict(Writes), Restrict(MayWrites), Order)
          .unite(Restrict(ScalarFlow).intersect_range(P.Instances));
  Reads = Restrict(Reads.unite(ScalarReads));
  Writes = Restrict(Writes.unite(ScalarWrites));
  MayWrites = Restrict(MayWrites);
  P.Dependences = Flow.unite(findFlow(Writes.unite(MayWrites), Writes,
                                      MayWrites.unite(Reads), Order))
                      .unite(Initializations)
                      .coalesce();
}

bool isCarried(const isl::union_map &Dependences) {
  return any_of(elements(Dependences.get_map_list()),
                [](const isl::map &Pairs) {
                  return count(Pairs.domain_tuple_dim()) &&
                         count(Pairs.range_tuple_dim()) &&
                         Pairs.order_lt(isl::dim::in, 0, isl::dim::out, 0)
                             .is_empty()
                             .is_false();
                });
}

/// Whether the outermost loop carries a dependence between these accesses.
static bool isCarried(const Plan &P, const isl::union_map &Reads,
                      const isl::union_map &Writes) {
  isl::union_map Conflicts = Writes.apply_range(Reads.unite(Writes).reverse());
  return isCarried(
      P.Dependences.intersect(Conflicts.unite(Conflicts.reverse())));
}

std::string describeObstacle(const Scop &S, const Plan &P) {
  for (const Array &A : S.Arrays) {
    isl::union_map Reads = isl::union_map::empty(S.Isl.get()), Writes = Reads;
    for (const Statement &Stmt : S.Statements)
      for (const Access &Acc : Stmt.Accesses)
        if (isl::union_map &Kind = Acc.IsWrite ? Writes : Reads;
            Acc.Target == &A && A.IsWritten)
          Kind = Kind.unite(Acc.Elements);
    if (isCarried(P, Reads, Writes))
      return "it carries a dependence through " + describe(S, A);
  }
  for (const auto &[Definition, Var] : S.Scalars)
    if (!Var.Reduces && isCarried(P, Var.Reads, Var.Writes))
      return "it carries a dependence through a scalar" +
             (Definition->hasName() ? ", '" + Definition->getName().str() + "'"
                                    : "");
  return "no loop of it is worth a fork";
}

} // namespace frond::polyhedral
