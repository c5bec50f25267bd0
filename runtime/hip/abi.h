/* abi.h: the exports that no public header declares. Compiled code, tracers and debuggers call
 * them by name. */
#ifndef LS_HIP_ABI_H
#define LS_HIP_ABI_H

#include <hip/hip_runtime_api.h>

typedef int (*ls_hip_tracer)(uint32_t domain, uint32_t operation, void *data);

LS_HIP_BEGIN_C

void **__hipRegisterFatBinary(const void *wrapper);
void __hipUnregisterFatBinary(void **binary);
void __hipRegisterFunction(void **binary, const void *host, char *symbol, const char *name,
                           unsigned int thread_limit, void *thread, void *block, dim3 *block_size,
                           dim3 *grid_size, int *warp_size);
void __hipRegisterVar(void **binary, void *host, char *symbol, char *name, int is_extern,
                      size_t size, int is_constant, int is_global);
void __hipRegisterManagedVar(void *binary, void **host, void *initial, const char *name,
                             size_t size, unsigned int alignment);
void __hipRegisterSurface(void **binary, void *host, char *symbol, char *name, int type,
                          int is_extern);
void __hipRegisterTexture(void **binary, void *host, char *symbol, char *name, int type,
                          int normalized, int is_extern);
void __hipGetPCH(const char **header, unsigned int *size);

uint16_t __gnu_f2h_ieee(float value);
float __gnu_h2f_ieee(uint16_t bits);

void hipRegisterTracerCallback(ls_hip_tracer tracer);
const char *hipGetCmdName(unsigned int kind);

const char *amd_dbgapi_get_build_name(void);
const char *amd_dbgapi_get_git_hash(void);
size_t amd_dbgapi_get_build_id(void);

LS_HIP_END_C

#endif
