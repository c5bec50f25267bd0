/* handle.c: BLAS handles, their settings, and the copies that need none. */
#include "runtime/blas/handle.h"

#include "runtime/core/copy.h"
#include "runtime/core/log.h"

#include <cblas.h>
#include <string.h>
#include <unistd.h>

struct blas {
    struct ls_object object;
    _Atomic ls_handle stream;
    atomic_uint settings[LS_BLAS_SETTING_COUNT];
};

static const struct ls_class blas_class = {"BLAS handle", NULL};

ls_status
ls_blas_create(void *handle_variable)
{
    if (!handle_variable)
        return ls_fail(LS_INVALID_HANDLE, "the place for the handle is NULL");
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    LS_SCOPED struct blas *self = ls_object_create(&blas_class, sizeof *self);
    if (!self)
        return ls_fail_no_memory();
    self->settings[LS_BLAS_ATOMICS_MODE] = 1;

    /* OpenBLAS has threads of its own, and must not take more cores than kernels may. */
    if (openblas_get_num_threads() > (int)ls_exec_thread_count())
        openblas_set_num_threads((int)ls_exec_thread_count());

    ls_handle handle;
    LS_TRY(ls_handle_publish(self, &handle));
    memcpy(handle_variable, &handle, sizeof handle);
    return LS_OK;
}

ls_status
ls_blas_destroy(ls_handle handle)
{
    return ls_handle_retire(handle, &blas_class);
}

static ls_status
acquire_stream(ls_handle handle, struct ls_stream **stream)
{
    return ls_recode(ls_stream_acquire(handle, stream), LS_STALE_HANDLE, LS_INVALID_POINTER);
}

ls_status
ls_blas_acquire(ls_handle handle, struct ls_stream **stream, bool *device_scalars)
{
    LS_SCOPED struct blas *self = NULL;
    LS_TRY(ls_handle_acquire(handle, &blas_class, &self));
    *device_scalars = self->settings[LS_BLAS_POINTER_MODE];
    return acquire_stream(self->stream, stream);
}

ls_status
ls_blas_set_stream(ls_handle handle, ls_handle stream)
{
    LS_SCOPED struct blas *self = NULL;
    LS_SCOPED struct ls_stream *checked = NULL;
    LS_TRY(ls_handle_acquire(handle, &blas_class, &self));
    LS_TRY(acquire_stream(stream, &checked));
    self->stream = stream;
    return LS_OK;
}

ls_status
ls_blas_get_stream(ls_handle handle, void *stream_variable)
{
    LS_SCOPED struct blas *self = NULL;
    LS_TRY(ls_handle_acquire(handle, &blas_class, &self));
    if (!stream_variable)
        return ls_fail(LS_INVALID_POINTER, "the place for the stream is NULL");
    ls_handle stream = self->stream;
    memcpy(stream_variable, &stream, sizeof stream);
    return LS_OK;
}

ls_status
ls_blas_set(ls_handle handle, enum ls_blas_setting setting, unsigned int value)
{
    LS_SCOPED struct blas *self = NULL;
    LS_TRY(ls_handle_acquire(handle, &blas_class, &self));
    /* The highest math mode is NVIDIA's last, with its one flag. */
    if (value > (setting == LS_BLAS_MATH_MODE ? 16 + 3 : 1))
        return ls_fail(LS_INVALID_VALUE, "%u is no such mode", value);
    self->settings[setting] = value;
    return LS_OK;
}

ls_status
ls_blas_get(ls_handle handle, enum ls_blas_setting setting, unsigned int *value)
{
    LS_SCOPED struct blas *self = NULL;
    LS_TRY(ls_handle_acquire(handle, &blas_class, &self));
    if (!value)
        return ls_fail(LS_INVALID_POINTER, "the place for the mode is NULL");
    *value = self->settings[setting];
    return LS_OK;
}

ls_status
ls_blas_set_workspace(ls_handle handle)
{
    LS_SCOPED struct blas *self = NULL;
    return ls_handle_acquire(handle, &blas_class, &self);
}

ls_status
ls_blas_transfer(const struct ls_blas_transfer *transfer)
{
    int64_t bytes = transfer->element_bytes, row_bytes, from_pitch, to_pitch;
    if (transfer->rows < 0 || transfer->columns < 0 || bytes <= 0 ||
        transfer->from_step < transfer->rows || transfer->to_step < transfer->rows ||
        __builtin_mul_overflow(transfer->rows, bytes, &row_bytes) ||
        __builtin_mul_overflow(transfer->from_step, bytes, &from_pitch) ||
        __builtin_mul_overflow(transfer->to_step, bytes, &to_pitch))
        return ls_fail(LS_INVALID_PITCH, "a size is negative or too large, or a step too small");
    if (transfer->rows == 0 || transfer->columns == 0)
        return LS_OK;

    LS_SCOPED struct ls_stream *stream = NULL;
    LS_TRY(acquire_stream(transfer->stream, &stream));
    struct ls_copy copy = {.to = {transfer->to, to_pitch, 0},
                           .from = {(char *)transfer->from, from_pitch, 0},
                           .extent = {row_bytes, transfer->columns, 1}};
    struct ls_command command;
    LS_TRY(ls_recode(ls_copy_command(stream->device, &copy, &command), LS_INVALID_VALUE,
                     LS_INVALID_POINTER));
    return ls_transfer_submit(stream, &command,
                              transfer->asynchronous ? LS_CALL_ASYNC : LS_CALL_BLOCKING);
}

void
ls_blas_log(const char *function, ls_status status, const char *status_name)
{
    if (status != LS_OK && ls_log_level() >= LS_LOG_ERRORS)
        ls_say("[%d] %s = %s: %s", gettid(), function, status_name, ls_reason());
    else if (ls_log_level() == LS_LOG_CALLS)
        ls_say("[%d] %s = %s", gettid(), function, status_name);
}
