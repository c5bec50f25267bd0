/* transfer.c: reads the descriptions of copies. The core checks the memory that they touch. */
#include "runtime/hip/transfer.h"

#include "runtime/core/box.h"
#include "runtime/core/side.h"
#include "runtime/core/symbol.h"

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
    *copy = (struct ls_hip_copy){.box = ls_box_row_copy(dst, src, bytes), .lenient = true};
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

static ls_status
runtime_side(hipArray_const_t array, hipPitchedPtr memory, hipPos origin, struct ls_side *side)
{
    if (!array == !memory.ptr)
        return ls_fail(LS_INVALID_VALUE, "each side needs either an array or a pointer");
    if (memory.pitch < memory.xsize)
        return ls_fail(LS_INVALID_PITCH, "the pitch, %zu, is less than the width, %zu",
                       memory.pitch, memory.xsize);
    *side = (struct ls_side){
        array, memory.ptr, memory.pitch, memory.ysize, {origin.x, origin.y, origin.z}};
    return LS_OK;
}

ls_status
ls_hip_copy_3d(const hipMemcpy3DParms *params, struct ls_hip_copy *copy)
{
    LS_REQUIRE(params);
    struct ls_side to, from;
    size_t element_bytes;
    LS_TRY(runtime_side(params->dstArray, params->dstPtr, params->dstPos, &to));
    LS_TRY(runtime_side(params->srcArray, params->srcPtr, params->srcPos, &from));
    hipExtent extent = params->extent;
    *copy = (struct ls_hip_copy){.box.extent = {extent.width, extent.height, extent.depth}};
    LS_TRY(ls_sides_to_bytes(&to, &from, &copy->box.extent, &element_bytes));
    LS_TRY(ls_sides_place(to, from, &copy->box));
    return ls_hip_copy_direction(params->kind, copy);
}

/* Of the three fields that can name a side, the type says which counts. */
static ls_status
choose_memory(hipMemoryType type, const void *host, const void *device, hipArray_const_t array,
              struct ls_side *side)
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
    struct ls_side to = {
        .pitch = p->dstPitch, .rows = p->dstHeight, .origin = {p->dstXInBytes, p->dstY, p->dstZ}};
    struct ls_side from = {
        .pitch = p->srcPitch, .rows = p->srcHeight, .origin = {p->srcXInBytes, p->srcY, p->srcZ}};
    LS_TRY(choose_memory(p->dstMemoryType, p->dstHost, p->dstDevice, p->dstArray, &to));
    LS_TRY(choose_memory(p->srcMemoryType, p->srcHost, p->srcDevice, p->srcArray, &from));
    return ls_sides_place(to, from, &copy->box);
}

ls_status
ls_hip_copy_driver_2d(const hip_Memcpy2D *p, struct ls_hip_copy *copy)
{
    LS_REQUIRE(p);
    HIP_MEMCPY3D box = LS_COPY_2D_AS_3D(p);
    return ls_hip_copy_driver_3d(&box, copy);
}

/* `with_host` is the one direction in which the other side may be host memory. */
static ls_status
symbol_address(const void *symbol, size_t bytes, size_t offset, hipMemcpyKind kind,
               hipMemcpyKind with_host, void **address)
{
    if (kind != with_host && kind != hipMemcpyDeviceToDevice && kind != hipMemcpyDefault &&
        kind != hipMemcpyDeviceToDeviceNoCU)
        return ls_fail(LS_INVALID_DIRECTION, "the direction %d has the variable on the host",
                       (int)kind);
    struct ls_variable variable;
    LS_TRY(ls_hip_symbol(symbol, &variable));
    return ls_variable_part(variable, offset, bytes, address);
}

ls_status
ls_hip_copy_to_symbol(const void *symbol, const void *src, size_t bytes, size_t offset,
                      hipMemcpyKind kind, struct ls_hip_copy *copy)
{
    void *dst;
    LS_TRY(symbol_address(symbol, bytes, offset, kind, hipMemcpyHostToDevice, &dst));
    return ls_hip_copy_1d(dst, src, bytes, kind, copy);
}

ls_status
ls_hip_copy_from_symbol(void *dst, const void *symbol, size_t bytes, size_t offset,
                        hipMemcpyKind kind, struct ls_hip_copy *copy)
{
    void *src;
    LS_TRY(symbol_address(symbol, bytes, offset, kind, hipMemcpyDeviceToHost, &src));
    return ls_hip_copy_1d(dst, src, bytes, kind, copy);
}

ls_status
ls_hip_copy_command(const struct ls_device *device, const struct ls_hip_copy *copy,
                    struct ls_command *command)
{
    LS_TRY(ls_copy_command(device, &copy->box, command));
    bool is_all_pageable = command->copy.to_kind == LS_MEMORY_PAGEABLE &&
                           command->copy.from_kind == LS_MEMORY_PAGEABLE;
    if (copy->lenient && !is_all_pageable)
        return LS_OK;
    return ls_copy_check_direction(command, copy->to_device, copy->from_device);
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
