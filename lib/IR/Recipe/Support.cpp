//===- Support.cpp - Which clauses are read, ignored or refused -----------===//
//
// The tables say which clauses a leaf allows. Of those, one that is neither
// read nor listed here is refused by name, so a new clause is never ignored.
//
//===----------------------------------------------------------------------===//

#include "Recipe/Reading.h"

namespace frond::ir {

namespace {
/// A clause on one leaf, or on any if that is OMPD_unknown.
using ClauseOnLeaf = std::pair<omp::Directive, omp::Clause>;
constexpr omp::Directive AnyLeaf = omp::OMPD_unknown;

constexpr ClauseOnLeaf Refusals[] = {
    // Its body runs at once, so there is no task that could outlast it.
    {omp::OMPD_target_data, omp::OMPC_detach}};

constexpr ClauseOnLeaf WithoutEffect[] = {
    // An assumption only permits; the program means the same without it.
    {AnyLeaf, omp::OMPC_absent},
    {AnyLeaf, omp::OMPC_contains},
    {AnyLeaf, omp::OMPC_no_openmp},
    {AnyLeaf, omp::OMPC_no_openmp_constructs},
    {AnyLeaf, omp::OMPC_no_openmp_routines},
    {AnyLeaf, omp::OMPC_no_parallelism},
    // Every task is tied, has its own data, and stays in its team.
    {AnyLeaf, omp::OMPC_affinity},
    {AnyLeaf, omp::OMPC_mergeable},
    {AnyLeaf, omp::OMPC_threadset},
    {AnyLeaf, omp::OMPC_untied},
    // A taskgraph need not be recorded, and then its block runs every time.
    {AnyLeaf, omp::OMPC_graph_id},
    {AnyLeaf, omp::OMPC_graph_reset},
    {AnyLeaf, omp::OMPC_replayable},
    {omp::OMPD_taskgraph, omp::OMPC_if},
    {omp::OMPD_taskgraph, omp::OMPC_priority},
    // The task of these runs at once, merged with the one that meets it.
    {omp::OMPD_dispatch, omp::OMPC_nowait},
    {omp::OMPD_target_data, omp::OMPC_nowait},
    {omp::OMPD_target_data, omp::OMPC_priority},
    {omp::OMPD_target_data, omp::OMPC_transparent},
    // The host has all data already, and no foreign runtime.
    {AnyLeaf, omp::OMPC_device_type},
    {AnyLeaf, omp::OMPC_from},
    {AnyLeaf, omp::OMPC_to},
    {AnyLeaf, omp::OMPC_interop},
    {AnyLeaf, omp::OMPC_use},
    {omp::OMPD_interop, omp::OMPC_device},
    // Every thread can make progress, and every scope is the whole machine.
    {AnyLeaf, omp::OMPC_safesync},
    {AnyLeaf, omp::OMPC_memscope},
    // An update is the default, and a weak comparison may succeed all the same.
    {omp::OMPD_atomic, omp::OMPC_hint},
    {omp::OMPD_atomic, omp::OMPC_update},
    {omp::OMPD_atomic, omp::OMPC_weak}};
} // namespace

bool isLowered(syntax::DirectiveId Leaf) {
  switch (Leaf.as<omp::Directive>()) {
#define FROND_CONSTRUCT(Name, Function) case omp::OMPD_##Name:
#include "Recipe/Constructs.def"
    return true;
  default:
    return false;
  }
}

ClauseSupport getClauseSupport(syntax::DirectiveId Leaf,
                               syntax::ClauseId Kind) {
  auto Matches = [&](ClauseOnLeaf Entry) {
    return Kind == Entry.second &&
           (Entry.first == AnyLeaf || Leaf == Entry.first);
  };
  if (any_of(Refusals, Matches))
    return ClauseSupport::Refused;
  if (any_of(WithoutEffect, Matches))
    return ClauseSupport::NoEffect;
  return isRead(Kind.as<omp::Clause>()) ? ClauseSupport::Read
                                        : ClauseSupport::Unknown;
}

bool isMootOnHost(syntax::ClauseId Kind) {
  return Kind.isValid() &&
         omp::hasProperty(Kind.as<omp::Clause>(), omp::Property::DataPlacing);
}

bool takesAddresses(syntax::DirectiveId Leaf, syntax::ClauseId Kind) {
  return Leaf == omp::OMPD_depobj ||
         is_contained({omp::OMPC_depend, omp::OMPC_destroy, omp::OMPC_init,
                       omp::OMPC_interop, omp::OMPC_use},
                      Kind);
}

} // namespace frond::ir
