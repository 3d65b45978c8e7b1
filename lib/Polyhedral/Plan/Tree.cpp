//===- Tree.cpp - isl's AST, and a check of its order ---------------------===//

// isl can emit the pieces of a loop in the wrong order when it splits one that
// several statements share. So the AST is held to the dependences once more.

#include "Plan/Plan.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace frond::polyhedral {
namespace {

class OrderCheck {
public:
  explicit OrderCheck(const Plan &P) : P(P) { addLoops(P.Schedule.get_root()); }

  /// Returns the instances that \p Node runs.
  isl::union_set visit(const isl::ast_node &Node);
  bool holds() const { return Holds; }

private:
  void addLoops(const isl::schedule_node &Node);
  void checkOrder(const isl::union_set &Earlier, const isl::union_set &Later);

  const Plan &P;
  /// By the name of an iterator: its value for each instance.
  StringMap<isl::union_map> Iterators;
  std::vector<isl::union_map> Enclosing;
  bool Holds = true;
};

} // namespace

/// Each band of the final schedule is one loop.
void OrderCheck::addLoops(const isl::schedule_node &Node) {
  if (isl_schedule_node_get_type(Node.get()) == isl_schedule_node_band) {
    isl::union_map Values = isl::manage(
        isl_schedule_node_band_get_partial_schedule_union_map(Node.get()));
    Values = Values.intersect_domain(Node.get_universe_domain());
    isl::union_map &Known =
        Iterators[getIteratorName(count(Node.get_schedule_depth()))];
    Known = Known.is_null() ? Values : Known.unite(Values);
  }
  for (unsigned I = 0; I < count(Node.n_children()); ++I)
    addLoops(Node.child(I));
}

void OrderCheck::checkOrder(const isl::union_set &Earlier,
                            const isl::union_set &Later) {
  isl::union_map Backwards =
      P.Dependences.intersect_domain(Later).intersect_range(Earlier);
  for (const isl::union_map &Loop : Enclosing)
    if (!Backwards.is_empty().is_true())
      Backwards = Backwards.intersect(Loop.apply_range(Loop.reverse()));
  Holds &= Backwards.is_empty().is_true();
}

isl::union_set OrderCheck::visit(const isl::ast_node &Node) {
  isl::union_set All = isl::union_set::empty(Node.ctx());
  switch (isl_ast_node_get_type(Node.get())) {
  case isl_ast_node_for: {
    auto For = Node.as<isl::ast_node_for>();
    Enclosing.push_back(Iterators.lookup(For.iterator().get_id().get_name()));
    All = visit(For.body());
    Enclosing.pop_back();
    return All;
  }
  case isl_ast_node_if: {
    auto If = Node.as<isl::ast_node_if>();
    All = visit(If.then_node());
    return If.has_else_node().is_true() ? All.unite(visit(If.else_node()))
                                        : All;
  }
  case isl_ast_node_block:
    for (const isl::ast_node &Child :
         elements(Node.as<isl::ast_node_block>().children())) {
      isl::union_set Next = visit(Child);
      checkOrder(All, Next);
      All = All.unite(Next);
    }
    return All;
  case isl_ast_node_mark:
    return visit(Node.as<isl::ast_node_mark>().node());
  default:
    return *getObject<isl::union_set>(Node.get_annotation());
  }
}

std::string getIteratorName(unsigned Depth) { return "c" + utostr(Depth); }

/// The elements of a scalar that share one variable depend on the schedule's
/// order to keep them apart.
static void addStorageDependences(const Scop &S, Plan &P) {
  for (const auto &[Definition, Var] : S.Scalars) {
    if (P.Scalars.at(Definition).Where != Storage::Private)
      continue;
    isl::union_map Times = P.Schedule.get_map().intersect_domain(
        Var.Reads.unite(Var.Writes).domain().universe());
    P.Dependences = P.Dependences.unite(isl::manage(
        isl_union_map_lex_lt_union_map(Times.copy(), Times.copy())));
  }
}

Error buildTree(Scop &S, Plan &P) {
  addStorageDependences(S, P);
  isl_ctx *Ctx = S.Isl.get();
  isl_options_set_ast_build_atomic_upper_bound(Ctx, 1);
  isl_options_set_ast_build_detect_min_max(Ctx, 1);
  // One iteration must not be split between two loops: it has private scalars.
  isl_options_set_ast_build_group_coscheduled(Ctx, 1);

  std::deque<isl::union_set> Leaves;
  isl_ast_build *Build = isl_ast_build_set_at_each_domain(
      isl_ast_build_from_context(isl_set_universe(S.Context.space().release())),
      [](isl_ast_node *Node, isl_ast_build *Here, void *User) {
        isl::union_set &Instances =
            static_cast<decltype(Leaves) *>(User)->emplace_back(
                isl::manage(isl_ast_build_get_schedule(Here)).domain());
        return isl_ast_node_set_annotation(
            Node, isl_id_alloc(isl_ast_build_get_ctx(Here), "", &Instances));
      },
      &Leaves);
  P.Tree = isl::manage(
      isl_ast_build_node_from_schedule(Build, addCopies(P).release()));
  isl_ast_build_free(Build);
  if (S.Isl.hasFailed())
    return decline("isl failed");

  OrderCheck Order(P);
  Order.visit(P.Tree);
  if (!Order.holds())
    return decline("isl's loops would break a dependence");
  return Error::success();
}

} // namespace frond::polyhedral
