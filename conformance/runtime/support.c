/* support.c: the helpers of the runtime API's cases. */
#include "conformance/runtime/support.h"

/* What a compiler's constructors call. */
void **__cudaRegisterFatBinary(const void *wrapper);
void __cudaRegisterFatBinaryEnd(void **binary);
void __cudaRegisterFunction(void **binary, const void *host, const char *symbol, const char *name,
                            int limit, void *thread, void *block, void *block_size, void *grid_size,
                            int *warp_size);
void __cudaRegisterVar(void **binary, void *host, const char *symbol, const char *name,
                       int is_extern, size_t size, int is_constant, int is_global);

/* The address of each name stands for the kernel. */
static const char *const kernel_names[] = {"append_digit", "count_threads", "sum_table", "reverse",
                                           NULL};
static int table[4];

bool
is_musa(void)
{
    return ls_case_vendor() == LS_CASE_MUSA;
}

void
need_two_devices(void)
{
    int count;
    OK(cudaGetDeviceCount, &count);
    if (count < 2)
        ls_case_skip("it needs two devices");
}

int
attribute_of(enum cudaDeviceAttr attribute)
{
    int value;
    OK(cudaDeviceGetAttribute, &value, attribute, 0);
    return value;
}

int *
device_ints(size_t count)
{
    void *ints;
    OK(cudaMalloc, &ints, count * sizeof(int));
    OK(cudaMemset, ints, 0, count * sizeof(int));
    OK(cudaDeviceSynchronize);
    return ints;
}

int *
pinned_ints(size_t count)
{
    void *ints;
    OK(cudaMallocHost, &ints, count * sizeof(int));
    return memset(ints, 0, count * sizeof(int));
}

int *
counted_ints(size_t count)
{
    int *host = pinned_ints(count), *ints = device_ints(count);
    for (size_t i = 0; i < count; i++)
        host[i] = (int)i;
    OK(cudaMemcpy, ints, host, count * sizeof(int), cudaMemcpyHostToDevice);
    return ints;
}

int
read_int(const int *address)
{
    int value;
    OK(cudaDeviceSynchronize);
    OK(cudaMemcpy, &value, address, sizeof value, cudaMemcpyDefault);
    return value;
}

cudaStream_t
new_stream(void)
{
    cudaStream_t stream;
    OK(cudaStreamCreate, &stream);
    return stream;
}

cudaEvent_t
new_event(void)
{
    cudaEvent_t event;
    OK(cudaEventCreate, &event);
    return event;
}

cudaGraph_t
new_graph(void)
{
    cudaGraph_t graph;
    OK(cudaGraphCreate, &graph, 0);
    return graph;
}

cudaGraphExec_t
instantiate(cudaGraph_t graph)
{
    cudaGraphExec_t executable;
    OK(cudaGraphInstantiateWithFlags, &executable, graph, 0);
    return executable;
}

void
run(cudaGraphExec_t executable)
{
    OK(cudaGraphLaunch, executable, NULL);
    OK(cudaStreamSynchronize, NULL);
}

struct cudaChannelFormatDesc
int_channel(void)
{
    return API(cudaCreateChannelDesc)(32, 0, 0, 0, cudaChannelFormatKindSigned);
}

cudaArray_t
int_array(size_t width, size_t height, size_t depth)
{
    cudaArray_t array;
    struct cudaChannelFormatDesc channel = int_channel();
    OK(cudaMalloc3DArray, &array, &channel, (struct cudaExtent){width, height, depth}, 0);
    return array;
}

void
close_gate(sem_t *gate, cudaStream_t stream)
{
    REQUIRE(sem_init(gate, 0, 0) == 0);
    OK(cudaLaunchHostFunc, stream, wait_at_gate, gate);
}

static void
register_kernels(void)
{
    static struct {
        unsigned magic, version;
        const void *image, *unused;
    } wrapper = {0x466243b1, 1, NULL, NULL};
    static void **binary;
    if (binary)
        return;
    wrapper.image = ls_case_image("runtime/kernels");
    binary = API(__cudaRegisterFatBinary)(&wrapper);
    for (const char *const *name = kernel_names; *name; name++)
        API(__cudaRegisterFunction)(binary, name, *name, *name, -1, NULL, NULL, NULL, NULL, NULL);
    API(__cudaRegisterVar)(binary, table, "table", "table", 0, sizeof table, 0, 0);
    API(__cudaRegisterFatBinaryEnd)(binary);
}

const void *
kernel(const char *name)
{
    register_kernels();
    const char *const *known = kernel_names;
    while (*known && strcmp(*known, name) != 0)
        known++;
    REQUIRE(*known);
    return known;
}

const void *
table_symbol(void)
{
    register_kernels();
    return table;
}

void
append_digit(int *number, int digit, cudaStream_t stream)
{
    OK(cudaLaunchKernel, kernel("append_digit"), ONE, ONE, ARGUMENTS(&number, &digit), 0, stream);
}
