/* driver_functions.h: makers of the small structures that describe boxes of memory. */
#ifndef LS_CUDA_DRIVER_FUNCTIONS_H
#define LS_CUDA_DRIVER_FUNCTIONS_H

#include "driver_types.h"

static inline cudaPitchedPtr
make_cudaPitchedPtr(void *pointer, size_t pitch, size_t width, size_t height)
{
    cudaPitchedPtr made = {pointer, pitch, width, height};
    return made;
}

static inline cudaPos
make_cudaPos(size_t x, size_t y, size_t z)
{
    cudaPos made = {x, y, z};
    return made;
}

static inline cudaExtent
make_cudaExtent(size_t width, size_t height, size_t depth)
{
    cudaExtent made = {width, height, depth};
    return made;
}

#endif
