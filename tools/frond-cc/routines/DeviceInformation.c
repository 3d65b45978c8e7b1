//===- DeviceInformation.c - OpenMP 6.0's device information routines -----===//

#include "Host.h"

static const char HostUid[] = "host";

ROUTINE const char *omp_get_uid_from_device(int Device) {
  return isHost(Device) ? HostUid : NULL;
}

ROUTINE int omp_get_device_from_uid(const char *Uid) {
  return Uid && __builtin_strcmp(Uid, HostUid) == 0 ? 0 : InvalidDevice;
}

/// Each hardware thread of the host makes progress by itself.
ROUTINE int omp_get_max_progress_width(int Device) { return isHost(Device); }

ROUTINE int omp_get_device_num_teams(int Device) {
  return isHost(Device) ? omp_get_max_teams() : 0;
}

ROUTINE void omp_set_device_num_teams(int Count, int Device) {
  if (!isHost(Device))
    failForDevice();
  omp_set_num_teams(Count);
}

ROUTINE int omp_get_device_teams_thread_limit(int Device) {
  return isHost(Device) ? omp_get_teams_thread_limit() : 0;
}

ROUTINE void omp_set_device_teams_thread_limit(int Limit, int Device) {
  if (!isHost(Device))
    failForDevice();
  omp_set_teams_thread_limit(Limit);
}
