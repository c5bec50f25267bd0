/* identity.c: a device's numbers follow from its slot, so hiding others does not change them. */
#include "runtime/core/identity.h"

#include <stdio.h>
#include <string.h>

int
ls_device_pci_bus(const struct ls_device *device)
{
    return device->slot + 1;
}

/* As AMD's do, it consists of 16 hexadecimal digits. */
void
ls_device_uuid(const struct ls_device *device, char uuid[LS_UUID_BYTES])
{
    char text[LS_UUID_BYTES + 1];
    snprintf(text, sizeof text, "10c857e9%08x", (unsigned)device->slot);
    memcpy(uuid, text, LS_UUID_BYTES);
}

ls_status
ls_device_pci_id(const struct ls_device *device, char *id, int length)
{
    enum { ID_BYTES = sizeof "0000:00:00.0" };
    LS_REQUIRE(id);
    if (length > 0)
        snprintf(id, (size_t)length, "0000:%02x:00.0", (unsigned)ls_device_pci_bus(device));
    if (length < ID_BYTES)
        return ls_fail(LS_INVALID_VALUE, "the id needs %d bytes, not %d", ID_BYTES, length);
    return LS_OK;
}

ls_status
ls_device_name(const struct ls_device *device, enum ls_vendor vendor, char *name, int length)
{
    LS_REQUIRE(name);
    if (length <= 0)
        return ls_fail(LS_INVALID_VALUE, "the length is %d", length);
    snprintf(name, (size_t)length, "%s", device->profiles[vendor]->name);
    return LS_OK;
}
