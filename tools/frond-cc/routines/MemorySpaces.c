//===- MemorySpaces.c - OpenMP 6.0's routines for memory spaces -----------===//
//
// libomp treats each memory space of the host as one storage resource.
//
//===----------------------------------------------------------------------===//

#include "Host.h"

int getpagesize(void);

/// The numbers that omp.h gives.
enum { NullSpace = 0, DefaultSpace = 99 };
enum { NullAllocator = 0, DefaultAllocator = 1 };

/// The clause uses_allocators calls this. libomp 19 knows the default memory
/// space only as 0, and later versions take that for it too.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
ROUTINE uintptr_t __kmpc_init_allocator(int Thread, uintptr_t Space, int Count,
                                        const void *Traits) {
  (void)Thread;
  return omp_init_allocator(Space == DefaultSpace ? 0 : Space, Count, Traits);
}

/// libomp makes no allocator for a kind of memory that the machine lacks.
ROUTINE int omp_get_memspace_num_resources(uintptr_t Space) {
  if (Space == NullSpace || Space == DefaultSpace)
    return Space == DefaultSpace;
  uintptr_t Allocator = omp_init_allocator(Space, 0, NULL);
  if (Allocator == NullAllocator)
    return 0;
  omp_destroy_allocator(Allocator);
  return 1;
}

ROUTINE size_t omp_get_memspace_pagesize(uintptr_t Space) {
  (void)Space;
  return getpagesize();
}

ROUTINE uintptr_t omp_get_submemspace(uintptr_t Space, int Count,
                                      const int *Resources) {
  for (int I = 0; I < Count; ++I)
    if (Resources[I] != 0)
      return NullSpace;
  return Count > 0 ? Space : NullSpace;
}

ROUTINE uintptr_t omp_get_devices_and_host_memspace(int Count,
                                                    const int *Devices,
                                                    uintptr_t Space) {
  for (int I = 0; I < Count; ++I)
    if (!isHost(Devices[I]))
      return NullSpace;
  return omp_get_memspace_num_resources(Space) ? Space : NullSpace;
}

ROUTINE uintptr_t omp_get_devices_memspace(int Count, const int *Devices,
                                           uintptr_t Space) {
  return Count > 0 ? omp_get_devices_and_host_memspace(Count, Devices, Space)
                   : NullSpace;
}

ROUTINE uintptr_t omp_get_device_memspace(int Device, uintptr_t Space) {
  return omp_get_devices_memspace(1, &Device, Space);
}

ROUTINE uintptr_t omp_get_device_and_host_memspace(int Device,
                                                   uintptr_t Space) {
  return omp_get_devices_and_host_memspace(1, &Device, Space);
}

ROUTINE uintptr_t omp_get_devices_all_memspace(uintptr_t Space) {
  return omp_get_devices_and_host_memspace(0, NULL, Space);
}

/// The other predefined allocators are numbered in the order of their spaces.
static uintptr_t getPredefinedAllocator(uintptr_t Space) {
  if (Space == NullSpace)
    return NullAllocator;
  return Space == DefaultSpace ? DefaultAllocator : DefaultAllocator + Space;
}

ROUTINE uintptr_t omp_get_devices_and_host_allocator(int Count,
                                                     const int *Devices,
                                                     uintptr_t Space) {
  return getPredefinedAllocator(
      omp_get_devices_and_host_memspace(Count, Devices, Space));
}

ROUTINE uintptr_t omp_get_devices_allocator(int Count, const int *Devices,
                                            uintptr_t Space) {
  return getPredefinedAllocator(
      omp_get_devices_memspace(Count, Devices, Space));
}

ROUTINE uintptr_t omp_get_device_allocator(int Device, uintptr_t Space) {
  return getPredefinedAllocator(omp_get_device_memspace(Device, Space));
}

ROUTINE uintptr_t omp_get_device_and_host_allocator(int Device,
                                                    uintptr_t Space) {
  return getPredefinedAllocator(
      omp_get_device_and_host_memspace(Device, Space));
}

ROUTINE uintptr_t omp_get_devices_all_allocator(uintptr_t Space) {
  return getPredefinedAllocator(omp_get_devices_all_memspace(Space));
}
