//===- Plan.cpp - From a schedule to ASTs ---------------------------------===//

#include "Plan/Plan.h"

#include "llvm/ADT/StringMap.h"

#include <cmath>

namespace frond::polyhedral {
namespace {

/// Bounds the magnitude of each expression, since isl's integers are unlimited
/// and the generated code has 64 bits.
class OverflowCheck {
public:
  double visit(const isl::ast_expr &E);
  void visit(const isl::ast_node &Node);
  bool fits() const { return Largest < 0x1p62; }

private:
  StringMap<double> Iterators;
  double Largest = 0;
};

/// Makes expressions over the parameters.
class ExpressionBuilder {
public:
  explicit ExpressionBuilder(const isl::set &Context)
      : Build(isl::ast_build::from_context(Context)) {}

  template <typename T> isl::ast_expr get(const T &Object) {
    isl::ast_expr Result = Build.expr_from(Object);
    Overflow.visit(Result);
    return Result;
  }
  /// Where \p Points is empty, the bounds are arbitrary.
  Box getBox(const isl::set &Points);

  OverflowCheck Overflow;

private:
  isl::ast_build Build;
};

} // namespace

double OverflowCheck::visit(const isl::ast_expr &E) {
  double Result = 0;
  isl_ast_expr_type Type = isl_ast_expr_get_type(E.get());
  if (Type == isl_ast_expr_int) {
    Result = std::abs(isl_val_get_d(E.get_val().get()));
  } else if (Type == isl_ast_expr_id) {
    auto Found = Iterators.find(E.get_id().get_name());
    Result = Found == Iterators.end() ? 0x1p31 : Found->second;
  } else if (Type == isl_ast_expr_op) {
    isl_ast_expr_op_type Op = isl_ast_expr_op_get_type(E.get());
    for (int I = 0; I < isl_ast_expr_op_get_n_arg(E.get()); ++I) {
      double Operand = visit(E.get_op_arg(I));
      Result = Op == isl_ast_expr_op_mul && I ? Result * Operand
               : Op == isl_ast_expr_op_add || Op == isl_ast_expr_op_sub
                   ? Result + Operand
                   : std::max(Result, Operand);
    }
  }
  Largest = std::max(Largest, Result);
  return Result;
}

void OverflowCheck::visit(const isl::ast_node &Node) {
  isl_ast_node_foreach_descendant_top_down(
      Node.get(),
      [](isl_ast_node *Raw, void *User) {
        auto &Self = *static_cast<OverflowCheck *>(User);
        isl_ast_node_type Type = isl_ast_node_get_type(Raw);
        if (Type == isl_ast_node_for) {
          auto For = isl::manage_copy(Raw).as<isl::ast_node_for>();
          double &Bound = Self.Iterators[For.iterator().get_id().get_name()];
          Bound = 0;
          Bound = std::max(Self.visit(For.init()), Self.visit(For.cond())) +
                  Self.visit(For.inc());
        } else if (Type == isl_ast_node_if) {
          Self.visit(isl::manage(isl_ast_node_if_get_cond(Raw)));
        } else if (Type == isl_ast_node_user) {
          Self.visit(isl::manage(isl_ast_node_user_get_expr(Raw)));
        }
        return isl_bool_true;
      },
      this);
}

Box ExpressionBuilder::getBox(const isl::set &Points) {
  Box Result;
  unsigned Rank = count(Points.tuple_dim());
  for (unsigned Dim = 0; Dim != Rank; ++Dim) {
    isl::set Line = Points.remove_divs()
                        .remove_dims(isl::dim::set, Dim + 1, Rank - Dim - 1)
                        .remove_dims(isl::dim::set, 0, Dim)
                        .coalesce();
    if (Line.is_empty().is_true()) {
      isl::ast_expr Zero = isl::ast_expr::from_val(isl::val(Points.ctx(), 0));
      Result.push_back({Zero, Zero});
      continue;
    }
    auto Bound = [&](const isl::pw_aff &Extreme) {
      return get(isl::manage(isl_pw_aff_gist_params(Extreme.copy(),
                                                    Line.params().release()))
                     .coalesce());
    };
    Result.push_back({Bound(Line.dim_min(0)), Bound(Line.dim_max(0))});
  }
  return Result;
}

static isl::set getOnlySet(const isl::union_set &Points) {
  return isl::manage(isl_set_from_union_set(Points.copy()));
}

/// No less than the accesses that the nest makes, whatever its parameters.
static double getMostWork(const Scop &S) {
  double Sum = 0;
  for (const Statement &Stmt : S.Statements) {
    if (!Stmt.hasEffect())
      continue;
    double Points = getWeight(Stmt);
    for (unsigned Dim = 0; Dim != Stmt.Loops.size(); ++Dim) {
      isl::val Last =
          Stmt.Domain.dim_max_val(Dim).sub(Stmt.Domain.dim_min_val(Dim));
      if (!Last.is_int().is_true())
        return HUGE_VAL;
      Points *= isl_val_get_d(Last.get()) + 1;
    }
    Sum += Points;
  }
  return Sum;
}

/// The expressions of the run-time check, and of the scalars' shapes.
static void addExpressions(const Scop &S, Plan &P, uint64_t MinWork,
                           ExpressionBuilder &Out) {
  P.IsInvalid = Out.get(
      S.Invalid.align_params(S.Context.space()).gist(S.Context).coalesce());
  auto AddBounds = [&](const ScaledSet &Set) {
    if (!P.Bounds.contains(&Set))
      for (const Interval &Only : Out.getBox(Set.Values))
        P.Bounds[&Set] = Only;
  };
  for (const Array &A : S.Arrays)
    if (A.IsWritten)
      AddBounds(A.Extent);
  for (auto [First, Second] : S.MayOverlap) {
    AddBounds(First->Extent);
    AddBounds(Second->Extent);
  }
  for (const RangeAssumption &Range : S.Ranges)
    for_each(Range.Sum, AddBounds);

  for (const isl::set &Domain :
       elements(getDeepest(P.Instances).get_set_list())) {
    const Statement &Stmt = getStatement(Domain);
    P.Accesses.push_back({getWeight(Stmt), Out.getBox(Stmt.Domain)});
  }
  // A wavefront that averages less than a tile has nothing to share out.
  for (const LoopMark &Mark : P.Marks)
    if (Mark.What == LoopMark::Parallel && Mark.Depth != 0)
      P.Forks.push_back(
          {std::max<uint64_t>(Mark.TileWork / getWorkPerFork(MinWork), 1),
           Out.getBox(
               getOnlySet(Mark.Prefix.intersect_domain(P.Instances).range())
                   .remove_dims(isl::dim::set, Mark.Depth, 1))});

  for (const auto &[Definition, Var] : S.Scalars) {
    Storage &Place = P.Scalars[Definition];
    Place.Where = chooseStorage(P, Var);
    if (Place.Where == Storage::Heap)
      Place.Shape = Out.getBox(getOnlySet(Var.Writes.range()));
  }
}

static bool forksDeepest(const Plan &P) {
  isl::union_set Deepest = getDeepest(P.Instances).universe();
  return any_of(P.Marks, [&](const LoopMark &Mark) {
    return Mark.What == LoopMark::Parallel &&
           Mark.Prefix.intersect_domain(Deepest).is_empty().is_false();
  });
}

/// Whether a wavefront would make one pass over a table with a few integer
/// operations. One core does that faster than the table can move between two.
static bool isLightWavefront(const Scop &S, const Plan &P) {
  constexpr size_t MostInstructions = 64;
  size_t Count = 0;
  for (const Statement &Stmt : S.Statements)
    for (const Instruction *I : Stmt.Needed)
      if (++Count > MostInstructions || I->isIntDivRem() ||
          I->getType()->isFPOrFPVectorTy())
        return false;
  return S.Depth == 2 && any_of(P.Marks, [](const LoopMark &Mark) {
           return Mark.TileWork != 0;
         });
}

Error makePlan(Scop &S, Plan &P, uint64_t MinWork) {
  if (none_of(S.Statements, std::mem_fn(&Statement::writesArray)) &&
      S.Regrouped.empty())
    return decline("it writes to no array, and has no reduction that may be "
                   "reordered");
  if (getMostWork(S) < static_cast<double>(MinWork))
    return decline("it does too little work");
  computeDependences(S, P);
  // Splitting a single loop costs more traffic than a part of it can gain.
  if (S.Depth > 1 || !isCarried(P.Dependences))
    computeSchedule(S, P);
  if (!forksDeepest(P))
    return decline(describeObstacle(S, P));
  if (isLightWavefront(S, P))
    return decline("it does too little in each iteration for a wavefront");

  ExpressionBuilder Expressions(isl::set::universe(S.Context.space()));
  addExpressions(S, P, MinWork, Expressions);
  if (Error Err = buildTree(S, P))
    return Err;
  Expressions.Overflow.visit(P.Tree);
  if (!Expressions.Overflow.fits())
    return decline("a new bound might not fit in 64 bits");
  return Error::success();
}

} // namespace frond::polyhedral
