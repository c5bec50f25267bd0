/* surface_types.h: the types of surface objects. */
#ifndef LS_CUDA_SURFACE_TYPES_H
#define LS_CUDA_SURFACE_TYPES_H

#include "driver_types.h"

#endif
