/* measures.c: figures and phrases that the summary and the page both use. */
#include "tools/profile/profile.h"

#include <inttypes.h>

/* A line is pointed out if it wastes this share of its own work, and of its kernel's. */
#define OWN_SHARE 0.15
#define KERNEL_SHARE 0.02

struct ls_cost
ls_cost_in(const struct ls_counts *counts, bool shared)
{
    struct ls_cost cost = counts->traffic[shared ? LS_SHARED_LOADS : LS_GLOBAL_LOADS];
    ls_add_cost(&cost, counts->traffic[shared ? LS_SHARED_STORES : LS_GLOBAL_STORES]);
    return cost;
}

double
ls_active_percent(const struct ls_counts *counts, const struct ls_profile *device)
{
    double most = (double)counts->instructions * device->warp_size;
    double active = (double)counts->lane_instructions;
    return active < most ? 100 * active / most : 100;
}

struct work {
    double all, needed;
};

static struct work
work_of(enum ls_concern concern, const struct ls_counts *counts, const struct ls_profile *device)
{
    if (concern == LS_IDLE_LANES)
        return (struct work){(double)counts->instructions * device->warp_size,
                             (double)counts->lane_instructions};
    if (concern == LS_COLLIDING_ATOMICS)
        return (struct work){(double)counts->atomics,
                             (double)(counts->atomics - counts->colliding_atomics)};
    struct ls_cost cost = ls_cost_in(counts, concern == LS_BANK_CONFLICTS);
    return (struct work){(double)cost.transactions, (double)cost.fewest};
}

char *
ls_describe_concern(enum ls_concern concern, const struct ls_kernel_profile *kernel,
                    const struct ls_line *line)
{
    struct work own = work_of(concern, &line->counts, kernel->device);
    double waste = own.all - own.needed;
    if (waste <= OWN_SHARE * own.all ||
        waste <= KERNEL_SHARE * work_of(concern, &kernel->counts, kernel->device).all)
        return NULL;
    switch (concern) {
    case LS_IDLE_LANES:
        return ls_format("only %.0f%% of the lanes are active", 100 * own.needed / own.all);
    case LS_SCATTERED_ACCESS:
        return ls_format("%.1f times the fewest global transactions", own.all / own.needed);
    case LS_BANK_CONFLICTS:
        return ls_format("bank conflicts take %.1f times the fewest passes", own.all / own.needed);
    default:
        return ls_format("%.1f lanes of a warp queue for each address", own.all / own.needed);
    }
}

char *
ls_describe_shape(const struct ls_shape *shape)
{
    return ls_format("%.0f%%%s%s, for blocks of (%u,%u,%u) with %s shared bytes",
                     100.0 * shape->resident_warps / shape->most_warps,
                     shape->limit ? ", limited by " : "", shape->limit ? shape->limit : "",
                     shape->block[0], shape->block[1], shape->block[2],
                     ls_count_text(shape->shared_bytes));
}

char *
ls_describe_stream(const struct ls_run_profile *profile, const struct ls_span *span)
{
    const struct ls_span_record *record = span->record;
    return ls_format("%sdevice %u, stream %" PRIu64,
                     profile->has_several_processes ? ls_format("process %u, ", record->process)
                                                    : "",
                     record->device, record->stream);
}

const char *
ls_line_text(const struct ls_source *source, uint32_t number)
{
    return number > 0 && number <= source->lines.count ? source->lines.items[number - 1] : NULL;
}

char *
ls_count_text(uint64_t count)
{
    return count < 1000
               ? ls_format("%u", (unsigned)count)
               : ls_format("%s,%03u", ls_count_text(count / 1000), (unsigned)(count % 1000));
}
