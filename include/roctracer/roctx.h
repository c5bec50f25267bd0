/* roctx.h: marks and ranges with which a program labels its phases for a tracer. */
#ifndef LS_ROCTRACER_ROCTX_H
#define LS_ROCTRACER_ROCTX_H

#include <stdint.h>

#define ROCTX_VERSION_MAJOR 4
#define ROCTX_VERSION_MINOR 1

#define roctxMark roctxMarkA
#define roctxRangePush roctxRangePushA
#define roctxRangeStart roctxRangeStartA

#ifdef __cplusplus
extern "C" {
#endif

typedef uint64_t roctx_range_id_t;

uint32_t roctx_version_major(void);
uint32_t roctx_version_minor(void);

void roctxMarkA(const char *message);

/* Ranges that nest within a thread. Both give the range's depth, from 0. Popping when there is no
 * range gives a negative number. */
int roctxRangePushA(const char *message);
int roctxRangePop(void);

/* Ranges that may overlap, and may end on another thread. */
roctx_range_id_t roctxRangeStartA(const char *message);
void roctxRangeStop(roctx_range_id_t id);

#ifdef __cplusplus
}
#endif

#endif
