// The routines that frond-cc adds to libomp's.
// RUN: %{runs} %s
// RUN: not --crash %t invalid 2>&1 | grep "the device number is not valid"
// RUN: not frond-cc -I %S/../Inputs -DPARTITION -fsyntax-only %s 2>&1 | grep "partitioners are not supported"
#include "check.h"
#include <unistd.h>

static void devices(void) {
  int host = omp_get_initial_device(), x = 0;
#pragma omp target device(omp_initial_device) map(x)
  x = 1;
  CHECK(x == 1 && omp_target_is_present(&x, omp_initial_device));
  CHECK(omp_get_device_from_uid(omp_get_uid_from_device(host)) == host);
  CHECK(omp_get_device_from_uid("none") == omp_invalid_device);
  CHECK(!omp_get_uid_from_device(omp_invalid_device));
  CHECK(omp_get_max_progress_width(host) == omp_curr_progress_width);
  omp_set_device_num_teams(2, omp_initial_device);
  omp_set_device_teams_thread_limit(1, host);
  CHECK(omp_get_max_teams() == 2 && omp_get_device_num_teams(host) == 2);
  CHECK(omp_get_device_teams_thread_limit(host) == 1);
  CHECK(omp_get_device_num_teams(omp_invalid_device) == 0);
  CHECK(omp_pause_resource(omp_pause_soft, omp_initial_device) == 0);
}

static void spaces(void) {
  const int host = omp_get_initial_device(), first = 0, both[] = {host, host + 1};
  omp_memspace_handle_t space = omp_get_device_memspace(host, omp_default_mem_space);
  CHECK(space == omp_default_mem_space && space != omp_null_mem_space);
  CHECK(omp_get_devices_memspace(2, both, space) == omp_null_mem_space);
  CHECK(omp_get_devices_all_memspace(omp_const_mem_space) == omp_const_mem_space);
  CHECK(omp_get_memspace_num_resources(space) == 1);
  CHECK(omp_get_memspace_pagesize(space) == (size_t)sysconf(_SC_PAGESIZE));
  CHECK(omp_get_submemspace(space, 1, &first) == space);
  CHECK(omp_get_submemspace(space, 0, &first) == omp_null_mem_space);
  CHECK(omp_get_devices_all_allocator(space) == omp_default_mem_alloc);
  CHECK(omp_get_device_allocator(host, omp_low_lat_mem_space) == omp_low_lat_mem_alloc);
  CHECK(omp_get_device_and_host_allocator(host + 1, space) == omp_null_allocator);

  static const omp_alloctrait_t traits[] = {{omp_atk_alignment, 256},
                                            {omp_atk_fallback, omp_atv_default},
                                            {omp_atk_atomic_scope, omp_atv_all},
                                            {omp_atk_partitioner, 8}};
  CHECK(omp_init_allocator(space, 4, traits) == omp_null_allocator);
  omp_allocator_handle_t allocator = omp_init_allocator(space, 3, traits);
  void *memory = omp_alloc(8, allocator);
  CHECK(memory && (size_t)memory % 256 == 0);
  omp_free(memory, allocator);
  omp_destroy_allocator(allocator);
#ifdef PARTITION
  omp_destroy_mempartitioner(0);
#endif
}

int main(int argc, char **argv) {
  if (argc > 1)
    omp_target_memset(argv[1], 0, 1, omp_invalid_device);
  devices();
  spaces();
  puts("ok");
}
