//===- Lowering.h - What a construct is lowered with ------------*- C++ -*-===//

#ifndef FROND_LIB_IR_CODEGEN_LOWERING_H
#define FROND_LIB_IR_CODEGEN_LOWERING_H

#include "Analysis/Strategy.h"
#include "CodeGen/Backend.h"
#include "CodeGen/Frame.h"

#include "llvm/ADT/FunctionExtras.h"

#include <deque>

namespace frond::ir {

class GeneratedLoops;
class LoopNest;
class ScanInfo;

/// Emits the unit of \p L at the insertion point. If it has a body, this calls
/// Lowering::emitBody exactly once. It cannot fail.
using ConstructEmitter = void(Lowering &L);

/// What lasts while one function is lowered.
struct FunctionState {
  FunctionState(RegionTree &Tree, const Strategies &Chosen, Backend &Runtime,
                ConstructEmitter &EmitConstruct)
      : Original(*Tree.Fn), HasFastPaths(Tree.HasFastPaths), Chosen(Chosen),
        Runtime(Runtime), EmitConstruct(EmitConstruct),
        B(Tree.Fn->getContext()) {}

  Function &Original;
  bool HasFastPaths;
  const Strategies &Chosen;
  Backend &Runtime;
  ConstructEmitter &EmitConstruct;
  Emitter B;
  /// What outlined functions take over from the original.
  AttributeSet Inherited;
  /// Outer frames come before those inside them.
  std::deque<Frame> Frames;
  /// To be run when every region is lowered, but nothing is yet outlined.
  std::vector<unique_function<void()>> Deferred;
};

/// What a loop, or `sections`, shows the directives in its body.
struct ActiveLoop {
  /// The number of the current iteration, among all that are collapsed.
  Value *Iteration = nullptr;
  LoopNest *Nest = nullptr;
  LoopSchedule *Schedule = nullptr;
  GeneratedLoops *Generated = nullptr;
  ScanInfo *Scan = nullptr;
  /// The chunk that `distribute` has left for the leaves inside it, if any.
  Value *Begin = nullptr, *End = nullptr;
};

/// One unit of one directive, while it is being lowered. These nest on the
/// stack as the constructs do.
class Lowering {
public:
  /// Replaces the markers of \p Tree's function.
  static void lowerFunction(RegionTree &Tree, const Strategies &Chosen,
                            Backend &Runtime, ConstructEmitter &EmitConstruct);

  FunctionState &State;
  Emitter &B;
  Backend &Runtime;
  Region &R;
  const Strategy &S;
  const Unit &U;
  const Clauses &Given;
  /// The unit around this one, in this directive or an outer one.
  Lowering *const Outer;
  /// The function that code goes to at present.
  Frame *F;
  /// Where the body is to find each variable.
  SmallVector<Value *, 8> Addresses;
  ActiveLoop Loop;

  /// Emits the next unit, or after the last the front end's code.
  void emitBody();
  /// Makes the front end's code use Addresses. emitBody does it too.
  void bindVariables() { bindVariables(R); }
  /// Calls \p Visit for the directive \p Point in the body, as if \p Marker, a
  /// copy of its marker in this frame, were its own.
  void enterCopy(Region &Point, CallInst *Marker,
                 function_ref<void(Lowering &)> Visit);

  /// The marker's argument, or what the body has given in its place.
  Value *operand(unsigned Argument) const;
  /// An expression of a clause, converted to \p T.
  Value *value(const Operand &Op, Type *T);
  Value *value(const MaybeOperand &Op, Type *T, int64_t Absent) {
    return value(Op.value_or(Operand::literal(Absent)), T);
  }
  Value *condition(const MaybeOperand &Op, bool Absent);
  Value *quantity(const Quantity &Amount);

  /// Among the threads or the teams that share the unit, as 64-bit integers.
  Value *getOwnNumber();
  Value *getNumSharers();

  /// Emits \p Body where the current frame starts, or just before its fork.
  void emitAtEntry(Code Body);
  void emitBeforeFork(Code Body);

private:
  Lowering(FunctionState &State, Region &R, const Strategy &S, Lowering *Outer,
           Frame *F)
      : State(State), B(State.B), Runtime(State.Runtime), R(R), S(S), U(*S.U),
        Given(U.Given), Outer(Outer), F(F) {}
  /// For the first unit of \p R.
  Lowering(FunctionState &State, Region &R, Lowering *Outer, Frame *F);

  static void lowerChildren(FunctionState &State, Region &Parent,
                            Lowering *Outer, Frame *F);
  void lower();
  void emitLateArgument(unsigned Number, Region &Source);
  void emitFrontEndCode();
  void bindVariables(Region &Source);
  void moveToFrame(const Region &Source);
  void enter(BasicBlock *Entry);
  void leave(ArrayRef<CallInst *> Ends);

  /// The arguments that the body has given for this unit and those around it.
  SmallDenseMap<unsigned, Value *, 1> LateValues;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_CODEGEN_LOWERING_H
