/* rtc.h: what a source that hiprtc compiles has without including anything. */
#ifndef HIP_DETAIL_RTC_H
#define HIP_DETAIL_RTC_H

#ifdef __HIPCC_RTC__

#include <hip/hip_runtime.h>

#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#include <hip/hip_math_constants.h>

/* Sources repeat these as AMD's library has them, so the 64-bit types are not those of stdint.h. */
typedef int int32_t;
typedef unsigned int uint32_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;
typedef long clock_t;

#endif

#endif
