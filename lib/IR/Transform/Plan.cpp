//===- Plan.cpp - From a signature to the loops that are generated --------===//

#include "Transform/Plan.h"
#include "Transform/Transformer.h"

namespace frond::ir {

Nest Nest::loop(const Term *Index, const Term *Trips, Nest Inside) {
  Nest N;
  N.Is = Loop;
  N.Index = Index;
  N.Trips = Trips;
  N.Inner.push_back(std::move(Inside));
  return N;
}

Nest Nest::sequence(omp::Directive Maker) {
  Nest N;
  N.Is = Sequence;
  N.Maker = Maker;
  return N;
}

unsigned Nest::count(Kind Wanted) {
  unsigned Count = 0;
  forEachNest([&](const Nest &N) { Count += N.Is == Wanted; });
  return Count;
}

void Nest::substitute(TermPool &Terms, Substitution Indices) {
  forEachNest([&](Nest &N) {
    N.Trips = Terms.substitute(N.Trips, Indices);
    for (Guard &G : N.Guards)
      G = {Terms.substitute(G.Value, Indices),
           Terms.substitute(G.Limit, Indices)};
    for (const Term *&Variable : N.Variables)
      Variable = Terms.substitute(Variable, Indices);
  });
}

Nest &LoopPlan::at(unsigned Depth) {
  Nest *N = &Generated;
  for (; Depth != 0; --Depth)
    N = &N->Inner.front();
  return *N;
}

namespace {

/// Reads the entries of a signature from the outside in, and carries out each
/// transformation on the way back.
class PlanBuilder {
public:
  PlanBuilder(LoopPlan &Plan, const Recipe &What, const KnownValues *Known)
      : Transforms(Plan.Terms, What.Operands, Known), Plan(Plan), What(What),
        Whole(What.Whole ? *What.Whole : What), Known(Known) {}

  Error run();

  Transformer Transforms;

private:
  Error read(Nest &Written, Nest &Generated);
  Error readLoop(unsigned Number, Nest &Written, Nest &Generated);
  Error collapse();

  LoopPlan &Plan;
  const Recipe &What, &Whole;
  const KnownValues *Known;
  ArrayRef<ShapeEntry> Rest = What.Operands.Shape;
  /// The variables of the loops around the entry at hand.
  SmallVector<const Term *, 0> Around;
  unsigned NumBodies = 0;
};

} // namespace

Error PlanBuilder::readLoop(unsigned Number, Nest &Written, Nest &Generated) {
  const LoopSpec &Spec = What.Operands.Loops[Number];
  TermPool &Terms = Plan.Terms;
  auto Follows = [&](const LoopSpec::Bound &Bound) -> const Term * {
    for (const Term *Variable : Around)
      if (Variable->Number == Bound.OuterLoop)
        return Variable;
    return nullptr;
  };
  const Term *First = Follows(Spec.First), *Limit = Follows(Spec.Limit);
  std::optional<uint64_t> Trips = Known ? Known->findTrips(Spec) : std::nullopt;
  Written = Nest::loop(Terms.newIndex(),
                       Trips ? Terms.constant(*Trips)
                             : Terms.make(Term::Trips, Number, {First, Limit}),
                       {});
  Written.Written = &Spec;
  Generated = Written;

  Around.push_back(
      Terms.make(Term::Variable, Number, {First, Limit, Written.Index}));
  Written.Variables = {Around.back()};
  Error Err = read(Written.Inner.front(), Generated.Inner.front());
  Around.pop_back();
  return Err;
}

Error PlanBuilder::read(Nest &Written, Nest &Generated) {
  if (Rest.empty() || Rest.front().Is == ShapeEntry::Next ||
      Rest.front().Is == ShapeEntry::End) {
    Generated.Number = NumBodies++;
    Generated.Variables = Around;
    return Error::success();
  }
  const ShapeEntry &Entry = Rest.consume_front();
  if (Entry.Is == ShapeEntry::Loop)
    return readLoop(Entry.Number, Written, Generated);
  if (Entry.Is == ShapeEntry::Transform) {
    if (Error Err = read(Written, Generated))
      return Err;
    return blame(
        &Entry, Transforms.run(Whole.Transformations[Entry.Number], Generated));
  }
  Written.Is = Generated.Is = Nest::Sequence;
  do {
    if (Error Err =
            read(Written.Inner.emplace_back(), Generated.Inner.emplace_back()))
      return Err;
  } while (Rest.consume_front().Is == ShapeEntry::Next);
  return Error::success();
}

/// Whether a clause gives meaning to the number of an iteration, or to the
/// last.
static bool countsIterations(const Unit &U) {
  return any_of(U.Privates, [](const Private &P) {
    return (P.CopiesOut && P.Use != Private::LoopVariable) ||
           P.Use == Private::Scan;
  });
}

/// Readies the loops that a loop construct applies to.
Error PlanBuilder::collapse() {
  const Unit &U = What.Units.back();
  Transforms.Name = What.name();
  Expected<uint64_t> Count = 1;
  if (Count && U.Given.Collapse)
    Count = Transforms.constant(*U.Given.Collapse);
  if (!Count)
    return Count.takeError();
  Expected<Band> Loops = Transforms.take(Plan.Generated, *Count);
  if (!Loops)
    return Loops.takeError();
  // A rectangle is shared out faster, but has iterations that do nothing.
  if (none_of(What.Units, countsIterations))
    Loops->makeRectangular(Plan.Terms);
  Plan.Generated = Loops->join();
  Plan.NumCollapsed = *Count;

  if (const Nest &Inside = Plan.at(Plan.NumCollapsed);
      U.hasPrivate(Private::Scan) &&
      (Inside.Is != Nest::Body || !Inside.Guards.empty()))
    return fault(ErrorKind::BadScan,
                 "'scan' must be directly in the loops of " + What.name() +
                     ", but a transformation puts more around it");
  return Error::success();
}

Error PlanBuilder::run() {
  if (Error Err = read(Plan.Written, Plan.Generated))
    return Err;
  if (isTransformation(Whole.kind()))
    if (Error Err = Transforms.run(Whole.Outermost, Plan.Generated,
                                   /*IsOutermost=*/true))
      return Err;
  if (Whole.Parts.size() > 1)
    Plan.Generated = Nest(std::move(Plan.Generated.Inner[What.Part]));
  return isTransformation(What.kind()) ? Error::success() : collapse();
}

Error checkPlan(const Recipe &What) {
  LoopPlan Plan;
  PlanBuilder Builder(Plan, What, nullptr);
  Error Err = Builder.run();
  if (!Builder.Transforms.IsUndecided)
    return Err;
  consumeError(std::move(Err));
  return Error::success();
}

Error makePlan(LoopPlan &Plan, const Recipe &What, const KnownValues &Known) {
  return PlanBuilder(Plan, What, &Known).run();
}

} // namespace frond::ir
