/* calls.c: handles, stream order, pointer modes, copies, and refusals. */
#include "tests/blas/support.h"

#include <criterion/redirect.h>
#include <rocblas/rocblas.h>
#include <semaphore.h>

TestSuite(calls, .init = create_handle, .timeout = 60);

static const float two = 2;

static void
wait_at_gate(void *gate)
{
    sem_wait(gate);
}

static hipStream_t
use_new_stream(void)
{
    hipStream_t stream, kept;
    cr_assert_eq(hipStreamCreate(&stream), hipSuccess);
    GIVES(SUCCESS, hipblasSetStream(handle, stream));
    GIVES(SUCCESS, hipblasGetStream(handle, &kept));
    cr_assert_eq(kept, stream);
    return stream;
}

Test(calls, a_host_scalar_is_read_at_the_call_and_a_device_scalar_in_stream_order)
{
    sem_t gate;
    float *x = ON_DEVICE(float, 1), *scalars = ON_DEVICE(float, 3, 0), factor = 2;
    cr_assert_eq(sem_init(&gate, 0, 0), 0);
    cr_assert_eq(hipLaunchHostFunc(use_new_stream(), wait_at_gate, &gate), hipSuccess);
    GIVES(SUCCESS, hipblasSscal(handle, 1, &factor, x, 1));
    GIVES(SUCCESS, hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_DEVICE));
    GIVES(SUCCESS, hipblasSscal(handle, 1, scalars, x, 1));
    GIVES(SUCCESS, hipblasSdot(handle, 1, x, 1, x, 1, scalars + 1));
    cr_expect(*x == 1 && scalars[1] == 0);

    factor = scalars[0] = 5;
    DONE(sem_post(&gate));
    cr_expect(*x == 10 && scalars[1] == 100);
}

Test(calls, a_graph_replays_them)
{
    float *x = ON_DEVICE(float, 1);
    hipStream_t stream = use_new_stream();
    hipGraph_t graph;
    hipGraphExec_t executable;
    cr_assert_eq(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), hipSuccess);
    GIVES(SUCCESS, hipblasSscal(handle, 1, &two, x, 1));
    DONE(hipStreamEndCapture(stream, &graph));
    DONE(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
    DONE(hipGraphLaunch(executable, stream));
    DONE(hipGraphLaunch(executable, stream));
    cr_expect_eq(*x, 4);
}

Test(calls, copies_follow_increments_and_leading_dimensions)
{
    int *device = ON_DEVICE(int, 0, 0, 0, 0, 0, 0), back[] = {0, 0, 0};
    DONE(hipblasSetMatrix(2, 2, sizeof(int), (int[]){1, 2, 3, 4}, 2, device, 3));
    EXPECT_VALUES(int, device, 1, 2, 0, 3, 4, 0);
    DONE(hipblasGetVectorAsync(2, sizeof(int), device + 1, 3, back, 2, NULL));
    EXPECT_VALUES(int, back, 2, 0, 4);
    GIVES(INVALID_VALUE, hipblasSetVector(2, sizeof(int), back, 0, device, 1));
    GIVES(INVALID_VALUE, hipblasSetVector(3, sizeof(int), back, 1, device, 3));
}

Test(calls, bad_arguments_change_nothing)
{
    float *x = ON_DEVICE(float, 1, 2, 3, 4);
    GIVES(INVALID_VALUE, hipblasSscal(handle, 5, &two, x, 1));
    GIVES(INVALID_VALUE, hipblasSscal(handle, 4, NULL, x, 1));
    GIVES(INVALID_VALUE, hipblasSscalStridedBatched(handle, 2, &two, x, 1, 2, 3));
    GIVES(INVALID_VALUE, hipblasSger(handle, 2, 2, &two, x, 1, x, 1, x, 1));
    GIVES(INVALID_VALUE, hipblasSger(handle, 2, 2, &two, x, 0, x, 1, x, 2));
    GIVES(INVALID_VALUE, hipblasSger(handle, -1, 2, &two, x, 1, x, 1, x, 2));
    GIVES(INVALID_ENUM, hipblasSgemv(handle, 0, 1, 1, &two, x, 1, x, 1, &two, x, 1));
    GIVES(INVALID_ENUM, hipblasSetPointerMode(handle, 2));
    GIVES(NOT_SUPPORTED, hipblasSscal_64(handle, 1LL << 40, &two, x, 1));
    cr_expect_eq(rocblas_sscal(handle, 1, &two, NULL, 1), rocblas_status_invalid_pointer);
    cr_expect_eq(rocblas_sger(handle, 2, 2, &two, x, 1, x, 1, x, 1), rocblas_status_invalid_size);
    DONE(hipblasDestroy(handle));
    GIVES(NOT_INITIALIZED, hipblasSscal(handle, 4, &two, x, 1));
    GIVES(NOT_INITIALIZED, hipblasDestroy(handle));
    EXPECT_VALUES(float, x, 1, 2, 3, 4);
}

Test(calls, a_bad_pointer_in_a_batch_is_a_fault)
{
    cr_redirect_stderr();
    GIVES(SUCCESS,
          hipblasSscalBatched(handle, 2, &two, ON_DEVICE(float *, ON_DEVICE(float, 1)), 1, 1));
    cr_expect_eq(hipDeviceSynchronize(), hipErrorIllegalAddress);
    cr_expect_stderr_eq_str("lockstep: error: hipblasSscalBatched, item 0 of the batch: x: 8 bytes "
                            "at offset 0 run past the end of a 4-byte allocation\n");
}
