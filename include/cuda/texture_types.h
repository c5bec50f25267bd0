/* texture_types.h: the types of texture objects. */
#ifndef LS_CUDA_TEXTURE_TYPES_H
#define LS_CUDA_TEXTURE_TYPES_H

#include "driver_types.h"

#endif
