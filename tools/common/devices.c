/* devices.c: reads LOCKSTEP_DEVICES for the command-line programs. */
#include "tools/common/devices.h"

#include "tools/common/tool.h"

size_t
ls_configured_devices(const struct ls_profile *devices[LS_MAX_DEVICES])
{
    size_t count;
    const char *list = ls_setting("LOCKSTEP_DEVICES");
    if (!list) {
        devices[0] = ls_profiles(&count);
        return 1;
    }

    char error[256];
    count = ls_profile_parse(list, devices, error, sizeof error);
    if (count == 0)
        ls_die("LOCKSTEP_DEVICES: %s", error);
    return count;
}
