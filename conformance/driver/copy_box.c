/* copy_box.c: copies of rectangles and boxes, checked against a model. Each side is a buffer or an
 * array of SLICES slices of ROWS rows of PITCH bytes. */
#include "conformance/driver/buffers.h"

#include <string.h>

enum { PITCH = 128, ROWS = 16, SLICES = BUFFER_BYTES / PITCH / ROWS };

static const struct side_row {
    const char *name;
    CUmemorytype type;
    enum kind kind;
} sides[] = {
    {"host", CU_MEMORYTYPE_HOST, PAGEABLE},
    {"device", CU_MEMORYTYPE_DEVICE, DEVICE},
    {"unified", CU_MEMORYTYPE_UNIFIED, MANAGED},
    {"array", CU_MEMORYTYPE_ARRAY, PINNED},
};

static const struct shape_row {
    const char *name;
    CUextent3D extent;
    CUoffset3D to, from;
} boxes[] =
    {
        {"everything", {PITCH, ROWS, SLICES}, {0, 0, 0}, {0, 0, 0}},
        {"one_byte", {1, 1, 1}, {PITCH - 1, ROWS - 1, SLICES - 1}, {5, 6, 1}},
        {"whole_rows", {PITCH, 5, 2}, {0, 11, 2}, {0, 1, 0}},
        {"odd", {37, 7, 3}, {9, 2, 1}, {90, 9, 0}},
        {"a_pillar", {4, 1, SLICES}, {64, 3, 0}, {8, 15, 0}},
},
  rectangles[] = {
      {"odd", {37, 7, 1}, {9, 2, 0}, {90, 9, 0}},
      {"a_column", {1, ROWS, 1}, {PITCH - 1, 0, 0}, {3, 0, 0}},
};

/* Copies all of an array to or from the buffer that stands behind it. */
static void
exchange(CUarray array, CUdeviceptr address, bool inwards)
{
    CUDA_MEMCPY3D copy = {.srcMemoryType = inwards ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_ARRAY,
                          .dstMemoryType = inwards ? CU_MEMORYTYPE_ARRAY : CU_MEMORYTYPE_HOST,
                          .srcHost = pointer_of(address),
                          .dstHost = pointer_of(address),
                          .srcArray = array,
                          .dstArray = array,
                          .srcPitch = PITCH,
                          .dstPitch = PITCH,
                          .srcHeight = ROWS,
                          .dstHeight = ROWS,
                          .WidthInBytes = PITCH,
                          .Height = ROWS,
                          .Depth = SLICES};
    OK(cuCtxSynchronize);
    OK(cuMemcpy3D_v2, &copy);
}

static CUarray
array_behind(const struct side_row *side, CUdeviceptr address)
{
    if (side->type != CU_MEMORYTYPE_ARRAY)
        return NULL;
    CUarray array =
        new_array((CUDA_ARRAY3D_DESCRIPTOR){PITCH, ROWS, SLICES, CU_AD_FORMAT_UNSIGNED_INT8, 1, 0});
    exchange(array, address, true);
    return array;
}

static CUDA_MEMCPY3D
describe(const struct shape_row *shape, const struct side_row *to, const struct side_row *from)
{
    CUdeviceptr target = buffer(to->kind, 0), source = buffer(from->kind, 1);
    return (CUDA_MEMCPY3D){.srcXInBytes = shape->from.x,
                           .srcY = shape->from.y,
                           .srcZ = shape->from.z,
                           .srcMemoryType = from->type,
                           .srcHost = pointer_of(source),
                           .srcDevice = source,
                           .srcArray = array_behind(from, source),
                           .srcPitch = PITCH,
                           .srcHeight = ROWS,
                           .dstXInBytes = shape->to.x,
                           .dstY = shape->to.y,
                           .dstZ = shape->to.z,
                           .dstMemoryType = to->type,
                           .dstHost = pointer_of(target),
                           .dstDevice = target,
                           .dstArray = array_behind(to, target),
                           .dstPitch = PITCH,
                           .dstHeight = ROWS,
                           .WidthInBytes = shape->extent.width,
                           .Height = shape->extent.height,
                           .Depth = shape->extent.depth};
}

static size_t
offset_of(CUoffset3D origin, size_t y, size_t z)
{
    return ((origin.z + z) * ROWS + origin.y + y) * PITCH + origin.x;
}

static void
expect_box(const struct shape_row *shape, const CUDA_MEMCPY3D *copy)
{
    unsigned char expected[BUFFER_BYTES], source[BUFFER_BYTES];
    make_pattern(expected, 0);
    make_pattern(source, 1);
    for (size_t z = 0; z < shape->extent.depth; z++)
        for (size_t y = 0; y < shape->extent.height; y++)
            memcpy(expected + offset_of(shape->to, y, z), source + offset_of(shape->from, y, z),
                   shape->extent.width);
    if (copy->dstArray)
        exchange(copy->dstArray, copy->dstDevice, false);
    EXPECT_EQ(wrong_bytes(copy->dstDevice, expected), 0);
}

PRODUCT3(copy_3d, moves_the_box_and_nothing_else, FROM_HARDWARE, boxes, shape, sides, to, sides,
         from)
{
    CUDA_MEMCPY3D copy = describe(shape, to, from);
    OK(cuMemcpy3D_v2, &copy);
    expect_box(shape, &copy);
}

/* The other calls. */

enum call { BOX, BOX_ASYNC, PEER, PEER_ASYNC, RECTANGLE, RECTANGLE_UNALIGNED, RECTANGLE_ASYNC };

static const struct call_row {
    const char *name;
    enum call call;
} box_calls[] = {{"async", BOX_ASYNC}, {"peer", PEER}, {"peer_async", PEER_ASYNC}},
  rectangle_calls[] = {
      {"blocking", RECTANGLE}, {"unaligned", RECTANGLE_UNALIGNED}, {"async", RECTANGLE_ASYNC}};

static CUDA_MEMCPY2D
flatten(const CUDA_MEMCPY3D *box)
{
    return (CUDA_MEMCPY2D){
        box->srcXInBytes, box->srcY,          box->srcMemoryType, box->srcHost,
        box->srcDevice,   box->srcArray,      box->srcPitch,      box->dstXInBytes,
        box->dstY,        box->dstMemoryType, box->dstHost,       box->dstDevice,
        box->dstArray,    box->dstPitch,      box->WidthInBytes,  box->Height};
}

static void
copy_by(enum call call, CUresult result, const CUDA_MEMCPY3D *box)
{
    CUDA_MEMCPY2D rectangle = flatten(box);
    CUDA_MEMCPY3D_PEER peers;
    memcpy(&peers, box, sizeof peers);
    OK(cuCtxGetCurrent, &peers.srcContext);
    peers.dstContext = peers.srcContext;
    if (call == BOX)
        GIVES(result, cuMemcpy3D_v2, box);
    else if (call == BOX_ASYNC)
        GIVES(result, cuMemcpy3DAsync_v2, box, shared_stream());
    else if (call == PEER)
        GIVES(result, cuMemcpy3DPeer, &peers);
    else if (call == PEER_ASYNC)
        GIVES(result, cuMemcpy3DPeerAsync, &peers, shared_stream());
    else if (call == RECTANGLE)
        GIVES(result, cuMemcpy2D_v2, &rectangle);
    else if (call == RECTANGLE_UNALIGNED)
        GIVES(result, cuMemcpy2DUnaligned_v2, &rectangle);
    else
        GIVES(result, cuMemcpy2DAsync_v2, &rectangle, shared_stream());
}

PRODUCT(copy_3d, through_another_call, FROM_HARDWARE, box_calls, way, sides, to)
{
    CUDA_MEMCPY3D copy = describe(&boxes[3], to, &sides[1]);
    copy_by(way->call, CUDA_SUCCESS, &copy);
    copy.srcY = ROWS;
    copy_by(way->call, CUDA_ERROR_INVALID_VALUE, &copy);
    expect_box(&boxes[3], &copy);
}

PRODUCT3(copy_2d, moves_the_rectangle_and_nothing_else, FROM_HARDWARE, rectangle_calls, way,
         rectangles, shape, sides, side)
{
    CUDA_MEMCPY3D copy = describe(shape, side, side);
    copy_by(way->call, CUDA_SUCCESS, &copy);
    copy.dstXInBytes = PITCH;
    copy_by(way->call, CUDA_ERROR_INVALID_VALUE, &copy);
    expect_box(shape, &copy);
}

/* Edges. Each row changes a few fields of a copy of 8 x 2 x 2 bytes from the host to the device,
 * whose sides have a pitch of 16 and 4 rows. */

#define SET(field, value) {offsetof(CUDA_MEMCPY3D, field), sizeof((CUDA_MEMCPY3D){0}.field), value}

static const struct {
    const char *name;
    enum call call;
    CUresult result;
    struct change {
        size_t offset, bytes, value;
    } changes[2];
} edges[] = {
    {"no_pitch", RECTANGLE, CUDA_SUCCESS, {SET(srcPitch, 0), SET(dstPitch, 0)}},
    {"odd_pitches", RECTANGLE, CUDA_SUCCESS, {SET(srcPitch, 17), SET(dstPitch, 19)}},
    {"short_pitch", RECTANGLE, CUDA_ERROR_INVALID_VALUE, {SET(dstPitch, 4)}},
    {"short_pitch_of_one_row",
     RECTANGLE,
     CUDA_ERROR_INVALID_VALUE,
     {SET(dstPitch, 4), SET(Height, 1)}},
    {"up_to_the_pitch", RECTANGLE, CUDA_SUCCESS, {SET(srcXInBytes, 8)}},
    {"past_the_pitch", RECTANGLE, CUDA_ERROR_INVALID_VALUE, {SET(srcXInBytes, 9)}},
    {"last_rows", RECTANGLE, CUDA_SUCCESS, {SET(dstY, BUFFER_BYTES / 16 - 2)}},
    {"past_the_last_row", RECTANGLE, CUDA_ERROR_INVALID_VALUE, {SET(dstY, BUFFER_BYTES / 16 - 1)}},
    {"no_width", RECTANGLE, CUDA_SUCCESS, {SET(WidthInBytes, 0)}},
    {"empty_and_null", RECTANGLE, CUDA_SUCCESS, {SET(Height, 0), SET(dstDevice, 0)}},
    {"null_source", RECTANGLE, CUDA_ERROR_INVALID_VALUE, {SET(srcHost, 0)}},
    {"no_type", RECTANGLE, CUDA_ERROR_INVALID_VALUE, {SET(dstMemoryType, 0)}},
    {"unknown_type", RECTANGLE, CUDA_ERROR_INVALID_VALUE, {SET(dstMemoryType, 5)}},
    {"null_array", RECTANGLE, CUDA_ERROR_INVALID_VALUE, {SET(dstMemoryType, CU_MEMORYTYPE_ARRAY)}},
    {"pageable_as_device",
     RECTANGLE,
     CUDA_ERROR_INVALID_VALUE,
     {SET(srcMemoryType, CU_MEMORYTYPE_DEVICE)}},
    {"pageable_as_unified", RECTANGLE, CUDA_SUCCESS, {SET(srcMemoryType, CU_MEMORYTYPE_UNIFIED)}},
    {"no_rows", BOX, CUDA_SUCCESS, {SET(srcHeight, 0), SET(dstHeight, 0)}},
    {"too_few_rows", BOX, CUDA_ERROR_INVALID_VALUE, {SET(srcHeight, 1)}},
    {"too_few_rows_of_one_slice",
     BOX,
     CUDA_ERROR_INVALID_VALUE,
     {SET(dstHeight, 1), SET(Depth, 1)}},
    {"past_the_slice", BOX, CUDA_ERROR_INVALID_VALUE, {SET(dstY, 3)}},
    {"last_slices", BOX, CUDA_SUCCESS, {SET(dstZ, BUFFER_BYTES / 64 - 2)}},
    {"past_the_last_slice", BOX, CUDA_ERROR_INVALID_VALUE, {SET(dstZ, BUFFER_BYTES / 64 - 1)}},
    {"levels_are_ignored", BOX, CUDA_SUCCESS, {SET(srcLOD, 1), SET(dstLOD, 1)}},
    {"no_depth", BOX, CUDA_SUCCESS, {SET(Depth, 0)}},
};

TABLE(copy_box, edge, FROM_HARDWARE, edges)
{
    CUDA_MEMCPY3D copy = describe(&(struct shape_row){.extent = {8, 2, 2}}, &sides[1], &sides[0]);
    copy.srcPitch = copy.dstPitch = 16;
    copy.srcHeight = copy.dstHeight = 4;
    for (const struct change *each = row->changes; each < row->changes + 2 && each->bytes; each++)
        memcpy((char *)&copy + each->offset, &each->value, each->bytes);
    copy_by(row->call, row->result, &copy);
}

CASE(copy_box, needs_a_description, FROM_HARDWARE)
{
    begin();
    INVALID(cuMemcpy2D_v2, NULL);
    INVALID(cuMemcpy3D_v2, NULL);
}
