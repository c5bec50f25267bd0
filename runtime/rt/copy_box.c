/* copy_box.c: copies of rectangles and boxes, and all that involve an array. Each becomes the
 * driver's three-dimensional copy. */
#include "runtime/rt/array.h"
#include "runtime/rt/copy.h"

static cudaError_t
submit(const CUDA_MEMCPY3D *copy, cudaStream_t stream)
{
    return LS_RT_SUBMIT(stream, cuMemcpy3D_v2, cuMemcpy3DAsync_v2, copy);
}

cudaError_t
ls_cudaMemcpy3DAsync(const cudaMemcpy3DParms *box, cudaStream_t stream)
{
    LS_RT_REQUIRE(box);
    if (!box->extent.width || !box->extent.height || !box->extent.depth)
        return cudaSuccess;
    CUDA_MEMCPY3D copy;
    LS_RT_TRY(ls_rt_box_to_driver(box, &copy));
    return submit(&copy, stream);
}

cudaError_t
ls_cudaMemcpy3D(const cudaMemcpy3DParms *box)
{
    return ls_cudaMemcpy3DAsync(box, LS_RT_BLOCKING);
}

/* Addresses tell their devices, so the two that are named only have to exist. */
cudaError_t
ls_cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms *peers, cudaStream_t stream)
{
    LS_RT_REQUIRE(peers);
    CUdevice device;
    LS_RT_TRY(cuDeviceGet(&device, peers->srcDevice));
    LS_RT_TRY(cuDeviceGet(&device, peers->dstDevice));
    cudaMemcpy3DParms box = {peers->srcArray, peers->srcPos,           peers->srcPtr,
                             peers->dstArray, peers->dstPos,           peers->dstPtr,
                             peers->extent,   cudaMemcpyDeviceToDevice};
    return ls_cudaMemcpy3DAsync(&box, stream);
}

cudaError_t
ls_cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms *peers)
{
    return ls_cudaMemcpy3DPeerAsync(peers, LS_RT_BLOCKING);
}

/* One side of a rectangle: a pointer and a pitch, or a place in an array. All count bytes. */
struct side {
    const char *pointer;
    size_t pitch;
    bool in_array;
    cudaArray_const_t array;
    size_t x, y;
};

static struct side
in_memory(const void *pointer, size_t pitch)
{
    return (struct side){.pointer = pointer, .pitch = pitch};
}

static struct side
in_array(cudaArray_const_t array, size_t x, size_t y)
{
    return (struct side){.in_array = true, .array = array, .x = x, .y = y};
}

static cudaError_t
check_side(struct side side, cudaMemcpyKind kind, bool is_destination)
{
    if (!side.in_array)
        return cudaSuccess;
    if (!side.array)
        return ls_rt_fail(cudaErrorInvalidResourceHandle, "the array is NULL");
    return ls_rt_check_on_device(kind, is_destination);
}

static cudaError_t
copy_rectangle(struct side to, struct side from, size_t width, size_t height, cudaMemcpyKind kind,
               cudaStream_t stream)
{
    if (width == 0 || height == 0)
        return cudaSuccess;
    LS_RT_TRY(check_side(to, kind, true));
    LS_RT_TRY(check_side(from, kind, false));
    cudaMemcpy3DParms box = {
        .srcArray = (cudaArray_t)from.array,
        .srcPos = {from.x, from.y, 0},
        .srcPtr = {(void *)from.pointer, from.pitch, width, height},
        .dstArray = (cudaArray_t)to.array,
        .dstPos = {to.x, to.y, 0},
        .dstPtr = {(void *)to.pointer, to.pitch, width, height},
        .extent = {width, height, 1},
        .kind = kind,
    };
    CUDA_MEMCPY3D copy;
    LS_RT_TRY(ls_rt_byte_box_to_driver(&box, &copy));
    return submit(&copy, stream);
}

cudaError_t
ls_cudaMemcpy2DAsync(void *dst, size_t dst_pitch, const void *src, size_t src_pitch, size_t width,
                     size_t height, cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy_rectangle(in_memory(dst, dst_pitch), in_memory(src, src_pitch), width, height, kind,
                          stream);
}

cudaError_t
ls_cudaMemcpy2D(void *dst, size_t dst_pitch, const void *src, size_t src_pitch, size_t width,
                size_t height, cudaMemcpyKind kind)
{
    return ls_cudaMemcpy2DAsync(dst, dst_pitch, src, src_pitch, width, height, kind,
                                LS_RT_BLOCKING);
}

cudaError_t
ls_cudaMemcpy2DToArrayAsync(cudaArray_t dst, size_t x, size_t y, const void *src, size_t pitch,
                            size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy_rectangle(in_array(dst, x, y), in_memory(src, pitch), width, height, kind, stream);
}

cudaError_t
ls_cudaMemcpy2DToArray(cudaArray_t dst, size_t x, size_t y, const void *src, size_t pitch,
                       size_t width, size_t height, cudaMemcpyKind kind)
{
    return ls_cudaMemcpy2DToArrayAsync(dst, x, y, src, pitch, width, height, kind, LS_RT_BLOCKING);
}

cudaError_t
ls_cudaMemcpy2DFromArrayAsync(void *dst, size_t pitch, cudaArray_const_t src, size_t x, size_t y,
                              size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy_rectangle(in_memory(dst, pitch), in_array(src, x, y), width, height, kind, stream);
}

cudaError_t
ls_cudaMemcpy2DFromArray(void *dst, size_t pitch, cudaArray_const_t src, size_t x, size_t y,
                         size_t width, size_t height, cudaMemcpyKind kind)
{
    return ls_cudaMemcpy2DFromArrayAsync(dst, pitch, src, x, y, width, height, kind,
                                         LS_RT_BLOCKING);
}

cudaError_t
ls_cudaMemcpy2DArrayToArray(cudaArray_t dst, size_t dst_x, size_t dst_y, cudaArray_const_t src,
                            size_t src_x, size_t src_y, size_t width, size_t height,
                            cudaMemcpyKind kind)
{
    return copy_rectangle(in_array(dst, dst_x, dst_y), in_array(src, src_x, src_y), width, height,
                          kind, LS_RT_BLOCKING);
}

/* Gives an array's side the length of its rows as its pitch, if the run of bytes fits in it. */
static cudaError_t
measure(struct side *side, size_t bytes)
{
    if (!side->array)
        return cudaSuccess;
    cudaExtent extent;
    LS_RT_TRY(ls_rt_array_bytes(side->array, &(size_t){0}, &side->pitch));
    LS_RT_TRY(ls_cudaArrayGetInfo(NULL, &extent, NULL, (cudaArray_t)side->array));
    size_t rows = ls_max(extent.height, 1);
    if (side->x >= side->pitch || side->y >= rows ||
        bytes > (rows - side->y) * side->pitch - side->x)
        return ls_rt_fail(cudaErrorInvalidValue, "%zu bytes from (%zu, %zu) overrun the array",
                          bytes, side->x, side->y);
    return cudaSuccess;
}

static size_t
left_in_row(const struct side *side)
{
    return side->array ? side->pitch - side->x : SIZE_MAX;
}

static bool
has_rows_of(const struct side *side, size_t width)
{
    return !side->array || side->pitch == width;
}

static void
advance(struct side *side, size_t bytes)
{
    if (side->array) {
        side->y += (side->x + bytes) / side->pitch;
        side->x = (side->x + bytes) % side->pitch;
    } else {
        side->pointer += bytes;
    }
}

/* Copies bytes that follow one another in an array's rows, as few rectangles. */
static cudaError_t
copy_run(struct side to, struct side from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream)
{
    LS_RT_TRY(measure(&to, bytes));
    LS_RT_TRY(measure(&from, bytes));
    while (bytes > 0) {
        size_t width = ls_min(bytes, ls_min(left_in_row(&to), left_in_row(&from)));
        size_t height = has_rows_of(&to, width) && has_rows_of(&from, width) ? bytes / width : 1;
        to.pitch = to.array ? to.pitch : width;
        from.pitch = from.array ? from.pitch : width;
        LS_RT_TRY(copy_rectangle(to, from, width, height, kind, stream));
        advance(&to, width * height);
        advance(&from, width * height);
        bytes -= width * height;
    }
    return cudaSuccess;
}

cudaError_t
ls_cudaMemcpyToArrayAsync(cudaArray_t dst, size_t x, size_t y, const void *src, size_t bytes,
                          cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy_run(in_array(dst, x, y), in_memory(src, 0), bytes, kind, stream);
}

cudaError_t
ls_cudaMemcpyToArray(cudaArray_t dst, size_t x, size_t y, const void *src, size_t bytes,
                     cudaMemcpyKind kind)
{
    return ls_cudaMemcpyToArrayAsync(dst, x, y, src, bytes, kind, LS_RT_BLOCKING);
}

cudaError_t
ls_cudaMemcpyFromArrayAsync(void *dst, cudaArray_const_t src, size_t x, size_t y, size_t bytes,
                            cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy_run(in_memory(dst, 0), in_array(src, x, y), bytes, kind, stream);
}

cudaError_t
ls_cudaMemcpyFromArray(void *dst, cudaArray_const_t src, size_t x, size_t y, size_t bytes,
                       cudaMemcpyKind kind)
{
    return ls_cudaMemcpyFromArrayAsync(dst, src, x, y, bytes, kind, LS_RT_BLOCKING);
}

cudaError_t
ls_cudaMemcpyArrayToArray(cudaArray_t dst, size_t dst_x, size_t dst_y, cudaArray_const_t src,
                          size_t src_x, size_t src_y, size_t bytes, cudaMemcpyKind kind)
{
    return copy_run(in_array(dst, dst_x, dst_y), in_array(src, src_x, src_y), bytes, kind,
                    LS_RT_BLOCKING);
}
