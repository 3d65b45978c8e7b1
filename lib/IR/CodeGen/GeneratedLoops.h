//===- GeneratedLoops.h - Emitting the loops of a plan ----------*- C++ -*-===//

#ifndef FROND_LIB_IR_CODEGEN_GENERATEDLOOPS_H
#define FROND_LIB_IR_CODEGEN_GENERATEDLOOPS_H

#include "CodeGen/Lowering.h"
#include "Regions/CanonicalLoop.h"
#include "Transform/Plan.h"

namespace frond::ir {

/// Emits the count of a loop as it was written; see CanonicalLoop.
CanonicalLoop emitCanonicalLoop(Lowering &L, const LoopSpec &Spec,
                                Value *OuterOfFirst = nullptr,
                                Value *OuterOfLimit = nullptr);

class GeneratedLoops {
public:
  /// Emits the counts of the written loops.
  explicit GeneratedLoops(Lowering &L);

  Value *evaluate(const Term *T);

  // For the loops that a loop construct shares out, and so emits itself.
  const Nest &loopAt(unsigned Depth) const { return Plan.at(Depth); }
  /// Goes in front of a run of iterations that starts at \p Begin.
  void beginRun(const Nest &Loop, Value *Begin);
  /// Goes at the start of each iteration.
  void enterIteration(const Nest &Loop, Value *Index);
  void setVariables(const Nest &Body);

  /// Emits all other loops. \p Run emits a copy of the front end's code.
  void emitInnerLoops(function_ref<void(unsigned Copy)> Run);
  /// Gives the variables at L.Addresses what the written loops would leave.
  void storeFinalValues();

private:
  /// A variable that steps along with an innermost loop.
  struct Stepper {
    const Term *Variable;
    CanonicalLoop Loop;
    int64_t Stride;
    Value *Cell;
  };
  using Values = SmallDenseMap<const Term *, Value *, 16>;

  Value *evaluate(const Term *T, Values &Done);
  CanonicalLoop findWritten(const Term *T, Values &Done);
  void addSteppers(const Nest &Loop, const Nest &Inside);
  void store(const Term *Variable);
  void storeFinalValues(const Nest &N);
  void emit(const Nest &N, function_ref<void(unsigned)> Run);
  void emitLoop(const Nest &Loop, function_ref<void(unsigned)> Run);
  /// Whether cancellation has not ended the loops, or null if it cannot.
  Value *goesOn();

  Lowering &L;
  Emitter &B;
  LoopPlan &Plan;
  /// By their numbers, those that are rectangular.
  SmallVector<CanonicalLoop, 4> Written;
  /// The indices of the loops around the insertion point, and what steps.
  Values Current;
  DenseMap<const Nest *, SmallVector<Stepper, 2>> Steppers;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_CODEGEN_GENERATEDLOOPS_H
