//===- Libomp.h - What the routines use of libomp -----------------*- C -*-===//

#ifndef FROND_TOOLS_FROND_CC_ROUTINES_LIBOMP_H
#define FROND_TOOLS_FROND_CC_ROUTINES_LIBOMP_H

#include <stddef.h>
#include <stdint.h>

/// ident_t
struct Location {
  int32_t Reserved, Flags, MoreReserved[2];
  const char *Source;
};

/// kmp_task_t
struct Task {
  void *Shareds;
  int32_t (*Run)(int32_t Thread, struct Task *Self);
  int32_t Part;
  void *Destructors, *Priority;
};

/// kmp_depend_info
struct Dependence {
  intptr_t Address;
  size_t Length;
  uint8_t Flags;
};

enum { TiedTask = 1, FatalSeverity = 2 };

static const struct Location Nowhere = {0, 2, {0, 0}, ";unknown;unknown;0;0;;"};

// NOLINTBEGIN(bugprone-reserved-identifier)
int32_t __kmpc_global_thread_num(const struct Location *);
void __kmpc_error(const struct Location *, int Severity, const char *Message);
struct Task *__kmpc_omp_task_alloc(const struct Location *, int32_t Thread,
                                   int32_t Flags, size_t Size,
                                   size_t SharedsSize,
                                   int32_t (*Run)(int32_t, struct Task *));
int32_t __kmpc_omp_task_with_deps(const struct Location *, int32_t Thread,
                                  struct Task *, int32_t Count,
                                  struct Dependence *, int32_t NoAliasCount,
                                  struct Dependence *NoAlias);
// NOLINTEND(bugprone-reserved-identifier)

int omp_get_max_teams(void);
void omp_set_num_teams(int Count);
int omp_get_teams_thread_limit(void);
void omp_set_teams_thread_limit(int Limit);
uintptr_t omp_init_allocator(uintptr_t Space, int Count, const void *Traits);
void omp_destroy_allocator(uintptr_t Allocator);

#endif // FROND_TOOLS_FROND_CC_ROUTINES_LIBOMP_H
