//===- Transformation.cpp - Reading a transformation and its apply --------===//

#include "Recipe/Reading.h"

#include "frond/Syntax/Nesting.h"
#include "llvm/ADT/DenseMap.h"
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
        return fault(ErrorKind::NotConstant,
                     "an index in 'apply' must be a constant from 1 to " +
                         Twine(Size) + " here");
      if (!Indices.empty() && *Index - 1 <= Indices.back())
        return fault(ErrorKind::BadTransformation,
                     "the indices in 'apply' must ascend");
      Indices.push_back(*Index - 1);
    }
  if (Clause.arguments().size() != Indices.size())
    return fault(
        ErrorKind::BadTransformation,
        "'apply' needs one directive for each of its loops, which is " +
            Twine(Indices.size()) + " here");
  return Indices;
}

/// For each loop that a transformation generates, in their order, the directive
/// that it applies to that loop. A bare `nothing` counts as none.
using Applied = SmallVector<std::optional<ParsedDirective>, 4>;

/// Without \p Evaluate the indices must be literals.
static Expected<Applied> readApplied(ParsedDirective D,
                                     Evaluator Evaluate = nullptr) {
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
        return fault(ErrorKind::BadTransformation,
                     "'apply' names a loop twice");
      Place = I.asDirective();
    }
  }
  for (std::optional<ParsedDirective> &Inner : Directives)
    if (Inner && Inner->kind() == omp::OMPD_nothing && Inner->clauses().empty())
      Inner.reset();
  return Directives;
}

bool isReadAsTransformation(omp::Clause Kind) {
  return is_contained({omp::OMPC_apply, omp::OMPC_counts, omp::OMPC_full,
                       omp::OMPC_looprange, omp::OMPC_partial,
                       omp::OMPC_permutation, omp::OMPC_sizes},
                      Kind);
}

Expected<Transformation> readTransformation(const Recipe &What,
                                            ParsedDirective D) {
  Transformation T;
  T.Kind = D.kind().as<omp::Directive>();
  T.Text = D.text();
  if (!isTransformation(T.Kind))
    return T;
  auto List = [&](omp::Clause Kind) {
    SmallVector<Operand, 0> Operands;
    if (std::optional<ParsedClause> C = D.find(Kind))
      for (Item I : C->arguments())
        Operands.push_back(readOperand(What, I.text()));
    return Operands;
  };
  T.Sizes = List(omp::OMPC_sizes);
  T.Permutation = List(omp::OMPC_permutation);
  T.LoopRange = List(omp::OMPC_looprange);
  for (const Operand &Count : List(omp::OMPC_counts))
    T.Counts.push_back(
        Count.Text.equals_insensitive("omp_fill") ? MaybeOperand() : Count);
  T.IsPartial = D.has(omp::OMPC_partial);
  for (const Operand &Factor : List(omp::OMPC_partial))
    T.Factor = Factor;
  if (D.has(omp::OMPC_full))
    T.Full = Operand::literal(1);
  for (const Operand &Condition : List(omp::OMPC_full))
    T.Full = Condition;

  Expected<Applied> Directives = readApplied(D);
  if (!Directives)
    return Directives.takeError();
  T.Applied.resize(Directives->size());
  for (auto [Inner, Written] : zip_equal(T.Applied, *Directives))
    if (Written)
      if (Error Err = readTransformation(What, *Written).moveInto(Inner))
        return Err;
  return T;
}

unsigned countCoveredLoops(ParsedDirective D, unsigned Wanted,
                           Evaluator Evaluate) {
  if (!isTransformation(D.kind()))
    return std::min(
        syntax::getLoopDemand(D, syntax::AnyVersion,
                              [&](Item I) { return evaluate(I, Evaluate); })
            .Depth,
        MaxGeneratedLoops);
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
      for (const Private &P : U.Privates)
        if (P.Use != Private::Induction && !P.OperatorName.empty() &&
            P.Var->Hooks[CombineHook] &&
            Operators.try_emplace(P.Var->Index, P.OperatorName).first->second !=
                P.OperatorName)
          return fault(ErrorKind::Unsupported,
                       "reducing '" + P.Var->Name +
                           "' in two ways in one 'apply' is not supported");
  return Error::success();
}

Error addParts(Recipe &What, StringRef SignatureText) {
  ArrayRef<Transformation> Directives = What.Outermost.Applied;
  auto IsConstruct = [](const Transformation &T) {
    return !isTransformation(T.Kind);
  };
  if (none_of(Directives, IsConstruct))
    return Error::success();
  if (Directives.size() > MaxBodyCopies)
    return faultInCopies();
  for (auto [Number, T] : enumerate(Directives))
    if (Error Err = Recipe::create(IsConstruct(T) ? T.Text : "nothing",
                                   SignatureText, &What, Number)
                        .moveInto(What.Parts.emplace_back()))
      return Err;
  return checkCombiners(What);
}

} // namespace frond::ir
