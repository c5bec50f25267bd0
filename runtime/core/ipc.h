/* ipc.h: device memory shared between processes. */
#ifndef LS_IPC_H
#define LS_IPC_H

#include "runtime/core/share.h"

/* The first export of an allocation waits for its device, because the pages have to move. */
ls_status ls_ipc_export(const void *pointer, void *ticket);

/* Gives the address that corresponds to the exported one. */
ls_status ls_ipc_open(const void *ticket, void **pointer);
ls_status ls_ipc_close(void *pointer);

#endif
