/* device.c: finding devices, and what they say about themselves apart from their attributes. */
#include "runtime/core/identity.h"
#include "runtime/driver/driver.h"

#include <stdio.h>

ls_status
ls_cuDeviceGetCount(int *count)
{
    LS_REQUIRE(count);
    return ls_device_count(count);
}

ls_status
ls_cuDeviceGet(CUdevice *handle, int ordinal)
{
    LS_REQUIRE(handle);
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    *handle = ordinal;
    return LS_OK;
}

ls_status
ls_cuDeviceGetName(char *name, int length, CUdevice ordinal)
{
    LS_REQUIRE(name);
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    return ls_device_name(device, ls_cu_vendor, name, length);
}

ls_status
ls_cuDeviceGetUuid_v2(CUuuid *uuid, CUdevice ordinal)
{
    LS_REQUIRE(uuid);
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    ls_device_uuid(device, uuid->bytes);
    return LS_OK;
}

ls_status
ls_cuDeviceTotalMem_v2(size_t *bytes, CUdevice ordinal)
{
    LS_REQUIRE(bytes);
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    *bytes = device->memory.limit;
    return LS_OK;
}

ls_status
ls_cuDeviceComputeCapability(int *major, int *minor, CUdevice ordinal)
{
    LS_REQUIRE(minor);
    LS_TRY(ls_cuDeviceGetAttribute(major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, ordinal));
    return ls_cuDeviceGetAttribute(minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, ordinal);
}

/* The members are the first attributes, in their order. */
ls_status
ls_cuDeviceGetProperties(CUdevprop *properties, CUdevice ordinal)
{
    LS_REQUIRE(properties);
    int values[sizeof *properties / sizeof(int)];
    _Static_assert(LS_COUNT_OF(values) == CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT, "the last member");
    for (size_t i = 0; i < LS_COUNT_OF(values); i++)
        LS_TRY(ls_cuDeviceGetAttribute(&values[i], CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK + i,
                                       ordinal));
    memcpy(properties, values, sizeof values);
    return LS_OK;
}

/* The bus. */

ls_status
ls_cuDeviceGetPCIBusId(char *id, int length, CUdevice ordinal)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    return ls_device_pci_id(device, id, length);
}

/* Reads hexadecimal numbers, and returns whether what lies between them is `marks`. */
static bool
read_numbers(const char *text, const char *marks, unsigned long *numbers)
{
    for (;; marks++) {
        char *end;
        *numbers++ = strtoul(text, &end, 16);
        if (end == text || *end != *marks)
            return false;
        if (!*marks)
            return true;
        text = end + 1;
    }
}

/* An id is domain:bus:device.function, without the first or the last part at most. */
ls_status
ls_cuDeviceGetByPCIBusId(CUdevice *handle, const char *id)
{
    LS_REQUIRE(handle);
    LS_REQUIRE(id);
    enum { DOMAIN, BUS, DEVICE, FUNCTION, PARTS };
    unsigned long parts[PARTS] = {0};
    bool has_domain = strchr(id, ':') != strrchr(id, ':');
    if (has_domain ? !read_numbers(id, "::.", parts) && !read_numbers(id, "::", parts)
                   : !read_numbers(id, ":.", &parts[BUS]))
        return ls_fail(LS_INVALID_VALUE, "\"%s\" is no bus id", id);

    struct ls_device *device;
    for (int i = 0; ls_device_get(i, &device) == LS_OK; i++) {
        if (parts[BUS] == (unsigned long)ls_device_pci_bus(device) && !parts[DOMAIN] &&
            !parts[DEVICE] && !parts[FUNCTION]) {
            *handle = i;
            return LS_OK;
        }
    }
    return ls_fail(LS_INVALID_DEVICE, "no device has the bus id \"%s\"", id);
}

/* Abilities that few devices have. */

ls_status
ls_cuDeviceGetExecAffinitySupport(int *supported, CUexecAffinityType type, CUdevice ordinal)
{
    (void)type;
    LS_REQUIRE(supported);
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    *supported = 0;
    return LS_OK;
}

/* A kernel's atomics are the processor's, so all are atomic for the host and for peers too. */
ls_status
ls_cuDeviceGetHostAtomicCapabilities(unsigned int *capabilities,
                                     const CUatomicOperation *operations, unsigned int count,
                                     CUdevice ordinal)
{
    LS_REQUIRE(capabilities);
    LS_REQUIRE(operations);
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    if (count == 0)
        return ls_fail(LS_INVALID_VALUE, "there are no operations");
    for (unsigned int i = 0; i < count; i++) {
        if ((unsigned)operations[i] >= CU_ATOMIC_OPERATION_MAX)
            return ls_fail(LS_INVALID_VALUE, "%d is no atomic operation", (int)operations[i]);
        capabilities[i] = CU_ATOMIC_CAPABILITY_SIGNED | CU_ATOMIC_CAPABILITY_UNSIGNED |
                          CU_ATOMIC_CAPABILITY_REDUCTION | CU_ATOMIC_CAPABILITY_SCALAR_32 |
                          CU_ATOMIC_CAPABILITY_SCALAR_64;
    }
    return LS_OK;
}

ls_status
ls_cuDeviceGetP2PAtomicCapabilities(unsigned int *capabilities, const CUatomicOperation *operations,
                                    unsigned int count, CUdevice from, CUdevice to)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(from, &device));
    if (from == to)
        return ls_fail(LS_INVALID_DEVICE, "device %d cannot be its own peer", to);
    return ls_cuDeviceGetHostAtomicCapabilities(capabilities, operations, count, to);
}

ls_status
ls_cuFlushGPUDirectRDMAWrites(CUflushGPUDirectRDMAWritesTarget target,
                              CUflushGPUDirectRDMAWritesScope scope)
{
    if (target != CU_FLUSH_GPU_DIRECT_RDMA_WRITES_TARGET_CURRENT_CTX)
        return ls_fail(LS_INVALID_VALUE, "%d is no target", (int)target);
    if (scope != CU_FLUSH_GPU_DIRECT_RDMA_WRITES_TO_OWNER &&
        scope != CU_FLUSH_GPU_DIRECT_RDMA_WRITES_TO_ALL_DEVICES)
        return ls_fail(LS_INVALID_VALUE, "%d is no scope", (int)scope);
    atomic_thread_fence(memory_order_seq_cst);
    return LS_OK;
}

/* The one notification is of a process over its budget, and Lockstep refuses memory before that. */

static const struct ls_class notification_class = {"notification", NULL};

ls_status
ls_cuDeviceRegisterAsyncNotification(CUdevice ordinal, CUasyncCallback function, void *data,
                                     CUasyncCallbackHandle *callback)
{
    (void)data;
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    LS_REQUIRE(function);
    LS_SCOPED struct ls_object *entry = ls_object_create(&notification_class, sizeof *entry);
    if (!entry)
        return ls_fail_no_memory();
    LS_RETURN_HANDLE(callback, handle, ls_handle_publish(entry, &handle));
}

ls_status
ls_cuDeviceUnregisterAsyncNotification(CUdevice ordinal, CUasyncCallbackHandle callback)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    LS_REQUIRE(callback);
    return ls_handle_retire(ls_handle_of(callback), &notification_class);
}
