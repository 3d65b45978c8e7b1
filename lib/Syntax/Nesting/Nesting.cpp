//===- Nesting.cpp - What a directive applies to --------------------------===//

#include "Nesting/Rules.h"
#include "Support/Chars.h"

#include "frond/OpenACC/ACC.h"
#include "frond/OpenMP/OMP.h"

#include <algorithm>
#include <cassert>

namespace frond::syntax {

using namespace detail;

std::optional<NestingFault> checkNesting(const Surroundings &Around,
                                         ParsedDirective D, unsigned Version) {
  assert(D.kind().isValid() && "the directive's name was not understood");
  if (D.isEnd())
    return std::nullopt;
  return isOpenMP(D) ? checkOpenMPNesting(Around, D, Version)
                     : checkOpenACCNesting(Around, D, Version);
}

std::optional<Diagnostic> checkPosition(ParsedDirective D,
                                        BlockPosition Where) {
  if (!isOpenMP(D))
    return std::nullopt;
  std::string_view Rule;
  if (D.kind() == omp::OMPD_section && !Where.IsDirectlyInBlock)
    Rule = " must stand directly in the block of its construct";
  else if (D.kind() == omp::OMPD_scan && !Where.IsDirectlyInBlock)
    Rule = " must stand directly in the block that is the loop's body";
  else if (D.kind() == omp::OMPD_task_iteration && !Where.IsFirst)
    Rule = " must come first in the loop body";
  else
    return std::nullopt;
  DiagnosticList Diags;
  Reporter(Diags).error(DiagKind::MisplacedSubsidiary, D.nameRange(),
                        {quoted(D.name()), Rule});
  return std::move(Diags.front());
}

Association getAssociation(ParsedDirective D) {
  Association Usual = D.tree().grammar()[D.kind()].AppliesTo;
  if (!isOpenMP(D))
    return Usual;
  if (D.kind() == omp::OMPD_ordered)
    for (ParsedClause C : D.clauses())
      if (omp::hasProperty(C.kind().as<omp::Clause>(),
                           omp::Property::StandAlone))
        return Association::None;
  if (D.kind() == omp::OMPD_nothing && D.has(omp::OMPC_apply))
    return Association::LoopNest;
  if (D.kind() == omp::OMPD_declare_target && !isFortran(D.tree().host()) &&
      !D.argument() && D.clauses().empty())
    return Association::Delimited;
  return Usual;
}

LoopDemand getLoopDemand(ParsedDirective D, unsigned Version,
                         const ConstantEvaluator &Evaluate) {
  auto CountOf = [&](ParsedClause C) -> std::size_t {
    if (!Evaluate || C.arguments().empty())
      return literalOf(C).value_or(1);
    return std::clamp<std::int64_t>(Evaluate(C.arguments().front()).value_or(1),
                                    1, UINT32_MAX);
  };
  LoopDemand Demand;
  Demand.Where = D.nameRange();
  auto Need = [&](ParsedClause C, std::size_t Depth, bool IsPerfect) {
    if (Depth > Demand.Depth) {
      Demand.Depth = Depth;
      Demand.Where = C.range();
    }
    if (IsPerfect)
      Demand.PerfectDepth = std::max<unsigned>(Demand.PerfectDepth, Depth);
  };
  for (ParsedClause C : D.clauses()) {
    ClauseId Kind = C.kind();
    if (!isOpenMP(D)) {
      if (Kind == acc::ACCC_collapse)
        Need(C, CountOf(C), !C.has(acc::ACCW_force));
      else if (Kind == acc::ACCC_tile)
        Need(C, C.arguments().size(), true);
    } else if (Kind == omp::OMPC_collapse) {
      Need(C, CountOf(C), findInscan(D).has_value());
    } else if (Kind == omp::OMPC_ordered) {
      Need(C, CountOf(C), true);
    } else if (Kind == omp::OMPC_sizes || Kind == omp::OMPC_permutation) {
      Need(C, C.arguments().size(), true);
    }
  }
  if (isOpenMP(D) && D.kind() == omp::OMPD_interchange && Demand.Depth == 1)
    Demand.Depth = Demand.PerfectDepth = 2;
  // OpenMP 5.0 was the first to allow code between collapsed loops.
  if (isOpenMP(D) && Version != AnyVersion && Version < 50)
    Demand.PerfectDepth = Demand.Depth;
  assert(Demand.PerfectDepth <= Demand.Depth &&
         "more loops than it applies to");
  return Demand;
}

namespace detail {

std::optional<unsigned> literalOf(ParsedClause C) {
  if (C.arguments().empty())
    return std::nullopt;
  std::optional<std::int64_t> Value =
      integerValue(C.arguments().front().text());
  if (!Value || *Value < 0 || *Value > UINT32_MAX)
    return std::nullopt;
  return *Value;
}

std::optional<unsigned> collapseOf(ParsedDirective D) {
  std::optional<ParsedClause> C = D.find(omp::OMPC_collapse);
  return C ? literalOf(*C) : 1;
}

std::optional<ParsedClause> findInscan(ParsedDirective D) {
  if (isOpenMP(D) && D.tree().words().contains(omp::OMPW_inscan))
    for (ParsedClause C : D.clauses())
      if (C.kind() == omp::OMPC_reduction && C.has(omp::OMPW_inscan))
        return C;
  return std::nullopt;
}

bool haveSameName(ParsedDirective A, ParsedDirective B) {
  auto NameOf = [](ParsedDirective D) {
    std::optional<ParsedClause> Own = D.argument();
    return Own && !Own->items().empty() ? Own->items().front().text() : "";
  };
  return A.tree().isSameText(NameOf(A), NameOf(B));
}

static bool makesRegion(ParsedDirective D) {
  auto Kind = D.kind().as<omp::Directive>();
  return !isOpenMP(D) ||
         (omp::getDirectiveCategory(Kind) == omp::Category::Executable &&
          !omp::hasProperty(Kind, omp::Property::LoopTransforming));
}

NestingRules::NestingRules(const Surroundings &Around, ParsedDirective D,
                           unsigned Version)
    : G(D.tree().grammar()), D(D), Inner(leavesOf(D).front()),
      IsComplete(Around.IsComplete), Version(Version) {
  for (ParsedDirective Construct : Around.Constructs) {
    assert(Construct.kind().isValid() && "a construct of unknown kind");
    if (&Construct.tree().grammar() != &G)
      continue;
    if (!makesRegion(Construct)) {
      Intervening.push_back({Construct, Construct.kind()});
      continue;
    }
    Intervening.clear();
    for (DirectiveId Leaf : leavesOf(Construct))
      Outer.push_back({Construct, Leaf});
  }
  std::reverse(Outer.begin(), Outer.end());
}

Verdict NestingRules::fault(DiagKind Kind, Range Where, Phrase Message) const {
  DiagnosticList Diags;
  Reporter(Diags).error(Kind, Where, Message);
  return NestingFault{std::move(Diags.front()), nullptr, {}};
}

Verdict NestingRules::fault(DiagKind Kind, Range Where, Phrase Message,
                            const OuterLeaf &Leaf,
                            std::optional<ParsedClause> Cause) const {
  Verdict Fault = fault(Kind, Where, Message);
  Fault->Outer = &Leaf.Of.tree();
  if (Cause)
    Fault->OuterNote = {Cause->range(), quoted(Cause->name()) + " is here"};
  else
    Fault->OuterNote = {Leaf.Of.nameRange(),
                        "the enclosing " + nameOf(Leaf.Of.kind()) + " is here"};
  return Fault;
}

} // namespace detail
} // namespace frond::syntax
