//===- Nesting.cpp - What a directive applies to --------------------------===//

#include "Nesting/Rules.h"
#include "Support/Chars.h"

#include "frond/OpenACC/ACC.h"
#include "frond/OpenMP/OMP.h"

#include <algorithm>

namespace frond::syntax {

using namespace detail;

std::optional<NestingFault> checkNesting(const Surroundings &Around,
                                         ParsedDirective D, unsigned Version) {
  if (D.isEnd())
    return std::nullopt;
  return isOpenMP(D) ? checkOpenMPNesting(Around, D, Version)
                     : checkOpenACCNesting(Around, D, Version);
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

LoopDemand getLoopDemand(ParsedDirective D) {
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
        Need(C, literalOf(C).value_or(1), !C.has(acc::ACCW_force));
      else if (Kind == acc::ACCC_tile)
        Need(C, C.arguments().size(), true);
    } else if (Kind == omp::OMPC_collapse) {
      Need(C, literalOf(C).value_or(1), findInscan(D).has_value());
    } else if (Kind == omp::OMPC_ordered) {
      Need(C, literalOf(C).value_or(1), true);
    } else if (Kind == omp::OMPC_sizes || Kind == omp::OMPC_permutation) {
      Need(C, C.arguments().size(), true);
    }
  }
  if (isOpenMP(D) && D.kind() == omp::OMPD_interchange && Demand.Depth == 1)
    Demand.Depth = Demand.PerfectDepth = 2;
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
  for (ParsedDirective Construct : Around.Constructs)
    if (&Construct.tree().grammar() == &G && makesRegion(Construct))
      for (DirectiveId Leaf : leavesOf(Construct))
        Outer.push_back({Construct, Leaf});
  std::reverse(Outer.begin(), Outer.end());
}

Verdict NestingRules::fault(DiagKind Kind, Range Where, Phrase Message) const {
  DiagnosticList Diags;
  Reporter(Diags).error(Kind, Where, Message);
  return NestingFault{std::move(Diags.front()), nullptr, {}};
}

Verdict NestingRules::fault(DiagKind Kind, Range Where, Phrase Message,
                            const OuterLeaf &Leaf,
                            std::optional<ParsedClause> Blamed) const {
  Verdict Fault = fault(Kind, Where, Message);
  Fault->Outer = &Leaf.Of.tree();
  if (Blamed)
    Fault->OuterNote = {Blamed->range(), quoted(Blamed->name()) + " is here"};
  else
    Fault->OuterNote = {Leaf.Of.nameRange(),
                        "the enclosing " + nameOf(Leaf.Of.kind()) + " is here"};
  return Fault;
}

} // namespace detail
} // namespace frond::syntax
