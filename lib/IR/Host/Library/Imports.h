//===- Imports.h - What the library calls -----------------------*- C++ -*-===//
//
// The library is compiled once for all targets, so it includes no system
// header.
//
// In a process that has GCC's runtime too, an omp_* name may lead to that one,
// which knows nothing of libomp's teams. So no result of a program depends on
// such a routine, except for the control variables that the program sets
// through the same names.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_HOST_LIBRARY_IMPORTS_H
#define FROND_LIB_IR_HOST_LIBRARY_IMPORTS_H

#include "Host/Library/Library.h"

namespace frond::library {

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier)
extern "C" {
int __kmpc_global_thread_num(void *Ident);
int __kmpc_global_num_threads(void *Ident);
int __kmpc_bound_thread_num(void *Ident);
int __kmpc_bound_num_threads(void *Ident);
void __kmpc_barrier(void *Ident, int Gtid);
int __kmpc_barrier_master(void *Ident, int Gtid);
void __kmpc_end_barrier_master(void *Ident, int Gtid);
int __kmpc_cancel(void *Ident, int Gtid, int Kind);
int kmp_get_cancellation_status(int Kind);
void __kmpc_atomic_start();
void __kmpc_atomic_end();
int __kmpc_cancel_barrier(void *Ident, int Gtid);
void __kmpc_critical(void *Ident, int Gtid, void *Lock);
void __kmpc_end_critical(void *Ident, int Gtid, void *Lock);
void __kmpc_dispatch_init_8u(void *Ident, int Gtid, int Type, Word First,
                             Word Last, Word Step, Word ChunkSize);
int __kmpc_dispatch_next_8u(void *Ident, int Gtid, int *IsLast, Word *First,
                            Word *Last, Word *Step);
void *__kmpc_omp_task_alloc(void *Ident, int Gtid, int Flags, Word Bytes,
                            Word SharedBytes, void *Routine);
void __kmpc_omp_task_begin_if0(void *Ident, int Gtid, void *Task);
void __kmpc_omp_task_complete_if0(void *Ident, int Gtid, void *Task);
int __kmpc_omp_taskyield(void *Ident, int Gtid, int IsAtEnd);
bool __kmpc_omp_has_task_team(int Gtid);
void __kmpc_taskgroup(void *Ident, int Gtid);
void __kmpc_end_taskgroup(void *Ident, int Gtid);
void __kmpc_set_thread_limit(void *Ident, int Gtid, int Limit);
int __kmpc_get_target_offload();
void __kmpc_error(void *Ident, int Severity, const char *Message);
int kmp_get_blocktime();
Word kmp_get_stacksize_s();
Word ompc_capture_affinity(char *Buffer, Word Size, const char *Format);

int omp_get_num_procs();
double omp_get_wtime();
int omp_get_cancellation();
int omp_get_level();
int omp_in_final();
int omp_in_explicit_task();
int omp_get_max_threads();
void omp_set_num_threads(int Number);
int omp_get_dynamic();
void omp_set_dynamic(int IsDynamic);
int omp_get_max_active_levels();
void omp_set_max_active_levels(int Levels);
void omp_get_schedule(unsigned *Kind, int *ChunkSize);
void omp_set_schedule(unsigned Kind, int ChunkSize);
int omp_get_default_device();
void omp_set_default_device(int Device);
Word omp_get_default_allocator();
void omp_set_default_allocator(Word Allocator);

void *malloc(Word Bytes) noexcept;
void *calloc(Word Count, Word Bytes) noexcept;
void free(void *Memory) noexcept;
char *getenv(const char *Name) noexcept;
int sched_yield() noexcept;
int sched_getcpu() noexcept;
int sched_getaffinity(int Thread, Word Bytes, Word *Processors) noexcept;
int sched_setaffinity(int Thread, Word Bytes, const Word *Processors) noexcept;
int usleep(unsigned Microseconds);
int pthread_create(Word *Thread, const void *Attributes, void *(*Run)(void *),
                   void *Argument) noexcept;
int pthread_attr_init(void *Attributes) noexcept;
int pthread_attr_destroy(void *Attributes) noexcept;
int pthread_attr_getstacksize(const void *Attributes, Word *Bytes) noexcept;
int pthread_attr_setstacksize(void *Attributes, Word Bytes) noexcept;
int pthread_mutex_init(void *Mutex, const void *Attributes) noexcept;
int pthread_mutex_lock(void *Mutex) noexcept;
int pthread_mutex_unlock(void *Mutex) noexcept;
int pthread_cond_init(void *Condition, const void *Attributes) noexcept;
int pthread_cond_broadcast(void *Condition) noexcept;
int pthread_cond_wait(void *Condition, void *Mutex);
int getpid() noexcept;

/// The processor's hint for a loop that spins. The lowering defines it.
void frondPause();
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)

/// libomp's ident_t, for calls that belong to no directive.
struct Ident {
  int Reserved, Flags, Reserved2, Length;
  const char *Place;
};
inline constexpr char UnknownPlace[] = ";unknown;unknown;0;0;;";
inline constexpr Ident UnknownIdent = {0, 2, 0, sizeof UnknownPlace - 1,
                                       UnknownPlace};
inline void *nowhere() { return const_cast<Ident *>(&UnknownIdent); }

[[noreturn]] inline void fail(void *Ident, const char *Message) {

  __kmpc_error(Ident, FatalSeverity, Message);
  __builtin_trap();
}

inline void *checked(void *Memory) {
  if (!Memory)
    fail(nowhere(), "out of memory");
  return Memory;
}

/// Starts an undeferred task that has no code of its own.
inline void *beginEmptyTask(int Gtid, int Flags) {
  constexpr Word HeaderBytes = 5 * sizeof(void *);
  void *Task =
      __kmpc_omp_task_alloc(nowhere(), Gtid, Flags, HeaderBytes, 0, nullptr);
  __kmpc_omp_task_begin_if0(nowhere(), Gtid, Task);
  return Task;
}

Word countProcessors();

/// The way of waiting for one event.
class Backoff {
public:
  explicit Backoff(Word NumThreads);
  /// Lets a little time pass, and more the longer the wait has been.
  void pause();

private:
  Word Tries;
  double Start = 0;
};

} // namespace frond::library

#endif // FROND_LIB_IR_HOST_LIBRARY_IMPORTS_H
