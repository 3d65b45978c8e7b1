//===- Backend.h - The seam between constructs and a runtime ----*- C++ -*-===//
//
// A construct says what must happen, and a back end how its runtime does that.
// Nothing outside a back end knows a runtime's names or records.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_CODEGEN_BACKEND_H
#define FROND_LIB_IR_CODEGEN_BACKEND_H

#include "Recipe/Privates.h"
#include "Support/Emitter.h"

#include <memory>

namespace frond::ir {

class Dependences;
class Lowering;
struct Origin;
struct PrivateCopy;
struct TaskReduction;

/// Emits the code for iterations Begin up to End.
using ChunkCode = function_ref<void(Value *Begin, Value *End)>;

/// What a tool is told that a barrier is for.
enum class BarrierKind : uint8_t {
  Explicit,
  Implicit,
  Sections,
  Single,
  Internal
};

/// One run of a loop, or of `sections`, whose chunks someone deals out.
class LoopSchedule {
public:
  virtual ~LoopSchedule() = default;

  /// \p Chunk is emitted once, and may be given an empty range.
  virtual void emitChunks(Value *Total, ChunkCode Chunk) = 0;
  /// To follow each iteration.
  virtual void endIteration() {}

  /// These are for an `ordered` directive \p Point in the loop's body. An
  /// iteration is given as its number in each loop, and need not exist.
  virtual void emitOrdered(Lowering &Point, Code Body);
  virtual void emitSource(Lowering &Point, ArrayRef<Value *> Iteration);
  virtual void emitSink(Lowering &Point, ArrayRef<Value *> Iteration);
};

struct TaskRequest {
  Value *IsDeferred;
  const Dependences &On;
  /// For each of the unit's privates. The back end gives them their snapshots.
  MutableArrayRef<Origin> Origins;
  /// The generating task does nothing until this one has ended.
  bool IsJoined = false;
};

/// The chunks of a `taskloop`, each of which is a task to OpenMP.
struct TaskloopChunks {
  /// The loop's iterations, its chunks, and the length of the shorter chunks.
  Value *Total, *Count, *Size;
  function_ref<void(Value *Number, ChunkCode Use)> FindRange;
  /// Emits one task. Its iterations come from the schedule, which is made
  /// inside it. \p Begin and \p End are those iterations, or null if they are
  /// unknown.
  function_ref<void(Value *Begin, Value *End,
                    function_ref<std::unique_ptr<LoopSchedule>()>)>
      Generate;
};

/// A private copy, and the object that it is to be merged into.
struct PartialResult {
  const PrivateCopy &Copy;
  Value *Target;
};

/// All that differs between the host and a device. Each call emits at the
/// insertion point of \p L, for the unit and by the strategy of \p L. A \p Body
/// is called exactly once.
class Backend {
public:
  virtual ~Backend() = default;

  /// These bracket the lowering of each function, and end that of the module.
  virtual void beginFunction() = 0;
  virtual void finishModule() = 0;

  //===-- Teams -----------------------------------------------------------===//

  /// Each gives \p Body a frame of its own.
  virtual void emitParallel(Lowering &L, Code Body) = 0;
  virtual void emitTeams(Lowering &L, Code Body) = 0;
  virtual void emitTargetRegion(Lowering &L, Code Body) = 0;
  /// Within the team's frame, goes around all but the life of its private
  /// copies.
  virtual void emitTeamWork(Lowering &L, Code Body) = 0;

  /// As 64-bit integers.
  virtual Value *getThreadNum(Lowering &L) = 0;
  virtual Value *getNumThreads(Lowering &L) = 0;
  virtual Value *getTeamNum(Lowering &L) = 0;
  virtual Value *getNumTeams(Lowering &L) = 0;

  //===-- Synchronization -------------------------------------------------===//

  /// If \p IsCancellationPoint and the team is cancelled, it sets the frame's
  /// Exit.
  virtual void emitBarrier(Lowering &L, BarrierKind Kind,
                           bool IsCancellationPoint) = 0;
  /// Gives all threads the \p Pointer of the one for which \p IsSender holds.
  /// The construct must end with a barrier.
  virtual Value *emitBroadcast(Lowering &L, Value *IsSender,
                               Value *Pointer) = 0;
  /// Runs \p Body if this thread's number is \p Thread, which may differ among
  /// the threads or be out of range.
  virtual void emitMasked(Lowering &L, Value *Thread, Code Body) = 0;
  /// Returns whether this thread ran the body.
  virtual Value *emitSingle(Lowering &L, Code Body) = 0;
  virtual void emitCritical(Lowering &L, Code Body) = 0;
  /// Under a lock that no program can hold.
  virtual void emitExclusive(Lowering &L, Code Body) = 0;
  /// An `ordered` whose loop may be in another function.
  virtual void emitOrdered(Lowering &L, Code Body) = 0;

  /// Cancels the construct that the unit names if \p Requests holds. Returns
  /// whether that construct is now cancelled.
  virtual Value *emitCancel(Lowering &L, Value *Requests) = 0;
  /// Whether all threads of the team will run the construct. If the team can be
  /// cancelled this is a barrier, past which none can cancel it before the end.
  virtual Value *emitIsTeamWhole(Lowering &L) = 0;
  /// For a thread that has left a cancelled worksharing construct.
  virtual void endCancelledWork(Lowering &L) = 0;

  //===-- Loops and reductions --------------------------------------------===//

  virtual std::unique_ptr<LoopSchedule> createSchedule(Lowering &L) = 0;
  /// Gives each number below \p Count to whichever thread is free, in ascending
  /// order. The code that \p Chunk passes to InTurn runs in that order too.
  virtual void emitChunksInOrder(
      Lowering &L, Value *Count,
      function_ref<void(Value *Number, function_ref<void(Code)> InTurn)>
          Chunk) = 0;
  /// Merges the results of all threads or teams in the order of their numbers,
  /// by the next barrier or join. It takes over the copies that outlive the
  /// frame.
  virtual void mergeInOrder(Lowering &L, ArrayRef<PartialResult> Results) = 0;

  //===-- Tasks -----------------------------------------------------------===//

  virtual void emitTask(Lowering &L, const TaskRequest &Request, Code Body) = 0;
  virtual void generateTasks(Lowering &L, const TaskloopChunks &Chunks) = 0;
  virtual void emitTaskwait(Lowering &L) = 0;
  virtual void emitTaskyield(Lowering &L) = 0;
  virtual void awaitDependences(Lowering &L, const Dependences &On) = 0;
  /// Tasks of the group can take part in \p Reductions.
  virtual void beginTaskgroup(Lowering &L,
                              ArrayRef<TaskReduction> Reductions) = 0;
  virtual void endTaskgroup(Lowering &L) = 0;
  /// In a task, the thread's copy for the reduction that \p Address is the
  /// target or another copy of.
  virtual Value *findTaskReduction(Lowering &L, const VarSpec &Var,
                                   Value *Address) = 0;

  /// \p Object is the address of an omp_depend_t.
  virtual void initializeDependObject(Lowering &L, Value *Object,
                                      const Dependences &On) = 0;
  virtual void updateDependObject(Lowering &L, Value *Object,
                                  DependenceType Type) = 0;
  virtual void destroyDependObject(Lowering &L, Value *Object) = 0;

  //===-- Memory and devices ----------------------------------------------===//

  /// From an OpenMP allocator or, if \p Allocator is null, from memory that no
  /// setting of the program limits. The program ends if there is none.
  virtual Value *allocate(Lowering &L, Value *Bytes, Value *Alignment,
                          Value *Allocator) = 0;
  virtual void deallocate(Lowering &L, Value *Memory, Value *Allocator) = 0;
  /// \p Traits is an array of \p TraitBytes, or null.
  virtual Value *createAllocator(Lowering &L, Value *MemorySpace, Value *Traits,
                                 Value *TraitBytes) = 0;
  virtual void destroyAllocator(Lowering &L, Value *Allocator) = 0;

  /// Ends the program if the unit's device is not there and must be.
  virtual void checkDevice(Lowering &L) = 0;
  virtual void emitWithDefaultDevice(Lowering &L, Value *Device, Code Body) = 0;
  /// The `error` directive.
  virtual void emitMessage(Lowering &L) = 0;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_CODEGEN_BACKEND_H
