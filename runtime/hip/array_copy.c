/* array_copy.c: the calls that copy rows or rectangles to and from arrays. */
#include "runtime/core/side.h"
#include "runtime/hip/array.h"
#include "runtime/hip/transfer.h"

/* One side of a copy. `x` counts bytes. */
struct side {
    bool is_array;
    const void *source;
    size_t x, y, pitch;
};

static struct side
in_array(hipArray_const_t array, size_t x, size_t y)
{
    return (struct side){true, array, x, y, 0};
}

static struct side
in_memory(const void *address, size_t pitch)
{
    return (struct side){.source = address, .pitch = pitch};
}

/* How a call counts what it copies. */
enum form {
    RECTANGLE,
    ROW,
    RUN, /* bytes that go on from the end of one row to the start of the next */
};

struct request {
    enum form form;
    struct ls_extent extent;
    hipMemcpyKind kind;
};

static ls_status
place_of(struct side side, struct request request, struct ls_place *place)
{
    if (!side.source)
        return ls_fail(side.is_array && request.form == RECTANGLE ? LS_INVALID_HANDLE
                                                                  : LS_INVALID_VALUE,
                       "a side of the copy is NULL");
    if (side.is_array) {
        /* Rows are contiguous, so the check of the allocation covers the rest of a run. */
        struct ls_extent checked =
            request.form == RUN ? (struct ls_extent){0, 1, 1} : request.extent;
        return ls_side_place((struct ls_side){side.source, .origin = {side.x, side.y, 0}}, checked,
                             place);
    }
    if (request.form == RECTANGLE && (side.pitch == 0 || side.pitch < request.extent.width))
        return ls_fail(LS_INVALID_PITCH, "%zu is no pitch for rows of %zu bytes", side.pitch,
                       request.extent.width);
    *place = (struct ls_place){(char *)side.source, side.pitch, 0};
    return LS_OK;
}

static ls_status
submit(struct side to, struct side from, struct request request, hipStream_t stream,
       enum ls_call_style style)
{
    struct ls_hip_copy copy = {.box.extent = request.extent};
    LS_TRY(ls_hip_copy_direction(request.kind, &copy));
    LS_TRY(place_of(from, request, &copy.box.from));
    LS_TRY(place_of(to, request, &copy.box.to));
    return ls_recode(ls_hip_copy_submit(&copy, stream, style), LS_STALE_HANDLE, LS_INVALID_VALUE);
}

static ls_status
copy_now(struct side to, struct side from, struct request request)
{
    return submit(to, from, request, NULL, LS_CALL_BLOCKING);
}

static struct request
rectangle(size_t width, size_t height, hipMemcpyKind kind)
{
    return (struct request){RECTANGLE, {width, height, 1}, kind};
}

static struct request
line(enum form form, size_t bytes, hipMemcpyKind kind)
{
    return (struct request){form, {bytes, 1, 1}, kind};
}

ls_status
ls_hipMemcpy2DToArray(hipArray_t dst, size_t x, size_t y, const void *src, size_t pitch,
                      size_t width, size_t height, hipMemcpyKind kind)
{
    return copy_now(in_array(dst, x, y), in_memory(src, pitch), rectangle(width, height, kind));
}

ls_status
ls_hipMemcpy2DToArrayAsync(hipArray_t dst, size_t x, size_t y, const void *src, size_t pitch,
                           size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream)
{
    return submit(in_array(dst, x, y), in_memory(src, pitch), rectangle(width, height, kind),
                  stream, LS_CALL_ASYNC);
}

ls_status
ls_hipMemcpy2DFromArray(void *dst, size_t pitch, hipArray_const_t src, size_t x, size_t y,
                        size_t width, size_t height, hipMemcpyKind kind)
{
    return copy_now(in_memory(dst, pitch), in_array(src, x, y), rectangle(width, height, kind));
}

ls_status
ls_hipMemcpy2DFromArrayAsync(void *dst, size_t pitch, hipArray_const_t src, size_t x, size_t y,
                             size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream)
{
    return submit(in_memory(dst, pitch), in_array(src, x, y), rectangle(width, height, kind),
                  stream, LS_CALL_ASYNC);
}

ls_status
ls_hipMemcpy2DArrayToArray(hipArray_t dst, size_t dst_x, size_t dst_y, hipArray_const_t src,
                           size_t src_x, size_t src_y, size_t width, size_t height,
                           hipMemcpyKind kind)
{
    return copy_now(in_array(dst, dst_x, dst_y), in_array(src, src_x, src_y),
                    rectangle(width, height, kind));
}

ls_status
ls_hipMemcpyToArray(hipArray_t dst, size_t x, size_t y, const void *src, size_t bytes,
                    hipMemcpyKind kind)
{
    return copy_now(in_array(dst, x, y), in_memory(src, 0), line(RUN, bytes, kind));
}

ls_status
ls_hipMemcpyFromArray(void *dst, hipArray_const_t src, size_t x, size_t y, size_t bytes,
                      hipMemcpyKind kind)
{
    return copy_now(in_memory(dst, 0), in_array(src, x, y), line(RUN, bytes, kind));
}

ls_status
ls_hipMemcpyHtoA(hipArray_t dst, size_t offset, const void *src, size_t bytes)
{
    return copy_now(in_array(dst, offset, 0), in_memory(src, 0),
                    line(ROW, bytes, hipMemcpyHostToDevice));
}

ls_status
ls_hipMemcpyHtoAAsync(hipArray_t dst, size_t offset, const void *src, size_t bytes,
                      hipStream_t stream)
{
    return submit(in_array(dst, offset, 0), in_memory(src, 0),
                  line(ROW, bytes, hipMemcpyHostToDevice), stream, LS_CALL_ASYNC);
}

ls_status
ls_hipMemcpyAtoH(void *dst, hipArray_t src, size_t offset, size_t bytes)
{
    return copy_now(in_memory(dst, 0), in_array(src, offset, 0),
                    line(ROW, bytes, hipMemcpyDeviceToHost));
}

ls_status
ls_hipMemcpyAtoHAsync(void *dst, hipArray_t src, size_t offset, size_t bytes, hipStream_t stream)
{
    return submit(in_memory(dst, 0), in_array(src, offset, 0),
                  line(ROW, bytes, hipMemcpyDeviceToHost), stream, LS_CALL_ASYNC);
}

ls_status
ls_hipMemcpyDtoA(hipArray_t dst, size_t offset, hipDeviceptr_t src, size_t bytes)
{
    return copy_now(in_array(dst, offset, 0), in_memory(src, 0),
                    line(ROW, bytes, hipMemcpyDeviceToDevice));
}

ls_status
ls_hipMemcpyAtoD(hipDeviceptr_t dst, hipArray_t src, size_t offset, size_t bytes)
{
    return copy_now(in_memory(dst, 0), in_array(src, offset, 0),
                    line(ROW, bytes, hipMemcpyDeviceToDevice));
}

ls_status
ls_hipMemcpyAtoA(hipArray_t dst, size_t dst_offset, hipArray_t src, size_t src_offset, size_t bytes)
{
    return copy_now(in_array(dst, dst_offset, 0), in_array(src, src_offset, 0),
                    line(ROW, bytes, hipMemcpyDeviceToDevice));
}
