//===- Inductions.cpp - Linear and induction variables --------------------===//

#include "CodeGen/Inductions.h"

namespace frond::ir {

// Teams have no barrier, so one could store the last value before another has
// read the first. They take the value from before the league began.
Value *loadStart(Lowering &L, const PrivateCopy &Copy, Value *Initial) {
  Emitter &B = L.B;
  const Elements &Values = Copy.From.Values;
  auto Load = [&] {
    return B.CreateAlignedLoad(Values.type(), Initial, Values.alignment());
  };
  Value *Now = Load(), *Before = nullptr;
  auto *Computed = dyn_cast<Instruction>(Initial);
  if (!Copy.How.IsReadBeforeLeague ||
      (Computed && Computed->getFunction() == L.F->Fn))
    return Now;
  L.emitBeforeFork([&] { Before = Load(); });
  return B.CreateSelect(B.CreateICmpEQ(L.getNumSharers(), B.getInt64(1)), Now,
                        Before);
}

static Value *emitPower(Emitter &B, Value *Base, Value *Exponent,
                        Value *Factor) {
  auto Multiply = [&](Value *X, Value *Y) {
    return X->getType()->isIntegerTy() ? B.CreateMul(X, Y) : B.CreateFMul(X, Y);
  };
  Value *Result = B.createCell(Factor, "omp.power");
  Value *Square = B.createCell(Base, "omp.square");
  Value *Bits = B.createCell(Exponent, "omp.bits");
  B.emitWhile(
      [&] { return B.CreateIsNotNull(B.load(Bits)); }, "power",
      [&] {
        Value *Rest = B.load(Bits), *Old = B.load(Result), *By = B.load(Square);
        Value *IsOdd = B.CreateTrunc(Rest, B.getInt1Ty());
        B.CreateStore(B.CreateSelect(IsOdd, Multiply(Old, By), Old), Result);
        B.CreateStore(Multiply(By, By), Square);
        B.CreateStore(B.CreateLShr(Rest, 1), Bits);
      });
  return B.load(Result);
}

Value *emitAdvanced(Lowering &L, const PrivateCopy &Copy, Value *Steps) {
  Emitter &B = L.B;
  const Private &Plan = Copy.Plan;
  Type *T = Copy.From.Values.type();
  if (Plan.Use == Private::Induction && Plan.Var->Hooks[InduceHook]) {
    Value *Step = Plan.Step.Is == Operand::Argument
                      ? L.operand(Plan.Step.Number)
                      : L.value(Plan.Step, B.getInt64Ty());
    B.CreateStore(Copy.Start, Copy.address());
    Copy.From.Values.induce(Copy.address(), B.createCell(Step, "omp.step"),
                            B.createCell(Steps, "omp.steps"));
    return B.CreateLoad(T, Copy.address());
  }
  if (T->isPointerTy()) {
    Value *Stride = L.quantity(Plan.Var->Stride);
    Value *Bytes = B.CreateMul(L.value(Plan.Step, B.getInt64Ty()), Stride);
    return B.CreatePtrAdd(Copy.Start, B.CreateMul(Steps, Bytes));
  }
  Value *Step = L.value(Plan.Step, T);
  if (Plan.Operator == omp::OMPW_multiply)
    return emitPower(B, Step, Steps, Copy.Start);
  Steps = B.convert(Steps, T, /*IsSigned=*/false);
  return T->isIntegerTy() ? B.CreateAdd(Copy.Start, B.CreateMul(Steps, Step))
                          : B.CreateFAdd(Copy.Start, B.CreateFMul(Steps, Step));
}

} // namespace frond::ir
