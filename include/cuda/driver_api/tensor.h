/* tensor.h: descriptions of tensors, which kernels hand to a device's copy engine. */
#ifndef LS_CUDA_DRIVER_API_TENSOR_H
#define LS_CUDA_DRIVER_API_TENSOR_H

#include "base.h"

#define CU_TENSOR_MAP_NUM_QWORDS 16

typedef struct __attribute__((aligned(128))) CUtensorMap_st {
    cuuint64_t opaque[CU_TENSOR_MAP_NUM_QWORDS];
} CUtensorMap;

typedef enum CUtensorMapDataType_enum {
    CU_TENSOR_MAP_DATA_TYPE_UINT8 = 0,
    CU_TENSOR_MAP_DATA_TYPE_UINT16 = 1,
    CU_TENSOR_MAP_DATA_TYPE_UINT32 = 2,
    CU_TENSOR_MAP_DATA_TYPE_INT32 = 3,
    CU_TENSOR_MAP_DATA_TYPE_UINT64 = 4,
    CU_TENSOR_MAP_DATA_TYPE_INT64 = 5,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT16 = 6,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT32 = 7,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT64 = 8,
    CU_TENSOR_MAP_DATA_TYPE_BFLOAT16 = 9,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT32_FTZ = 10,
    CU_TENSOR_MAP_DATA_TYPE_TFLOAT32 = 11,
    CU_TENSOR_MAP_DATA_TYPE_TFLOAT32_FTZ = 12,
    CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN8B = 13,
    CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN16B = 14,
    CU_TENSOR_MAP_DATA_TYPE_16U6_ALIGN16B = 15,
} CUtensorMapDataType;

typedef enum CUtensorMapInterleave_enum {
    CU_TENSOR_MAP_INTERLEAVE_NONE = 0,
    CU_TENSOR_MAP_INTERLEAVE_16B = 1,
    CU_TENSOR_MAP_INTERLEAVE_32B = 2,
} CUtensorMapInterleave;

typedef enum CUtensorMapSwizzle_enum {
    CU_TENSOR_MAP_SWIZZLE_NONE = 0,
    CU_TENSOR_MAP_SWIZZLE_32B = 1,
    CU_TENSOR_MAP_SWIZZLE_64B = 2,
    CU_TENSOR_MAP_SWIZZLE_128B = 3,
    CU_TENSOR_MAP_SWIZZLE_128B_ATOM_32B = 4,
    CU_TENSOR_MAP_SWIZZLE_128B_ATOM_32B_FLIP_8B = 5,
    CU_TENSOR_MAP_SWIZZLE_128B_ATOM_64B = 6,
} CUtensorMapSwizzle;

typedef enum CUtensorMapL2promotion_enum {
    CU_TENSOR_MAP_L2_PROMOTION_NONE = 0,
    CU_TENSOR_MAP_L2_PROMOTION_L2_64B = 1,
    CU_TENSOR_MAP_L2_PROMOTION_L2_128B = 2,
    CU_TENSOR_MAP_L2_PROMOTION_L2_256B = 3,
} CUtensorMapL2promotion;

typedef enum CUtensorMapFloatOOBfill_enum {
    CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE = 0,
    CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA = 1,
} CUtensorMapFloatOOBfill;

typedef enum CUtensorMapIm2ColWideMode_enum {
    CU_TENSOR_MAP_IM2COL_WIDE_MODE_W = 0,
    CU_TENSOR_MAP_IM2COL_WIDE_MODE_W128 = 1,
} CUtensorMapIm2ColWideMode;

#ifdef LS_WITH_MUSA
typedef enum CUtensorDescriptorDataType_enum {
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_INT8 = 0,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_UINT8 = 1,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_INT16 = 2,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_UINT16 = 3,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_FLOAT16 = 4,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_BFLOAT16 = 5,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_INT32 = 6,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_UINT32 = 7,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_FLOAT32 = 8,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_TFLOAT32 = 9,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_INT64 = 10,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_UINT64 = 11,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_FLOAT64 = 12,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_FLOAT32_FTZ = 13,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_TFLOAT32_FTZ = 14,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_FLOAT32_TFLOAT32_RNE = 15,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_FLOAT32_FTZ_TFLOAT32_RNE = 16,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_16b4 = 17,
    CU_TENSOR_DESCRIPTOR_DATA_TYPE_16b4_b8 = 18,
} CUtensorDescriptorDataType;

typedef enum CUtensorDescriptorInterleave_enum {
    CU_TENSOR_DESCRIPTOR_INTERLEAVE_NONE = 0,
    CU_TENSOR_DESCRIPTOR_INTERLEAVE_16B = 1,
    CU_TENSOR_DESCRIPTOR_INTERLEAVE_32B = 2,
    CU_TENSOR_DESCRIPTOR_INTERLEAVE_64B = 3,
    CU_TENSOR_DESCRIPTOR_INTERLEAVE_128B = 4,
    CU_TENSOR_DESCRIPTOR_INTERLEAVE_256B = 5,
} CUtensorDescriptorInterleave;

/* Inferred: neither its size nor its contents are public. */
typedef struct CUtensorDescriptor_st {
    cuuint64_t address;
    cuuint64_t dimensions[5]; /* innermost first; 1 beyond the rank */
    cuuint64_t strides[4];    /* in bytes, of every dimension but the innermost */
    cuuint64_t fill;          /* what is read out of bounds */
    cuuint32_t rank;
    CUtensorDescriptorDataType dataType;
    CUtensorDescriptorInterleave interleave;
    cuuint32_t reserved[7];
} CUtensorDescriptor;

/* The lower paddings, the strides and the dilations of a convolution, a word each. Inferred: each
 * word has a byte for each spatial dimension, the first lowest. */
typedef struct CUconvParamer_st {
    cuuint32_t params[3];
} CUconvParamer;

/* Of these three only the names are public, so cuTensorDirectConvEncode is not supported. */
typedef struct CUdirectConvParamer_st CUdirectConvParamer;
typedef unsigned int CUdirectConvInterleave;
typedef unsigned int CUdirectConvBasicShape;
#endif

#endif
