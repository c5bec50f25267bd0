/* stream_value.c: anything may write the word, so a wait has to poll it. */
#include "runtime/core/stream_value.h"

#include "base/util.h"
#include "runtime/core/copy.h"
#include "runtime/core/list.h"

enum { FIRST_PAUSE_NS = 1000, LONGEST_PAUSE_NS = 500 * 1000 };

static bool
is_satisfied(const struct ls_stream_value *work)
{
    uint64_t word = work->bytes == 4 ? __atomic_load_n((uint32_t *)work->address, __ATOMIC_ACQUIRE)
                                     : __atomic_load_n((uint64_t *)work->address, __ATOMIC_ACQUIRE);
    word &= work->mask;
    int64_t lead = work->bytes == 4 ? (int32_t)(word - work->value) : (int64_t)(word - work->value);
    switch (work->operation) {
    case LS_VALUE_WAIT_AT_LEAST:
        return word >= work->value;
    case LS_VALUE_WAIT_EQUAL:
        return word == work->value;
    case LS_VALUE_WAIT_ANY_SET:
        return (word & work->value) != 0;
    case LS_VALUE_WAIT_UNEQUAL:
        return word != work->value;
    case LS_VALUE_WAIT_NOT_BEHIND:
        return lead >= 0;
    case LS_VALUE_WAIT_AHEAD:
        return lead > 0;
    case LS_VALUE_WAIT_BEHIND:
        return lead < 0;
    case LS_VALUE_WAIT_NOT_AHEAD:
        return lead <= 0;
    default:
        return (~(word | work->value) & work->mask) != 0;
    }
}

/* After a fault the kernel that was to write the word may never run. */
static void
wait_for_value(const struct ls_stream_value *work, const struct ls_device *device)
{
    size_t pause_ns = FIRST_PAUSE_NS;
    while (!is_satisfied(work) && atomic_load(&device->fault) == LS_OK) {
        nanosleep(&(struct timespec){.tv_nsec = (long)pause_ns}, NULL);
        pause_ns = ls_min(2 * pause_ns, LONGEST_PAUSE_NS);
    }
}

static void
write_value(const struct ls_stream_value *work)
{
    if (work->bytes == 4)
        __atomic_store_n((uint32_t *)work->address, (uint32_t)work->value, __ATOMIC_RELEASE);
    else
        __atomic_store_n((uint64_t *)work->address, work->value, __ATOMIC_RELEASE);
}

static void
run_all(const struct ls_command *command, struct ls_device *device)
{
    const struct ls_stream_value *works = ls_command_payload(command);
    for (size_t i = 0; i < command->payload_bytes / sizeof *works; i++) {
        if (works[i].operation == LS_VALUE_WRITE)
            write_value(&works[i]);
        else
            wait_for_value(&works[i], device);
    }
}

/* Keeps the memory of a command's words in place. */
struct backings {
    struct ls_object object;
    struct ls_list list;
};

static void
finish_backings(void *object)
{
    struct ls_list *list = &((struct backings *)object)->list;
    for (size_t i = 0; i < list->count; i++)
        ls_release(list->items[i]);
    ls_list_clear(list);
}

static ls_status
hold_word(struct ls_device *device, const struct ls_stream_value *work, struct backings *backings)
{
    LS_REQUIRE(work->address);
    struct ls_allocation allocation;
    ls_status status = ls_memory_check(device, work->address, work->bytes,
                                       work->operation == LS_VALUE_WRITE, &allocation);
    LS_SCOPED struct ls_object *backing = allocation.backing;
    LS_TRY(status);
    if (allocation.kind == LS_MEMORY_PAGEABLE)
        return ls_fail(LS_INVALID_VALUE, "%p is pageable host memory", work->address);
    if ((uintptr_t)work->address % work->bytes)
        return ls_fail(LS_INVALID_VALUE, "%p is not aligned to %zu bytes", work->address,
                       work->bytes);
    LS_TRY(ls_list_append(&backings->list, backing));
    ls_retain(backing);
    return LS_OK;
}

ls_status
ls_stream_values_command(struct ls_device *device, const struct ls_stream_value *works,
                         size_t count, struct ls_command *command)
{
    static const struct ls_class backings_class = {"memory of words", finish_backings};
    ls_command_init(command, LS_COMMAND_NOTHING);
    LS_SCOPED struct backings *backings = ls_object_create(&backings_class, sizeof *backings);
    if (!backings)
        return ls_fail_no_memory();
    for (size_t i = 0; i < count; i++)
        LS_TRY(hold_word(device, &works[i], backings));
    return ls_command_init_action(command, (struct ls_action){.run = run_all}, works,
                                  count * sizeof *works, backings);
}

ls_status
ls_stream_value_submit(ls_handle stream, const struct ls_stream_value *work)
{
    LS_REQUIRE(work->address);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(stream, &self));
    struct ls_command command;
    LS_TRY(ls_stream_values_command(self->device, work, 1, &command));
    return ls_stream_submit(self, &command, LS_SUBMIT_LATER, NULL);
}
