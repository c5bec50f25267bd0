/* hip_bf16.h: __hip_bfloat16 and __hip_bfloat162, which have a float's range and 8 bits of its
 * precision. The older hip_bfloat16, in hip_bfloat16.h, is another type. */
#ifndef HIP_BF16_H
#define HIP_BF16_H

#include <hip/hip_runtime.h>

#define __LS_VENDOR(name) __hip_##name
#include <lockstep/device/bfloat16.def>

#ifdef __cplusplus

#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)

#endif

#endif
