/* stream_value.c: anything may write the word, so a wait has to poll it. */
#include "runtime/core/stream_value.h"

#include "runtime/core/copy.h"
#include "runtime/core/util.h"

enum { FIRST_PAUSE_NS = 1000, LONGEST_PAUSE_NS = 500 * 1000 };

static bool
is_satisfied(const struct ls_stream_value *work)
{
    uint64_t word = work->bytes == 4 ? __atomic_load_n((uint32_t *)work->address, __ATOMIC_ACQUIRE)
                                     : __atomic_load_n((uint64_t *)work->address, __ATOMIC_ACQUIRE);
    word &= work->mask;
    switch (work->operation) {
    case LS_VALUE_WAIT_AT_LEAST:
        return word >= work->value;
    case LS_VALUE_WAIT_EQUAL:
        return word == work->value;
    case LS_VALUE_WAIT_ANY_SET:
        return (word & work->value) != 0;
    default:
        return (~(word | work->value) & work->mask) != 0;
    }
}

/* After a fault the kernel that was to write the word may never run. */
static void
wait_for_value(const struct ls_command *command, struct ls_device *device)
{
    size_t pause_ns = FIRST_PAUSE_NS;
    while (!is_satisfied(ls_command_payload(command)) && atomic_load(&device->fault) == LS_OK) {
        nanosleep(&(struct timespec){.tv_nsec = (long)pause_ns}, NULL);
        pause_ns = ls_min(2 * pause_ns, LONGEST_PAUSE_NS);
    }
}

static void
write_value(const struct ls_command *command, struct ls_device *device)
{
    (void)device;
    const struct ls_stream_value *work = ls_command_payload(command);
    if (work->bytes == 4)
        __atomic_store_n((uint32_t *)work->address, (uint32_t)work->value, __ATOMIC_RELEASE);
    else
        __atomic_store_n((uint64_t *)work->address, work->value, __ATOMIC_RELEASE);
}

ls_status
ls_stream_value_submit(ls_handle stream, const struct ls_stream_value *work)
{
    LS_REQUIRE(work->address);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(stream, &self));

    bool writes = work->operation == LS_VALUE_WRITE;
    struct ls_allocation allocation;
    ls_status status =
        ls_memory_check(self->device, work->address, work->bytes, writes, &allocation);
    LS_SCOPED struct ls_object *backing = allocation.backing;
    LS_TRY(status);
    if (allocation.kind == LS_MEMORY_PAGEABLE)
        return ls_fail(LS_INVALID_VALUE, "%p is pageable host memory", work->address);
    if ((uintptr_t)work->address % work->bytes)
        return ls_fail(LS_INVALID_VALUE, "%p is not aligned to %zu bytes", work->address,
                       work->bytes);

    struct ls_command command;
    struct ls_action action = {.run = writes ? write_value : wait_for_value};
    LS_TRY(ls_command_init_action(&command, action, work, sizeof *work, backing));
    return ls_stream_submit(self, &command, LS_SUBMIT_LATER, NULL);
}
