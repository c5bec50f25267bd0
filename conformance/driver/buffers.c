/* buffers.c: makes memory of each kind, and compares it with what it should hold. */
#include "conformance/driver/buffers.h"

#include <errno.h>
#include <sys/mman.h>
#include <time.h>

const struct kind_row kinds[KIND_COUNT] = {
    {"device", DEVICE}, {"pinned", PINNED}, {"registered", REGISTERED}, {"managed", MANAGED},
    {"pooled", POOLED}, {"mapped", MAPPED}, {"pageable", PAGEABLE},
};

CUdeviceptr
map_granule(CUmemGenericAllocationHandle memory)
{
    CUmemAccessDesc access = {DEVICE_0, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    CUdeviceptr address = 0;
    OK(cuMemAddressReserve, &address, GRANULE, 0, 0, 0);
    OK(cuMemMap, address, GRANULE, 0, memory, 0);
    OK(cuMemSetAccess, address, GRANULE, &access, 1);
    return address;
}

CUdeviceptr
new_memory(enum kind kind)
{
    CUdeviceptr address = 0;
    void *pointer = NULL;
    begin();
    if (kind == DEVICE) {
        OK(cuMemAlloc_v2, &address, BUFFER_BYTES);
    } else if (kind == MANAGED) {
        OK(cuMemAllocManaged, &address, BUFFER_BYTES, CU_MEM_ATTACH_GLOBAL);
    } else if (kind == POOLED) {
        OK(cuMemAllocAsync, &address, BUFFER_BYTES, shared_stream());
        OK(cuStreamSynchronize, shared_stream());
    } else if (kind == MAPPED) {
        CUmemAllocationProp properties = {CU_MEM_ALLOCATION_TYPE_PINNED, .location = DEVICE_0};
        CUmemGenericAllocationHandle memory = 0;
        OK(cuMemCreate, &memory, GRANULE, &properties, 0);
        address = map_granule(memory);
    } else if (kind == PINNED) {
        OK(cuMemAllocHost_v2, &pointer, BUFFER_BYTES);
    } else {
        /* With a gap, so that no two registered ranges adjoin. */
        pointer = mmap(NULL, (size_t)2 * BUFFER_BYTES, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        REQUIRE(pointer != MAP_FAILED);
        if (kind == REGISTERED)
            OK(cuMemHostRegister_v2, pointer, BUFFER_BYTES, 0);
    }
    return pointer ? (uintptr_t)pointer : address;
}

void
make_pattern(unsigned char bytes[BUFFER_BYTES], int number)
{
    for (size_t i = 0; i < BUFFER_BYTES; i++)
        bytes[i] = (unsigned char)(i % 127 + 128 * (size_t)number);
}

CUdeviceptr
buffer(enum kind kind, int number)
{
    static CUdeviceptr buffers[KIND_COUNT][2];
    unsigned char pattern[BUFFER_BYTES];
    begin();
    if (!buffers[kind][number])
        buffers[kind][number] = new_memory(kind);
    make_pattern(pattern, number);
    OK(cuCtxSynchronize);
    OK(cuMemcpy, buffers[kind][number], (uintptr_t)pattern, BUFFER_BYTES);
    OK(cuCtxSynchronize);
    return buffers[kind][number];
}

size_t
wrong_bytes(CUdeviceptr address, const unsigned char expected[BUFFER_BYTES])
{
    unsigned char found[BUFFER_BYTES] = {0};
    OK(cuCtxSynchronize);
    OK(cuMemcpy, (uintptr_t)found, address, BUFFER_BYTES);
    size_t wrong = 0;
    for (size_t i = 0; i < BUFFER_BYTES; i++)
        wrong += found[i] != expected[i];
    return wrong;
}

CUstream
shared_stream(void)
{
    static CUstream stream;
    begin();
    if (!stream)
        stream = new_stream(CU_STREAM_DEFAULT);
    return stream;
}

CUarray
new_array(CUDA_ARRAY3D_DESCRIPTOR descriptor)
{
    CUarray array = NULL;
    begin();
    OK(cuArray3DCreate_v2, &array, &descriptor);
    return array;
}

static void
wait_for_release(void *data)
{
    enum { BRIEF_NS = 20 * 1000 * 1000, SECOND_NS = 1000 * 1000 * 1000, PATIENT_SECONDS = 5 };
    struct hold *hold = data;
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_nsec += BRIEF_NS;
    limit.tv_sec += limit.tv_nsec / SECOND_NS + (hold->is_brief ? 0 : PATIENT_SECONDS);
    limit.tv_nsec %= SECOND_NS;
    while (sem_timedwait(&hold->released, &limit) != 0 && errno == EINTR)
        ;
    hold->has_ended = true;
}

void
hold_stream(struct hold *hold, CUstream stream, bool expects_wait)
{
    *hold = (struct hold){.is_brief = expects_wait};
    sem_init(&hold->released, 0, 0);
    OK(cuLaunchHostFunc, stream, wait_for_release, hold);
}

bool
call_has_waited(struct hold *hold)
{
    bool has_waited = hold->has_ended;
    sem_post(&hold->released);
    OK(cuCtxSynchronize);
    return has_waited;
}
