/* rtc.h: what a source that hiprtc compiles has without including anything. */
#ifndef HIP_DETAIL_RTC_H
#define HIP_DETAIL_RTC_H

#ifdef __HIPCC_RTC__

#include <hip/hip_runtime.h>

#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#include <hip/hip_math_constants.h>

/* Sources repeat these as AMD's library has them, so the 64-bit types are not those of stdint.h.
 * With glibc's two guards set, a source may still include that. */
#define _BITS_STDINT_INTN_H 1
#define _BITS_STDINT_UINTN_H 1
typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned int uint32_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;
typedef long clock_t;

#endif

#endif
