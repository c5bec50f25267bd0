/* copy.c: copies and fills, and when their calls return. */
#include "conformance/support.h"

/* Pinned ints that count up from 0. */
static int *
counting(size_t count)
{
    int *numbers = pinned_ints(count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = (int)i;
    return numbers;
}

CASE(copy, goes_in_every_direction, FROM_MANUAL)
{
    /* Large and odd enough to be shared unevenly among several threads. */
    const size_t count = 700001, bytes = count * sizeof(int);
    int *first = device_ints(count), *second = device_ints(count), *back = pinned_ints(count);
    OK(hipMemcpy, first, counting(count), bytes, hipMemcpyHostToDevice);
    OK(hipMemcpyAsync, second, first, bytes, hipMemcpyDeviceToDevice, NULL);
    OK(hipMemcpyWithStream, back, second, bytes, hipMemcpyDeviceToHost, NULL);
    EXPECT_EQ(count_wrong(back, count, 0, 1), 0);
    OK(hipMemcpy, NULL, NULL, 0, hipMemcpyDefault);
}

CASE(copy, has_forms_that_name_the_direction, FROM_MANUAL)
{
    int *device = device_ints(4), *host = pinned_ints(2), value = 11;
    *host = 22;
    OK(hipMemcpyHtoD, device, &value, 4);
    OK(hipMemcpyHtoDAsync, device + 1, host, 4, NULL);
    OK(hipMemcpyDtoD, device + 2, device, 4);
    OK(hipMemcpyDtoDAsync, device + 3, device + 1, 4, NULL);
    OK(hipMemcpyDtoHAsync, host + 1, device + 2, 4, NULL);
    OK(hipMemcpyDtoH, &value, device + 3, 4);
    EXPECT_EQ(host[1], 11);
    EXPECT_EQ(value, 22);

    INVALID(hipMemcpyHtoD, NULL, host, 4);
    INVALID(hipMemcpyHtoDAsync, device, NULL, 4, NULL);
    INVALID(hipMemcpyDtoD, device, device + 3, 8);
    INVALID(hipMemcpyDtoDAsync, device + 3, device, 8, NULL);
    INVALID(hipMemcpyDtoH, NULL, device, 4);
    GIVES(hipErrorContextIsDestroyed, hipMemcpyDtoHAsync, host, device, 4, destroyed_stream());
}

CASE(copy, that_is_refused_changes_nothing, FROM_VENDOR_CODE)
{
    int *device = device_ints(4), *host = counting(8), pageable[2] = {0};
    INVALID(hipMemcpy, device, host + 1, 17, hipMemcpyHostToDevice);
    INVALID(hipMemcpyAsync, device + 1, host + 1, SIZE_MAX, hipMemcpyHostToDevice, NULL);
    INVALID(hipMemcpyWithStream, device, NULL, 4, hipMemcpyHostToDevice, NULL);
    GIVES(hipErrorInvalidMemcpyDirection, hipMemcpy, device, host + 1, 4, (hipMemcpyKind)9);
    INVALID(hipMemcpy, pageable, pageable + 1, 4, hipMemcpyHostToDevice);
    EXPECT_EQ(count_wrong(device, 4, 0, 0), 0);
}

CASE(copy, refuses_memory_that_is_not_there, OUR_CHOICE)
{
    int *device = device_ints(4), *freed = device_ints(4);
    OK(hipFree, freed);
    INVALID(hipMemcpy, device, freed, 4, hipMemcpyDeviceToDevice);
    INVALID(hipMemcpy, device + 4, device, 4, hipMemcpyDefault);
    INVALID(hipMemcpy, device, (void *)0x1000, 4, hipMemcpyHostToDevice);
    INVALID(hipMemcpy, (void *)UINTPTR_MAX, device, 4, hipMemcpyDeviceToHost);
}

CASE(copy, with_pinned_memory_is_asynchronous, FROM_MANUAL)
{
    int *device = device_ints(1), *host = pinned_ints(2);
    sem_t gate;
    close_gate(&gate, NULL);
    OK(hipMemcpyAsync, device, host, 4, hipMemcpyHostToDevice, NULL);
    OK(hipMemcpyAsync, host + 1, device, 4, hipMemcpyDeviceToHost, NULL);
    host[0] = 5;
    open_gate(&gate);
    OK(hipStreamSynchronize, NULL);
    EXPECT_EQ(host[1], 5);
}

CASE(copy, is_done_with_pageable_memory_when_it_returns, FROM_VENDOR_CODE)
{
    int *device = device_ints(1), value = 3;
    sem_t gate;
    close_gate(&gate, NULL);
    OK(hipMemcpyAsync, device, &value, 4, hipMemcpyHostToDevice, NULL);
    value = 0;
    open_gate(&gate);
    append_digit(device, 4, NULL);
    OK(hipMemcpyAsync, &value, device, 4, hipMemcpyDeviceToHost, NULL);
    EXPECT_EQ(value, 34);
}

CASE(copy, and_fill_within_a_device_do_not_wait, FROM_VENDOR_CODE)
{
    int *first = device_ints(1), *second = device_ints(1);
    sem_t gate;
    close_gate(&gate, NULL);
    OK(hipMemset, first, 1, 4);
    OK(hipMemcpy, second, first, 4, hipMemcpyDeviceToDevice);
    open_gate(&gate);
    EXPECT_EQ(read_int(second), 0x01010101);
}

/* The boxes below take 2 x 2 x 2 ints at (1, 1, 1) out of 4 x 4 x 4 that count up. A rectangle is
 * the first slice of that. */

enum { PITCH = 4 * sizeof(int), WIDTH = 2 * sizeof(int), CORNER = 21 };

static void
expect_taken(const int *box, size_t slices)
{
    static const int expected[] = {21, 22, 25, 26, 37, 38, 41, 42};
    int wrong = 0;
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        wrong += read_int(box + i) != (i < 4 * slices ? expected[i] : 0);
    EXPECT_EQ(wrong, 0);
    OK(hipMemset, (void *)box, 0, sizeof expected);
}

CASE(copy, takes_a_rectangle, FROM_MANUAL)
{
    int *from = counting(64), *to = device_ints(8);
    OK(hipMemcpy2D, to, WIDTH, from + CORNER, PITCH, WIDTH, 2, hipMemcpyHostToDevice);
    expect_taken(to, 1);
    OK(hipMemcpy2DAsync, to, WIDTH, from + CORNER, PITCH, WIDTH, 2, hipMemcpyDefault, NULL);
    expect_taken(to, 1);
    GIVES(hipErrorInvalidPitchValue, hipMemcpy2D, to, 4, from, PITCH, WIDTH, 2, hipMemcpyDefault);
    INVALID(hipMemcpy2DAsync, to, WIDTH, from, PITCH, WIDTH, 5, hipMemcpyDefault, NULL);
}

CASE(copy, takes_a_rectangle_in_the_driver_style, FROM_MANUAL)
{
    int *to = device_ints(8);
    hip_Memcpy2D copy = {.srcXInBytes = 4,
                         .srcY = 5,
                         .srcMemoryType = hipMemoryTypeHost,
                         .srcHost = counting(64),
                         .srcPitch = PITCH,
                         .dstMemoryType = hipMemoryTypeDevice,
                         .dstDevice = to,
                         .dstPitch = WIDTH,
                         .WidthInBytes = WIDTH,
                         .Height = 2};
    OK(hipMemcpyParam2D, &copy);
    expect_taken(to, 1);
    OK(hipMemcpyParam2DAsync, &copy, NULL);
    expect_taken(to, 1);
    OK(hipDrvMemcpy2DUnaligned, &copy);
    expect_taken(to, 1);

    copy.dstY = 3;
    INVALID(hipMemcpyParam2D, &copy);
    INVALID(hipMemcpyParam2DAsync, &copy, NULL);
    INVALID(hipDrvMemcpy2DUnaligned, &copy);
}

CASE(copy, takes_a_box, FROM_MANUAL)
{
    int *to = device_ints(8);
    hipMemcpy3DParms copy = {.srcPos = {4, 1, 1},
                             .srcPtr = {counting(64), PITCH, PITCH, 4},
                             .dstPtr = {to, WIDTH, WIDTH, 2},
                             .extent = {WIDTH, 2, 2},
                             .kind = hipMemcpyHostToDevice};
    OK(hipMemcpy3D, &copy);
    expect_taken(to, 2);
    OK(hipMemcpy3DAsync, &copy, NULL);
    expect_taken(to, 2);

    copy.srcPos.z = 3;
    INVALID(hipMemcpy3D, &copy);
    copy.srcPos.z = SIZE_MAX;
    INVALID(hipMemcpy3D, &copy);
    copy.srcPos.z = 0;
    copy.dstPtr.pitch = 4;
    GIVES(hipErrorInvalidPitchValue, hipMemcpy3DAsync, &copy, NULL);
}

CASE(copy, takes_a_box_in_the_driver_style, FROM_MANUAL)
{
    int *to = device_ints(8);
    HIP_MEMCPY3D copy = {.srcXInBytes = 4,
                         .srcY = 1,
                         .srcZ = 1,
                         .srcMemoryType = hipMemoryTypeHost,
                         .srcHost = counting(64),
                         .srcPitch = PITCH,
                         .srcHeight = 4,
                         .dstMemoryType = hipMemoryTypeDevice,
                         .dstDevice = to,
                         .dstPitch = WIDTH,
                         .dstHeight = 2,
                         .WidthInBytes = WIDTH,
                         .Height = 2,
                         .Depth = 2};
    OK(hipDrvMemcpy3D, &copy);
    expect_taken(to, 2);
    OK(hipDrvMemcpy3DAsync, &copy, NULL);
    expect_taken(to, 2);

    copy.Depth = 3;
    INVALID(hipDrvMemcpy3D, &copy);
    INVALID(hipDrvMemcpy3DAsync, NULL, NULL);
}

CASE(fill, repeats_elements_of_each_size, FROM_MANUAL)
{
    int *words = device_ints(8);
    OK(hipMemset, words, 0x101, 3);
    OK(hipMemsetAsync, words + 1, 2, 4, NULL);
    OK(hipMemsetD8, words + 2, 3, 1);
    OK(hipMemsetD8Async, words + 3, 4, 2, NULL);
    OK(hipMemsetD16, words + 4, 0x1234, 2);
    OK(hipMemsetD16Async, words + 5, 0x5678, 1, NULL);
    OK(hipMemsetD32Async, words + 6, -2, 1, NULL);
    static const int expected[] = {0x010101, 0x02020202, 3, 0x0404, 0x12341234, 0x5678, -2, 0};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        EXPECT_EQ(read_int(words + i), expected[i]);

    const size_t count = 700001;
    int *large = device_ints(count + 1);
    OK(hipMemsetD32, large, 0x01020304, count);
    EXPECT_EQ(count_wrong(large, count + 1, 0x01020304, 0), 1);
}

CASE(fill, leaves_the_padding_of_rows_alone, FROM_MANUAL)
{
    int *box = device_ints(64);
    hipPitchedPtr pitched = {box, PITCH, WIDTH, 4};
    OK(hipMemset2D, box, PITCH, 1, WIDTH, 3);
    EXPECT_EQ(count_wrong(box, 64, 0, 0), 6);
    OK(hipMemset2DAsync, box + 2, PITCH, 1, 4, 2, NULL);
    EXPECT_EQ(count_wrong(box, 64, 0, 0), 8);
    OK(hipMemset3D, pitched, 0, make_hipExtent(PITCH, 4, 4));
    OK(hipMemset3DAsync, pitched, 7, make_hipExtent(WIDTH, 2, 3), NULL);
    EXPECT_EQ(count_wrong(box, 64, 0, 0), 12);
    EXPECT_EQ(read_int(box + 37), 0x07070707);
}

CASE(fill, that_is_refused_changes_nothing, FROM_VENDOR_CODE)
{
    int *words = device_ints(4), pageable = 0;
    hipPitchedPtr pitched = {words, 8, 8, 2};
    INVALID(hipMemset, &pageable, 1, 4);
    INVALID(hipMemsetAsync, words, 1, 17, NULL);
    INVALID(hipMemsetD8, NULL, 1, 1);
    INVALID(hipMemsetD8Async, words + 1, 1, 13, NULL);
    INVALID(hipMemsetD16, words, 1, 9);
    INVALID(hipMemsetD16Async, words, 1, SIZE_MAX / 2 + 2, NULL);
    INVALID(hipMemsetD32, words, 1, 5);
    INVALID(hipMemsetD32Async, words, 1, SIZE_MAX, NULL);
    INVALID(hipMemset2D, words, 8, 1, 8, 3);
    INVALID(hipMemset2DAsync, words, 4, 1, 8, 2, NULL);
    INVALID(hipMemset3D, pitched, 1, make_hipExtent(8, 2, 2));
    INVALID(hipMemset3DAsync, pitched, 1, make_hipExtent(8, 3, 1), NULL);
    EXPECT_EQ(count_wrong(words, 4, 0, 0), 0);
}
