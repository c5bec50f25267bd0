/* stream_memory.c: every wait and write is a batch of one or more operations. */
#include "runtime/driver/stream_memory.h"

#include "runtime/core/capture.h"
#include "runtime/core/stream_value.h"

enum { MAX_OPERATIONS = 255 };

static ls_status
refuse_flush(void)
{
    return ls_fail(LS_NOT_SUPPORTED, "the device cannot flush remote writes");
}

static ls_status
read_test(unsigned int flags, enum ls_value_operation *test)
{
    static const enum ls_value_operation tests[] = {
        [CU_STREAM_WAIT_VALUE_GEQ] = LS_VALUE_WAIT_NOT_BEHIND,
        [CU_STREAM_WAIT_VALUE_EQ] = LS_VALUE_WAIT_EQUAL,
        [CU_STREAM_WAIT_VALUE_AND] = LS_VALUE_WAIT_ANY_SET,
        [CU_STREAM_WAIT_VALUE_NOR] = LS_VALUE_WAIT_ANY_CLEAR,
        [CU_STREAM_WAIT_VALUE_LT] = LS_VALUE_WAIT_BEHIND,
        [CU_STREAM_WAIT_VALUE_LEQ] = LS_VALUE_WAIT_NOT_AHEAD,
        [CU_STREAM_WAIT_VALUE_GT] = LS_VALUE_WAIT_AHEAD,
        [CU_STREAM_WAIT_VALUE_NEQ] = LS_VALUE_WAIT_UNEQUAL,
    };
    unsigned int last = ls_cu_is_musa() ? CU_STREAM_WAIT_VALUE_NEQ : CU_STREAM_WAIT_VALUE_NOR;
    if ((flags & ~CU_STREAM_WAIT_VALUE_FLUSH) > last)
        return ls_fail(LS_INVALID_VALUE, "%#x is no test of a value", flags);
    if (flags & CU_STREAM_WAIT_VALUE_FLUSH)
        return refuse_flush();
    *test = tests[flags];
    return LS_OK;
}

/* The parameters of a wait and of a write have one layout. */
static ls_status
read_word(const CUstreamBatchMemOpParams *from, struct ls_stream_value *work)
{
    CUstreamBatchMemOpType type = from->operation;
    bool is_wide =
        type == CU_STREAM_MEM_OP_WAIT_VALUE_64 || type == CU_STREAM_MEM_OP_WRITE_VALUE_64;
    *work = (struct ls_stream_value){
        .operation = LS_VALUE_WRITE,
        .address = (void *)from->waitValue.address,
        .bytes = is_wide ? 8 : 4,
        .value = is_wide ? from->waitValue.value64 : from->waitValue.value,
        .mask = is_wide ? UINT64_MAX : UINT32_MAX,
    };
    struct ls_allocation allocation;
    if (ls_allocation_find(work->address, &allocation) &&
        (allocation.kind == LS_MEMORY_MANAGED || allocation.source == LS_FROM_POOL))
        return ls_fail(LS_INVALID_VALUE, "%p is managed memory, or a pool's", work->address);
    if (type == CU_STREAM_MEM_OP_WAIT_VALUE_32 || type == CU_STREAM_MEM_OP_WAIT_VALUE_64)
        return read_test(from->waitValue.flags, &work->operation);
    return ls_check_flags(from->writeValue.flags, 0);
}

/* Appends to the list. Every word is read and written in order, so a barrier adds nothing. */
static ls_status
read_operation(const CUstreamBatchMemOpParams *from, struct ls_stream_value *works, size_t *count)
{
    switch (from->operation) {
    case CU_STREAM_MEM_OP_WAIT_VALUE_32:
    case CU_STREAM_MEM_OP_WAIT_VALUE_64:
    case CU_STREAM_MEM_OP_WRITE_VALUE_32:
    case CU_STREAM_MEM_OP_WRITE_VALUE_64:
        return read_word(from, &works[(*count)++]);
    case CU_STREAM_MEM_OP_BARRIER:
        return ls_check_flags(from->memoryBarrier.flags, CU_STREAM_MEMORY_BARRIER_TYPE_GPU);
    case CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES:
        return refuse_flush();
    default:
        return ls_fail(LS_INVALID_VALUE, "%d is no operation on memory", (int)from->operation);
    }
}

ls_status
ls_cu_batch_command(struct ls_device *device, const CUstreamBatchMemOpParams *operations,
                    unsigned int count, unsigned int flags, struct ls_command *command)
{
    ls_command_init(command, LS_COMMAND_NOTHING);
    if (count)
        LS_REQUIRE(operations);
    LS_TRY(ls_check_flags(flags, 0));
    if (count > MAX_OPERATIONS)
        return ls_fail(LS_INVALID_VALUE, "a batch has at most %d operations, not %u",
                       MAX_OPERATIONS, count);
    struct ls_stream_value works[MAX_OPERATIONS];
    size_t work_count = 0;
    for (unsigned int i = 0; i < count; i++)
        LS_TRY(read_operation(&operations[i], works, &work_count));
    return ls_stream_values_command(device, works, work_count, command);
}

ls_status
ls_cu_batch_work(struct ls_device *device, const CUDA_BATCH_MEM_OP_NODE_PARAMS *parameters,
                 struct ls_work **work)
{
    struct ls_command command;
    LS_TRY(ls_cu_batch_command(device, parameters->paramArray, parameters->count, parameters->flags,
                               &command));
    ls_status status = ls_work_create_on(device, LS_WORK_ACTION, parameters->paramArray,
                                         parameters->count * sizeof *parameters->paramArray, work);
    if (status == LS_OK) {
        ls_command_move(&(*work)->command, &command);
        (*work)->subject = ls_handle_of(parameters->ctx);
    }
    ls_command_clear(&command);
    return status;
}

ls_status
ls_cuStreamBatchMemOp_v2(CUstream stream, unsigned int count, CUstreamBatchMemOpParams *operations,
                         unsigned int flags)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    if (ls_is_capturing(self)) {
        CUDA_BATCH_MEM_OP_NODE_PARAMS batch = {(CUcontext)self->context, count, operations, flags};
        LS_SCOPED struct ls_work *work = NULL;
        LS_TRY(ls_cu_batch_work(self->device, &batch, &work));
        return ls_capture_work(self, work);
    }
    struct ls_command command;
    LS_TRY(ls_cu_batch_command(self->device, operations, count, flags, &command));
    return ls_stream_submit(self, &command, LS_SUBMIT_LATER, NULL);
}

static ls_status
submit_one(CUstream stream, CUstreamBatchMemOpType type, CUdeviceptr address, cuuint64_t value,
           unsigned int flags)
{
    CUstreamBatchMemOpParams operation = {
        .waitValue = {type, address, .value64 = value, .flags = flags}};
    return ls_cuStreamBatchMemOp_v2(stream, 1, &operation, 0);
}

ls_status
ls_cuStreamWaitValue32_v2(CUstream stream, CUdeviceptr address, cuuint32_t value,
                          unsigned int flags)
{
    return submit_one(stream, CU_STREAM_MEM_OP_WAIT_VALUE_32, address, value, flags);
}

ls_status
ls_cuStreamWaitValue64_v2(CUstream stream, CUdeviceptr address, cuuint64_t value,
                          unsigned int flags)
{
    return submit_one(stream, CU_STREAM_MEM_OP_WAIT_VALUE_64, address, value, flags);
}

ls_status
ls_cuStreamWriteValue32_v2(CUstream stream, CUdeviceptr address, cuuint32_t value,
                           unsigned int flags)
{
    return submit_one(stream, CU_STREAM_MEM_OP_WRITE_VALUE_32, address, value, flags);
}

ls_status
ls_cuStreamWriteValue64_v2(CUstream stream, CUdeviceptr address, cuuint64_t value,
                           unsigned int flags)
{
    return submit_one(stream, CU_STREAM_MEM_OP_WRITE_VALUE_64, address, value, flags);
}
