/* builtin_types.h: the types of the runtime API, and the short vectors. */
#ifndef LS_CUDA_BUILTIN_TYPES_H
#define LS_CUDA_BUILTIN_TYPES_H

#include "driver_types.h"
#include "vector_types.h"

#endif
