/* memory.c: copies and fills in each kind of memory. The bytes around them must stay as they were.
 */
#include "conformance/portable/gpu.h"

#include <sys/mman.h>

enum { ROOM = 1 << 17 };

static void *
pageable_memory(size_t size)
{
    gpu_start();
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(memory != MAP_FAILED);
    return memory;
}

static void *
registered_memory(size_t size)
{
    void *memory = pageable_memory(size);
    OK(cuMemHostRegister, memory, size, CU_MEMHOSTREGISTER_DEVICEMAP);
    return memory;
}

static void *
managed_memory(size_t size)
{
    CUdeviceptr memory = 0;
    if (!gpu_attribute(CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY))
        ls_case_skip("the device has no managed memory");
    OK(cuMemAllocManaged, &memory, size, CU_MEM_ATTACH_GLOBAL);
    return (void *)memory;
}

static void *
pool_memory(size_t size)
{
    CUdeviceptr memory = 0;
    if (!gpu_attribute(CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED))
        ls_case_skip("the device has no memory pools");
    OK(cuMemAllocAsync, &memory, size, NULL);
    OK(cuCtxSynchronize);
    return (void *)memory;
}

struct kind {
    const char *name;
    void *(*allocate)(size_t size);
};

#define MAPPED_KINDS                                                                               \
    {"device", gpu_device_memory}, {"pinned", gpu_pinned_memory}, {"managed", managed_memory},     \
    {                                                                                              \
        "pool", pool_memory                                                                        \
    }

static const struct kind mapped_kinds[] = {MAPPED_KINDS};
static const struct kind kinds[] = {
    MAPPED_KINDS, {"registered", registered_memory}, {"pageable", pageable_memory}};

/* Some memory under test, and what it should hold. */
struct mirrored {
    unsigned char *memory, expected[ROOM];
};

static void
make_noise(struct mirrored *block, void *memory, uint64_t seed)
{
    for (size_t i = 0; i < ROOM; i += sizeof seed)
        memcpy(&block->expected[i], &(uint64_t){scramble(seed * ROOM + i)}, sizeof seed);
    block->memory = memory;
}

static void
fill_with_noise(struct mirrored *block, const struct kind *kind, uint64_t seed)
{
    make_noise(block, kind->allocate(ROOM), seed);
    gpu_copy(block->memory, block->expected, ROOM);
}

static void
expect_bytes(const unsigned char *found, const unsigned char *expected, size_t size)
{
    long first_wrong_byte = memcmp(found, expected, size) == 0 ? -1 : 0;
    while (first_wrong_byte >= 0 && found[first_wrong_byte] == expected[first_wrong_byte])
        first_wrong_byte++;
    EXPECT_EQ(first_wrong_byte, -1);
}

static void
expect_mirrored(const struct mirrored *block)
{
    static unsigned char found[ROOM];
    OK(cuCtxSynchronize);
    gpu_copy(found, block->memory, ROOM);
    expect_bytes(found, block->expected, ROOM);
}

static const struct manner {
    const char *name;
    bool is_async;
} manners[] = {{"blocking", false}, {"async", true}};

/* They lie apart, and between them have each end aligned and not. */
static const struct span {
    size_t to, from, count;
} spans[] = {{1, 2, 1}, {16, 64, 16}, {67, 5, 251}, {512, 1027, 1024}, {4099, 4096, 20011}};

static struct mirrored source, target;

PRODUCT3(copy, moves_just_its_bytes, FROM_MANUAL, manners, manner, kinds, from, kinds, to)
{
    fill_with_noise(&source, from, 1);
    fill_with_noise(&target, to, 2);
    CUstream stream = gpu_stream(CU_STREAM_NON_BLOCKING);
    for (const struct span *span = spans; span < spans + COUNT_OF(spans); span++) {
        if (manner->is_async)
            gpu_copy_async(target.memory + span->to, source.memory + span->from, span->count,
                           stream);
        else
            gpu_copy(target.memory + span->to, source.memory + span->from, span->count);
        memcpy(target.expected + span->to, source.expected + span->from, span->count);
    }
    expect_mirrored(&target);
    expect_mirrored(&source);
    OK(cuStreamDestroy, stream);
}

static const struct element {
    const char *name;
    size_t size;
} elements[] = {{"8_bits", 1}, {"16_bits", 2}, {"32_bits", 4}};

static void
fill(CUdeviceptr at, uint32_t value, size_t count, size_t size, CUstream stream)
{
    if (size == 1 && stream)
        OK(cuMemsetD8Async, at, (uint8_t)value, count, stream);
    else if (size == 1)
        OK(cuMemsetD8, at, (uint8_t)value, count);
    else if (size == 2 && stream)
        OK(cuMemsetD16Async, at, (uint16_t)value, count, stream);
    else if (size == 2)
        OK(cuMemsetD16, at, (uint16_t)value, count);
    else if (stream)
        OK(cuMemsetD32Async, at, value, count, stream);
    else
        OK(cuMemsetD32, at, value, count);
}

PRODUCT3(fill, sets_just_its_elements, FROM_MANUAL, manners, manner, elements, element,
         mapped_kinds, kind)
{
    fill_with_noise(&target, kind, 3);
    CUstream stream = manner->is_async ? gpu_stream(CU_STREAM_NON_BLOCKING) : NULL;
    for (const struct span *span = spans; span < spans + COUNT_OF(spans); span++) {
        uint32_t value = (uint32_t)scramble(span->to);
        size_t offset = span->to * element->size;
        fill(DEV(target.memory + offset), value, span->count, element->size, stream);
        for (size_t i = 0; i < span->count; i++)
            memcpy(target.expected + offset + i * element->size, &value, element->size);
    }
    expect_mirrored(&target);
    if (stream)
        OK(cuStreamDestroy, stream);
}

/* One end of a rectangular copy. An array has no kind. */
static const struct end {
    const char *name;
    CUmemorytype type;
    struct kind kind;
} ends[] = {
    {"device", CU_MEMORYTYPE_DEVICE, {.allocate = gpu_device_memory}},
    {"pinned", CU_MEMORYTYPE_HOST, {.allocate = gpu_pinned_memory}},
    {"pageable", CU_MEMORYTYPE_HOST, {.allocate = pageable_memory}},
    {"array", CU_MEMORYTYPE_ARRAY, {0}},
};

/* Where a box lies in memory of this pitch and height. */
struct place {
    size_t x, y, z, pitch, height;
};

/* Array, host and device members are all set; the type says which counts. */
#define END(side, end, block, place)                                                               \
    .side##MemoryType = (end)->type, .side##Array = (CUarray)(block)->memory,                      \
    .side##Host = (block)->memory, .side##Device = DEV((block)->memory),                           \
    .side##XInBytes = (place).x, .side##Y = (place).y, .side##Pitch = (place).pitch

static void
prepare_end(struct mirrored *block, const struct end *end, struct place place, size_t depth)
{
    if (end->kind.allocate) {
        fill_with_noise(block, &end->kind, place.pitch);
        return;
    }
    CUarray array = NULL;
    CUDA_ARRAY3D_DESCRIPTOR shape = {.Width = place.pitch / 4,
                                     .Height = place.height,
                                     .Depth = depth > 1 ? depth : 0,
                                     .Format = CU_AD_FORMAT_UNSIGNED_INT32,
                                     .NumChannels = 1};
    gpu_start();
    OK(cuArray3DCreate, &array, &shape);
    make_noise(block, array, place.pitch);
    gpu_copy_array(array, block->expected, place.pitch, place.height, depth, true);
}

static size_t
offset_of(struct place place, size_t y, size_t z)
{
    return ((place.z + z) * place.height + place.y + y) * place.pitch + place.x;
}

static const struct box {
    const char *name;
    size_t width, height, depth;
} boxes[] = {{"2d", 100, 5, 1}, {"3d", 36, 3, 2}};

static void
copy_box(const struct manner *manner, const struct box *box, const struct end *from,
         const struct end *to)
{
    size_t depth = box->depth > 1 ? 5 : 1;
    struct place origin = {8, 2, depth / 2, 512, 9}, destination = {20, 1, depth / 4, 1024, 7};
    prepare_end(&source, from, origin, depth);
    prepare_end(&target, to, destination, depth);
    CUDA_MEMCPY2D flat = {END(src, from, &source, origin), END(dst, to, &target, destination),
                          .WidthInBytes = box->width, .Height = box->height};
    CUDA_MEMCPY3D solid = {END(src, from, &source, origin),
                           END(dst, to, &target, destination),
                           .srcZ = origin.z,
                           .srcHeight = origin.height,
                           .dstZ = destination.z,
                           .dstHeight = destination.height,
                           .WidthInBytes = box->width,
                           .Height = box->height,
                           .Depth = box->depth};
    if (depth == 1 && manner->is_async)
        OK(cuMemcpy2DAsync, &flat, NULL);
    else if (depth == 1)
        OK(cuMemcpy2DUnaligned, &flat);
    else if (manner->is_async)
        OK(cuMemcpy3DAsync, &solid, NULL);
    else
        OK(cuMemcpy3D, &solid);
    OK(cuCtxSynchronize);

    for (size_t z = 0; z < box->depth; z++)
        for (size_t y = 0; y < box->height; y++)
            memcpy(target.expected + offset_of(destination, y, z),
                   source.expected + offset_of(origin, y, z), box->width);
    if (to->kind.allocate) {
        expect_mirrored(&target);
        return;
    }
    gpu_copy_array((CUarray)target.memory, source.expected, destination.pitch, destination.height,
                   depth, false);
    expect_bytes(source.expected, target.expected, destination.pitch * destination.height * depth);
}

PRODUCT3(copy, moves_just_its_box, FROM_MANUAL, boxes, box, ends, from, ends, to)
{
    copy_box(&manners[0], box, from, to);
}

PRODUCT3(copy, moves_just_its_box_in_a_stream, FROM_MANUAL, boxes, box, ends, from, ends, to)
{
    copy_box(&manners[1], box, from, to);
}

PRODUCT(memory, a_kernel_moves_a_word, FROM_MANUAL, mapped_kinds, from, mapped_kinds, to)
{
    fill_with_noise(&source, from, 4);
    fill_with_noise(&target, to, 5);
    size_t last = ROOM - sizeof(uint32_t);
    unsigned char *into = target.memory + last;
    gpu_run(gpu_kernel("basic", "move_word"), 1, 1, ARGUMENTS(&into, &source.memory));
    memcpy(target.expected + last, source.expected, sizeof(uint32_t));
    expect_mirrored(&target);
}

TABLE(memory, is_aligned_for_any_type, FROM_MANUAL, mapped_kinds)
{
    for (size_t size = 1; size < ROOM; size = 7 * size + 2)
        EXPECT_EQ((uintptr_t)row->allocate(size) % 256, 0);
}
