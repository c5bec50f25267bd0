/* copy.c: checks the memory that a copy or a fill touches, and decides whether its call waits. */
#include "runtime/core/copy.h"

#include "base/mapped.h"
#include "base/util.h"
#include "runtime/core/box.h"
#include "runtime/core/capture.h"
#include "runtime/core/memory_rules.h"
#include "runtime/core/observer.h"

/* The most pageable memory that an asynchronous copy sets aside so as not to wait. */
#define MAX_STAGED_BYTES (4 * LS_MIB)

static ls_status
check_pageable(const void *address, size_t size)
{
    char where[128];
    if (ls_region_is_near(address) &&
        ls_allocation_describe((uintptr_t)address, where, sizeof where))
        return ls_fail(LS_INVALID_VALUE, "%p is in no allocation: it is at %s", address, where);
    if (ls_region_is_near(address))
        return ls_fail(LS_INVALID_VALUE, "%p is in no allocation; it may have been freed", address);
    if (!ls_is_mapped(address, size))
        return ls_fail(LS_INVALID_VALUE, "the %zu bytes at %p are not all memory of this process",
                       size, address);
    return LS_OK;
}

/* A range may run on from one mapping into the next, but not out of any other allocation. */
static ls_status
check_allocated(const struct ls_device *device, const char *address, size_t size, bool writes,
                struct ls_allocation part)
{
    for (;;) {
        if ((writes ? part.no_write : part.no_read) >> device->ordinal & 1)
            return ls_fail(LS_NO_ACCESS, "device %d has no right to %s the memory at %p",
                           device->ordinal, writes ? "write" : "read", (void *)part.base);
        char *end = part.base + part.size;
        if (size <= (size_t)(end - address))
            return LS_OK;

        struct ls_allocation next;
        if (part.source != LS_FROM_MAPPING || !ls_allocation_find(end, &next) ||
            next.source != LS_FROM_MAPPING)
            return ls_fail(LS_INVALID_VALUE,
                           "%zu bytes at offset %td run past the end of %s %zu-byte allocation",
                           size, address - part.base, ls_article(part.size), part.size);
        part = next;
    }
}

ls_status
ls_memory_check(const struct ls_device *device, const void *address, size_t size, bool writes,
                struct ls_allocation *found)
{
    *found = (struct ls_allocation){0};
    if (!address)
        return ls_fail(LS_INVALID_VALUE, "the %s is NULL", writes ? "destination" : "source");
    ls_status status = ls_allocation_hold(address, found)
                           ? check_allocated(device, address, size, writes, *found)
                           : check_pageable(address, size);
    if (status == LS_INVALID_VALUE)
        LS_OBSERVE(refused, address, size, writes ? LS_USE_WRITE : LS_USE_READ);
    return status;
}

static ls_status
check_box(const struct ls_device *device, struct ls_place place, struct ls_extent extent,
          bool writes, struct ls_allocation *found)
{
    size_t span, slice_span;
    if (!ls_box_span(place, extent, &span))
        return ls_fail(LS_INVALID_VALUE, "the size of the box overflows");
    if ((extent.height > 1 || extent.depth > 1) && place.pitch < extent.width)
        return ls_fail(LS_INVALID_VALUE, "the pitch, %zu, is less than the width, %zu", place.pitch,
                       extent.width);
    ls_box_span(place, (struct ls_extent){extent.width, extent.height, 1}, &slice_span);
    if (extent.depth > 1 && place.slice < slice_span)
        return ls_fail(LS_INVALID_VALUE, "%zu rows do not fit in a slice of %zu bytes",
                       extent.height, place.slice);
    return ls_memory_check(device, place.address, span, writes, found);
}

/* Only the device can see plain device memory, and its later work is ordered anyway. */
static bool
host_can_see(const struct ls_allocation *allocation)
{
    return allocation->kind != LS_MEMORY_DEVICE || allocation->synchronous || allocation->coherent;
}

static unsigned
device_bit(const struct ls_allocation *allocation)
{
    return allocation->kind == LS_MEMORY_DEVICE ? 1U << allocation->device : 0;
}

static ls_status
keep_if_good(struct ls_command *command, ls_status status)
{
    if (status != LS_OK)
        ls_command_clear(command);
    return status;
}

ls_status
ls_copy_command(const struct ls_device *device, const struct ls_copy *copy,
                struct ls_command *command)
{
    bool empty = ls_box_is_empty(copy->extent);
    ls_command_init(command, empty ? LS_COMMAND_NOTHING : LS_COMMAND_COPY);
    if (empty)
        return LS_OK;

    struct ls_allocation to = {0}, from = {0};
    ls_status status = check_box(device, copy->to, copy->extent, true, &to);
    if (status == LS_OK)
        status = check_box(device, copy->from, copy->extent, false, &from);
    command->copy = *copy;
    command->copy.to_kind = to.kind;
    command->copy.from_kind = from.kind;
    command->copy.devices = device_bit(&to) | device_bit(&from);
    command->holds[0] = to.backing;
    command->holds[1] = from.backing;
    command->synchronous = host_can_see(&to) || host_can_see(&from);
    return keep_if_good(command, status);
}

ls_status
ls_copy_check_direction(struct ls_command *command, bool to_device, bool from_device)
{
    const struct ls_copy *copy = &command->copy;
    if (command->kind != LS_COMMAND_COPY)
        return LS_OK;
    bool wrong_to = to_device && copy->to_kind == LS_MEMORY_PAGEABLE;
    if (!wrong_to && !(from_device && copy->from_kind == LS_MEMORY_PAGEABLE))
        return LS_OK;
    return keep_if_good(command, ls_fail(LS_INVALID_VALUE, "the %s, %p, is not device memory",
                                         wrong_to ? "destination" : "source",
                                         (void *)(wrong_to ? copy->to : copy->from).address));
}

ls_status
ls_fill_command(const struct ls_device *device, const struct ls_fill *fill,
                struct ls_command *command)
{
    bool empty = ls_box_is_empty(fill->extent);
    ls_command_init(command, empty ? LS_COMMAND_NOTHING : LS_COMMAND_FILL);
    if (empty)
        return LS_OK;

    struct ls_allocation to = {0};
    ls_status status = check_box(device, fill->to, fill->extent, true, &to);
    if (status == LS_OK && to.kind == LS_MEMORY_PAGEABLE)
        status = ls_fail(LS_INVALID_VALUE, "%p is pageable host memory, which cannot be filled",
                         (void *)fill->to.address);
    if (status == LS_OK && to.pitch && to.pitch == fill->to.pitch && fill->extent.height > to.rows)
        status = ls_fail(LS_INVALID_VALUE, "%zu rows are more than the %zu that were allocated",
                         fill->extent.height, to.rows);
    command->fill = *fill;
    command->holds[0] = to.backing;
    command->synchronous =
        host_can_see(&to) || (fill->to.address != to.base && ls_memory_rules()->inner_fill_waits);
    return keep_if_good(command, status);
}

/* The caller may reuse pageable memory as soon as the call returns, so a copy from it must be
 * done by then, or have its source set aside. */
static bool
stage_source(struct ls_stream *stream, struct ls_command *command)
{
    const struct ls_copy *copy = &command->copy;
    size_t bytes = ls_box_bytes(copy->extent);
    bool is_for_device =
        copy->to_kind == LS_MEMORY_DEVICE ||
        (copy->to_kind == LS_MEMORY_MANAGED && ls_memory_rules()->stages_for_managed);
    if (!is_for_device || bytes > MAX_STAGED_BYTES || ls_stream_is_idle(stream))
        return false;
    void *staged = ls_command_reserve(command, bytes, 1);
    if (staged)
        ls_box_copy(ls_box_packed(staged, copy->extent), copy->from, copy->extent);
    return staged != NULL;
}

static bool
is_pinned(enum ls_memory_kind kind)
{
    return kind == LS_MEMORY_PINNED || kind == LS_MEMORY_REGISTERED;
}

static enum ls_submit
choose_when(struct ls_stream *stream, struct ls_command *command, enum ls_call_style style)
{
    if (style == LS_CALL_BLOCKING)
        return command->synchronous ? LS_SUBMIT_WAIT : LS_SUBMIT_EAGER;
    if (command->kind != LS_COMMAND_COPY || style == LS_CALL_DEFERRED)
        return LS_SUBMIT_LATER;
    if (command->copy.to_kind == LS_MEMORY_PAGEABLE)
        return LS_SUBMIT_WAIT;
    if (is_pinned(command->copy.to_kind) && is_pinned(command->copy.from_kind) &&
        ls_memory_rules()->pinned_copy_waits)
        return LS_SUBMIT_WAIT;
    bool reads_now = style == LS_CALL_READS_NOW ? command->copy.from_kind != LS_MEMORY_DEVICE
                                                : command->copy.from_kind == LS_MEMORY_PAGEABLE;
    return reads_now && !stage_source(stream, command) ? LS_SUBMIT_LINGER : LS_SUBMIT_LATER;
}

/* The null stream's rules reach to the other devices whose memory a copy touches. AMD's runtime
 * even hands a copy that touches none of the stream's device to the owner's null stream, so that
 * stream's later work waits for it. */
static ls_status
submit_across_devices(struct ls_stream *stream, struct ls_command *command,
                      enum ls_call_style style)
{
    unsigned others = command->copy.devices & ~(1U << stream->device->ordinal);
    bool is_handed_over = others == command->copy.devices && !stream->options.non_blocking;
    for (unsigned left = others; left; left &= left - 1)
        LS_TRY(keep_if_good(command, ls_stream_apply_null_rules(stream, __builtin_ctz(left))));

    struct ls_fence done;
    command->synchronous = true;
    LS_TRY(ls_stream_submit(stream, command, choose_when(stream, command, style), &done));
    return is_handed_over ? ls_stream_follow(ls_stream_null(__builtin_ctz(others)), done) : LS_OK;
}

ls_status
ls_transfer_submit(struct ls_stream *stream, struct ls_command *command, enum ls_call_style style)
{
    if (command->kind == LS_COMMAND_NOTHING)
        return LS_OK;
    if (ls_is_capturing(stream))
        return ls_capture_command(stream, command);
    if (style == LS_CALL_BLOCKING)
        LS_TRY(keep_if_good(command, ls_capture_check_blocking_call(stream)));
    if (command->kind == LS_COMMAND_COPY &&
        command->copy.devices & ~(1U << stream->device->ordinal))
        return submit_across_devices(stream, command, style);
    return ls_stream_submit(stream, command, choose_when(stream, command, style), NULL);
}
