//===- LateArguments.cpp - Expressions for inner leaves -------------------===//

#include "LateArguments.h"

#include "Copies.h"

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
      return fault("the argument of " + WantsMarker +
                   " is not the number of an argument for a value or a loop");
    if (R.What->Whole)
      return fault(WantsMarker + " is not supported with an applied construct");
    Value *Unknown = PoisonValue::get(R.operand(*Number)->getType());
    R.Late[*Number] = Unknown;
  }
  if (R.Late.empty())
    return Error::success();
  SmallSetVector<BasicBlock *, 16> Body = findBodyBlocks(R);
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
      return fault(Child->What->name() + " cannot be in an expression of " +
                   R.What->name());
  auto Gives = make_filter_range(R.Gives, IsLive);
  if (Gives.empty() || !all_of(Gives, [&](const CallInst *Give) {
        return readNumber(*Give) == Number && Give->arg_size() == 2 &&
               Give->getArgOperand(1)->getType() ==
                   R.operand(Number)->getType();
      }))
    return fault(WantsMarker + "(" + Twine(Number) + ") must lead to " +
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
        return fault(GiveMarker + " is reached without " + WantsMarker);
  }
  return Error::success();
}

static bool mentions(const Signature &Operands, Item I, unsigned Number) {
  const ValueSpec *Named = Operands.findValue(I.text());
  return (Named && Named->Argument == Number) ||
         any_of(I.children(),
                [&](Item Child) { return mentions(Operands, Child, Number); });
}

/// The units whose clauses name the argument. What none names is for the loops,
/// which all leaves of a composite construct must see alike.
static SmallVector<const Unit *> findUsers(const Recipe &What,
                                           unsigned Number) {
  SmallVector<const Unit *> Users;
  auto Names = [&](const LeafClause *C) {
    return !C->isImplied() && any_of(C->Source.items(), [&](Item I) {
      return mentions(What.Operands, I, Number);
    });
  };
  for (const Unit &U : What.Units)
    if (any_of(U.Clauses, Names))
      Users.push_back(&U);
  for (const Unit &U : What.Units)
    if (Users.empty() &&
        (&U == &What.Units.back() ||
         omp::getDirectiveAssociation(U.kind()) == omp::Association::LoopNest))
      Users.push_back(&U);
  return Users;
}

void prepareLateArguments(RegionTree &Tree, Region &R) {
  SmallVector<Region::Prelude, 0> Preludes;
  for (auto [Number, Unknown] : R.Late)
    for (const Unit *U : findUsers(*R.What, Number)) {
      Region &Source = copyBody(Tree, R, {MarkerKind::Wants, Number});
      if (U == &R.What->Units.front())
        Source.Home = R.Parent->Home;
      Preludes.push_back({U, Number, &Source});
    }
  R.Preludes = std::move(Preludes);
}

/// The region's locals will move to a function further in than this code.
static void giveOwnLocals(Lowering &L, Region &Source) {
  SmallDenseMap<Value *, AllocaInst *> Own;
  Source.forEachRegion([&](const Region &Inner) {
    for (BasicBlock *Block : Inner.Blocks)
      for (Instruction &I : *Block) {
        I.dropDbgRecords();
        for (Use &U : I.operands()) {
          auto *Local = dyn_cast<AllocaInst>(U);
          if (!L.R.Locals.contains(Local) ||
              (Inner.Home != Source.Home && Inner.Home->Locals.contains(Local)))
            continue;
          AllocaInst *&Copy = Own[Local];
          if (!Copy) {
            Copy = cast<AllocaInst>(Local->clone());
            Copy->insertBefore(L.F->Fn->getEntryBlock().begin());
          }
          U.set(Copy);
        }
      }
  });
}

void emitLateArguments(Lowering &L) {
  Emitter &B = L.B;
  for (auto [User, Number, Source] : L.R.Preludes) {
    if (User != &L.U)
      continue;
    Value *Cell = B.createTemporary(L.R.operand(Number)->getType(), "omp.late");
    for (CallInst *Give : Source->Gives) {
      IRBuilder<>(Give).CreateStore(Give->getArgOperand(1), Cell);
      Give->eraseFromParent();
    }
    for (CallInst *Check : Source->CancelChecks) {
      Check->replaceAllUsesWith(B.getFalse());
      Check->eraseFromParent();
    }
    giveOwnLocals(L, *Source);
    L.emitAside(*Source);
    L.R.Late[Number] = B.load(Cell);
  }
}

} // namespace frond::ir
