//===- DeviceMemory.cpp - The device memory routines, for the host --------===//
//
// libomp leaves these to the offloading library. They are linked into C
// programs, so they use nothing of the C++ runtime.
//
//===----------------------------------------------------------------------===//

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>

using std::size_t;

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier)
extern "C" {
int __kmpc_global_thread_num(void *);
void __kmpc_omp_wait_deps(void *, int, int, void *, int, void *);
}

/// The host is numbered after the other devices, and is omp_initial_device.
static bool isHost(int Device) { return Device == 0 || Device == -1; }

/// An asynchronous routine is a task, which may always run at once.
static void waitFor(int Count, void *const *DependObjects) {
  for (int I = 0; I < Count; ++I)
    __kmpc_omp_wait_deps(nullptr, __kmpc_global_thread_num(nullptr), 1,
                         DependObjects[I], 0, nullptr);
}

namespace {

/// One side of a rectangular copy, from some dimension inwards.
template <typename Byte> struct Side {
  Byte *Base;
  const size_t *Offsets, *Extents;

  Side row(size_t Index, size_t ElementSize, int Rank) const {
    size_t RowSize = ElementSize;
    for (int Inner = 1; Inner < Rank; ++Inner)
      RowSize *= Extents[Inner];
    return {Base + (*Offsets + Index) * RowSize, Offsets + 1, Extents + 1};
  }
};

} // namespace

static void copyRectangle(Side<char> To, Side<const char> From, size_t Size,
                          int Rank, const size_t *Volume) {
  if (Rank == 1) {
    std::memmove(To.row(0, Size, 1).Base, From.row(0, Size, 1).Base,
                 *Volume * Size);
    return;
  }
  for (size_t I = 0; I != *Volume; ++I)
    copyRectangle(To.row(I, Size, Rank), From.row(I, Size, Rank), Size,
                  Rank - 1, Volume + 1);
}

extern "C" {

void *omp_target_alloc(size_t Size, int Device) {
  return isHost(Device) && Size != 0 ? std::malloc(Size) : nullptr;
}

void omp_target_free(void *Pointer, int /*Device*/) { std::free(Pointer); }

int omp_target_is_present(const void * /*Pointer*/, int Device) {
  return isHost(Device);
}

int omp_target_is_accessible(const void * /*Pointer*/, size_t /*Size*/,
                             int Device) {
  return isHost(Device);
}

void *omp_get_mapped_ptr(void *Pointer, int Device) {
  return isHost(Device) ? Pointer : nullptr;
}

// The host's storage corresponds to itself, and to nothing else.
int omp_target_associate_ptr(const void *Host, const char *Storage,
                             size_t /*Size*/, size_t Offset, int Device) {
  return isHost(Device) && Host == Storage + Offset ? 0 : EINVAL;
}

int omp_target_disassociate_ptr(const void * /*Host*/, int /*Device*/) {
  return EINVAL;
}

int omp_target_memcpy(char *To, const char *From, size_t Size, size_t ToOffset,
                      size_t FromOffset, int ToDevice, int FromDevice) {
  if (!isHost(ToDevice) || !isHost(FromDevice))
    return EINVAL;
  if (Size != 0)
    std::memmove(To + ToOffset, From + FromOffset, Size);
  return 0;
}

int omp_target_memcpy_rect(char *To, const char *From, size_t Size, int Rank,
                           const size_t *Volume, const size_t *ToOffsets,
                           const size_t *FromOffsets, const size_t *ToExtents,
                           const size_t *FromExtents, int ToDevice,
                           int FromDevice) {
  bool IsPossible = isHost(ToDevice) && isHost(FromDevice);
  // This asks how many dimensions a copy may have.
  if (!To && !From)
    return IsPossible ? INT_MAX : 0;
  if (!IsPossible || !To || !From || Rank < 1)
    return EINVAL;
  copyRectangle({To, ToOffsets, ToExtents}, {From, FromOffsets, FromExtents},
                Size, Rank, Volume);
  return 0;
}

void *omp_target_memset(void *Pointer, int Byte, size_t Size, int Device) {
  if (!isHost(Device))
    return nullptr;
  return Size == 0 ? Pointer : std::memset(Pointer, Byte, Size);
}

int omp_target_memcpy_async(char *To, const char *From, size_t Size,
                            size_t ToOffset, size_t FromOffset, int ToDevice,
                            int FromDevice, int Count,
                            void *const *DependObjects) {
  waitFor(Count, DependObjects);
  return omp_target_memcpy(To, From, Size, ToOffset, FromOffset, ToDevice,
                           FromDevice);
}

int omp_target_memcpy_rect_async(
    char *To, const char *From, size_t Size, int Rank, const size_t *Volume,
    const size_t *ToOffsets, const size_t *FromOffsets, const size_t *ToExtents,
    const size_t *FromExtents, int ToDevice, int FromDevice, int Count,
    void *const *DependObjects) {
  waitFor(Count, DependObjects);
  return omp_target_memcpy_rect(To, From, Size, Rank, Volume, ToOffsets,
                                FromOffsets, ToExtents, FromExtents, ToDevice,
                                FromDevice);
}

void *omp_target_memset_async(void *Pointer, int Byte, size_t Size, int Device,
                              int Count, void *const *DependObjects) {
  waitFor(Count, DependObjects);
  return omp_target_memset(Pointer, Byte, Size, Device);
}

} // extern "C"
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
