/* registration.c: what clang's constructors and destructors call for a program's own device code.
 * These functions have no result, so a failure is printed, and the symbol stays unknown. */
#include "runtime/core/symbol.h"
#include "runtime/hip/hip.h"

enum { WRAPPER_MAGIC = 0x48495046, WRAPPER_VERSION = 1 };

struct wrapper {
    uint32_t magic, version;
    const void *image;
};

void **
__hipRegisterFatBinary(const void *wrapper)
{
    const struct wrapper *wrapped = wrapper;
    struct ls_binary *binary = NULL;
    ls_status status =
        wrapped && wrapped->magic == WRAPPER_MAGIC && wrapped->version == WRAPPER_VERSION &&
                wrapped->image
            ? ls_binary_register(LS_AMD, wrapped->image, &binary)
            : ls_fail(LS_INVALID_IMAGE, "its header is not that of a HIP fat binary");
    ls_report_registration(status, "the program's device code");
    return (void **)binary;
}

void
__hipUnregisterFatBinary(void **binary)
{
    if (binary)
        ls_binary_unregister((struct ls_binary *)binary);
}

void
__hipRegisterFunction(void **binary, const void *host, char *symbol, const char *name,
                      unsigned int thread_limit, void *thread, void *block, dim3 *block_size,
                      dim3 *grid_size, int *warp_size)
{
    (void)symbol, (void)thread_limit, (void)thread, (void)block;
    (void)block_size, (void)grid_size, (void)warp_size;
    if (binary)
        ls_report_registration(ls_symbol_add_function((struct ls_binary *)binary, host, name),
                               name);
}

void
__hipRegisterVar(void **binary, void *host, char *symbol, char *name, int is_extern, size_t size,
                 int is_constant, int is_global)
{
    (void)symbol, (void)is_extern, (void)size, (void)is_constant, (void)is_global;
    if (binary)
        ls_report_registration(ls_symbol_add_variable((struct ls_binary *)binary, host, name),
                               name);
}

void
__hipRegisterManagedVar(void *binary, void **host, void *initial, const char *name, size_t size,
                        unsigned int alignment)
{
    if (binary)
        ls_report_registration(ls_symbol_add_managed(binary, host, name, initial, size, alignment),
                               name);
}

/* On the device, a reference is a variable that holds an object. */
void
__hipRegisterTexture(void **binary, void *host, char *symbol, char *name, int type, int normalized,
                     int is_extern)
{
    (void)type, (void)normalized;
    __hipRegisterVar(binary, host, symbol, name, is_extern, sizeof(textureReference), 0, 0);
}

void
__hipRegisterSurface(void **binary, void *host, char *symbol, char *name, int type, int is_extern)
{
    (void)type;
    __hipRegisterVar(binary, host, symbol, name, is_extern, sizeof(struct surfaceReference), 0, 0);
}

void
__hipGetPCH(const char **header, unsigned int *size)
{
    if (header)
        *header = "";
    if (size)
        *size = 0;
}
