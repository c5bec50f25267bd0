/* external.c: imports file descriptors. Whoever is at their other end need not be Lockstep, so a
 * wait for a timeline polls its count. */
#include "runtime/core/external.h"

#include "base/util.h"
#include "runtime/core/front_end.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_PAUSE_NS = 1000, LONGEST_PAUSE_NS = 500 * 1000, FAULT_CHECK_MS = 100 };

/* Memory or a semaphore. */
struct import {
    struct ls_object object;
    int file;                 /* -1 until the import has succeeded */
    size_t size;              /* of memory */
    struct ls_region *counts; /* of a timeline */
};

static void
finish_import(void *object)
{
    struct import *self = object;
    ls_release(self->counts);
    if (self->file >= 0)
        close(self->file);
}

static const struct ls_class memory_class = {"external memory", finish_import};
static const struct ls_class semaphore_class = {"external semaphore", finish_import};

static ls_status
publish(const struct ls_class *type, int file, size_t size, struct ls_region *counts,
        ls_handle *handle)
{
    LS_SCOPED struct import *self = ls_object_create(type, sizeof *self);
    if (!self)
        return ls_fail_no_memory();
    self->file = -1;
    self->size = size;
    self->counts = ls_retain(counts);
    LS_TRY(ls_handle_publish(self, handle));
    self->file = file;
    return LS_OK;
}

static ls_status
acquire(ls_handle handle, const struct ls_class *type, struct import **self)
{
    return ls_handle_acquire(handle, type, self) == LS_OK ? LS_OK : LS_INVALID_VALUE;
}

static ls_status
retire(ls_handle handle, const struct ls_class *type)
{
    return ls_handle_retire(handle, type) == LS_OK ? LS_OK : LS_INVALID_VALUE;
}

static ls_status
map_at_least(int file, size_t size, struct ls_region **region)
{
    struct stat about;
    if (size == 0 || fstat(file, &about) != 0 || (size_t)about.st_size < size)
        return ls_fail(LS_INVALID_VALUE, "the file descriptor %d is not one of %zu bytes", file,
                       size);
    return ls_region_import(file, region);
}

/* Memory. Each buffer or array is a mapping of its own, so that their ranges may overlap. */

ls_status
ls_external_memory_import(int file, size_t size, ls_handle *handle)
{
    LS_SCOPED struct ls_region *trial = NULL;
    LS_TRY(map_at_least(file, size, &trial));
    return publish(&memory_class, file, size, NULL, handle);
}

ls_status
ls_external_memory_destroy(ls_handle handle)
{
    return retire(handle, &memory_class);
}

ls_status
ls_external_memory_home(ls_handle handle, size_t offset, struct ls_array_home *home)
{
    LS_SCOPED struct import *self = NULL;
    LS_TRY(acquire(handle, &memory_class, &self));
    *home = (struct ls_array_home){.offset = offset, .limit = self->size};
    return map_at_least(self->file, self->size, &home->region);
}

ls_status
ls_external_memory_map(ls_handle handle, size_t offset, size_t size, void **pointer)
{
    LS_REQUIRE(pointer);
    struct ls_device *device;
    struct ls_array_home home;
    LS_TRY(ls_device_ready(&device));
    LS_TRY(ls_external_memory_home(handle, offset, &home));
    LS_SCOPED struct ls_region *region = home.region;
    if (size == 0 || offset > home.limit || size > home.limit - offset)
        return ls_fail(LS_INVALID_VALUE, "%zu bytes at offset %zu are no part of %zu", size, offset,
                       home.limit);
    LS_TRY(ls_allocation_add(&(struct ls_allocation){.base = region->base + offset,
                                                     .size = size,
                                                     .kind = LS_MEMORY_DEVICE,
                                                     .source = LS_FROM_OTHER_API,
                                                     .device = device->ordinal,
                                                     .coherent = true,
                                                     .backing = &region->object}));
    *pointer = region->base + offset;
    return LS_OK;
}

/* Semaphores. */

static bool
is_eventfd(int file)
{
    char path[32], target[32] = "";
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    return readlink(path, target, sizeof target - 1) > 0 && strstr(target, ":[eventfd]");
}

ls_status
ls_semaphore_import(int file, enum ls_semaphore_kind kind, ls_handle *handle)
{
    LS_SCOPED struct ls_region *counts = NULL;
    if (kind == LS_SEMAPHORE_TIMELINE)
        LS_TRY(map_at_least(file, sizeof(uint64_t), &counts));
    else if (!is_eventfd(file))
        return ls_fail(LS_INVALID_VALUE, "the file descriptor %d is no eventfd", file);
    return publish(&semaphore_class, file, 0, counts, handle);
}

ls_status
ls_semaphore_destroy(ls_handle handle)
{
    return retire(handle, &semaphore_class);
}

/* One semaphore of a piece of work. They form a chain, which the work's command holds. */
struct operation {
    struct ls_object object;
    struct import *semaphore;
    uint64_t value;
    struct operation *next;
};

static void
finish_operation(void *object)
{
    struct operation *operation = object;
    ls_release(operation->semaphore);
    ls_release(operation->next);
}

static _Atomic uint64_t *
count_of(const struct operation *operation)
{
    return (_Atomic uint64_t *)operation->semaphore->counts->base;
}

static void
signal_all(const struct ls_command *command, struct ls_device *device)
{
    (void)device;
    for (const struct operation *each = command->holds[0]; each; each = each->next) {
        if (!each->semaphore->counts) {
            eventfd_write(each->semaphore->file, 1);
            continue;
        }
        uint64_t count = atomic_load(count_of(each));
        while (count < each->value &&
               !atomic_compare_exchange_weak(count_of(each), &count, each->value))
            ;
    }
}

/* Waits for a short while at most. */
static bool
try_to_pass(const struct operation *operation, size_t pause_ns)
{
    struct pollfd wanted = {.fd = operation->semaphore->file, .events = POLLIN};
    if (!operation->semaphore->counts)
        return poll(&wanted, 1, FAULT_CHECK_MS) > 0 &&
               (!(wanted.revents & POLLIN) || eventfd_read(wanted.fd, &(eventfd_t){0}) == 0);
    if (atomic_load(count_of(operation)) >= operation->value)
        return true;
    nanosleep(&(struct timespec){.tv_nsec = (long)pause_ns}, NULL);
    return false;
}

/* After a fault the other side may never signal. */
static void
wait_for_all(const struct ls_command *command, struct ls_device *device)
{
    for (const struct operation *each = command->holds[0]; each; each = each->next)
        for (size_t pause_ns = FIRST_PAUSE_NS;
             !try_to_pass(each, pause_ns) && atomic_load(&device->fault) == LS_OK;)
            pause_ns = ls_min(2 * pause_ns, LONGEST_PAUSE_NS);
}

static ls_status
add_operation(struct ls_work *work, ls_handle handle, uint64_t value)
{
    static const struct ls_class operation_class = {"semaphore operation", finish_operation};
    LS_SCOPED struct operation *operation = ls_object_create(&operation_class, sizeof *operation);
    if (!operation)
        return ls_fail_no_memory();
    LS_TRY(acquire(handle, &semaphore_class, &operation->semaphore));
    operation->value = value;
    operation->next = work->command.holds[0];
    struct ls_action action = {.run = work->kind == LS_WORK_SEMAPHORE_WAIT ? wait_for_all
                                                                           : signal_all};
    return ls_command_init_action(&work->command, action, NULL, 0, operation);
}

enum { BYTES_EACH = sizeof(struct ls_semaphore_parameters) + sizeof(ls_handle) };

/* The description is a copy of the parameters, and then of the semaphores. */
ls_status
ls_semaphore_work(enum ls_work_kind kind, struct ls_semaphore_batch batch, struct ls_work **work)
{
    LS_REQUIRE(batch.semaphores);
    LS_REQUIRE(batch.parameters);
    LS_TRY(ls_work_create(kind, NULL, (size_t)batch.count * BYTES_EACH, work));
    struct ls_semaphore_parameters *copies = (void *)(*work)->description;
    memcpy(copies, batch.parameters, batch.count * sizeof *copies);
    memcpy(copies + batch.count, batch.semaphores, batch.count * sizeof *batch.semaphores);
    for (unsigned int i = 0; i < batch.count; i++) {
        LS_TRY(ls_check_flags(copies[i].flags, 0));
        LS_TRY(add_operation(*work, batch.semaphores[i], copies[i].value));
    }
    return LS_OK;
}

struct ls_semaphore_batch
ls_semaphore_batch_of(const struct ls_work *work)
{
    const struct ls_semaphore_parameters *copies = (const void *)work->description;
    size_t count = work->description_bytes / BYTES_EACH;
    return (struct ls_semaphore_batch){(const ls_handle *)(copies + count), copies, count};
}

ls_status
ls_semaphores_submit(enum ls_work_kind kind, struct ls_semaphore_batch batch,
                     struct ls_stream *stream)
{
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_semaphore_work(kind, batch, &work));
    return ls_work_submit(work, stream, false);
}
