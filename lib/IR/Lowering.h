//===- Lowering.h - What a construct is lowered with ------------*- C++ -*-===//

#ifndef FROND_LIB_IR_LOWERING_H
#define FROND_LIB_IR_LOWERING_H

#include "Emitter.h"
#include "Region.h"
#include "Runtime.h"

#include "llvm/ADT/FunctionExtras.h"

namespace frond::ir {

class GeneratedLoops;
class LoopNest;
class ScanInfo;
class Schedule;
class TaskMerger;

/// A function that regions are lowered into: the original, or an outlined one.
/// Within it, the team and the thread's place in it never change.
struct Frame {
  enum Kind : uint8_t { Original, Team, League, Task };

  Frame(Function *Fn, Kind Runs, Frame *Parent)
      : Fn(Fn), Runs(Runs), Parent(Parent), IsJoined(isForked()) {}

  /// Whether the function is run once by each member of what forks it.
  bool isForked() const { return Runs == Team || Runs == League; }
  /// Whether each run of the function has its own \p Variable.
  bool owns(AllocaInst &Variable) const {
    return Variable.getFunction() == Fn ||
           (Owner && Owner->Locals.contains(&Variable));
  }

  Function *Fn;
  Kind Runs;
  Frame *Parent;
  /// Each is made in the entry block when it is first needed.
  Value *GlobalThreadNum = nullptr, *ThreadNum = nullptr, *NumThreads = nullptr;
  /// A cell that holds an Exit, if anything here can be cancelled.
  Value *Leaving = nullptr;
  /// Where the teams that it forks leave their results; see Slots.h.
  AllocaInst *Slots = nullptr;

  // The rest is for an outlined function only.
  Region *Owner = nullptr;
  /// Whether the parent waits until it has run, and so have all its tasks.
  bool IsJoined;
  /// In the parent, where the values that it uses are put, and when. The room
  /// is an alloca, or is asked of the runtime. These uses are set to its size.
  Value *Captures = nullptr;
  SmallVector<Use *, 2> CapturesSize;
  Instruction *BeforeFork = nullptr;
  /// The calls that end with the arguments of a forked function.
  SmallVector<CallInst *, 2> Calls;
  /// For a team, the open block where the parent goes on after the join.
  BasicBlock *AfterJoin = nullptr;
  /// Whether it may be called with no global thread number, which says that
  /// there was no fork and that the runtime knows of no team.
  bool MayBeAlone = false;
  /// The team's ticket cell, and the thread's count of tickets used; see Relay.
  Value *Turn = nullptr, *TicketsUsed = nullptr;
  /// The counter of its barriers, if those do not need the runtime.
  Value *Arrivals = nullptr;
  /// If the team can be cancelled: a shared cell for the number of barriers
  /// passed by then, and the thread's own count of them.
  Value *CancelledAt = nullptr, *BarriersPassed = nullptr;
};

/// What lasts while one function is lowered.
struct FunctionState {
  FunctionState(Runtime &RTL, TaskMerger &Merger, Function &Fn)
      : RTL(RTL), Merger(Merger), Original(Fn), B(Fn.getContext()) {}

  Runtime &RTL;
  TaskMerger &Merger;
  Function &Original;
  Emitter B;
  /// What outlined functions take over from the original.
  AttributeSet Inherited;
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
  static void lowerFunction(RegionTree &Tree, Runtime &RTL, TaskMerger &Merger);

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
  Schedule *Shares = nullptr;
  GeneratedLoops *Generated = nullptr;
  ScanInfo *Scan = nullptr;
  unsigned SectionsSoFar = 0;
  /// The part of the loops that an outer leaf has left for this one, if any.
  Value *RangeBegin = nullptr, *RangeEnd = nullptr;
  /// Whether others run this unit too, so that results must be merged; and
  /// whether those are teams, in place of threads.
  bool IsCollective = false, IsAmongTeams = false;
  /// For tasks that share a loop: a word for each private, with the latest
  /// iteration that is known to have assigned it.
  Value *LatestAssignments = nullptr;
  /// Other threads may still be using this one's stack, whatever `nowait` says.
  bool NeedsBarrier = false;

  /// Emits the next unit, or after the last the front end's code.
  void emitBody();
  /// Makes the front end's code use Addresses. emitBody does it too.
  void bindVariables() { bindVariables(R); }
  /// Emits a piece of the front end's code in front of this unit.
  void emitAside(Region &Source);

  /// Calls \p Visit for the directive \p Point in the body, as if \p Marker, a
  /// copy of its marker in this frame, were its own.
  void enterCopy(Region &Point, CallInst *Marker,
                 function_ref<void(Lowering &)> Visit);

  bool isInnermost() const { return &U == &R.innermost(); }
  bool isCancelled() const { return R.IsCancelled && isInnermost(); }
  /// Whether the team's join, right after this unit, can stand for its barrier.
  /// Tasks that are still to run may use the team's private copies.
  bool endsTeam() const {
    return F->Owner == &R && Outer->U.kind() == omp::OMPD_parallel &&
           Outer->U.Privates.empty();
  }

  /// An expression of a clause, converted to \p T.
  Value *value(StringRef Text, Type *T);
  Value *condition(StringRef Text);
  /// A clause's condition; true if it has none, and \p Absent without it.
  Value *condition(omp::Clause Kind, bool Absent);
  /// What the clauses of these names say, as the runtime takes it.
  Value *severity();
  Value *message();
  Value *quantity(const Quantity &Amount);
  const VarSpec &var(Item I) const {
    return *R.What->Operands.findVar(I.name());
  }

  /// Whether all of the innermost team see the same object at \p Address.
  bool isSharedByTeam(Value *Address) const;

  /// \p Arguments leaves out the location and the global thread number.
  CallInst *call(RT Callee, ArrayRef<Value *> Arguments = {},
                 Purpose Why = Purpose::Other);
  Value *globalThreadNum();
  /// As 64-bit integers; the team's number and the league's size if
  /// IsAmongTeams.
  Value *threadNum();
  Value *numThreads();

  /// Emits \p Body where the current frame starts, or just before its fork.
  void emitAtEntry(Code Body);
  void emitBeforeFork(Code Body);
  void emitAfterJoin(Code Body);

private:
  Lowering(FunctionState &State, Region &R, const Unit &U, Lowering *Outer,
           Frame *F)
      : State(State), B(State.B), R(R), U(U), Outer(Outer), F(F) {}

  /// For the first unit of \p R.
  Lowering(FunctionState &State, Region &R, Lowering *Outer, Frame *F);

  static void lowerChildren(FunctionState &State, Region &Parent,
                            Lowering *Outer, Frame *F);
  void lower();
  void emitFrontEndCode();
  void bindVariables(Region &Source);
  void moveToFrame(const Region &Source);
  void enter(BasicBlock *Entry);
  void leave(ArrayRef<CallInst *> Ends);
};

} // namespace frond::ir

#endif // FROND_LIB_IR_LOWERING_H
