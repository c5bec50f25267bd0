/* hsa.c: the two calls of AMD's lower runtime by which programs, TVM among them, ask whether there
 * is a GPU before they use HIP. There is no header and no name to link by, since the rest of HSA
 * deals in machine code and hardware queues. */
#include "runtime/core/device.h"

enum { SUCCESS = 0, OUT_OF_RESOURCES = 0x1008, NOT_INITIALIZED = 0x100b };

static atomic_uint users;

int
hsa_init(void)
{
    int count;
    if (ls_device_count(&count) != LS_OK)
        return OUT_OF_RESOURCES;
    users++;
    return SUCCESS;
}

int
hsa_shut_down(void)
{
    for (unsigned int seen = users; seen > 0;) {
        if (atomic_compare_exchange_weak(&users, &seen, seen - 1))
            return SUCCESS;
    }
    return NOT_INITIALIZED;
}
