/* texture_reference.c: the texture references of early HIP, in a program and in a module. */
#include "conformance/arrays.h"

static float
sample_with(hipFunction_t function, const void *kernel, bool from_strip, float x, float y)
{
    float *at = (float *)pinned_ints(2);
    at[0] = x;
    at[1] = y;
    void **arguments = ARGUMENTS(&from_strip, &at);
    if (kernel)
        OK(hipLaunchKernel, kernel, (dim3){1, 1, 1}, (dim3){1, 1, 1}, arguments, 0, NULL);
    else
        OK(hipModuleLaunchKernel, function, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL);
    OK(hipDeviceSynchronize);
    return *at;
}

static float
program_sample(bool from_strip, float x, float y)
{
    return sample_with(NULL, host_kernel("sample_references"), from_strip, x, y);
}

static float
module_sample(bool from_strip, float x, float y)
{
    return sample_with(module_kernel("sample_references"), NULL, from_strip, x, y);
}

static void
register_reference(textureReference *reference, char *name)
{
    API(__hipRegisterTexture)(kernels_binary(), reference, name, name, hipTextureType2D, 0, 0);
}

static textureReference *
module_reference(const char *name)
{
    textureReference *reference = NULL;
    OK(hipModuleGetTexRef, &reference, kernels_module(), name);
    return reference;
}

/* Two rows of 64 floats, which are 0, 1, 2 and so on. */
static float *
device_floats(void)
{
    float numbers[128], *device = (float *)device_ints(COUNT_OF(numbers));
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = (float)i;
    OK(hipMemcpy, device, numbers, sizeof numbers, hipMemcpyHostToDevice);
    return device;
}

CASE(texture_reference, of_a_program_is_bound_to_linear_memory, FROM_MANUAL)
{
    static textureReference strip;
    const textureReference *found = NULL;
    float *numbers = device_floats();
    size_t offset = 1;
    register_reference(&strip, "strip");
    OK(hipGetTextureReference, &found, &strip);
    OK(hipBindTexture, &offset, found, numbers, &one_float, UINT_MAX);
    EXPECT_EQ(program_sample(true, 127, 0), 127);
    OK(hipGetTextureAlignmentOffset, &offset, found);
    EXPECT_EQ(offset, 0);
    OK(hipBindTexture, &offset, found, numbers + 67, &one_float, 8);
    EXPECT_EQ(program_sample(true, (float)offset / sizeof(float), 0), 67);
    OK(hipUnbindTexture, found);
    EXPECT(strip.textureObject == NULL);

    INVALID(hipBindTexture, NULL, found, numbers + 1, &one_float, 8);
    INVALID(hipGetTextureReference, NULL, &strip);
    INVALID(hipGetTextureAlignmentOffset, &offset, NULL);
    INVALID(hipUnbindTexture, NULL);
}

CASE(texture_reference, of_a_program_is_bound_to_pictures, FROM_MANUAL)
{
    static textureReference picture;
    picture.filterMode = hipFilterModeLinear;
    float *numbers = device_floats();
    register_reference(&picture, "picture");
    OK(hipBindTexture2D, NULL, &picture, numbers, &one_float, 8, 2, 256);
    EXPECT_EQ(program_sample(false, 2.5F, 1), 34);
    OK(hipBindTextureToArray, &picture, counting_array((hipExtent){3, 2, 0}, 0), &one_float);
    EXPECT_EQ(program_sample(false, 1, 1), 3);
    picture.normalized = 1;
    OK(hipBindTextureToMipmappedArray, &picture, stepped_mipmap(), &one_float);
    EXPECT_EQ(program_sample(false, 0.5F, 0.5F), 10);

    INVALID(hipBindTexture2D, NULL, &picture, numbers, &one_float, 8, 2, 0);
    INVALID(hipBindTextureToArray, &picture, NULL, &one_float);
    INVALID(hipBindTextureToMipmappedArray, &picture, NULL, &one_float);
}

/* The runtime treats both alike, and the kernels have no surface reference. */
CASE(texture_reference, a_surface_reference_is_registered_as_a_variable, FROM_VENDOR_CODE)
{
    static struct surfaceReference surface;
    size_t size = 0;
    API(__hipRegisterSurface)(kernels_binary(), &surface, "weights", "weights", 2, 0);
    OK(hipGetSymbolSize, &size, &surface);
    EXPECT_EQ(size, 4 * sizeof(int));
}

CASE(texture_reference, of_a_module_is_bound_to_linear_memory, FROM_MANUAL)
{
    textureReference *strip = module_reference("strip"), *picture = module_reference("picture");
    HIP_ARRAY_DESCRIPTOR rows = {8, 2, HIP_AD_FORMAT_FLOAT, 1};
    float *numbers = device_floats();
    hipDeviceptr_t address = NULL;
    OK(hipTexRefSetFormat, strip, HIP_AD_FORMAT_FLOAT, 1);
    OK(hipTexRefSetAddress, &(size_t){0}, strip, numbers, 400);
    OK(hipTexRefSetAddress2D, picture, &rows, numbers, 256);
    OK(hipTexRefGetAddress, &address, strip);
    EXPECT(address == numbers && module_reference("strip") == strip);
    EXPECT_EQ(module_sample(true, 99, 0), 99);
    EXPECT_EQ(module_sample(false, 3, 1), 67);

    INVALID(hipTexRefGetArray, &(hipArray_t){0}, strip);
    INVALID(hipTexRefGetMipMappedArray, &(hipMipmappedArray_t){0}, strip);
    INVALID(hipTexRefSetAddress, NULL, strip, NULL, 4);
    INVALID(hipTexRefSetAddress2D, picture, NULL, numbers, 256);
    GIVES(hipErrorNotFound, hipModuleGetTexRef, &strip, kernels_module(), "absent");
}

CASE(texture_reference, settings_apply_to_what_is_already_bound, OUR_CHOICE)
{
    textureReference *picture = module_reference("picture");
    hipArray_t array = counting_array((hipExtent){3, 2, 0}, 0), bound_array = NULL;
    OK(hipTexRefSetArray, picture, array, HIP_TRSA_OVERRIDE_FORMAT);
    EXPECT_EQ(module_sample(false, 1, 1), 5);
    OK(hipTexRefSetFilterMode, picture, hipFilterModeLinear);
    EXPECT_EQ(module_sample(false, 1, 1), 3);
    OK(hipTexRefSetAddressMode, picture, 0, hipAddressModeBorder);
    OK(hipTexRefSetBorderColor, picture, (float[4]){-7});
    EXPECT_EQ(module_sample(false, -2, 1), -7);
    OK(hipTexRefGetArray, &bound_array, picture);
    EXPECT(bound_array == array);
    INVALID(hipTexRefGetAddress, &(hipDeviceptr_t){0}, picture);
    INVALID(hipTexRefSetArray, picture, array, 0);

    hipMipmappedArray_t mipmap = stepped_mipmap(), bound_mipmap = NULL;
    OK(hipTexRefSetFlags, picture, HIP_TRSF_NORMALIZED_COORDINATES);
    OK(hipTexRefSetMipmappedArray, picture, mipmap, HIP_TRSA_OVERRIDE_FORMAT);
    OK(hipTexRefGetMipMappedArray, &bound_mipmap, picture);
    EXPECT(bound_mipmap == mipmap && module_sample(false, 0.5F, 0.5F) == 10);
    INVALID(hipTexRefSetMipmappedArray, picture, NULL, HIP_TRSA_OVERRIDE_FORMAT);
}

CASE(texture_reference, reports_its_settings, FROM_MANUAL)
{
    textureReference *picture = module_reference("picture");
    OK(hipTexRefSetAddressMode, picture, 1, hipAddressModeMirror);
    OK(hipTexRefSetFilterMode, picture, hipFilterModePoint);
    OK(hipTexRefSetMipmapFilterMode, picture, hipFilterModeLinear);
    OK(hipTexRefSetFlags, picture, HIP_TRSF_READ_AS_INTEGER | HIP_TRSF_SRGB);
    OK(hipTexRefSetFormat, picture, HIP_AD_FORMAT_HALF, 2);
    OK(hipTexRefSetMaxAnisotropy, picture, 8);
    OK(hipTexRefSetMipmapLevelBias, picture, 0.5F);
    OK(hipTexRefSetMipmapLevelClamp, picture, 1, 2);
    OK(hipTexRefSetBorderColor, picture, (float[]){1, 2, 3, 4});

    hipTextureDesc got;
    hipArray_Format format;
    unsigned int flags;
    int channels, anisotropy;
    OK(hipTexRefGetAddressMode, got.addressMode, picture, 1);
    OK(hipTexRefGetFilterMode, &got.filterMode, picture);
    OK(hipTexRefGetMipmapFilterMode, &got.mipmapFilterMode, picture);
    OK(hipTexRefGetFlags, &flags, picture);
    OK(hipTexRefGetFormat, &format, &channels, picture);
    OK(hipTexRefGetMaxAnisotropy, &anisotropy, picture);
    OK(hipTexRefGetMipmapLevelBias, &got.mipmapLevelBias, picture);
    OK(hipTexRefGetMipmapLevelClamp, &got.minMipmapLevelClamp, &got.maxMipmapLevelClamp, picture);
    OK(hipTexRefGetBorderColor, got.borderColor, picture);
    EXPECT(got.addressMode[0] == hipAddressModeMirror && got.borderColor[3] == 4);
    EXPECT(got.filterMode == hipFilterModePoint && got.mipmapFilterMode == hipFilterModeLinear);
    EXPECT_EQ(flags, HIP_TRSF_READ_AS_INTEGER | HIP_TRSF_SRGB);
    EXPECT(format == HIP_AD_FORMAT_HALF && channels == 2 && anisotropy == 8);
    EXPECT(got.mipmapLevelBias == 0.5F && got.minMipmapLevelClamp == 1 &&
           got.maxMipmapLevelClamp == 2);
}

CASE(texture_reference, refuses_bad_settings, FROM_MANUAL)
{
    textureReference *picture = module_reference("picture");
    INVALID(hipTexRefSetAddressMode, picture, 3, hipAddressModeWrap);
    INVALID(hipTexRefSetFilterMode, NULL, hipFilterModePoint);
    INVALID(hipTexRefSetMipmapFilterMode, NULL, hipFilterModePoint);
    INVALID(hipTexRefSetFlags, NULL, 0);
    INVALID(hipTexRefSetFormat, picture, HIP_AD_FORMAT_FLOAT, 3);
    INVALID(hipTexRefSetMaxAnisotropy, NULL, 1);
    INVALID(hipTexRefSetMipmapLevelBias, NULL, 0);
    INVALID(hipTexRefSetMipmapLevelClamp, NULL, 0, 0);
    INVALID(hipTexRefSetBorderColor, picture, NULL);
    INVALID(hipTexRefGetAddressMode, NULL, picture, 0);
    INVALID(hipTexRefGetFilterMode, NULL, picture);
    INVALID(hipTexRefGetMipmapFilterMode, NULL, picture);
    INVALID(hipTexRefGetFlags, NULL, picture);
    INVALID(hipTexRefGetFormat, NULL, NULL, picture);
    INVALID(hipTexRefGetMaxAnisotropy, NULL, picture);
    INVALID(hipTexRefGetMipmapLevelBias, NULL, picture);
    INVALID(hipTexRefGetMipmapLevelClamp, NULL, NULL, picture);
    INVALID(hipTexRefGetBorderColor, NULL, picture);
}
