/* share.h: a region's way to another process of the same user.
 *
 * A ticket names the exporter's file descriptor, and the importer opens that through /proc. So it
 * is plain bytes that any channel can carry, and it is good while the exporter keeps the region. */
#ifndef LS_SHARE_H
#define LS_SHARE_H

#include "runtime/core/region.h"

enum { LS_TICKET_BYTES = 64 };

/* What a ticket is for. One kind is not accepted as another. */
enum ls_ticket_kind { LS_TICKET_MEMORY = 1, LS_TICKET_POOL_MEMORY, LS_TICKET_EVENT };

/* The part of the region that a ticket stands for. */
struct ls_shared_range {
    uint64_t size, offset;
    uint64_t pool; /* the identity of the pool that it is from, or 0 */
};

/* The region must be shared already. */
ls_status ls_ticket_write(const struct ls_region *region, enum ls_ticket_kind kind,
                          struct ls_shared_range range, void *ticket);

bool ls_ticket_is_from_this_process(const void *ticket);

ls_status ls_ticket_open(const void *ticket, enum ls_ticket_kind kind, struct ls_region **region,
                         struct ls_shared_range *range);

#endif
