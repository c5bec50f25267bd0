/* devices.h: the devices that a program started from here would find, without starting the runtime.
 */
#ifndef LS_TOOL_DEVICES_H
#define LS_TOOL_DEVICES_H

#include "runtime/core/profile.h"

/* Those of LOCKSTEP_DEVICES, or else the default one. Returns how many. Exits if the list is bad.
 */
size_t ls_configured_devices(const struct ls_profile *devices[LS_MAX_DEVICES]);

#endif
