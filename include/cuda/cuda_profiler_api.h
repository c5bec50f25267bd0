/* cuda_profiler_api.h: cudaProfilerStart and cudaProfilerStop. */
#ifndef LS_CUDA_PROFILER_API_H
#define LS_CUDA_PROFILER_API_H

#include "cuda_runtime_api.h"

#endif
