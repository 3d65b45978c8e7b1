//===- Host.h - The host, which is the only device ----------------*- C -*-===//

#ifndef FROND_TOOLS_FROND_CC_ROUTINES_HOST_H
#define FROND_TOOLS_FROND_CC_ROUTINES_HOST_H

#include "Libomp.h"

/// Each executable and shared library has its own copy of a routine, and a
/// definition in the program takes its place.
#define ROUTINE __attribute__((weak, visibility("hidden")))

/// The values of omp_initial_device and omp_invalid_device.
enum { InitialDevice = -1, InvalidDevice = -2 };

/// The host is numbered after the other devices, of which there are none.
static inline int isHost(int Device) {
  return Device == 0 || Device == InitialDevice;
}

/// Runtime error termination, for a routine that was given no usable device.
static inline void failForDevice(void) {
  __kmpc_error(&Nowhere, FatalSeverity, "the device number is not valid");
}

#endif // FROND_TOOLS_FROND_CC_ROUTINES_HOST_H
