/* identity.h: the numbers by which programs tell devices apart, and those of a GPU's hardware that
 * have no meaning here. All APIs report the same. */
#ifndef LS_IDENTITY_H
#define LS_IDENTITY_H

#include "runtime/core/device.h"

enum {
    LS_CLOCK_KHZ = 1000 * 1000, /* a kernel's clock counts nanoseconds */
    LS_BUS_BITS = 128,
    LS_L2_BYTES = 8 << 20,
    LS_UUID_BYTES = 16,
};

int ls_device_pci_bus(const struct ls_device *device);
void ls_device_uuid(const struct ls_device *device, char uuid[LS_UUID_BYTES]);

/* "0000:01:00.0". Too short a buffer is an error, but it gets as much as fits. */
ls_status ls_device_pci_id(const struct ls_device *device, char *id, int length);

/* As much of it as fits. */
ls_status ls_device_name(const struct ls_device *device, enum ls_vendor vendor, char *name,
                         int length);

#endif
