/* submit.c: checks a BLAS call, queues it, and runs the items of its batch.
 *
 * OpenBLAS has four types. An operand of any other goes through a packed copy in one of those, so
 * every routine has every mixture of precisions. */
#include "base/mapped.h"
#include "base/util.h"
#include "runtime/blas/elements.h"
#include "runtime/blas/handle.h"
#include "runtime/core/capture.h"
#include "runtime/core/copy.h"
#include "runtime/core/log.h"
#include "runtime/core/observer.h"
#include "runtime/core/region.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const operand_names[LS_BLAS_OPERAND_COUNT] = {"A", "B", "C",         "D",
                                                                 "x", "y", "the result"};

/* The bytes from an item's first element to the end of its last. SIZE_MAX if that overflows. */
static size_t
span(const struct ls_blas_operand *operand)
{
    size_t bytes;
    if (operand->rows == 0 || operand->columns == 0)
        return 0;
    uint64_t elements = (operand->columns - 1) * llabs(operand->step) + operand->rows;
    return __builtin_mul_overflow(elements, ls_blas_bytes(operand->type), &bytes) ? SIZE_MAX
                                                                                  : bytes;
}

static char *
item_of(const struct ls_blas_operand *operand, int64_t item)
{
    if (operand->indirect)
        return ((char **)operand->data)[item];
    uint64_t offset = (uint64_t)item * operand->stride * ls_blas_bytes(operand->type);
    return (char *)((uintptr_t)operand->data + offset);
}

static ls_status
check_memory(const struct ls_device *device, const char *name, const void *address, size_t bytes,
             bool writes)
{
    if (!address)
        return ls_fail(LS_INVALID_POINTER, "%s is NULL", name);
    struct ls_allocation found;
    ls_status status = ls_memory_check(device, address, bytes, writes, &found);
    ls_release(found.backing);
    if (status == LS_OK)
        return LS_OK;
    char reason[256];
    snprintf(reason, sizeof reason, "%s", ls_reason());
    return ls_fail(LS_INVALID_POINTER, "%s: %s", name, reason);
}

/* Running. */

struct batch {
    const struct ls_blas_call *call;
    struct ls_device *device;
};

/* Tells the checker of an access, as a fill or as the source of a copy. */
static void
announce(const struct ls_blas_operand *operand)
{
    if (!ls_observer || !span(operand))
        return;
    size_t bytes = ls_blas_bytes(operand->type);
    struct ls_place place = {operand->data, llabs(operand->step) * bytes, 0}, nowhere = {0};
    struct ls_extent extent = {operand->rows * bytes, operand->columns, 1};
    if (place.pitch <= extent.width)
        extent = (struct ls_extent){span(operand), 1, 1};
    ls_observer->begin_transfer(operand->written ? place : nowhere,
                                operand->written ? nowhere : place, extent);
    ls_observer->end_transfer();
}

static void
announce_read(const void *data, enum ls_blas_type type)
{
    if (data)
        announce(&(struct ls_blas_operand){(void *)data, type, .rows = 1, .columns = 1});
}

/* The pointers of a batch are known only now. Memory that a later call frees in stream order is
 * still there, but no longer on record. */
static ls_status
locate(const struct ls_device *device, const char *name, struct ls_blas_operand *operand,
       int64_t item)
{
    struct ls_allocation found;
    if (operand->indirect)
        announce_read((char **)operand->data + item, LS_BLAS_INT64);
    operand->data = item_of(operand, item);
    if (!operand->indirect || (operand->data && !ls_allocation_find(operand->data, &found) &&
                               ls_is_mapped(operand->data, span(operand))))
        return LS_OK;
    return check_memory(device, name, operand->data, span(operand), operand->written);
}

static ls_status
widen(struct ls_blas_operand *wide, const struct ls_blas_operand *given, enum ls_blas_type type)
{
    wide->type = type;
    wide->step = given->step < 0 ? -1 : given->step > 0 ? given->rows : 0;
    if (!(wide->data = malloc(span(wide))))
        return ls_fail_no_memory();
    ls_blas_convert(wide, given);
    return LS_OK;
}

static ls_status
run_item(const struct batch *batch, int64_t item)
{
    struct ls_blas_call given = *batch->call;
    for (size_t i = 0; i < LS_BLAS_OPERAND_COUNT; i++) {
        if (span(&given.operands[i]))
            LS_TRY(locate(batch->device, operand_names[i], &given.operands[i], item));
        announce(&given.operands[i]);
    }

    struct ls_blas_call wide = given;
    wide.compute = ls_blas_working_type(given.compute);
    ls_status status = LS_OK;
    for (size_t i = 0; &wide.operands[i] != &wide.result && status == LS_OK; i++) {
        if (span(&wide.operands[i]) && wide.operands[i].type != wide.compute)
            status = widen(&wide.operands[i], &given.operands[i], wide.compute);
    }
    if (status == LS_OK)
        wide.work->run(&wide);
    for (size_t i = 0; i < LS_BLAS_OPERAND_COUNT; i++) {
        if (wide.operands[i].data == given.operands[i].data)
            continue;
        if (status == LS_OK && given.operands[i].written)
            ls_blas_convert(&given.operands[i], &wide.operands[i]);
        free(wide.operands[i].data);
    }
    return status;
}

static void
run_items(void *context, uint64_t begin, uint64_t end)
{
    const struct batch *batch = context;
    for (uint64_t item = begin; item < end && ls_device_check(batch->device) == LS_OK; item++) {
        ls_status status = run_item(batch, (int64_t)item);
        if (status != LS_OK) {
            ls_say("error: %s, item %ju of the batch: %s", batch->call->name, (uintmax_t)item,
                   ls_reason());
            ls_device_set_fault(batch->device, status == LS_NO_MEMORY ? LS_LAUNCH_OUT_OF_RESOURCES
                                                                      : LS_ILLEGAL_ADDRESS);
        }
    }
}

static void
read_scalar(struct ls_blas_scalar *scalar)
{
    if (scalar->data)
        scalar->value = ls_blas_load(scalar->type, scalar->data, 0);
    scalar->data = NULL;
}

static void
run_call(const struct ls_command *command, struct ls_device *device)
{
    struct ls_blas_call call = *(const struct ls_blas_call *)ls_command_payload(command);
    struct batch batch = {&call, device};
    /* The checker keeps memory open while a transfer lasts, and follows only this thread. */
    LS_OBSERVE(begin_transfer, (struct ls_place){0}, (struct ls_place){0}, (struct ls_extent){0});
    announce_read(call.alpha.data, call.alpha.type);
    announce_read(call.beta.data, call.beta.type);
    read_scalar(&call.alpha);
    read_scalar(&call.beta);
    if (ls_observer)
        run_items(&batch, 0, call.batch);
    else
        ls_exec_parallel(call.batch, run_items, &batch);
    LS_OBSERVE(end_transfer);
}

/* Checking. */

static ls_status
check_size(const char *name, int64_t size, int64_t least)
{
    if (size < least)
        return ls_fail(LS_INVALID_PITCH, "%s is %jd, and must be at least %jd", name,
                       (intmax_t)size, (intmax_t)least);
    if (size > INT_MAX)
        return ls_fail(LS_NOT_SUPPORTED, "%s is %jd, more than OpenBLAS takes", name,
                       (intmax_t)size);
    return LS_OK;
}

/* A compute type gives only a precision, and the operands say whether it and the scalars of a
 * matrix product are complex. */
static ls_status
settle_types(struct ls_blas_call *call)
{
    if (ls_blas_is_complex(call->a.type) && ls_blas_real_type(call->a.type) == call->compute)
        call->alpha.type = call->beta.type = call->compute = call->a.type;
    if (ls_blas_real_type(call->x.type) == call->compute)
        call->compute = call->x.type;
    if (call->compute == LS_BLAS_UNKNOWN)
        return ls_fail(LS_NOT_SUPPORTED, "the compute type is not one that is supported");
    for (size_t i = 0; i < LS_BLAS_OPERAND_COUNT; i++) {
        const struct ls_blas_operand *operand = &call->operands[i];
        bool fits = operand == &call->result ||
                    (ls_blas_is_complex(operand->type) == ls_blas_is_complex(call->compute) &&
                     (ls_blas_is_integer(operand->type) || !ls_blas_is_integer(call->compute)));
        if (operand->present && (operand->type == LS_BLAS_UNKNOWN || !fits))
            return ls_fail(LS_NOT_SUPPORTED, "the type of %s is not supported with the others",
                           operand_names[i]);
    }
    return LS_OK;
}

static ls_status
check_shapes(struct ls_blas_call *call)
{
    LS_TRY(check_size("the batch count", call->batch, 0));
    LS_TRY(call->work->measure(call));
    LS_TRY(check_size("m", call->m, 0));
    LS_TRY(check_size("n", call->n, 0));
    LS_TRY(check_size("k", call->k, 0));
    static const char *const steps[] = {"lda", "ldb", "ldc", "ldd"};
    for (size_t i = 0; i < LS_COUNT_OF(steps); i++) {
        struct ls_blas_operand *matrix = &call->operands[i];
        LS_TRY(check_size(steps[i], matrix->step, matrix->rows));
        /* OpenBLAS wants this even of an empty matrix. */
        matrix->step += matrix->step == 0;
    }
    LS_TRY(check_size("incx", call->x.step, -INT_MAX));
    return check_size("incy", call->y.step, -INT_MAX);
}

static bool
has_effect(const struct ls_blas_call *call)
{
    for (size_t i = 0; i < LS_BLAS_OPERAND_COUNT; i++) {
        if (call->operands[i].written && span(&call->operands[i]))
            return call->batch > 0;
    }
    return false;
}

static ls_status
check_operand(const struct ls_device *device, const char *name,
              const struct ls_blas_operand *operand, int64_t batch)
{
    if (!span(operand))
        return LS_OK;
    if (operand->indirect || !operand->data)
        return check_memory(device, name, operand->data, batch * sizeof(void *), false);
    for (int64_t item = 0; item < batch; item++)
        LS_TRY(check_memory(device, name, item_of(operand, item), span(operand), operand->written));
    return LS_OK;
}

static ls_status
take_scalar(const struct ls_device *device, const char *name, struct ls_blas_scalar *scalar,
            bool on_device)
{
    if (!scalar->present)
        return LS_OK;
    if (scalar->type == LS_BLAS_UNKNOWN)
        return ls_fail(LS_NOT_SUPPORTED, "the type of %s is not one that is supported", name);
    if (on_device || !scalar->data)
        return check_memory(device, name, scalar->data, ls_blas_bytes(scalar->type), false);
    read_scalar(scalar);
    return LS_OK;
}

ls_status
ls_blas_submit(ls_handle handle, struct ls_blas_call *call)
{
    LS_SCOPED struct ls_stream *stream = NULL;
    bool device_scalars;
    LS_TRY(ls_blas_acquire(handle, &stream, &device_scalars));
    LS_TRY(settle_types(call));
    LS_TRY(check_shapes(call));
    if (!has_effect(call))
        return LS_OK;

    LS_TRY(take_scalar(stream->device, "alpha", &call->alpha, device_scalars));
    LS_TRY(take_scalar(stream->device, "beta", &call->beta, device_scalars));
    for (size_t i = 0; i < LS_BLAS_OPERAND_COUNT; i++)
        LS_TRY(check_operand(stream->device, operand_names[i], &call->operands[i], call->batch));
    LS_TRY(ls_device_check(stream->device));

    bool waits = call->result.present && !device_scalars;
    if (waits)
        LS_TRY(ls_capture_check_stream_wait(stream));
    struct ls_command command;
    LS_TRY(ls_command_init_action(&command, (struct ls_action){.run = run_call, .is_silent = true},
                                  call, sizeof *call, NULL));
    LS_TRY(ls_stream_submit(stream, &command, waits ? LS_SUBMIT_WAIT : LS_SUBMIT_LATER, NULL));
    return waits ? ls_device_check(stream->device) : LS_OK;
}
