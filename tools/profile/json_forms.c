/* json_forms.c: the profile for programs: the counts, and a trace in Chrome's format, which
 * Perfetto opens. */
#include "base/json.h"
#include "tools/profile/profile.h"

enum { COUNTS_VERSION = 1 };

static void
write_count(struct ls_json *json, const char *key, uint64_t count)
{
    ls_json_integer(json, key, (long long)count);
}

static void
write_counts(struct ls_json *json, const struct ls_counts *counts)
{
    static const char *const names[] = {"global_loads", "global_stores", "shared_loads",
                                        "shared_stores"};
    write_count(json, "instructions", counts->instructions);
    write_count(json, "lane_instructions", counts->lane_instructions);
    write_count(json, "barriers", counts->barriers);
    write_count(json, "atomics", counts->atomics);
    write_count(json, "colliding_atomics", counts->colliding_atomics);
    for (int i = 0; i < LS_TRAFFIC_COUNT; i++) {
        ls_json_open(json, names[i], '{');
        write_count(json, "requests", counts->traffic[i].requests);
        write_count(json, "transactions", counts->traffic[i].transactions);
        write_count(json, "fewest", counts->traffic[i].fewest);
        ls_json_close(json, '}');
    }
}

static void
write_kernel(struct ls_json *json, const struct ls_kernel_profile *kernel)
{
    ls_json_open(json, NULL, '{');
    ls_json_string(json, "name", kernel->name);
    ls_json_string(json, "device", kernel->device->architecture);
    write_count(json, "warp_size", kernel->device->warp_size);
    write_count(json, "transaction_bytes", kernel->device->transaction_bytes);
    write_counts(json, &kernel->counts);

    ls_json_open(json, "shapes", '[');
    for (const struct ls_shape *shape = kernel->shapes;
         shape < kernel->shapes + kernel->shape_count; shape++) {
        ls_json_open(json, NULL, '{');
        ls_json_triple(json, "block", shape->block);
        write_count(json, "shared_bytes", shape->shared_bytes);
        write_count(json, "launches", shape->launches);
        write_count(json, "blocks", shape->blocks);
        write_count(json, "resident_warps", shape->resident_warps);
        write_count(json, "most_warps", shape->most_warps);
        ls_json_close(json, '}');
    }
    ls_json_close(json, ']');

    ls_json_open(json, "lines", '[');
    for (size_t i = 0; i < kernel->line_count; i++) {
        ls_json_open(json, NULL, '{');
        ls_json_string(json, "file", kernel->lines[i].source->path);
        write_count(json, "line", kernel->lines[i].number);
        write_counts(json, &kernel->lines[i].counts);
        ls_json_close(json, '}');
    }
    ls_json_close(json, ']');
    ls_json_close(json, '}');
}

void
ls_write_counts(FILE *out, const struct ls_run_profile *profile)
{
    struct ls_json json = {.out = out, .lines = 4};
    ls_json_open(&json, NULL, '{');
    ls_json_string(&json, "format", "lockstep-profile");
    ls_json_integer(&json, "version", COUNTS_VERSION);
    ls_json_boolean(&json, "complete", !profile->is_incomplete);
    ls_json_open(&json, "kernels", '[');
    for (size_t i = 0; i < profile->kernel_count; i++)
        write_kernel(&json, &profile->kernels[i]);
    ls_json_close(&json, ']');
    ls_json_close(&json, '}');
}

static void
open_event(struct ls_json *json, const char *phase, const char *name, const struct ls_span *span)
{
    ls_json_open(json, NULL, '{');
    ls_json_string(json, "ph", phase);
    ls_json_string(json, "name", name);
    write_count(json, "pid", span->record->process);
    write_count(json, "tid", span->row + 1);
}

static void
write_span(struct ls_json *json, const struct ls_span *span)
{
    /* In whole microseconds, rounded so that a stream's spans still do not overlap. */
    uint64_t begin = (uint64_t)span->begin_us, end = (uint64_t)(span->begin_us + span->length_us);
    open_event(json, "X", span->name, span);
    ls_json_string(json, "cat", span->kernel ? "kernel" : "memory");
    write_count(json, "ts", begin);
    write_count(json, "dur", end - begin);
    ls_json_open(json, "args", '{');
    if (span->kernel) {
        ls_json_triple(json, "grid", span->record->grid);
        ls_json_triple(json, "block", span->kernel->block);
    } else {
        write_count(json, "bytes", span->record->bytes);
    }
    ls_json_close(json, '}');
    ls_json_close(json, '}');
}

void
ls_write_trace(FILE *out, const struct ls_run_profile *profile)
{
    struct ls_json json = {.out = out, .lines = 2};
    ls_json_open(&json, NULL, '{');
    ls_json_open(&json, "traceEvents", '[');
    for (size_t i = 0; i < profile->span_count; i++) {
        const struct ls_span *span = &profile->spans[i];
        if (i == 0 || span->row != span[-1].row) {
            open_event(&json, "M", "thread_name", span);
            ls_json_open(&json, "args", '{');
            ls_json_string(&json, "name", ls_describe_stream(profile, span));
            ls_json_close(&json, '}');
            ls_json_close(&json, '}');
        }
        write_span(&json, span);
    }
    ls_json_close(&json, ']');
    ls_json_close(&json, '}');
}
