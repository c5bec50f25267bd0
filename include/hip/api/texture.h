/* texture.h: texture and surface objects, and the texture references of early HIP. */
#ifndef LS_HIP_API_TEXTURE_H
#define LS_HIP_API_TEXTURE_H

#include <hip/api/error.h>
#include <hip/api/handles.h>
#include <hip/driver_types.h>
#include <hip/surface_types.h>
#include <hip/texture_types.h>
#include <limits.h>

LS_HIP_BEGIN_C

hipError_t hipCreateTextureObject(hipTextureObject_t *object, const hipResourceDesc *res_desc,
                                  const hipTextureDesc *tex_desc,
                                  const hipResourceViewDesc *res_view_desc);
hipError_t hipDestroyTextureObject(hipTextureObject_t object);
hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc *res_desc, hipTextureObject_t object);
hipError_t hipGetTextureObjectResourceViewDesc(hipResourceViewDesc *res_view_desc,
                                               hipTextureObject_t object);
hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc *tex_desc, hipTextureObject_t object);

hipError_t hipTexObjectCreate(hipTextureObject_t *object, const HIP_RESOURCE_DESC *res_desc,
                              const HIP_TEXTURE_DESC *tex_desc,
                              const HIP_RESOURCE_VIEW_DESC *res_view_desc);
hipError_t hipTexObjectDestroy(hipTextureObject_t object);
hipError_t hipTexObjectGetResourceDesc(HIP_RESOURCE_DESC *res_desc, hipTextureObject_t object);
hipError_t hipTexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC *res_view_desc,
                                           hipTextureObject_t object);
hipError_t hipTexObjectGetTextureDesc(HIP_TEXTURE_DESC *tex_desc, hipTextureObject_t object);

hipError_t hipCreateSurfaceObject(hipSurfaceObject_t *object, const hipResourceDesc *res_desc);
hipError_t hipDestroySurfaceObject(hipSurfaceObject_t object);

hipError_t hipBindTextureToMipmappedArray(const textureReference *reference,
                                          hipMipmappedArray_const_t mipmapped_array,
                                          const hipChannelFormatDesc *descriptor);
hipError_t hipGetTextureReference(const textureReference **reference, const void *symbol);
hipError_t hipBindTexture(size_t *offset, const textureReference *reference, const void *pointer,
                          const hipChannelFormatDesc *descriptor, size_t size __dparm(UINT_MAX));
hipError_t hipBindTexture2D(size_t *offset, const textureReference *reference, const void *pointer,
                            const hipChannelFormatDesc *descriptor, size_t width, size_t height,
                            size_t pitch);
hipError_t hipBindTextureToArray(const textureReference *reference, hipArray_const_t array,
                                 const hipChannelFormatDesc *descriptor);
hipError_t hipGetTextureAlignmentOffset(size_t *offset, const textureReference *reference);
hipError_t hipUnbindTexture(const textureReference *reference);

hipError_t hipTexRefGetBorderColor(float *border_color, const textureReference *reference);
hipError_t hipTexRefGetArray(hipArray_t *array, const textureReference *reference);
hipError_t hipTexRefSetAddressMode(textureReference *reference, int dim,
                                   hipTextureAddressMode mode);
hipError_t hipTexRefSetArray(textureReference *reference, hipArray_const_t array,
                             unsigned int flags);
hipError_t hipTexRefSetFilterMode(textureReference *reference, hipTextureFilterMode mode);
hipError_t hipTexRefSetFlags(textureReference *reference, unsigned int flags);
hipError_t hipTexRefSetFormat(textureReference *reference, hipArray_Format format,
                              int num_packed_components);
hipError_t hipTexRefGetAddress(hipDeviceptr_t *pointer, const textureReference *reference);
hipError_t hipTexRefGetAddressMode(hipTextureAddressMode *mode, const textureReference *reference,
                                   int dim);
hipError_t hipTexRefGetFilterMode(hipTextureFilterMode *mode, const textureReference *reference);
hipError_t hipTexRefGetFlags(unsigned int *flags, const textureReference *reference);
hipError_t hipTexRefGetFormat(hipArray_Format *format, int *num_channels,
                              const textureReference *reference);
hipError_t hipTexRefGetMaxAnisotropy(int *anisotropy, const textureReference *reference);
hipError_t hipTexRefGetMipmapFilterMode(hipTextureFilterMode *mode,
                                        const textureReference *reference);
hipError_t hipTexRefGetMipmapLevelBias(float *bias, const textureReference *reference);
hipError_t hipTexRefGetMipmapLevelClamp(float *lowest, float *highest,
                                        const textureReference *reference);
hipError_t hipTexRefGetMipMappedArray(hipMipmappedArray_t *array,
                                      const textureReference *reference);
hipError_t hipTexRefSetAddress(size_t *byte_offset, textureReference *reference,
                               hipDeviceptr_t pointer, size_t bytes);
hipError_t hipTexRefSetAddress2D(textureReference *reference,
                                 const HIP_ARRAY_DESCRIPTOR *descriptor, hipDeviceptr_t pointer,
                                 size_t pitch);
hipError_t hipTexRefSetMaxAnisotropy(textureReference *reference, unsigned int anisotropy);
hipError_t hipTexRefSetBorderColor(textureReference *reference, float *border_color);
hipError_t hipTexRefSetMipmapFilterMode(textureReference *reference, hipTextureFilterMode mode);
hipError_t hipTexRefSetMipmapLevelBias(textureReference *reference, float bias);
hipError_t hipTexRefSetMipmapLevelClamp(textureReference *reference, float lowest, float highest);
hipError_t hipTexRefSetMipmappedArray(textureReference *reference,
                                      hipMipmappedArray *mipmapped_array, unsigned int flags);

LS_HIP_END_C

#endif
