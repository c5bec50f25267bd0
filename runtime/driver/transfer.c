/* transfer.c: reads the descriptions. The core checks the memory that they touch. */
#include "runtime/driver/transfer.h"

#include "runtime/core/accumulate.h"
#include "runtime/core/box.h"
#include "runtime/core/side.h"
#include "runtime/driver/location.h"

/* Copies. */

/* Of the three fields that can name a side, the type says which counts. */
static ls_status
complete_side(CUmemorytype type, const void *host, CUdeviceptr device, CUarray array,
              struct ls_extent extent, struct ls_side *side)
{
    if (type == CU_MEMORYTYPE_ARRAY) {
        side->array = array;
        return LS_OK;
    }
    if (type != CU_MEMORYTYPE_HOST && type != CU_MEMORYTYPE_DEVICE && type != CU_MEMORYTYPE_UNIFIED)
        return ls_fail(LS_INVALID_VALUE, "%d is no type of memory", (int)type);
    side->memory = type == CU_MEMORYTYPE_HOST ? host : ls_cu_pointer(device);
    if (side->rows &&
        (extent.height > side->rows || side->origin.height > side->rows - extent.height))
        return ls_fail(LS_INVALID_VALUE, "%zu rows from row %zu do not fit in a slice of %zu",
                       extent.height, side->origin.height, side->rows);
    return LS_OK;
}

ls_status
ls_cu_copy_command(const struct ls_device *device, const CUDA_MEMCPY3D *copy,
                   struct ls_command *command)
{
    ls_command_init(command, LS_COMMAND_NOTHING);
    LS_REQUIRE(copy);
    struct ls_copy box = {.extent = {copy->WidthInBytes, copy->Height, copy->Depth}};
    if (ls_box_is_empty(box.extent))
        return LS_OK;

    struct ls_side to = {.pitch = copy->dstPitch,
                         .rows = copy->dstHeight,
                         .origin = {copy->dstXInBytes, copy->dstY, copy->dstZ}};
    struct ls_side from = {.pitch = copy->srcPitch,
                           .rows = copy->srcHeight,
                           .origin = {copy->srcXInBytes, copy->srcY, copy->srcZ}};
    LS_TRY(complete_side(copy->dstMemoryType, copy->dstHost, copy->dstDevice, copy->dstArray,
                         box.extent, &to));
    LS_TRY(complete_side(copy->srcMemoryType, copy->srcHost, copy->srcDevice, copy->srcArray,
                         box.extent, &from));
    LS_TRY(ls_sides_place(to, from, &box));
    LS_TRY(ls_copy_command(device, &box, command));
    return ls_copy_check_direction(command, copy->dstMemoryType == CU_MEMORYTYPE_DEVICE,
                                   copy->srcMemoryType == CU_MEMORYTYPE_DEVICE);
}

ls_status
ls_cu_transfer_command(const struct ls_device *device,
                       const CUDA_MEM_TRANSFER_NODE_PARAMS *transfer, struct ls_command *command)
{
    ls_command_init(command, LS_COMMAND_NOTHING);
    LS_REQUIRE(transfer);
    struct ls_copy row = ls_box_row_copy(ls_cu_pointer(transfer->dst), ls_cu_pointer(transfer->src),
                                         transfer->ByteCount);
    LS_TRY(ls_copy_command(device, &row, command));
    return ls_copy_check_direction(command, true, true);
}

/* Fills. */

ls_status
ls_cu_fill_command(const struct ls_device *device, const CUDA_MEMSET_NODE_PARAMS *fill,
                   struct ls_command *command)
{
    ls_command_init(command, LS_COMMAND_NOTHING);
    LS_REQUIRE(fill);
    unsigned int element = fill->elementSize;
    if (element != 1 && element != 2 && element != 4)
        return ls_fail(LS_INVALID_VALUE, "an element has 1, 2 or 4 bytes, not %u", element);
    if (!fill->width || !fill->height)
        return LS_OK;
    if (fill->dst % element || (fill->height > 1 && fill->pitch % element))
        return ls_fail(LS_INVALID_VALUE, "the address and the pitch must be multiples of %u",
                       element);
    struct ls_fill box = {.to = {.address = ls_cu_pointer(fill->dst), .pitch = fill->pitch},
                          .extent = {ls_elements_bytes(fill->width, element), fill->height, 1},
                          .value = fill->value,
                          .element_bytes = element};
    return ls_fill_command(device, &box, command);
}

/* Additions. */

_Static_assert((int)CU_ATOMIC_TYPE_ATOMIC_ADD64 == LS_ADD_INT64 &&
                   (int)CU_ATOMIC_TYPE_ATOMIC_ADD_F32 == LS_ADD_FLOAT &&
                   (int)CU_ATOMIC_TYPE_ATOMIC_ADD_HF16 == LS_ADD_HALF &&
                   (int)CU_ATOMIC_TYPE_ATOMIC_ADD_BF16 == LS_ADD_BFLOAT,
               "operations need no conversion");

ls_status
ls_cu_atomic_command(const struct ls_device *device, const CUDA_MEM_ATOMIC_NODE_PARAMS *atomic,
                     struct ls_command *command)
{
    ls_command_init(command, LS_COMMAND_NOTHING);
    LS_REQUIRE(atomic);
    LS_TRY(ls_check_choice(atomic->operation, CU_ATOMIC_TYPE_ATOMIC_ADD_BF16, "atomic operation"));
    struct ls_accumulation sum = {.type = (enum ls_addend_type)atomic->operation,
                                  .to = ls_cu_pointer(atomic->dst),
                                  .from = ls_cu_pointer(atomic->src),
                                  .count = atomic->elementCount};
    return ls_accumulate_command(device, &sum, command);
}

ls_status
ls_cu_atomic_value_command(const struct ls_device *device,
                           const CUDA_MEM_ATOMIC_VALUE_NODE_PARAMS *atomic,
                           struct ls_command *command)
{
    ls_command_init(command, LS_COMMAND_NOTHING);
    LS_REQUIRE(atomic);
    LS_TRY(
        ls_check_choice(atomic->operation, CU_ATOMIC_VALUE_TYPE_ATOMIC_SUB64, "atomic operation"));
    struct ls_accumulation sum = {.type = LS_ADD_INT64,
                                  .to = ls_cu_pointer(atomic->dst),
                                  .count = 1,
                                  .is_immediate = true,
                                  .subtracts =
                                      atomic->operation == CU_ATOMIC_VALUE_TYPE_ATOMIC_SUB64,
                                  .value = atomic->value};
    return ls_accumulate_command(device, &sum, command);
}

bool
ls_cu_atomic_of(const struct ls_command *command, CUDA_MEM_ATOMIC_NODE_PARAMS *atomic)
{
    const struct ls_accumulation *sum = ls_accumulation_of(command);
    if (!sum || sum->is_immediate)
        return false;
    *atomic = (CUDA_MEM_ATOMIC_NODE_PARAMS){(uintptr_t)sum->to, (uintptr_t)sum->from, sum->count,
                                            (CUatomicType)sum->type};
    return true;
}

bool
ls_cu_atomic_value_of(const struct ls_command *command, CUDA_MEM_ATOMIC_VALUE_NODE_PARAMS *atomic)
{
    const struct ls_accumulation *sum = ls_accumulation_of(command);
    if (!sum || !sum->is_immediate)
        return false;
    *atomic = (CUDA_MEM_ATOMIC_VALUE_NODE_PARAMS){
        (uintptr_t)sum->to, sum->value,
        sum->subtracts ? CU_ATOMIC_VALUE_TYPE_ATOMIC_SUB64 : CU_ATOMIC_VALUE_TYPE_ATOMIC_ADD64};
    return true;
}
