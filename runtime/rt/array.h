/* array.h: the runtime's channel descriptors, and the driver's formats. */
#ifndef LS_RT_ARRAY_H
#define LS_RT_ARRAY_H

#include "runtime/rt/rt.h"

cudaError_t ls_rt_format_of(const cudaChannelFormatDesc *channels, CUarray_format *format,
                            unsigned *count);
cudaChannelFormatDesc ls_rt_channels_of(CUarray_format format, unsigned count);

cudaError_t ls_rt_describe_array(const cudaChannelFormatDesc *channels, cudaExtent extent,
                                 unsigned flags, CUDA_ARRAY3D_DESCRIPTOR *description);

/* The sizes of one element, and of one row. */
cudaError_t ls_rt_array_bytes(cudaArray_const_t array, size_t *element, size_t *row);

#endif
