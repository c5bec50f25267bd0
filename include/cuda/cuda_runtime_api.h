/* cuda_runtime_api.h: the host side of the runtime API, for C and C++ under any compiler.
 * docs/runtime-status.md says what each function does in Lockstep. */
#ifndef LS_CUDA_RUNTIME_API_H
#define LS_CUDA_RUNTIME_API_H

#include "driver_functions.h"
#include "driver_types.h"

/* Programs test for this to learn that the runtime's functions are known. */
#define __CUDA_RUNTIME_API_H__

#ifdef LS_WITH_MUSA
#define CUDART_VERSION 50100
#else
#define CUDART_VERSION 13000
#endif

#ifdef __cplusplus
#define __LS_DEFAULT(value) = value
extern "C" {
#else
#define __LS_DEFAULT(value)
#endif

const char *cudaGetErrorName(cudaError_t error);
const char *cudaGetErrorString(cudaError_t error);
cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind);

/* Generated from runtime/rt/api.tsv. */
#include "cuda_runtime_functions.h"

#ifdef __cplusplus
}
#include "runtime_api/other_releases.h"
#endif

#endif
