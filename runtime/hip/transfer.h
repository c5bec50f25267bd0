/* transfer.h: HIP's many ways to describe a copy, brought to one. Streams and graphs share them. */
#ifndef LS_HIP_TRANSFER_H
#define LS_HIP_TRANSFER_H

#include "runtime/core/copy.h"
#include "runtime/hip/hip.h"

struct ls_hip_copy {
    struct ls_copy box;
    /* The sides that the caller says are not pageable. */
    bool to_device, from_device;
    /* A linear copy may have its direction wrong, as long as one side is not pageable. */
    bool lenient;
};

ls_status ls_hip_copy_1d(void *dst, const void *src, size_t bytes, hipMemcpyKind kind,
                         struct ls_hip_copy *copy);
ls_status ls_hip_copy_2d(void *dst, size_t dst_pitch, const void *src, size_t src_pitch,
                         size_t width, size_t height, hipMemcpyKind kind, struct ls_hip_copy *copy);
ls_status ls_hip_copy_3d(const hipMemcpy3DParms *params, struct ls_hip_copy *copy);
ls_status ls_hip_copy_driver_2d(const hip_Memcpy2D *params, struct ls_hip_copy *copy);
ls_status ls_hip_copy_driver_3d(const HIP_MEMCPY3D *params, struct ls_hip_copy *copy);
ls_status ls_hip_copy_to_symbol(const void *symbol, const void *src, size_t bytes, size_t offset,
                                hipMemcpyKind kind, struct ls_hip_copy *copy);
ls_status ls_hip_copy_from_symbol(void *dst, const void *symbol, size_t bytes, size_t offset,
                                  hipMemcpyKind kind, struct ls_hip_copy *copy);

/* Checks the kind, and notes in `copy` what it says of the two sides. */
ls_status ls_hip_copy_direction(hipMemcpyKind kind, struct ls_hip_copy *copy);

/* After a failure the command holds nothing. */
ls_status ls_hip_copy_command(const struct ls_device *device, const struct ls_hip_copy *copy,
                              struct ls_command *command);

ls_status ls_hip_copy_submit(const struct ls_hip_copy *copy, hipStream_t stream,
                             enum ls_call_style style);

#endif
