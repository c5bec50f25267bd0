/* hip_runtime_api.h: the host side of HIP, for C and C++ under any compiler.
 *
 * Names, values, layouts and signatures are those of ROCm 6.3. docs/hip-status.md says what each
 * function does in Lockstep. */
#ifndef LS_HIP_RUNTIME_API_H
#define LS_HIP_RUNTIME_API_H

/* First, because it renames functions that the others declare. */
#include <hip/api/per_thread.h>

#include <hip/api/array.h>
#include <hip/api/context.h>
#include <hip/api/copy.h>
#include <hip/api/device.h>
#include <hip/api/error.h>
#include <hip/api/event.h>
#include <hip/api/graph.h>
#include <hip/api/interop.h>
#include <hip/api/ipc.h>
#include <hip/api/launch.h>
#include <hip/api/memory.h>
#include <hip/api/memory_pool.h>
#include <hip/api/module.h>
#include <hip/api/stream.h>
#include <hip/api/texture.h>
#include <hip/api/tools.h>
#include <hip/api/virtual_memory.h>
#include <hip/hip_version.h>

#ifdef __cplusplus
#include <hip/api/overloads.h>
#endif

/* Programs written against AMD's headers rely on getting this. */
#ifndef __HIPCC_RTC__
#include <string.h>
#endif

#endif
