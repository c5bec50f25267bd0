/* arrays.c: helpers for the cases of arrays, textures and interop. */
#include "conformance/arrays.h"

const hipChannelFormatDesc one_float = {32, 0, 0, 0, hipChannelFormatKindFloat};
const hipChannelFormatDesc one_int = {32, 0, 0, 0, hipChannelFormatKindSigned};

void
write_array(hipArray_t array, const void *texels)
{
    hipChannelFormatDesc format = {0};
    hipExtent extent = {0};
    OK(hipArrayGetInfo, &format, &extent, NULL, array);
    extent.height += !extent.height;
    extent.depth += !extent.depth;
    size_t pitch = extent.width * (size_t)(format.x + format.y + format.z + format.w) / 8;
    OK(hipMemcpy3D, &(hipMemcpy3DParms){.srcPtr = {(void *)texels, pitch, pitch, extent.height},
                                        .dstArray = array,
                                        .extent = extent,
                                        .kind = hipMemcpyHostToDevice});
}

hipArray_t
new_array(hipChannelFormatDesc format, hipExtent extent, unsigned int flags, const void *texels)
{
    hipArray_t array = NULL;
    OK(hipMalloc3DArray, &array, &format, extent, flags);
    if (texels)
        write_array(array, texels);
    return array;
}

hipArray_t
counting_array(hipExtent extent, unsigned int flags)
{
    float texels[256];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        texels[i] = (float)(i + 1);
    return new_array(one_float, extent, flags, texels);
}

hipMipmappedArray_t
stepped_mipmap(void)
{
    hipMipmappedArray_t mipmap = NULL;
    OK(hipMallocMipmappedArray, &mipmap, &one_float, (hipExtent){4, 4, 0}, 3, 0);
    for (unsigned int level = 0; level < 3; level++) {
        float texels[16];
        for (size_t i = 0; i < COUNT_OF(texels); i++)
            texels[i] = (float)(10 << level);
        hipArray_t array = NULL;
        OK(hipGetMipmappedArrayLevel, &array, mipmap, level);
        write_array(array, texels);
    }
    return mipmap;
}
