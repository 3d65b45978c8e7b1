//===- Apply.cpp - The apply clause ---------------------------------------===//

#include "Transform/Apply.h"

#include "Copies.h"

#include "frond/Syntax/Nesting.h"
#include "llvm/ADT/Sequence.h"

namespace frond::ir {

using syntax::ParsedClause;
using syntax::ParsedDirective;

bool isTransformation(syntax::DirectiveId Kind) {
  return Kind == omp::OMPD_nothing ||
         omp::hasProperty(Kind.as<omp::Directive>(),
                          omp::Property::LoopTransforming);
}

/// How many loops one modifier of `apply` stands for.
static unsigned countGroup(ParsedDirective D) {
  std::optional<ParsedClause> Counts = D.find(omp::OMPC_counts);
  return Counts ? Counts->arguments().size() : syntax::getLoopDemand(D).Depth;
}

static std::optional<int64_t> evaluate(Item I, Evaluator Evaluate) {
  return Evaluate ? Evaluate(I) : parseLiteral(I.text());
}

/// The places, counted from 0 among the \p Size loops of the modifier, that the
/// directives of \p Clause are for.
static Expected<SmallVector<unsigned>>
readIndices(ParsedClause Clause, unsigned Size, Evaluator Evaluate) {
  std::optional<Item> Modifier = Clause.find(omp::OMPW_loop_modifier);
  SmallVector<unsigned> Indices;
  if (!Modifier || Modifier->children().empty())
    append_range(Indices, seq(Size));
  else
    for (Item I : Modifier->children()) {
      std::optional<int64_t> Index = evaluate(I, Evaluate);
      if (!Index || *Index < 1 || *Index > Size)
        return fault("an index in 'apply' must be a constant from 1 to " +
                     Twine(Size) + " here");
      if (!Indices.empty() && *Index - 1 <= Indices.back())
        return fault("the indices in 'apply' must ascend");
      Indices.push_back(*Index - 1);
    }
  if (Clause.arguments().size() != Indices.size())
    return fault(
        "'apply' needs one directive for each of its loops, which is " +
        Twine(Indices.size()) + " here");
  return Indices;
}

Expected<Applied> readApplied(ParsedDirective D, Evaluator Evaluate) {
  unsigned Size = countGroup(D);
  Applied Directives(D.has(omp::OMPC_sizes) ? 2 * Size : Size);
  for (ParsedClause Clause : D.clauses()) {
    if (Clause.kind() != omp::OMPC_apply)
      continue;
    Expected<SmallVector<unsigned>> Indices =
        readIndices(Clause, Size, Evaluate);
    if (!Indices)
      return Indices.takeError();
    bool IsInner = Clause.has(omp::OMPW_intratile) ||
                   (Clause.has(omp::OMPW_grid) && D.kind() == omp::OMPD_stripe);
    unsigned Next = 0;
    for (Item I : Clause.arguments()) {
      auto &Place = Directives[(*Indices)[Next++] + (IsInner ? Size : 0)];
      if (Place)
        return fault("'apply' names a loop twice");
      Place = I.asDirective();
    }
  }
  for (std::optional<ParsedDirective> &Inner : Directives)
    if (Inner && Inner->kind() == omp::OMPD_nothing && Inner->clauses().empty())
      Inner.reset();
  return Directives;
}

unsigned countCoveredLoops(ParsedDirective D, unsigned Wanted,
                           Evaluator Evaluate) {
  if (!isTransformation(D.kind())) {
    std::optional<ParsedClause> Collapse = D.find(omp::OMPC_collapse);
    std::optional<int64_t> Count =
        Collapse ? evaluate(Collapse->arguments().front(), Evaluate) : 1;
    return std::clamp<int64_t>(Count.value_or(1), 1, MaxGeneratedLoops);
  }
  // Their one loop holds no nest. Asking for more is for the lowering to blame.
  if (D.kind() == omp::OMPD_fuse || D.kind() == omp::OMPD_unroll)
    return 1;
  unsigned Affected = syntax::getLoopDemand(D).Depth;
  std::optional<Applied> Directives =
      expectedToOptional(readApplied(D, Evaluate));
  if (!Directives)
    return Affected;

  if (D.kind() == omp::OMPD_split) {
    unsigned Most = 1;
    for (std::optional<ParsedDirective> Inner : *Directives)
      Most = std::max(Most, Inner ? countCoveredLoops(*Inner, Wanted, Evaluate)
                                  : Wanted);
    return Most;
  }
  // An applied directive may reach past the generated loops.
  for (auto [Depth, Inner] : enumerate(*Directives))
    if (unsigned Outside = Depth; Inner)
      Wanted = Outside + countCoveredLoops(*Inner,
                                           Wanted - std::min(Wanted, Outside),
                                           Evaluate);
  unsigned Generated = Directives->size();
  return Affected + Wanted - std::min(Wanted, Generated);
}

/// A variable's hooks serve all parts, so they must mean the same to each.
static Error checkCombiners(const Recipe &What) {
  DenseMap<unsigned, StringRef> Operators;
  for (const std::unique_ptr<Recipe> &Part : What.Parts)
    for (const Unit &U : Part->Units)
      for (const Private &P : U.Privates) {
        std::optional<Item> Operator =
            P.Clause ? P.Clause->find(omp::OMPW_reduction_identifier)
                     : std::nullopt;
        if (Operator && P.Var->Hooks[CombineHook] &&
            Operators.try_emplace(P.Var->Index, Operator->text())
                    .first->second != StringRef(Operator->text()))
          return fault("reducing '" + P.Var->Name +
                       "' in two ways in one 'apply' is not supported");
      }
  return Error::success();
}

Error addParts(Recipe &What, StringRef SignatureText) {
  std::optional<Applied> Directives =
      expectedToOptional(readApplied(What.Tree.root()));
  auto IsConstruct = [](std::optional<ParsedDirective> D) {
    return D && !isTransformation(D->kind());
  };
  // The plan will report what is wrong with the clauses.
  if (!Directives || none_of(*Directives, IsConstruct))
    return Error::success();
  if (Directives->size() > MaxBodyCopies)
    return faultInCopies();
  for (auto [Number, D] : enumerate(*Directives))
    if (Error Err = Recipe::create(IsConstruct(D) ? D->text() : "nothing",
                                   SignatureText, &What, Number)
                        .moveInto(What.Parts.emplace_back()))
      return Err;
  return checkCombiners(What);
}

} // namespace frond::ir
