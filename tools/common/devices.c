/* devices.c: reads LOCKSTEP_DEVICES for the command-line programs. */
#include "tools/common/devices.h"

#include "tools/common/tool.h"

size_t
ls_named_devices(enum ls_vendor vendor, const struct ls_profile *devices[LS_MAX_DEVICES])
{
    const char *list = ls_setting("LOCKSTEP_DEVICES");
    if (!list) {
        devices[0] = ls_profile_default(vendor);
        return 1;
    }

    char error[256];
    size_t count = ls_profile_parse(list, devices, error, sizeof error);
    if (count == 0)
        ls_die("LOCKSTEP_DEVICES: %s", error);
    return count;
}

size_t
ls_configured_devices(enum ls_vendor vendor, const struct ls_profile *devices[LS_MAX_DEVICES])
{
    size_t count = ls_named_devices(vendor, devices);
    for (size_t i = 0; i < count; i++)
        if (devices[i]->vendor != vendor)
            devices[i] = ls_profile_default(vendor);
    return count;
}
