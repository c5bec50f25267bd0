/* kernel.c: faults of devices, contexts, modules and launches; and of the compiler, which are
 * planted in a module's PTX. */
#include "conformance/faults/wrapper.h"

CUresult
cuDeviceGet(CUdevice *device, int ordinal)
{
    CUresult code = REAL(cuDeviceGet)(device, ordinal);
    return FAULT(bad_device_has_the_wrong_code) && code == CUDA_ERROR_INVALID_DEVICE
               ? CUDA_ERROR_INVALID_VALUE
               : code;
}

CUresult
cuDeviceGetAttribute(int *pi, CUdevice_attribute attrib, CUdevice dev)
{
    CUresult code = REAL(cuDeviceGetAttribute)(pi, attrib, dev);
    if (FAULT(warp_size_is_halved) && code == CUDA_SUCCESS &&
        attrib == CU_DEVICE_ATTRIBUTE_WARP_SIZE)
        *pi /= 2;
    return code;
}

CUresult
cuCtxPopCurrent(CUcontext *pctx)
{
    return FAULT(popped_context_stays) && pctx ? REAL(cuCtxGetCurrent)(pctx)
                                               : REAL(cuCtxPopCurrent)(pctx);
}

CUresult
cuModuleGetFunction(CUfunction *hfunc, CUmodule hmod, const char *name)
{
    CUresult code = REAL(cuModuleGetFunction)(hfunc, hmod, name);
    return FAULT(absent_kernel_has_the_wrong_code) && code == CUDA_ERROR_NOT_FOUND
               ? CUDA_ERROR_INVALID_VALUE
               : code;
}

CUresult
cuLaunchKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
               unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ, unsigned sharedMemBytes,
               CUstream hStream, void **kernelParams, void **extra)
{
    if (FAULT(empty_grid_is_accepted) && !gridDimY)
        return CUDA_SUCCESS;
    if (FAULT(last_layer_of_blocks_is_dropped) && gridDimZ > 1)
        gridDimZ--;
    bool swaps = FAULT(block_axes_are_swapped);
    return REAL(cuLaunchKernel)(f, gridDimX, gridDimY, gridDimZ, blockDimX,
                                swaps ? blockDimZ : blockDimY, swaps ? blockDimY : blockDimZ,
                                sharedMemBytes, hStream, kernelParams, extra);
}

/* The new text is padded with spaces to the old one's length. */
static void
replace(char *text, const char *old, const char *new)
{
    for (char *at = text; (at = strstr(at, old)); at += strlen(old))
        for (size_t i = 0; old[i]; i++)
            at[i] = i < strlen(new) ? new[i] : ' ';
}

static void
miscompile(char *ptx)
{
    const struct {
        bool is_planted;
        const char *old, *new;
    } faults[] = {
        {FAULT(shuffle_stays_in_half_a_warp), ", 31, %r", ", 15, %r"},
        {FAULT(shuffle_takes_a_lane_for_a_distance), "shfl.sync.idx.b32", "shfl.sync.up.b32"},
        {FAULT(barrier_and_is_or), "bar.red.and.pred", "bar.red.or.pred"},
        {FAULT(funnel_shifts_the_other_way), "shf.l.wrap", "shf.r.wrap"},
        {FAULT(device_fence_is_dropped), "membar.gl;", ""},
        {FAULT(barrier_is_dropped), "bar.sync", "//"},
        {FAULT(atomic_loses_the_sign), ".max.s64 ", ".max.u64 "},
        {FAULT(increment_is_an_addition), ".inc.u32", ".add.u32"},
        {FAULT(conversion_truncates), "cvt.rni.", "cvt.rzi."},
        {FAULT(high_product_loses_the_sign), "mul.hi.s32", "mul.hi.u32"},
        {FAULT(square_root_truncates), "sqrt.rn.f32", "sqrt.rz.f32"},
        {FAULT(narrowing_truncates), "cvt.rn.f16.f32", "cvt.rz.f16.f32"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        if (faults[i].is_planted)
            replace(ptx, faults[i].old, faults[i].new);
}

CUresult
cuModuleLoadData(CUmodule *module, const void *image)
{
    char *ptx = image && strncmp(image, "//", 2) == 0 ? strdup(image) : NULL;
    if (ptx)
        miscompile(ptx);
    CUresult code = REAL(cuModuleLoadData)(module, ptx ? ptx : image);
    free(ptx);
    return code;
}
