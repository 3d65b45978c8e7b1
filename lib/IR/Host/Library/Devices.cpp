//===- Devices.cpp - Target regions and leagues on the host ---------------===//

#include "Host/Library/Imports.h"

namespace frond::library {

static constexpr int HostDevice = 0, InitialDevice = -1, InvalidDevice = -2;

static bool isOffloadMandatory() {
  constexpr int Mandatory = 2;
  return __kmpc_get_target_offload() == Mandatory;
}

/// Shared by all modules of a process, so that a later one undoes nothing.
extern "C" {
int FrondHasDefaultDevice __asm__(".frond.has.default.device");
}

// With mandatory offload and no device, default-device-var starts out invalid
// (6.0, 3.2). libomp starts it at 0, which a program may also choose.
void frondInitDefaultDevice() {
  if (!FrondHasDefaultDevice && getenv("OMP_TARGET_OFFLOAD") &&
      !getenv("OMP_DEFAULT_DEVICE") && isOffloadMandatory())
    omp_set_default_device(InvalidDevice);
  FrondHasDefaultDevice = 1;
}

[[gnu::noinline]] void frondCheckDevice(void *Ident, int Device) {
  if (Device != HostDevice && Device != InitialDevice &&
      (Device == InvalidDevice || isOffloadMandatory()))
    fail(Ident, "the device is not available; this program runs target "
                "regions on the host only");
}

namespace {

/// Those of a task's control variables that a program can set.
class ControlVariables {
public:
  ControlVariables() { omp_get_schedule(&ScheduleKind, &ChunkSize); }

  void giveToCurrentTask() const {
    omp_set_num_threads(NumThreads);
    omp_set_dynamic(IsDynamic);
    omp_set_max_active_levels(MaxActiveLevels);
    omp_set_schedule(ScheduleKind, ChunkSize);
    omp_set_default_device(Device);
    omp_set_default_allocator(Allocator);
  }

private:
  int NumThreads = omp_get_max_threads(), IsDynamic = omp_get_dynamic();
  int MaxActiveLevels = omp_get_max_active_levels();
  int Device = omp_get_default_device(), ChunkSize = 0;
  unsigned ScheduleKind = 0;
  Word Allocator = omp_get_default_allocator();
};

struct TargetRegion {
  TargetFunction *Function;
  void *Captures, *Ident;
  int ThreadLimit;
  ControlVariables Inherited;

  /// The tasks that the region generates end with it.
  void run() const {

    int Gtid = __kmpc_global_thread_num(Ident);
    // libomp cannot take a task's limit back, so that needs a task of its own.
    void *Limited = ThreadLimit != 0 ? beginEmptyTask(Gtid, TiedTask) : nullptr;
    if (Limited)
      __kmpc_set_thread_limit(Ident, Gtid, ThreadLimit);
    __kmpc_taskgroup(Ident, Gtid);
    Function(Captures);
    __kmpc_end_taskgroup(Ident, Gtid);
    if (Limited)
      __kmpc_omp_task_complete_if0(nowhere(), Gtid, Limited);
  }
};

/// A thread that runs one target region after another. It never ends, since
/// libomp would then free memory that its other threads still hold.
struct InitialThread {
  /// Room for any system's pthread_mutex_t and pthread_cond_t.
  Word Mutex[16], Changed[16];
  /// Null while it is idle.
  const TargetRegion *Region;
  InitialThread *NextIdle;
  /// A process that is forked does not have its parent's threads.
  int Process;

  void run(const TargetRegion &New) {
    pthread_mutex_lock(Mutex);
    Region = &New;
    pthread_cond_broadcast(Changed);
    while (Region)
      pthread_cond_wait(Changed, Mutex);
    pthread_mutex_unlock(Mutex);
  }
};

} // namespace

/// Whether the current task is an initial one whose children have all ended.
/// Outside a team only a detached task can be left, and it brings a task team.
static bool isIdleInitialTask(int Gtid) {
  if (omp_get_level() != 0 || omp_in_explicit_task() ||
      __kmpc_bound_num_threads(nowhere()) != 1)
    return false;
  void *Probe = beginEmptyTask(Gtid, TiedTask);
  bool MayHaveChildren = __kmpc_omp_has_task_team(Gtid);
  __kmpc_omp_task_complete_if0(nowhere(), Gtid, Probe);
  return !MayHaveChildren;
}

static void *serve(void *Argument) {
  auto *Self = static_cast<InitialThread *>(Argument);
  pthread_mutex_lock(Self->Mutex);
  while (true) {
    while (!Self->Region)
      pthread_cond_wait(Self->Changed, Self->Mutex);
    Self->Region->Inherited.giveToCurrentTask();
    Self->Region->run();
    Self->Region = nullptr;
    pthread_cond_broadcast(Self->Changed);
  }
}

static InitialThread *startInitialThread(void *Ident) {
  auto *New =
      static_cast<InitialThread *>(checked(calloc(1, sizeof(InitialThread))));
  New->Process = getpid();
  pthread_mutex_init(New->Mutex, nullptr);
  pthread_cond_init(New->Changed, nullptr);
  // The region might have run on a worker, whose stack OMP_STACKSIZE sets.
  Word Attributes[16], StackBytes = 0, Thread = 0;
  pthread_attr_init(Attributes);
  pthread_attr_getstacksize(Attributes, &StackBytes);
  pthread_attr_setstacksize(Attributes, max(StackBytes, kmp_get_stacksize_s()));
  if (pthread_create(&Thread, Attributes, serve, New) != 0)
    fail(Ident, "there is no thread for a target region");
  pthread_attr_destroy(Attributes);
  return New;
}

static void runOnOtherThread(const TargetRegion &Region) {
  static InitialThread *FirstIdle;
  __kmpc_atomic_start();
  InitialThread *Chosen =
      FirstIdle && FirstIdle->Process == getpid() ? FirstIdle : nullptr;
  FirstIdle = Chosen ? Chosen->NextIdle : nullptr;
  __kmpc_atomic_end();
  if (!Chosen)
    Chosen = startInitialThread(Region.Ident);
  Chosen->run(Region);
  __kmpc_atomic_start();
  Chosen->NextIdle = FirstIdle;
  FirstIdle = Chosen;
  __kmpc_atomic_end();
}

// libomp makes an initial task only for a thread that it has not seen before.
[[gnu::noinline]] void frondRunInitialTask(TargetFunction *Function,
                                           void *Captures, void *Ident,
                                           int ThreadLimit) {
  TargetRegion Region = {Function, Captures, Ident, ThreadLimit, {}};
  if (isIdleInitialTask(__kmpc_global_thread_num(Ident))) {
    Region.run();
    Region.Inherited.giveToCurrentTask();
    return;
  }
  runOnOtherThread(Region);
}

static Word readNumber(const char *&Text) {
  Word Number = 0;
  for (; *Text >= '0' && *Text <= '9'; ++Text)
    Number = 10 * Number + (*Text - '0');
  return Number;
}

// No other way to ask this has a name that is libomp's alone.
[[gnu::noinline]] LeaguePosition frondFindLeaguePosition() {
  char Buffer[32];
  ompc_capture_affinity(Buffer, sizeof Buffer, "%t %T");
  const char *Text = Buffer;
  Word Team = readNumber(Text);
  return {Team, readNumber(++Text)};
}

} // namespace frond::library
