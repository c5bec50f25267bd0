/* array.h: arrays and mipmaps, which are the memory behind textures and surfaces. */
#ifndef LS_HIP_API_ARRAY_H
#define LS_HIP_API_ARRAY_H

#include <hip/api/error.h>
#include <hip/api/handles.h>
#include <hip/driver_types.h>

LS_HIP_BEGIN_C

#define hipArrayDefault 0x0
#define hipArrayLayered 0x1
#define hipArraySurfaceLoadStore 0x2
#define hipArrayCubemap 0x4
#define hipArrayTextureGather 0x8

hipError_t hipMemcpyAtoD(hipDeviceptr_t dst, hipArray_t src_array, size_t src_offset, size_t bytes);
hipError_t hipMemcpyDtoA(hipArray_t dst_array, size_t dst_offset, hipDeviceptr_t src, size_t bytes);
hipError_t hipMemcpyAtoA(hipArray_t dst_array, size_t dst_offset, hipArray_t src_array,
                         size_t src_offset, size_t bytes);
hipError_t hipMemcpyAtoHAsync(void *dst_host, hipArray_t src_array, size_t src_offset, size_t bytes,
                              hipStream_t stream);
hipError_t hipMemcpyHtoAAsync(hipArray_t dst_array, size_t dst_offset, const void *src_host,
                              size_t bytes, hipStream_t stream);
hipError_t hipMallocArray(hipArray_t *array, const hipChannelFormatDesc *descriptor, size_t width,
                          size_t height __dparm(0), unsigned int flags __dparm(hipArrayDefault));
hipError_t hipArrayCreate(hipArray_t *handle, const HIP_ARRAY_DESCRIPTOR *descriptor);
hipError_t hipArrayDestroy(hipArray_t array);
hipError_t hipArray3DCreate(hipArray_t *array, const HIP_ARRAY3D_DESCRIPTOR *descriptor);
hipError_t hipFreeArray(hipArray_t array);
hipError_t hipMalloc3DArray(hipArray_t *array, const hipChannelFormatDesc *descriptor,
                            hipExtent extent, unsigned int flags);
hipError_t hipArrayGetInfo(hipChannelFormatDesc *descriptor, hipExtent *extent, unsigned int *flags,
                           hipArray_t array);
hipError_t hipArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR *descriptor, hipArray_t array);
hipError_t hipArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR *descriptor, hipArray_t array);
hipError_t hipMemcpy2DToArray(hipArray_t dst, size_t x, size_t y, const void *src, size_t src_pitch,
                              size_t width, size_t height, hipMemcpyKind kind);
hipError_t hipMemcpy2DToArrayAsync(hipArray_t dst, size_t x, size_t y, const void *src,
                                   size_t src_pitch, size_t width, size_t height,
                                   hipMemcpyKind kind, hipStream_t stream __dparm(0));
hipError_t hipMemcpy2DArrayToArray(hipArray_t dst, size_t dst_x, size_t dst_y, hipArray_const_t src,
                                   size_t src_x, size_t src_y, size_t width, size_t height,
                                   hipMemcpyKind kind);
hipError_t hipMemcpyToArray(hipArray_t dst, size_t x, size_t y, const void *src, size_t count,
                            hipMemcpyKind kind);
hipError_t hipMemcpyFromArray(void *dst, hipArray_const_t src_array, size_t x, size_t y,
                              size_t count, hipMemcpyKind kind);
hipError_t hipMemcpy2DFromArray(void *dst, size_t dst_pitch, hipArray_const_t src, size_t x,
                                size_t y, size_t width, size_t height, hipMemcpyKind kind);
hipError_t hipMemcpy2DFromArrayAsync(void *dst, size_t dst_pitch, hipArray_const_t src, size_t x,
                                     size_t y, size_t width, size_t height, hipMemcpyKind kind,
                                     hipStream_t stream __dparm(0));
hipError_t hipMemcpyAtoH(void *dst, hipArray_t src_array, size_t src_offset, size_t count);
hipError_t hipMemcpyHtoA(hipArray_t dst_array, size_t dst_offset, const void *src_host,
                         size_t count);

hipError_t hipGetChannelDesc(hipChannelFormatDesc *descriptor, hipArray_const_t array);
hipError_t hipMallocMipmappedArray(hipMipmappedArray_t *mipmapped_array,
                                   const hipChannelFormatDesc *descriptor, hipExtent extent,
                                   unsigned int num_levels, unsigned int flags __dparm(0));
hipError_t hipFreeMipmappedArray(hipMipmappedArray_t mipmapped_array);
hipError_t hipGetMipmappedArrayLevel(hipArray_t *level_array,
                                     hipMipmappedArray_const_t mipmapped_array, unsigned int level);
hipError_t hipMipmappedArrayCreate(hipMipmappedArray_t *handle,
                                   HIP_ARRAY3D_DESCRIPTOR *mipmapped_array_desc,
                                   unsigned int num_mipmap_levels);
hipError_t hipMipmappedArrayDestroy(hipMipmappedArray_t mipmapped_array);
hipError_t hipMipmappedArrayGetLevel(hipArray_t *level_array, hipMipmappedArray_t mipmapped_array,
                                     unsigned int level);

LS_HIP_END_C

#endif
