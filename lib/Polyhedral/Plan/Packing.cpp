//===- Packing.cpp - Transposed copies of a tile's operands ---------------===//

#include "Plan/Members.h"

namespace frond::polyhedral {

/// A packed tile of doubles fits in the first cache, and is read often enough
/// to pay for its copy.
constexpr unsigned PackLength = 128, PackRows = 32, PackReuse = 64;
constexpr unsigned MaxPacks = 4;

static bool moves(const Access &Acc, int Iterator) {
  return any_of(Acc.Offset,
                [&](const Term &T) { return T.Iterator == Iterator; });
}

/// Makes one output of \p Function zero.
static isl::map clearOutput(const isl::map &Function, int Dim) {
  return isl::manage(
      isl_map_fix_si(isl_map_eliminate(Function.copy(), isl_dim_out, Dim, 1),
                     isl_dim_out, Dim, 0));
}

/// Whether \p Read is reused in the band, and the band does not change it.
static bool canPack(const Statement &Stmt, const Access &Read,
                    const Members &Loops, const isl::union_map &Prefix) {
  const auto *Load = dyn_cast<LoadInst>(Read.Pointer->getUser());
  size_t Sides =
      count_if(Loops, [&](const Member &M) { return moves(Read, M.Iterator); });
  if (!Load || Read.IsConditional || Sides > 2 || Sides == Loops.size() ||
      !is_contained({8U, 16U, 32U, 64U},
                    Load->getType()->getPrimitiveSizeInBits()) ||
      any_of(Read.Offset, [](const Term &T) { return T.Opaque; }))
    return false;
  auto GetTouched = [&](const Access &Acc) {
    return Prefix.reverse().apply_range(Acc.Elements);
  };
  return all_of(Stmt.Accesses, [&](const Access &Acc) {
    return !Acc.IsWrite || Acc.Target != Read.Target ||
           GetTouched(Acc).intersect(GetTouched(Read)).is_empty().is_true();
  });
}

/// \p Loops have their tile sizes, and \p Inner is one of them.
static Pack makePack(const Statement &Stmt, const Access &Read,
                     const Members &Loops, const Member &Inner) {
  Pack Result{&Stmt, &Read, {}, Stmt.Domain.identity()};
  for (int Iterator : seq<int>(Stmt.Loops.size()))
    if (!moves(Read, Iterator))
      Result.Copies = clearOutput(Result.Copies, Iterator);
  auto AddSide = [&](const Member &M) {
    Result.Sides.push_back({static_cast<unsigned>(M.Iterator), M.Tile});
    isl::pw_aff Origin =
        isl::pw_aff::var_on_domain(isl::local_space(Stmt.Domain.space()),
                                   isl::dim::set, M.Iterator)
            .sub(M.on(Stmt.Domain).mod(isl::val(Stmt.Domain.ctx(), M.Tile)));
    Result.Copies =
        Result.Copies.flat_range_product(isl::map::from_pw_aff(Origin));
  };
  for (const Member &M : Loops)
    if (&M != &Inner && moves(Read, M.Iterator))
      AddSide(M);
  AddSide(Inner);
  return Result;
}

std::vector<Pack> choosePacks(const isl::schedule_node &Band, Members &Loops) {
  if (any_of(Loops, [](const Member &M) { return M.Iterator < 0; }))
    return {};
  isl::set Domain =
      isl::manage(isl_set_from_union_set(Band.get_domain().release()));
  if (Domain.is_null())
    return {};
  const Statement &Stmt = getStatement(Domain);
  isl::union_map Prefix = Band.get_prefix_schedule_relation();

  unsigned Cost = UINT_MAX;
  for (const Member &M : Loops)
    Cost = std::min(Cost, M.getCostAsInnermost());
  Member *Inner = nullptr;
  std::vector<const Access *> Reads;
  for (Member &M : reverse(Loops)) {
    if (!M.IsParallel || M.Far > MaxPacks || M.Near + M.Far >= Cost)
      continue;
    std::vector<const Access *> Far;
    for (const Access &Acc : Stmt.Accesses)
      if (Acc.Target->IsAffine && Acc.Steps[M.Iterator] == Step::Far)
        Far.push_back(&Acc);
    if (!all_of(Far, [&](const Access *Acc) {
          return canPack(Stmt, *Acc, Loops, Prefix);
        }))
      continue;
    Inner = &M;
    Cost = M.Near + M.Far;
    Reads = Far;
  }
  if (!Inner)
    return {};

  // The band's own iterators must be the only ones that vary in it.
  isl::map Others = Domain.identity();
  for (const Member &M : Loops)
    Others = clearOutput(Others, M.Iterator);
  if (!Prefix.reverse().apply_range(Others).is_single_valued().is_true())
    return {};

  for (Member &M : Loops) {
    bool IsSide = any_of(
        Reads, [&](const Access *Read) { return moves(*Read, M.Iterator); });
    M.Tile = &M == Inner ? PackLength : IsSide ? PackRows : PackReuse;
  }
  Inner->Near += std::exchange(Inner->Far, 0);
  std::vector<Pack> Result;
  for (const Access *Read : Reads)
    Result.push_back(makePack(Stmt, *Read, Loops, *Inner));
  return Result;
}

/// Puts the loops that fill a pack in the place of its mark.
static isl::schedule_node replaceMark(isl::schedule_node Node,
                                      const isl::id &Mark) {
  const Pack &Packed = *getObject<Pack>(Mark);
  Node = isl::manage(isl_schedule_node_delete(Node.release()));
  isl::map Copies = Packed.Copies.set_tuple_id(isl::dim::out, Mark);
  isl::schedule_node Graft =
      isl::schedule_node::from_extension(
          Node.get_prefix_schedule_relation().reverse().apply_range(Copies))
          .child(0);
  // The source is read along its rows.
  for (const Pack::Side &Side : Packed.Sides)
    Graft =
        Graft.insert_partial_schedule(isl::multi_union_pw_aff(isl::union_pw_aff(
            isl::pw_aff::var_on_domain(isl::local_space(Copies.space().range()),
                                       isl::dim::set, Side.Iterator))));
  return Node.graft_before(Graft.parent());
}

/// Returns the node at the place in the tree where \p Node was.
static isl::schedule_node addCopies(isl::schedule_node Node) {
  unsigned Depth = count(Node.get_tree_depth());
  while (isl_schedule_node_get_type(Node.get()) == isl_schedule_node_mark) {
    isl::id Mark = isl::manage(isl_schedule_node_mark_get_id(Node.get()));
    if (Mark.get_name() != PackName)
      break;
    Node = replaceMark(Node, Mark);
  }
  for (unsigned I = 0; I < count(Node.n_children()); ++I)
    Node = addCopies(Node.child(I)).parent();
  return Node.ancestor(count(Node.get_tree_depth()) - Depth);
}

isl::schedule addCopies(const Plan &P) {
  return P.Packs.empty() ? P.Schedule
                         : addCopies(P.Schedule.get_root()).get_schedule();
}

} // namespace frond::polyhedral
