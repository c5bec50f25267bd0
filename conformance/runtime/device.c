/* device.c: versions, errors, devices and their contexts, and peers. */
#include "conformance/runtime/support.h"

#include <cuda.h>
#include <cuda_profiler_api.h>
#include <pthread.h>

CASE(init, gives_versions_and_entry_points, FROM_HARDWARE)
{
    int version = 0;
    OK(cudaRuntimeGetVersion, &version);
    EXPECT_EQ(version / 1000, BY_VENDOR(.cuda = 13, .musa = 50));
    OK(cudaDriverGetVersion, &version);
    EXPECT(version >= BY_VENDOR(.cuda = 13000, .musa = 50100));
    INVALID(cudaRuntimeGetVersion, NULL);
    INVALID(cudaDriverGetVersion, NULL);

    const char *name = is_musa() ? "muDeviceGetCount" : "cuDeviceGetCount";
    void *function = NULL;
    enum cudaDriverEntryPointQueryResult result;
    OK(cudaGetDriverEntryPoint, name, &function, cudaEnableDefault, &result);
    EXPECT(function == (void *)API(cuDeviceGetCount));
    OK(cudaGetDriverEntryPointByVersion, "none", &function, 12000, cudaEnableDefault, &result);
    EXPECT_EQ(result, cudaDriverEntryPointSymbolNotFound);
    EXPECT(function == NULL);
    INVALID(cudaGetDriverEntryPoint, name, &function, NO_SUCH_VALUE, &result);
    INVALID(cudaGetDriverEntryPointByVersion, name, &function, 12000, NO_SUCH_VALUE, &result);
    OK(cudaProfilerStart);
    OK(cudaProfilerStop);
}

static void *
peek(void *error)
{
    *(cudaError_t *)error = API(cudaPeekAtLastError)();
    return NULL;
}

CASE(error, the_last_one_stays_with_its_thread_until_it_is_read, FROM_HARDWARE)
{
    OK(cudaGetLastError);
    BAD_DEVICE(cudaSetDevice, NO_SUCH_DEVICE);
    OK(cudaSetDevice, 0);
    BAD_DEVICE(cudaPeekAtLastError);
    pthread_t thread;
    cudaError_t elsewhere = cudaErrorUnknown;
    REQUIRE(pthread_create(&thread, NULL, peek, &elsewhere) == 0);
    pthread_join(thread, NULL);
    EXPECT_EQ(elsewhere, cudaSuccess);
    BAD_DEVICE(cudaGetLastError);
    OK(cudaPeekAtLastError);

    sem_t gate;
    cudaStream_t stream = new_stream();
    close_gate(&gate, stream);
    GIVES(cudaErrorNotReady, cudaStreamQuery, stream);
    GIVES(cudaSuccess, cudaGetLastError);
    sem_post(&gate);
    OK(cudaStreamSynchronize, stream);
}

static const struct {
    const char *name;
    cudaError_t error;
    const char *text;
} errors[] = {
    {"Success", cudaSuccess, "no error"},
    {"ErrorInvalidValue", cudaErrorInvalidValue, "invalid argument"},
    {"ErrorMemoryAllocation", cudaErrorMemoryAllocation, "out of memory"},
    {"ErrorInvalidConfiguration", cudaErrorInvalidConfiguration, "invalid configuration argument"},
    {"ErrorInvalidSymbol", cudaErrorInvalidSymbol, "invalid device symbol"},
    {"ErrorInvalidDevice", cudaErrorInvalidDevice, "invalid device ordinal"},
    {"ErrorIllegalAddress", cudaErrorIllegalAddress, "an illegal memory access was encountered"},
};

TABLE(error, has_a_name_and_words, FROM_HARDWARE, errors)
{
    const char *name = API(cudaGetErrorName)(row->error);
    EXPECT(strncmp(name, is_musa() ? "musa" : "cuda", 4) == 0 && strcmp(name + 4, row->name) == 0);
    EXPECT(strcmp(API(cudaGetErrorString)(row->error), row->text) == 0);
    EXPECT(strcmp(API(cudaGetErrorString)(NO_SUCH_VALUE), "unrecognized error code") == 0);
}

CASE(error, a_fault_is_given_by_every_later_call, FROM_HARDWARE)
{
    void *memory;
    int device;
    append_digit(NULL, 1, NULL);
    GIVES(cudaErrorIllegalAddress, cudaDeviceSynchronize);
    GIVES(cudaErrorIllegalAddress, cudaGetLastError);
    GIVES(cudaSuccess, cudaGetLastError);
    GIVES(cudaErrorIllegalAddress, cudaMalloc, &memory, 4);
    GIVES(cudaErrorIllegalAddress, cudaCtxResetPersistingL2Cache);
    GIVES(cudaSuccess, cudaGetDevice, &device);
}

static CUcontext
current_context(void)
{
    CUcontext context;
    OK(cuCtxGetCurrent, &context);
    return context;
}

CASE(device, gets_its_primary_context_when_it_needs_one, FROM_HARDWARE)
{
    int count = 0, device = -1;
    OK(cudaGetDeviceCount, &count);
    OK(cudaGetDevice, &device);
    EXPECT(count > 0);
    EXPECT_EQ(device, 0);
    EXPECT(current_context() == NULL);
    OK(cudaFree, NULL);
    CUcontext primary;
    OK(cuDevicePrimaryCtxRetain, &primary, 0);
    EXPECT(current_context() == primary);

    BAD_DEVICE(cudaSetDevice, -1);
    BAD_DEVICE(cudaSetDevice, count);
    BAD_DEVICE(cudaInitDevice, count, 0, 0);
    OK(cudaSetValidDevices, (int[]){0}, 1);
    BAD_DEVICE(cudaSetValidDevices, (int[]){NO_SUCH_DEVICE}, 1);
    INVALID(cudaSetValidDevices, (int[]){0}, -1);
    INVALID(cudaGetDevice, NULL);
    INVALID(cudaGetDeviceCount, NULL);
}

CASE(device, a_reset_frees_memory_and_renews_variables, FROM_HARDWARE)
{
    int *memory = device_ints(1), value = 9;
    OK(cudaMemcpyToSymbol, table_symbol(), &value, sizeof value, 0, cudaMemcpyHostToDevice);
    OK(cudaDeviceReset);
    OK(cudaDeviceReset);
    INVALID(cudaFree, memory);
    OK(cudaMemcpyFromSymbol, &value, table_symbol(), sizeof value, 0, cudaMemcpyDeviceToHost);
    EXPECT_EQ(value, 1);
    memory = device_ints(1);
    append_digit(memory, 7, NULL);
    EXPECT_EQ(read_int(memory), 7);
}

CASE(device, keeps_its_settings, FROM_HARDWARE)
{
    unsigned flags = 0;
    OK(cudaGetDeviceFlags, &flags);
    EXPECT_EQ(flags, cudaDeviceMapHost);
    OK(cudaInitDevice, 0, cudaDeviceScheduleYield, cudaInitDeviceFlagsAreValid);
    OK(cudaGetDeviceFlags, &flags);
    EXPECT_EQ(flags, cudaDeviceScheduleYield | cudaDeviceMapHost);
    OK(cudaSetDeviceFlags, cudaDeviceScheduleBlockingSync | cudaDeviceMapHost);
    OK(cudaGetDeviceFlags, &flags);
    EXPECT_EQ(flags, cudaDeviceScheduleBlockingSync | cudaDeviceMapHost);
    INVALID(cudaSetDeviceFlags, NO_SUCH_VALUE);

    size_t bytes;
    OK(cudaDeviceSetLimit, cudaLimitStackSize, 2048);
    OK(cudaDeviceGetLimit, &bytes, cudaLimitStackSize);
    EXPECT_EQ(bytes, 2048);
    INVALID(cudaDeviceSetLimit, NO_SUCH_VALUE, 1);
    INVALID(cudaDeviceGetLimit, &bytes, NO_SUCH_VALUE);

    enum cudaFuncCache cache;
    enum cudaSharedMemConfig banks;
    OK(cudaDeviceSetCacheConfig, cudaFuncCachePreferL1);
    OK(cudaDeviceGetCacheConfig, &cache);
    EXPECT_EQ(cache, cudaFuncCachePreferL1);
    OK(cudaDeviceSetSharedMemConfig, cudaSharedMemBankSizeFourByte);
    OK(cudaDeviceGetSharedMemConfig, &banks);
    EXPECT_EQ(banks, cudaSharedMemBankSizeFourByte);
    OK(cudaCtxResetPersistingL2Cache);
    INVALID(cudaDeviceSetCacheConfig, NO_SUCH_VALUE);
    INVALID(cudaDeviceSetSharedMemConfig, NO_SUCH_VALUE);
    INVALID(cudaGetDeviceFlags, NULL);
    INVALID(cudaDeviceGetCacheConfig, NULL);
    INVALID(cudaDeviceGetSharedMemConfig, NULL);
}

CASE(device, has_properties_that_agree_with_its_attributes, FROM_HARDWARE | ONLY_CUDA)
{
    struct cudaDeviceProp all;
    size_t available, total;
    OK(cudaGetDeviceProperties, &all, 0);
    OK(cudaMemGetInfo, &available, &total);
    EXPECT(all.name[0]);
    EXPECT(all.totalGlobalMem == total);
    EXPECT(all.major == attribute_of(cudaDevAttrComputeCapabilityMajor));
    EXPECT_EQ(all.maxGridSize[1], 65535);
    EXPECT_EQ(all.sharedMemPerBlock, 49152);
    EXPECT(all.multiProcessorCount == attribute_of(cudaDevAttrMultiProcessorCount));
    EXPECT(all.maxSurface3D[2] == attribute_of(cudaDevAttrMaxSurface3DDepth));
    EXPECT(all.hostNumaId == attribute_of(cudaDevAttrHostNumaId));

    int device = -1;
    OK(cudaChooseDevice, &device, &all);
    EXPECT_EQ(device, 0);
    BAD_DEVICE(cudaGetDeviceProperties, &all, NO_SUCH_DEVICE);
    INVALID(cudaChooseDevice, &device, NULL);
    INVALID(cudaGetDeviceProperties, NULL, 0);
}

CASE(device, answers_questions, FROM_HARDWARE)
{
    char bus[32];
    int value = -1, least, greatest;
    OK(cudaDeviceGetPCIBusId, bus, sizeof bus, 0);
    OK(cudaDeviceGetByPCIBusId, &value, bus);
    EXPECT_EQ(value, 0);
    OK(cudaDeviceGetStreamPriorityRange, &least, &greatest);
    EXPECT(least == 0 && greatest < 0);
    size_t width = 0;
    struct cudaChannelFormatDesc channel = int_channel();
    OK(cudaDeviceGetTexture1DLinearMaxWidth, &width, &channel, 0);
    EXPECT(width > 0);
    BAD_DEVICE(cudaDeviceGetTexture1DLinearMaxWidth, &width, &channel, NO_SUCH_DEVICE);
    BAD_DEVICE(cudaDeviceGetPCIBusId, bus, sizeof bus, NO_SUCH_DEVICE);
    BAD_DEVICE(cudaDeviceGetByPCIBusId, &value, "ffff:ff:1f.0");
    BAD_DEVICE(cudaDeviceGetAttribute, &value, cudaDevAttrWarpSize, NO_SUCH_DEVICE);
    INVALID(cudaDeviceGetAttribute, &value, NO_SUCH_VALUE, 0);

    OK(cudaDeviceCanAccessPeer, &value, 0, 0);
    EXPECT_EQ(value, 0);
    BAD_DEVICE(cudaDeviceCanAccessPeer, &value, 0, NO_SUCH_DEVICE);
    BAD_DEVICE(cudaDeviceGetP2PAttribute, &value, cudaDevP2PAttrAccessSupported, 0, NO_SUCH_DEVICE);
    GIVES(cudaErrorPeerAccessUnsupported, cudaDeviceEnablePeerAccess, 0, 0);
    BAD_DEVICE(cudaDeviceEnablePeerAccess, NO_SUCH_DEVICE, 0);
    GIVES(cudaErrorPeerAccessNotEnabled, cudaDeviceDisablePeerAccess, 0);
}

CASE(peer, is_reached_once_that_is_enabled, FROM_MANUAL)
{
    need_two_devices();
    int device, supported;
    OK(cudaSetValidDevices, (int[]){1, 0}, 2);
    int *there = device_ints(1);
    OK(cudaGetDevice, &device);
    EXPECT_EQ(device, 1);

    OK(cudaSetDevice, 0);
    OK(cudaDeviceGetP2PAttribute, &supported, cudaDevP2PAttrAccessSupported, 0, 1);
    if (!supported)
        ls_case_skip("the devices are no peers");
    if (!is_musa()) {
        const enum cudaAtomicOperation add = cudaAtomicOperationIntegerAdd;
        OK(cudaDeviceGetP2PAtomicCapabilities, &(unsigned){0}, &add, 1, 0, 1);
    }
    OK(cudaDeviceEnablePeerAccess, 1, 0);
    GIVES(cudaErrorPeerAccessAlreadyEnabled, cudaDeviceEnablePeerAccess, 1, 0);
    append_digit(there, 5, NULL);
    EXPECT_EQ(read_int(there), 5);
    OK(cudaDeviceDisablePeerAccess, 1);
    GIVES(cudaErrorPeerAccessNotEnabled, cudaDeviceDisablePeerAccess, 1);
}
