/* roctracer_roctx.h: how a tracer hears of marks and ranges. */
#ifndef LS_ROCTRACER_ROCTRACER_ROCTX_H
#define LS_ROCTRACER_ROCTRACER_ROCTX_H

#include <roctracer/ext/prof_protocol.h>
#include <roctracer/roctx.h>

#ifdef __cplusplus
extern "C" {
#endif

enum roctx_api_id_t {
    ROCTX_API_ID_roctxMarkA = 0,
    ROCTX_API_ID_roctxRangePushA = 1,
    ROCTX_API_ID_roctxRangePop = 2,
    ROCTX_API_ID_roctxRangeStartA = 3,
    ROCTX_API_ID_roctxRangeStop = 4,
    ROCTX_API_ID_NUMBER,
};

typedef struct roctx_api_data_s {
    struct {
        const char *message; /* NULL at the end of a range */
        roctx_range_id_t id; /* of a range that is started or stopped */
    } args;
} roctx_api_data_t;

/* The tracer gets ACTIVITY_DOMAIN_ROCTX, a roctx_api_id_t and a roctx_api_data_t. NULL removes it.
 */
void roctxRegisterTracerCallback(int (*tracer)(uint32_t domain, uint32_t operation, void *data));

#ifdef __cplusplus
}
#endif

#endif
