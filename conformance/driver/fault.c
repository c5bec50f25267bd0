/* fault.c: what a kernel's fault does to the rest of the process. */
#include "conformance/driver/support.h"

#include <stdlib.h>

static const struct fault {
    const char *name, *kernel;
    CUresult code;
} faults[] = {
    {"null_store", "store", CUDA_ERROR_ILLEGAL_ADDRESS},
    {"trap", "stop", CUDA_ERROR_LAUNCH_FAILED},
};

static void
launch_fault(CUfunction kernel, CUstream stream)
{
    launch(kernel, 1, 1, stream, ARGUMENTS(&(CUdeviceptr){0}, &(int){1}));
}

TABLE(fault, comes_back_from_nearly_every_call, FROM_HARDWARE | APART, faults)
{
    int number;
    size_t size;
    CUstream other;
    begin();
    CUdeviceptr word = zeroed_ints(1), address;
    CUstream stream = new_stream(CU_STREAM_NON_BLOCKING);
    CUevent event = new_event(0);
    CUfunction nothing = fresh_kernel("nothing");
    launch_fault(fresh_kernel(row->kernel), NULL);
    GIVES(row->code, cuCtxSynchronize);
    GIVES(row->code, cuCtxSynchronize);
    GIVES(row->code, cuMemAlloc_v2, &address, 8);
    GIVES(row->code, cuMemFree_v2, word);
    GIVES(row->code, cuMemcpyDtoH_v2, &number, word, sizeof number);
    GIVES(row->code, cuStreamCreate, &other, 0);
    GIVES(row->code, cuStreamQuery, stream);
    GIVES(row->code, cuStreamDestroy_v2, stream);
    GIVES(row->code, cuEventQuery, event);
    GIVES(row->code, cuEventDestroy_v2, event);
    GIVES(row->code, cuLaunchKernel, nothing, 1, 1, 1, 1, 1, 1, 0, stream, NULL, NULL);
    GIVES(row->code, cuFuncGetAttribute, &number, CU_FUNC_ATTRIBUTE_NUM_REGS, nothing);
    GIVES(row->code, cuCtxGetLimit, &size, CU_LIMIT_STACK_SIZE);
    OK(cuCtxGetDevice, &number);
    OK(cuDeviceGetCount, &number);
}

CASE(fault, reaches_every_context_and_outlives_them, FROM_HARDWARE)
{
    CUcontext bystander = new_context(), guilty = new_context(), later;
    launch_fault(fresh_kernel("stop"), NULL);
    GIVES(CUDA_ERROR_LAUNCH_FAILED, cuCtxSynchronize);
    OK(cuCtxDestroy_v2, guilty);
    GIVES(CUDA_ERROR_LAUNCH_FAILED, cuCtxSynchronize);
    OK(cuCtxDestroy_v2, bystander);
    GIVES(CUDA_ERROR_LAUNCH_FAILED, cuCtxCreate_v2, &later, 0, 0);
    GIVES(CUDA_ERROR_LAUNCH_FAILED, cuDevicePrimaryCtxRetain, &later, 0);
}

struct witness {
    sem_t called;
    CUresult heard;
};

static void
hear(CUstream stream, CUresult status, void *data)
{
    struct witness *witness = data;
    (void)stream;
    witness->heard = status;
    sem_post(&witness->called);
}

static void
set_flag(void *flag)
{
    *(bool *)flag = true;
}

CASE(fault, is_told_to_callbacks_and_skips_host_functions, FROM_HARDWARE)
{
    sem_t gate;
    struct witness witness;
    bool has_run = false;
    begin();
    CUstream stream = new_stream(0);
    CUfunction stop = fresh_kernel("stop");
    sem_init(&witness.called, 0, 0);
    close_gate(&gate, stream);
    launch_fault(stop, stream);
    OK(cuLaunchHostFunc, stream, set_flag, &has_run);
    OK(cuStreamAddCallback, stream, hear, &witness, 0);
    open_gate(&gate);
    GIVES(CUDA_ERROR_LAUNCH_FAILED, cuStreamSynchronize, stream);
    sem_wait(&witness.called);
    EXPECT_EQ(witness.heard, CUDA_ERROR_LAUNCH_FAILED);
    EXPECT(!has_run);
}

CASE(fault, comes_from_the_launch_itself_when_launches_block, FROM_MANUAL)
{
    setenv(ls_case_vendor() == LS_CASE_MUSA ? "MUSA_LAUNCH_BLOCKING" : "CUDA_LAUNCH_BLOCKING", "1",
           1);
    begin();
    GIVES(CUDA_ERROR_LAUNCH_FAILED, cuLaunchKernel, fresh_kernel("stop"), 1, 1, 1, 1, 1, 1, 0, NULL,
          NULL, NULL);
}
