/* devices.h: the devices that a program started from here would find, without starting the runtime.
 */
#ifndef LS_TOOL_DEVICES_H
#define LS_TOOL_DEVICES_H

#include "base/profile.h"

/* What the devices of LOCKSTEP_DEVICES are to a vendor's API, or else its default one. Returns how
 * many. Exits if the list is bad. */
size_t ls_configured_devices(enum ls_vendor vendor,
                             const struct ls_profile *devices[LS_MAX_DEVICES]);

/* The same, but a device of another vendor stays as it is named. */
size_t ls_named_devices(enum ls_vendor vendor, const struct ls_profile *devices[LS_MAX_DEVICES]);

#endif
