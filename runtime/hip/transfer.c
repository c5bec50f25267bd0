/* transfer.c: reads the descriptions of copies. The core checks the memory that they touch. */
#include "runtime/hip/transfer.h"

#include "runtime/core/box.h"
#include "runtime/hip/array.h"

#include <limits.h>

ls_status
ls_hip_copy_direction(hipMemcpyKind kind, struct ls_hip_copy *copy)
{
    if (kind == hipMemcpyDeviceToDeviceNoCU)
        kind = hipMemcpyDeviceToDevice;
    if ((unsigned)kind > hipMemcpyDefault)
        return ls_fail(LS_INVALID_DIRECTION, "%d is no direction", (int)kind);
    copy->to_device = kind == hipMemcpyHostToDevice || kind == hipMemcpyDeviceToDevice;
    copy->from_device = kind == hipMemcpyDeviceToHost || kind == hipMemcpyDeviceToDevice;
    return LS_OK;
}

ls_status
ls_hip_copy_1d(void *dst, const void *src, size_t bytes, hipMemcpyKind kind,
               struct ls_hip_copy *copy)
{
    struct ls_extent extent = {bytes, 1, 1};
    *copy = (struct ls_hip_copy){
        .box = {ls_box_packed(dst, extent), ls_box_packed(src, extent), .extent = extent},
        .lenient = true,
    };
    return ls_hip_copy_direction(kind, copy);
}

ls_status
ls_hip_copy_2d(void *dst, size_t dst_pitch, const void *src, size_t src_pitch, size_t width,
               size_t height, hipMemcpyKind kind, struct ls_hip_copy *copy)
{
    *copy = (struct ls_hip_copy){
        .box = {{dst, dst_pitch, 0}, {(char *)src, src_pitch, 0}, .extent = {width, height, 1}},
    };
    LS_TRY(ls_hip_copy_direction(kind, copy));
    if (height && (width > dst_pitch || width > src_pitch))
        return ls_fail(LS_INVALID_PITCH, "the width, %zu, is more than a pitch", width);
    return LS_OK;
}

/* One side of a copy: an array, or memory with a pitch and a number of rows in a slice. */
struct side {
    hipArray_const_t array;
    const void *memory;
    size_t pitch, rows; /* 0 means as much as is copied */
    hipPos origin;      /* x counts bytes */
};

static ls_status
place_of(struct side side, struct ls_extent extent, struct ls_place *place)
{
    if (side.array)
        return ls_hip_array_place(side.array, side.origin, extent, place);
    if (!side.memory)
        return ls_fail(LS_INVALID_VALUE, "a side of the copy is NULL");
    if (side.pitch >= INT_MAX)
        return ls_fail(LS_INVALID_VALUE, "a pitch of %zu is too large", side.pitch);
    if (side.pitch && (extent.width > side.pitch || side.origin.x > side.pitch - extent.width))
        return ls_fail(LS_INVALID_VALUE, "%zu bytes at offset %zu do not fit in a pitch of %zu",
                       extent.width, side.origin.x, side.pitch);

    place->pitch = side.pitch ? side.pitch : extent.width;
    struct ls_extent before = {side.origin.x, side.origin.y + 1, side.origin.z + 1};
    size_t offset;
    if (__builtin_mul_overflow(place->pitch, side.rows ? side.rows : extent.height,
                               &place->slice) ||
        !ls_box_span(*place, before, &offset) || offset > PTRDIFF_MAX)
        return ls_fail(LS_INVALID_VALUE, "the position of the box overflows");

    struct ls_allocation allocation;
    place->address = (char *)((uintptr_t)side.memory + offset);
    if (ls_allocation_find(side.memory, &allocation) && allocation.source != LS_FROM_MAPPING &&
        (size_t)(place->address - allocation.base) >= allocation.size)
        return ls_fail(LS_INVALID_VALUE, "the position is past the end of a %zu-byte allocation",
                       allocation.size);
    return LS_OK;
}

static ls_status
place_both(struct side to, struct side from, struct ls_copy *box)
{
    if (ls_box_is_empty(box->extent))
        return LS_OK;
    LS_TRY(place_of(to, box->extent, &box->to));
    return place_of(from, box->extent, &box->from);
}

/* An array counts x and the width in elements; without one, `element_bytes` stays as it is. */
static ls_status
runtime_side(hipArray_const_t array, hipPitchedPtr memory, hipPos origin, struct side *side,
             size_t *element_bytes)
{
    if (!array == !memory.ptr)
        return ls_fail(LS_INVALID_VALUE, "each side needs either an array or a pointer");
    if (memory.pitch < memory.xsize)
        return ls_fail(LS_INVALID_PITCH, "the pitch, %zu, is less than the width, %zu",
                       memory.pitch, memory.xsize);
    *side = (struct side){array, memory.ptr, memory.pitch, memory.ysize, origin};
    if (!array)
        return LS_OK;

    size_t bytes;
    LS_TRY(ls_hip_array_element_bytes(array, &bytes));
    if (*element_bytes && *element_bytes != bytes)
        return ls_fail(LS_INVALID_VALUE, "the elements of the two arrays differ in size");
    *element_bytes = bytes;
    if (__builtin_mul_overflow(origin.x, bytes, &side->origin.x))
        return ls_fail(LS_INVALID_VALUE, "the position of the box overflows");
    return LS_OK;
}

ls_status
ls_hip_copy_3d(const hipMemcpy3DParms *params, struct ls_hip_copy *copy)
{
    LS_REQUIRE(params);
    struct side to, from;
    size_t element_bytes = 0;
    LS_TRY(runtime_side(params->dstArray, params->dstPtr, params->dstPos, &to, &element_bytes));
    LS_TRY(runtime_side(params->srcArray, params->srcPtr, params->srcPos, &from, &element_bytes));

    *copy = (struct ls_hip_copy){.box.extent = {0, params->extent.height, params->extent.depth}};
    if (__builtin_mul_overflow(params->extent.width, ls_max(element_bytes, 1),
                               &copy->box.extent.width))
        return ls_fail(LS_INVALID_VALUE, "the size of the box overflows");
    LS_TRY(place_both(to, from, &copy->box));
    return ls_hip_copy_direction(params->kind, copy);
}

/* Of the three fields that can name a side, the type says which counts. */
static ls_status
choose_memory(hipMemoryType type, const void *host, const void *device, hipArray_const_t array,
              struct side *side)
{
    if (type == hipMemoryTypeArray)
        side->array = array;
    else if (type == hipMemoryTypeHost)
        side->memory = host;
    else if (type == hipMemoryTypeDevice || type == hipMemoryTypeUnified ||
             type == hipMemoryTypeManaged)
        side->memory = device;
    else
        return ls_fail(LS_INVALID_VALUE, "%d is no type of memory", (int)type);
    return LS_OK;
}

ls_status
ls_hip_copy_driver_3d(const HIP_MEMCPY3D *p, struct ls_hip_copy *copy)
{
    LS_REQUIRE(p);
    *copy = (struct ls_hip_copy){.box.extent = {p->WidthInBytes, p->Height, p->Depth},
                                 .to_device = p->dstMemoryType == hipMemoryTypeDevice,
                                 .from_device = p->srcMemoryType == hipMemoryTypeDevice};
    if (ls_box_is_empty(copy->box.extent))
        return LS_OK;
    struct side to = {
        .pitch = p->dstPitch, .rows = p->dstHeight, .origin = {p->dstXInBytes, p->dstY, p->dstZ}};
    struct side from = {
        .pitch = p->srcPitch, .rows = p->srcHeight, .origin = {p->srcXInBytes, p->srcY, p->srcZ}};
    LS_TRY(choose_memory(p->dstMemoryType, p->dstHost, p->dstDevice, p->dstArray, &to));
    LS_TRY(choose_memory(p->srcMemoryType, p->srcHost, p->srcDevice, p->srcArray, &from));
    return place_both(to, from, &copy->box);
}

ls_status
ls_hip_copy_driver_2d(const hip_Memcpy2D *p, struct ls_hip_copy *copy)
{
    LS_REQUIRE(p);
    HIP_MEMCPY3D box = {
        .srcXInBytes = p->srcXInBytes,
        .srcY = p->srcY,
        .srcMemoryType = p->srcMemoryType,
        .srcHost = p->srcHost,
        .srcDevice = p->srcDevice,
        .srcArray = p->srcArray,
        .srcPitch = p->srcPitch,
        .dstXInBytes = p->dstXInBytes,
        .dstY = p->dstY,
        .dstMemoryType = p->dstMemoryType,
        .dstHost = p->dstHost,
        .dstDevice = p->dstDevice,
        .dstArray = p->dstArray,
        .dstPitch = p->dstPitch,
        .WidthInBytes = p->WidthInBytes,
        .Height = p->Height,
        .Depth = 1,
    };
    return ls_hip_copy_driver_3d(&box, copy);
}

/* `with_host` is the one direction in which the other side may be host memory. */
static ls_status
symbol_address(const void *symbol, size_t bytes, size_t offset, hipMemcpyKind kind,
               hipMemcpyKind with_host, char **address)
{
    if (kind != with_host && kind != hipMemcpyDeviceToDevice && kind != hipMemcpyDefault &&
        kind != hipMemcpyDeviceToDeviceNoCU)
        return ls_fail(LS_INVALID_DIRECTION, "the direction %d has the variable on the host",
                       (int)kind);
    struct ls_variable variable;
    LS_TRY(ls_hip_symbol(symbol, &variable));
    if (offset > variable.size || bytes > variable.size - offset)
        return ls_fail(LS_INVALID_VALUE, "%zu bytes at offset %zu run past a %zu-byte variable",
                       bytes, offset, variable.size);
    *address = (char *)variable.address + offset;
    return LS_OK;
}

ls_status
ls_hip_copy_to_symbol(const void *symbol, const void *src, size_t bytes, size_t offset,
                      hipMemcpyKind kind, struct ls_hip_copy *copy)
{
    char *dst;
    LS_TRY(symbol_address(symbol, bytes, offset, kind, hipMemcpyHostToDevice, &dst));
    return ls_hip_copy_1d(dst, src, bytes, kind, copy);
}

ls_status
ls_hip_copy_from_symbol(void *dst, const void *symbol, size_t bytes, size_t offset,
                        hipMemcpyKind kind, struct ls_hip_copy *copy)
{
    char *src;
    LS_TRY(symbol_address(symbol, bytes, offset, kind, hipMemcpyDeviceToHost, &src));
    return ls_hip_copy_1d(dst, src, bytes, kind, copy);
}

ls_status
ls_hip_copy_command(const struct ls_device *device, const struct ls_hip_copy *copy,
                    struct ls_command *command)
{
    LS_TRY(ls_copy_command(device, &copy->box, command));
    if (command->kind == LS_COMMAND_NOTHING)
        return LS_OK;

    bool to_pageable = command->copy.to_kind == LS_MEMORY_PAGEABLE;
    bool from_pageable = command->copy.from_kind == LS_MEMORY_PAGEABLE;
    bool wrong_to = copy->to_device && to_pageable, wrong_from = copy->from_device && from_pageable;
    if ((!wrong_to && !wrong_from) || (copy->lenient && !(to_pageable && from_pageable)))
        return LS_OK;
    ls_command_clear(command);
    return ls_fail(LS_INVALID_VALUE, "the %s, %p, is not device memory",
                   wrong_to ? "destination" : "source",
                   (void *)(wrong_to ? copy->box.to : copy->box.from).address);
}

ls_status
ls_hip_copy_submit(const struct ls_hip_copy *copy, hipStream_t stream, enum ls_call_style style)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(ls_hip_stream(stream), &self));
    struct ls_command command;
    LS_TRY(ls_hip_copy_command(self->device, copy, &command));
    return ls_transfer_submit(self, &command, style);
}
