/* tensor.c: NVIDIA's tensor maps and MUSA's tensor descriptors. The vendors keep their contents to
 * themselves, so these hold the arguments as they were given, once those have been checked. */
#include "runtime/driver/driver.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_RANK = 5, ALIGNMENT = 16, WIDE_ALIGNMENT = 32 };
enum { MAX_BOX = 256, MAX_ELEMENT_STRIDE = 8, MAX_PIXELS = 1024 };

#define MAX_DIMENSION ((uint64_t)1 << 32)
#define MAX_STRIDE (((uint64_t)1 << 40) - 1)

/* What both vendors say about a tensor in memory. */
struct tensor {
    uint32_t rank;
    void *address;
    const uint64_t *dimensions, *strides;
};

static ls_status
check_between(const char *what, int64_t value, int64_t lowest, int64_t highest)
{
    if (value < lowest || value > highest)
        return ls_fail(LS_INVALID_VALUE, "the %s, %" PRId64 ", is not from %" PRId64 " to %" PRId64,
                       what, value, lowest, highest);
    return LS_OK;
}

static ls_status
check_each(const char *what, const uint32_t *values, uint32_t count, uint32_t lowest,
           uint32_t highest)
{
    if (!values)
        return ls_fail(LS_INVALID_VALUE, "the list of each %s is NULL", what);
    for (uint32_t i = 0; i < count; i++)
        LS_TRY(check_between(what, values[i], lowest, highest));
    return LS_OK;
}

static ls_status
read_tensor(struct tensor tensor, size_t alignment, uint64_t dimensions[MAX_RANK],
            uint64_t strides[MAX_RANK - 1])
{
    LS_TRY(check_between("rank", tensor.rank, 1, MAX_RANK));
    LS_TRY(ls_check_multiple("address", (uintptr_t)tensor.address, alignment));
    LS_REQUIRE(tensor.dimensions);
    for (uint32_t i = 0; i < MAX_RANK; i++) {
        dimensions[i] = i < tensor.rank ? tensor.dimensions[i] : 1;
        LS_TRY(check_between("dimension", (int64_t)dimensions[i], 1, MAX_DIMENSION));
    }
    for (uint32_t i = 0; i + 1 < tensor.rank; i++) {
        LS_REQUIRE(tensor.strides);
        strides[i] = tensor.strides[i];
        LS_TRY(check_between("stride", (int64_t)strides[i], 0, MAX_STRIDE));
        LS_TRY(ls_check_multiple("stride", strides[i], alignment));
    }
    return LS_OK;
}

/* Tensor maps. */

struct map {
    uint64_t address, dimensions[MAX_RANK], strides[MAX_RANK - 1];
    uint16_t box[MAX_RANK]; /* for im2col, the channels of a pixel and the pixels of a column */
    int16_t lower_corner[MAX_RANK - 2], upper_corner[MAX_RANK - 2];
    uint8_t element_strides[MAX_RANK];
    uint8_t rank, type, interleave, swizzle, promotion, fill;
};

_Static_assert(sizeof(struct map) <= sizeof(CUtensorMap), "a map fits in its opaque words");

struct options {
    CUtensorMapDataType type;
    const uint32_t *element_strides;
    CUtensorMapInterleave interleave;
    CUtensorMapSwizzle swizzle;
    CUtensorMapL2promotion promotion;
    CUtensorMapFloatOOBfill fill;
};

static size_t
alignment_of_map(unsigned int interleave)
{
    return interleave == CU_TENSOR_MAP_INTERLEAVE_32B ? WIDE_ALIGNMENT : ALIGNMENT;
}

/* The packed types and the swizzles after 128B are for devices that are newer than ours. */
static ls_status
begin_map(struct tensor tensor, struct options options, struct map *map)
{
    bool is_float = options.type >= CU_TENSOR_MAP_DATA_TYPE_FLOAT16;
    LS_TRY(check_between("data type", options.type, 0, CU_TENSOR_MAP_DATA_TYPE_TFLOAT32_FTZ));
    LS_TRY(check_between("interleave", options.interleave, 0,
                         tensor.rank < 3 ? 0 : CU_TENSOR_MAP_INTERLEAVE_32B));
    LS_TRY(check_between("swizzle", options.swizzle, 0, CU_TENSOR_MAP_SWIZZLE_128B));
    LS_TRY(check_between("promotion", options.promotion, 0, CU_TENSOR_MAP_L2_PROMOTION_L2_256B));
    LS_TRY(check_between("fill", options.fill, 0, is_float));
    *map = (struct map){.address = (uintptr_t)tensor.address,
                        .rank = (uint8_t)tensor.rank,
                        .type = options.type,
                        .interleave = options.interleave,
                        .swizzle = options.swizzle,
                        .promotion = options.promotion,
                        .fill = options.fill};
    LS_TRY(
        read_tensor(tensor, alignment_of_map(options.interleave), map->dimensions, map->strides));
    LS_TRY(
        check_each("element stride", options.element_strides, tensor.rank, 1, MAX_ELEMENT_STRIDE));
    for (uint32_t i = 0; i < tensor.rank; i++)
        map->element_strides[i] = (uint8_t)options.element_strides[i];
    return LS_OK;
}

/* Without interleaving, a row of the box must be aligned, and fit in the span of the swizzle. */
static ls_status
finish_map(const struct map *map, CUtensorMap *result)
{
    static const uint8_t bytes_of[] = {1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4};
    size_t row_bytes = (size_t)map->box[0] * bytes_of[map->type];
    if (map->interleave == CU_TENSOR_MAP_INTERLEAVE_NONE) {
        LS_TRY(ls_check_multiple("size of a row of the box", row_bytes, ALIGNMENT));
        if (map->swizzle)
            LS_TRY(check_between("size of a row of the box", (int64_t)row_bytes, 0,
                                 ALIGNMENT << map->swizzle));
    }
    LS_REQUIRE(result);
    memset((void *)result, 0, sizeof *result);
    memcpy((void *)result, map, sizeof *map);
    return LS_OK;
}

ls_status
ls_cuTensorMapEncodeTiled(CUtensorMap *result, CUtensorMapDataType type, cuuint32_t rank,
                          void *address, const cuuint64_t *dimensions, const cuuint64_t *strides,
                          const cuuint32_t *box, const cuuint32_t *element_strides,
                          CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                          CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill)
{
    struct map map;
    struct options options = {type, element_strides, interleave, swizzle, promotion, fill};
    LS_TRY(begin_map((struct tensor){rank, address, dimensions, strides}, options, &map));
    LS_TRY(check_each("side of the box", box, rank, 1, MAX_BOX));
    for (uint32_t i = 0; i < rank; i++)
        map.box[i] = (uint16_t)box[i];
    return finish_map(&map, result);
}

ls_status
ls_cuTensorMapEncodeIm2col(CUtensorMap *result, CUtensorMapDataType type, cuuint32_t rank,
                           void *address, const cuuint64_t *dimensions, const cuuint64_t *strides,
                           const int *lower_corner, const int *upper_corner, cuuint32_t channels,
                           cuuint32_t pixels, const cuuint32_t *element_strides,
                           CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                           CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill)
{
    LS_REQUIRE(lower_corner);
    LS_REQUIRE(upper_corner);
    struct map map;
    LS_TRY(check_between("rank", rank, 3, MAX_RANK));
    LS_TRY(begin_map((struct tensor){rank, address, dimensions, strides},
                     (struct options){type, element_strides, interleave, swizzle, promotion, fill},
                     &map));
    LS_TRY(check_between("number of channels", channels, 1, MAX_BOX));
    LS_TRY(check_between("number of pixels", pixels, 1, MAX_PIXELS));
    map.box[0] = (uint16_t)channels;
    map.box[1] = (uint16_t)pixels;

    /* The coordinates of a corner share 16 bits. */
    int64_t reach = 1 << (16 / (rank - 2) - 1);
    for (uint32_t i = 0; i < rank - 2; i++) {
        LS_TRY(check_between("lower corner", lower_corner[i], -reach, reach - 1));
        LS_TRY(check_between("upper corner", upper_corner[i], -reach, reach - 1));
        map.lower_corner[i] = (int16_t)lower_corner[i];
        map.upper_corner[i] = (int16_t)upper_corner[i];
    }
    return finish_map(&map, result);
}

ls_status
ls_cuTensorMapReplaceAddress(CUtensorMap *map, void *address)
{
    LS_REQUIRE(map);
    struct map contents;
    memcpy(&contents, (const void *)map, sizeof contents);
    LS_TRY(ls_check_multiple("address", (uintptr_t)address, alignment_of_map(contents.interleave)));
    contents.address = (uintptr_t)address;
    memcpy((void *)map, &contents, sizeof contents);
    return LS_OK;
}

/* MUSA's descriptors. */

static size_t
alignment_of_descriptor(const CUtensorDescriptor *descriptor)
{
    bool is_wide = descriptor->interleave == CU_TENSOR_DESCRIPTOR_INTERLEAVE_32B ||
                   descriptor->dataType == CU_TENSOR_DESCRIPTOR_DATA_TYPE_16b4_b8;
    return is_wide ? WIDE_ALIGNMENT : ALIGNMENT;
}

ls_status
ls_cuTensorDescriptorEncode(CUtensorDescriptor *result, CUtensorDescriptorDataType type,
                            cuuint32_t rank, void *address, const cuuint64_t *dimensions,
                            const cuuint64_t *strides, CUtensorDescriptorInterleave interleave,
                            cuuint64_t fill)
{
    LS_REQUIRE(result);
    LS_TRY(check_between("data type", type, 0, CU_TENSOR_DESCRIPTOR_DATA_TYPE_16b4_b8));
    LS_TRY(check_between("interleave", interleave, 0, CU_TENSOR_DESCRIPTOR_INTERLEAVE_256B));
    CUtensorDescriptor made = {.address = (uintptr_t)address,
                               .fill = fill,
                               .rank = rank,
                               .dataType = type,
                               .interleave = interleave};
    LS_TRY(read_tensor((struct tensor){rank, address, dimensions, strides},
                       alignment_of_descriptor(&made), made.dimensions, made.strides));
    *result = made;
    return LS_OK;
}

ls_status
ls_cuTensorDescriptorReplaceAddress(CUtensorDescriptor *descriptor, void *address)
{
    LS_REQUIRE(descriptor);
    LS_TRY(ls_check_multiple("address", (uintptr_t)address, alignment_of_descriptor(descriptor)));
    descriptor->address = (uintptr_t)address;
    return LS_OK;
}

ls_status
ls_cuTensorIm2colConvParamEncode(CUconvParamer *result, cuuint32_t rank, const cuuint32_t *paddings,
                                 const cuuint32_t *strides, const cuuint32_t *dilations)
{
    LS_REQUIRE(result);
    LS_TRY(check_between("rank", rank, 1, MAX_RANK - 2));
    LS_TRY(check_each("padding", paddings, rank, 0, UINT8_MAX));
    LS_TRY(check_each("stride", strides, rank, 1, UINT8_MAX));
    LS_TRY(check_each("dilation", dilations, rank, 1, UINT8_MAX));
    *result = (CUconvParamer){0};
    for (uint32_t i = 0; i < rank; i++) {
        result->params[0] |= paddings[i] << 8 * i;
        result->params[1] |= strides[i] << 8 * i;
        result->params[2] |= dilations[i] << 8 * i;
    }
    return LS_OK;
}
