/* tensor_map.c: NVIDIA's tensor maps. Their contents are private, so a map is only compared with
 * another. */
#include "conformance/driver/buffers.h"

#include <string.h>

/* A field that is 0 takes its value from a tensor of 16 x 16 floats with boxes of 8 x 8. */
struct tiling {
    unsigned int rank, type, offset;
    uint64_t height, stride;
    unsigned int box_width, box_height, step;
    unsigned int interleave, swizzle, promotion, fill;
};

#define OR(value, otherwise) ((value) ? (value) : (otherwise))

static void
encode(CUresult result, CUtensorMap *map, struct tiling given)
{
    uint64_t dimensions[] = {16, OR(given.height, 16), 2, 2, 2, 2};
    uint64_t strides[] = {OR(given.stride, 64), 1024, 2048, 4096, 8192};
    uint32_t box[] = {OR(given.box_width, 8), OR(given.box_height, 8), 1, 1, 1, 1};
    uint32_t steps[] = {1, OR(given.step, 1), 1, 1, 1, 1};
    GIVES(result, cuTensorMapEncodeTiled, map, OR(given.type, CU_TENSOR_MAP_DATA_TYPE_FLOAT32),
          OR(given.rank, 2), pointer_of(buffer(DEVICE, 0) + given.offset), dimensions, strides, box,
          steps, given.interleave, given.swizzle, given.promotion, given.fill);
}

static const struct {
    const char *name;
    struct tiling tiling;
    bool is_good;
} tilings[] = {
    {"rank_1", {.rank = 1}, true},
    {"rank_5", {.rank = 5}, true},
    {"rank_6", {.rank = 6}, false},
    {"unknown_type", {.type = 16}, false},
    {"misaligned", {.offset = 8}, false},
    {"greatest_dimension", {.height = 1ULL << 32}, true},
    {"too_great_a_dimension", {.height = (1ULL << 32) + 1}, false},
    {"odd_stride", {.stride = 72}, false},
    {"overlapping_rows", {.stride = 32}, true},
    {"too_great_a_stride", {.stride = 1ULL << 40}, false},
    {"odd_box", {.box_width = 3}, false},
    {"too_tall_a_box", {.box_height = 257}, false},
    {"too_great_a_step", {.step = 9}, false},
    {"interleaved_plane", {.interleave = CU_TENSOR_MAP_INTERLEAVE_16B}, false},
    {"interleaved_volume", {.rank = 3, .interleave = CU_TENSOR_MAP_INTERLEAVE_32B}, true},
    {"swizzled", {.swizzle = CU_TENSOR_MAP_SWIZZLE_32B}, true},
    {"wider_than_its_swizzle", {.box_width = 16, .swizzle = CU_TENSOR_MAP_SWIZZLE_32B}, false},
    {"unknown_promotion", {.promotion = 4}, false},
    {"floats_filled_with_nan", {.fill = 1}, true},
    {"integers_filled_with_nan", {.type = CU_TENSOR_MAP_DATA_TYPE_UINT32, .fill = 1}, false},
};

TABLE(tensor_map, is_tiled, FROM_HARDWARE | ONLY_CUDA, tilings)
{
    CUtensorMap map;
    encode(row->is_good ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, &map, row->tiling);
}

CASE(tensor_map, with_a_new_address_is_as_if_made_for_it, FROM_HARDWARE | ONLY_CUDA)
{
    CUtensorMap first = {0}, second = {0};
    encode(CUDA_SUCCESS, &first, (struct tiling){0});
    encode(CUDA_SUCCESS, &second, (struct tiling){.offset = 64});
    EXPECT(memcmp(first.opaque, second.opaque, sizeof first.opaque) != 0);
    INVALID(cuTensorMapReplaceAddress, &first, pointer_of(buffer(DEVICE, 0) + 8));
    OK(cuTensorMapReplaceAddress, &first, pointer_of(buffer(DEVICE, 0) + 64));
    EXPECT(memcmp(first.opaque, second.opaque, sizeof first.opaque) == 0);
}

static const struct {
    const char *name;
    unsigned int rank, channels, pixels;
    int corner;
    bool is_good;
} columns[] = {
    {"rank_2", 2, 8, 8, 0, false},
    {"rank_3", 3, 8, 8, -1000, true},
    {"rank_4", 4, 8, 8, -128, true},
    {"corner_too_far_for_rank_4", 4, 8, 8, -129, false},
    {"corner_too_far_for_rank_5", 5, 8, 8, -17, false},
    {"too_many_channels", 4, 260, 8, 0, false},
    {"too_many_pixels", 4, 8, 1025, 0, false},
};

TABLE(tensor_map, turns_images_into_columns, FROM_HARDWARE | ONLY_CUDA, columns)
{
    CUtensorMap map = {0};
    const uint64_t dimensions[] = {16, 4, 4, 2, 2}, strides[] = {64, 256, 1024, 2048},
                   blank[CU_TENSOR_MAP_NUM_QWORDS] = {0};
    const uint32_t steps[] = {1, 1, 1, 1, 1};
    GIVES(row->is_good ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, cuTensorMapEncodeIm2col, &map,
          CU_TENSOR_MAP_DATA_TYPE_FLOAT32, row->rank, pointer_of(buffer(DEVICE, 0)), dimensions,
          strides, (int[3]){row->corner}, (int[3]){0}, row->channels, row->pixels, steps, 0, 0, 0,
          0);
    if (row->is_good)
        EXPECT(memcmp(map.opaque, blank, sizeof blank) != 0);
}
