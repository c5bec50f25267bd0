/* properties.h: the devices as the runtime itself describes them. */
#ifndef LS_TOOL_PROPERTIES_H
#define LS_TOOL_PROPERTIES_H

#include "base/profile.h"

#include <hip/hip_runtime_api.h>

/* Returns how many devices are visible. Exits if the runtime cannot start. */
int ls_device_properties(hipDeviceProp_t devices[LS_MAX_DEVICES]);

#endif
