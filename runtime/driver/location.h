/* location.h: addresses, and the structs that say where memory lies and who may reach it. */
#ifndef LS_DRIVER_LOCATION_H
#define LS_DRIVER_LOCATION_H

#include "runtime/core/advice.h"
#include "runtime/driver/driver.h"

/* The host is one NUMA node, whose number is 0. */
enum { LS_HOST_NODE = 0 };

static inline void *
ls_cu_pointer(CUdeviceptr address)
{
    return (void *)(uintptr_t)address;
}

/* Gives the program an address in its own type, if the call that made it succeeded. */
#define LS_RETURN_ADDRESS(result, pointer, call)                                                   \
    do {                                                                                           \
        LS_REQUIRE(result);                                                                        \
        void *pointer = NULL;                                                                      \
        LS_TRY(call);                                                                              \
        *(result) = (uintptr_t)pointer;                                                            \
        return LS_OK;                                                                              \
    } while (0)

/* A device's ordinal, or LS_LOCATION_HOST. A device that does not exist is LS_INVALID_DEVICE. */
ls_status ls_cu_location(const CUmemLocation *location, int *place);

/* The same, for the many calls that count such a device as just another bad argument. */
ls_status ls_cu_location_argument(const CUmemLocation *location, int *place);

/* Checks how another process's memory comes, and gives the device that it is to belong to: the
 * current one, or else the first. */
ls_status ls_cu_importing_device(CUmemAllocationHandleType type, struct ls_device **device);

ls_status ls_cu_check_access(const CUmemAccessDesc *access);
ls_status ls_cu_check_pool_properties(const CUmemPoolProps *properties);

/* The ways in which new memory may be exported, and the way in which some is. */
ls_status ls_cu_check_handle_types(CUmemAllocationHandleType types);
ls_status ls_cu_check_file_handle(CUmemAllocationHandleType type);

/* Fails unless a struct's reserved field is all zeros. */
#define LS_CHECK_RESERVED(field) LS_TRY(ls_cu_check_zeros(field, sizeof(field)))
ls_status ls_cu_check_zeros(const void *bytes, size_t size);

#endif
