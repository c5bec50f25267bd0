/* error.c: error codes, the last error, and faults of kernels. */
#include "conformance/support.h"

#include <pthread.h>

CASE(error, has_a_name_and_a_text, FROM_VENDOR_CODE | NO_DEVICE)
{
    EXPECT(strcmp(API(hipGetErrorName)(hipErrorOutOfMemory), "hipErrorOutOfMemory") == 0);
    EXPECT(strcmp(API(hipGetErrorString)(hipErrorInvalidValue), "invalid argument") == 0);
    EXPECT(strcmp(API(hipGetErrorName)((hipError_t)12345), "hipErrorUnknown") == 0);

    const char *text = NULL;
    OK(hipDrvGetErrorName, hipErrorNotReady, &text);
    EXPECT(strcmp(text, "hipErrorNotReady") == 0);
    OK(hipDrvGetErrorString, hipSuccess, &text);
    EXPECT(strcmp(text, "no error") == 0);
    INVALID(hipDrvGetErrorName, (hipError_t)12345, &text);
    INVALID(hipDrvGetErrorString, hipSuccess, NULL);
}

CASE(error, is_kept_by_peek_and_cleared_by_get, FROM_MANUAL)
{
    INVALID(hipMalloc, NULL, 4);
    INVALID(hipPeekAtLastError);
    INVALID(hipGetLastError);
    OK(hipGetLastError);
    INVALID(hipMalloc, NULL, 4);
    INVALID(hipExtGetLastError);
    OK(hipExtGetLastError);
    OK(hipPeekAtLastError);
    EXPECT_EQ(API(hipGetLastError)(), hipSuccess);
}

CASE(error, is_overwritten_by_a_success, FROM_VENDOR_CODE)
{
    INVALID(hipMalloc, NULL, 4);
    OK(hipDeviceSynchronize);
    OK(hipGetLastError);
}

static void *
fail_on_own_thread(void *unused)
{
    GIVES(hipSuccess, hipGetLastError);
    GIVES(hipErrorInvalidDevice, hipSetDevice, NO_SUCH_DEVICE);
    return unused;
}

CASE(error, belongs_to_its_thread, FROM_MANUAL)
{
    INVALID(hipMalloc, NULL, 4);
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, fail_on_own_thread, NULL) == 0);
    pthread_join(thread, NULL);
    INVALID(hipGetLastError);
}

/* AMD's runtime ends the process at a fault. These cases follow CUDA's manual. */

static void
expect_sticky(hipError_t fault)
{
    void *memory = NULL;
    int value = 0;
    GIVES(fault, hipDeviceSynchronize);
    GIVES(fault, hipCtxSynchronize);
    GIVES(fault, hipStreamQuery, NULL);
    GIVES(fault, hipMalloc, &memory, 4);
    GIVES(fault, hipMemcpy, &value, &value, sizeof value, hipMemcpyHostToHost);
    OK(hipGetDeviceCount, &value);

    OK(hipDeviceReset);
    int *number = device_ints(1);
    append_digit(number, 3, NULL);
    EXPECT_EQ(read_int(number), 3);
}

CASE(fault, a_null_access_stays_until_a_reset, OUR_CHOICE)
{
    append_digit(NULL, 1, NULL);
    expect_sticky(hipErrorIllegalAddress);
}

CASE(fault, an_access_far_past_an_allocation_is_caught, OUR_CHOICE)
{
    append_digit(device_ints(1000) + (1 << 20), 1, NULL);
    expect_sticky(hipErrorIllegalAddress);
}

CASE(fault, an_access_after_a_free_is_caught, OUR_CHOICE)
{
    int *freed = device_ints(1000);
    module_kernel("append_digit");
    OK(hipFree, freed);
    append_digit(freed, 1, NULL);
    expect_sticky(hipErrorIllegalAddress);
}

CASE(fault, a_failed_assert_stays_until_a_reset, OUR_CHOICE)
{
    launch("check_zero", 2, 64, NULL, ARGUMENTS(&(int){0}));
    OK(hipDeviceSynchronize);
    launch("check_zero", 2, 64, NULL, ARGUMENTS(&(int){1}));
    expect_sticky(hipErrorAssert);
}

CASE(fault, a_trap_stays_until_a_reset, OUR_CHOICE)
{
    launch("trap_if", 1, 1, NULL, ARGUMENTS(&(int){1}));
    expect_sticky(hipErrorLaunchFailure);
}

static void
store_status(hipStream_t stream, hipError_t status, void *result)
{
    (void)stream;
    *(hipError_t *)result = status;
}

CASE(fault, stops_later_work_and_is_told_to_callbacks, OUR_CHOICE)
{
    int *number = pinned_ints(1);
    hipError_t told = hipSuccess;
    sem_t gate;
    close_gate(&gate, NULL);
    append_digit(NULL, 1, NULL);
    append_digit(number, 2, NULL);
    OK(hipStreamAddCallback, NULL, store_status, &told, 0);
    open_gate(&gate);
    GIVES(hipErrorIllegalAddress, hipStreamSynchronize, NULL);
    EXPECT_EQ(*number, 0);
    EXPECT_EQ(told, hipErrorIllegalAddress);
}

CASE(fault, leaves_other_devices_alone, OUR_CHOICE)
{
    need_two_devices();
    append_digit(NULL, 1, NULL);
    GIVES(hipErrorIllegalAddress, hipDeviceSynchronize);
    OK(hipSetDevice, 1);
    int *number = device_ints(1);
    append_digit(number, 4, NULL);
    EXPECT_EQ(read_int(number), 4);
}

CASE(fault, a_division_by_zero_is_none, FROM_MANUAL)
{
    int *numbers = device_ints(2);
    launch("divide", 1, 1, NULL, ARGUMENTS(&numbers, &(int){0}));
    EXPECT_EQ(read_int(numbers + 1), 1);
}
