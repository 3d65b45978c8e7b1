//===- Routines.c - The OpenMP routines that libomp lacks -----------------===//
//
// frond-cc links these into every program. The build compiles them for the
// host, and frond-cc does so for any other target when it links. So they are
// one translation unit, and include no header of the C library.
//
//===----------------------------------------------------------------------===//

#include "DeviceInformation.c"
#include "DeviceMemory.c"
#include "MemorySpaces.c"
