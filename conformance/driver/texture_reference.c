/* texture_reference.c: texture and surface references. No compiler makes them any more, so the
 * kernels that use them are in PTX. */
#include "conformance/driver/buffers.h"

static const char ptx[] =
    ".version 7.0\n"
    ".target sm_80\n"
    ".address_size 64\n"
    ".global .texref image;\n"
    ".global .surfref canvas;\n"
    ".visible .entry fetch(.param .u64 result, .param .f32 x) {\n"
    "  .reg .f32 f<5>; .reg .u64 a; .reg .s32 i;\n"
    "  ld.param.u64 a, [result]; ld.param.f32 f4, [x]; cvt.rzi.s32.f32 i, f4;\n"
    "  tex.1d.v4.f32.s32 {f0, f1, f2, f3}, [image, {i}];\n"
    "  st.global.f32 [a], f0; ret;\n"
    "}\n"
    ".visible .entry sample(.param .u64 result, .param .f32 x) {\n"
    "  .reg .f32 f<6>; .reg .u64 a;\n"
    "  ld.param.u64 a, [result]; ld.param.f32 f4, [x]; mov.f32 f5, 0.5;\n"
    "  tex.2d.v4.f32.f32 {f0, f1, f2, f3}, [image, {f4, f5}];\n"
    "  st.global.f32 [a], f0; ret;\n"
    "}\n"
    ".visible .entry paint(.param .u64 result, .param .f32 x) {\n"
    "  .reg .b32 r<2>;\n"
    "  ld.param.b32 r0, [x]; mov.b32 r1, 0;\n"
    "  sust.b.2d.b32.trap [canvas, {r1, r1}], {r0}; ret;\n"
    "}\n";

static const float texels[] = {10, 20, 30, 40};
static const CUDA_ARRAY3D_DESCRIPTOR four_floats = {
    4, 1, 0, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_SURFACE_LDST};

static CUmodule
load(void)
{
    CUmodule module = NULL;
    begin();
    OK(cuModuleLoadData, &module, ptx);
    return module;
}

static float
run(CUmodule module, const char *name, float x)
{
    CUdeviceptr result = buffer(PINNED, 0);
    CUfunction kernel = NULL;
    OK(cuModuleGetFunction, &kernel, module, name);
    launch(kernel, 1, 1, NULL, ARGUMENTS(&result, &x));
    OK(cuCtxSynchronize);
    return *(float *)pointer_of(result);
}

static CUtexref
new_reference(void)
{
    CUtexref reference = NULL;
    begin();
    OK(cuTexRefCreate, &reference);
    return reference;
}

CASE(texture_reference, a_kernel_reads_what_was_bound_and_set_last, FROM_HARDWARE | ONLY_CUDA)
{
    CUmodule module = load();
    CUdeviceptr memory = new_memory(DEVICE);
    CUarray array = new_array(four_floats);
    CUtexref image = NULL;
    size_t offset = 1;
    OK(cuMemcpyHtoD_v2, memory, texels, sizeof texels);
    OK(cuMemcpyHtoA_v2, array, 0, texels, sizeof texels);
    OK(cuModuleGetTexRef, &image, module, "image");
    OK(cuTexRefSetAddress_v2, &offset, image, memory + 8, 8);
    EXPECT_EQ(offset, 8);
    EXPECT_EQ(run(module, "fetch", 3), 40);
    OK(cuTexRefSetArray, image, array, CU_TRSA_OVERRIDE_FORMAT);
    EXPECT_EQ(run(module, "sample", 1), 20);
    OK(cuTexRefSetFilterMode, image, CU_TR_FILTER_MODE_LINEAR);
    EXPECT_EQ(run(module, "sample", 1), 15);
    OK(cuTexRefSetAddress2D_v3, image, &(CUDA_ARRAY_DESCRIPTOR){4, 1, CU_AD_FORMAT_FLOAT, 1},
       memory, 32);
    EXPECT_EQ(run(module, "sample", 3), 35);
    OK(cuModuleUnload, module);
}

CASE(surface_reference, a_kernel_writes_to_the_array, FROM_HARDWARE | ONLY_CUDA)
{
    CUmodule module = load();
    CUarray array = new_array(four_floats), bound = NULL;
    CUsurfref canvas = NULL;
    float texel = 0;
    OK(cuModuleGetSurfRef, &canvas, module, "canvas");
    INVALID(cuSurfRefGetArray, &bound, canvas);
    INVALID(cuSurfRefSetArray, canvas, array, 1);
    INVALID(cuSurfRefSetArray, canvas,
            new_array((CUDA_ARRAY3D_DESCRIPTOR){4, 1, 0, CU_AD_FORMAT_FLOAT, 1, 0}), 0);
    OK(cuSurfRefSetArray, canvas, array, 0);
    OK(cuSurfRefGetArray, &bound, canvas);
    run(module, "paint", 42);
    OK(cuMemcpyAtoH_v2, &texel, array, 0, sizeof texel);
    EXPECT(bound == array && texel == 42);
}

CASE(texture_reference, may_be_a_variable_that_holds_an_object, OUR_CHOICE)
{
    CUarray array = new_array(four_floats);
    CUfunction kernel = kernel_of("driver/texture", "copy_image_to_canvas");
    CUmodule module = NULL;
    CUtexref image = NULL;
    CUsurfref canvas = NULL;
    CUarray bound = NULL;
    float texel = 0;
    OK(cuMemcpyHtoA_v2, array, 0, texels, sizeof texels);
    OK(cuFuncGetModule, &module, kernel);
    GIVES(CUDA_ERROR_NOT_FOUND, cuModuleGetTexRef, &image, module, "absent");
    GIVES(CUDA_ERROR_NOT_FOUND, cuModuleGetSurfRef, &canvas, module, "absent");
    OK(cuModuleGetTexRef, &image, module, "image");
    OK(cuModuleGetSurfRef, &canvas, module, "canvas");
    INVALID(cuSurfRefGetArray, &bound, canvas);
    INVALID(cuSurfRefSetArray, canvas, array, 1);
    OK(cuTexRefSetArray, image, array, CU_TRSA_OVERRIDE_FORMAT);
    OK(cuSurfRefSetArray, canvas, array, 0);
    OK(cuSurfRefGetArray, &bound, canvas);
    launch(kernel, 1, 1, NULL, NULL);
    OK(cuMemcpyAtoH_v2, &texel, bound, 0, sizeof texel);
    EXPECT_EQ(texel, 40);

    OK(cuModuleUnload, module);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuTexRefSetFlags, image, 0);
}

CASE(texture_reference, is_found_by_its_name, FROM_HARDWARE | ONLY_CUDA)
{
    CUmodule module = load();
    CUtexref first = NULL, second = NULL;
    OK(cuModuleGetTexRef, &first, module, "image");
    OK(cuModuleGetTexRef, &second, module, "image");
    EXPECT(first == second);
    OK(cuTexRefDestroy, second);
    GIVES(CUDA_ERROR_NOT_FOUND, cuModuleGetTexRef, &first, module, "absent");
    GIVES(CUDA_ERROR_NOT_FOUND, cuModuleGetSurfRef, &(CUsurfref){0}, module, "absent");
}

CASE(texture_reference, tells_what_is_bound, FROM_HARDWARE)
{
    CUtexref reference = new_reference();
    CUdeviceptr memory = new_memory(DEVICE), address = 0;
    CUarray array = new_array(four_floats), found = NULL;
    CUmipmappedArray mipmap = NULL, found_mipmap = NULL;
    OK(cuMipmappedArrayCreate, &mipmap, &four_floats, 2);
    INVALID(cuTexRefGetAddress_v2, &address, reference);

    OK(cuTexRefSetAddress2D_v3, reference, &(CUDA_ARRAY_DESCRIPTOR){4, 2, CU_AD_FORMAT_FLOAT, 1},
       memory, 64);
    OK(cuTexRefSetAddress_v2, &(size_t){0}, reference, memory, 64);
    OK(cuTexRefGetAddress_v2, &address, reference);
    INVALID(cuTexRefGetArray, &found, reference);
    OK(cuTexRefSetArray, reference, array, CU_TRSA_OVERRIDE_FORMAT);
    OK(cuTexRefGetArray, &found, reference);
    INVALID(cuTexRefGetMipmappedArray, &found_mipmap, reference);
    OK(cuTexRefSetMipmappedArray, reference, mipmap, CU_TRSA_OVERRIDE_FORMAT);
    OK(cuTexRefGetMipmappedArray, &found_mipmap, reference);
    EXPECT(address == memory && found == array && found_mipmap == mipmap);

    INVALID(cuTexRefSetArray, reference, array, 2);
    INVALID(cuTexRefSetMipmappedArray, reference, mipmap, 2);
    INVALID(cuTexRefSetAddress2D_v3, reference,
            &(CUDA_ARRAY_DESCRIPTOR){4, 2, CU_AD_FORMAT_FLOAT, 1}, memory, 48);
    INVALID(cuTexRefSetAddress_v2, NULL, reference, memory + 8, 64);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuTexRefSetArray, reference, NULL, CU_TRSA_OVERRIDE_FORMAT);
    OK(cuTexRefDestroy, reference);
}

CASE(texture_reference, keeps_its_settings, FROM_HARDWARE)
{
    CUtexref reference = new_reference();
    OK(cuTexRefSetAddressMode, reference, 1, CU_TR_ADDRESS_MODE_BORDER);
    OK(cuTexRefSetFilterMode, reference, CU_TR_FILTER_MODE_LINEAR);
    OK(cuTexRefSetMipmapFilterMode, reference, CU_TR_FILTER_MODE_LINEAR);
    OK(cuTexRefSetFlags, reference, CU_TRSF_NORMALIZED_COORDINATES);
    OK(cuTexRefSetFormat, reference, CU_AD_FORMAT_SIGNED_INT16, 2);
    OK(cuTexRefSetMaxAnisotropy, reference, 4);
    OK(cuTexRefSetMipmapLevelBias, reference, 1.5F);
    OK(cuTexRefSetMipmapLevelClamp, reference, 1, 3);
    OK(cuTexRefSetBorderColor, reference, (float[]){1, 2, 3, 4});

    CUDA_TEXTURE_DESC found = {0};
    CUarray_format format = 0;
    int channels = 0, anisotropy = 0;
    OK(cuTexRefGetAddressMode, &found.addressMode[1], reference, 1);
    OK(cuTexRefGetFilterMode, &found.filterMode, reference);
    OK(cuTexRefGetMipmapFilterMode, &found.mipmapFilterMode, reference);
    OK(cuTexRefGetFlags, &found.flags, reference);
    OK(cuTexRefGetFormat, &format, &channels, reference);
    OK(cuTexRefGetMaxAnisotropy, &anisotropy, reference);
    OK(cuTexRefGetMipmapLevelBias, &found.mipmapLevelBias, reference);
    OK(cuTexRefGetMipmapLevelClamp, &found.minMipmapLevelClamp, &found.maxMipmapLevelClamp,
       reference);
    OK(cuTexRefGetBorderColor, found.borderColor, reference);
    EXPECT_EQ(found.addressMode[1], CU_TR_ADDRESS_MODE_BORDER);
    EXPECT(found.filterMode == CU_TR_FILTER_MODE_LINEAR &&
           found.mipmapFilterMode == found.filterMode);
    EXPECT_EQ(found.flags, CU_TRSF_NORMALIZED_COORDINATES);
    EXPECT(format == CU_AD_FORMAT_SIGNED_INT16 && channels == 2 && anisotropy == 4);
    EXPECT(found.mipmapLevelBias == 1.5F && found.minMipmapLevelClamp == 1 &&
           found.maxMipmapLevelClamp == 3);
    EXPECT(found.borderColor[0] == 1 && found.borderColor[3] == 4);
}

CASE(texture_reference, refuses_some_bad_settings, FROM_HARDWARE)
{
    CUtexref reference = new_reference();
    INVALID(cuTexRefCreate, NULL);
    INVALID(cuTexRefSetAddressMode, reference, 3, CU_TR_ADDRESS_MODE_WRAP);
    OK(cuTexRefSetAddressMode, reference, 0, (CUaddress_mode)4);
    OK(cuTexRefSetFilterMode, reference, (CUfilter_mode)2);
    INVALID(cuTexRefSetMipmapFilterMode, reference, (CUfilter_mode)2);
    INVALID(cuTexRefSetFlags, reference, 0x73);
    INVALID(cuTexRefSetFormat, reference, CU_AD_FORMAT_FLOAT, 3);
    INVALID(cuTexRefGetAddressMode, &(CUaddress_mode){0}, reference, 3);
}

CASE(texture_reference, is_refused_once_it_is_destroyed, OUR_CHOICE)
{
    CUtexref reference = new_reference();
    CUresult stale = CUDA_ERROR_INVALID_HANDLE;
    float numbers[4] = {0};
    OK(cuTexRefDestroy, reference);
    GIVES(stale, cuTexRefDestroy, reference);
    GIVES(stale, cuTexRefSetAddress_v2, NULL, reference, 0, 0);
    GIVES(stale, cuTexRefSetFilterMode, reference, CU_TR_FILTER_MODE_POINT);
    GIVES(stale, cuTexRefSetMaxAnisotropy, reference, 1);
    GIVES(stale, cuTexRefSetMipmapLevelBias, reference, 1);
    GIVES(stale, cuTexRefSetMipmapLevelClamp, reference, 1, 2);
    GIVES(stale, cuTexRefSetBorderColor, reference, numbers);
    GIVES(stale, cuTexRefGetFilterMode, &(CUfilter_mode){0}, reference);
    GIVES(stale, cuTexRefGetMipmapFilterMode, &(CUfilter_mode){0}, reference);
    GIVES(stale, cuTexRefGetFlags, &(unsigned int){0}, reference);
    GIVES(stale, cuTexRefGetFormat, NULL, NULL, reference);
    GIVES(stale, cuTexRefGetMaxAnisotropy, &(int){0}, reference);
    GIVES(stale, cuTexRefGetMipmapLevelBias, numbers, reference);
    GIVES(stale, cuTexRefGetMipmapLevelClamp, numbers, numbers, reference);
    GIVES(stale, cuTexRefGetBorderColor, numbers, reference);
}
