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
    constexpr int NoLimit = __INT_MAX__;
    int Gtid = __kmpc_global_thread_num(Ident);
    __kmpc_set_thread_limit(Ident, Gtid, ThreadLimit);
    __kmpc_taskgroup(Ident, Gtid);
    Function(Captures);
    __kmpc_end_taskgroup(Ident, Gtid);
    __kmpc_set_thread_limit(Ident, Gtid, NoLimit);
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

static void *runOnNewThread(void *Argument) {
  const auto *Region = static_cast<const TargetRegion *>(Argument);
  Region->Inherited.giveToCurrentTask();
  Region->run();
  return nullptr;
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
  Word Thread = 0;
  if (pthread_create(&Thread, nullptr, runOnNewThread, &Region) != 0)
    fail(Ident, "there is no thread for a target region");
  pthread_join(Thread, nullptr);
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
