//===- GeneratedLoops.cpp - Emitting the loops of a plan ------------------===//

#include "CodeGen/GeneratedLoops.h"
#include "CodeGen/Cancellation.h"
#include "Regions/Blocks.h"

namespace frond::ir {

CanonicalLoop emitCanonicalLoop(Lowering &L, const LoopSpec &Spec,
                                Value *OuterOfFirst, Value *OuterOfLimit) {
  return {L.B,          L.R.What->Operands,
          Spec,         [&](unsigned Number) { return L.operand(Number); },
          OuterOfFirst, OuterOfLimit};
}

GeneratedLoops::GeneratedLoops(Lowering &L) : L(L), B(L.B), Plan(*L.R.Plan) {
  for (const LoopSpec &Spec : L.R.What->Operands.Loops)
    Written.push_back(Spec.isRectangular() ? emitCanonicalLoop(L, Spec)
                                           : CanonicalLoop());
}

CanonicalLoop GeneratedLoops::findWritten(const Term *T, Values &Done) {
  const LoopSpec &Spec = L.R.What->Operands.Loops[T->Number];
  if (Spec.isRectangular())
    return Written[T->Number];
  Value *OuterOfFirst = evaluate(T->Operands[0], Done);
  return emitCanonicalLoop(L, Spec, OuterOfFirst,
                           evaluate(T->Operands[1], Done));
}

static Value *emitOperation(Emitter &B, Term::Kind Op, Value *X, Value *Y) {
  switch (Op) {
  case Term::Add:
    return B.CreateAdd(X, Y);
  case Term::Subtract:
    return B.CreateSub(X, Y);
  case Term::Excess:
    return B.CreateBinaryIntrinsic(Intrinsic::usub_sat, X, Y);
  case Term::Multiply:
    return B.CreateMul(X, Y);
  case Term::DivideUp:
    return B.createCeilDiv(X, Y);
  case Term::Min:
    return B.createUMin(X, Y);
  default:
    return B.createUMax(X, Y);
  }
}

Value *GeneratedLoops::evaluate(const Term *T, Values &Done) {
  if (!T || T->isConstant())
    return T ? B.getInt64(T->Number) : nullptr;
  for (const Values *Known : {&Current, &Done})
    if (Value *V = Known->lookup(T))
      return V;

  Value *Result = nullptr;
  if (T->Op == Term::Size) {
    // A size is positive, so its sign does not matter. None divides by 0.
    Result =
        B.createUMax(B.CreateZExtOrTrunc(L.operand(T->Number), B.getInt64Ty()),
                     B.getInt64(1));
  } else if (T->Op == Term::Trips) {
    Result = findWritten(T, Done).Trips;
  } else if (T->Op == Term::Variable) {
    Result = findWritten(T, Done).valueAt(evaluate(T->Operands[2], Done));
  } else {
    Value *Left = evaluate(T->Operands[0], Done);
    Result = emitOperation(B, T->Op, Left, evaluate(T->Operands[1], Done));
  }
  return Done[T] = Result;
}

Value *GeneratedLoops::evaluate(const Term *T) {
  Values Done;
  return evaluate(T, Done);
}

// A variable that is worked out from the index could wrap, for all that the
// optimiser knows. One that steps cannot, provided that it starts in range: so
// guards may only cut off the end of a run.
void GeneratedLoops::addSteppers(const Nest &Loop, const Nest &Inside) {
  auto CutsOffEnd = [&](const Guard &G) {
    return G.Value->findSlope(Loop.Index).value_or(-1) >= 0 &&
           !G.Limit->uses(Loop.Index);
  };
  if (Inside.Is == Nest::Loop || !all_of(Inside.Guards, CutsOffEnd))
    return;
  for (const Nest &Inner : Inside.Inner)
    addSteppers(Loop, Inner);

  Values Done;
  for (const Term *Variable : Inside.Variables) {
    auto [OuterOfFirst, OuterOfLimit, Index] = Variable->Operands;
    int64_t Stride = Index->findSlope(Loop.Index).value_or(0);
    if (Stride == 0 || (OuterOfFirst && OuterOfFirst->uses(Loop.Index)))
      continue;
    CanonicalLoop Source = findWritten(Variable, Done);
    Value *Start = Source.emitStart(evaluate(Index, Done), Stride);
    Steppers[&Loop].push_back(
        {Variable, Source, Stride, B.createCell(Start, "omp.stepper")});
  }
}

void GeneratedLoops::beginRun(const Nest &Loop, Value *Begin) {
  Current[Loop.Index] = Begin;
  addSteppers(Loop, Loop.Inner.front());
}

void GeneratedLoops::enterIteration(const Nest &Loop, Value *Index) {
  Current[Loop.Index] = Index;
  for (const Stepper &S : Steppers[&Loop]) {
    Value *Now = Current[S.Variable] = B.load(S.Cell);
    B.CreateStore(S.Loop.emitStep(Now, S.Stride), S.Cell);
  }
}

void GeneratedLoops::store(const Term *Variable) {
  Value *Address = L.Addresses[L.R.What->Operands.Loops[Variable->Number].Var];
  if (!isa<ConstantData>(Address))
    B.CreateStore(evaluate(Variable), Address);
}

void GeneratedLoops::setVariables(const Nest &Body) {
  for (const Term *Variable : Body.Variables)
    store(Variable);
}

Value *GeneratedLoops::goesOn() {
  return L.F->Leaving && !L.R.Children.empty() ? B.CreateNot(isLeaving(L))
                                               : nullptr;
}

/// LLVM warns of a hint that it cannot follow. It adds no remainder loop around
/// a call that synchronises, and of its own accord unrolls no outer loop.
static bool canUnroll(const Region &R, const Nest &Loop) {
  if (Loop.Unroll != Nest::Freely)
    return R.Children.empty() ||
           (Loop.Unroll == Nest::Fully && Loop.Trips->isConstant());
  return R.Children.empty() && Loop.Inner.front().Is == Nest::Body &&
         !hasCycle(R.Blocks);
}

static void addUnrollHint(BranchInst &Latch, const Nest &Loop) {
  // The optimiser takes minutes over tens of thousands of copies.
  constexpr uint64_t MostCopies = 512;
  if (Loop.Unroll == Nest::Freely)
    return addLoopHint(&Latch, "llvm.loop.unroll.enable");
  uint64_t Count = Loop.Unroll == Nest::Partly ? Loop.Factor : MostCopies;
  Count =
      std::min({Count, MostCopies, Loop.Trips->findBound().value_or(Count)});
  if (Loop.Trips->isConstant() && Count == Loop.Trips->Number)
    return addLoopHint(&Latch, "llvm.loop.unroll.full");
  Type *Number = Type::getInt32Ty(Latch.getContext());
  addLoopHint(&Latch, "llvm.loop.unroll.count",
              ConstantAsMetadata::get(
                  ConstantInt::get(Number, std::max<uint64_t>(Count, 1))));
}

void GeneratedLoops::emitLoop(const Nest &Loop,
                              function_ref<void(unsigned)> Run) {
  Value *Trips = evaluate(Loop.Trips), *GoesOn = nullptr;
  beginRun(Loop, B.getInt64(0));
  BranchInst *Latch = B.emitCounted(Trips, "generated", [&](Value *Index) {
    enterIteration(Loop, Index);
    emit(Loop.Inner.front(), Run);
    GoesOn = goesOn();
  });
  for (const Stepper &S : Steppers[&Loop])
    Current.erase(S.Variable);
  if (!Latch)
    return;
  if (GoesOn)
    Latch->setCondition(
        IRBuilder<>(Latch).CreateAnd(Latch->getCondition(), GoesOn));
  if (Loop.Unroll != Nest::Rolled && canUnroll(L.R, Loop))
    addUnrollHint(*Latch, Loop);
}

void GeneratedLoops::emit(const Nest &N, function_ref<void(unsigned)> Run) {
  Value *Holds = nullptr;
  for (const Guard &G : N.Guards) {
    Value *Left = evaluate(G.Value);
    Value *IsBelow = B.CreateICmpULT(Left, evaluate(G.Limit));
    Holds = Holds ? B.CreateAnd(Holds, IsBelow) : IsBelow;
  }
  auto Then = [&] {
    if (N.Is == Nest::Loop)
      return emitLoop(N, Run);
    if (N.Is == Nest::Body) {
      setVariables(N);
      return Run(N.Copy);
    }
    for (const Nest &Inner : N.Inner) {
      Value *GoesOn = goesOn();
      B.emitIf(GoesOn ? GoesOn : B.getTrue(), "live",
               [&] { emit(Inner, Run); });
    }
  };
  if (N.Otherwise.empty())
    B.emitIf(Holds ? Holds : B.getTrue(), "guarded", Then);
  else
    B.emitIf(Holds, "complete", Then, [&] { emit(N.Otherwise.front(), Run); });
}

void GeneratedLoops::emitInnerLoops(function_ref<void(unsigned)> Run) {
  emit(Plan.at(Plan.NumCollapsed), Run);
}

void GeneratedLoops::storeFinalValues(const Nest &N) {
  if (N.Is != Nest::Loop) {
    for (const Nest &Inner : N.Inner)
      storeFinalValues(Inner);
    return;
  }
  Value *Trips = Current[N.Index] = evaluate(N.Trips);
  store(N.Variables.front());
  if (N.Inner.front().Is == Nest::Body)
    return;
  // The loops inside last ran in this one's last iteration, if it had any.
  B.emitIf(B.CreateIsNotNull(Trips), "final", [&] {
    Current[N.Index] = B.CreateSub(Trips, B.getInt64(1));
    storeFinalValues(N.Inner.front());
  });
}

void GeneratedLoops::storeFinalValues() {
  Current.clear();
  if (any_of(L.R.What->Operands.Loops, [&](const LoopSpec &Loop) {
        return !isa<ConstantData>(L.Addresses[Loop.Var]);
      }))
    storeFinalValues(Plan.Written);
}

} // namespace frond::ir
