/* symbol.c: from the addresses by which host code names kernels and variables to the driver's
 * handles and the device's addresses. */
#include "runtime/core/symbol.h"

#include "runtime/core/context.h"
#include "runtime/rt/rt.h"

static cudaError_t
registered_function(const void *host, CUfunction *handle)
{
    LS_SCOPED struct ls_function *function = NULL;
    if (ls_symbol_function(host, &function) != LS_OK)
        return cudaErrorInvalidDeviceFunction;
    *handle = (CUfunction)function->object.handle;
    return cudaSuccess;
}

cudaError_t
ls_rt_function(const void *kernel, CUfunction *function)
{
    if (registered_function(kernel, function) == cudaSuccess ||
        cuKernelGetFunction(function, (CUkernel)kernel) == CUDA_SUCCESS)
        return cudaSuccess;
    const char *name;
    *function = (CUfunction)kernel;
    if (cuFuncGetName(&name, *function) == CUDA_SUCCESS)
        return cudaSuccess;
    return ls_rt_fail(kernel ? cudaErrorInvalidResourceHandle : cudaErrorInvalidDeviceFunction,
                      "%p is neither the address nor the handle of a kernel", kernel);
}

void *
ls_rt_kernel_of(CUfunction handle)
{
    LS_SCOPED struct ls_function *function = NULL;
    if (ls_function_acquire((ls_handle)handle, &function) == LS_OK && function->host)
        return (void *)function->host;
    return handle;
}

cudaError_t
ls_cudaGetFuncBySymbol(cudaFunction_t *function, const void *kernel)
{
    LS_RT_REQUIRE(function);
    return registered_function(kernel, function);
}

/* The driver takes a function wherever it takes a kernel. */
cudaError_t
ls_cudaGetKernel(cudaKernel_t *handle, const void *kernel)
{
    return ls_cudaGetFuncBySymbol((cudaFunction_t *)handle, kernel);
}

static cudaError_t
find_variable(const void *symbol, struct ls_variable *variable)
{
    enum ls_vendor outer = ls_context_enter(LS_RT_VENDOR);
    struct ls_device *device;
    ls_status status = ls_device_current(&device);
    if (status == LS_OK)
        status = ls_symbol_variable(symbol, device, variable);
    ls_context_enter(outer);

    switch (status) {
    case LS_OK:
        return cudaSuccess;
    case LS_INVALID_SYMBOL:
        return cudaErrorInvalidSymbol;
    case LS_NO_MEMORY:
        return cudaErrorMemoryAllocation;
    case LS_NO_BINARY:
        return cudaErrorNoKernelImageForDevice;
    default:
        return cudaErrorInvalidKernelImage;
    }
}

cudaError_t
ls_rt_symbol(const void *symbol, size_t offset, size_t bytes, void **address)
{
    struct ls_variable variable;
    LS_RT_TRY(find_variable(symbol, &variable));
    return ls_variable_part(variable, offset, bytes, address) == LS_OK ? cudaSuccess
                                                                       : cudaErrorInvalidValue;
}

cudaError_t
ls_cudaGetSymbolAddress(void **address, const void *symbol)
{
    LS_RT_REQUIRE(address);
    return ls_rt_symbol(symbol, 0, 0, address);
}

cudaError_t
ls_cudaGetSymbolSize(size_t *size, const void *symbol)
{
    LS_RT_REQUIRE(size);
    struct ls_variable variable;
    LS_RT_TRY(find_variable(symbol, &variable));
    *size = variable.size;
    return cudaSuccess;
}
