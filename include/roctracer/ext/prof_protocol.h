/* prof_protocol.h: the records that the runtime hands to tracers. */
#ifndef LS_ROCTRACER_PROF_PROTOCOL_H
#define LS_ROCTRACER_PROF_PROTOCOL_H

#include <stddef.h>
#include <stdint.h>

typedef enum activity_domain_t {
    ACTIVITY_DOMAIN_HIP_OPS = 2, /* kernels, copies and fills */
    ACTIVITY_DOMAIN_HIP_API = 3, /* calls */
    ACTIVITY_DOMAIN_ROCTX = 6,
} activity_domain_t;

typedef enum activity_api_phase_t {
    ACTIVITY_API_PHASE_ENTER = 0,
    ACTIVITY_API_PHASE_EXIT = 1,
} activity_api_phase_t;

/* The operations of ACTIVITY_DOMAIN_HIP_OPS. A fill counts as a copy. */
typedef enum hip_op_id_t {
    HIP_OP_ID_DISPATCH = 0,
    HIP_OP_ID_COPY = 1,
} hip_op_id_t;

/* Times are nanoseconds of CLOCK_MONOTONIC. */
typedef struct activity_record_t {
    uint32_t domain;
    uint32_t kind; /* hipGetCmdName names it */
    uint32_t op;   /* a hip_op_id_t or a hip_api_id_t */
    uint64_t correlation_id;
    uint64_t begin_ns, end_ns;
    __extension__ union {
        __extension__ struct { /* of an operation */
            int device_id;
            uint64_t queue_id;
        };
        __extension__ struct { /* of a call */
            uint32_t process_id, thread_id;
        };
    };
    __extension__ union {
        size_t bytes;
        const char *kernel_name;
    };
} activity_record_t;

/* The callbacks of hipRegisterApiCallback and of hipRegisterActivityCallback. */
typedef void (*activity_rtapi_callback_t)(uint32_t domain, uint32_t id, const void *data,
                                          void *argument);
typedef void (*activity_sync_callback_t)(uint32_t id, activity_record_t *record, const void *data,
                                         void *argument);

#endif
