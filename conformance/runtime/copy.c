/* copy.c: copies and fills of ranges, rectangles and boxes. */
#include "conformance/runtime/support.h"

#define WRONG_WAY(function, ...) GIVES(cudaErrorInvalidMemcpyDirection, function, __VA_ARGS__)
#define WRONG_PITCH(function, ...) GIVES(cudaErrorInvalidPitchValue, function, __VA_ARGS__)
#define NO_SYMBOL(function, ...) GIVES(cudaErrorInvalidSymbol, function, __VA_ARGS__)

static int *
pageable_ints(size_t count)
{
    static int ints[2][4], turn;
    return memset(ints[turn ^= 1], 0, count * sizeof(int));
}

static const struct {
    const char *name;
    int *(*make)(size_t count);
} memories[] = {{"pageable", pageable_ints}, {"pinned", pinned_ints}, {"device", device_ints}};

static const struct {
    const char *name;
    enum cudaMemcpyKind kind;
    bool from_device, to_device;
} kinds[] = {
    {"host_to_host", cudaMemcpyHostToHost, false, false},
    {"host_to_device", cudaMemcpyHostToDevice, false, true},
    {"device_to_host", cudaMemcpyDeviceToHost, true, false},
    {"device_to_device", cudaMemcpyDeviceToDevice, true, true},
    {"default", cudaMemcpyDefault, false, false},
};

/* Only pageable memory in the place of the device's is noticed. */
PRODUCT3(copy, of_a_kind, FROM_HARDWARE, kinds, kind, memories, from, memories, to)
{
    int *source = from->make(2), *destination = to->make(2);
    OK(cudaMemcpy, source, (int[]){5, 6}, 8, cudaMemcpyDefault);
    bool refused = (kind->from_device && from->make == pageable_ints) ||
                   (kind->to_device && to->make == pageable_ints);
    cudaError_t error = refused ? cudaErrorInvalidValue : cudaSuccess;
    GIVES(error, cudaMemcpy, destination, source, 4, kind->kind);
    GIVES(error, cudaMemcpyAsync, destination + 1, source + 1, 4, kind->kind, NULL);
    EXPECT_EQ(read_int(destination), refused ? 0 : 5);
    EXPECT_EQ(read_int(destination + 1), refused ? 0 : 6);
}

CASE(copy, of_a_range_is_checked, FROM_HARDWARE)
{
    int *from = counted_ints(4), *to = device_ints(4);
    OK(cudaMemcpyPeer, to, 0, from + 1, 0, 4);
    OK(cudaMemcpyPeerAsync, to + 1, 0, from + 3, 0, 4, NULL);
    EXPECT_EQ(read_int(to) * 10 + read_int(to + 1), 13);
    OK(cudaMemcpy, NULL, NULL, 0, cudaMemcpyHostToDevice);
    INVALID(cudaMemcpy, to, NULL, 4, cudaMemcpyHostToDevice);
    INVALID(cudaMemcpy, to, from, 17, cudaMemcpyDeviceToDevice);
    WRONG_WAY(cudaMemcpy, to, from, 4, NO_SUCH_VALUE);
    WRONG_WAY(cudaMemcpyAsync, to, from, 4, NO_SUCH_VALUE, NULL);
    BAD_DEVICE(cudaMemcpyPeer, to, NO_SUCH_DEVICE, from, 0, 4);
    BAD_DEVICE(cudaMemcpyPeerAsync, to, 0, from, NO_SUCH_DEVICE, 4, NULL);
}

CASE(symbol, is_read_and_written, FROM_HARDWARE)
{
    const void *table = table_symbol();
    int *sum = device_ints(1), *address, value = 20;
    size_t size;
    OK(cudaGetSymbolSize, &size, table);
    EXPECT_EQ(size, 16);
    OK(cudaMemcpyToSymbol, table, &value, 4, 4, cudaMemcpyHostToDevice);
    OK(cudaMemcpyToSymbolAsync, table, sum, 4, 0, cudaMemcpyDeviceToDevice, NULL);
    OK(cudaLaunchKernel, kernel("sum_table"), ONE, ONE, ARGUMENTS(&sum), 0, NULL);
    EXPECT_EQ(read_int(sum), 27);
    OK(cudaMemcpyFromSymbol, &value, table, 4, 12, cudaMemcpyDeviceToHost);
    OK(cudaMemcpyFromSymbolAsync, sum, table, 4, 8, cudaMemcpyDefault, NULL);
    EXPECT_EQ(read_int(sum) * 10 + value, 34);
    OK(cudaGetSymbolAddress, (void **)&address, table);
    EXPECT_EQ(read_int(address + 1), 20);

    INVALID(cudaMemcpyToSymbol, table, &value, 4, 13, cudaMemcpyHostToDevice);
    INVALID(cudaMemcpyFromSymbolAsync, &value, table, 4, SIZE_MAX, cudaMemcpyDeviceToHost, NULL);
    WRONG_WAY(cudaMemcpyToSymbolAsync, table, &value, 4, 0, cudaMemcpyDeviceToHost, NULL);
    WRONG_WAY(cudaMemcpyFromSymbol, &value, table, 4, 0, cudaMemcpyHostToDevice);
    NO_SYMBOL(cudaMemcpyToSymbol, address, &value, 4, 0, cudaMemcpyHostToDevice);
    NO_SYMBOL(cudaGetSymbolAddress, (void **)&address, &value);
    NO_SYMBOL(cudaGetSymbolSize, &size, NULL);
}

CASE(copy, of_a_rectangle, FROM_HARDWARE)
{
    int *from = counted_ints(16), *to = device_ints(6), host[4] = {0};
    OK(cudaMemcpy2DAsync, to, 12, from + 5, 16, 8, 2, cudaMemcpyDeviceToDevice, NULL);
    OK(cudaMemcpy2D, host, 8, to, 12, 8, 2, cudaMemcpyDeviceToHost);
    EXPECT(memcmp(host, (int[]){5, 6, 9, 10}, sizeof host) == 0);
    EXPECT_EQ(read_int(to + 2), 0);
    OK(cudaMemcpy2D, NULL, 0, NULL, 0, 0, 2, cudaMemcpyDeviceToHost);
    INVALID(cudaMemcpy2D, to, 4, from, 16, 8, 1, cudaMemcpyDefault);
    WRONG_PITCH(cudaMemcpy2D, to, 4, from, 16, 8, 2, cudaMemcpyDefault);
    WRONG_PITCH(cudaMemcpy2DAsync, to, 12, from, 4, 8, 2, cudaMemcpyDefault, NULL);
    WRONG_WAY(cudaMemcpy2D, to, 12, from, 16, 8, 2, NO_SUCH_VALUE);
    INVALID(cudaMemcpy2D, to, 12, from, 16, 8, 3, cudaMemcpyDeviceToDevice);
    INVALID(cudaMemcpy2D, NULL, 12, from, 16, 8, 2, cudaMemcpyDeviceToDevice);
}

CASE(copy, of_a_rectangle_of_an_array, FROM_HARDWARE)
{
    cudaArray_t first = int_array(4, 4, 0), second = int_array(4, 4, 0);
    int *counted = counted_ints(16), *pinned = pinned_ints(1), host[4] = {0};
    OK(cudaMemcpy2DToArray, first, 0, 0, counted, 16, 16, 4, cudaMemcpyDeviceToDevice);
    OK(cudaMemcpy2DToArrayAsync, first, 4, 1, pinned, 4, 4, 1, cudaMemcpyHostToDevice, NULL);
    OK(cudaMemcpy2DArrayToArray, second, 8, 2, first, 4, 1, 8, 2, cudaMemcpyDeviceToDevice);
    OK(cudaMemcpy2DFromArray, host, 8, second, 8, 2, 8, 2, cudaMemcpyDeviceToHost);
    EXPECT(memcmp(host, (int[]){0, 6, 9, 10}, sizeof host) == 0);
    OK(cudaMemcpy2DFromArrayAsync, pinned, 4, first, 12, 3, 4, 1, cudaMemcpyDefault, NULL);
    EXPECT_EQ(read_int(pinned), 15);

    INVALID(cudaMemcpy2DToArray, first, 4, 0, counted, 16, 16, 1, cudaMemcpyDeviceToDevice);
    WRONG_WAY(cudaMemcpy2DToArrayAsync, first, 0, 0, counted, 4, 4, 1, cudaMemcpyDeviceToHost,
              NULL);
    WRONG_WAY(cudaMemcpy2DFromArray, host, 4, first, 0, 0, 4, 1, cudaMemcpyHostToDevice);
    WRONG_PITCH(cudaMemcpy2DFromArrayAsync, host, 4, first, 0, 0, 8, 2, cudaMemcpyDefault, NULL);
    WRONG_WAY(cudaMemcpy2DArrayToArray, second, 0, 0, first, 0, 0, 4, 1, cudaMemcpyHostToDevice);
    NO_HANDLE(cudaMemcpy2DToArray, NULL, 0, 0, counted, 16, 16, 1, cudaMemcpyDeviceToDevice);
}

CASE(copy, of_a_run_goes_on_in_the_next_row_of_an_array, FROM_HARDWARE)
{
    cudaArray_t wide = int_array(4, 4, 0), narrow = int_array(3, 5, 0);
    int *counted = counted_ints(16), *host = pinned_ints(16);
    OK(cudaMemcpyToArray, wide, 8, 0, counted, 44, cudaMemcpyDeviceToDevice);
    OK(cudaMemcpyToArrayAsync, wide, 4, 3, counted + 11, 4, cudaMemcpyDeviceToDevice, NULL);
    OK(cudaMemcpyArrayToArray, narrow, 4, 0, wide, 8, 0, 48, cudaMemcpyDeviceToDevice);
    OK(cudaMemcpyFromArray, host, narrow, 4, 0, 44, cudaMemcpyDeviceToHost);
    OK(cudaMemcpyFromArrayAsync, host + 11, narrow, 0, 4, 4, cudaMemcpyDeviceToHost, NULL);
    OK(cudaDeviceSynchronize);
    for (int i = 0; i < 12; i++)
        EXPECT_EQ(host[i], i);
    INVALID(cudaMemcpyToArray, wide, 4, 0, counted, 64, cudaMemcpyDeviceToDevice);
    INVALID(cudaMemcpyFromArray, host, wide, 0, 4, 4, cudaMemcpyDeviceToHost);
    WRONG_WAY(cudaMemcpyToArrayAsync, wide, 0, 0, counted, 4, cudaMemcpyDeviceToHost, NULL);
    WRONG_WAY(cudaMemcpyFromArrayAsync, host, wide, 0, 0, 4, cudaMemcpyHostToDevice, NULL);
    WRONG_WAY(cudaMemcpyArrayToArray, narrow, 0, 0, wide, 0, 0, 4, cudaMemcpyHostToHost);
}

CASE(copy, of_a_box_counts_the_elements_of_an_array, FROM_HARDWARE)
{
    cudaArray_t array = int_array(3, 3, 3);
    int *host = pinned_ints(8), *device = device_ints(8);
    struct cudaMemcpy3DParms in = {.srcPtr = {counted_ints(27), 12, 3, 3},
                                   .dstArray = array,
                                   .extent = {3, 3, 3},
                                   .kind = cudaMemcpyDeviceToDevice};
    struct cudaMemcpy3DParms out = {.srcArray = array,
                                    .srcPos = {1, 1, 1},
                                    .dstPtr = {host, 8, 2, 2},
                                    .extent = {2, 2, 2},
                                    .kind = cudaMemcpyDeviceToHost};
    OK(cudaMemcpy3DAsync, &in, NULL);
    OK(cudaMemcpy3D, &out);
    EXPECT(memcmp(host, (int[]){13, 14, 16, 17, 22, 23, 25, 26}, 32) == 0);
    struct cudaMemcpy3DPeerParms peers = {
        .srcPtr = in.srcPtr, .srcPos = {4, 0, 1}, .dstPtr = {device, 8, 2, 2}, .extent = {8, 2, 2}};
    OK(cudaMemcpy3DPeer, &peers);
    OK(cudaMemcpy3DPeerAsync, &peers, NULL);
    EXPECT_EQ(read_int(device + 7), 23);

    peers.dstDevice = NO_SUCH_DEVICE;
    BAD_DEVICE(cudaMemcpy3DPeer, &peers);
    BAD_DEVICE(cudaMemcpy3DPeerAsync, &peers, NULL);
    out.srcPos.x = 2;
    INVALID(cudaMemcpy3D, &out);
    in.srcPtr.pitch = 8;
    INVALID(cudaMemcpy3D, &in);
    in.srcPtr = (struct cudaPitchedPtr){in.srcPtr.ptr, 12, 3, 2};
    WRONG_PITCH(cudaMemcpy3D, &in);
    in.srcPtr.ysize = 3;
    in.kind = NO_SUCH_VALUE;
    WRONG_WAY(cudaMemcpy3DAsync, &in, NULL);
    in.kind = cudaMemcpyDefault;
    in.dstPtr = in.srcPtr;
    INVALID(cudaMemcpy3D, &in);
    OK(cudaMemcpy3D, &(struct cudaMemcpy3DParms){0});
    INVALID(cudaMemcpy3D, NULL);
}

CASE(fill, sets_the_low_byte, FROM_HARDWARE)
{
    int *ints = device_ints(27), pageable;
    struct cudaPitchedPtr box = {ints, 12, 12, 3};
    OK(cudaMemset3D, box, 1, (struct cudaExtent){12, 3, 3});
    OK(cudaMemset3DAsync, box, 2, (struct cudaExtent){8, 2, 2}, NULL);
    OK(cudaMemset2D, ints, 12, 3, 4, 2);
    OK(cudaMemset2DAsync, ints + 2, 12, 4, 4, 2, NULL);
    OK(cudaMemsetAsync, ints, 0x105, 4, NULL);
    static const int wanted[] = {5, 2, 4, 3, 2, 4, 1, 1, 1, 2, 2, 1, 2, 2, 1, 1, 1, 1, 1};
    for (int i = 0; i < 19; i++)
        EXPECT_EQ(read_int(ints + i), wanted[i] * 0x01010101);

    OK(cudaMemset, NULL, 0, 0);
    OK(cudaMemset2D, NULL, 0, 0, 0, 5);
    INVALID(cudaMemset, &pageable, 0, 4);
    INVALID(cudaMemsetAsync, ints, 0, 109, NULL);
    INVALID(cudaMemset2D, ints, 4, 0, 8, 2);
    INVALID(cudaMemset2DAsync, ints, 12, 0, 12, 10, NULL);
    INVALID(cudaMemset3D, box, 0, (struct cudaExtent){12, 4, 2});
    INVALID(cudaMemset3DAsync, box, 0, (struct cudaExtent){12, 2, 4}, NULL);
}

CASE(copy, comes_in_batches, FROM_HARDWARE | ONLY_CUDA)
{
    cudaStream_t stream = new_stream();
    int *from = counted_ints(4), *to = device_ints(3);
    struct cudaMemcpyAttributes in_order = {.srcAccessOrder = cudaMemcpySrcAccessOrderStream};
    const void *sources[] = {from + 3, from + 1};
    size_t sizes[] = {4, 4}, first = 0;
    OK(cudaMemcpyBatchAsync, ARGUMENTS(to, to + 1), sources, sizes, 2, &in_order, &first, 1,
       stream);
    struct cudaMemcpy3DBatchOp box = {
        .src = {cudaMemcpyOperandTypePointer, {.ptr = {.ptr = from + 2}}},
        .dst = {cudaMemcpyOperandTypePointer, {.ptr = {.ptr = to + 2}}},
        .extent = {4, 1, 1},
        .srcAccessOrder = cudaMemcpySrcAccessOrderStream};
    OK(cudaMemcpy3DBatchAsync, 1, &box, 0, stream);
    EXPECT_EQ(read_int(to) * 100 + read_int(to + 1) * 10 + read_int(to + 2), 312);
    INVALID(cudaMemcpyBatchAsync, ARGUMENTS(to), sources, sizes, 0, &in_order, &first, 1, stream);
    INVALID(cudaMemcpy3DBatchAsync, 1, &box, 1, stream);
}

CASE(copy, of_one_row_needs_no_pitch, FROM_HARDWARE)
{
    cudaArray_t array = int_array(4, 0, 0);
    int *from = counted_ints(4), *to = device_ints(4), host[4] = {0};
    struct cudaMemcpy3DParms row = {.srcPtr.ptr = from,
                                    .dstPtr.ptr = to,
                                    .extent = {16, 1, 1},
                                    .kind = cudaMemcpyDeviceToDevice};
    GIVES(cudaSuccess, cudaMemcpy3D, &row);
    GIVES(cudaSuccess, cudaGraphAddMemcpyNode, &(cudaGraphNode_t){0}, new_graph(), NULL, 0, &row);
    GIVES(cudaSuccess, cudaMemcpy2D, to, 0, from, 0, 16, 1, cudaMemcpyDeviceToDevice);
    GIVES(cudaSuccess, cudaMemcpy2DToArray, array, 0, 0, host, 0, 16, 1, cudaMemcpyHostToDevice);
    GIVES(cudaSuccess, cudaMemcpy2DFromArray, host, 0, array, 0, 0, 16, 1, cudaMemcpyDeviceToHost);
    GIVES(cudaSuccess, cudaMemset2D, to, 0, 0, 16, 1);
    row.srcPtr.pitch = row.dstPtr.pitch = 16;
    GIVES(cudaSuccess, cudaMemcpy3D, &row);
    row.extent = (struct cudaExtent){8, 2, 1};
    row.srcPtr.pitch = row.dstPtr.pitch = 8;
    GIVES(cudaSuccess, cudaMemcpy3D, &row);
    EXPECT_EQ(read_int(to + 3), 3);
}

CASE(copy, of_a_rectangle_takes_its_kind_lightly, FROM_HARDWARE)
{
    int *from = counted_ints(4), *to = device_ints(4), host[4] = {0};
    cudaArray_t array = int_array(2, 2, 0);
    GIVES(cudaSuccess, cudaMemcpy2D, to, 8, from, 8, 8, 2, cudaMemcpyHostToDevice);
    GIVES(cudaSuccess, cudaMemcpy2D, to, 8, from, 8, 8, 2, cudaMemcpyHostToHost);
    GIVES(cudaSuccess, cudaMemcpy2DToArray, array, 0, 0, from, 8, 8, 2, cudaMemcpyHostToDevice);
    GIVES(cudaSuccess, cudaMemcpy2DToArray, array, 0, 0, host, 8, 8, 2, cudaMemcpyDefault);
    GIVES(cudaSuccess, cudaMemcpy2D, host, 8, from, 8, 8, 2, cudaMemcpyDefault);
    INVALID(cudaMemcpy2D, host, 8, from, 8, 8, 2, cudaMemcpyDeviceToDevice);
    GIVES(cudaSuccess, cudaMemcpyToSymbol, host, from, 0, 0, cudaMemcpyHostToDevice);
    EXPECT_EQ(host[3], 3);
}
