/* An OMPT tool that counts events. report() prints them, and starts anew. */
#include <omp-tools.h>
#include <stdio.h>

enum {
  REGIONS,
  IMPLICIT,
  LOOPS,
  SECTIONS,
  SINGLES,
  BARRIERS,
  MASKED,
  MUTEXES,
  TASKS,
  WAITS,
  KINDS
};
static const char *const names[KINDS] = {
    "regions",  "implicit-tasks", "loops",   "sections", "singles",
    "barriers", "masked",         "mutexes", "tasks",    "waits"};
static _Atomic int counts[KINDS];

void report(const char *title) {
  printf("%s:", title);
  for (int kind = 0; kind < KINDS; ++kind) {
    printf(" %s %d", names[kind], counts[kind]);
    counts[kind] = 0;
  }
  puts("");
}

/* Each callback ignores the arguments after those that it names. */
static void onRegion(void) { ++counts[REGIONS]; }
static void onTask(void) { ++counts[TASKS]; }
static void onMutex(void) { ++counts[MUTEXES]; }
static void onMasked(ompt_scope_endpoint_t end) {
  counts[MASKED] += end == ompt_scope_begin;
}

static void onImplicitTask(ompt_scope_endpoint_t end) {
  counts[IMPLICIT] += end == ompt_scope_begin;
}

static void onWork(ompt_work_t kind, ompt_scope_endpoint_t end) {
  int isSingle =
      kind == ompt_work_single_executor || kind == ompt_work_single_other;
  counts[isSingle                     ? SINGLES
         : kind == ompt_work_sections ? SECTIONS
                                      : LOOPS] += end == ompt_scope_begin;
}

/* A barrier of the implementation's own is not the program's. */
static void onWait(ompt_sync_region_t kind, ompt_scope_endpoint_t end) {
  int isForTasks =
      kind == ompt_sync_region_taskwait || kind == ompt_sync_region_taskgroup;
  if (kind != ompt_sync_region_barrier_implementation)
    counts[isForTasks ? WAITS : BARRIERS] += end == ompt_scope_begin;
}

static int initialize(ompt_function_lookup_t lookUp, int device,
                      ompt_data_t *data) {
  ompt_set_callback_t set = (ompt_set_callback_t)lookUp("ompt_set_callback");
  set(ompt_callback_parallel_begin, onRegion);
  set(ompt_callback_task_create, onTask);
  set(ompt_callback_mutex_acquired, onMutex);
  set(ompt_callback_masked, (ompt_callback_t)onMasked);
  set(ompt_callback_implicit_task, (ompt_callback_t)onImplicitTask);
  set(ompt_callback_work, (ompt_callback_t)onWork);
  set(ompt_callback_sync_region, (ompt_callback_t)onWait);
  return 1;
}

static void finalize(ompt_data_t *data) {}

ompt_start_tool_result_t *ompt_start_tool(unsigned version,
                                          const char *runtime) {
  static ompt_start_tool_result_t tool = {initialize, finalize};
  return &tool;
}
