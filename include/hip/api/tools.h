/* tools.h: what profilers and tracers ask of the runtime. */
#ifndef LS_HIP_API_TOOLS_H
#define LS_HIP_API_TOOLS_H

#include <hip/api/error.h>
#include <hip/api/handles.h>

LS_HIP_BEGIN_C

hipError_t hipProfilerStart(void);
hipError_t hipProfilerStop(void);
const char *hipApiName(uint32_t id);
const char *hipKernelNameRef(hipFunction_t function);
const char *hipKernelNameRefByPtr(const void *host_function, hipStream_t stream);
int hipGetStreamDeviceId(hipStream_t stream);

/* The callbacks of early HIP. docs/tracing.md describes them, and the types that they get. */
hipError_t hipRegisterApiCallback(uint32_t id, void *function, void *argument);
hipError_t hipRemoveApiCallback(uint32_t id);
hipError_t hipRegisterActivityCallback(uint32_t id, void *function, void *argument);
hipError_t hipRemoveActivityCallback(uint32_t id);

LS_HIP_END_C

#endif
