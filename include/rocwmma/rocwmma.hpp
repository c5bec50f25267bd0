/* rocwmma.hpp: rocWMMA is a library of headers, and no part of Lockstep. Code generators such as
 * TileLang include it only for the element types that it brings along, so without it they get
 * those. */
#if __has_include_next(<rocwmma/rocwmma.hpp>)
#include_next <rocwmma/rocwmma.hpp>
#else
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
#endif
