//===- Schedule.cpp - Scheduling with isl ---------------------------------===//

#include "Plan/Plan.h"

namespace frond::polyhedral {

/// Splitting a loop at a scalar of its innermost body would need an element for
/// each iteration of the whole nest.
static bool hasInnermostScalar(const Scop &S) {
  return any_of(S.Scalars, [](const auto &Entry) {
    return Entry.second.Depth > 1 &&
           all_of(elements(Entry.second.Writes.domain().get_set_list()),
                  [&](const isl::set &Writer) {
                    const Statement &Stmt = getStatement(Writer);
                    return Stmt.Loops.size() == Entry.second.Depth &&
                           Stmt.Scope->isInnermost();
                  });
  });
}

isl::union_set getDeepest(const isl::union_set &Instances) {
  std::vector<isl::set> Domains = elements(Instances.get_set_list());
  size_t Depth = 0;
  for (const isl::set &Domain : Domains)
    Depth = std::max(Depth, getStatement(Domain).Loops.size());
  isl::union_set Result = Instances.subtract(Instances.universe());
  for (const isl::set &Domain : Domains)
    if (getStatement(Domain).Loops.size() == Depth)
      Result = Result.unite(Domain);
  return Result;
}

/// If \p Pairs are all near neighbours: every pair at those distances.
static isl::map relax(const isl::map &Pairs) {
  constexpr int MaxDistance = 4;
  unsigned Depth = count(Pairs.domain_tuple_dim());
  if (Depth <= 2 || Depth != count(Pairs.range_tuple_dim()))
    return Pairs;
  isl::id Sink = Pairs.get_tuple_id(isl::dim::out);
  isl::set Distances =
      Pairs.set_tuple_id(isl::dim::out, Pairs.get_tuple_id(isl::dim::in))
          .deltas()
          .project_out_all_params()
          .remove_divs();
  isl::set Near = isl::set::universe(Distances.space());
  for (unsigned Dim = 0; Dim != Depth; ++Dim)
    Near = Near.lower_bound_si(isl::dim::set, Dim, -MaxDistance)
               .upper_bound_val(isl::dim::set, Dim, MaxDistance);
  if (!Distances.is_subset(Near).is_true())
    return Pairs;
  return Distances.translation().set_tuple_id(isl::dim::out, Sink);
}

void computeSchedule(const Scop &S, Plan &P) {
  isl_ctx *Ctx = S.Isl.get();
  // Loops with one statement are the ones that tile and vectorise well.
  isl_options_set_schedule_serialize_sccs(Ctx, S.Depth > 1 &&
                                                   !hasInnermostScalar(S));
  isl_options_set_schedule_maximize_band_depth(Ctx, 1);
  // Small bounds keep the integer programs, and the loops, simple.
  isl_options_set_schedule_max_coefficient(Ctx, 4);
  isl_options_set_schedule_max_constant_term(Ctx, 20);

  // The bounds of a stencil's dependences say little, and in a deep nest they
  // take most of the scheduler's time.
  isl::union_map Relaxed = isl::union_map::empty(Ctx);
  for (const isl::map &Pairs : elements(P.Dependences.get_map_list()))
    for (const isl::basic_map &Piece : elements(Pairs.get_basic_map_list()))
      Relaxed = Relaxed.unite(relax(Piece));
  auto Compute = [&](bool OuterParallel) {
    isl_options_set_schedule_outer_coincidence(Ctx, OuterParallel);
    // The bindings would copy the constraints, and isl cannot copy null ones.
    isl_schedule_constraints *C =
        isl_schedule_constraints_on_domain(P.Instances.copy());
    C = isl_schedule_constraints_set_validity(C, Relaxed.copy());
    C = isl_schedule_constraints_set_coincidence(C, Relaxed.copy());
    C = isl_schedule_constraints_set_proximity(C, Relaxed.copy());
    return isl::manage(isl_schedule_constraints_compute_schedule(C));
  };
  // Parallel loops inside serial ones are best, unless they run along a
  // diagonal, against the cache. A wavefront of tiles is better then.
  P.Schedule = Compute(/*OuterParallel=*/true);
  if (isSkewed(P.Schedule))
    P.Schedule = Compute(/*OuterParallel=*/false);
  transformBands(P);
}

Storage::Kind chooseStorage(const Plan &P, const Scalar &Var) {
  if (Var.Depth == 0)
    return Storage::Shared;
  isl::union_map Users =
      Var.Reads.unite(Var.Writes).intersect_domain(P.Instances).reverse();
  for (const LoopMark &Mark : P.Marks) {
    if (Mark.What == LoopMark::Vector)
      continue;
    isl::union_map Iterations = Users.apply_range(Mark.Prefix);
    if (Iterations.is_empty().is_true())
      continue;
    // The points of a register tile are interleaved, whatever the schedule
    // says.
    if (Mark.What == LoopMark::Jammed
            ? !Iterations.is_injective().is_true()
            : !Users.range().is_subset(Mark.Prefix.domain()).is_true() ||
                  !Iterations.is_single_valued().is_true())
      return Storage::Heap;
  }

  // One variable will do if some prefix of the time tells the elements apart.
  isl::union_map Times = Users.apply_range(P.Schedule.get_map());
  if (Times.is_empty().is_true())
    return Storage::Private;
  isl::map Time = isl::map::from_union_map(Times);
  unsigned Length = count(Time.range_tuple_dim());
  for (unsigned Kept = 1; Kept <= Length; ++Kept) {
    isl::map Prefix = isl::manage(
        isl_map_project_out(Time.copy(), isl_dim_out, Kept, Length - Kept));
    if (!Prefix.is_single_valued().is_true())
      break;
    if (Prefix.is_injective().is_true())
      return Storage::Private;
  }
  return Storage::Heap;
}

} // namespace frond::polyhedral
