//===- Library.h - The C++ that lowered code calls --------------*- C++ -*-===//
//
// What threads do together beyond libomp's own calls is written here as
// freestanding C++. The build compiles this folder to bitcode, and the lowering
// links the functions that a module uses into that module. So a program needs
// no library of Frond's, and the optimiser can inline the short ones.
//
// Generated code sees a structure only as memory of its size. Those that a team
// shares start out as zero bytes.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_HOST_LIBRARY_LIBRARY_H
#define FROND_LIB_IR_HOST_LIBRARY_LIBRARY_H

#include "Host/Library/Atomic.h"

namespace frond::library {

inline constexpr int WarningSeverity = 1, FatalSeverity = 2;

//===-- Waiting.cpp -------------------------------------------------------===//

/// For a team that has no tasks to run and cannot be cancelled.
struct alignas(CacheLine) Barrier {
  enum Method : Word { Undecided, Counting, ByRuntime };
  Atomic<Word> Arrivals, Chosen;
};

extern "C" {
/// Returns what \p Count holds, once that is at least \p Wanted.
Word frondAwait(const Atomic<Word> *Count, Word Wanted, Word NumThreads);
/// Sets such a count, after all that this thread has written.
void frondPost(Atomic<Word> *Count, Word Value);
void frondBarrier(Barrier *Shared, Word NumThreads, void *Ident, int Gtid);
}

//===-- Spreading.cpp -----------------------------------------------------===//

/// For Linux only. Each thread of a team calls it first.
extern "C" void frondSpreadThreads();

//===-- Schedules.cpp -----------------------------------------------------===//

/// A dynamic schedule spreads its chunks over up to this many counters.
inline constexpr Word NumLoopCounters = 8;

/// libomp's sched_type, without modifiers.
enum ScheduleType : int {
  StaticChunked = 33,
  Static = 34,
  Dynamic = 35,
  Guided = 36,
  FromEnvironment = 37,
  DistributeChunked = 91,
  Distribute = 92,
};
inline constexpr int OrderedSchedule = 32, MonotonicSchedule = 1 << 29,
                     NonmonotonicSchedule = 1 << 30;

/// One thread's state in one run of a loop that is shared through counters.
///
/// The counters are cleared once, and count on from run to run. Each thread
/// keeps the count at which the next run starts, so runs need no barrier
/// between them.
struct Loop {
  /// The chunk that was claimed last. Generated code reads these two.
  Word Begin, End;
  Counter *Counters;
  Word Base, Total, ChunkSize, NumChunks, Thread, NumThreads;
  /// Which counter the thread is at, how many it has used up, and its count.
  Word Current, NumDrained, Seen;
  /// Consecutive chunks that belong to one counter; a power of two.
  Word BlockSize;
  /// For frondBeginOffered: the ScheduleType, or 0 if libomp deals the chunks.
  int Type, Gtid;
  void *Ident;
};

extern "C" {
/// Starts a run over \p Total iterations, and moves \p NextBase past it.
void frondBeginLoop(Loop *L, Counter *Counters, Word *NextBase, Word Total,
                    Word ChunkSize, Word Thread, Word NumThreads);
/// Each claims a chunk, or returns false. The first needs NumLoopCounters
/// counters, and the others one.
bool frondNextDynamic(Loop *L);
bool frondNextMonotonic(Loop *L);
bool frondNextGuided(Loop *L);

/// Starts a loop that may be in a function which the team calls. It uses the
/// counters that the team offers, if any, and otherwise libomp. \p Type may
/// have MonotonicSchedule set.
void frondBeginOffered(Loop *L, void *Ident, int Gtid, int Type, Word Total,
                       Word ChunkSize);
bool frondNextOffered(Loop *L);

/// Starts libomp's dispatcher on `schedule(runtime)`, so that each thread's
/// chunks ascend whatever OMP_SCHEDULE says.
void frondDispatchMonotonic(void *Ident, int Gtid, Word Total);
}

//===-- Doacross.cpp ------------------------------------------------------===//

/// So many chunks of a doacross loop can be under way.
inline constexpr Word NumDoacrossCounters = 64;

/// One thread's state in one run of a doacross loop. A row is an iteration of
/// the collapsed loops, and has RowLength iterations of the loops inside those.
struct Doacross {
  Counter *Counters;
  /// A ChunkSize of 0 stands for one even share for each thread.
  Word Base, NumRows, RowLength, ChunkSize, NumThreads;
  /// The first row of the thread's chunk, and that chunk's counter.
  Word FirstRow;
  Counter *Own;
  /// The row that was last waited for, and the count that its chunk then had.
  Word SeenRow, Seen;
};

extern "C" {
void frondBeginDoacross(Doacross *D, Counter *Counters, Word *NextBase,
                        Word NumRows, Word RowLength, Word ChunkSize,
                        Word NumThreads);
/// These bracket a chunk that is not empty.
void frondBeginDoacrossChunk(Doacross *D, Word FirstRow);
void frondEndDoacrossChunk(Doacross *D, Word EndRow);
/// \p Iteration counts through all the loops.
void frondDoacrossSource(Doacross *D, Word Iteration);
void frondDoacrossSink(Doacross *D, Word Row, Word Iteration);
}

//===-- Reductions.cpp ----------------------------------------------------===//

/// Merges one thread's results into the originals, and destroys them. The
/// threads' calls for one construct come in order, and share \p Scratch.
using CombineFunction = void(void *Results, Word *Scratch);

struct PendingReduction;

/// The constructs whose results some threads have left, but not yet all.
struct ReductionQueue {
  static constexpr Word NumHints = 8;
  Atomic<Word> IsLocked, IsCombining;
  PendingReduction *First;
  Word Length;
  /// By a thread's number, the construct that such a thread last arrived at.
  PendingReduction *Hints[NumHints];
};

/// Room for a small slot for each thread, in the order of their numbers.
struct alignas(CacheLine) ReductionSlots {
  static constexpr Word InlineBytes = 496;
  /// How many threads have filled their slots. If the forking thread is to read
  /// them after the join, generated code just stores the size of the team here.
  Atomic<Word> NumFilled;
  /// Replaces Inline if that is too small for the team.
  Atomic<char *> Spilled;
  char Inline[InlineBytes];
};

extern "C" {
/// Memory for what \p Combine needs to know of one thread's results.
void *frondNewResults(CombineFunction *Combine, Word Bytes);
/// Hands over such results. Nobody waits: the last thread to arrive combines
/// all, in the order of the threads' numbers. If \p IsFinal, the team has no
/// later construct, and results are combined as soon as all before them are.
void frondReduce(ReductionQueue *Queue, void *Results, Word Thread,
                 Word NumThreads, Word NumScratch, bool IsFinal);
/// The same for a `nowait` construct in a function that the team calls. \p Key
/// is made of the originals' addresses, and so tells teams apart. If there is
/// any scratch, nothing is combined until all threads have arrived.
void frondReduceOrphaned(Word Key, void *Results, Word NumScratch, void *Ident,
                         int Gtid);

/// The first of the slots, which take \p Bytes together.
char *frondFindSlots(ReductionSlots *Slots, Word Bytes);
/// Says that a slot is filled. Returns true to the last thread that does.
bool frondFillSlot(ReductionSlots *Slots, Word NumThreads);
/// Readies the slots for another construct, once they have been read.
void frondClearSlots(ReductionSlots *Slots);
}

/// Combines what a cancelled team has left incomplete.
void flushReductions(ReductionQueue &Queue);

//===-- Cancellation.cpp --------------------------------------------------===//

/// libomp's numbers for what is cancelled.
enum CancelKind : int {
  CancelTeam = 1,
  CancelLoop,
  CancelSections,
  CancelTaskgroup
};

struct CancellableTeam {
  /// 0, or the number of the first barrier after the `cancel`, counted from 1.
  Atomic<Word> CancelledAt;
  Atomic<Word> NumLeft;
  bool IsOver;
};

/// One thread's state in such a team.
struct TeamMember {
  CancellableTeam *Shared;
  Word NumBarriers;
  /// A barrier has told the whole team of the cancellation.
  bool IsReleased;
};

extern "C" {
/// A `cancel` if \p Requests, and otherwise a cancellation point. Returns
/// whether the construct is cancelled. \p Own is null unless the team can be
/// cancelled, and is forked in the same function.
bool frondCancel(TeamMember *Own, int Kind, int Requests, void *Ident,
                 int Gtid);
/// A barrier that returns whether the team is cancelled.
bool frondCancellableBarrier(TeamMember *Own, void *Ident, int Gtid);
/// For an orphaned construct. In a team that can be cancelled, it is such a
/// barrier.
bool frondIsTeamWhole(void *Ident, int Gtid);
/// Ends a thread's work in such a team, whether or not it was cancelled.
void frondLeaveCancellableTeam(CancellableTeam *Shared,
                               ReductionQueue *Reductions, void *Ident,
                               int Gtid);
}

//===-- Offers.cpp --------------------------------------------------------===//

/// What a team shares with the orphaned constructs that it calls.
struct OfferedMemory {
  Counter Counters[NumLoopCounters];
  ReductionQueue Reductions;
};

/// One thread's link to that.
struct Offer {
  OfferedMemory *Shared;
  Offer *Outer;
  Word NextBase;
  int Level;
  /// Generated code sets it, if the team can be cancelled.
  TeamMember *Member;
};

extern "C" {
/// These bracket a thread's work in the team.
void frondBeginOffer(Offer *Own, OfferedMemory *Shared, int Gtid);
void frondEndOffer(Offer *Own, int Gtid);
}

/// What the thread's innermost team offers, or null. All of the team get the
/// same answer.
Offer *findOffer(int Gtid);

//===-- Tasks.cpp ---------------------------------------------------------===//

/// Flags of a new task.
inline constexpr int TiedTask = 1, FinalTask = 2, TaskHasDestructor = 8,
                     TaskHasPriority = 32, DetachableTask = 64;

/// How many recursive tasks a thread has queued that nobody has started.
struct alignas(CacheLine) Backlog {
  Atomic<Word> Length;
  /// By how much the length that counts as enough is below its start.
  Atomic<Word> Reduction;
  /// The time from which another task may be queued though there are enough.
  Atomic<double> NextQueuedAt;
};

/// A task that runs as a plain call, of which libomp has not been told.
struct MergedTask {
  /// libomp's record of it, once it has had to be told. Generated code reads
  /// these two.
  void *Descriptor;
  int Gtid;
  /// How many more merged tasks may nest; negative if all must be merged.
  int Budget;
  Backlog *Queued;
};

/// Whether the tasks of one construct, in one run of a function, are too short
/// to be worth queueing. It starts as zero bytes.
struct TaskTimer {
  /// While tasks are being run at once, when the next is due to have ended.
  double Due;
  /// Otherwise, how many have been queued beyond those that had to be.
  double NumQueued;
};

extern "C" {
/// Decides on a recursive task, and fills in \p Child. \p Parent is null unless
/// the generating task is merged. If it returns false, the caller must queue
/// the task, and have it call frondStartQueuedTask with Child->Queued.
bool frondMergeTask(MergedTask *Child, const MergedTask *Parent, int Gtid,
                    bool IsDeferred, bool IsFinal);
void frondStartQueuedTask(Backlog *Queued, int Gtid);
/// Goes in front of libomp's taskwait. Generated code counts the children that
/// are queued or running.
void frondAwaitChildren(const Atomic<Word> *NumQueued, int Gtid);
/// Makes \p Task libomp's current task, unless it is already.
void frondRevealTask(MergedTask *Task);
void frondEndMergedTask(MergedTask *Task);

/// If it returns true, the caller runs the task and then calls the second.
bool frondShouldRunTask(TaskTimer *Timer);
void frondTimeTask(TaskTimer *Timer);
}

//===-- Devices.cpp -------------------------------------------------------===//

using TargetFunction = void(void *Captures);

/// The team's number, and the league's size.
struct LeaguePosition {
  Word Team, NumTeams;
};

extern "C" {
/// Gives default-device-var the initial value that libomp does not.
void frondInitDefaultDevice();
/// Ends the program unless \p Device stands for the host.
void frondCheckDevice(void *Ident, int Device);
/// Runs a target region in an initial task. A \p ThreadLimit of 0 is none.
void frondRunInitialTask(TargetFunction *Function, void *Captures, void *Ident,
                         int ThreadLimit);
LeaguePosition frondFindLeaguePosition();
}

} // namespace frond::library

#endif // FROND_LIB_IR_HOST_LIBRARY_LIBRARY_H
