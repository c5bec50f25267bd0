/* virtual_memory.h: addresses and physical memory, managed apart. Mappings of one piece of physical
 * memory really share their pages, and an access without the right really faults. */
#ifndef LS_VIRTUAL_MEMORY_H
#define LS_VIRTUAL_MEMORY_H

#include "base/util.h"
#include "runtime/core/pool.h"

/* Of all sizes and addresses here. */
#define LS_GRANULARITY LS_PAGE_BYTES

struct ls_physical_options {
    int device;
    bool exportable;
    bool on_host;    /* so the host can always reach its mappings */
    uint32_t traits; /* the vendor's, kept to be reported */
};

/* `wanted` is only a hint. */
ls_status ls_address_reserve(size_t size, size_t alignment, void *wanted, void **address);
ls_status ls_address_free(void *address, size_t size);

/* Finds the reservation that holds an address. */
bool ls_address_find(const void *address, char **base, size_t *size);

ls_status ls_physical_create(size_t size, struct ls_physical_options options, ls_handle *handle);
ls_status ls_physical_get_options(ls_handle handle, struct ls_physical_options *options);
ls_status ls_physical_size(ls_handle handle, size_t *size);

/* The memory lasts until each create, import and retain has its release, and it is unmapped. */
ls_status ls_physical_retain(const void *address, ls_handle *handle);
ls_status ls_physical_release(ls_handle handle);

/* The caller closes the descriptor. */
ls_status ls_physical_export(ls_handle handle, int *file);
ls_status ls_physical_import(const struct ls_device *device, int file, ls_handle *handle);

/* No device has access to a new mapping. */
ls_status ls_mapping_create(void *address, size_t size, ls_handle physical);

/* These two take one whole mapping or several in a row. Unmapping waits for all devices. */
ls_status ls_mapping_destroy(void *address, size_t size);
ls_status ls_mapping_set_access(void *address, size_t size, int device, enum ls_access access);

/* Unmaps what is mapped in a range of reserved addresses, if none of it reaches beyond. */
ls_status ls_mapping_clear(void *address, size_t size);

ls_status ls_mapping_get_options(const void *address, struct ls_physical_options *options);
ls_status ls_mapping_get_access(const void *address, int device, enum ls_access *access);

#endif
