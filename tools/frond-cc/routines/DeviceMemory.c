//===- DeviceMemory.c - The device memory routines, for the host ----------===//
//
// libomp leaves these to the offloading library.
//
//===----------------------------------------------------------------------===//

#include "Host.h"

enum { Success = 0, Failure = 1 };

/// omp_invalid_device ends the program. For any other device but the host, a
/// routine reports that it has failed.
static int isUsable(int Device) {
  if (Device == InvalidDevice)
    failForDevice();
  return isHost(Device);
}

static int areUsable(int ToDevice, int FromDevice) {
  return isUsable(ToDevice) + isUsable(FromDevice) == 2;
}

ROUTINE void *omp_target_alloc(size_t Size, int Device) {
  return isUsable(Device) && Size != 0 ? __builtin_malloc(Size) : NULL;
}

ROUTINE void omp_target_free(void *Pointer, int Device) {
  if (isUsable(Device))
    __builtin_free(Pointer);
}

ROUTINE int omp_target_is_present(const void *Pointer, int Device) {
  (void)Pointer;
  return isUsable(Device);
}

ROUTINE int omp_target_is_accessible(const void *Pointer, size_t Size,
                                     int Device) {
  (void)Pointer, (void)Size;
  return isUsable(Device);
}

ROUTINE void *omp_get_mapped_ptr(void *Pointer, int Device) {
  return isUsable(Device) ? Pointer : NULL;
}

// The host's storage corresponds to itself, and to nothing else.
ROUTINE int omp_target_associate_ptr(const void *Host, const char *Storage,
                                     size_t Size, size_t Offset, int Device) {
  (void)Size;
  return isUsable(Device) && Host == Storage + Offset ? Success : Failure;
}

ROUTINE int omp_target_disassociate_ptr(const void *Host, int Device) {
  (void)Host, (void)isUsable(Device);
  return Failure;
}

ROUTINE int omp_target_memcpy(char *To, const char *From, size_t Size,
                              size_t ToOffset, size_t FromOffset, int ToDevice,
                              int FromDevice) {
  if (!areUsable(ToDevice, FromDevice))
    return Failure;
  if (Size != 0)
    __builtin_memmove(To + ToOffset, From + FromOffset, Size);
  return Success;
}

ROUTINE void *omp_target_memset(void *Pointer, int Byte, size_t Size,
                                int Device) {
  if (!isUsable(Device))
    return NULL;
  return Size == 0 ? Pointer : __builtin_memset(Pointer, Byte, Size);
}

/// The arrays that describe a rectangular copy, in the order of the arguments.
enum { Volume, ToOffsets, FromOffsets, ToExtents, FromExtents, NumArrays };

/// The bytes from one index of \p Dimension to the next.
static size_t getStride(const size_t *Extents, int Dimension, int Rank,
                        size_t ElementSize) {
  for (int Inner = Dimension + 1; Inner < Rank; ++Inner)
    ElementSize *= Extents[Inner];
  return ElementSize;
}

static void copyRectangle(char *To, const char *From, size_t ElementSize,
                          int Dimension, int Rank, const size_t *const *Shape) {
  size_t ToStride = getStride(Shape[ToExtents], Dimension, Rank, ElementSize);
  size_t FromStride =
      getStride(Shape[FromExtents], Dimension, Rank, ElementSize);
  size_t Count = Shape[Volume][Dimension];
  To += Shape[ToOffsets][Dimension] * ToStride;
  From += Shape[FromOffsets][Dimension] * FromStride;
  if (Dimension + 1 == Rank) {
    __builtin_memmove(To, From, Count * ElementSize);
    return;
  }
  for (size_t I = 0; I != Count; ++I)
    copyRectangle(To + I * ToStride, From + I * FromStride, ElementSize,
                  Dimension + 1, Rank, Shape);
}

/// Whether the arguments ask for a rectangular copy that can be made. In any
/// case \p Result is what the routine returns.
static int checkRectangle(const char *To, const char *From, int Rank,
                          int ToDevice, int FromDevice, int *Result) {
  int AreUsable = areUsable(ToDevice, FromDevice);
  int IsPossible = AreUsable && To && From && Rank >= 1;
  *Result = IsPossible ? Success : Failure;
  // Two null pointers ask how many dimensions a copy may have.
  if (!To && !From)
    *Result = AreUsable ? __INT_MAX__ : 0;
  return IsPossible;
}

ROUTINE int omp_target_memcpy_rect(
    char *To, const char *From, size_t Size, int Rank, const size_t *Counts,
    const size_t *ToFirst, const size_t *FromFirst, const size_t *ToLengths,
    const size_t *FromLengths, int ToDevice, int FromDevice) {
  const size_t *Shape[] = {Counts, ToFirst, FromFirst, ToLengths, FromLengths};
  int Result = Failure;
  if (checkRectangle(To, From, Rank, ToDevice, FromDevice, &Result))
    copyRectangle(To, From, Size, 0, Rank, Shape);
  return Result;
}

/// The task of an asynchronous routine. It has a copy of each argument, since
/// the caller may return before it runs.
struct Transfer {
  struct Task Header;
  char *To;
  const char *From;
  size_t Size;
  int Byte, Rank;
  /// NumArrays arrays of Rank numbers.
  size_t Shape[];
};

static struct Transfer *createTransfer(int32_t (*Run)(int32_t, struct Task *),
                                       char *To, size_t Size, int Rank) {
  struct Transfer *New = (struct Transfer *)__kmpc_omp_task_alloc(
      &Nowhere, __kmpc_global_thread_num(&Nowhere), TiedTask,
      sizeof *New + sizeof(size_t) * NumArrays * Rank, 0, Run);
  New->To = To;
  New->Size = Size;
  New->Rank = Rank;
  return New;
}

/// A depend object points at an array, and the entry in front of that holds
/// the array's length.
static size_t countDependences(const struct Dependence *Object) {
  return Object[-1].Address;
}

static void submit(struct Transfer *Work, int NumObjects,
                   const struct Dependence *const *Objects) {
  size_t Count = 0;
  for (int I = 0; I < NumObjects; ++I)
    Count += countDependences(Objects[I]);
  // libomp wants one array, and changes it.
  struct Dependence *All = __builtin_malloc((Count + 1) * sizeof *All);
  if (!All) {
    __kmpc_error(&Nowhere, FatalSeverity, "no memory for the dependences");
    return;
  }
  struct Dependence *Next = All;
  for (int I = 0; I < NumObjects; ++I)
    for (size_t Entry = 0; Entry != countDependences(Objects[I]); ++Entry)
      *Next++ = Objects[I][Entry];
  __kmpc_omp_task_with_deps(&Nowhere, __kmpc_global_thread_num(&Nowhere),
                            &Work->Header, (int32_t)Count, All, 0, NULL);
  __builtin_free(All);
}

static int32_t runCopy(int32_t Thread, struct Task *Self) {
  (void)Thread;
  const struct Transfer *Work = (const struct Transfer *)Self;
  return omp_target_memcpy(Work->To, Work->From, Work->Size, 0, 0,
                           InitialDevice, InitialDevice);
}

ROUTINE int omp_target_memcpy_async(char *To, const char *From, size_t Size,
                                    size_t ToOffset, size_t FromOffset,
                                    int ToDevice, int FromDevice,
                                    int NumObjects,
                                    const struct Dependence *const *Objects) {
  if (!areUsable(ToDevice, FromDevice))
    return Failure;
  struct Transfer *Work = createTransfer(runCopy, To + ToOffset, Size, 0);
  Work->From = From + FromOffset;
  submit(Work, NumObjects, Objects);
  return Success;
}

static int32_t runRectangle(int32_t Thread, struct Task *Self) {
  (void)Thread;
  const struct Transfer *Work = (const struct Transfer *)Self;
  const size_t *Shape[NumArrays];
  for (int I = 0; I != NumArrays; ++I)
    Shape[I] = Work->Shape + I * Work->Rank;
  copyRectangle(Work->To, Work->From, Work->Size, 0, Work->Rank, Shape);
  return Success;
}

ROUTINE int omp_target_memcpy_rect_async(
    char *To, const char *From, size_t Size, int Rank, const size_t *Counts,
    const size_t *ToFirst, const size_t *FromFirst, const size_t *ToLengths,
    const size_t *FromLengths, int ToDevice, int FromDevice, int NumObjects,
    const struct Dependence *const *Objects) {
  const size_t *Shape[] = {Counts, ToFirst, FromFirst, ToLengths, FromLengths};
  int Result = Failure;
  if (!checkRectangle(To, From, Rank, ToDevice, FromDevice, &Result))
    return Result;
  struct Transfer *Work = createTransfer(runRectangle, To, Size, Rank);
  Work->From = From;
  for (int I = 0; I != NumArrays; ++I)
    __builtin_memcpy(Work->Shape + I * Rank, Shape[I], Rank * sizeof(size_t));
  submit(Work, NumObjects, Objects);
  return Result;
}

static int32_t runFill(int32_t Thread, struct Task *Self) {
  (void)Thread;
  const struct Transfer *Work = (const struct Transfer *)Self;
  omp_target_memset(Work->To, Work->Byte, Work->Size, InitialDevice);
  return Success;
}

ROUTINE void *omp_target_memset_async(void *Pointer, int Byte, size_t Size,
                                      int Device, int NumObjects,
                                      const struct Dependence *const *Objects) {
  if (!isUsable(Device))
    return NULL;
  struct Transfer *Work = createTransfer(runFill, Pointer, Size, 0);
  Work->Byte = Byte;
  submit(Work, NumObjects, Objects);
  return Pointer;
}
