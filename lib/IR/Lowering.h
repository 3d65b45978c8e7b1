//===- Lowering.h - What a construct is lowered with ------------*- C++ -*-===//

#ifndef FROND_LIB_IR_LOWERING_H
#define FROND_LIB_IR_LOWERING_H

#include "Emitter.h"
#include "Region.h"
#include "Runtime.h"

#include "llvm/ADT/FunctionExtras.h"

namespace frond::ir {

class LoopNest;
class ScanInfo;

/// A function that regions are lowered into: the original, or an outlined one.
/// Within it, the team and the thread's place in it never change.
struct Frame {
  explicit Frame(Function *Fn) : Fn(Fn) {}

  Function *Fn;
  /// Each is made in the entry block when it is first needed.
  Value *GlobalThreadNum = nullptr, *ThreadNum = nullptr, *NumThreads = nullptr;
  /// A cell that holds an Exit, if anything here can be cancelled.
  Value *Leaving = nullptr;

  // The rest is for an outlined function only.
  Region *Owner = nullptr;
  /// In the parent, the function's one argument and the place to fill it.
  AllocaInst *Captures = nullptr;
  Instruction *BeforeFork = nullptr;
  /// The team's ticket cell, and the thread's count of tickets used; see Relay.
  Value *Turn = nullptr, *TicketsUsed = nullptr;
  /// If the team can be cancelled: a shared cell for the number of barriers
  /// passed by then, and the thread's own count of them.
  Value *CancelledAt = nullptr, *BarriersPassed = nullptr;
};

/// What lasts while one function is lowered.
struct FunctionState {
  FunctionState(Runtime &RTL, Function &Fn)
      : RTL(RTL), Original(Fn), B(Fn.getContext()) {}

  Runtime &RTL;
  Function &Original;
  Emitter B;
  /// Outer frames come before those inside them.
  std::deque<Frame> Frames;
  /// To be run when every region is lowered, but nothing is yet outlined.
  std::vector<unique_function<void()>> Deferred;
};

/// One unit of one directive, while it is being lowered. These nest on the
/// stack as the constructs do.
class Lowering {
public:
  /// Replaces the markers of \p Tree's function.
  static void lowerFunction(RegionTree &Tree, Runtime &RTL);

  FunctionState &State;
  Emitter &B;
  Region &R;
  const Unit &U;
  /// The unit around this one, in this directive or an outer one.
  Lowering *const Outer;
  Frame *F;
  /// Where the body is to find each variable.
  SmallVector<Value *, 8> Addresses;

  /// Set by a loop, or `sections`, for the directives in its body.
  Value *Iteration = nullptr;
  LoopNest *Loops = nullptr;
  ScanInfo *Scan = nullptr;
  unsigned SectionsSoFar = 0;
  /// Other threads may still be using this one's stack, whatever `nowait` says.
  bool NeedsBarrier = false;

  /// Emits the next unit, or after the last the front end's code.
  void emitBody();
  /// Makes the front end's code use Addresses. emitBody does it too.
  void bindVariables();

  bool isInnermost() const { return &U == &R.innermost(); }
  bool isCancelled() const { return R.IsCancelled && isInnermost(); }
  /// Whether nothing comes between the end of this unit and the team's join.
  bool endsTeam() const { return F->Owner == &R; }

  /// An expression of a clause, converted to \p T.
  Value *value(StringRef Text, Type *T);
  Value *condition(StringRef Text);
  /// A clause's condition; true if it has none, and \p Absent without it.
  Value *condition(omp::Clause Kind, bool Absent);
  Value *quantity(const Quantity &Amount);
  const VarSpec &var(Item I) const {
    return *R.What->Operands.findVar(I.name());
  }

  /// \p Arguments leaves out the location and the global thread number.
  CallInst *call(RT Callee, ArrayRef<Value *> Arguments = {},
                 Purpose Why = Purpose::Other);
  Value *globalThreadNum();
  /// As 64-bit integers.
  Value *threadNum();
  Value *numThreads();

  /// Emits \p Body where the current frame starts, or just before its fork.
  void emitAtEntry(Code Body);
  void emitBeforeFork(Code Body);

private:
  Lowering(FunctionState &State, Region &R, const Unit &U, Lowering *Outer,
           Frame *F)
      : State(State), B(State.B), R(R), U(U), Outer(Outer), F(F) {}

  static void lowerChildren(FunctionState &State, Region &Parent,
                            Lowering *Outer, Frame *F);
  void emitFrontEndCode();
};

} // namespace frond::ir

#endif // FROND_LIB_IR_LOWERING_H
