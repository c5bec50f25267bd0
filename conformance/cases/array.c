/* array.c: arrays, mipmaps, and the copies that reach them. */
#include "conformance/arrays.h"

CASE(array, reports_its_shape_in_both_styles, FROM_MANUAL)
{
    hipChannelFormatDesc format =
        API(hipCreateChannelDesc)(16, 16, 0, 0, hipChannelFormatKindSigned);
    hipArray_t array, volume, plane;
    HIP_ARRAY_DESCRIPTOR flat;
    HIP_ARRAY3D_DESCRIPTOR deep;
    OK(hipMallocArray, &array, &format, 5, 3, hipArraySurfaceLoadStore);
    OK(hipArrayGetDescriptor, &flat, array);
    EXPECT(flat.Width == 5 && flat.Height == 3 && flat.NumChannels == 2);
    EXPECT_EQ(flat.Format, HIP_AD_FORMAT_SIGNED_INT16);
    OK(hipArrayCreate, &plane, &flat);
    OK(hipGetChannelDesc, &format, plane);
    EXPECT(format.y == 16 && format.z == 0 && format.f == hipChannelFormatKindSigned);

    OK(hipArray3DGetDescriptor, &deep, array);
    deep.Depth = 7;
    OK(hipArray3DCreate, &volume, &deep);
    hipExtent extent;
    unsigned int flags, type = 0;
    OK(hipArrayGetInfo, NULL, &extent, &flags, volume);
    EXPECT(extent.width == 5 && extent.depth == 7 && flags == hipArraySurfaceLoadStore);
    OK(hipPointerGetAttribute, &type, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, volume);
    EXPECT_EQ(type, hipMemoryTypeArray);

    OK(hipFreeArray, array);
    OK(hipArrayDestroy, volume);
    GIVES(hipErrorContextIsDestroyed, hipFreeArray, array);
    INVALID(hipArrayDestroy, NULL);
    GIVES(hipErrorInvalidHandle, hipArrayGetInfo, NULL, &extent, NULL, array);
    GIVES(hipErrorInvalidHandle, hipArrayGetDescriptor, &flat, array);
    GIVES(hipErrorInvalidHandle, hipArray3DGetDescriptor, &deep, array);
    GIVES(hipErrorInvalidHandle, hipGetChannelDesc, &format, NULL);
}

CASE(array, refuses_shapes_that_no_texture_has, FROM_VENDOR_CODE)
{
    static const hipChannelFormatDesc formats[] = {
        {8, 8, 8, 0, hipChannelFormatKindUnsigned}, {8, 16, 0, 0, hipChannelFormatKindUnsigned},
        {8, 0, 8, 0, hipChannelFormatKindUnsigned}, {8, 0, 0, 0, hipChannelFormatKindFloat},
        {24, 0, 0, 0, hipChannelFormatKindSigned},  {32, 0, 0, 0, hipChannelFormatKindNone},
    };
    hipArray_t array;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        INVALID(hipMallocArray, &array, &formats[i], 4, 4, 0);
    INVALID(hipMallocArray, &array, &one_float, 0, 4, 0);
    INVALID(hipMallocArray, &array, &one_float, 4, 0, hipArrayTextureGather);
    INVALID(hipMalloc3DArray, &array, &one_float, (hipExtent){4, 4, 5}, hipArrayCubemap);
    INVALID(hipMalloc3DArray, &array, &one_float, (hipExtent){SIZE_MAX, 2, 2}, 0);
    INVALID(hipArrayCreate, &array, &(HIP_ARRAY_DESCRIPTOR){4, 4, HIP_AD_FORMAT_FLOAT, 3});
    INVALID(hipArray3DCreate, &array, NULL);
}

CASE(array, gives_its_memory_back, FROM_MANUAL)
{
    size_t before, during, after, total;
    OK(hipMemGetInfo, &before, &total);
    hipArray_t array = new_array(one_float, (hipExtent){1024, 1024, 0}, 0, NULL);
    OK(hipMemGetInfo, &during, &total);
    OK(hipFreeArray, array);
    OK(hipMemGetInfo, &after, &total);
    EXPECT(during <= before - sizeof(float[1024][1024]) && after > during);
}

CASE(array, is_copied_by_rectangles, FROM_MANUAL)
{
    hipArray_t from = counting_array((hipExtent){4, 3, 0}, 0);
    hipArray_t to = counting_array((hipExtent){4, 3, 0}, 0);
    hipMemcpyKind in = hipMemcpyHostToDevice, out = hipMemcpyDeviceToHost;
    float patch[2][3] = {{-1, -2, 99}, {-3, -4, 99}}, got[4];
    OK(hipMemcpy2DToArray, from, 4, 1, patch, sizeof *patch, 8, 2, in);
    OK(hipMemcpy2DArrayToArray, to, 0, 0, from, 8, 1, 8, 2, hipMemcpyDeviceToDevice);
    OK(hipMemcpy2DFromArray, got, 8, to, 0, 0, 8, 2, out);
    EXPECT(got[0] == -2 && got[1] == 8 && got[2] == -4 && got[3] == 12);
    OK(hipMemcpy2DToArrayAsync, to, 12, 2, patch, 4, 4, 1, in, NULL);
    OK(hipMemcpy2DFromArrayAsync, got, 8, to, 8, 2, 8, 1, out, NULL);
    OK(hipDeviceSynchronize);
    EXPECT(got[0] == 11 && got[1] == -1);

    INVALID(hipMemcpy2DToArray, to, 12, 0, patch, 8, 8, 1, in);
    INVALID(hipMemcpy2DArrayToArray, to, 0, 2, from, 0, 0, 4, 2, hipMemcpyDeviceToDevice);
    GIVES(hipErrorInvalidPitchValue, hipMemcpy2DFromArray, got, 4, to, 0, 0, 8, 1, out);
    GIVES(hipErrorInvalidHandle, hipMemcpy2DToArrayAsync, NULL, 0, 0, patch, 4, 4, 1, in, NULL);
    INVALID(hipMemcpy2DFromArrayAsync, NULL, 4, to, 0, 0, 4, 1, out, NULL);
}

CASE(array, is_copied_by_runs_of_bytes, FROM_MANUAL)
{
    hipArray_t array = counting_array((hipExtent){2, 2, 0}, 0);
    float texels[] = {5, 6, 7, 8, 9}, got[4] = {0};
    OK(hipMemcpyToArray, array, 0, 0, texels, sizeof got, hipMemcpyHostToDevice);
    OK(hipMemcpyFromArray, got, array, 0, 0, sizeof got, hipMemcpyDeviceToHost);
    EXPECT(got[0] == 5 && got[3] == 8);
    INVALID(hipMemcpyToArray, array, 0, 0, texels, sizeof texels, hipMemcpyHostToDevice);
    INVALID(hipMemcpyFromArray, got, NULL, 0, 0, sizeof got, hipMemcpyDeviceToHost);
}

CASE(array, is_copied_within_one_row, FROM_MANUAL)
{
    hipArray_t a = new_array(one_int, (hipExtent){4, 0, 0}, 0, (int[4]){0});
    hipArray_t b = new_array(one_int, (hipExtent){4, 0, 0}, 0, (int[4]){0});
    int *device = device_ints(2), got[4] = {0};
    OK(hipMemcpyHtoA, a, 4, &(int){1}, 4);
    OK(hipMemcpyHtoAAsync, a, 8, &(int){2}, 4, NULL);
    OK(hipDeviceSynchronize);
    OK(hipMemcpyAtoA, b, 0, a, 4, 8);
    OK(hipMemcpyAtoD, device, b, 0, 8);
    OK(hipMemcpyDtoA, b, 8, device, 8);
    OK(hipMemcpyAtoH, got, b, 0, 12);
    OK(hipMemcpyAtoHAsync, got + 3, b, 12, 4, NULL);
    OK(hipDeviceSynchronize);
    EXPECT(got[0] == 1 && got[1] == 2 && got[2] == 1 && got[3] == 2);

    INVALID(hipMemcpyHtoA, a, 16, got, 4);
    INVALID(hipMemcpyHtoAAsync, NULL, 0, got, 4, NULL);
    INVALID(hipMemcpyAtoA, b, 0, a, 4, 16);
    INVALID(hipMemcpyAtoD, device, b, 0, 12);
    INVALID(hipMemcpyDtoA, b, 0, NULL, 4);
    INVALID(hipMemcpyAtoH, NULL, b, 0, 4);
    INVALID(hipMemcpyAtoHAsync, got, b, 4, 16, NULL);
}

CASE(mipmap, each_level_is_an_array_of_half_the_size, FROM_MANUAL)
{
    HIP_ARRAY3D_DESCRIPTOR shape = {9, 2, 3, HIP_AD_FORMAT_FLOAT, 1, hipArrayLayered};
    hipMipmappedArray_t mipmap, stepped = stepped_mipmap();
    hipArray_t level;
    hipExtent extent;
    float texel = 0;
    OK(hipMipmappedArrayCreate, &mipmap, &shape, 4);
    OK(hipMipmappedArrayGetLevel, &level, mipmap, 2);
    OK(hipArrayGetInfo, NULL, &extent, NULL, level);
    EXPECT(extent.width == 2 && extent.height == 1 && extent.depth == 3 && mipmap->width == 9);
    OK(hipGetMipmappedArrayLevel, &level, stepped, 1);
    OK(hipMemcpyAtoH, &texel, level, 4, 4);
    EXPECT(texel == 20);

    INVALID(hipMipmappedArrayGetLevel, &level, mipmap, 4);
    GIVES(hipErrorInvalidHandle, hipGetMipmappedArrayLevel, &level, NULL, 0);
    OK(hipMipmappedArrayDestroy, mipmap);
    OK(hipFreeMipmappedArray, stepped);
    INVALID(hipMemcpyAtoH, &texel, level, 4, 4);
    INVALID(hipMipmappedArrayCreate, &mipmap, &shape, 5);
    INVALID(hipMallocMipmappedArray, &mipmap, &one_float, (hipExtent){0}, 1, 0);
    INVALID(hipMipmappedArrayDestroy, NULL);
    INVALID(hipFreeMipmappedArray, NULL);
}
