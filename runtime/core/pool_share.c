/* pool_share.c: each block of a shareable pool has a file of its own, so the pool's file holds no
 * memory. It says which pool it is, and which devices had access at the export. */
#include "runtime/core/pool_share.h"

#include "runtime/core/memory.h"
#include "runtime/core/pool.h"
#include "runtime/core/share.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define SIGNATURE "lockstep pool, version 2"

struct description {
    char signature[sizeof SIGNATURE];
    unsigned char access[LS_MAX_DEVICES];
    uint64_t identity;
};

static ls_status
shareable_options(ls_handle pool, struct ls_pool_options *options)
{
    LS_TRY(ls_pool_get_options(pool, options));
    return options->shareable ? LS_OK
                              : ls_fail(LS_INVALID_VALUE, "the pool was not made to be shared");
}

ls_status
ls_pool_export(ls_handle pool, int *file)
{
    LS_REQUIRE(file);
    struct ls_pool_options options;
    LS_TRY(shareable_options(pool, &options));
    struct description description;
    memset(&description, 0, sizeof description); /* with its padding */
    memcpy(description.signature, SIGNATURE, sizeof SIGNATURE);
    description.identity = options.identity;
    for (int i = 0; i < LS_MAX_DEVICES; i++) {
        enum ls_access access;
        LS_TRY(ls_pool_get_access(pool, i, &access));
        description.access[i] = (unsigned char)access;
    }

    int made = memfd_create("lockstep-pool", MFD_CLOEXEC);
    if (made < 0 || write(made, &description, sizeof description) != sizeof description) {
        ls_set_reason("the pool's file could not be made: %s", strerror(errno));
        if (made >= 0)
            close(made);
        return LS_SYSTEM_ERROR;
    }
    *file = made;
    return LS_OK;
}

ls_status
ls_pool_import(const struct ls_device *device, int file, ls_handle *pool)
{
    struct description description;
    if (pread(file, &description, sizeof description, 0) != sizeof description ||
        memcmp(description.signature, SIGNATURE, sizeof SIGNATURE) != 0)
        return ls_fail(LS_INVALID_VALUE, "the file descriptor %d is not that of a pool", file);

    struct ls_pool_options options = {.device = device->ordinal,
                                      .shareable = true,
                                      .kind = LS_MEMORY_DEVICE,
                                      .imported = true,
                                      .identity = description.identity};
    LS_TRY(ls_pool_create(options, pool));
    for (int i = 0; i < LS_MAX_DEVICES; i++)
        if (description.access[i] == LS_ACCESS_READ ||
            description.access[i] == LS_ACCESS_READ_WRITE)
            LS_TRY(ls_pool_set_access(*pool, i, description.access[i]));
    return LS_OK;
}

ls_status
ls_pool_export_pointer(const void *pointer, void *ticket)
{
    LS_REQUIRE(pointer);
    LS_REQUIRE(ticket);
    struct ls_allocation allocation = {0};
    ls_allocation_hold(pointer, &allocation);
    LS_SCOPED struct ls_object *backing = allocation.backing;
    const struct ls_region *region = (struct ls_region *)backing;
    if (allocation.source != LS_FROM_POOL || !ls_region_is_shared(region))
        return ls_fail(LS_INVALID_VALUE, "%p is not from a pool that was made to be shared",
                       pointer);
    struct ls_pool_options options;
    LS_TRY(ls_pool_get_options(allocation.pool, &options));
    struct ls_shared_range range = {.size = allocation.size, .pool = options.identity};
    return ls_ticket_write(region, LS_TICKET_POOL_MEMORY, range, ticket);
}

ls_status
ls_pool_import_pointer(ls_handle pool, const void *ticket, void **pointer)
{
    LS_REQUIRE(pointer);
    LS_REQUIRE(ticket);
    struct ls_pool_options options;
    LS_TRY(shareable_options(pool, &options));
    LS_SCOPED struct ls_region *region = NULL;
    struct ls_shared_range range;
    LS_TRY(ls_ticket_open(ticket, LS_TICKET_POOL_MEMORY, &region, &range));
    if (range.pool != options.identity)
        return ls_fail(LS_INVALID_VALUE, "the allocation is from another pool");
    struct ls_allocation wanted = {
        .size = range.size, .kind = LS_MEMORY_DEVICE, .device = options.device};
    return ls_memory_adopt(region, wanted, pointer);
}
