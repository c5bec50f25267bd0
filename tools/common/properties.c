/* properties.c: asks the runtime about its devices, for the programs that show them. */
#include "tools/common/properties.h"

#include "tools/common/devices.h"
#include "tools/common/tool.h"

int
ls_device_properties(hipDeviceProp_t devices[LS_MAX_DEVICES])
{
    /* For its message: the runtime would take a bad list for no devices. */
    const struct ls_profile *profiles[LS_MAX_DEVICES];
    ls_configured_devices(LS_AMD, profiles);

    int count = 0;
    hipError_t error = hipGetDeviceCount(&count);
    if (error == hipErrorNoDevice)
        return 0;
    for (int i = 0; i < count && error == hipSuccess; i++)
        error = hipGetDeviceProperties(&devices[i], i);
    if (error != hipSuccess)
        ls_die("the runtime cannot describe its devices: %s", hipGetErrorString(error));
    return count;
}
