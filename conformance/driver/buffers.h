/* buffers.h: memory of every kind, for the cases that try each. */
#ifndef LS_CONFORMANCE_DRIVER_BUFFERS_H
#define LS_CONFORMANCE_DRIVER_BUFFERS_H

#include "conformance/driver/support.h"

enum kind { DEVICE, PINNED, REGISTERED, MANAGED, POOLED, MAPPED, PAGEABLE, KIND_COUNT };

enum { BUFFER_BYTES = 8192, GRANULE = 2 << 20 };

struct kind_row {
    const char *name;
    enum kind kind;
};

extern const struct kind_row kinds[KIND_COUNT];

#define DEVICE_0 {CU_MEM_LOCATION_TYPE_DEVICE, 0}
#define ABSENT_DEVICE {CU_MEM_LOCATION_TYPE_DEVICE, NO_SUCH_DEVICE}
#define THE_HOST {CU_MEM_LOCATION_TYPE_HOST, 0}
#define HOST_NODE_0 {CU_MEM_LOCATION_TYPE_HOST_NUMA, 0}

static inline void *
pointer_of(CUdeviceptr address)
{
    return (void *)(uintptr_t)address;
}

/* BUFFER_BYTES of new memory, which may hold anything. Mapped memory has a whole granule. */
CUdeviceptr new_memory(enum kind kind);

/* Maps physical memory of one granule, for device 0 to read and write. */
CUdeviceptr map_granule(CUmemGenericAllocationHandle memory);

/* One of the two buffers of each kind that the rows of a table share. Its bytes are reset to the
 * pattern of its number. */
CUdeviceptr buffer(enum kind kind, int number);
void make_pattern(unsigned char bytes[BUFFER_BYTES], int number);

/* Waits for the context, and counts the bytes of a buffer that are not as expected. */
size_t wrong_bytes(CUdeviceptr address, const unsigned char expected[BUFFER_BYTES]);

/* A blocking stream that the rows of a table share. */
CUstream shared_stream(void);

CUarray new_array(CUDA_ARRAY3D_DESCRIPTOR descriptor);

/* Tells whether a call waits for the earlier work of a stream. That work ends when the call has
 * returned, and if it is expected to wait, also after a moment. */
struct hold {
    sem_t released;
    bool is_brief;
    _Atomic bool has_ended;
};

void hold_stream(struct hold *hold, CUstream stream, bool expects_wait);
bool call_has_waited(struct hold *hold);

#endif
