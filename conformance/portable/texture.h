/* texture.h: what texture.c and its kernels agree on. */
#ifndef LS_CONFORMANCE_PORTABLE_TEXTURE_H
#define LS_CONFORMANCE_PORTABLE_TEXTURE_H

enum sampling { SAMPLE_1D, SAMPLE_2D, SAMPLE_3D, SAMPLE_1D_LAYER, SAMPLE_2D_LAYER, SAMPLE_FETCH };

#endif
