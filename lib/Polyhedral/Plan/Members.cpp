//===- Members.cpp - The loops of a band ----------------------------------===//

#include "Plan/Members.h"

namespace frond::polyhedral {

isl::pw_aff Member::on(const isl::set &Domain) const {
  return isl::manage(isl_union_pw_aff_extract_pw_aff(
      Function.get(),
      isl_space_add_dims(isl_space_from_domain(Domain.space().release()),
                         isl_dim_out, 1)));
}

bool isBand(const isl::schedule_node &Node) {
  return isl_schedule_node_get_type(Node.get()) == isl_schedule_node_band;
}

unsigned getHeight(const isl::schedule_node &Node) {
  unsigned Height = 0;
  for (unsigned I = 0; I != count(Node.n_children()); ++I)
    Height = std::max(Height, getHeight(Node.child(I)));
  return Height +
         (isBand(Node) ? isl_schedule_node_band_n_member(Node.get()) : 0);
}

static void countSteps(Member &M, const Statement &Stmt, size_t Iterator) {
  for (const Access &Acc : Stmt.Accesses) {
    Step Kind = Acc.Target->IsAffine ? Acc.Steps[Iterator] : Step::Near;
    ++(Kind == Step::None ? M.Still : Kind == Step::Near ? M.Near : M.Far);
  }
  // An accumulator is reused along the loops that it outlives.
  for (const Scalar *Var : Stmt.Accumulators)
    M.Still += !Var->Reduces && Iterator >= Var->Depth;
}

Members getMembers(const isl::schedule_node &Band) {
  bool HasOneStatement = isl_union_set_n_set(Band.get_domain().get()) == 1;
  std::vector<isl::set> Domains =
      elements(getDeepest(Band.get_domain()).get_set_list());
  isl::multi_union_pw_aff Functions =
      isl::manage(isl_schedule_node_band_get_partial_schedule(Band.get()));
  Members Result(count(Functions.size()));
  for (auto [Index, M] : enumerate(Result)) {
    M.Function = Functions.at(Index);
    M.IsParallel = isl_schedule_node_band_member_get_coincident(
                       Band.get(), Index) == isl_bool_true;
    for (const isl::set &Domain : Domains) {
      const Statement &Stmt = getStatement(Domain);

      std::vector<long> Row = getCoefficients(M.on(Domain));
      M.IsSkewed |= Row.size() - llvm::count(Row, 0) > 1;
      for (auto [Iterator, Coefficient] : enumerate(Row))
        if (Coefficient != 0) {
          countSteps(M, Stmt, Iterator);
          if (HasOneStatement && !M.IsSkewed && Coefficient == 1)
            M.Iterator = static_cast<int>(Iterator);
        }
    }
  }
  return Result;
}

bool hasSkew(const Members &Loops) {
  return any_of(Loops, [](const Member &M) { return M.IsSkewed; });
}

static bool hasSkewBelow(const isl::schedule_node &Node) {
  return (isBand(Node) && hasSkew(getMembers(Node))) ||
         any_of(seq(count(Node.n_children())),
                [&](unsigned I) { return hasSkewBelow(Node.child(I)); });
}

bool isSkewed(const isl::schedule &Schedule) {
  return hasSkewBelow(Schedule.get_root());
}

} // namespace frond::polyhedral
