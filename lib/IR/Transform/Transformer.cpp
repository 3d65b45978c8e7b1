//===- Transformer.cpp - What a transformation is written with ------------===//

#include "Transform/Transformer.h"

namespace frond::ir {

void Band::pad(TermPool &Terms, unsigned Depth, const Term *Counter) {
  Nest &Loop = Loops[Depth];
  const Term *Most = Terms.maximize(Loop.Trips, Counter);
  if (!Most || Most == Loop.Trips)
    return;
  Inside.Guards.push_back({Loop.Index, Loop.Trips});
  Loop.Trips = Most;
}

void Band::makeRectangular(TermPool &Terms) {
  for (unsigned Depth = 0; Depth != Loops.size(); ++Depth)
    for (unsigned Outer = 0; Outer != Depth; ++Outer)
      pad(Terms, Depth, Loops[Outer].Index);
}

Nest Band::join() {
  for (Nest &Loop : llvm::reverse(Loops)) {
    Loop.Inner.front() = std::move(Inside);
    Inside = std::move(Loop);
  }
  return std::move(Inside);
}

Targets listLoops(Nest &N, size_t Count) {
  Targets Loops = {&N};
  while (Loops.size() != Count)
    Loops.push_back(&Loops.back()->Inner.front());
  return Loops;
}

std::optional<int64_t> Transformer::findConstant(const Operand &Op) const {
  if (Known)
    return Known->findConstant(Op);
  return Op.Is == Operand::Literal ? std::optional(Op.Number) : std::nullopt;
}

Expected<uint64_t> Transformer::constant(const Operand &Op, int64_t Least) {
  IsUndecided = !Known && Op.Is == Operand::Argument;
  std::optional<int64_t> Value = findConstant(Op);
  // A front end makes up the names of values, so they mean nothing to a user.
  if (!Value || *Value < Least)
    return fault(ErrorKind::NotConstant, Name + " needs " +
                                             (Least == 1   ? "a positive"
                                              : Least == 0 ? "a non-negative"
                                                           : "an") +
                                             " integer constant");
  return *Value;
}

Expected<const Term *> Transformer::size(const Operand &Op) {
  std::optional<int64_t> Value = findConstant(Op);
  if (Value ? *Value < 1
            : Op.Is != Operand::Argument ||
                  (Known && !Known->isInteger(Op.Number)))
    return fault(ErrorKind::NotConstant,
                 "a size of " + Name + " must be a positive integer");
  return Value ? Terms.constant(*Value) : Terms.make(Term::Size, Op.Number);
}

static std::string quote(omp::Directive D) {
  return "'" + std::string(omp::getOpenMPDirectiveName(D)) + "'";
}

Error Transformer::expectLoop(Nest &N, uint64_t Depth, uint64_t Count) const {
  // A sequence of one nest is that nest.
  while (N.Is == Nest::Sequence && N.Inner.size() == 1) {
    Nest Only = std::move(N.Inner.front());
    Only.Guards.insert(Only.Guards.begin(), N.Guards.begin(), N.Guards.end());
    N = std::move(Only);
  }
  if (N.Is == Nest::Loop && N.Unroll < Nest::Fully)
    return Error::success();
  if (Depth == 0)
    return fault(ErrorKind::BadTransformation,
                 Name + " needs a loop" +
                     (!N.Maker ? ""
                      : N.Is == Nest::Sequence
                          ? ", but " + quote(*N.Maker) + " generates several"
                          : ", but 'unroll' generates none without 'partial'"));
  return fault(ErrorKind::BadTransformation,
               Name + " applies to " + Twine(Count) + " loops here, but " +
                   (N.Maker ? quote(*N.Maker) + " leaves " : "is given ") +
                   Twine(Depth));
}

Expected<Band> Transformer::take(Nest &N, uint64_t Count) {
  Band B;
  B.Inside = std::exchange(N, {});
  while (B.Loops.size() != Count) {
    if (Error Err = expectLoop(B.Inside, B.Loops.size(), Count))
      return Err;
    if (B.Inside.Unroll == Nest::Partly)
      expandUnrolled(Terms, B.Inside);
    Nest &Loop = B.Loops.emplace_back(std::move(B.Inside));
    B.Inside = std::exchange(Loop.Inner.front(), {});
    // The loops may change places, so whatever they test goes inside them all.
    B.Inside.Guards.insert(B.Inside.Guards.begin(), Loop.Guards.begin(),
                           Loop.Guards.end());
    Loop.Guards.clear();
  }
  return B;
}

Expected<Band> Transformer::takeRectangular(Nest &N, uint64_t Count,
                                            bool MayLead) {
  Expected<Band> B = take(N, Count);
  if (!B)
    return B;
  const LoopSpec *Follower = nullptr;
  auto IsSkewed = [](const Nest &Loop) {
    return Loop.Written && !Loop.Written->isRectangular();
  };
  for (const Nest &Loop : B->Loops) {
    if (IsSkewed(Loop))
      Follower = Loop.Written;
    B->Inside.forEachNest([&](const Nest &Inner) {
      if (!MayLead && IsSkewed(Inner) && Inner.Trips->uses(Loop.Index))
        Follower = Inner.Written;
    });
  }
  if (Follower)
    return fault(ErrorKind::BadTransformation,
                 Name + " needs a rectangular nest, but a bound of '" +
                     Operands.Vars[Follower->Var].Name +
                     "' depends on an outer loop");
  return B;
}

static Expected<Targets> keepLoop(Transformer &T, const Transformation &,
                                  Nest &N) {
  if (Error Err = T.expectLoop(N))
    return Err;
  return Targets{&N};
}

static auto *findTransformation(omp::Directive Kind) {
  switch (Kind) {
  case omp::OMPD_fuse:
    return fuseLoops;
  case omp::OMPD_interchange:
    return interchangeLoops;
  case omp::OMPD_reverse:
    return reverseLoop;
  case omp::OMPD_split:
    return splitLoop;
  case omp::OMPD_stripe:
  case omp::OMPD_tile:
    return tileLoops;
  case omp::OMPD_unroll:
    return unrollLoop;
  default:
    return keepLoop;
  }
}

Error Transformer::run(const Transformation &D, Nest &N, bool IsOutermost) {
  Name = quote(D.Kind);
  SmallVector<Guard, 0> Guards = std::exchange(N.Guards, {});
  Expected<Targets> Loops = findTransformation(D.Kind)(*this, D, N);
  if (!Loops)
    return Loops.takeError();
  if (Terms.numIndices() > MaxGeneratedLoops)
    return fault(ErrorKind::TooComplex,
                 "the transformations generate more than " +
                     Twine(MaxGeneratedLoops) + " loops");

  // As if each stood in front of its loop, where the inner ones come first.
  for (auto [Inner, Loop] : llvm::reverse(zip_equal(D.Applied, *Loops))) {
    if (!isTransformation(Inner.Kind) && !IsOutermost)
      return fault(ErrorKind::BadTransformation,
                   quote(D.Kind) + " applies " + quote(Inner.Kind) +
                       ", so it leaves no loop for the directive around it");
    if (!Inner.Applied.empty())
      if (Error Err = run(Inner, *Loop))
        return Err;
  }
  N.Guards.insert(N.Guards.begin(), Guards.begin(), Guards.end());
  return Error::success();
}

} // namespace frond::ir
