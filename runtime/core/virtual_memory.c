/* virtual_memory.c: physical memory is a shared region, and a mapping is a second view of its
 * pages. The pages' protection is the most that any device may do; copies check each device. */
#include "runtime/core/virtual_memory.h"

#include "runtime/core/front_end.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct reservation {
    char *base;
    size_t size;
    struct reservation *next;
};

struct physical {
    struct ls_object object;
    struct ls_region *region;
    struct ls_physical_options options;
    size_t owners, mappings; /* the handle ends when there are none of either */
};

static void
finish_physical(void *object)
{
    ls_release(((struct physical *)object)->region);
}

static const struct ls_class physical_class = {"physical allocation", finish_physical};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct reservation *reservations;

static ls_status
check_size(size_t size)
{
    return size ? ls_check_multiple("size", size, LS_GRANULARITY)
                : ls_fail(LS_INVALID_VALUE, "the size is 0");
}

/* Addresses. */

ls_status
ls_address_reserve(size_t size, size_t alignment, void *wanted, void **address)
{
    LS_TRY(check_size(size));
    if (alignment & (alignment - 1))
        return ls_fail(LS_INVALID_VALUE, "the alignment, %zu, is not a power of two", alignment);
    struct reservation *reservation = malloc(sizeof *reservation);
    char *base = reservation ? ls_region_reserve(size, alignment, wanted) : NULL;
    if (!base) {
        free(reservation);
        return ls_fail(LS_NO_MEMORY, "there is no free range of %zu addresses", size);
    }
    LS_LOCK(&lock);
    *reservation = (struct reservation){base, size, reservations};
    reservations = reservation;
    *address = base;
    return LS_OK;
}

static struct reservation **
reservation_at(const void *address)
{
    struct reservation **link = &reservations;
    while (*link && (uintptr_t)address - (uintptr_t)(*link)->base >= (*link)->size)
        link = &(*link)->next;
    return link;
}

bool
ls_address_find(const void *address, char **base, size_t *size)
{
    LS_LOCK(&lock);
    const struct reservation *reservation = *reservation_at(address);
    if (reservation) {
        *base = reservation->base;
        *size = reservation->size;
    }
    return reservation != NULL;
}

ls_status
ls_address_free(void *address, size_t size)
{
    LS_LOCK(&lock);
    struct reservation **link = reservation_at(address), *reservation = *link;
    if (!reservation || reservation->base != address || reservation->size != size)
        return ls_fail(LS_INVALID_VALUE, "the %zu bytes at %p are not a reservation", size,
                       address);
    struct ls_allocation mapping;
    if (ls_allocation_next(address, &mapping) && mapping.base < reservation->base + size)
        return ls_fail(LS_INVALID_VALUE, "memory is still mapped at %p", (void *)mapping.base);
    munmap(address, size);
    *link = reservation->next;
    free(reservation);
    return LS_OK;
}

/* A range may lie in several reservations, if they adjoin. */
static ls_status
check_reserved(char *address, size_t size)
{
    for (size_t done = 0; done < size;) {
        const struct reservation *reservation = *reservation_at(address + done);
        if (!reservation)
            return ls_fail(LS_INVALID_VALUE, "the address %p is not reserved", address + done);
        done = (size_t)(reservation->base + reservation->size - address);
    }
    return LS_OK;
}

/* Physical memory. */

static ls_status
publish_physical(struct ls_region *region, struct ls_physical_options options, ls_handle *handle)
{
    LS_SCOPED struct physical *physical = ls_object_create(&physical_class, sizeof *physical);
    if (!physical)
        return ls_fail_no_memory();
    physical->region = ls_retain(region);
    physical->options = options;
    physical->owners = 1;
    return ls_handle_publish(physical, handle);
}

static ls_status
acquire_physical(ls_handle handle, struct physical **physical)
{
    return ls_handle_acquire(handle, &physical_class, physical) == LS_OK ? LS_OK : LS_INVALID_VALUE;
}

static void
retire_if_unused(struct physical *physical)
{
    if (!physical->owners && !physical->mappings)
        ls_handle_retire(physical->object.handle, &physical_class);
}

ls_status
ls_physical_create(size_t size, struct ls_physical_options options, ls_handle *handle)
{
    LS_TRY(check_size(size));
    struct ls_device *device;
    LS_TRY(ls_device_get(options.device, &device));
    LS_SCOPED struct ls_region *region = NULL;
    LS_TRY(ls_region_create(size, 0, options.on_host ? NULL : &device->memory, &region));
    LS_TRY(ls_region_share(region, false));
    /* Mapping does not need the descriptor, and a process may have only about a thousand. */
    if (!options.exportable)
        close(atomic_exchange(&region->file, -1));
    return publish_physical(region, options, handle);
}

ls_status
ls_physical_get_options(ls_handle handle, struct ls_physical_options *options)
{
    LS_SCOPED struct physical *physical = NULL;
    LS_TRY(acquire_physical(handle, &physical));
    *options = physical->options;
    return LS_OK;
}

ls_status
ls_physical_size(ls_handle handle, size_t *size)
{
    LS_SCOPED struct physical *physical = NULL;
    LS_TRY(acquire_physical(handle, &physical));
    *size = physical->region->size;
    return LS_OK;
}

static ls_status
find_mapping(const void *address, struct ls_allocation *mapping)
{
    if (!ls_allocation_find(address, mapping) || mapping->source != LS_FROM_MAPPING)
        return ls_fail(LS_INVALID_VALUE, "nothing is mapped at %p", address);
    return LS_OK;
}

ls_status
ls_physical_retain(const void *address, ls_handle *handle)
{
    LS_LOCK(&lock);
    struct ls_allocation mapping;
    LS_TRY(find_mapping(address, &mapping));
    ((struct physical *)mapping.backing)->owners++;
    *handle = mapping.backing->handle;
    return LS_OK;
}

ls_status
ls_physical_release(ls_handle handle)
{
    LS_SCOPED struct physical *physical = NULL;
    LS_TRY(acquire_physical(handle, &physical));
    LS_LOCK(&lock);
    if (!physical->owners)
        return ls_fail(LS_INVALID_VALUE, "the physical allocation has been released already");
    physical->owners--;
    retire_if_unused(physical);
    return LS_OK;
}

ls_status
ls_physical_export(ls_handle handle, int *file)
{
    LS_REQUIRE(file);
    LS_SCOPED struct physical *physical = NULL;
    LS_TRY(acquire_physical(handle, &physical));
    if (!physical->options.exportable)
        return ls_fail(LS_INVALID_VALUE, "the physical allocation was not made to be exported");
    int copy = fcntl(physical->region->file, F_DUPFD_CLOEXEC, 0);
    if (copy < 0)
        return ls_fail_system(LS_SYSTEM_ERROR, "there is no file descriptor: %s", strerror(errno));
    *file = copy;
    return LS_OK;
}

ls_status
ls_physical_import(const struct ls_device *device, int file, ls_handle *handle)
{
    LS_SCOPED struct ls_region *region = NULL;
    LS_TRY(ls_region_import(file, &region));
    struct ls_physical_options options = {.device = device->ordinal, .exportable = true};
    return publish_physical(region, options, handle);
}

/* Mappings. */

/* The addresses stay reserved. If Linux has no room for that mapping, the old one is closed off. */
static void
unmap_pages(void *address, size_t size)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED;
    if (mmap(address, size, PROT_NONE, flags, -1, 0) == MAP_FAILED)
        mprotect(address, size, PROT_NONE);
}

/* With an old size of 0, mremap makes a second view of shared pages. */
static ls_status
map_pages(void *address, size_t size, const struct physical *memory)
{
    char *pages = memory->region->base;
    if (mremap(pages, 0, size, MREMAP_MAYMOVE | MREMAP_FIXED, address) != MAP_FAILED &&
        (memory->options.on_host || mprotect(address, size, PROT_NONE) == 0))
        return LS_OK;
    ls_set_reason("mapping %zu bytes failed: %s", size, strerror(errno));
    unmap_pages(address, size);
    return LS_NO_MEMORY;
}

ls_status
ls_mapping_create(void *address, size_t size, ls_handle physical)
{
    LS_TRY(check_size(size));
    LS_TRY(ls_check_multiple("address", (uintptr_t)address, LS_GRANULARITY));
    LS_SCOPED struct physical *memory = NULL;
    LS_TRY(acquire_physical(physical, &memory));
    if (size > memory->region->size)
        return ls_fail(LS_INVALID_VALUE, "the physical allocation has only %zu bytes",
                       memory->region->size);

    LS_LOCK(&lock);
    LS_TRY(check_reserved(address, size));
    struct ls_allocation mapping = {.base = address,
                                    .size = size,
                                    .kind = memory->options.on_host ? LS_MEMORY_PINNED
                                                                    : LS_MEMORY_DEVICE,
                                    .source = LS_FROM_MAPPING,
                                    .device = memory->options.device,
                                    .no_read = UINT16_MAX,
                                    .no_write = UINT16_MAX,
                                    .backing = &memory->object};
    LS_TRY(ls_recode(ls_allocation_add(&mapping), LS_ALREADY_REGISTERED, LS_INVALID_VALUE));
    ls_status status = map_pages(address, size, memory);
    if (status == LS_OK)
        memory->mappings++;
    else
        ls_allocation_remove(address, LS_FROM_MAPPING, NULL);
    return status;
}

static ls_status
check_whole_mappings(char *address, size_t size)
{
    LS_TRY(check_size(size));
    struct ls_allocation mapping;
    for (size_t done = 0; done < size; done += mapping.size) {
        LS_TRY(find_mapping(address + done, &mapping));
        if (mapping.base != address + done || mapping.size > size - done)
            return ls_fail(LS_INVALID_VALUE, "the range has only a part of the %zu bytes at %p",
                           mapping.size, (void *)mapping.base);
    }
    return LS_OK;
}

static void
unmap_all_in(char *address, size_t size)
{
    struct ls_allocation mapping;
    while (ls_allocation_next(address, &mapping) && mapping.base < address + size &&
           ls_allocation_remove(mapping.base, LS_FROM_MAPPING, &mapping)) {
        unmap_pages(mapping.base, mapping.size);
        LS_SCOPED struct physical *physical = (struct physical *)mapping.backing;
        physical->mappings--;
        retire_if_unused(physical);
    }
}

ls_status
ls_mapping_destroy(void *address, size_t size)
{
    ls_streams_drain_all();
    LS_LOCK(&lock);
    LS_TRY(check_whole_mappings(address, size));
    unmap_all_in(address, size);
    return LS_OK;
}

static ls_status
check_boundary(const char *address)
{
    struct ls_allocation mapping;
    if (ls_allocation_find(address, &mapping) && mapping.base != address)
        return ls_fail(LS_INVALID_VALUE, "the range has only a part of the %zu bytes at %p",
                       mapping.size, (void *)mapping.base);
    return LS_OK;
}

ls_status
ls_mapping_clear(void *address, size_t size)
{
    LS_TRY(check_size(size));
    ls_streams_drain_all();
    LS_LOCK(&lock);
    LS_TRY(check_reserved(address, size));
    LS_TRY(check_boundary(address));
    LS_TRY(check_boundary((char *)address + size));
    unmap_all_in(address, size);
    return LS_OK;
}

static uint16_t
with_bit(uint16_t mask, int bit, bool set)
{
    return (uint16_t)((mask & ~(1U << bit)) | (unsigned)set << bit);
}

ls_status
ls_mapping_set_access(void *address, size_t size, int device, enum ls_access access)
{
    /* Work that was checked against the old rights must not meet fewer. */
    if (access != LS_ACCESS_READ_WRITE)
        ls_streams_drain_all();
    LS_LOCK(&lock);
    LS_TRY(check_whole_mappings(address, size));
    struct ls_allocation mapping;
    for (char *at = address; at < (char *)address + size; at += mapping.size) {
        LS_TRY(find_mapping(at, &mapping));
        uint16_t no_read = with_bit(mapping.no_read, device, access == LS_ACCESS_NONE);
        uint16_t no_write = with_bit(mapping.no_write, device, access != LS_ACCESS_READ_WRITE);
        int protection =
            (no_read != UINT16_MAX ? PROT_READ : 0) | (no_write != UINT16_MAX ? PROT_WRITE : 0);
        if (mapping.kind == LS_MEMORY_DEVICE && mprotect(at, mapping.size, protection) != 0)
            return ls_fail(LS_NO_MEMORY, "changing the rights failed: %s", strerror(errno));
        ls_allocation_set_rights(at, no_read, no_write);
    }
    return LS_OK;
}

ls_status
ls_mapping_get_options(const void *address, struct ls_physical_options *options)
{
    LS_LOCK(&lock);
    struct ls_allocation mapping;
    LS_TRY(find_mapping(address, &mapping));
    *options = ((const struct physical *)mapping.backing)->options;
    return LS_OK;
}

ls_status
ls_mapping_get_access(const void *address, int device, enum ls_access *access)
{
    struct ls_allocation mapping;
    LS_TRY(find_mapping(address, &mapping));
    *access = ls_allocation_access(&mapping, device);
    return LS_OK;
}
