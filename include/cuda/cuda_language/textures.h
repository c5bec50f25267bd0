/* textures.h: tex2D, surf2Dread and their kin, for objects. */
#ifndef LS_CUDA_LANGUAGE_TEXTURES_H
#define LS_CUDA_LANGUAGE_TEXTURES_H

#include "../../lockstep/device/textures.h"
#include "../runtime_api/texture.h"

#define __LS_TEXTURE_OBJECT cudaTextureObject_t
#define __LS_SURFACE_OBJECT cudaSurfaceObject_t
#define __LS_TEXTURE_REFERENCE(...)
#define __LS_BOUNDARY_PARAMETER cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap
#define __LS_BOUNDARY(mode)                                                                        \
    ((mode) == cudaBoundaryModeZero    ? __lockstep::boundary::zero                                \
     : (mode) == cudaBoundaryModeClamp ? __lockstep::boundary::clamp                               \
                                       : __lockstep::boundary::trap)
#include "../../lockstep/device/texture_functions.def"

__LS_SURFACE(CubemapLayered, y, layer_and_face, int x, int y, int layer_and_face)

#undef __LS_SURFACE

#endif
