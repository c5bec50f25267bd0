/* pool_share.h: pools and their allocations, shared between processes. A pool travels as a file
 * descriptor, and each allocation as a ticket of share.h. */
#ifndef LS_POOL_SHARE_H
#define LS_POOL_SHARE_H

#include "runtime/core/device.h"

/* The caller closes the descriptor. */
ls_status ls_pool_export(ls_handle pool, int *file);
ls_status ls_pool_import(const struct ls_device *device, int file, ls_handle *pool);

ls_status ls_pool_export_pointer(const void *pointer, void *ticket);

/* The importer frees the pointer as it would any other. */
ls_status ls_pool_import_pointer(ls_handle pool, const void *ticket, void **pointer);

#endif
