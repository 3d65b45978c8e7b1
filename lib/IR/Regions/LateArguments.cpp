//===- LateArguments.cpp - Expressions for inner leaves -------------------===//

#include "Regions/LateArguments.h"
#include "Regions/Copies.h"

namespace frond::ir {

/// The addresses, sizes and hooks of variables are needed by every leaf.
static bool canBeLate(const Signature &Operands, uint64_t Argument) {
  return Argument < Operands.Arguments.size() &&
         !Operands.Arguments[Argument].second.starts_with("var");
}

Error findLateArguments(Region &R) {
  for (const CallInst *Question : R.Choices) {
    if (classifyMarker(*Question) != MarkerKind::Wants)
      continue;
    std::optional<uint64_t> Number = readNumber(*Question);
    if (!Number || !canBeLate(R.What->Operands, *Number))
      return fault(
          ErrorKind::BadMarker,
          "the argument of " + WantsMarker +
              " is not the number of an argument for a value or a loop");
    if (R.What->Whole)
      return fault(ErrorKind::Unsupported,
                   WantsMarker + " is not supported with an applied construct");
    Value *Unknown = PoisonValue::get(R.operand(*Number)->getType());
    R.Late[*Number] = Unknown;
  }
  if (R.Late.empty())
    return Error::success();
  BlockSet Body = findBodyBlocks(R);
  for (Region *Child : R.Children)
    Child->IsInLateArgument = !Body.contains(Child->Marker->getParent());
  return Error::success();
}

/// Whether \p R has a meaning only in the body of the construct around it.
static bool belongsInBody(const Region &R) {
  constexpr omp::Directive Subsidiaries[] = {
      omp::OMPD_cancel,  omp::OMPD_cancellation_point,
      omp::OMPD_ordered, omp::OMPD_scan,
      omp::OMPD_section, omp::OMPD_task_iteration};
  return is_contained(Subsidiaries, R.What->kind());
}

static Error verifyLateArgument(const Region &R, unsigned Number) {
  auto Live = findLiveBlocks(R, {MarkerKind::Wants, Number});
  auto IsLive = [&](const CallInst *Call) {
    return Live.contains(const_cast<BasicBlock *>(Call->getParent()));
  };
  for (const Region *Child : R.Children)
    if (IsLive(Child->Marker) &&
        (!Child->IsInLateArgument || belongsInBody(*Child)))
      return fault(ErrorKind::BadNesting,
                   Child->What->name() + " cannot be in an expression of " +
                       R.What->name());
  auto Gives = make_filter_range(R.Gives, IsLive);
  if (Gives.empty() || !all_of(Gives, [&](const CallInst *Give) {
        return readNumber(*Give) == Number && Give->arg_size() == 2 &&
               Give->getArgOperand(1)->getType() ==
                   R.operand(Number)->getType();
      }))
    return fault(ErrorKind::BadMarker,
                 WantsMarker + "(" + Twine(Number) + ") must lead to " +
                     GiveMarker + " with that number and a value of its type");
  return Error::success();
}

Error verifyLateArguments(const Region &R) {
  for (auto [Number, Unknown] : R.Late)
    if (Error Err = verifyLateArgument(R, Number))
      return Err;
  for (unsigned Body = 0;
       !R.Gives.empty() && Body != R.What->Operands.NumBodies; ++Body) {
    auto Live = findLiveBlocks(R, {MarkerKind::Body, Body});
    for (CallInst *Give : R.Gives)
      if (Live.contains(Give->getParent()))
        return fault(ErrorKind::BadMarker,
                     GiveMarker + " is reached without " + WantsMarker);
  }
  return Error::success();
}

/// The units whose clauses name the argument. What none names is for the loops,
/// which all leaves of a composite construct must see alike.
static SmallVector<const Unit *> findUsers(const Recipe &What,
                                           unsigned Number) {
  SmallVector<const Unit *> Users;

  for (const Unit &U : What.Units)
    if (is_contained(U.NamedArguments, Number))
      Users.push_back(&U);
  for (const Unit &U : What.Units)
    if (Users.empty() &&
        (&U == &What.Units.back() ||
         omp::getDirectiveAssociation(U.kind()) == omp::Association::LoopNest))
      Users.push_back(&U);
  return Users;
}

void prepareLateArguments(RegionTree &Tree, Region &R) {
  SmallVector<Region::LateCopy, 0> LateCopies;
  for (auto [Number, Unknown] : R.Late)
    for (const Unit *U : findUsers(*R.What, Number)) {
      Region &Source = copyBody(Tree, R, {MarkerKind::Wants, Number});
      if (U == &R.What->Units.front())
        Source.Home = R.Parent->Home;
      LateCopies.push_back({U, Number, &Source});
    }
  R.LateCopies = std::move(LateCopies);
}

} // namespace frond::ir
