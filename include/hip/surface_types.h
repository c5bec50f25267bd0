/* surface_types.h: handles of surfaces, and what an access outside one does. */
#ifndef LS_HIP_SURFACE_TYPES_H
#define LS_HIP_SURFACE_TYPES_H

#include <hip/driver_types.h>

typedef struct __hip_surface *hipSurfaceObject_t;

struct surfaceReference {
    hipSurfaceObject_t surfaceObject;
};

typedef enum hipSurfaceBoundaryMode {
    hipBoundaryModeZero = 0,
    hipBoundaryModeTrap = 1,
    hipBoundaryModeClamp = 2,
} hipSurfaceBoundaryMode;

#endif
