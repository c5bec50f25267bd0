/* texture.c: sampling, by shape, address mode and filter; and texels, by format and read mode. */
#include "conformance/portable/texture.h"
#include "conformance/portable/gpu.h"
#include "conformance/portable/number.h"

#include <math.h>

/* Sizes are powers of two and points lie on quarters of a texel, so that every result is exact. A
 * row of floats is as long as the strictest pitch. */
enum { WIDTH = 128, HEIGHT = 4, DEPTH = 2, POINTS = 512, THREADS = 128 };

union point {
    float real[4];
    int32_t integer[4];
};

enum storage { IN_ARRAY, IN_LAYERS, PITCHED, LINEAR };

struct shape {
    const char *name;
    enum sampling sampling;
    enum storage storage;
    int axes; /* that are addressed and filtered */
};

struct texels {
    CUarray_format format;
    unsigned channels;
    size_t size; /* of one texel */
    void *bytes;
};

static int
depth_of(const struct shape *shape)
{
    return shape->axes == 3 || shape->storage == IN_LAYERS ? DEPTH : 1;
}

static int
height_of(const struct shape *shape)
{
    return shape->axes > 1 ? HEIGHT : 1;
}

static CUDA_RESOURCE_DESC
array_resource(const struct shape *shape, struct texels texels)
{
    CUDA_RESOURCE_DESC resource = {.resType = CU_RESOURCE_TYPE_ARRAY};
    CUDA_ARRAY3D_DESCRIPTOR array = {
        .Width = WIDTH,
        .Height = shape->axes > 1 ? HEIGHT : 0,
        .Depth = depth_of(shape) > 1 ? DEPTH : 0,
        .Format = texels.format,
        .NumChannels = texels.channels,
        .Flags = shape->storage == IN_LAYERS ? CUDA_ARRAY3D_LAYERED : 0,
    };
    gpu_start();
    OK(cuArray3DCreate, &resource.res.array.hArray, &array);
    gpu_copy_array(resource.res.array.hArray, texels.bytes, WIDTH * texels.size,
                   (size_t)height_of(shape), (size_t)depth_of(shape), true);
    return resource;
}

static CUDA_RESOURCE_DESC
resource_of(const struct shape *shape, struct texels texels)
{
    if (shape->storage == IN_ARRAY || shape->storage == IN_LAYERS)
        return array_resource(shape, texels);
    size_t pitch = WIDTH * texels.size, size = pitch * (size_t)height_of(shape);
    /* Sizes like this are aligned for a texture, even where small allocations are not. */
    void *memory = gpu_device_memory(1 << 16);
    gpu_copy(memory, texels.bytes, size);
    if (shape->storage == LINEAR)
        return (CUDA_RESOURCE_DESC){
            CU_RESOURCE_TYPE_LINEAR,
            .res.linear = {DEV(memory), texels.format, texels.channels, size}};
    return (CUDA_RESOURCE_DESC){
        CU_RESOURCE_TYPE_PITCH2D,
        .res.pitch2D = {DEV(memory), texels.format, texels.channels, WIDTH, HEIGHT, pitch}};
}

static const union point *
sample(const char *kernel, const struct shape *shape, struct texels texels,
       CUDA_TEXTURE_DESC sampler, const union point *points)
{
    CUDA_RESOURCE_DESC resource = resource_of(shape, texels);
    CUtexObject object = 0;
    OK(cuTexObjectCreate, &object, &resource, &sampler, NULL);
    union point *results = gpu_pinned_memory(POINTS * sizeof *points);
    memcpy(results, points, POINTS * sizeof *points);
    gpu_run(gpu_kernel("texture", kernel), POINTS / THREADS, THREADS,
            ARGUMENTS((void *)&shape->sampling, &object, &results));
    OK(cuTexObjectDestroy, object);
    return results;
}

static const struct shape shapes[] = {
    {"1d", SAMPLE_1D, IN_ARRAY, 1},
    {"2d", SAMPLE_2D, IN_ARRAY, 2},
    {"3d", SAMPLE_3D, IN_ARRAY, 3},
    {"1d_layered", SAMPLE_1D_LAYER, IN_LAYERS, 1},
    {"2d_layered", SAMPLE_2D_LAYER, IN_LAYERS, 2},
    {"2d_pitched", SAMPLE_2D, PITCHED, 2},
};

static const struct mode {
    const char *name;
    CUaddress_mode value;
    bool is_normalized;
} modes[] = {
    {"clamp", CU_TR_ADDRESS_MODE_CLAMP, false},
    {"border", CU_TR_ADDRESS_MODE_BORDER, false},
    {"normalized_clamp", CU_TR_ADDRESS_MODE_CLAMP, true},
    {"normalized_border", CU_TR_ADDRESS_MODE_BORDER, true},
    {"normalized_wrap", CU_TR_ADDRESS_MODE_WRAP, true},
    {"normalized_mirror", CU_TR_ADDRESS_MODE_MIRROR, true},
};

static const struct filter {
    const char *name;
    CUfilter_mode value;
} filters[] = {{"point", CU_TR_FILTER_MODE_POINT}, {"linear", CU_TR_FILTER_MODE_LINEAR}};

static const int sizes[3] = {WIDTH, HEIGHT, DEPTH};

/* -1 is the border. */
static int
address(int index, int size, CUaddress_mode mode)
{
    int folded = index & (2 * size - 1);
    if (mode == CU_TR_ADDRESS_MODE_WRAP)
        return folded % size;
    if (mode == CU_TR_ADDRESS_MODE_MIRROR)
        return folded < size ? folded : 2 * size - 1 - folded;
    if (index >= 0 && index < size)
        return index;
    return mode == CU_TR_ADDRESS_MODE_BORDER ? -1 : index < 0 ? 0 : size - 1;
}

/* Blends along the first `axes` axes. `at` counts texels. */
static float
blend(const float *texels, const struct shape *shape, int axes, const float *at,
      const CUDA_TEXTURE_DESC *sampler)
{
    if (axes-- == 0)
        return *texels;
    bool is_linear = sampler->filterMode == CU_TR_FILTER_MODE_LINEAR;
    float position = is_linear ? at[axes] - 0.5F : floorf(at[axes]), sum = 0;
    int stride = axes == 0 ? 1 : axes == 1 ? WIDTH : WIDTH * HEIGHT;
    for (int i = (int)floorf(position); (float)i < position + 1; i++) {
        int index = address(i, sizes[axes], sampler->addressMode[axes]);
        if (index >= 0)
            sum += (1 - fabsf(position - (float)i)) *
                   blend(texels + index * stride, shape, axes, at, sampler);
    }
    return sum;
}

/* Within a texel and a half of an edge, of the texture or of one of its repeats. Never exactly
 * between two texels, where a point sample could fall either way. */
static float
some_coordinate(int size, uint64_t seed)
{
    uint64_t random = scramble(seed);
    int edges[] = {0, size, 0, size, size / 2, -size, 2 * size};
    int quarters[] = {-6, -3, -2, -1, 1, 2, 3, 5};
    return (float)edges[random % COUNT_OF(edges)] + (float)quarters[random >> 61] / 4;
}

static void
try_sampling(const struct shape *shape, const struct mode *mode, CUfilter_mode filter,
             CUaddress_mode of_unused_axes)
{
    float texels[DEPTH * HEIGHT * WIDTH];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        texels[i] = (float)(1 + scramble(i) % 255);
    CUDA_TEXTURE_DESC sampler = {.filterMode = filter,
                                 .flags = mode->is_normalized ? CU_TRSF_NORMALIZED_COORDINATES : 0};
    for (int axis = 0; axis < 3; axis++)
        sampler.addressMode[axis] = axis < shape->axes ? mode->value : of_unused_axes;
    union point points[POINTS] = {0};
    float expected[POINTS];
    for (int i = 0; i < POINTS; i++) {
        float *at = points[i].real;
        int layer = shape->storage == IN_LAYERS ? i % DEPTH : 0;
        at[2] = (float)layer;
        for (int axis = 0; axis < shape->axes; axis++)
            at[axis] = some_coordinate(sizes[axis], 3ULL * i + axis);
        expected[i] =
            blend(texels + layer * WIDTH * height_of(shape), shape, shape->axes, at, &sampler);
        for (int axis = 0; axis < shape->axes && mode->is_normalized; axis++)
            at[axis] /= (float)sizes[axis];
    }
    const union point *found =
        sample("sample_floats", shape,
               (struct texels){CU_AD_FORMAT_FLOAT, 1, sizeof(float), texels}, sampler, points);

    struct tally results = {0};
    for (int i = 0; i < POINTS; i++)
        tally(&results, found[i].real[0] == expected[i], "at (%g, %g, %g) it gave %g, not %g",
              points[i].real[0], points[i].real[1], points[i].real[2], found[i].real[0],
              expected[i]);
    expect_all_right(results);
}

PRODUCT3(texture, sample, FROM_MANUAL, shapes, shape, modes, mode, filters, filter)
{
    try_sampling(shape, mode, filter->value, CU_TR_ADDRESS_MODE_CLAMP);
}

TABLE(texture, an_unused_axis_has_no_border, OUR_CHOICE, shapes)
{
    try_sampling(row, &modes[0], CU_TR_FILTER_MODE_LINEAR, CU_TR_ADDRESS_MODE_BORDER);
}

enum reading { AS_SIGNED, AS_UNSIGNED, AS_FRACTION, AS_FLOAT };

static const struct format {
    const char *name;
    CUarray_format value;
    enum number_type type;
    enum reading reading;
} formats[] = {
    {"int8", CU_AD_FORMAT_SIGNED_INT8, I8, AS_SIGNED},
    {"int16", CU_AD_FORMAT_SIGNED_INT16, I16, AS_SIGNED},
    {"int32", CU_AD_FORMAT_SIGNED_INT32, I32, AS_SIGNED},
    {"uint8", CU_AD_FORMAT_UNSIGNED_INT8, U8, AS_UNSIGNED},
    {"uint16", CU_AD_FORMAT_UNSIGNED_INT16, U16, AS_UNSIGNED},
    {"uint32", CU_AD_FORMAT_UNSIGNED_INT32, U32, AS_UNSIGNED},
    {"snorm8", CU_AD_FORMAT_SIGNED_INT8, I8, AS_FRACTION},
    {"snorm16", CU_AD_FORMAT_SIGNED_INT16, I16, AS_FRACTION},
    {"unorm8", CU_AD_FORMAT_UNSIGNED_INT8, U8, AS_FRACTION},
    {"unorm16", CU_AD_FORMAT_UNSIGNED_INT16, U16, AS_FRACTION},
    {"half", CU_AD_FORMAT_HALF, F16, AS_FLOAT},
    {"float", CU_AD_FORMAT_FLOAT, F32, AS_FLOAT},
};

static const struct channels {
    const char *name;
    unsigned count;
} channel_counts[] = {{"x", 1}, {"xy", 2}, {"xyzw", 4}};

static const struct shape stores[] = {{"linear_memory", SAMPLE_FETCH, LINEAR, 1},
                                      {"array", SAMPLE_2D, IN_ARRAY, 2}};

static bool
reads_as(const struct format *format, long double stored, const union point *found, size_t channel)
{
    if (format->reading == AS_SIGNED || format->reading == AS_UNSIGNED)
        return (uint32_t)found->integer[channel] == (uint32_t)(int64_t)stored;
    if (format->reading == AS_FLOAT)
        return found->real[channel] == stored;
    /* Hardware does not promise the nearest float. */
    long double fraction = fmaxl(stored / largest_number(format->type), -1);
    return fabsl(found->real[channel] - fraction) <= 0x1p-23L;
}

PRODUCT3(texture, texel, FROM_MANUAL, stores, store, formats, format, channel_counts, channels)
{
    unsigned char bytes[HEIGHT * WIDTH * sizeof(union point)];
    long double values[HEIGHT * WIDTH * 4];
    size_t size = number_formats[format->type].size;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        long double largest = largest_number(format->type);
        long double any = format->reading == AS_FLOAT ? (int16_t)scramble(i) / 16.0L
                                                      : number_of(format->type, scramble(i));
        values[i] = round_number(format->type,
                                 i == 0   ? largest
                                 : i == 1 ? -largest - 1
                                          : any,
                                 TO_ZERO);
        memcpy(bytes + i * size, &(uint64_t){bits_of(format->type, values[i])}, size);
    }
    size_t count = (size_t)WIDTH * height_of(store);
    union point points[POINTS];
    for (size_t i = 0; i < POINTS; i++) {
        size_t x = i % WIDTH, y = i % count / WIDTH;
        points[i] = (union point){{(float)x + 0.5F, (float)y + 0.5F}};
    }
    const char *kernel = format->reading == AS_SIGNED     ? "sample_signed"
                         : format->reading == AS_UNSIGNED ? "sample_unsigned"
                                                          : "sample_floats";
    CUDA_TEXTURE_DESC sampler = {
        {CU_TR_ADDRESS_MODE_CLAMP, CU_TR_ADDRESS_MODE_CLAMP, CU_TR_ADDRESS_MODE_CLAMP},
        .flags = format->reading == AS_FRACTION ? 0 : CU_TRSF_READ_AS_INTEGER};
    const union point *found =
        sample(kernel, store,
               (struct texels){format->value, channels->count, size * channels->count, bytes},
               sampler, points);

    struct tally results = {0};
    for (size_t i = 0; i < count * channels->count; i++) {
        const union point *texel = &found[i / channels->count];
        size_t channel = i % channels->count;
        tally(&results, reads_as(format, values[i], texel, channel), "%Lg was read as %#x (%.9g)",
              values[i], texel->integer[channel], texel->real[channel]);
    }
    expect_all_right(results);
}
